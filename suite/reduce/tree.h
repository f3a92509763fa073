/* Makes a failing kernel and its shape as small as they go. Every step is a valid kernel. */
#ifndef REDUCE_TREE_H
#define REDUCE_TREE_H

#include "suite/generate/generated.h"

#define MOST_CANDIDATES 16

struct judgement {
    size_t first; /* of the candidates that still fail in the same way; their count if none does */
    bool stop;
};

/* That one is then the smallest so far. They come together so that they can share a build. */
typedef struct judgement judge_function(void *data, struct generated *const *candidates,
                                        size_t count);

/* The result is to be freed. `finished` says that no stop came. */
struct generated *reduce(const struct generated *failing, judge_function *judge, void *data,
                         bool *finished);
/* The same for kernels that are alike in their control flow, their operators and their ids. */
uint64_t tree_outline(const struct tree *tree);

#endif
