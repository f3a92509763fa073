/* The right answers of image/use.cl. */
#ifndef REFERENCE_IMAGE_USES_H
#define REFERENCE_IMAGE_USES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Pixels of four lanes, with no gaps. */
struct plane {
    const uint32_t *lanes;
    int32_t width, height;
};

/* What all items of one group have. `places` has two numbers for each of them. */
struct readers {
    struct plane a, b;
    const int32_t *places, *first_place; /* the second is that of the whole launch */
    size_t items;
};

uint32_t ref_at_edge(struct plane plane, int32_t x, int32_t y, unsigned lane);

/* Each stores one lane of an item's pixel, unless the item writes none. */
typedef void use_reference(const struct readers *r, size_t item, unsigned lane, uint32_t *result);
use_reference ref_in_functions, ref_without_sampler, ref_across_barriers, ref_divergent,
    ref_among_unused;

#endif
