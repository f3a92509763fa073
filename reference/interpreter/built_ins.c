#include "reference/interpreter/built_ins.h"

#include "reference/interpreter/reals.h"
#include "reference/math/functions.h"

static const struct {
    const char *name;
    bool monotone;
} real_functions[FIRST_ECHO] = {
#define REAL_FUNCTION(constant, ...) [constant] = { __VA_ARGS__ },
#include "reference/interpreter/real_functions.h"
};

static bool is_of_reals(enum built_in function)
{
    return function >= FIRST_REAL && function < FIRST_ECHO;
}

static struct signature real_signature(enum built_in function, enum type type)
{
    return signature_of(
        (struct overload){ math_function_named(real_functions[function].name), type, 1 });
}

unsigned built_in_operands(enum built_in function)
{
    if (is_of_reals(function))
        return real_signature(function, F32).operand_count;
    switch ((unsigned)function) {
    case INTEGER_CLAMP:
    case INTEGER_MAD_HI:
    case INTEGER_MAD_SAT:
    case INTEGER_MAD24:
    case INTEGER_BITSELECT:
    case INTEGER_SELECT:
    case BUILT_IN_SHUFFLE2:
        return 3;
    case INTEGER_ABS:
    case INTEGER_CLZ:
    case INTEGER_CTZ:
    case INTEGER_POPCOUNT:
    case INTEGER_BIT_REVERSE:
    case BUILT_IN_ANY:
    case BUILT_IN_ALL:
        return 1;
    default:
        return function >= FIRST_ECHO ? 1 : 2;
    }
}

static bool can_shuffle(unsigned lanes)
{
    return lanes != 1 && lanes != 3;
}

/* A truth has the size of the operand only in a vector. */
static struct typing real_typing(enum built_in function, const struct typing *operands)
{
    const struct typing first = operands[0];
    const struct signature s = real_signature(function, first.type);
    bool fits = type_is_float(first.type);

    for (unsigned i = 0; i < s.operand_count; i++)
        fits &= operands[i].type == s.operands[i] && operands[i].lanes == first.lanes;
    return (struct typing){ !fits                                    ? NO_TYPE
                            : s.results[0] == I32 && first.lanes > 1 ? signed_type(first.type)
                                                                     : s.results[0],
                            first.lanes };
}

struct typing built_in_typing(enum built_in function, const struct typing *operands)
{
    const unsigned count = built_in_operands(function), which = function;
    const struct typing first = operands[0], last = operands[count - 1], none = { NO_TYPE, 1 };
    const bool shuffles = function == BUILT_IN_SHUFFLE || function == BUILT_IN_SHUFFLE2,
               ends_unsigned = shuffles || which == INTEGER_UPSAMPLE;

    if (is_of_reals(function))
        return real_typing(function, operands);
    for (unsigned i = 1; i < count - ends_unsigned; i++)
        if (operands[i].type != first.type || operands[i].lanes != first.lanes)
            return none;
    if (first.type == NO_TYPE || (type_is_float(first.type) && !shuffles) ||
        (ends_unsigned && last.type != unsigned_type(first.type)))
        return none;
    if (shuffles)
        return can_shuffle(first.lanes) && can_shuffle(last.lanes)
                   ? (struct typing){ first.type, last.lanes }
                   : none;
    if (function >= FIRST_ECHO)
        return first.type == U32 && first.lanes == 1 ? first : none;
    switch (which) {
    case INTEGER_ABS:
    case INTEGER_ABS_DIFF:
        return (struct typing){ unsigned_type(first.type), first.lanes };
    case INTEGER_MUL24:
    case INTEGER_MAD24:
        return type_size(first.type) == 4 ? first : none;
    case INTEGER_UPSAMPLE:
        return first.type < I64 && last.lanes == first.lanes
                   ? (struct typing){ first.type + 2, first.lanes }
                   : none;
    case BUILT_IN_ANY:
    case BUILT_IN_ALL:
        return type_is_signed(first.type) ? (struct typing){ I32, 1 } : none;
    default:
        return first;
    }
}

static bool has_24_bits(struct number n)
{
    return (n.bits + (n.type == I32 ? 1U << 23 : 0)) >> 24 == 0;
}

static uint64_t integer_bits(enum built_in function, const struct number *operands, bool in_vector,
                             struct alu *alu)
{
    const enum type type = operands[0].type;
    const uint64_t mask = type_mask(type);
    const enum integer_function f = (enum integer_function)function;
    const struct operands o = {
        type, operands[0].bits & mask, operands[1].bits & mask, operands[2].bits & mask, in_vector,
        0
    };

    if (function >= FIRST_ECHO)
        return function >= ECHO_BALLOT ? o.x & 1 : o.x;
    if (f == INTEGER_CLAMP && value_less(type, o.z, o.y))
        refuse(alu, "the bounds of clamp() are the wrong way round");
    if (f == INTEGER_MUL24 || f == INTEGER_MAD24) {
        struct number product = number_operate(DO_MULTIPLY, operands[0], operands[1], alu);
        if (!has_24_bits(operands[0]) || !has_24_bits(operands[1]))
            refuse(alu, "a factor has more than 24 bits");
        if (f == INTEGER_MAD24)
            number_operate(DO_ADD, product, operands[2], alu);
    }
    if (f == INTEGER_MAD_HI && type_is_signed(type))
        lane_operate(DO_ADD, number_of_bits(type, ref_integer(INTEGER_MUL_HI, o)), operands[2],
                     alu);
    return ref_integer(f, o);
}

struct number built_in_lane(enum built_in function, const struct number *operands,
                            struct typing result, struct alu *alu)
{
    if (!is_of_reals(function))
        return number_of_bits(result.type, integer_bits(function, operands, result.lanes > 1, alu));
    const struct number n =
        real_call(real_functions[function].name, real_functions[function].monotone, operands, alu);
    return type_is_float(n.type) ? n
                                 : number_of_bits(result.type, result.lanes > 1 ? -n.bits : n.bits);
}
