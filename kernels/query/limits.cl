/* Kernels that really use all the local memory that they ask for. Each item fills `run` words, and
 * after a barrier adds up those of its mirror item. */
#include "items.h"

#define PARAMETERS global const uint *in, global uint *out, uint run

uint mirror_sum(local uint *s, uint x, uint run)
{
    uint sum = 0;

    for (uint i = 0; i < run; i++)
        s[LOCAL_ID * run + i] = x + i;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < run; i++)
        sum += s[(GROUP_ITEMS - 1 - LOCAL_ID) * run + i];
    return sum;
}

kernel void one_argument(PARAMETERS, local uint *s)
{
    out[SLOT] = mirror_sum(s, in[SLOT], run);
}

/* All but the first sum cancels out, unless the two arrays overlap. */
kernel void two_arguments(PARAMETERS, local uint *first, local uint *second)
{
    uint sum = mirror_sum(first, in[SLOT], run);
    out[SLOT] =
        sum + mirror_sum(second, 0, run) - run * (run - 1) / 2 + first[LOCAL_ID * run] - in[SLOT];
}

/* For at most 1024 words in all. */
kernel void variable(PARAMETERS)
{
    local uint s[1024];
    out[SLOT] = mirror_sum(s, in[SLOT], run);
}

kernel void variable_and_argument(PARAMETERS, local uint *second)
{
    local uint first[1024];
    uint sum = mirror_sum(first, in[SLOT], run);
    out[SLOT] =
        sum + mirror_sum(second, 0, run) - run * (run - 1) / 2 + first[LOCAL_ID * run] - in[SLOT];
}

/* These two are launched with too large a group, and must not run. */

kernel void plain(global uint *out)
{
    out[SLOT] = 1;
}

kernel void with_barrier(global uint *out)
{
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[SLOT] = 1;
}
