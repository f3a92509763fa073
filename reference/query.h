/* The answer of the kernels that fill their local memory. */
#ifndef REFERENCE_QUERY_H
#define REFERENCE_QUERY_H

#include <stddef.h>
#include <stdint.h>

/* Each of the n items gets x + (x + 1) + ... for `run` terms, x being its mirror item's input. */
void ref_mirror_sums(uint32_t *out, const uint32_t *in, size_t n, uint32_t run);

#endif
