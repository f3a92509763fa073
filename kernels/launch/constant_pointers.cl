/* Constant data that holds addresses, which a driver must fill in. Each item follows the pointers
 * that its x picks. */
#include "items.h"

#define PARAMETERS global const uint *in, global uint *out

constant int small[3] = { 1, 2, 3 }, large[5] = { 40, 50, 60, 70, 80 };
constant int *constant tables[3] = { small, large, &large[2] };

kernel void table_of_pointers(PARAMETERS)
{
    out[SLOT] = tables[in[SLOT] % 3][in[SLOT] / 3 % 3];
}

typedef struct link {
    int first;
    constant int *table;
    constant struct link *next;
} link;

constant link ring[3] = { { 0, small, ring + 1 }, { 0, large, ring + 2 }, { 2, large, ring } };

kernel void ring_of_pointers(PARAMETERS)
{
    constant link *at = ring;

    for (uint i = 0; i < in[SLOT] % 3; i++)
        at = at->next;
    out[SLOT] = at->table[at->first + in[SLOT] / 3 % 3];
}
