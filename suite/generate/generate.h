/* Makes a kernel, and the shapes and inputs to run it with, from a seed. */
#ifndef GENERATE_GENERATE_H
#define GENERATE_GENERATE_H

#include "reference/interpreter/tree.h"
#include "suite/case/device.h"

/* The kernels of so many seeds in a row, from a multiple of it on, can share a program. */
#define SEEDS_IN_BLOCK 32
/* A seed plus a multiple of this gives another kernel that can stand in for that seed's: it is of
 * the same block, and about as long. */
#define STAND_IN_STEP (UINT64_C(1) << 48)

/* What the device lacks is left out, and so is what the build options give up. They may be NULL.
 * The tree is compact, and to be freed. It is valid, but may have the problem_of_uncertainty. */
struct tree *generate(uint64_t seed, const struct device *device, const char *options,
                      struct shape *shape);
/* Whether the seed's kernel is to have a program of its own. A few do, because some bugs show only
 * in a program with one kernel. */
bool seed_is_solitary(uint64_t seed);
/* A copy with other inputs, and another shape for the same source: other groups and offsets, and
 * with `resized` another local size. To be freed. */
struct tree *vary(const struct tree *tree, uint64_t seed, bool resized, const struct device *device,
                  const char *options, struct shape *shape);

#endif
