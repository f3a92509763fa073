#include "reference/conversions.h"

/* Exactly magnitude * 2^exponent. */
struct number {
    bool negative;
    uint64_t magnitude;
    int exponent;
};

static struct number exactly(enum type type, uint64_t bits)
{
    if (type_is_float(type)) {
        double real = value_real(type, bits);
        int exponent;
        double fraction = frexp(fabs(real), &exponent);
        return (struct number){ signbit(real), (uint64_t)ldexp(fraction, 53), exponent - 53 };
    }
    bool negative = type_is_signed(type) && value_signed(type, bits) < 0;
    return (struct number){ negative, negative ? -bits & type_mask(type) : bits, 0 };
}

/* The number is below 2 to this power, and no lower one. */
static int top_of(struct number n)
{
    int top = n.exponent;

    for (uint64_t rest = n.magnitude; rest; rest /= 2)
        top++;
    return top;
}

static bool leads_away_from_zero(struct number n, enum rounding rounding)
{
    return rounding == (n.negative ? DOWNWARD : UPWARD);
}

/* To a multiple of 2^exponent. */
static struct number rounded(struct number n, int exponent, enum rounding rounding)
{
    bool half = false, more = false;

    for (; n.exponent < exponent; n.exponent++, n.magnitude /= 2) {
        more |= half;
        half = n.magnitude % 2;
    }
    if (rounding == TO_NEAREST_EVEN)
        n.magnitude += half && (more || n.magnitude % 2);
    else
        n.magnitude += leads_away_from_zero(n, rounding) && (half || more);
    return n;
}

static uint64_t to_integer(enum type type, struct number n)
{
    uint64_t limit = value_identity(n.negative ? OP_MAX : OP_MIN, type);

    if (top_of(n) > 64 || n.magnitude << n.exponent > limit)
        return limit;
    return (n.negative ? -(n.magnitude << n.exponent) : n.magnitude << n.exponent) &
           type_mask(type);
}

static uint64_t to_floating(enum type type, struct number n, enum rounding rounding)
{
    int precision = type == F16 ? 11 : type == F32 ? 24 : 53;
    int limit = type == F16 ? 16 : type == F32 ? 128 : 1024, least_normal = 3 - limit;

    n = rounded(n, (top_of(n) > least_normal ? top_of(n) : least_normal) - precision, rounding);
    double size = ldexp((double)n.magnitude, n.exponent);
    if (top_of(n) > limit)
        size = rounding == TO_NEAREST_EVEN || leads_away_from_zero(n, rounding)
                   ? (double)INFINITY
                   : ldexp(1 - ldexp(1, -precision), limit);
    return value_from_real(type, n.negative ? -size : size);
}

uint64_t ref_convert(enum type to, enum type from, uint64_t bits, enum rounding rounding)
{
    double real = type_is_float(from) ? value_real(from, bits) : 0;

    if (!isfinite(real) && type_is_float(to))
        return value_from_real(to, real);
    if (!isfinite(real))
        return isnan(real) ? 0 : value_identity(real < 0 ? OP_MAX : OP_MIN, to);
    struct number n = exactly(from, bits);
    return type_is_float(to) ? to_floating(to, n, rounding)
                             : to_integer(to, rounded(n, 0, rounding));
}
