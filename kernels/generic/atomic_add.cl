/* Each item adds to its group's local or global counter, as its input says, through one generic
 * pointer. An atomic on private memory is undefined, so that is left out. One item sets the local
 * counter up before a barrier, and one reads it after another. */
#include "items.h"
#include "types.h"

#define ORDER_AND_SCOPE memory_order_relaxed, memory_scope_work_group

/* The counter is picked by an expression. */
kernel void selected(global const uint *spaces, global const T *in, global ATOMIC_T *global_sums,
                     global T *local_sums)
{
    local ATOMIC_T local_sum;
    uint at = SLOT;

    if (LOCAL_ID == 0)
        atomic_init(&local_sum, (T)0);
    barrier(CLK_LOCAL_MEM_FENCE);

    ATOMIC_T *near = &local_sum, *far = &global_sums[GROUP_ID];
    atomic_fetch_add_explicit(spaces[at] ? near : far, in[at], ORDER_AND_SCOPE);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (LOCAL_ID == 0)
        local_sums[GROUP_ID] = atomic_load_explicit(near, ORDER_AND_SCOPE);
}

void add_to(ATOMIC_T *sum, T value)
{
    atomic_fetch_add_explicit(sum, value, ORDER_AND_SCOPE);
}

/* The counter is looked up in a table and passed to a function. */
kernel void from_table(global const uint *spaces, global const T *in, global ATOMIC_T *global_sums,
                       global T *local_sums)
{
    local ATOMIC_T local_sum;
    ATOMIC_T *table[2] = { &global_sums[GROUP_ID], &local_sum };
    uint at = SLOT;

    if (LOCAL_ID == 0)
        atomic_init(table[1], (T)0);
    barrier(CLK_LOCAL_MEM_FENCE);

    add_to(table[spaces[at]], in[at]);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (LOCAL_ID == 0)
        local_sums[GROUP_ID] = atomic_load_explicit(&local_sum, ORDER_AND_SCOPE);
}
