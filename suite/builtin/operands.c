#include "suite/builtin/operands.h"

size_t element_of(const struct calls *calls, size_t index, size_t operand, size_t item)
{
    const struct builtin_overload *o = &calls->pack->overloads[index];

    return start_in(calls->pack, index, operand) * calls->stride +
           item * vector_of(o, operand).room + (o->function->is_flat && operand != THE_RESULT);
}

struct lanes call_of(const struct calls *calls, size_t index, size_t item)
{
    const struct builtin_overload *o = &calls->pack->overloads[index];
    struct lanes call = {
        o->type, o->lanes, vector_of(o, THE_RESULT).lanes, o->function->operation, { { 0 } }
    };

    for (size_t k = 0; k < operand_count(o->function); k++) {
        const struct vector v = vector_of(o, k);
        const size_t first = element_of(calls, index, k, item);

        for (unsigned l = 0; l < MAX(v.lanes, o->lanes); l++)
            call.operands[k][l] = value_load(v.type, calls->operands[k], first + l % v.lanes);
    }
    return call;
}

static void store_call(const struct calls *calls, size_t index, size_t item,
                       const struct lanes *call)
{
    const struct builtin_overload *o = &calls->pack->overloads[index];

    for (size_t k = 0; k < operand_count(o->function); k++) {
        const struct vector v = vector_of(o, k);
        const size_t first = element_of(calls, index, k, item);

        for (unsigned l = 0; l < v.lanes; l++)
            value_store(v.type, calls->operands[k], first + l, call->operands[k][l]);
    }
}

/* These functions only move and compare floats. A device may still flush a subnormal, and a NaN may
 * lose its bits. */
static uint64_t ordinary(enum type type, uint64_t bits)
{
    const double size = type_is_float(type) ? fabs(value_real(type, bits)) : 1;

    return size >= (type == F16 ? 0x1p-14 : 0x1p-126) && isfinite(size)
               ? bits
               : value_from_integer(type, (int64_t)(bits % 997) + 1);
}

/* A few large factors have room in any type, among ones. */
static uint64_t folded(const struct lanes *call, size_t lane, size_t group_items, bool is_logical)
{
    const enum type type = call->type;
    const uint64_t bits = call->operands[0][0], all = type_mask(type),
                   one_bit = UINT64_C(1) << bits % (8 * type_size(type));
    const uint64_t largest = (type == F16           ? 2048
                              : type_is_float(type) ? 1 << 24
                                                    : all / 2) /
                             group_items;

    if (is_logical)
        return (call->operation == OP_AND ? bits % 11 != 0 : bits % 11 < 2) ? one_bit : 0;
    if (call->operation == OP_AND || call->operation == OP_OR)
        return call->operation == OP_AND ? all & ~one_bit : one_bit;
    if (!type_is_float(type) && !type_is_signed(type))
        return call->operation == OP_MUL ? bits | 1 : bits;
    if (call->operation == OP_MUL)
        return value_from_integer(
            type, (bits % 3 ? 1 : -1) * (int64_t)(lane % 8 == 1 && lane < 32 ? 2 + bits % 2 : 1));
    if (call->operation == OP_ADD)
        return value_from_integer(type, (int64_t)(bits % (2 * largest + 1) - largest));
    return bits;
}

static void sort_bounds(struct lanes *call)
{
    for (unsigned l = 0; l < call->count; l++) {
        const uint64_t a = call->operands[1][l], b = call->operands[2][l];

        call->operands[1][l] = value_combine(OP_MIN, call->type, a, b);
        call->operands[2][l] = value_combine(OP_MAX, call->type, a, b);
    }
}

/* A signed product must not overflow either, nor its sum with the third. */
static void cut_to_24_bits(struct lanes *call, size_t item)
{
    for (unsigned l = 0; l < call->count; l++) {
        const unsigned first = call->type == U32 ? 24 : 7 + (unsigned)(item + l) % 18,
                       bits[] = { first, call->type == U32 ? 24 : 31 - first,
                                  call->type == U32 ? 32 : 30 };

        for (size_t k = 0; k < 3; k++) {
            const uint64_t sign = UINT64_C(1) << (bits[k] - 1),
                           low = call->operands[k][l] & (2 * sign - 1);

            call->operands[k][l] = call->type == U32 ? low : (low ^ sign) - sign;
        }
    }
}

static void halve_signed_addend(struct lanes *call)
{
    for (unsigned l = 0; type_is_signed(call->type) && l < call->count; l++)
        call->operands[2][l] =
            value_from_integer(call->type, value_signed(call->type, call->operands[2][l]) / 2);
}

static void fit_field(struct lanes *call, size_t last, size_t item)
{
    const uint64_t width = 8 * type_size(call->type),
                   offset = call->operands[last - 1][0] % (width + 1);

    call->operands[last - 1][0] = offset;
    call->operands[last][0] =
        item % 4 ? call->operands[last][0] % (width - offset + 1) : width - offset;
}

/* All lanes have one sign, or all but one. */
static void align_signs(struct lanes *call, size_t item)
{
    const uint64_t sign = type_mask(call->type) / 2 + 1;

    for (unsigned l = 0; l < call->count; l++) {
        const bool is_odd_one = l == item / 2 % (call->count + 1);

        call->operands[0][l] = (call->operands[0][l] & ~sign) | (item % 2 != is_odd_one ? sign : 0);
    }
}

static void apply_rule(const struct calls *calls, size_t index, size_t item, struct lanes *call)
{
    const struct builtin *f = calls->pack->overloads[index].function;
    const size_t lane = item % calls->group_items;

    for (unsigned l = 0; f->rule == SOME_EQUAL && l < call->count; l++)
        if ((item + l) % (f->has_expected ? 2 : 9) == 1)
            call->operands[1][l] = call->operands[0][l];
    if (f->rule == ORDERED_BOUNDS)
        sort_bounds(call);
    else if (f->rule == OF_24_BITS)
        cut_to_24_bits(call, item);
    else if (f->rule == SMALL_ADDEND)
        halve_signed_addend(call);
    else if (f->rule == FIELD_WITHIN)
        fit_field(call, operand_count(f) - 1, item);
    else if (f->rule == ALIKE_SIGNS)
        align_signs(call, item);
    else if (f->rule == FOLDED)
        call->operands[0][0] = folded(call, lane, calls->group_items, f->is_logical);
    else if (f->rule == MOSTLY_EQUAL && lane)
        /* In every other group, one item differs in one bit. */
        call->operands[0][0] =
            ordinary(call->type, call_of(calls, index, item - lane).operands[0][0] ^
                                     (item % (2 * calls->group_items + 3) == 5
                                          ? UINT64_C(1) << item / calls->group_items * 5 %
                                                               (8 * type_size(call->type))
                                          : 0));
}

void shape_operands(const struct calls *calls)
{
    for (size_t index = 0; index < calls->pack->count; index++) {
        const struct builtin_overload *o = &calls->pack->overloads[index];

        for (size_t item = 0; (o->function->rule || type_is_float(o->type)) && item < calls->items;
             item++) {
            struct lanes call = call_of(calls, index, item);

            for (size_t k = 0; k < operand_count(o->function); k++)
                for (unsigned l = 0; l < MOST_LANES; l++)
                    call.operands[k][l] = ordinary(vector_of(o, k).type, call.operands[k][l]);
            apply_rule(calls, index, item, &call);
            store_call(calls, index, item, &call);
        }
    }
}
