/* Steps of a chain. No two of them commute, so the order in which they ran shows in the result.
 * Each item writes only its own element. */
#include "items.h"

kernel void advance(global uint *x, uint k)
{
    x[get_global_id(0)] = 3 * x[get_global_id(0)] + k;
}

kernel void combine(global uint *to, global const uint *from, uint k)
{
    to[get_global_id(0)] = 3 * to[get_global_id(0)] + from[get_global_id(0)] + k;
}

kernel void combine_constant(global uint *to, constant uint *from, uint k)
{
    to[get_global_id(0)] = 3 * to[get_global_id(0)] + from[get_global_id(0)] + k;
}

kernel void advance_often(global uint *x, uint k, uint rounds)
{
    uint value = x[get_global_id(0)];

    for (uint i = 0; i < rounds; i++)
        value = 3 * value + k + (value >> 16);
    x[get_global_id(0)] = value;
}

kernel void reverse(global uint *to, global const uint *from, uint k)
{
    to[SLOT] = 3 * from[ALL_ITEMS - 1 - SLOT] + k;
}
