/* A histogram of bytes, modulo `bins`. Bins change only atomically, but for the zeroing of local
 * ones, which a barrier ends. */
#include "items.h"

kernel void in_global(global const uchar *text, uint length, global uint *totals, uint bins)
{
    for (uint i = SLOT; i < length; i += ALL_ITEMS)
        atomic_inc(&totals[text[i] % bins]);
}

kernel void by_group(global const uchar *text, uint length, global uint *totals, uint bins)
{
    local uint counts[256];

    for (uint bin = LOCAL_ID; bin < bins; bin += GROUP_ITEMS)
        counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = SLOT; i < length; i += ALL_ITEMS)
        atomic_inc(&counts[text[i] % bins]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint bin = LOCAL_ID; bin < bins; bin += GROUP_ITEMS)
        if (counts[bin])
            atomic_add(&totals[bin], counts[bin]);
}
