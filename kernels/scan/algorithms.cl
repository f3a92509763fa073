/* What people build on a scan, within each group. The scan gives every element a place of its own.
 */
#include "items.h"

/* How many items before this one have the flag; `all` gets how many have it in the group. */
uint count_before(bool flag, local uint *s, private uint *all)
{
    uint l = LOCAL_ID, n = GROUP_ITEMS, count = flag;

    for (uint d = 1; d < n; d *= 2) {
        s[l] = count;
        barrier(CLK_LOCAL_MEM_FENCE);
        count += l >= d ? s[l - d] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    s[l] = count;
    barrier(CLK_LOCAL_MEM_FENCE);
    *all = s[n - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    return count - flag;
}

/* Keeps, in order, the values that have bit `shift` set. */
kernel void compact(global const uint *in, global uint *out, local uint *s, uint shift,
                    global uint *counts)
{
    uint x = in[SLOT], all;
    bool keep = x >> shift & 1;
    uint place = count_before(keep, s, &all);

    if (keep)
        out[GROUP_START + place] = x;
    if (LOCAL_ID == 0)
        counts[GROUP_ID] = all;
}

/* A stable sort by the digit of `bits` bits at `shift`, one bit at a time. */
kernel void radix_pass(global const uint *in, global uint *out, local uint *s, uint shift,
                       uint bits)
{
    uint l = LOCAL_ID, x = in[SLOT];

    for (uint bit = shift; bit < shift + bits; bit++) {
        bool clear = !(x >> bit & 1);
        uint all, before = count_before(clear, s, &all);
        s[clear ? before : all + l - before] = x;
        barrier(CLK_LOCAL_MEM_FENCE);
        x = s[l];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[SLOT] = x;
}
