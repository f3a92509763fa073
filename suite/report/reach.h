/* The shapes at which each test of a run has cases, so that `diff` can tell a failure that is gone
 * from one that was not looked for. */
#ifndef REPORT_REACH_H
#define REPORT_REACH_H

#include "suite/report/results.h"

/* For results_read. The functions below need rows that it has seen. */
extern const struct case_visitor reach_visitor;

bool has_witness(const struct row *row);
/* The local sizes that ran in the old row and have no case in the new, or NULL. To be freed. */
char *dropped_sizes(const struct row *old, const struct row *new);
/* Whether the new row has run the shapes at which the old one failed. */
bool failures_ran_again(const struct row *old, const struct row *new);

#endif
