/* A results file, summed up by device and test. Every output of a run takes its verdict from here.
 * Memory grows with the tests and their local sizes, not with the length of the file. */
#ifndef REPORT_RESULTS_H
#define REPORT_RESULTS_H

#include "suite/plan/known_entry.h"
#include "suite/plan/progress.h"
#include "suite/plan/replay.h"
#include "suite/result/likely_cause.h"
#include "suite/result/tally.h"

#define RESULTS_FORMAT 1
#define RESULTS_FILE "results.jsonl"

/* The cases of a row that did not pass and are alike: skips of one reason, notes, or failures of
 * one verdict, status, likely cause and known reason. */
struct part {
    struct likely_cause cause;
    struct tally tally;
    json_t *kernel; /* the row's, as it was when the example came; or NULL */
};

/* One test by one route. */
struct row {
    char *test;
    enum route route;
    char *name; /* both, for a reader */
    struct tally tally;
    struct part *parts;
    size_t part_count;
    json_t *kernel;     /* where it failed: its latest line of the type "test"; or NULL */
    size_t kernel_case; /* 1 + the index of the case for which this process wrote that */
    size_t planned;     /* 0 if the file does not say */
    size_t doubled, unjudged;
    struct progress progress;
    bool running; /* begun since the run last started or stopped in order */
    void *notes;  /* what a visitor keeps of its cases; it is freed with the results */
    size_t note_count;
};

/* The latest that a hunt has said of one finding by one route. */
struct stored_finding {
    char *name; /* as that of a row */
    struct known_entry entry;
    json_t *line;
};

struct column {
    size_t number;
    struct device device;
    char *driver, *label, *assumed; /* of the device, for a reader */
    const char *host;               /* may be NULL */
    json_t *record;                 /* its object in the file's head */
    json_t *index;                  /* from a row's name to its number */
    struct row *rows;
    size_t row_count;
    bool of_fuzz; /* the rest is only for that */
    struct stored_finding *findings;
    size_t finding_count;
    struct progress seeds[ROUTE_COUNT]; /* that have a result, by their distance from the first */
};

struct notice {
    char *message; /* clean */
    bool problem;
    bool counts; /* it is a problem, and not only a known failure that has gone stale */
    json_t *line;
};

struct results {
    json_t *head;
    struct column *columns;
    size_t column_count;
    json_t *tests; /* from a name to its "spec", and its latest "source" and "options" */
    json_t *texts; /* that were built, by their names; see built.h */
    struct notice *notices;
    size_t notice_count;
    json_t *failing; /* the lines of that type whose case has no line yet */
    bool complete, of_fuzz;
    bool has_ended, has_died; /* its last process wrote an end; an earlier one did not */
    double fuzz_seconds;      /* seconds, by `fuzz` */
    size_t whole_bytes;       /* of the file, without a last line that was cut off */
};

#define FOR_EACH_IN(type, e, array, count)                                                         \
    for (type *e = (array); (count) && e < (array) + (count); e++)
#define FOR_EACH_COLUMN(c, r) FOR_EACH_IN(struct column, c, (r)->columns, (r)->column_count)
#define FOR_EACH_NOTICE(n, r) FOR_EACH_IN(struct notice, n, (r)->notices, (r)->notice_count)
#define FOR_EACH_ROW(r, c) FOR_EACH_IN(struct row, r, (c)->rows, (c)->row_count)
#define FOR_EACH_PART(p, row) FOR_EACH_IN(struct part, p, (row)->parts, (row)->part_count)
#define FOR_EACH_FINDING(f, c)                                                                     \
    FOR_EACH_IN(struct stored_finding, f, (c)->findings, (c)->finding_count)

struct stored_case {
    const struct results *results; /* so far */
    const struct column *column;
    struct row *row;
    const struct result *result;
    const char *line; /* its text, if it is read from a file */
};

/* Sees each case as it is read. */
struct case_visitor {
    void (*visit)(void *data, const struct stored_case *c);
    void *data;
};

/* Returns NULL, or a message with the file and the line, to be freed. Free the results either way.
 * `visitor` may be NULL. With `head_only` it stops after the first line. */
char *results_parse(FILE *file, const char *path, bool head_only,
                    const struct case_visitor *visitor, struct results *results);
/* The same for a directory's file; it ends the program if that is wrong. */
struct results results_read(const char *directory, bool head_only,
                            const struct case_visitor *visitor);
void results_free(struct results *results);

/* In a device's record: from each test to the number of its cases by this route. With `create`, it
 * is added if it is not there. */
json_t *planned_by(json_t *record, enum route route, bool create);

/* For building results up. */
struct results results_empty(void);
/* Takes in a line, which it borrows. Returns NULL, or what is wrong. `text` and `visitor` may be
 * NULL. */
const char *results_add_line(struct results *results, json_t *line, const char *text,
                             const struct case_visitor *visitor);
/* Returns whether it counts. A case that came before does only if it failed unexpectedly. */
bool results_add_case(struct results *results, struct column *column, const struct result *result);
/* Adds the row if it is not there. */
struct row *column_row(struct column *column, const char *test, enum route route);
void row_finish(struct row *row);
void results_finish(struct results *results);

/* Each returns NULL if there is none. */
struct column *results_column(const struct results *results, const char *id);
struct row *find_row(const struct column *column, const char *name);
struct stored_finding *find_finding(const struct column *column, const char *name);
/* It has the "source" and the "options" of the row's kernel. */
const json_t *row_kernel(const struct results *results, const struct row *row);
/* What was built for the part's example, or in a hunt for its finding; see built.h. May be NULL. */
const json_t *part_built(const struct row *row, const struct part *part);

/* Whether a failure that is not added yet would become the example of its part. */
bool row_would_show(const struct row *row, const struct result *failure);
/* Whether it has no unexpected failure, and cases that never ran or were not judged. */
bool row_is_unfinished(const struct row *row);

struct totals {
    /* Of cases. Those that were asked for and not judged are among the skips. */
    size_t cases, statuses[STATUS_COUNT], verdicts[VERDICT_COUNT], unjudged;
    /* Of tests, each by its worst case unless it is unfinished. */
    size_t tests[VERDICT_COUNT], unfinished;
    size_t partly;    /* of the unfinished, those of which some case was judged */
    size_t powerless; /* of those that passed, as by tally_lacks_power */
    size_t problems;
    bool ran; /* some case is not a skip */
};

/* Of one device, or with NULL of all. */
struct totals totals_of(const struct results *results, const struct column *column);
/* The exit status that these results stand for. */
int results_status(const struct results *results);

/* ---- merge.c ---- */
/* Writes the joined results and their reports into `out`, and returns them. What is missing or
 * doubled becomes a notice that is a problem. */
struct results merge_results(struct string_list directories, const char *out);

/* ---- baseline.c ---- */
/* Prints it. Returns whether the run was complete. */
bool print_baseline(const char *directory);

#endif
