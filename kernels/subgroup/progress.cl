/* One whole sub-group waits for a flag that another of its group sets, as a device allows that
 * reports independent forward progress. The wait has a bound unless UNBOUNDED says that a hang does
 * no harm. */
#include "group/collectives.h"

#ifdef UNBOUNDED
#define PATIENT(spins) true
#else
#define PATIENT(spins) (++spins < 100000)
#endif

#define RELAXED memory_order_relaxed, memory_scope_work_group

/* `out` gets 1, or 0 from an item that gave up. */
#define WAIT(flag, waiter, setter)                                                                 \
    uint spins = 0, seen = 1;                                                                      \
    if (LOCAL_ID == 0)                                                                             \
        atomic_init(flag, 0u);                                                                     \
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);                                           \
    if (TEAM_ID == (setter))                                                                       \
        atomic_store_explicit(flag, 1u, RELAXED);                                                  \
    else if (TEAM_ID == (waiter))                                                                  \
        while (!(seen = atomic_load_explicit(flag, RELAXED)) && PATIENT(spins))                    \
            continue;                                                                              \
    out[SLOT] = seen

TEAM_KERNEL void first_for_last(global uint *out, global atomic_uint *flags)
{
    local atomic_uint flag;
    WAIT(&flag, 0, get_num_sub_groups() - 1);
}

TEAM_KERNEL void last_for_first(global uint *out, global atomic_uint *flags)
{
    local atomic_uint flag;
    WAIT(&flag, get_num_sub_groups() - 1, 0);
}

TEAM_KERNEL void through_global(global uint *out, global atomic_uint *flags)
{
    WAIT(&flags[GROUP_ID], 0, min(1u, get_num_sub_groups() - 1));
}
