/* Makes the source of the user's own kernel as small as it goes, while it is valid and shows the
 * same failure. */
#ifndef REDUCE_SOURCE_H
#define REDUCE_SOURCE_H

#include "suite/reduce/failure.h"

struct reduction_request {
    const struct settings *settings;
    const struct device *device;
    const struct test_case
        *c;                /* of the failure, with its right answers; it must outlive the result */
    const char *directory; /* where kernel.cl always has the smallest so far */
    double deadline;
    void (*progress)(const char *line);
};

struct reduction;

/* If the kernel can be reduced, the failure becomes that of a test which the reduction owns. */
struct reduction *reduce_source(const struct reduction_request *request, struct failure *failure);
/* In sentences: what was done and checked, or why nothing was. */
const char *reduction_account(const struct reduction *r);
/* It may be NULL. */
void reduction_free(struct reduction *r);

#endif
