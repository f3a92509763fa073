/* The bounds are those of OpenCL C 3.0, "Relative Error as ULPs". */
#include "reference/math/meanings.h"

#include <float.h>

#define PI 3.14159265358979323846
#define LN_2 0.69314718055994530942
#define LOG10_2 0.30102999566398119521

/* Of float, embedded float, half and embedded half. That of double is the first. */
#define ULPS(f32, embedded_f32, f16, embedded_f16)                                                 \
    .bound = { f32, embedded_f32, f16, embedded_f16, f32 }
#define NONE NO_BOUND
#define UNBOUNDED ULPS(NONE, NONE, NONE, NONE)
#define DIVISION .bound = { 2.5F, 3, 1, 1, 0 }, .flags = ROUNDED_BY_OPTION
#define RELAXED(...) .relaxed = { __VA_ARGS__ }
#define EVERYWHERE -FLT_MAX, FLT_MAX
#define OF_POWERS RELAXED(FLT_MIN, FLT_MAX, 0x1p-8, 256, .ulps = 8192)
#define OF_LOGARITHMS(more)                                                                        \
    RELAXED(0.5, 2, .absolute = 0x1p-21, .usual_elsewhere = true, .more_elsewhere = (more))
#define EDGES .is_prescribed = at_special_values

#define ROW(name_, signature_, chapter_, ...)                                                      \
    {                                                                                              \
        .name = #name_, .signature = signature_, .chapter = chapter_, __VA_ARGS__                  \
    }
#define OPERATOR(name, signature, spelling_, ...)                                                  \
    ROW(name, signature, OF_OPERATORS, .spelling = spelling_, __VA_ARGS__)
#define MATH(name, signature, ...) ROW(name, signature, OF_MATH, __VA_ARGS__)
#define COMMON(name, signature, ...) ROW(name, signature, OF_COMMON, __VA_ARGS__)
#define GEOMETRIC(name, signature, ...) ROW(name, signature, OF_GEOMETRIC, __VA_ARGS__)
#define RELATION(name, signature, meaning)                                                         \
    ROW(name, signature, OF_RELATIONAL, .means.discrete = meaning)
/* A function that has the same name in MPFR, or in discrete.c. */
#define UNARY(name, ...) MATH(name, "f:f", .means.unary = mpfr_##name, EDGES, __VA_ARGS__)
#define DISCRETE(name, signature) MATH(name, signature, .means.discrete = ref_##name)
#define HALF(name, signature, ...)                                                                 \
    MATH(name, signature, ULPS(8192, 8192, NONE, NONE), .flags = ONLY_FLOAT | MAY_FLUSH,           \
         __VA_ARGS__)
#define NATIVE(name, signature, ...)                                                               \
    MATH(name, signature, UNBOUNDED, .flags = ONLY_FLOAT | MAY_FLUSH, __VA_ARGS__)

/* clang-format off */
const struct math_function math_functions[] = {
    OPERATOR(add, "ff:f", "x + y", .means.binary = mpfr_add, .flags = ARITHMETIC, .scalars = "y"),
    OPERATOR(subtract, "ff:f", "x - y", .means.binary = mpfr_sub, .flags = ARITHMETIC, .scalars = "x"),
    OPERATOR(multiply, "ff:f", "x * y", .means.binary = mpfr_mul, .flags = ARITHMETIC, .scalars = "y"),
    OPERATOR(divide, "ff:f", "x / y", .means.binary = mpfr_div, DIVISION, .scalars = "y", RELAXED(0x1p-62, 0x1p62, .least = 0x1p-62, .most = 0x1p62)),
    OPERATOR(reciprocal, "f:f", "1 / x", .means.general = ref_reciprocal, DIVISION, RELAXED(.low = 0x1p-126, .high = 0x1p126)),
    OPERATOR(negate, "f:f", "-x", .means.discrete = ref_negate, .flags = THIN),
    OPERATOR(equal, "ff:b", "x == y", .means.discrete = ref_equal, .scalars = "y"),
    OPERATOR(not_equal, "ff:b", "x != y", .means.discrete = ref_not_equal, .scalars = "x"),
    OPERATOR(less, "ff:b", "x < y", .means.discrete = ref_less, .scalars = "y"),
    OPERATOR(less_equal, "ff:b", "x <= y", .means.discrete = ref_less_equal, .scalars = "x"),
    OPERATOR(greater, "ff:b", "x > y", .means.discrete = ref_greater, .scalars = "y"),
    OPERATOR(greater_equal, "ff:b", "x >= y", .means.discrete = ref_greater_equal, .scalars = "x"),
    OPERATOR(not, "f:b", "!x", .means.discrete = ref_not, .flags = FROM_C12 | THIN),
    OPERATOR(and, "ff:b", "x && y", .means.discrete = ref_and, .flags = FROM_C12),
    OPERATOR(or, "ff:b", "x || y", .means.discrete = ref_or, .flags = FROM_C12),

    UNARY(acos, ULPS(4, 4, 2, 3), RELAXED(EVERYWHERE, .ulps = 4096)),
    UNARY(acosh, ULPS(4, 4, 2, 3), RELAXED(1.01, 0x1p60, .ulps = 8192)),
    MATH(acospi, "f:f", .means.unary = mpfr_acospi, ULPS(5, 5, 2, 3), .is_prescribed = at_special_results, RELAXED(EVERYWHERE, .ulps = 8200), .flags = THIN),
    UNARY(asin, ULPS(4, 4, 2, 3), RELAXED(EVERYWHERE, .ulps = 4096)),
    UNARY(asinh, ULPS(4, 4, 2, 3), RELAXED(-8, 0x1p60, .ulps = 8192, .absolute = 0x1p-12)),
    UNARY(asinpi, ULPS(5, 5, 2, 3), RELAXED(EVERYWHERE, .ulps = 8200), .flags = THIN),
    UNARY(atan, ULPS(5, 5, 2, 3), RELAXED(EVERYWHERE, .ulps = 4096)),
    UNARY(atanh, ULPS(5, 5, 2, 3), RELAXED(-0.99, 0.99, .ulps = 8192, .absolute = 0x1p-20)),
    UNARY(atanpi, ULPS(5, 5, 2, 3), RELAXED(EVERYWHERE, .ulps = 8200)),
    MATH(atan2, "ff:f", .means.binary = mpfr_atan2, ULPS(6, 6, 2, 3), .is_prescribed = at_special_operands, RELAXED(0x1p-62, 0x1p62, 0x1p-62, 0x1p62, .ulps = 8192)),
    MATH(atan2pi, "ff:f", .means.binary = mpfr_atan2pi, ULPS(6, 6, 2, 3), .is_prescribed = at_special_operands, RELAXED(0x1p-62, 0x1p62, 0x1p-62, 0x1p62, .ulps = 16400), .flags = THIN),
    UNARY(cbrt, ULPS(2, 4, 2, 2), RELAXED(FLT_MIN, FLT_MAX, .ulps = 8192)),
    DISCRETE(ceil, "f:f"),
    DISCRETE(copysign, "ff:f"),
    UNARY(cos, ULPS(4, 4, 2, 2), .seam = PI / 4, RELAXED(-PI, PI, .absolute = 0x1p-11)),
    UNARY(cosh, ULPS(4, 4, 2, 3), .seam = LN_2 / 2, RELAXED(-88, 88, .ulps = 8192)),
    UNARY(cospi, ULPS(4, 4, 2, 2), .seam = 0.25, RELAXED(-1, 1, .absolute = 0x1p-11)),
    UNARY(erf, ULPS(16, 16, 4, 4)),
    MATH(erfc, "f:f", .means.unary = mpfr_erfc, ULPS(16, 16, 4, 4), .is_prescribed = at_infinities),
    UNARY(exp, ULPS(3, 4, 2, 3), .seam = LN_2 / 2, RELAXED(EVERYWHERE, .ulps_for_each_x = 2)),
    UNARY(exp2, ULPS(3, 4, 2, 3), .seam = 0.5, RELAXED(EVERYWHERE, .ulps_for_each_x = 2)),
    MATH(exp10, "f:f", .means.unary = mpfr_exp10, ULPS(3, 4, 2, 3), .is_prescribed = at_infinities, .seam = LOG10_2 / 2, RELAXED(-37, 38, .ulps = 8192)),
    UNARY(expm1, ULPS(3, 4, 2, 3), .seam = LN_2 / 2, RELAXED(-87, 88, .ulps = 8192, .absolute = 0x1p-20)),
    DISCRETE(fabs, "f:f"),
    MATH(fdim, "ff:f", .means.binary = mpfr_dim),
    DISCRETE(floor, "f:f"),
    MATH(fma, "fff:f", .means.general = ref_fma, .flags = ARITHMETIC),
    MATH(fmax, "ff:f", .means.discrete = ref_fmax, .scalars = "y"),
    MATH(fmin, "ff:f", .means.discrete = ref_fmin, .scalars = "y"),
    MATH(fmod, "ff:f", .means.binary = mpfr_fmod),
    MATH(fract, "f:ff", .means.general = ref_fract, .second.discrete = ref_floor),
    MATH(frexp, "f:fi", .means.discrete = ref_frexp, .second.discrete = ref_frexp_exponent),
    MATH(hypot, "ff:f", .means.binary = mpfr_hypot, ULPS(4, 4, 2, 3), .is_prescribed = at_special_operands),
    DISCRETE(ilogb, "f:i"),
    MATH(ldexp, "fi:f", .means.general = ref_ldexp, .scalars = "y"),
    MATH(lgamma, "f:f", .means.general = ref_lgamma, UNBOUNDED, EDGES, .seam = 1, .flags = THIN),
    MATH(lgamma_r, "f:fi", .means.general = ref_lgamma, .second.discrete = ref_gamma_sign, UNBOUNDED, EDGES, .seam = 1),
    UNARY(log, ULPS(3, 4, 2, 3), OF_LOGARITHMS(0.5)),
    UNARY(log2, ULPS(3, 4, 2, 3), OF_LOGARITHMS(0)),
    UNARY(log10, ULPS(3, 4, 2, 3), OF_LOGARITHMS(0)),
    UNARY(log1p, ULPS(2, 4, 2, 3), RELAXED(-0.99, FLT_MAX, .ulps = 8192, .absolute = 0x1p-20)),
    DISCRETE(logb, "f:f"),
    MATH(mad, "fff:f", .means.general = ref_fma, .bound = { 0, NONE, NONE, NONE, NONE }, .flags = MAY_BE_UNFUSED),
    MATH(maxmag, "ff:f", .means.discrete = ref_maxmag, .flags = THIN),
    MATH(minmag, "ff:f", .means.discrete = ref_minmag, .flags = THIN),
    MATH(modf, "f:ff", .means.discrete = ref_modf, .second.discrete = ref_trunc),
    DISCRETE(nan, "u:f"),
    DISCRETE(nextafter, "ff:f"),
    MATH(pow, "ff:f", .means.binary = mpfr_pow, ULPS(16, 16, 4, 5), .is_prescribed = of_pow, OF_POWERS),
    MATH(pown, "fi:f", .means.general = ref_pown, ULPS(16, 16, 4, 5), .is_prescribed = of_pown, OF_POWERS),
    MATH(powr, "ff:f", .means.binary = ref_powr, ULPS(16, 16, 4, 5), .is_prescribed = of_powr, OF_POWERS, .flags = THIN),
    MATH(remainder, "ff:f", .means.binary = mpfr_remainder),
    MATH(remquo, "ff:fi", .means.binary = mpfr_remainder, .second.discrete = ref_quotient, .tidy = "q % 128"),
    DISCRETE(rint, "f:f"),
    MATH(rootn, "fi:f", .means.general = ref_rootn, ULPS(16, 16, 4, 5), .is_prescribed = of_pown, OF_POWERS),
    DISCRETE(round, "f:f"),
    MATH(rsqrt, "f:f", .means.general = ref_rsqrt, ULPS(2, 4, 1, 1)),
    UNARY(sin, ULPS(4, 4, 2, 2), .seam = PI / 4, RELAXED(-PI, PI, .absolute = 0x1p-11)),
    MATH(sincos, "f:ff", .means.unary = mpfr_sin, .second.unary = mpfr_cos, ULPS(4, 4, 2, 2), EDGES, .seam = PI / 4, RELAXED(-PI, PI, .absolute = 0x1p-11)),
    UNARY(sinh, ULPS(4, 4, 2, 3), .seam = LN_2 / 2, RELAXED(-88, 88, .ulps = 8192, .absolute = 0x1p-20)),
    UNARY(sinpi, ULPS(4, 4, 2, 2), .seam = 0.25, RELAXED(-1, 1, .absolute = 0x1p-11)),
    UNARY(sqrt, .bound = { 3, 4, 1.5F, 1.5F, 0 }, .flags = ROUNDED_BY_OPTION),
    UNARY(tan, ULPS(5, 5, 2.5F, 3), .seam = PI / 4, RELAXED(-1, 1, .absolute = 0x1p-8)),
    UNARY(tanh, ULPS(5, 5, 2, 3), .seam = LN_2 / 4, RELAXED(-42, 42, .ulps = 8192, .absolute = 0x1p-20)),
    UNARY(tanpi, ULPS(6, 6, 2, 3), .seam = 0.25, RELAXED(-0.3, 0.3, .absolute = 0x1p-8)),
    MATH(tgamma, "f:f", .means.unary = mpfr_gamma, ULPS(16, 16, 4, 4), EDGES, .seam = 1),
    DISCRETE(trunc, "f:f"),

    HALF(half_cos, "f:f", .means.unary = mpfr_cos, EDGES, .is_defined = half_trigonometry_domain, .seam = PI / 4),
    HALF(half_divide, "ff:f", .means.binary = mpfr_div),
    HALF(half_exp, "f:f", .means.unary = mpfr_exp, EDGES, .seam = LN_2 / 2),
    HALF(half_exp2, "f:f", .means.unary = mpfr_exp2, EDGES, .seam = 0.5),
    HALF(half_exp10, "f:f", .means.unary = mpfr_exp10, .is_prescribed = at_infinities, .seam = LOG10_2 / 2),
    HALF(half_log, "f:f", .means.unary = mpfr_log, EDGES),
    HALF(half_log2, "f:f", .means.unary = mpfr_log2, EDGES),
    HALF(half_log10, "f:f", .means.unary = mpfr_log10, EDGES),
    HALF(half_powr, "ff:f", .means.binary = ref_powr, .is_prescribed = of_powr),
    HALF(half_recip, "f:f", .means.general = ref_reciprocal),
    HALF(half_rsqrt, "f:f", .means.general = ref_rsqrt),
    HALF(half_sin, "f:f", .means.unary = mpfr_sin, EDGES, .is_defined = half_trigonometry_domain, .seam = PI / 4),
    HALF(half_sqrt, "f:f", .means.unary = mpfr_sqrt, EDGES),
    HALF(half_tan, "f:f", .means.unary = mpfr_tan, EDGES, .is_defined = half_trigonometry_domain, .seam = PI / 4),

    NATIVE(native_cos, "f:f", .means.unary = mpfr_cos),
    NATIVE(native_divide, "ff:f", .means.binary = mpfr_div),
    NATIVE(native_exp, "f:f", .means.unary = mpfr_exp),
    NATIVE(native_exp2, "f:f", .means.unary = mpfr_exp2),
    NATIVE(native_exp10, "f:f", .means.unary = mpfr_exp10),
    NATIVE(native_log, "f:f", .means.unary = mpfr_log),
    NATIVE(native_log2, "f:f", .means.unary = mpfr_log2),
    NATIVE(native_log10, "f:f", .means.unary = mpfr_log10),
    NATIVE(native_powr, "ff:f", .means.binary = ref_powr),
    NATIVE(native_recip, "f:f", .means.general = ref_reciprocal),
    NATIVE(native_rsqrt, "f:f", .means.general = ref_rsqrt),
    NATIVE(native_sin, "f:f", .means.unary = mpfr_sin),
    NATIVE(native_sqrt, "f:f", .means.unary = mpfr_sqrt),
    NATIVE(native_tan, "f:f", .means.unary = mpfr_tan),

    COMMON(clamp, "fff:f", .means.discrete = ref_clamp, .is_defined = clamp_domain, .scalars = "yz"),
    COMMON(degrees, "f:f", .means.general = ref_degrees, ULPS(2, 2, 2, 2), .flags = THIN),
    COMMON(max, "ff:f", .means.discrete = ref_fmax, .is_defined = all_finite, .scalars = "y", .flags = THIN),
    COMMON(min, "ff:f", .means.discrete = ref_fmin, .is_defined = all_finite, .scalars = "y", .flags = THIN),
    COMMON(mix, "fff:f", .means.general = ref_mix, .bound = { 1e-3F, NONE, NONE, NONE, NONE }, .measure = ABSOLUTE, .is_defined = mix_domain, .scalars = "z"),
    COMMON(radians, "f:f", .means.general = ref_radians, ULPS(2, 2, 2, 2), .flags = THIN),
    COMMON(sign, "f:f", .means.discrete = ref_sign),
    COMMON(smoothstep, "fff:f", .means.general = ref_smoothstep, .bound = { 1e-5F, NONE, NONE, NONE, NONE }, .measure = ABSOLUTE, .is_defined = smoothstep_domain, .scalars = "xy"),
    COMMON(step, "ff:f", .means.discrete = ref_step, .scalars = "x"),

    GEOMETRIC(cross, "vv:v", .means.general = ref_cross, ULPS(3, NONE, 3, NONE), .measure = IN_EPSILONS_OF_SQUARE, .is_defined = squares_are_finite, .is_prescribed = of_cross, .least_width = 3),
    GEOMETRIC(dot, "vv:f", .means.general = ref_dot, ULPS(-1, NONE, -1, NONE), .for_each_lane = { 2, 0, 2, 0, 2 }, .measure = IN_EPSILONS_OF_SQUARE, .is_defined = squares_are_finite),
    GEOMETRIC(distance, "vv:f", .means.general = ref_distance, .bound = { 2.5F, NONE, 0, NONE, 5.5F }, .for_each_lane = { 2, 0, 2, 0, 2 }, .is_defined = all_finite),
    GEOMETRIC(length, "v:f", .means.general = ref_length, .bound = { 2.75F, NONE, 0.25F, NONE, 5.5F }, .for_each_lane = { 0.5F, 0, 0.5F, 0, 1 }, .is_defined = all_finite),
    GEOMETRIC(normalize, "v:v", .means.general = ref_normalize, .bound = { 2, NONE, 1, NONE, 4.5F }, .for_each_lane = { 1, 0, 1, 0, 1 }, .is_prescribed = of_normalize),
    GEOMETRIC(fast_distance, "vv:f", .means.general = ref_distance, ULPS(8191.5F, NONE, NONE, NONE), .for_each_lane.f32 = 2, .flags = ONLY_FLOAT | MAY_FLUSH, .is_defined = differences_squared_are_normal),
    GEOMETRIC(fast_length, "v:f", .means.general = ref_length, ULPS(8191.5F, NONE, NONE, NONE), .for_each_lane.f32 = 1, .flags = ONLY_FLOAT | MAY_FLUSH, .is_defined = squares_are_normal),
    GEOMETRIC(fast_normalize, "v:v", .means.general = ref_normalize, ULPS(8192, NONE, NONE, NONE), .for_each_lane.f32 = 1, .flags = ONLY_FLOAT | MAY_FLUSH, .is_defined = squares_are_normal),

    RELATION(isequal, "ff:b", ref_equal),
    RELATION(isnotequal, "ff:b", ref_not_equal),
    RELATION(isgreater, "ff:b", ref_greater),
    RELATION(isgreaterequal, "ff:b", ref_greater_equal),
    RELATION(isless, "ff:b", ref_less),
    RELATION(islessequal, "ff:b", ref_less_equal),
    RELATION(islessgreater, "ff:b", ref_less_greater),
    RELATION(isordered, "ff:b", ref_ordered),
    RELATION(isunordered, "ff:b", ref_unordered),
    RELATION(isfinite, "f:b", ref_isfinite),
    RELATION(isinf, "f:b", ref_isinf),
    RELATION(isnan, "f:b", ref_isnan),
    RELATION(isnormal, "f:b", ref_isnormal),
    RELATION(signbit, "f:b", ref_signbit),
    RELATION(select, "ffu:f", ref_select),
    RELATION(bitselect, "fff:f", ref_bitselect),
};
/* clang-format on */

const size_t math_function_count = sizeof math_functions / sizeof *math_functions;

const struct math_function *math_function_named(const char *name)
{
    for (size_t i = 0; i < math_function_count; i++)
        if (strcmp(math_functions[i].name, name) == 0)
            return &math_functions[i];
    return NULL;
}

struct signature signature_of(struct overload o)
{
    const enum type bits = o.type == F16 ? U16 : o.type == F32 ? U32 : U64;
    struct signature s = { 0 };
    bool in_results = false;

    for (const char *letter = o.function->signature; *letter; letter++) {
        const enum type type = strchr("ib", *letter) ? I32 : *letter == 'u' ? bits : o.type;

        in_results |= *letter == ':';
        for (unsigned n = *letter == 'v' ? o.lanes : *letter != ':'; n > 0; n--)
            *(in_results ? &s.results[s.result_count++] : &s.operands[s.operand_count++]) = type;
    }
    return s;
}
