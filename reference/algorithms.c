#include "reference/algorithms.h"

void ref_scan_monoid(enum monoid monoid, bool exclusive, uint32_t *out, const uint32_t *in,
                     size_t n)
{
    uint32_t so_far = monoid == MONOID_AFFINE ? 1U << 16 : 0;

    for (size_t i = 0; i < n; i++) {
        uint32_t before = so_far, m = in[i] >> 16, c = in[i] & 0xffff;

        if (monoid == MONOID_SUM)
            so_far += in[i];
        else if (monoid == MONOID_AFFINE)
            so_far = (m * (so_far >> 16) % 65536) << 16 | (m * (so_far & 0xffff) + c) % 65536;
        else if (monoid == MONOID_INTERVAL)
            so_far = (uint32_t)i + 1;
        else if (in[i] >> 31)
            so_far = in[i];
        else
            so_far = (so_far >> 31) << 31 | (so_far + in[i]) % 0x80000000;
        out[i] = exclusive ? before : so_far;
    }
}

uint32_t ref_compact(uint32_t *out, const uint32_t *in, size_t n, uint32_t bit)
{
    uint32_t kept = 0;

    for (size_t i = 0; i < n; i++)
        if (in[i] >> bit & 1)
            out[kept++] = in[i];
    return kept;
}

void ref_sort_by_digit(uint32_t *out, const uint32_t *in, size_t n, uint32_t shift, uint32_t bits)
{
    for (uint32_t digit = 0; digit < 1U << bits; digit++)
        for (size_t i = 0; i < n; i++)
            if ((in[i] >> shift) % (1U << bits) == digit)
                *out++ = in[i];
}
