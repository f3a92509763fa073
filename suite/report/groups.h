/* The unexpected failures of a run, in groups of one driver and one likely cause. They borrow from
 * the results. */
#ifndef REPORT_GROUPS_H
#define REPORT_GROUPS_H

#include "suite/report/results.h"

struct member {
    const struct column *column;
    const struct row *row;
    const struct part *part;
};

struct failure_group {
    struct member *members; /* the one with the smallest failing case first */
    size_t count;
    size_t tests;      /* each once, on however many of the driver's devices it fails */
    const char *cause; /* in words */
    char *extent;      /* "12 tests on DRIVER" */
    char *replay;      /* of the first member */
};

struct failure_groups {
    struct failure_group *all; /* the largest first */
    size_t count;
};

struct failure_groups group_failures(const struct results *results);
void groups_free(struct failure_groups *groups);
/* Of the group that the part belongs in; `count` if there is none. */
size_t group_index(const struct failure_groups *groups, const struct column *column,
                   const struct part *part);
/* The first member's failure as tally_describe gives it, but with no replay line. To be freed. */
char *group_example(const struct failure_group *group, const char *spec);

#endif
