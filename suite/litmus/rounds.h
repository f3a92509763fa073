/* Draws the rounds of a litmus case. */
#ifndef LITMUS_ROUNDS_H
#define LITMUS_ROUNDS_H

#include "kernels/litmus/plan.h"
#include "suite/case/clcheck.h"
#include "suite/litmus/placement.h"

struct rounds {
    struct litmus_plan *plans;
    struct shape *shapes;
    size_t count, instances;
    size_t cells, noise; /* the words that the largest needs */
};

/* The more groups the case's shape has, the more rounds it gets. The first has its local size.
 * An instance reports `instance_bytes`, for the test and its twins together. */
struct rounds draw_rounds(struct trial *t, const struct litmus *p, const struct placement *s,
                          size_t instance_bytes);

#endif
