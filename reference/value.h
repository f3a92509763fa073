/* Scalar values of every OpenCL type, held as bit patterns, and the operators on them. */
#ifndef REFERENCE_VALUE_H
#define REFERENCE_VALUE_H

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum type { NO_TYPE, I8, U8, I16, U16, I32, U32, I64, U64, F32, F64, F16 };

enum op { OP_ADD, OP_MIN, OP_MAX, OP_AND, OP_OR, OP_XOR, OP_SUB, OP_MUL, OP_REPLACE };

static inline size_t type_size(enum type type)
{
    static const size_t sizes[] = { 1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 2 };
    return sizes[type];
}

static inline bool type_is_float(enum type type)
{
    return type >= F32;
}

static inline bool type_is_signed(enum type type)
{
    return type == I8 || type == I16 || type == I32 || type == I64;
}

static inline uint64_t type_mask(enum type type)
{
    return UINT64_MAX >> (64 - 8 * type_size(type));
}

static inline uint64_t value_load(enum type type, const void *values, size_t i)
{
    switch (type_size(type)) {
    case 1:
        return ((const uint8_t *)values)[i];
    case 2:
        return ((const uint16_t *)values)[i];
    case 4: {
        uint32_t word;
        memcpy(&word, (const char *)values + 4 * i, 4);
        return word;
    }
    default: {
        uint64_t word;
        memcpy(&word, (const char *)values + 8 * i, 8);
        return word;
    }
    }
}

static inline void value_store(enum type type, void *values, size_t i, uint64_t bits)
{
    uint32_t word = (uint32_t)bits;

    switch (type_size(type)) {
    case 1:
        ((uint8_t *)values)[i] = (uint8_t)bits;
        break;
    case 2:
        ((uint16_t *)values)[i] = (uint16_t)bits;
        break;
    case 4:
        memcpy((char *)values + 4 * i, &word, 4);
        break;
    default:
        memcpy((char *)values + 8 * i, &bits, 8);
    }
}

static inline int64_t value_signed(enum type type, uint64_t bits)
{
    uint64_t sign = type_mask(type) / 2 + 1;
    return bits & sign ? -(int64_t)(~bits & type_mask(type)) - 1 : (int64_t)bits;
}

static inline double half_to_real(uint64_t bits)
{
    uint32_t exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 31  ? (double)(fraction ? NAN : INFINITY)
                  : exponent == 0 ? fraction * 0x1p-24
                                  : (fraction + 1024) * 0x1p-25 * (1U << exponent);
    return bits >> 15 ? -size : size;
}

/* The nearest half, ties to even. Positive halves rise with their bits, so a search finds it. */
static inline uint64_t half_from_real(double real)
{
    uint64_t below = 0, sign = signbit(real) ? 0x8000 : 0;
    double size = fabs(real);

    if (isnan(real) || size >= 65520)
        return sign | (isnan(real) ? 0x7e00 : 0x7c00);
    for (uint64_t bit = 0x4000; bit; bit /= 2)
        if ((below | bit) < 0x7c00 && half_to_real(below | bit) <= size)
            below |= bit;
    double middle = (half_to_real(below) + half_to_real(below + 1)) / 2;
    return sign | (below + (size > middle || (size == middle && below % 2)));
}

/* The number that the bits of a floating type stand for. */
static inline double value_real(enum type type, uint64_t bits)
{
    uint32_t word = (uint32_t)bits;
    float narrow;
    double wide;

    memcpy(&narrow, &word, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return type == F16 ? half_to_real(bits) : type == F32 ? (double)narrow : wide;
}

static inline uint64_t value_from_real(enum type type, double real)
{
    if (type == F16)
        return half_from_real(real);
    if (type == F64)
        return value_load(F64, &real, 0);
    float narrow = (float)real;
    return value_load(F32, &narrow, 0);
}

static inline uint64_t value_from_integer(enum type type, int64_t integer)
{
    if (type_is_float(type))
        return value_from_real(type, (double)integer);
    return (uint64_t)integer & type_mask(type);
}

static inline bool value_less(enum type type, uint64_t a, uint64_t b)
{
    if (type_is_float(type))
        return value_real(type, a) < value_real(type, b);
    return type_is_signed(type) ? value_signed(type, a) < value_signed(type, b) : a < b;
}

/* The two zeros are equal, and a NaN equals any NaN and no number. */
static inline bool value_equal(enum type type, uint64_t a, uint64_t b)
{
    if (!type_is_float(type))
        return a == b;
    double x = value_real(type, a), y = value_real(type, b);
    return x == y || (isnan(x) && isnan(y));
}

/* Integers wrap. Floating types have only addition, minimum, maximum and replacement. */
static inline uint64_t value_combine(enum op op, enum type type, uint64_t a, uint64_t b)
{
    switch (op) {
    case OP_ADD:
        if (type_is_float(type))
            return value_from_real(type, value_real(type, a) + value_real(type, b));
        return (a + b) & type_mask(type);
    case OP_MIN:
        return value_less(type, b, a) ? b : a;
    case OP_MAX:
        return value_less(type, a, b) ? b : a;
    case OP_AND:
        return a & b;
    case OP_OR:
        return a | b;
    case OP_XOR:
        return a ^ b;
    case OP_SUB:
        return (a - b) & type_mask(type);
    case OP_MUL:
        return (a * b) & type_mask(type);
    default:
        return b;
    }
}

/* The value that leaves any other as it is under `op`. */
static inline uint64_t value_identity(enum op op, enum type type)
{
    uint64_t all = type_mask(type);

    if (op == OP_MIN && type_is_float(type))
        return value_from_real(type, (double)INFINITY);
    if (op == OP_MAX && type_is_float(type))
        return value_from_real(type, -(double)INFINITY);
    if (op == OP_MIN)
        return type_is_signed(type) ? all / 2 : all;
    if (op == OP_MAX)
        return type_is_signed(type) ? all / 2 + 1 : 0;
    if (op == OP_AND)
        return all;
    return op == OP_MUL ? 1 : 0;
}

struct value_text {
    char text[32];
};

/* Decimal, with enough digits to tell any two values of the type apart. */
static inline struct value_text value_show(enum type type, uint64_t bits)
{
    struct value_text shown;

    if (type_is_float(type))
        snprintf(shown.text, sizeof shown.text, "%.*g", type == F64 ? 17 : 9,
                 value_real(type, bits));
    else if (type_is_signed(type))
        snprintf(shown.text, sizeof shown.text, "%" PRId64, value_signed(type, bits));
    else
        snprintf(shown.text, sizeof shown.text, "%" PRIu64, bits);
    return shown;
}

#endif
