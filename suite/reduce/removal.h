/* Takes a construct out of a kernel, and leaves as much else as it can. */
#ifndef REDUCE_REMOVAL_H
#define REDUCE_REMOVAL_H

#include "suite/generate/constructs.h"
#include "suite/generate/generated.h"

/* A valid kernel, alone in its program and to be freed; or NULL if none is found. It may compute
 * something else. */
struct generated *without_construct(const struct generated *kernel, enum construct construct);

#endif
