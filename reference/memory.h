/* What the kernels that are about memory make of an item's x. */
#ifndef REFERENCE_MEMORY_H
#define REFERENCE_MEMORY_H

#include <stdint.h>

/* The first two give four words, and the others one. */
void ref_records(uint32_t x, uint32_t *out);
void ref_kernel_scope(uint32_t x, uint32_t *out);
void ref_three_tables(uint32_t x, uint32_t *out);
void ref_much_private(uint32_t x, uint32_t *out);

#endif
