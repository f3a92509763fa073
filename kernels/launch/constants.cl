/* Data that comes with the program. Each item looks up what its x picks, so no compiler can know
 * the answer. Each variable may count as a constant argument, so there are few. */
#include "items.h"

#define PARAMETERS global const uint *in, global uint *out

typedef struct {
    char tag;
    int3 vector;
    short list[3];
    float fraction;
} record;

/* What is left out is zero. */
constant record records[3] = { { -1, (int3)(2, 3, 4), { 5, -6, 7 }, 0.5f },
                               { 8, (int3)(9), { 10 } },
                               { .fraction = -1.5f, .list = { [2] = 11 } } };

kernel void of_records(PARAMETERS)
{
    constant record *r = &records[in[SLOT] % 3];
    record copy = *r;

    vstore4((uint4)(r->tag, r->vector.z, copy.list[in[SLOT] / 3 % 3], (int)(2 * copy.fraction)),
            SLOT, out);
}

constant uchar bytes[2][5] = { { 1, 2, 3, 4, 255 }, { 6, 7 } };

/* The initialiser of a private array is data of the program too. */
kernel void in_kernel_scope(PARAMETERS)
{
    constant char text[] = "ab\0\n\x7f\\";
    ushort own[7] = { 100, 200, 65535, 400 };
    uint x = in[SLOT];

    own[x % 7] += 1;
    vstore4((uint4)(bytes[x % 2][x / 2 % 5], text[x % 7], own[x / 7 % 7], sizeof text), SLOT, out);
}

constant int small[3] = { 1, 2, 3 }, large[5] = { 40, 50, 60, 70, 80 };

kernel void chosen_table(PARAMETERS)
{
    uint x = in[SLOT];
    constant int *table = x % 3 == 0 ? small : x % 3 == 1 ? large : large + 2;

    out[SLOT] = table[x / 3 % 3];
}
