#include "reference/math/rules.h"

struct allowed allow_anything(enum type type)
{
    return (struct allowed){ set_of_all(type), 0 };
}

struct allowed allow_only(enum type type, uint64_t bits)
{
    return (struct allowed){ set_of_one(type, bits), bits };
}

bool operand_is_invalid(const struct float_rules *rules, enum type type, uint64_t bits)
{
    return value_is_signalling(type, bits) ||
           ((rules->finite & TYPE_BIT(type)) && !value_is_finite(type, bits));
}

unsigned readings_of(const struct float_rules *rules, enum type type, uint64_t bits,
                     uint64_t readings[MOST_READINGS])
{
    readings[0] = bits;
    readings[1] = bits ^ sign_bit(type);
    if (value_class(type, bits) == FP_ZERO && rules->unsigned_zeros)
        return 2;
    readings[1] = 0;
    readings[2] = sign_bit(type);
    return value_class(type, bits) == FP_SUBNORMAL && (rules->flushes & TYPE_BIT(type)) ? 3 : 1;
}

static bool reaches(enum type type, struct value_set set, uint64_t low, uint64_t high)
{
    for (unsigned p = 0; p < set.parts && p < SET_PARTS; p++)
        if (value_rank(type, set.low[p]) <= value_rank(type, high) &&
            value_rank(type, low) <= value_rank(type, set.high[p]))
            return true;
    return false;
}

struct value_set with_liberties(const struct float_rules *rules, enum type type,
                                struct value_set set, bool is_tiny)
{
    const uint64_t minus = sign_bit(type);

    if (!type_is_float(type))
        return set;
    if ((rules->finite & TYPE_BIT(type)) &&
        (set.nan || set_contains(type, set, float_infinity(type)) ||
         set_contains(type, set, minus | float_infinity(type))))
        return set_of_all(type);
    is_tiny = is_tiny || reaches(type, set, 1, least_normal(type) - 1) ||
              reaches(type, set, minus | (least_normal(type) - 1), minus | 1);
    if ((is_tiny && (rules->flushes & TYPE_BIT(type))) ||
        (rules->unsigned_zeros && reaches(type, set, minus, 0)))
        return set_union(type, set, set_of_zeros(type));
    return set;
}
