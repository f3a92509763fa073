/* The steps of a chain, each on n values. */
#ifndef REFERENCE_STEPS_H
#define REFERENCE_STEPS_H

#include "reference/checker.h"

void ref_advance(uint32_t *x, size_t n, uint32_t k);
void ref_combine(uint32_t *to, const uint32_t *from, size_t n, uint32_t k);
void ref_reverse(uint32_t *to, const uint32_t *from, size_t n, uint32_t k);
/* In bytes. */
struct strides {
    size_t first, row, slice;
};
void ref_copy_box(uint8_t *to, struct strides to_at, const uint8_t *from, struct strides from_at,
                  const uint32_t size[3]);
void ref_advance_often(uint32_t *x, size_t n, uint32_t k, uint32_t rounds);

/* "x" is as the fact "wanted". If "refused" says that the device had no room for a child kernel,
 * that is only noted. */
bool check_children(struct evidence *e);

#endif
