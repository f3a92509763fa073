/* What the barrier kernels share. Each item holds a value x. In an exchange it publishes x, waits,
 * mixes in the value of its mirror item, and waits again before the place is reused. So a barrier
 * that is lost, moved or repeated changes the result, whichever way the items are scheduled.
 *
 * `a` and `b` are small numbers, `zero` is 0, and each group has a small number in `choices`. */
#include "items.h"

#define PARAMETERS                                                                                 \
    global const uint *in, global const uint *choices, global uint *out, local uint *s, uint a,    \
        uint b, uint zero

#define BEGIN uint l = LOCAL_ID, n = GROUP_ITEMS, at = SLOT, x = in[at]

/* The same for one dimension, in the words that most programs use. */
#define BEGIN_1D                                                                                   \
    int l = get_local_id(0), n = get_local_size(0), at = get_global_id(0);                         \
    uint x = in[at]

#define EXCHANGE(k)                                                                                \
    do {                                                                                           \
        s[l] = x;                                                                                  \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
        x = 3 * x + s[n - 1 - l] + (k);                                                            \
        barrier(CLK_LOCAL_MEM_FENCE);                                                              \
    } while (0)
