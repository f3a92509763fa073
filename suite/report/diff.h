/* What changed between two runs. */
#ifndef REPORT_DIFF_H
#define REPORT_DIFF_H

#include "suite/report/reach.h"

/* The first three are for the worse. */
enum change_kind {
    REGRESSION,
    LOST,
    NOW_SKIPPED,
    FIXED,
    NEW,
    NOW_RUNS,
    FAILS_OTHERWISE,
    CHANGE_COUNT
};

struct change {
    enum change_kind kind;
    const char *test;
    char *states;  /* such as "pass -> fail, at local 3" */
    char *message; /* one line, or NULL */
    char *replay;
    bool turns_red; /* the test has an unexpected failure, and had none */
};

/* One device. It may be on one side only. */
struct pairing {
    const struct column *old, *new;
    struct change *changes; /* by kind */
    size_t count;
};

struct compared_run {
    struct results results;
    struct reach reach;
};

/* It borrows from the runs. */
struct diff {
    const struct results *old, *new;
    struct pairing *pairings;
    size_t pairing_count;
    struct string_list problems; /* that only the new run has */
    size_t counts[CHANGE_COUNT];
    int status; /* to exit with */
};

/* Ends the program if the results are wrong. */
struct compared_run read_for_diff(const char *directory);
void compared_run_free(struct compared_run *run);
struct diff diff_runs(const struct compared_run *old, const struct compared_run *new);
/* For two hunts: what their findings show, in no order. The caller frees the list. */
size_t hunt_changes(const struct column *old, const struct column *new, struct change **changes);
void diff_free(struct diff *diff);

/* Each is to be freed. */
char *diff_text(const struct diff *diff);
char *diff_markdown(const struct diff *diff);

#endif
