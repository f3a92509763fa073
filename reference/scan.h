/* Scans and reductions, one element after the other. */
#ifndef REFERENCE_SCAN_H
#define REFERENCE_SCAN_H

#include "reference/value.h"

/* Each works on the n elements from index `first`, in both `out` and `in`. */
void ref_scan_inclusive(enum op op, enum type type, void *out, const void *in, size_t first,
                        size_t n);
void ref_scan_exclusive(enum op op, enum type type, void *out, const void *in, size_t first,
                        size_t n);
uint64_t ref_reduce(enum op op, enum type type, const void *in, size_t first, size_t n);

/* Inclusive sums of floats, and how far from them a sum may be in which no element goes through
 * more than `depth` additions: ku/(1-ku) times the sum of magnitudes, plus our own rounding. */
void ref_scan_bounded(enum type type, void *out, double *bound, const void *in, size_t first,
                      size_t n, size_t depth);

#endif
