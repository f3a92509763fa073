/* From the text of a litmus test to a case. */
#ifndef LITMUS_HARNESS_H
#define LITMUS_HARNESS_H

#include "kernels/litmus/plan.h"
#include "reference/model/program.h"
#include "suite/base/text.h"
#include "suite/case/clcheck.h"
#include "suite/litmus/placement.h"

/* The body of a row that has no `entry` of its own. The text must have no mistake. `entry` and
 * `wide` are as they were given to kernel.h. */
void describe_litmus(struct trial *t, const char *text, const char *entry, bool wide);
/* The kernels that such a case launches, for a reader. The caller frees `strings`. */
struct string_list litmus_entries(const char *entry);

/* ---- rounds.c ---- */
/* Draws the rounds of a litmus case. */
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
