/* Makes a kernel, and the shape to run it at, from a seed. */
#ifndef GEN_GENERATE_H
#define GEN_GENERATE_H

#include "reference/tree.h"
#include "suite/core/device.h"

/* The seed draws a mix of features, of which those that the device lacks are left out. The tree is
 * compact, and to be freed. */
struct tree *generate(uint64_t seed, const struct device *device, struct shape *shape);

#endif
