#include "suite/math/inputs.h"

/* With both signs, the first of `special_real` that are tried in all pairs; and all of them. */
#define CORE_VALUES 20
#define SPECIAL_VALUES 80
#define STRATA 512

static int between(struct random *random, int low, int high)
{
    return low + (int)random_upto(random, (uint64_t)(high - low));
}

/* From 0 up to 1. */
static double fraction(struct random *random)
{
    return ldexp((double)random_upto(random, (UINT64_C(1) << 53) - 1), -53);
}

#define ONE_OF(random, type, ...)                                                                  \
    ((const type[]){                                                                               \
        __VA_ARGS__ }[random_upto(random, sizeof(type[]){ __VA_ARGS__ } / sizeof(type) - 1)])

/* ---- One value ---- */

/* The most widely different come first, since only a few are spelled out as literals. */
static uint64_t special_real(enum type type, size_t index)
{
    const int p = float_precision(type);
    const double epsilon = ldexp(1, 1 - p), whole = ldexp(1, p - 1);
    /* Of all values of its type, the nearest to a multiple of pi / 2. */
    const double hardest = type == F64   ? ldexp(6381956970095103, 797)
                           : type == F32 ? ldexp(16367173, 72)
                                         : 177.5;
    const double sizes[SPECIAL_VALUES / 2] = { 0,
                                               1,
                                               INFINITY,
                                               NAN,
                                               0.5,
                                               value_real(type, 1),
                                               value_real(type, float_infinity(type) - 1),
                                               2,
                                               3,
                                               value_real(type, least_normal(type)),
                                               1.5,
                                               2.5,
                                               0.5 - epsilon / 4,
                                               1 - epsilon / 2,
                                               1 + epsilon,
                                               whole - 0.5,
                                               whole + 1,
                                               2 * whole - 1,
                                               hardest,
                                               value_real(type, least_normal(type) - 1),
                                               0.25,
                                               0.75,
                                               3.5,
                                               4,
                                               10,
                                               27,
                                               1000,
                                               whole,
                                               2 * whole,
                                               0x1p-14,
                                               0x1p-24,
                                               0x1p-25,
                                               65504,
                                               65520,
                                               0x1p16,
                                               0x1p31,
                                               0x1p32,
                                               0x1p63,
                                               0x1p64,
                                               0x1p128 };
    const double size = sizes[index / 2];

    return (isnan(size) ? quiet_nan(type) : value_from_real(type, size)) |
           (index % 2 ? sign_bit(type) : 0);
}

static uint64_t special_integer(enum type type, size_t index)
{
    static const int64_t small[] = { 0,  1, -1,  2,    -2,  3,     -3,   4,
                                     -4, 5, 127, -128, 255, -1075, 2100, 16777217 };
    const uint64_t top = value_identity(OP_MIN, type), bottom = value_identity(OP_MAX, type);

    index %= CORE_VALUES;
    return index < COUNT(small)
               ? value_from_integer(type, small[index])
               : (const uint64_t[]){ top, bottom, top - 1, bottom + 1 }[index - COUNT(small)];
}

static uint64_t special_value(enum type type, size_t index)
{
    return type_is_float(type) ? special_real(type, index) : special_integer(type, index);
}

/* A few values up or down, but not beyond the numbers of its sign. */
static uint64_t nudged(enum type type, struct random *random, uint64_t bits)
{
    const uint64_t moved = bits + (uint64_t)(int64_t)ONE_OF(random, int, 0, 0, 1, -1, 1, -1, 2, -3);

    if (!type_is_float(type))
        return moved & type_mask(type);
    return value_is_finite(type, bits) && (moved & ~sign_bit(type)) < float_infinity(type) ? moved
                                                                                           : bits;
}

/* From 1 up to 2, with few bits. It is a tie for some narrower type, or lies just below 2. */
static double short_significand(struct random *random)
{
    const int bits =
        ONE_OF(random, int, 11, 24, 53, 10, 23, between(random, 0, 12), between(random, 0, 30));
    const double whole =
        random_one_in(random, 5) ? ldexp(1, bits) - 1 : floor(ldexp(fraction(random), bits));

    return 1 + ldexp(whole, -bits);
}

/* Near where this type or a narrower one overflows or underflows. */
static int extreme_exponent(enum type type, struct random *random)
{
    const enum type of = ONE_OF(random, enum type, type, type, type == F64 ? F32 : F16, F16);
    const int limit = float_limit(of);

    return ONE_OF(random, int, limit - 1, between(random, limit - 3, limit), 1 - limit, 2 - limit,
                  between(random, -limit - float_precision(of), 4 - limit),
                  between(random, -2, 1) + limit / 2, between(random, -2, 1) - limit / 2);
}

static double random_size(enum type type, struct random *random, double seam)
{
    const int p = float_precision(type), limit = float_limit(type);

    switch (between(random, 0, 11)) {
    case 0:
        return ldexp(1 + fraction(random), between(random, 2 - limit - p, limit - 1));
    case 1:
        return ldexp(1 + fraction(random), between(random, -p - 4, p + 4));
    case 2:
    case 3:
        return ldexp(1 + fraction(random), between(random, -5, 4));
    case 4:
    case 5:
        return fraction(random) * ONE_OF(random, double, 1, 1, 4, 12, 40, 0.75 * limit, limit + p);
    case 6:
        return ldexp(ONE_OF(random, double, 1, 1.4142135623730951, 1.5, 1.25, 1.75),
                     ONE_OF(random, int, between(random, -2, 2), between(random, -p, 65)));
    case 7:
        return 1 + ldexp(2 * fraction(random) - 1, -between(random, 1, p));
    case 8:
        return ldexp(short_significand(random),
                     ONE_OF(random, int, between(random, -3, 12), between(random, -26, 65)));
    case 9:
        return ldexp(random_one_in(random, 2) ? short_significand(random) : 1 + fraction(random),
                     extreme_exponent(type, random));
    default:
        return (seam > 0 ? seam : 0.5) *
               floor(ldexp(fraction(random), ONE_OF(random, int, 4, 9, between(random, 1, p + 2))));
    }
}

static uint64_t random_integer(enum type type, struct random *random)
{
    const int top = between(random, 0, 8 * (int)type_size(type) - 1);
    const uint64_t size = random_one_in(random, 3)
                              ? random_upto(random, UINT64_MAX >> (63 - top))
                              : (uint64_t)ldexp(fmin(short_significand(random), 2 - 0x1p-52), top);
    const uint64_t chosen = random_one_in(random, 4) ? UINT64_C(1) << top : size;

    return nudged(type, random, random_one_in(random, 3) ? -chosen : chosen);
}

static uint64_t random_value(enum type type, struct random *random, double seam)
{
    if (random_one_in(random, 16))
        return special_value(type, (size_t)random_upto(random, SPECIAL_VALUES - 1));
    if (!type_is_float(type))
        return random_integer(type, random);
    const double size = random_size(type, random, seam);
    return nudged(type, random, value_from_real(type, between(random, 0, 7) < 3 ? -size : size));
}

/* ---- Operands that go together ---- */

/* A power to which x can be raised without leaving the type by far. */
static double power_for(enum type type, struct random *random, double x)
{
    const int exponent = ilogb(x);
    const double logarithm = exponent + (ldexp(fabs(x), -exponent) - 1);

    return (2 * fraction(random) - 1) * float_limit(type) / (logarithm != 0 ? logarithm : 1);
}

/* For a finite x that is not 0: one that cancels it, ties with it, or takes it to an end. */
static double partner_of(enum type type, struct random *random, double x)
{
    const int p = float_precision(type), exponent = ilogb(x);
    const double significand =
        random_one_in(random, 2) ? short_significand(random) : 1 + fraction(random);

    switch (between(random, 0, 6)) {
    case 0:
        return x;
    case 1:
        return x / (between(random, 1, 600) / 2.0);
    case 2:
        return ldexp(significand, exponent + between(random, -3, 3));
    case 3:
        return ldexp(ONE_OF(random, double, 1, significand), exponent - p + between(random, -2, 2));
    case 4:
        return ldexp(significand,
                     ONE_OF(random, int, 1, -1) * (extreme_exponent(type, random) - exponent));
    case 5:
        return round(power_for(type, random, x));
    default:
        return power_for(type, random, x);
    }
}

static uint64_t integer_for(enum type type, struct random *random, double x)
{
    const double n = ONE_OF(random, double, between(random, -9, 9), between(random, -70, 70),
                            extreme_exponent(type, random) - ilogb(x), power_for(type, random, x));

    return value_from_integer(I32, (int64_t)fmax(fmin(n, INT32_MAX), INT32_MIN));
}

static bool is_discrete(const struct subject *s)
{
    return s->kind == IS_FUNCTION && s->overload.function->means.discrete;
}

static bool is_regular(double x)
{
    return isfinite(x) && x != 0;
}

static void relate(const struct signature *s, struct random *random, uint64_t *at)
{
    const enum type type = s->operands[0];
    const double x = value_real(type, at[0]), sign = random_one_in(random, 2) ? -1 : 1;

    if (is_regular(x) && s->operands[1] == I32 && !random_one_in(random, 4))
        at[1] = integer_for(type, random, x);
    if (is_regular(x) && s->operands[1] == type && random_one_in(random, 2))
        at[1] = nudged(type, random, value_from_real(type, sign * partner_of(type, random, x)));
    if (s->operand_count != 3)
        return;
    const double product = x * value_real(type, at[1]);
    if (s->operands[2] != type)
        at[2] = random_one_in(random, 2) ? 0 : at[2] | sign_bit(type);
    else if (is_regular(product) && random_one_in(random, 2))
        at[2] =
            nudged(type, random,
                   value_from_real(type, ONE_OF(random, double, -product,
                                                sign *partner_of(type, random, product),
                                                sign *ldexp(product, -3 * float_precision(type)))));
    else if (random_one_in(random, 3))
        at[2] = value_from_real(type, x + fraction(random) * (value_real(type, at[1]) - x));
    if (value_is_nan(s->operands[2], at[2]))
        at[2] = quiet_nan(type);
}

/* From 1 up to 2, and the last of its so many bits is set. */
static double odd_significand(struct random *random, int bits)
{
    return bits < 2 ? 1 : 1 + ldexp(2 * floor(ldexp(fraction(random), bits - 2)) + 1, 1 - bits);
}

/* The product or the scaled value is a tie or all but one, and a third operand is just enough to
 * decide it. To round twice then goes wrong. */
static void draw_near_tie(const struct signature *s, struct random *random, uint64_t *at)
{
    const enum type type = s->operands[0];
    const int p = float_precision(type), least = 3 - float_limit(type) - p,
              bits = between(random, 2, p - 1), exponent = between(random, -5, 5);
    const int to_subnormal = least - 1 - (exponent + 1 - bits);
    const double x = ldexp(odd_significand(random, bits), exponent),
                 y = ldexp(odd_significand(random, p + 2 - bits - between(random, 0, 1)),
                           between(random, 5, 14) - MAX(exponent, 0));

    at[0] = value_from_real(type, random_one_in(random, 2) ? -x : x);
    if (s->operands[1] == I32 || (s->operand_count == 2 && random_one_in(random, 2))) {
        at[0] = nudged(type, random, at[0]);
        at[1] = s->operands[1] == I32 ? value_from_integer(I32, to_subnormal)
                                      : value_from_real(type, ldexp(1, to_subnormal));
        return;
    }
    at[1] = value_from_real(type, y);
    if (s->operand_count == 3)
        at[2] = value_from_real(type, ONE_OF(random, double, 1, -1) *
                                          fmax(ldexp(x * y, -between(random, p + 2, 4 * p)),
                                               value_real(type, least_normal(type))));
}

/* Within one of either end of an integer type. */
static uint64_t near_end_of(enum type integer, enum type type, struct random *random)
{
    const int bits = 8 * (int)type_size(integer) - type_is_signed(integer);
    const double end = random_one_in(random, 2)  ? ldexp(1, bits) - 1
                       : type_is_signed(integer) ? -ldexp(1, bits)
                                                 : 0;

    return nudged(type, random, value_from_real(type, end + 0.5 * between(random, -2, 2)));
}

/* Lanes of unlike size would leave all to the largest. */
static void draw_vectors(const struct signature *s, struct random *random, uint64_t *at)
{
    const enum type type = s->operands[0];
    const int exponent =
        random_one_in(random, 3) ? extreme_exponent(type, random) : between(random, -6, 6);

    for (unsigned i = 0; i < s->operand_count; i++)
        at[i] = value_from_real(type, ldexp(2 * fraction(random) - 1, exponent));
}

struct operands draw_operands(const struct subject *subject, struct random *random, size_t index)
{
    const struct signature s = subject_signature(subject);
    const double seam = subject->kind == IS_FUNCTION ? subject->overload.function->seam : 0;
    const bool is_pair = s.operand_count == 2, all_special = random_one_in(random, 8);
    struct operands o = { 0 };

    /* Neighbours differ in both operands, since they become the lanes of one vector. */
    if (index < (is_pair ? CORE_VALUES * CORE_VALUES : SPECIAL_VALUES)) {
        for (unsigned i = 0; i < s.operand_count; i++)
            o.at[i] = special_value(
                s.operands[i], is_pair ? (index + i * (index / CORE_VALUES)) % CORE_VALUES : index);
        return o;
    }
    for (unsigned i = 0; i < s.operand_count; i++)
        o.at[i] = all_special
                      ? special_value(s.operands[i], (size_t)random_upto(random, CORE_VALUES - 1))
                      : random_value(s.operands[i], random, seam);
    if (all_special)
        return o;
    if (is_geometric(subject) && !random_one_in(random, 3))
        draw_vectors(&s, random, o.at);
    else if (!is_geometric(subject) && s.operand_count > 1 && !is_discrete(subject) &&
             random_one_in(random, 8))
        draw_near_tie(&s, random, o.at);
    else if (s.operand_count > 1)
        relate(&s, random, o.at);
    else if (subject->kind == IS_CONVERSION && type_is_float(s.operands[0]) &&
             !type_is_float(s.results[0]) && random_one_in(random, 4))
        o.at[0] = near_end_of(s.results[0], s.operands[0], random);
    return o;
}

size_t strata_of(const struct subject *s)
{
    return s->kind == IS_FUNCTION && subject_signature(s).operand_count == 1 && !is_discrete(s) &&
                   !is_geometric(s)
               ? STRATA
               : 0;
}

struct operands draw_in_stratum(const struct subject *s, struct random *random, size_t stratum)
{
    const double seam = s->overload.function->seam,
                 place = ((double)stratum + fraction(random)) / STRATA;
    const double x = seam > 0 ? 2 * seam * (between(random, -8, 7) + place)
                              : ldexp(1 + place, between(random, -2, 2));

    return (struct operands){ { value_from_real(s->overload.type, x) } };
}

struct operands draw_small_operands(const struct subject *subject, struct random *random)
{
    const struct signature s = subject_signature(subject);
    struct operands o = { 0 };

    for (unsigned i = 0; i < s.operand_count; i++)
        o.at[i] = value_from_integer(s.operands[i], between(random, -3, 5));
    return o;
}

struct operands literal_operands(const struct subject *s, size_t index)
{
    struct random random = { hash_number(0, index) };
    const size_t special = index - index / 3, count = subject_signature(s).operand_count;

    if (count > 2 && index % 3 == 0)
        return draw_small_operands(s, &random);
    /* The step is prime to the number of pairs, so that a few reach far. */
    return draw_operands(s, &random,
                         index % 3 == 2 || count > 2 ? ANY_OPERANDS
                         : count == 2 ? special * 83 % ((size_t)CORE_VALUES * CORE_VALUES)
                                      : special);
}

/* ---- The edges of overflow and underflow ---- */

static int class_at(const struct subject *s, const struct operands *o)
{
    return value_class(s->overload.type,
                       subject_allowed(s, &(struct float_rules){ 0 }, o, 0).nearest);
}

bool draw_boundary(const struct subject *s, struct random *random, struct operands pair[2])
{
    const struct signature signature = subject_signature(s);
    const unsigned k = (unsigned)random_upto(random, signature.operand_count - 1);
    const enum type type = signature.operands[k];

    if (s->kind != IS_FUNCTION || is_discrete(s) || !type_is_float(type))
        return false;
    pair[0] = pair[1] = draw_operands(s, random, ANY_OPERANDS);
    uint64_t *near = &pair[0].at[k], *far = &pair[1].at[k];
    *far = (random_one_in(random, 2) ? *near & sign_bit(type) : 0) |
           (random_one_in(random, 4) ? 1 : float_infinity(type) - 1);
    *near = (*near & ~sign_bit(type)) | (*far & sign_bit(type));

    const int own = class_at(s, &pair[0]);
    if (!value_is_finite(type, *near) || class_at(s, &pair[1]) == own)
        return false;
    while (MAX(*near, *far) - MIN(*near, *far) > 1) {
        struct operands middle = pair[0];

        middle.at[k] = MIN(*near, *far) + (MAX(*near, *far) - MIN(*near, *far)) / 2;
        pair[class_at(s, &middle) != own] = middle;
    }
    return true;
}
