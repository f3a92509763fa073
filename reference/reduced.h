/* What the kernels of barrier/reduced.cl make of one item's element. */
#ifndef REFERENCE_REDUCED_H
#define REFERENCE_REDUCED_H

#include <stdint.h>

enum reduced {
    ADDS_ONE,
    ADDS_A,
    ADDS_ID_AND_ONE,
    FLIPS_BY_A_AND_ID,
    ADDS_CHOSEN,
    ADDS_INDEXED,
    ADDS_COUNTS,
    TRIPLES_AND_ADDS_ONE,
    FLIPS_EACH_ROUND,
    ADDS_TWO_OR_ID,
    ADDS_TO_FIRST_TWO,
    ADDS_LAST_ID,
    ADDS_COMPLEMENT_OR_A
};

/* For item `l` of `n`. */
uint32_t ref_reduced(enum reduced which, uint32_t x, uint32_t l, uint32_t n, uint32_t a);

#endif
