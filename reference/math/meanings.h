/* The meanings that MPFR has no function for, and the conditions of the table's rows. Each has the
 * form that `struct math_function` gives. */
#ifndef REFERENCE_MATH_MEANINGS_H
#define REFERENCE_MATH_MEANINGS_H

#include "reference/math/functions.h"

typedef int general_meaning(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding);
typedef struct value_set discrete_meaning(const struct arguments *a);
typedef bool domain(const struct arguments *a);
typedef bool prescription(const struct arguments *a, double result);

/* ---- rounded.c ---- */
int ref_powr(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding);
general_meaning ref_reciprocal, ref_rsqrt, ref_degrees, ref_radians, ref_lgamma, ref_pown,
    ref_rootn, ref_ldexp, ref_fma, ref_fract, ref_mix, ref_smoothstep, ref_dot, ref_cross,
    ref_length, ref_distance, ref_normalize;

/* ---- discrete.c ---- */
discrete_meaning ref_negate, ref_fabs, ref_copysign, ref_ceil, ref_floor, ref_trunc, ref_round,
    ref_rint, ref_modf, ref_frexp, ref_frexp_exponent, ref_ilogb, ref_logb, ref_nan, ref_nextafter,
    ref_fmax, ref_fmin, ref_maxmag, ref_minmag, ref_clamp, ref_sign, ref_step, ref_quotient,
    ref_gamma_sign, ref_select, ref_bitselect, ref_equal, ref_not_equal, ref_less, ref_less_equal,
    ref_greater, ref_greater_equal, ref_less_greater, ref_ordered, ref_unordered, ref_isfinite,
    ref_isinf, ref_isnan, ref_isnormal, ref_signbit, ref_not, ref_and, ref_or;

/* ---- conditions.c ---- */
domain all_finite, half_trigonometry_domain, clamp_domain, mix_domain, smoothstep_domain,
    squares_are_finite, squares_are_normal, differences_squared_are_normal;
prescription at_special_values, at_special_results, at_special_operands, at_infinities, of_pow,
    of_powr, of_pown, of_normalize, of_cross;

#endif
