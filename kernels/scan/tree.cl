/* The sum of each group by a tree, in one dimension, spelled in the ways that people spell it. In
 * each step an item adds a place that nobody writes in that step to its own, and a barrier ends the
 * step. */
#include "types.h"

#define PARAMETERS global const T *in, global T *out, local T *s

kernel void doubling(PARAMETERS)
{
    uint l = get_local_id(0), n = get_local_size(0);

    s[l] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = 1; d < n; d *= 2) {
        if (l % (2 * d) == 0 && l + d < n)
            s[l] += s[l + d];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (l == 0)
        out[get_group_id(0)] = s[0];
}

kernel void halving(PARAMETERS)
{
    uint l = get_local_id(0);

    s[l] = in[get_global_id(0)];
    for (uint left = get_local_size(0); left > 1;) {
        uint kept = (left + 1) / 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l + kept < left)
            s[l] += s[l + kept];
        left = kept;
    }
    if (l == 0)
        out[get_group_id(0)] = s[0];
}

/* From here on, ids are asked for at each use and never kept in a variable. */

kernel void doubling_calls(PARAMETERS)
{
    s[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = 1; d < get_local_size(0); d *= 2) {
        if (get_local_id(0) % (2 * d) == 0 && get_local_id(0) + d < get_local_size(0))
            s[get_local_id(0)] += s[get_local_id(0) + d];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = s[0];
}

/* These two are for groups of 2^n items. */

kernel void masked_calls(PARAMETERS)
{
    s[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = 1; d < get_local_size(0); d += d) {
        if (!(get_local_id(0) & (d + d - 1)))
            s[get_local_id(0)] += s[get_local_id(0) + d];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = s[0];
}

kernel void halving_calls(PARAMETERS)
{
    s[get_local_id(0)] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint d = get_local_size(0) / 2; d > 0; d /= 2) {
        if (get_local_id(0) < d)
            s[get_local_id(0)] += s[get_local_id(0) + d];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = s[0];
}
