/* Work that goes to the address space which each item picks. */
#ifndef REFERENCE_GENERIC_H
#define REFERENCE_GENERIC_H

#include "reference/value.h"

enum space { SPACE_GLOBAL, SPACE_LOCAL, SPACE_PRIVATE, SPACE_COUNT };

/* `start` plus those of the n values from index `first` whose item picked `space`. */
uint64_t ref_sum_in_space(enum type type, uint64_t start, const void *in, const uint32_t *spaces,
                          enum space space, size_t first, size_t n);
/* Item i has the cells in, in + 1 and in + 2, and changes x in the one that it picked to 3x + 7.
 * `out` has four rows of n: that x, and the three cells afterwards. */
void ref_change_cell(enum type type, void *out, const void *in, const uint32_t *spaces, size_t n);
/* `out` has a row of n for each space: the item's value in the one that it picked, and else 0. */
void ref_convert(uint32_t *out, const uint32_t *in, const uint32_t *spaces, size_t n);

#endif
