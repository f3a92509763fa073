/* Meanings with nothing to round. A double holds each of their values exactly. */
#include "reference/math/meanings.h"

#define X (a->x[0])
#define Y (a->x[1])
#define Z (a->x[2])

static struct value_set real(const struct arguments *a, double value)
{
    return set_of_one(a->type, value_from_real(a->type, value));
}

static struct value_set integer(int64_t value)
{
    return set_of_one(I32, value_from_integer(I32, value));
}

/* For a result whose zero has no prescribed sign. */
static struct value_set real_or_zeros(const struct arguments *a, double value)
{
    return value == 0 ? set_of_zeros(a->type) : real(a, value);
}

/* C99 lets fmax and fmin take either of two zeros. */
static struct value_set chosen(const struct arguments *a, double value)
{
    return X == Y ? set_union(a->type, real(a, X), real(a, Y)) : real(a, value);
}

#define DISCRETE(name, set)                                                                        \
    struct value_set ref_##name(const struct arguments *a)                                         \
    {                                                                                              \
        return set;                                                                                \
    }

/* clang-format off */
DISCRETE(negate, real(a, -X))
DISCRETE(fabs, real(a, fabs(X)))
DISCRETE(copysign, real(a, a->bits[1] & sign_bit(a->type) ? -fabs(X) : fabs(X)))
DISCRETE(ceil, real(a, ceil(X)))
DISCRETE(floor, real(a, floor(X)))
DISCRETE(trunc, real(a, trunc(X)))
DISCRETE(round, real(a, round(X)))
DISCRETE(rint, real(a, rint(X)))
DISCRETE(modf, real(a, copysign(isinf(X) ? 0 : X - trunc(X), X)))
DISCRETE(frexp, real(a, frexp(X, &(int){ 0 })))
DISCRETE(frexp_exponent, integer(X == 0 || !isfinite(X) ? 0 : ilogb(X) + 1))
DISCRETE(logb, real_or_zeros(a, logb(X)))
DISCRETE(nan, real(a, (double)NAN))
DISCRETE(fmax, chosen(a, fmax(X, Y)))
DISCRETE(fmin, chosen(a, fmin(X, Y)))
DISCRETE(maxmag, chosen(a, fabs(X) > fabs(Y) ? X : fabs(Y) > fabs(X) ? Y : fmax(X, Y)))
DISCRETE(minmag, chosen(a, fabs(X) < fabs(Y) ? X : fabs(Y) < fabs(X) ? Y : fmin(X, Y)))
DISCRETE(clamp, real_or_zeros(a, fmin(fmax(X, Y), Z)))
DISCRETE(sign, isnan(X) ? set_of_zeros(a->type) : real(a, X == 0 ? X : copysign(1, X)))
DISCRETE(step, real_or_zeros(a, Y < X ? 0 : 1))
DISCRETE(bitselect, set_of_one(a->type, (a->bits[0] & ~a->bits[2]) | (a->bits[1] & a->bits[2])))
/* A scalar is tested against 0, and a lane by its top bit. The inputs are those on which both agree. */
DISCRETE(select, !a->bits[2] ? real(a, X) : a->bits[2] & sign_bit(a->type) ? real(a, Y) : set_of_all(a->type))

DISCRETE(equal, integer(X == Y))
DISCRETE(not_equal, integer(X != Y))
DISCRETE(less, integer(X < Y))
DISCRETE(less_equal, integer(X <= Y))
DISCRETE(greater, integer(X > Y))
DISCRETE(greater_equal, integer(X >= Y))
DISCRETE(less_greater, integer(X < Y || X > Y))
DISCRETE(ordered, integer(!isnan(X) && !isnan(Y)))
DISCRETE(unordered, integer(isnan(X) || isnan(Y)))
DISCRETE(isfinite, integer(isfinite(X) != 0))
DISCRETE(isinf, integer(isinf(X) != 0))
DISCRETE(isnan, integer(isnan(X) != 0))
DISCRETE(isnormal, integer(value_class(a->type, a->bits[0]) == FP_NORMAL))
DISCRETE(signbit, integer((a->bits[0] & sign_bit(a->type)) != 0))
DISCRETE(not, integer(X == 0))
DISCRETE(and, integer(X != 0 && Y != 0))
DISCRETE(or, integer(X != 0 || Y != 0))
/* clang-format on */

/* FP_ILOGB0 and FP_ILOGBNAN each have one of two values. */
struct value_set ref_ilogb(const struct arguments *a)
{
    if (X == 0)
        return set_union(I32, integer(INT32_MIN), integer(-INT32_MAX));
    if (isnan(X))
        return set_union(I32, integer(INT32_MIN), integer(INT32_MAX));
    return integer(isinf(X) ? INT32_MAX : ilogb(X));
}

struct value_set ref_nextafter(const struct arguments *a)
{
    const enum type type = a->type;
    const uint64_t sign = Y < 0 ? sign_bit(type) : 0, rank = value_rank(type, a->bits[0]);

    /* C99 gives y for two zeros, but not in its annex F, which is all that OpenCL C takes over. */
    if (isnan(X) || isnan(Y) || X == Y)
        return chosen(a, isnan(X) ? X : Y);
    if (X != 0)
        return set_of_one(type, value_of_rank(type, Y > X ? rank + 1 : rank - 1));
    return set_union(type, set_of_one(type, sign | 1),
                     set_of_one(type, sign | (a->flushes ? least_normal(type) : 1)));
}

/* Its low seven bits, with the sign of x / y. */
struct value_set ref_quotient(const struct arguments *a)
{
    MPFR_DECL_INIT(x, 53);
    MPFR_DECL_INIT(y, 53);
    long quotient = 0;

    mpfr_set_d(x, X, MPFR_RNDN);
    mpfr_set_d(y, Y, MPFR_RNDN);
    mpfr_remquo(x, &quotient, x, y, MPFR_RNDN);
    return integer(mpfr_nan_p(x) ? 0 : quotient % 128);
}

struct value_set ref_gamma_sign(const struct arguments *a)
{
    if (!isfinite(X))
        return set_of_all(I32);
    return integer(X > 0 ? 1 : X == floor(X) ? 0 : fmod(floor(X), 2) == 0 ? 1 : -1);
}
