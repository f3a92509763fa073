/* Work that goes to the address space which each item picks. */
#ifndef REFERENCE_GENERIC_H
#define REFERENCE_GENERIC_H

#include "reference/checker.h"

enum space { SPACE_GLOBAL, SPACE_LOCAL, SPACE_PRIVATE, SPACE_COUNT };

/* `start` plus those of the n values from index `first` whose item picked `space`. */
uint64_t ref_sum_in_space(enum type type, uint64_t start, const void *in, const uint32_t *spaces,
                          enum space space, size_t first, size_t n);
/* Item i has the cells in, in + 1 and in + 2, and changes x in the one that it picked to 3x + 7.
 * `out` has four rows of n: that x, and the three cells afterwards. */
void ref_change_cell(enum type type, void *out, const void *in, const uint32_t *spaces, size_t n);
/* Item i has 9 elements of `in` in each space, and rearranges those in the one that it picked.
 * `out` has, for each item, its elements in all three. */
void ref_move_vectors(enum type type, void *out, const void *in, const uint32_t *spaces, size_t n);
#define VECTOR_ELEMENTS 9
/* The cell that each item picked, of in, in + 1 and in + 2. */
void ref_read_cell(uint32_t *out, const uint32_t *in, const uint32_t *spaces, size_t n);
/* "converts" has a bit for each space to which the item's pointer converts. Its own must be one.
 * The spec asks for NULL where a pointer cannot be cast, but not that any cast must fail, and on a
 * device with one flat memory none does. So further bits are only noted. */
bool check_conversions(struct evidence *e);

#endif
