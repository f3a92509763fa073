/* Meanings whose value must be rounded. Those of several steps have no correctly rounded bound, so
 * the precision of `r` is ample for each step. */
#include "reference/math/meanings.h"

#define OPERAND(name, k)                                                                           \
    MPFR_DECL_INIT(name, 53);                                                                      \
    mpfr_set_d(name, a->x[k], MPFR_RNDN)
#define WORK(name) MPFR_DECL_INIT(name, 128)

int ref_reciprocal(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    OPERAND(x, 0);
    return mpfr_ui_div(r, 1, x, rounding);
}

int ref_rsqrt(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    OPERAND(x, 0);
    return mpfr_rec_sqrt(r, x, rounding);
}

int ref_degrees(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    WORK(factor);

    mpfr_const_pi(factor, MPFR_RNDN);
    mpfr_ui_div(factor, 180, factor, MPFR_RNDN);
    return mpfr_mul_d(r, factor, a->x[0], rounding);
}

int ref_radians(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    WORK(factor);

    mpfr_const_pi(factor, MPFR_RNDN);
    mpfr_div_ui(factor, factor, 180, MPFR_RNDN);
    return mpfr_mul_d(r, factor, a->x[0], rounding);
}

int ref_lgamma(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    int sign;

    OPERAND(x, 0);
    return mpfr_lgamma(r, &sign, x, rounding);
}

/* MPFR 4.2.0 gives 1 for powr(1, NaN). */
int ref_powr(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    return mpfr_nan_p(y) ? mpfr_set(r, y, rounding) : mpfr_powr(r, x, y, rounding);
}

int ref_pown(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    OPERAND(x, 0);
    return mpfr_pow_si(r, x, (long)a->x[1], rounding);
}

int ref_rootn(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    OPERAND(x, 0);
    return mpfr_rootn_si(r, x, (long)a->x[1], rounding);
}

int ref_ldexp(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    OPERAND(x, 0);
    return mpfr_mul_2si(r, x, (long)a->x[1], rounding);
}

int ref_fma(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    OPERAND(x, 0);
    OPERAND(y, 1);
    OPERAND(z, 2);
    return mpfr_fma(r, x, y, z, rounding);
}

int ref_fract(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    const double below_one = 1 - ldexp(1, -float_precision(a->type));

    OPERAND(x, 0);
    if (a->x[0] == 0 || isinf(a->x[0]))
        return mpfr_set_d(r, copysign(0, a->x[0]), rounding);
    const int inexact = mpfr_sub_d(r, x, floor(a->x[0]), rounding);
    return !mpfr_nan_p(r) && mpfr_cmp_d(r, below_one) >= 0 ? mpfr_set_d(r, below_one, rounding)
                                                           : inexact;
}

int ref_mix(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    OPERAND(y, 1);
    mpfr_sub_d(r, y, a->x[0], rounding);
    mpfr_mul_d(r, r, a->x[2], rounding);
    return mpfr_add_d(r, r, a->x[0], rounding);
}

int ref_smoothstep(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    OPERAND(high, 1);
    OPERAND(x, 2);
    WORK(t);

    if (a->x[2] <= a->x[0] || a->x[2] >= a->x[1])
        return mpfr_set_ui(r, a->x[2] >= a->x[1], rounding);
    mpfr_sub_d(t, x, a->x[0], rounding);
    mpfr_sub_d(r, high, a->x[0], rounding);
    mpfr_div(t, t, r, rounding);
    mpfr_mul_si(r, t, -2, rounding);
    mpfr_add_ui(r, r, 3, rounding);
    mpfr_mul(r, r, t, rounding);
    return mpfr_mul(r, r, t, rounding);
}

static int add_product(mpfr_ptr r, double x, double y)
{
    WORK(product);

    mpfr_set_d(product, x, MPFR_RNDN);
    mpfr_mul_d(product, product, y, MPFR_RNDN);
    return mpfr_add(r, r, product, MPFR_RNDN);
}

int ref_dot(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    int inexact = mpfr_set_ui(r, 0, rounding);

    for (unsigned i = 0; i < a->lanes; i++)
        inexact |= add_product(r, a->x[i], a->x[a->lanes + i]);
    return inexact;
}

int ref_cross(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    const double *p = a->x, *q = a->x + a->lanes;
    const unsigned next = (a->result + 1) % 3, last = (a->result + 2) % 3;

    mpfr_set_ui(r, 0, rounding);
    if (a->result == 3)
        return 0;
    add_product(r, p[next], q[last]);
    return add_product(r, -p[last], q[next]);
}

static int distance_between(mpfr_ptr r, const double *p, const double *q, unsigned lanes)
{
    WORK(difference);

    mpfr_set_ui(r, 0, MPFR_RNDN);
    for (unsigned i = 0; i < lanes; i++) {
        mpfr_set_d(difference, p[i], MPFR_RNDN);
        mpfr_sub_d(difference, difference, q[i], MPFR_RNDN);
        mpfr_fma(r, difference, difference, r, MPFR_RNDN);
    }
    return mpfr_sqrt(r, r, MPFR_RNDN);
}

static const double origin[4] = { 0 };

int ref_length(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    (void)rounding;
    return distance_between(r, a->x, origin, a->lanes);
}

int ref_distance(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    (void)rounding;
    return distance_between(r, a->x, a->x + a->lanes, a->lanes);
}

int ref_normalize(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding)
{
    double p[4] = { 0 };
    bool has_infinity = false;

    for (unsigned i = 0; i < a->lanes; i++)
        has_infinity |= isinf(a->x[i]) != 0;
    for (unsigned i = 0; i < a->lanes; i++)
        p[i] = !has_infinity ? a->x[i] : isinf(a->x[i]) ? copysign(1, a->x[i]) : 0 * a->x[i];
    distance_between(r, p, origin, a->lanes);
    return mpfr_zero_p(r) ? mpfr_set_d(r, p[a->result], rounding)
                          : mpfr_d_div(r, p[a->result], r, rounding);
}
