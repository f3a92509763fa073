#include "reference/interpreter/arithmetic.h"

#include "reference/interpreter/reals.h"

enum type signed_type(enum type type)
{
    if (type_is_float(type))
        return type == F16 ? I16 : type == F32 ? I32 : I64;
    return type == NO_TYPE || type_is_signed(type) ? type : type - 1;
}

enum type unsigned_type(enum type type)
{
    return signed_type(type) + 1;
}

bool is_comparison(enum operation op)
{
    return op >= DO_LESS && op <= DO_UNEQUAL;
}

enum type promoted(enum type type)
{
    return type < I32 ? I32 : type;
}

enum type common_type(enum type a, enum type b)
{
    if (type_is_float(a) && type_is_float(b))
        return type_size(a) > type_size(b) ? a : b;
    return promoted(a > b ? a : b);
}

enum type result_type(enum operation op, enum type a, enum type b)
{
    bool whole = !type_is_float(a) && !type_is_float(b);

    if (a == NO_TYPE || b == NO_TYPE)
        return NO_TYPE;
    switch (op) {
    case DO_SET:
        return b;
    case DO_ADD:
    case DO_SUBTRACT:
    case DO_MULTIPLY:
    case DO_DIVIDE:
    case DO_NEGATE:
        return common_type(a, b);
    case DO_SHIFT_LEFT:
    case DO_SHIFT_RIGHT:
        return whole ? promoted(a) : NO_TYPE;
    case DO_MIN:
    case DO_MAX:
        return whole && a == b ? a : NO_TYPE;
    case DO_LESS:
    case DO_AT_LEAST:
    case DO_GREATER:
    case DO_EQUAL:
    case DO_UNEQUAL:
        return I32;
    case DO_BOTH:
    case DO_EITHER:
    case DO_NOT:
        return whole ? I32 : NO_TYPE;
    default:
        return whole ? common_type(a, b) : NO_TYPE;
    }
}

enum type lane_result_type(enum operation op, enum type type)
{
    if (result_type(op, type, type) == NO_TYPE || (op >= DO_BOTH && op <= DO_NOT))
        return NO_TYPE;
    return is_comparison(op) ? signed_type(type) : type;
}

struct number number_convert(struct number n, enum type to, struct alu *alu)
{
    const bool negative = type_is_signed(n.type) && n.bits >> 63;

    if (type_is_float(n.type) || type_is_float(to))
        return real_convert(n, to, CONVERT_PLAINLY, 0, alu);
    if (!type_is_signed(to) || (negative ? -n.bits : n.bits) <= type_mask(to) / 2 + negative)
        return number_of_bits(to, n.bits);
    refuse(alu, "a value does not fit its signed type");
    return number_of(to, 0);
}

struct number number_saturate(struct number n, enum type to)
{
    const struct number lowest = number_of_bits(to, value_identity(OP_MAX, to)),
                        highest = number_of_bits(to, value_identity(OP_MIN, to));

    if (type_is_signed(n.type) && n.bits >> 63)
        return type_is_signed(to) && n.bits > lowest.bits ? number_of_bits(to, n.bits) : lowest;
    return n.bits < highest.bits ? number_of_bits(to, n.bits) : highest;
}

static bool is_less(struct number a, struct number b)
{
    return type_is_signed(a.type) ? value_signed(I64, a.bits) < value_signed(I64, b.bits)
                                  : a.bits < b.bits;
}

static uint64_t divide(enum operation op, struct number a, struct number b, struct alu *alu)
{
    int64_t x = value_signed(I64, a.bits), y = value_signed(I64, b.bits);

    if (b.bits == 0 || (type_is_signed(a.type) && (x == INT32_MIN || x == INT64_MIN) && y == -1)) {
        refuse(alu, "a division has no defined result");
        return 0;
    }
    if (type_is_signed(a.type))
        return (uint64_t)(op == DO_DIVIDE ? x / y : x % y);
    return op == DO_DIVIDE ? a.bits / b.bits : a.bits % b.bits;
}

/* OpenCL takes the count modulo the width. */
static uint64_t shift(enum operation op, struct number a, uint64_t count, struct alu *alu)
{
    bool negative = type_is_signed(a.type) && a.bits >> 63;

    count %= 8 * type_size(a.type);
    if (op == DO_SHIFT_RIGHT)
        return negative ? ~(~a.bits >> count) : a.bits >> count;
    if (negative)
        refuse(alu, "a negative number is shifted left");
    else if (a.type == I64 && a.bits >> (63 - count))
        refuse(alu, "a value does not fit its signed type");
    return a.bits << count;
}

static bool is_large(struct number n)
{
    return n.type == I64 && number_of_bits(I32, n.bits).bits != n.bits;
}

/* Both have one type. A signed result is exact, since its operands have at most 32 bits. */
static uint64_t operate_alike(enum operation op, struct number a, struct number b, struct alu *alu)
{
    if ((op <= DO_MULTIPLY || op == DO_NEGATE) && (is_large(a) || is_large(b)))
        refuse(alu, "a long may overflow");
    switch (op) {
    case DO_ADD:
        return a.bits + b.bits;
    case DO_SUBTRACT:
        return a.bits - b.bits;
    case DO_MULTIPLY:
        return a.bits * b.bits;
    case DO_XOR:
        return a.bits ^ b.bits;
    case DO_OR:
        return a.bits | b.bits;
    case DO_AND:
        return a.bits & b.bits;
    case DO_DIVIDE:
    case DO_REMAINDER:
        return divide(op, a, b, alu);
    case DO_MIN:
        return is_less(a, b) ? a.bits : b.bits;
    case DO_MAX:
        return is_less(a, b) ? b.bits : a.bits;
    case DO_LESS:
        return is_less(a, b);
    case DO_AT_LEAST:
        return !is_less(a, b);
    case DO_GREATER:
        return is_less(b, a);
    case DO_EQUAL:
        return a.bits == b.bits;
    case DO_UNEQUAL:
        return a.bits != b.bits;
    case DO_BOTH:
        return a.bits && b.bits;
    case DO_EITHER:
        return a.bits || b.bits;
    case DO_NOT:
        return !a.bits;
    case DO_NEGATE:
        return -a.bits;
    default:
        return ~a.bits;
    }
}

struct number number_operate(enum operation op, struct number a, struct number b, struct alu *alu)
{
    enum type type = result_type(op, a.type, b.type), common = common_type(a.type, b.type);
    uint64_t bits;

    if (op == DO_SET)
        return b;
    if (type_is_float(common))
        return real_operate(op, a.type == common ? a : number_convert(a, common, alu),
                            b.type == common ? b : number_convert(b, common, alu), alu);
    if (op == DO_SHIFT_LEFT || op == DO_SHIFT_RIGHT)
        bits = shift(op, number_of(type, a.bits), b.bits, alu);
    else
        bits =
            operate_alike(op, number_convert(a, common, alu), number_convert(b, common, alu), alu);
    return number_convert(number_of(type, bits), type, alu);
}

struct number lane_operate(enum operation op, struct number a, struct number b, struct alu *alu)
{
    const enum type type = a.type;

    if (op == DO_SHIFT_LEFT || op == DO_SHIFT_RIGHT)
        b.bits %= 8 * type_size(type);
    /* A remainder is defined only where the quotient fits. */
    if (op == DO_REMAINDER)
        lane_operate(DO_DIVIDE, a, b, alu);
    if (type == U8 || type == U16)
        a.type = b.type = U32;
    struct number result = number_operate(op, a, b, alu);
    return is_comparison(op)     ? number_of_bits(signed_type(type), -result.bits)
           : type_is_float(type) ? result
                                 : number_convert(result, type, alu);
}
