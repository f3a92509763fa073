/* Kernels whose sizes come from the device's limits, as PARAMETER_WORDS and LOCAL_WORDS. */
#include "items.h"

typedef struct {
    uint words[PARAMETER_WORDS];
} all_there_is;

kernel void largest_argument(all_there_is argument, global uint *out)
{
    for (uint i = SLOT; i < PARAMETER_WORDS; i += ALL_ITEMS)
        out[i] = argument.words[i];
}

/* The items fill the array in turns. After the barrier each adds up what its mirror wrote. */
kernel void largest_local(global const uint *in, global uint *out)
{
    local uint s[LOCAL_WORDS];
    uint sum = 0, n = GROUP_ITEMS, run = LOCAL_WORDS / n;

    for (uint i = 0; i < run; i++)
        s[i * n + LOCAL_ID] = in[SLOT] + i;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < run; i++)
        sum += s[i * n + n - 1 - LOCAL_ID];
    out[SLOT] = sum;
}
