/* For interface.c. Each item has its own elements, but for the counter. */
#include "items.h"

kernel void first(global const uint *in, global const T *small, global const float *fractions,
                  global const uint *copied, global uint *out, global uint *rows,
                  global float *near, global uint *count, global uint *spare, global uint *changed,
                  global uint *loose, local uint *s, uint2 pair, uint a)
{
    s[LOCAL_ID] = in[SLOT];
    out[SLOT] = s[LOCAL_ID] + small[SLOT] + copied[0] + pair.y + a;
    rows[SLOT] = GROUP_ID;
    rows[ALL_ITEMS + SLOT] = OWN;
    near[SLOT] = fractions[SLOT];
    atomic_inc(count);
    spare[SLOT] = 5;
    changed[SLOT]++;
    loose[SLOT] = 6;
}

kernel void second(global const uint *in, global uint *changed)
{
    changed[0] += in[0];
}
