/* Arithmetic atomics on a floating type T. Each item has two words of its own, where the old values
 * show. Each group shares two more, whose final values do not depend on the order, since every sum
 * is exact. */
#include "items.h"
#include "types.h"

#ifdef cl_ext_float_atomics
#pragma OPENCL EXTENSION cl_ext_float_atomics : enable
#endif

#define PARAMETERS global const T *in, global ATOMIC_T *own, global ATOMIC_T *shared, global T *olds
#define RELAXED memory_order_relaxed
#define IN_GROUP memory_scope_work_group
#define BOTH(first, second, own_words, shared_words)                                               \
    olds[SLOT] = first(own_words, in[SLOT], RELAXED, IN_GROUP);                                    \
    olds[ALL_ITEMS + SLOT] = second(own_words + 1, in[SLOT], RELAXED, IN_GROUP);                   \
    first(shared_words, in[SLOT], RELAXED, IN_GROUP);                                              \
    second(shared_words + 1, in[SLOT], RELAXED, IN_GROUP)
#define IN_GLOBAL(first, second) BOTH(first, second, own + 2 * SLOT, shared + 2 * GROUP_ID)

#define MOVE_TWO(to, from)                                                                         \
    for (uint i = 0; i < 2; i++)                                                                   \
    atomic_store_explicit(to + i, atomic_load_explicit(from + i, RELAXED, IN_GROUP), RELAXED,      \
                          IN_GROUP)
/* For groups of at most 32 items. */
#define IN_LOCAL(first, second)                                                                    \
    local ATOMIC_T s[66];                                                                          \
    MOVE_TWO(s + 2 * LOCAL_ID, own + 2 * SLOT);                                                    \
    if (LOCAL_ID == 0)                                                                             \
        MOVE_TWO(s + 64, shared + 2 * GROUP_ID);                                                   \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    BOTH(first, second, s + 2 * LOCAL_ID, s + 64);                                                 \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                  \
    MOVE_TWO(own + 2 * SLOT, s + 2 * LOCAL_ID);                                                    \
    if (LOCAL_ID == 0)                                                                             \
    MOVE_TWO(shared + 2 * GROUP_ID, s + 64)

kernel void global_sums(PARAMETERS)
{
    IN_GLOBAL(atomic_fetch_add_explicit, atomic_fetch_sub_explicit);
}

kernel void local_sums(PARAMETERS)
{
    IN_LOCAL(atomic_fetch_add_explicit, atomic_fetch_sub_explicit);
}

kernel void global_extremes(PARAMETERS)
{
    IN_GLOBAL(atomic_fetch_min_explicit, atomic_fetch_max_explicit);
}

kernel void local_extremes(PARAMETERS)
{
    IN_LOCAL(atomic_fetch_min_explicit, atomic_fetch_max_explicit);
}
