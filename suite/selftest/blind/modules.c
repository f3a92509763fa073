/* Faults in the handling of SPIR-V. */
#include "blind.h"

#include <stdint.h>

#define MAGIC 0x07230203
#define HEADER_WORDS 5

enum { OP_TYPE_INT = 21, OP_DECORATE = 71, OP_DECORATION_GROUP = 73, OP_SWITCH = 251 };
enum { SATURATED_CONVERSION = 28, FP_ROUNDING_MODE = 39 };

static size_t length_of(const uint32_t *instruction)
{
    return *instruction >> 16;
}

static bool is_op(const uint32_t *instruction, uint32_t opcode, size_t least_words)
{
    return (*instruction & 0xffff) == opcode && length_of(instruction) >= least_words;
}

static bool is_whole(const uint32_t *words, size_t count)
{
    size_t at = HEADER_WORDS;

    while (at < count && length_of(words + at))
        at += length_of(words + at);
    return at == count && words[0] == MAGIC;
}

/* After a type's declaration, only an instruction with a result of that type begins with it. */
static bool has_64_bits(const uint32_t *words, size_t count, uint32_t id)
{
    uint32_t type = 0;

    for (const uint32_t *op = words + HEADER_WORDS; op < words + count; op += length_of(op))
        if (is_op(op, OP_TYPE_INT, 4) && op[2] == 64)
            type = op[1];
        else if (type && length_of(op) >= 3 && op[1] == type && op[2] == id)
            return true;
    return false;
}

/* Each case is a low word, a high word and a label. One that would repeat another is spared. */
static void cut_literals(uint32_t *op)
{
    for (size_t i = 3; i + 2 < length_of(op); i += 3) {
        uint32_t high = op[i] >> 31 ? UINT32_MAX : 0;
        bool taken = false;
        for (size_t j = 3; j + 2 < length_of(op); j += 3)
            taken |= op[j] == op[i] && op[j + 1] == high;
        if (!taken)
            op[i + 1] = high;
    }
}

static bool is_lost(const uint32_t *words, size_t count, const uint32_t *decoration)
{
    if (!selected("group-loses-conversion-decorations") || !is_op(decoration, OP_DECORATE, 3) ||
        (decoration[2] != SATURATED_CONVERSION && decoration[2] != FP_ROUNDING_MODE))
        return false;
    for (const uint32_t *op = words + HEADER_WORDS; op < words + count; op += length_of(op))
        if (is_op(op, OP_DECORATION_GROUP, 2) && op[1] == decoration[1])
            return true;
    return false;
}

/* Returns the number of words in `out`. */
static size_t rewrite(const uint32_t *words, size_t count, uint32_t *out)
{
    size_t kept = HEADER_WORDS;

    memcpy(out, words, HEADER_WORDS * sizeof *words);
    for (const uint32_t *op = words + HEADER_WORDS; op < words + count; op += length_of(op)) {
        if (is_lost(words, count, op))
            continue;
        memcpy(out + kept, op, length_of(op) * sizeof *op);
        if (selected("wide-switch-literal-cut") && is_op(op, OP_SWITCH, 6) &&
            has_64_bits(words, count, op[1]))
            cut_literals(out + kept);
        kept += length_of(op);
    }
    return kept;
}

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t length,
                                 cl_int *errcode_ret)
{
    size_t count = length / sizeof(uint32_t);
    /* The module, aligned, and then its rewritten form. */
    uint32_t *words = il && count > HEADER_WORDS && length % sizeof *words == 0
                          ? calloc(2 * count, sizeof *words)
                          : NULL;

    if (words && is_whole(memcpy(words, il, length), count)) {
        length = rewrite(words, count, words + count) * sizeof *words;
        il = words + count;
    }
    cl_program program = NEXT(clCreateProgramWithIL)(context, il, length, errcode_ret);
    free(words);
    return program;
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint spec_id, size_t spec_size,
                                          const void *spec_value)
{
    cl_ushort value;

    if (selected("short-spec-constant-cut") && spec_value && spec_size == sizeof value) {
        memcpy(&value, spec_value, sizeof value);
        value &= 0xff;
        spec_value = &value;
    }
    return NEXT(clSetProgramSpecializationConstant)(program, spec_id, spec_size, spec_value);
}
