/* A loop whose length differs by item, with a barrier in its first `a` iterations only. Every item
 * reaches the barrier on each iteration on which any does, as OpenCL C 3.0 asks. `s` is written
 * before the first barrier, and only read after it. */
#include "exchange.h"

kernel void for_loop(PARAMETERS)
{
    BEGIN_1D;
    s[l] = x;
    for (int i = 0; i < a + l % 8; i++) {
        if (i < a) {
            barrier(CLK_LOCAL_MEM_FENCE);
            x += s[n - 1 - l];
        } else {
            x += i;
        }
    }
    out[at] = x;
}

kernel void with_break(PARAMETERS)
{
    BEGIN;
    s[l] = x;
    for (uint i = 0;; i++) {
        if (i < a) {
            barrier(CLK_LOCAL_MEM_FENCE);
            x += s[n - 1 - l];
            continue;
        }
        if (i == a + l % 8)
            break;
        x += i;
    }
    out[at] = x;
}

uint addend(local const uint *s, uint i, uint a)
{
    if (i >= a)
        return i;
    barrier(CLK_LOCAL_MEM_FENCE);
    return s[GROUP_ITEMS - 1 - LOCAL_ID];
}

kernel void in_function(PARAMETERS)
{
    BEGIN;
    uint i = 0;
    s[l] = x;
    while (i < a + l % 8)
        x += addend(s, i++, a);
    out[at] = x;
}
