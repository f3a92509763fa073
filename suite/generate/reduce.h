/* Makes a failing kernel and its shape as small as they go. Every step is a valid kernel. */
#ifndef GENERATE_REDUCE_H
#define GENERATE_REDUCE_H

#include "suite/generate/generated.h"

enum answer { ANSWER_NO, ANSWER_YES, ANSWER_STOP };

/* Whether the candidate still fails in the same way. After a yes it is the smallest so far. */
typedef enum answer fails_function(void *data, const struct generated *candidate);

/* The result is to be freed. `finished` says that no stop came. */
struct generated *reduce(const struct generated *failing, fails_function *fails, void *data,
                         bool *finished);
/* The same for kernels that are alike in their control flow, their barriers and collectives, and
 * their kinds of variable. */
uint64_t tree_outline(const struct tree *tree);

#endif
