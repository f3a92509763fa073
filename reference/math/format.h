/* The three floating formats, and sets of their values. */
#ifndef REFERENCE_MATH_FORMAT_H
#define REFERENCE_MATH_FORMAT_H

#include "reference/value_set.h"

/* In bits, with the leading one. */
static inline int float_precision(enum type type)
{
    return type == F16 ? 11 : type == F32 ? 24 : 53;
}

/* Every finite value is below 2 to this power. */
static inline int float_limit(enum type type)
{
    return type == F16 ? 16 : type == F32 ? 128 : 1024;
}

static inline uint64_t sign_bit(enum type type)
{
    return type_mask(type) / 2 + 1;
}

static inline uint64_t least_normal(enum type type)
{
    return UINT64_C(1) << (float_precision(type) - 1);
}

static inline uint64_t float_infinity(enum type type)
{
    return sign_bit(type) - least_normal(type);
}

static inline uint64_t quiet_nan(enum type type)
{
    return float_infinity(type) | least_normal(type) / 2;
}

/* As fpclassify. An integer counts as normal. */
static inline int value_class(enum type type, uint64_t bits)
{
    const uint64_t size = bits & ~sign_bit(type);

    return !type_is_float(type)           ? FP_NORMAL
           : size == 0                    ? FP_ZERO
           : size < least_normal(type)    ? FP_SUBNORMAL
           : size < float_infinity(type)  ? FP_NORMAL
           : size == float_infinity(type) ? FP_INFINITE
                                          : FP_NAN;
}

static inline bool value_is_finite(enum type type, uint64_t bits)
{
    return value_class(type, bits) != FP_INFINITE && value_class(type, bits) != FP_NAN;
}

static inline bool value_is_signalling(enum type type, uint64_t bits)
{
    return value_class(type, bits) == FP_NAN && !(bits & least_normal(type) / 2);
}

/* Whether it holds every value, so that nothing can be judged by it. */
static inline bool set_is_open(enum type type, struct value_set set)
{
    const struct value_set all = set_of_all(type);

    return set.parts == 1 && set.low[0] == all.low[0] && set.high[0] == all.high[0] &&
           set.nan == all.nan;
}

/* The union; or where that takes too many intervals, a set that holds it. */
static inline struct value_set set_union(enum type type, struct value_set a, struct value_set b)
{
    if (set_join(type, &a, b))
        return a;
    struct value_set *wider = a.parts > 1 ? &a : &b;
    wider->high[0] = wider->high[1];
    wider->parts = 1;
    return set_union(type, a, b);
}

#endif
