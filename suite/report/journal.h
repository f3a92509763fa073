/* Writes results.jsonl, a line at a time, and sums each line up as a reader of the file would. A
 * write that fails ends the program. */
#ifndef REPORT_JOURNAL_H
#define REPORT_JOURNAL_H

#include "suite/exec/pool.h"
#include "suite/report/results.h"

struct journal {
    FILE *file;            /* NULL: nothing is written */
    const char *directory; /* borrowed */
    char *path;
    struct results results;
    bool buffered; /* flushed only at the end */
};

/* Creates the directory, and takes its results file for this process alone. Refuses a directory
 * with results or reports, unless they are to be resumed. With no directory, it only sums up. */
struct journal journal_open(const char *directory, bool resumes);
bool journal_is_empty(const struct journal *j);
/* The first line of a run. */
json_t *run_head(const struct plan *plan, const struct settings *settings);
/* Takes the reference. */
void journal_write(struct journal *j, json_t *line);
/* Takes the head, and writes it; or goes on after the whole lines of an earlier run, which must
 * have one like it. `visitor` sees that run's cases, and may be NULL. From now on, an error that
 * ends the program leaves its message in the results, and the reports. */
void journal_begin(struct journal *j, json_t *head, const struct case_visitor *visitor);
/* Whether the result is a failure that the reports will show, and its kernel is not written yet. */
bool journal_lacks_kernel(struct journal *j, const struct test *test, const struct device *device,
                          const struct result *result);
/* The keys of a line of the type "test" that say what was run. This can take long. */
json_t *kernel_of_failure(const struct test *test, const struct device *device,
                          const struct case_options *options, const struct result *failure);
/* Before a result: its test, unless that was written already, and its `kernel`, unless NULL. */
void journal_test(struct journal *j, const struct test *test, const struct device *device,
                  const struct result *result, const json_t *kernel);
/* The kernel of one row. Its source is written only if it is not that test's latest, and of `texts`
 * only those that it names and the file lacks. */
void journal_kernel(struct journal *j, const char *device, const struct row *row,
                    const json_t *kernel, const json_t *texts);
/* A failure that is not final yet. If its case never gets a line, a resumed run takes this. */
void journal_failing(struct journal *j, const struct result *failure);
void journal_case(struct journal *j, const struct result *result);
/* `device` may be NULL. */
void journal_notice(struct journal *j, const struct device *device, const char *message,
                    unsigned flags);
/* Waits until all that was written would survive a loss of power. */
void journal_sync(struct journal *j);
/* Ends the file, writes the reports beside it, and returns the results, to be freed. */
struct results journal_close(struct journal *j, bool complete);

#endif
