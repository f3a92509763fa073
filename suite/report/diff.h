/* What changed between two runs. */
#ifndef REPORT_DIFF_H
#define REPORT_DIFF_H

#include "suite/report/reports.h"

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

/* A function whose worst error moved. That alone never changes the exit status. */
struct move {
    bool rose;
    double growth; /* by which moves are ordered */
    char *function, *type;
    char *errors; /* such as "1.000 -> 1.931 ulps" */
    char *input;  /* the new worst, or NULL */
    char *doubt;  /* NULL if both runs tried every input */
};

/* One device. It may be on one side only. */
struct pairing {
    const struct column *old, *new;
    struct change *changes; /* by kind */
    size_t count;
    struct move *moves; /* the worse ones first */
    size_t move_count;
};

#define FOR_EACH_MOVE(m, p) FOR_EACH_IN(struct move, m, (p)->moves, (p)->move_count)

struct diff {
    struct results old, new;
    struct pairing *pairings;
    size_t pairing_count;
    struct string_list problems; /* that only the new run has */
    size_t counts[CHANGE_COUNT];
    size_t errors_up, errors_down;
    int status; /* to exit with */
};

/* Of the results in two directories. Ends the program if they are wrong. */
struct diff diff_runs(const char *old, const char *new);
/* For two hunts: adds what their findings show, in no order. */
void add_hunt_changes(struct pairing *p);
void diff_free(struct diff *diff);

/* Each is to be freed. */
char *diff_text(const struct diff *diff);
char *diff_markdown(const struct diff *diff);

/* ---- diff_accuracy.c ---- */
/* For a device that is on both sides. */
void find_moves(struct pairing *p);
void moves_free(struct pairing *p);

/* ---- reach.c ---- */
/* For results_read. The functions below need rows that it has seen. */
extern const struct case_visitor reach_visitor;

bool has_witness(const struct row *row);
/* The local sizes that ran in the old row and have no case in the new, or NULL. To be freed. */
char *dropped_sizes(const struct row *old, const struct row *new);
/* Whether the new row has run the shapes at which the old one failed. */
bool failures_ran_again(const struct row *old, const struct row *new);

#endif
