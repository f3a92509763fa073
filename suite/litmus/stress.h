/* Draws the stress of kernels/stress.h. */
#ifndef LITMUS_STRESS_H
#define LITMUS_STRESS_H

#include "kernels/stress_plan.h"
#include "suite/base/random.h"
#include "suite/case/clcheck.h"

#define PICK(random, ...)                                                                          \
    (((const unsigned[]){                                                                          \
        __VA_ARGS__ })[random_upto(random, COUNT(((const unsigned[]){ __VA_ARGS__ })) - 1)])

/* For so many working groups. Without `shared`, each group has words of its own. A CPU gets none:
 * it has no threads to spare. */
struct stress draw_stress(const struct trial *t, struct random *random, unsigned groups,
                          bool shared);
/* How many groups should make noise beside the working ones. */
unsigned draw_noisy_groups(const struct trial *t, struct random *random);
/* The words of noise that a launch of so many groups needs. */
size_t noise_words(const struct stress *s, size_t groups);

/* Adds STRESS_PARAMETERS to the current launch, and groups to its last dimension, so that the
 * others keep their ids. A case can have one such launch. */
void add_stress(struct trial *t);

#endif
