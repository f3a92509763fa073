/* The shapes at which each test of a run has cases, so that `diff` can tell a failure that is gone
 * from one that was not looked for. */
#ifndef REPORT_REACH_H
#define REPORT_REACH_H

#include "suite/report/results.h"

struct reached;

/* A zeroed one is empty. */
struct reach {
    struct reached *all;
    size_t count;
};

/* For results_read. Call `reach_finish` afterwards. */
struct case_visitor reach_visitor(struct reach *reach);
void reach_finish(struct reach *reach);

/* One test on one device in one run. */
struct side {
    const struct reach *reach;
    const struct column *column;
    const struct row *row;
};

bool has_witness(struct side side);
/* The local sizes that ran on the old side and have no case on the new, or NULL. To be freed. */
char *dropped_sizes(struct side old, struct side new);
/* Whether the new side has run the shapes at which the old one failed. */
bool failures_ran_again(struct side old, struct side new);

#endif
