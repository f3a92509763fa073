/* What a reduction of generated cases asks of its caller. */
#ifndef REDUCE_JUDGE_H
#define REDUCE_JUDGE_H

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
typedef struct generated *reduce_function(const struct generated *failing, judge_function *judge,
                                          void *data, bool *finished);

#endif
