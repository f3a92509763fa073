#include "reference/steps.h"

void ref_advance(uint32_t *x, size_t n, uint32_t k)
{
    for (size_t i = 0; i < n; i++)
        x[i] = 3 * x[i] + k;
}

void ref_combine(uint32_t *to, const uint32_t *from, size_t n, uint32_t k)
{
    for (size_t i = 0; i < n; i++)
        to[i] = 3 * to[i] + from[i] + k;
}

void ref_reverse(uint32_t *to, const uint32_t *from, size_t n, uint32_t k)
{
    for (size_t i = 0; i < n; i++)
        to[i] = 3 * from[n - 1 - i] + k;
}

void ref_copy_box(uint8_t *to, struct strides to_at, const uint8_t *from, struct strides from_at,
                  const uint32_t size[3])
{
    for (size_t z = 0; z < size[2]; z++)
        for (size_t y = 0; y < size[1]; y++)
            for (size_t x = 0; x < size[0]; x++)
                to[to_at.first + z * to_at.slice + y * to_at.row + x] =
                    from[from_at.first + z * from_at.slice + y * from_at.row + x];
}

void ref_advance_often(uint32_t *x, size_t n, uint32_t k, uint32_t rounds)
{
    for (size_t i = 0; i < n; i++)
        for (uint32_t round = 0; round < rounds; round++)
            x[i] = 3 * x[i] + k + x[i] / 65536;
}

bool check_children(struct evidence *e)
{
    const uint32_t *x = after_u32(e, "x"), *wanted = before_u32(e, "wanted");
    uint32_t refused = *after_u32(e, "refused");

    if (refused > 1)
        return wrong(e, "refused[0]: expected 0 or 1, got %" PRIu32, refused);
    if (refused)
        return noted(e, "the device refused to enqueue a child kernel");
    for (size_t i = 0; i < evidence_array(e, "x")->count; i++)
        if (x[i] != wanted[i])
            return wrong(e, "x[%zu]: expected %" PRIu32 ", got %" PRIu32, i, wanted[i], x[i]);
    return true;
}
