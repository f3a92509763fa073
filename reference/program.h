/* What the kernels that are about programs compute. */
#ifndef REFERENCE_PROGRAM_H
#define REFERENCE_PROGRAM_H

#include <stddef.h>
#include <stdint.h>

struct formula {
    uint32_t factor, term;
};

void ref_formula(uint32_t *out, const uint32_t *in, size_t n, struct formula formula);

/* The kernels of neighbours.cl. Each adds its place in this list, counted from 1. */
enum neighbour {
    OTHER_THAN_N,
    BEFORE_N,
    BELOW_N,
    FROM_N,
    TWICE_IS_N,
    BETWEEN,
    RETURNS_EARLY,
    UNSIGNED_WRAPS,
    SMALL_ARRAY,
    TWO_ARRAYS,
    CALLS_NEIGHBOURS,
};

/* The new x of the item with these ids. */
uint32_t ref_neighbour(enum neighbour which, uint32_t x, size_t local_id, size_t global_id,
                       size_t n);

/* A case of kernels/program/switches.cl, for so many lanes of all items. */
void ref_far_case(void *out, const uint64_t *in, size_t lanes, uint32_t which);

#endif
