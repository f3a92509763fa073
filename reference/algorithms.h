/* Scans with unusual operators, and what is built on scans. Each works on n elements. */
#ifndef REFERENCE_ALGORITHMS_H
#define REFERENCE_ALGORITHMS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum monoid {
    MONOID_SUM,
    MONOID_AFFINE,    /* x -> mx + c modulo 2^16, m in the high half; not commutative */
    MONOID_INTERVAL,  /* element i is the interval from i to i + 1, its start in the high half */
    MONOID_SEGMENTED, /* 31-bit sums; the top bit begins a new one */
};

void ref_scan_monoid(enum monoid monoid, bool exclusive, uint32_t *out, const uint32_t *in,
                     size_t n);
/* Keeps, in order, the values that have this bit. Returns how many. */
uint32_t ref_compact(uint32_t *out, const uint32_t *in, size_t n, uint32_t bit);
/* A stable sort by the digit of `bits` bits at `shift`. */
void ref_sort_by_digit(uint32_t *out, const uint32_t *in, size_t n, uint32_t shift, uint32_t bits);

#endif
