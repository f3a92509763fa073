/* Images and samplers as programs use them. Every image has four lanes of uint. An item reads at
 * its own place, which may be outside, and writes only the pixel of its slot. */
#include "items.h"

#define ROW 61
#define PIXEL_OF(slot) (int2)((slot) % ROW, (slot) / ROW)

constant sampler_t to_edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

NOT_INLINED uint4 fetch(read_only image2d_t image, sampler_t sampler, int2 at)
{
    return read_imageui(image, sampler, at);
}

uint4 fetch_both(sampler_t sampler, read_only image2d_t first, int2 at, read_only image2d_t second)
{
    return fetch(first, sampler, at) + 3 * fetch(second, to_edge, at) + get_image_width(second);
}

NOT_INLINED void put(uint4 colour, write_only image2d_t image, uint slot)
{
    write_imageui(image, PIXEL_OF(slot), colour);
}

kernel void in_functions(global const int2 *places, read_only image2d_t a, read_only image2d_t b,
                         sampler_t to_border, write_only image2d_t out)
{
    int2 at = places[SLOT];

    put(fetch_both(to_border, a, at, b) + 5 * fetch_both(to_edge, b, at + 1, a), out, SLOT);
}

#ifdef WITHOUT_SAMPLER
/* It is long enough for a compiler to keep it as a function. */
NOT_INLINED uint4 fetch_plainly(read_only image2d_t image, int y)
{
    return read_imageui(image, (int2)(0, y & 3)) + (uint)LOCAL_ID;
}

kernel void without_sampler(global const int2 *places, read_only image2d_t a, read_only image2d_t b,
                            sampler_t unused, write_only image2d_t out)
{
    write_imageui(out, PIXEL_OF(SLOT), fetch_plainly(a, places[SLOT].y));
}
#endif

kernel void across_barriers(global const int2 *places, read_only image2d_t a, read_only image2d_t b,
                            sampler_t to_border, write_only image2d_t out, local uint *tile)
{
    int2 at = places[SLOT];
    uint4 held = read_imageui(b, to_edge, at);

    for (int round = 0; round < 3; round++) {
        tile[LOCAL_ID] = read_imageui(a, to_border, at + round).y;
        barrier(CLK_LOCAL_MEM_FENCE);
        held = 3 * held + tile[(LOCAL_ID + 1) % GROUP_ITEMS];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    write_imageui(out, PIXEL_OF(SLOT), held);
}

/* The two sides differ only in their image and sampler, which a compiler may not choose between as
 * it would between values. */
kernel void divergent(global const int2 *places, read_only image2d_t a, read_only image2d_t b,
                      sampler_t to_border, write_only image2d_t out)
{
    int2 at = places[SLOT];
    uint4 sum;

    if (at.x & 1)
        sum = read_imageui(a, to_border, at);
    else
        sum = read_imageui(b, to_edge, at);
    for (int i = 0; i < (at.y & 3); i++)
        sum = 3 * sum + read_imageui(a, to_edge, at + i);
    if (at.x == 2)
        return;
    write_imageui(out, PIXEL_OF(SLOT), sum);
}

/* It also reads at a place that is the same for all items, and at one that counts up with them. */
kernel void among_unused(global const int2 *places, read_only image2d_t a, read_only image2d_t b,
                         sampler_t to_border, write_only image2d_t out, sampler_t unused,
                         write_only image2d_t untouched, read_only image2d_t a_again,
                         sampler_t also_to_edge)
{
    write_imageui(out, PIXEL_OF(SLOT),
                  read_imageui(a_again, also_to_edge, places[SLOT]) +
                      3 * read_imageui(b, to_border, places[0]) +
                      5 * read_imageui(a_again, to_border, (int2)(LOCAL_ID, 1)));
}

#define PAIR(n) read_only image2d_t in##n, uint k##n, write_only image2d_t out##n
#define MOVE(n, m) write_imageui(out##n, PIXEL_OF(SLOT), read_imageui(in##m, to_edge, at) + k##n)

kernel void eight_of_each(global const int2 *places, PAIR(0), PAIR(1), PAIR(2), PAIR(3), PAIR(4),
                          PAIR(5), PAIR(6), PAIR(7))
{
    int2 at = places[SLOT];

    MOVE(0, 3), MOVE(1, 4), MOVE(2, 5), MOVE(3, 6), MOVE(4, 7), MOVE(5, 0), MOVE(6, 1), MOVE(7, 2);
}

/* One of a chain of launches, each of which reads what the one before wrote. */
kernel void reverse(read_only image2d_t from, write_only image2d_t to, uint k)
{
    write_imageui(to, PIXEL_OF(SLOT), 3 * read_imageui(from, PIXEL_OF(ALL_ITEMS - 1 - SLOT)) + k);
}

kernel void exchange(read_write image2d_t image, uint k)
{
    for (int round = 0; round < 2; round++) {
        uint4 next = read_imageui(image, PIXEL_OF(GROUP_START + (LOCAL_ID + 1) % GROUP_ITEMS));

        work_group_barrier(CLK_IMAGE_MEM_FENCE);
        write_imageui(image, PIXEL_OF(SLOT), 3 * next + k);
        work_group_barrier(CLK_IMAGE_MEM_FENCE);
    }
}
