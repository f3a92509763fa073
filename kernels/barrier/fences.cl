/* A loop of exchanges through local memory, global memory or both, with each way to spell a
 * barrier. Its flags always cover the memory that the exchange uses. */
#include "exchange.h"

#define BOTH (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

/* The low half of x travels through `low`, and the high half through `high`. */
#define EXCHANGES(low, high, first_wait, second_wait)                                              \
    BEGIN;                                                                                         \
    global uint *far = out + at - l;                                                               \
    for (uint i = 0; i < a; i++) {                                                                 \
        low[l] = 0;                                                                                \
        high[l] = x & 0xffff0000;                                                                  \
        low[l] |= x & 0xffff;                                                                      \
        first_wait;                                                                                \
        x = 3 * x + (low[n - 1 - l] | high[n - 1 - l]) + i;                                        \
        second_wait;                                                                               \
    }                                                                                              \
    far[l] = x

kernel void global_fence(PARAMETERS)
{
    EXCHANGES(far, far, barrier(CLK_GLOBAL_MEM_FENCE), barrier(CLK_GLOBAL_MEM_FENCE));
}

kernel void both_fences(PARAMETERS)
{
    EXCHANGES(s, far, barrier(BOTH), barrier(BOTH));
}

kernel void one_after_the_other(PARAMETERS)
{
    EXCHANGES(s, far, (barrier(CLK_LOCAL_MEM_FENCE), barrier(CLK_GLOBAL_MEM_FENCE)),
              (barrier(CLK_GLOBAL_MEM_FENCE), barrier(CLK_LOCAL_MEM_FENCE)));
}

kernel void with_mem_fence(PARAMETERS)
{
    EXCHANGES(s, far, (mem_fence(BOTH), barrier(BOTH)),
              (barrier(BOTH), mem_fence(CLK_LOCAL_MEM_FENCE)));
}

kernel void with_read_and_write_fences(PARAMETERS)
{
    EXCHANGES(s, far, (write_mem_fence(BOTH), barrier(BOTH), read_mem_fence(BOTH)),
              (read_mem_fence(CLK_GLOBAL_MEM_FENCE), barrier(BOTH)));
}

/* A fence is no barrier: items may reach it or not, as they like. */
kernel void fence_in_item_branch(PARAMETERS)
{
    EXCHANGES(s, s, if (x % 2) mem_fence(CLK_LOCAL_MEM_FENCE);
              barrier(CLK_LOCAL_MEM_FENCE), barrier(CLK_LOCAL_MEM_FENCE));
}

kernel void work_group_local(PARAMETERS)
{
    EXCHANGES(s, s, work_group_barrier(CLK_LOCAL_MEM_FENCE),
              work_group_barrier(CLK_LOCAL_MEM_FENCE));
}

kernel void work_group_scoped(PARAMETERS)
{
    EXCHANGES(s, far, work_group_barrier(BOTH, memory_scope_work_group),
              work_group_barrier(BOTH, memory_scope_work_group));
}

kernel void device_scoped(PARAMETERS)
{
    EXCHANGES(far, far, work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device),
              work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device));
}
