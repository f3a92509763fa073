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

void ref_move_vectors(enum type type, void *out, const void *in, const uint32_t *spaces, size_t n)
{
    static const size_t moved[VECTOR_ELEMENTS] = { 1, 2, 4, 3, 5, 6, 1, 2, 3 };

    for (size_t i = 0; i < n; i++)
        for (size_t space = 0; space < SPACE_COUNT; space++)
            for (size_t k = 0; k < VECTOR_ELEMENTS; k++)
                value_store(type, out, (i * SPACE_COUNT + space) * VECTOR_ELEMENTS + k,
                            value_load(type, in,
                                       i * VECTOR_ELEMENTS + (space == spaces[i] ? moved[k] : k)));
}

void ref_read_cell(uint32_t *out, const uint32_t *in, const uint32_t *spaces, size_t n)
{
    for (size_t i = 0; i < n; i++)
        out[i] = in[i] + spaces[i];
}

bool check_conversions(struct evidence *e)
{
    static const char *const names[SPACE_COUNT] = { "global", "local", "private" };
    const uint32_t *spaces = before_u32(e, "spaces"), *converts = after_u32(e, "converts");
    bool lenient = false;

    for (size_t i = 0; i < evidence_array(e, "spaces")->count; i++) {
        if (converts[i] >> SPACE_COUNT)
            return wrong(e, "converts[%zu]: expected three bits, got %" PRIu32, i, converts[i]);
        if (!(converts[i] >> spaces[i] & 1))
            return wrong(e, "item %zu: to_%s gave NULL for a pointer to %s memory", i,
                         names[spaces[i]], names[spaces[i]]);
        lenient |= converts[i] != 1U << spaces[i];
    }
    return !lenient || noted(e, "a pointer also converts to an address space that is not its own");
}
