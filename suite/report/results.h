/* A results file, summed up by device and test. Every output of a run takes its verdict from here.
 * Memory grows with the tests and their local sizes, not with the length of the file. */
#ifndef REPORT_RESULTS_H
#define REPORT_RESULTS_H

#include "suite/plan/progress.h"
#include "suite/result/likely_cause.h"
#include "suite/result/tally.h"

#define RESULTS_FORMAT 1
#define RESULTS_FILE "results.jsonl"

/* The cases of a row that did not pass and are alike: skips of one reason, notes, or failures of
 * one verdict, status and likely cause. */
struct part {
    struct likely_cause cause;
    struct tally tally;
};

/* One test by one route. */
struct row {
    char *test;
    enum route route;
    char *name; /* both, for a reader */
    struct tally tally;
    struct part *parts;
    size_t part_count;
    json_t *kernel; /* where it failed: the "source" and "options" on this device; or NULL */
    size_t planned; /* 0 if the file does not say */
    size_t doubled, unjudged;
    struct progress progress;
    bool running; /* begun since the run last started or stopped in order */
};

struct column {
    struct device device;
    json_t *record; /* its object in the file's head */
    json_t *index;  /* from a row's name to its number */
    struct row *rows;
    size_t row_count;
    json_t *findings; /* of `fuzz`: from a name with its route to the latest line about it */
};

struct results {
    json_t *head;
    struct column *columns;
    size_t column_count;
    json_t *tests;   /* from a name to its "spec", and its latest "source" and "options" */
    json_t *notices; /* their lines */
    json_t *failing; /* the lines of that type whose case has no line yet */
    bool complete;
    bool has_ended, has_died; /* its last process wrote an end; an earlier one did not */
    double fuzz_seconds;      /* seconds, by `fuzz` */
    size_t whole_bytes;       /* of the file, without a last line that was cut off */
};

/* Sees each case as it is read. `line` is its text, and `again` says that its index came before. */
struct case_visitor {
    void (*visit)(void *data, struct column *column, struct row *row, const struct result *result,
                  const char *line, bool again);
    void *data;
};

/* Returns NULL, or a message with the file and the line, to be freed. Free the results either way.
 * `visitor` may be NULL. With `head_only` it stops after the first line. */
char *results_parse(FILE *file, const char *path, bool head_only,
                    const struct case_visitor *visitor, struct results *results);
/* The same for a directory's file; it ends the program if that is wrong. */
struct results results_read(const char *directory, bool head_only,
                            const struct case_visitor *visitor);
bool results_are_of_fuzz(const struct results *results);
void results_free(struct results *results);

/* In a device's record: from each test to the number of its cases by this route. With `create`, it
 * is added if it is not there. */
json_t *planned_by(json_t *record, enum route route, bool create);

/* For building results up. */
struct results results_empty(void);
/* Takes in a line of the file, which it borrows. Returns NULL, or what is wrong. `visitor` may be
 * NULL. */
const char *results_add_line(struct results *results, json_t *line,
                             const struct case_visitor *visitor);
/* The case has its result, which takes the place of any line of the type "failing". */
void results_close_failure(struct results *results, const struct result *result);
/* NULL if there is none. */
struct column *results_column(const struct results *results, const char *id);
bool column_is_of_fuzz(const struct column *column);
struct row *column_row(struct column *column, const char *test, enum route route);
/* The row of the same test and route, or NULL. */
const struct row *column_find(const struct column *column, const struct row *like);
/* Returns whether the case's index came before. Such a case counts only if it failed unexpectedly.
 */
bool row_add(struct row *row, const struct result *result);
/* NULL if each of its cases that has a result was judged. */
const struct result *row_first_unjudged(const struct row *row);
void row_finish(struct row *row);
void results_finish(struct results *results);

/* Cases by verdict; `problems` gets the number of notices that are problems. */
void results_count(const struct results *results, size_t verdicts[VERDICT_COUNT], size_t *problems);
/* The notice's message if it is a problem, other than a known failure that has gone stale. */
const char *problem_in(const json_t *notice);
/* The cases that were asked for and not judged. They are among the skips. */
size_t results_unjudged(const struct results *results);
/* Whether any case is not a skip. */
bool results_ran(const struct results *results);
/* The exit status that these results stand for. */
int results_status(const struct results *results);
/* The line that runs the case again, also if it passed. To be freed. */
char *case_replay(const struct column *column, const struct result *example);
/* The "source" or the "options" of the row's kernel, or NULL. */
const char *row_kernel(const struct results *results, const struct row *row, const char *key);

#endif
