#include "reference/generic.h"

uint64_t ref_sum_in_space(enum type type, uint64_t start, const void *in, const uint32_t *spaces,
                          enum space space, size_t first, size_t n)
{
    for (size_t i = first; i < first + n; i++)
        if (spaces[i] == space)
            start = value_combine(OP_ADD, type, start, value_load(type, in, i));
    return start;
}

void ref_change_cell(enum type type, void *out, const void *in, const uint32_t *spaces, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        uint64_t x = value_load(type, in, i), cells[SPACE_COUNT] = { x, x + 1, x + 2 };

        value_store(type, out, i, cells[spaces[i]]);
        cells[spaces[i]] = 3 * cells[spaces[i]] + 7;
        for (size_t space = 0; space < SPACE_COUNT; space++)
            value_store(type, out, (space + 1) * n + i, cells[space]);
    }
}

void ref_convert(uint32_t *out, const uint32_t *in, const uint32_t *spaces, size_t n)
{
    for (size_t space = 0; space < SPACE_COUNT; space++)
        for (size_t i = 0; i < n; i++)
            out[space * n + i] = spaces[i] == space ? in[i] : 0;
}
