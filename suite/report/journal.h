/* Writes results.jsonl, a line at a time. A write that fails ends the program. */
#ifndef REPORT_JOURNAL_H
#define REPORT_JOURNAL_H

#include "suite/exec/supervisor.h"
#include "suite/report/results.h"

struct journal {
    FILE *file; /* NULL: nothing is written */
    char *path;
    size_t statuses[STATUS_COUNT];
    json_t *described; /* from the name of a test to whether its source was written too */
    bool buffered;     /* flushed only at the end */
};

/* Creates the directory, and takes its results file for this process alone. Refuses one that has
 * content, unless that is to be resumed. */
struct journal journal_open(const char *directory, bool resume);
bool journal_is_empty(const struct journal *j);
/* The first line of a run. */
json_t *run_head(const struct plan *plan, const struct settings *settings);
/* Takes the reference. */
void journal_write(struct journal *j, json_t *line);
/* Goes on after the whole lines of an earlier run. */
void journal_resume(struct journal *j, const struct results *earlier);
void journal_start(struct journal *j, const struct task *task);
/* Before a result: what the reports need to know of its test, unless that was written already. */
void journal_test(struct journal *j, const struct test *test, const struct device *device,
                  const struct case_options *options, const struct result *result);
void journal_case(struct journal *j, const struct result *result);
void journal_notice(struct journal *j, const char *message, unsigned flags);
/* Waits until all that was written would survive a loss of power. */
void journal_sync(struct journal *j);
void journal_close(struct journal *j, bool complete);

#endif
