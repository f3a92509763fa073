/* Variables of the program, which last from launch to launch. A program may be used for many cases,
 * so `fill` first sets all that is written. Each of at most 32 items has its own element. */
#include "items.h"

#define PARAMETERS global const uint *in, global uint *out

global uint words[32];
static global struct {
    uchar low;
    uint4 rest;
} records[32];
global uint *global chosen;

kernel void fill(global const uint *in)
{
    words[SLOT] = in[SLOT];
    records[SLOT].low = in[SLOT];
    records[SLOT].rest = in[SLOT] >> 8;
    if (SLOT == 0)
        chosen = words + ALL_ITEMS - 1;
}

kernel void step_words(uint k)
{
    words[SLOT] = 3 * words[SLOT] + k;
}

kernel void read_back(global uint *out)
{
    out[SLOT] = words[SLOT];
    out[ALL_ITEMS + SLOT] = records[SLOT].rest.w << 8 | records[SLOT].low;
    out[2 * ALL_ITEMS + SLOT] = *chosen;
}

/* `never` is 0. It only keeps the variables from being constants. */

global int numbers[3][3] = { { 1, 2, 3 }, { 40, 50, 60 }, { 60, 70, 80 } };
global int zeros[70];

kernel void initialised(PARAMETERS, uint never)
{
    static global int own[3] = { 0, 0 };
    uint x = in[SLOT];

    if (never)
        numbers[x % 3][0] = zeros[x % 70] = own[x % 3] = 9;
    out[SLOT] = numbers[x % 3][x / 3 % 3] + zeros[x % 70] + own[x % 3];
}

global int *global tables[3] = { numbers[0], numbers[1], &numbers[2][0] };

kernel void initialised_pointers(PARAMETERS, uint never)
{
    uint x = in[SLOT];

    if (never)
        tables[x % 3] = zeros;
    out[SLOT] = tables[x % 3][x / 3 % 3];
}
