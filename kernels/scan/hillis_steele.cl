/* Inclusive and exclusive sums within each work-group, by Hillis and Steele's doubling steps.
 * No item writes a place in the same interval between barriers in which another reads it. */
#include "items.h"
#include "types.h"

kernel void in_global(global const T *in, global T *inclusive, global T *exclusive)
{
    uint l = LOCAL_ID, n = GROUP_ITEMS, at = SLOT;

    inclusive[at] = in[at];
    for (uint d = 1; d < n; d *= 2) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        T left = l >= d ? inclusive[at - d] : 0;
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (l >= d)
            inclusive[at] += left;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    exclusive[at] = l > 0 ? inclusive[at - 1] : 0;
}

kernel void in_local(global const T *in, global T *inclusive, global T *exclusive, local T *sums)
{
    uint l = LOCAL_ID, n = GROUP_ITEMS, at = SLOT;

    sums[l] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = 1; d < n; d *= 2) {
        T left = l >= d ? sums[l - d] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[l] += left;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    inclusive[at] = sums[l];
    exclusive[at] = l > 0 ? sums[l - 1] : 0;
}

kernel void double_buffer(global const T *in, global T *inclusive, global T *exclusive,
                          local T *from, local T *to)
{
    uint l = LOCAL_ID, n = GROUP_ITEMS, at = SLOT;

    from[l] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = 1; d < n; d *= 2) {
        to[l] = l >= d ? from[l - d] + from[l] : from[l];
        barrier(CLK_LOCAL_MEM_FENCE);
        local T *newest = to;
        to = from;
        from = newest;
    }
    inclusive[at] = from[l];
    exclusive[at] = l > 0 ? from[l - 1] : 0;
}
