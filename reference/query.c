#include "reference/query.h"

void ref_mirror_sums(uint32_t *out, const uint32_t *in, size_t n, uint32_t run)
{
    for (size_t l = 0; l < n; l++) {
        out[l] = 0;
        for (uint32_t i = 0; i < run; i++)
            out[l] += in[n - 1 - l] + i;
    }
}
