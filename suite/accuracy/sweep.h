/* The case of a part of a sweep. One of a single run has a set of right values for each call, like
 * any test of `math`, and is what a failure is narrowed to. A larger one is measured by a gauge. */
#ifndef ACCURACY_SWEEP_H
#define ACCURACY_SWEEP_H

#include "suite/accuracy/space.h"

#define SWEEP_GROUP_ITEMS 32

/* The recipe is of WAYS_LOADED. */
void describe_sweep(struct trial *t, const struct recipe *recipe);

/* ---- device_sweep.c ---- */
void describe_device_sweep(struct trial *t, const struct space *space, const struct run_id *ids,
                           size_t count);

#endif
