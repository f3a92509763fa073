#include "reference/image/uses.h"

static int32_t within(int32_t index, int32_t size)
{
    return index < 0 ? 0 : index >= size ? size - 1 : index;
}

uint32_t ref_at_edge(struct plane plane, int32_t x, int32_t y, unsigned lane)
{
    return plane
        .lanes[4 * (size_t)(within(y, plane.height) * plane.width + within(x, plane.width)) + lane];
}

static uint32_t at_border(struct plane plane, int32_t x, int32_t y, unsigned lane)
{
    return x == within(x, plane.width) && y == within(y, plane.height)
               ? ref_at_edge(plane, x, y, lane)
               : 0;
}

void ref_in_functions(const struct readers *r, size_t item, unsigned lane, uint32_t *result)
{
    const int32_t x = r->places[2 * item], y = r->places[2 * item + 1];

    *result = at_border(r->a, x, y, lane) + 3 * ref_at_edge(r->b, x, y, lane) +
              (uint32_t)r->b.width +
              5 * (ref_at_edge(r->b, x + 1, y + 1, lane) +
                   3 * ref_at_edge(r->a, x + 1, y + 1, lane) + (uint32_t)r->a.width);
}

void ref_without_sampler(const struct readers *r, size_t item, unsigned lane, uint32_t *result)
{
    *result = ref_at_edge(r->a, 0, (int32_t)((uint32_t)r->places[2 * item + 1] % 4), lane) +
              (uint32_t)item;
}

void ref_across_barriers(const struct readers *r, size_t item, unsigned lane, uint32_t *result)
{
    const int32_t *next = r->places + 2 * ((item + 1) % r->items);

    *result = ref_at_edge(r->b, r->places[2 * item], r->places[2 * item + 1], lane);
    for (int32_t round = 0; round < 3; round++)
        *result = 3 * *result + at_border(r->a, next[0] + round, next[1] + round, 1);
}

void ref_divergent(const struct readers *r, size_t item, unsigned lane, uint32_t *result)
{
    const int32_t x = r->places[2 * item], y = r->places[2 * item + 1];
    uint32_t sum = x % 2 ? at_border(r->a, x, y, lane) : ref_at_edge(r->b, x, y, lane);

    for (int32_t i = 0; i < (int32_t)((uint32_t)y % 4); i++)
        sum = 3 * sum + ref_at_edge(r->a, x + i, y + i, lane);
    if (x != 2)
        *result = sum;
}

void ref_among_unused(const struct readers *r, size_t item, unsigned lane, uint32_t *result)
{
    *result = ref_at_edge(r->a, r->places[2 * item], r->places[2 * item + 1], lane) +
              3 * at_border(r->b, r->first_place[0], r->first_place[1], lane) +
              5 * at_border(r->a, (int32_t)item, 1, lane);
}
