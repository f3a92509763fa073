/* Makes a kernel, and the shape to run it at, from a seed. */
#ifndef GENERATE_GENERATE_H
#define GENERATE_GENERATE_H

#include "reference/tree.h"
#include "suite/case/device.h"

/* The seed draws a mix of features, of which those that the device lacks are left out. The tree is
 * compact, and to be freed. */
struct tree *generate(uint64_t seed, const struct device *device, struct shape *shape);

#endif
