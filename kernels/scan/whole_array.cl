/* The inclusive sums of an array of any length, in three launches. Each item takes a run of
 * elements. Groups exchange data only from one launch to the next; within a group, barriers part
 * the steps. */
#include "items.h"
#include "types.h"

/* The sum of x over the items before this one. */
T sum_before(T x, local T *sums)
{
    uint l = LOCAL_ID, n = GROUP_ITEMS;

    sums[l] = x;
    for (uint d = 1; d < n; d *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        T sum = l >= d ? sums[l - d] + sums[l] : sums[l];
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[l] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return l > 0 ? sums[l - 1] : 0;
}

kernel void scan_groups(global const T *in, global T *out, global T *totals, local T *sums,
                        uint run, uint length)
{
    uint start = min(SLOT * run, length), end = min(start + run, length);
    T own = 0;

    for (uint i = start; i < end; i++)
        own += in[i];
    T sum = sum_before(own, sums);
    for (uint i = start; i < end; i++) {
        sum += in[i];
        out[i] = sum;
    }
    if (LOCAL_ID == GROUP_ITEMS - 1)
        totals[GROUP_ID] = sum;
}

/* One group turns each total into the sum of those before it. */
kernel void scan_totals(global T *totals, local T *sums, uint groups)
{
    uint run = (groups + GROUP_ITEMS - 1) / GROUP_ITEMS;
    uint start = min(LOCAL_ID * run, groups), end = min(start + run, groups);
    T own = 0;

    for (uint i = start; i < end; i++)
        own += totals[i];
    T sum = sum_before(own, sums);
    for (uint i = start; i < end; i++) {
        T total = totals[i];
        totals[i] = sum;
        sum += total;
    }
}

kernel void add_totals(global T *out, global const T *totals, uint run, uint length)
{
    uint start = min(SLOT * run, length), end = min(start + run, length);

    for (uint i = start; i < end; i++)
        out[i] += totals[GROUP_ID];
}
