#include "reference/math/allowed.h"

#include "reference/conversions.h"
#include "reference/math/meanings.h"

#define NUMBER(name) MPFR_DECL_INIT(name, 100)
/* With more than these ways to read the operands, nothing is judged. */
#define MOST_COMBINATIONS 27

static bool takes_two_vectors(const struct math_function *f)
{
    return strncmp(f->signature, "vv", 2) == 0;
}

static struct arguments arguments_of(struct overload o, const uint64_t *operands, unsigned result)
{
    const struct signature s = signature_of(o);
    struct arguments a = { .type = o.type, .lanes = o.lanes, .result = result };

    for (unsigned i = 0; i < s.operand_count; i++) {
        a.bits[i] = operands[i];
        a.x[i] = type_is_float(s.operands[i]) ? value_real(o.type, operands[i])
                 : s.operands[i] == I32       ? (double)value_signed(I32, operands[i])
                                              : 0;
    }
    return a;
}

static const struct meaning *meaning_of(const struct math_function *f, unsigned result)
{
    return result && f->chapter != OF_GEOMETRIC ? &f->second : &f->means;
}

/* Rounds to odd, so that a later rounding to fewer bits is that of the exact value. Returns whether
 * it is exact. */
static bool evaluate(mpfr_ptr r, const struct meaning *m, const struct arguments *a)
{
    MPFR_DECL_INIT(x, 53);
    MPFR_DECL_INIT(y, 53);

    mpfr_set_d(x, a->x[0], MPFR_RNDN);
    mpfr_set_d(y, a->x[1], MPFR_RNDN);
    const int inexact = m->unary    ? m->unary(r, x, MPFR_RNDZ)
                        : m->binary ? m->binary(r, x, y, MPFR_RNDZ)
                                    : m->general(r, a, MPFR_RNDZ);
    if (inexact && mpfr_min_prec(r) < mpfr_get_prec(r))
        (mpfr_signbit(r) ? mpfr_nextbelow : mpfr_nextabove)(r);
    return !inexact;
}

static uint64_t rounded_to(enum type type, mpfr_srcptr x, enum rounding rounding)
{
    static const mpfr_rnd_t modes[] = { MPFR_RNDN, MPFR_RNDZ, MPFR_RNDU, MPFR_RNDD };

    if (type != F16)
        return value_from_real(type, type == F64 ? mpfr_get_d(x, modes[rounding])
                                                 : (double)mpfr_get_flt(x, modes[rounding]));
    const float cut = mpfr_get_flt(x, MPFR_RNDZ);
    const bool lost_bits = mpfr_regular_p(x) && mpfr_cmp_d(x, (double)cut) != 0;
    return ref_convert(F16, F32, value_from_real(F32, (double)cut) | lost_bits, rounding);
}

/* The ulp of a finite x is 2 to this power. At a power of two it is the smaller gap. */
static long ulp_exponent(enum type type, mpfr_srcptr x)
{
    const long least = 3 - float_limit(type),
               own = mpfr_zero_p(x) ? least : mpfr_get_exp(x) - (mpfr_min_prec(x) == 1);

    return (own > least ? own : least) - float_precision(type);
}

/* ---- Bounds ---- */

static double for_type(struct bounds b, enum type type, bool embedded)
{
    return (double)(type == F64   ? b.f64
                    : type == F32 ? (embedded ? b.embedded_f32 : b.f32)
                                  : (embedded ? b.embedded_f16 : b.f16));
}

double math_bound(struct overload o, const struct float_rules *rules)
{
    const struct math_function *f = o.function;

    if ((f->flags & ROUNDED_BY_OPTION) && rules->rounded_divide && !rules->unsafe && o.type == F32)
        return 0;
    return for_type(f->bound, o.type, rules->embedded) +
           for_type(f->for_each_lane, o.type, rules->embedded) * o.lanes;
}

static const struct leeway no_bound = { (double)NO_BOUND, 0 };

static struct leeway relaxed_leeway(const struct relaxation *r, const struct arguments *a,
                                    double usual)
{
    if (a->x[0] < r->low || a->x[0] > r->high ||
        (r->most > 0 && (fabs(a->x[1]) < r->least || fabs(a->x[1]) > r->most)))
        return r->usual_elsewhere ? (struct leeway){ usual + r->more_elsewhere, 0 } : no_bound;
    return (struct leeway){ fmax(r->ulps, usual) + floor(r->ulps_for_each_x * fabs(a->x[0])),
                            r->absolute };
}

/* Six good bits, for operands that no formula has trouble with. */
static struct leeway customary_leeway(struct overload o, const struct arguments *a)
{
    for (unsigned i = 0; i < signature_of(o).operand_count; i++)
        if (!(fabs(a->x[i]) >= 0x1p-4 && fabs(a->x[i]) <= 1))
            return no_bound;
    return (struct leeway){ ldexp(1, float_precision(o.type) - 6), 0x1p-6 };
}

static struct leeway leeway_at(struct overload o, const struct float_rules *rules,
                               const struct arguments *a)
{
    const struct math_function *f = o.function;
    const double bound = math_bound(o, rules),
                 underflow = value_real(o.type, a->flushes ? least_normal(o.type) : 1);
    double largest = 0;

    if (isinf(bound) || (rules->unsafe && (o.type != F32 || !rules->relaxed) &&
                         !(f->chapter == OF_OPERATORS && (f->flags & ARITHMETIC))))
        return rules->customary ? customary_leeway(o, a) : no_bound;
    if (rules->unsafe && f->relaxed.low < f->relaxed.high)
        return relaxed_leeway(&f->relaxed, a, bound);
    if (f->measure == ABSOLUTE)
        return (struct leeway){ 0, bound };
    /* A product of dot or cross may underflow, and a difference of distance may be flushed. */
    if (f->measure == IN_ULPS)
        return (struct leeway){ bound, a->flushes && takes_two_vectors(f) ? 2 * underflow : 0 };
    for (unsigned i = 0; i < MOST_OPERANDS; i++)
        largest = fmax(largest, fabs(a->x[i]));
    /* The table has FLT_EPSILON for double too. */
    return (struct leeway){ 0, largest * largest * (o.type == F16 ? 0x1p-10 : 0x1p-23) * bound +
                                   2 * o.lanes * underflow };
}

struct leeway math_leeway(struct overload o, const struct float_rules *rules,
                          const uint64_t *operands)
{
    const struct arguments a = arguments_of(o, operands, 0);

    if (o.function->is_defined && !o.function->is_defined(&a))
        return no_bound;
    return o.function->means.discrete ? (struct leeway){ 0, 0 } : leeway_at(o, rules, &a);
}

static void set_distance(mpfr_ptr distance, enum type type, mpfr_srcptr exact, struct leeway leeway)
{
    mpfr_set_d(distance, leeway.ulps, MPFR_RNDU);
    mpfr_mul_2si(distance, distance, ulp_exponent(type, exact), MPFR_RNDU);
    if (mpfr_cmp_d(distance, leeway.absolute) < 0)
        mpfr_set_d(distance, leeway.absolute, MPFR_RNDU);
}

/* ---- Sets ---- */

static bool is_tiny(enum type type, mpfr_srcptr x)
{
    return mpfr_regular_p(x) && mpfr_get_exp(x) < 3 - float_limit(type);
}

/* The last value on the way to `end`. An infinity counts as the power of two after the largest
 * number, and a zero is the farther one. */
static uint64_t last_before(enum type type, mpfr_srcptr end, bool upwards)
{
    const bool overflows =
        mpfr_inf_p(end) || (!mpfr_zero_p(end) && mpfr_get_exp(end) > float_limit(type));
    const uint64_t bits = rounded_to(type, end,
                                     overflows ? TO_NEAREST_EVEN
                                     : upwards ? DOWNWARD
                                               : UPWARD);

    return value_class(type, bits) != FP_ZERO || mpfr_sgn(end) * (upwards ? 1 : -1) < 0 ? bits
           : upwards                                                                    ? 0
                     : sign_bit(type);
}

static struct value_set within(const struct float_rules *rules, enum type type, mpfr_srcptr exact,
                               struct leeway leeway)
{
    NUMBER(distance);
    NUMBER(low);
    NUMBER(high);

    set_distance(distance, type, exact, leeway);
    mpfr_mul_d(distance, distance, BOUND_AND_SLACK, MPFR_RNDU);
    mpfr_sub(low, exact, distance, MPFR_RNDD);
    mpfr_add(high, exact, distance, MPFR_RNDU);
    return with_liberties(
        rules, type,
        set_between(type, last_before(type, low, false), last_before(type, high, true)),
        is_tiny(type, low) || is_tiny(type, high));
}

/* Only the arithmetic of a device that truncates must truncate. Any other function may. */
static struct allowed correctly_rounded(struct overload o, const struct float_rules *rules,
                                        mpfr_srcptr exact)
{
    const bool truncates = rules->truncates & TYPE_BIT(o.type),
               is_arithmetic = o.function->flags & ARITHMETIC;
    struct allowed all =
        allow_only(o.type, rounded_to(o.type, exact,
                                      truncates && is_arithmetic ? TOWARD_ZERO : TO_NEAREST_EVEN));

    if (truncates)
        all.set =
            set_union(o.type, all.set, set_of_one(o.type, rounded_to(o.type, exact, TOWARD_ZERO)));
    /* "Zero results may always be positive 0.0" in the embedded profile. */
    if (rules->embedded && o.type == F32 && is_arithmetic && all.nearest == sign_bit(o.type))
        all.set = set_of_zeros(o.type);
    /* An overflow is one before it is rounded. */
    if ((rules->finite & TYPE_BIT(o.type)) && mpfr_regular_p(exact) &&
        mpfr_get_exp(exact) > float_limit(o.type))
        return allow_anything(o.type);
    all.set = with_liberties(rules, o.type, all.set, is_tiny(o.type, exact));
    return all;
}

static struct allowed allowed_at(struct overload o, const struct float_rules *rules,
                                 const struct arguments *a)
{
    const struct math_function *f = o.function;
    const struct meaning *meaning = meaning_of(f, a->result);
    const enum type type = signature_of(o).results[a->result];
    NUMBER(exact);

    if (f->is_defined && !f->is_defined(a))
        return allow_anything(type);
    if (meaning->discrete) {
        const struct value_set set = meaning->discrete(a);
        return (struct allowed){ with_liberties(rules, type, set, false),
                                 set.parts ? set.high[0] : quiet_nan(type) };
    }
    const bool is_exact = evaluate(exact, meaning, a);
    const struct leeway leeway = leeway_at(o, rules, a);
    struct allowed all = correctly_rounded(o, rules, exact);
    const double nearest = value_real(type, all.nearest);

    /* C99 has no rsqrt, and no sentence gives the sign of its infinity at -0. */
    if (meaning->general == ref_rsqrt && a->bits[0] == sign_bit(type))
        all.set = set_union(type, all.set, set_of_one(type, all.nearest | sign_bit(type)));
    /* The fourth lane of cross is "0.0", with no word on its sign. */
    if (is_exact && mpfr_zero_p(exact) && takes_two_vectors(f))
        all.set = set_of_zeros(type);
    if (is_exact && f->is_prescribed && !(rules->finite & TYPE_BIT(type)) &&
        f->is_prescribed(a, mpfr_zero_p(exact) || !mpfr_number_p(exact) ? nearest : 1))
        return all;
    if (isinf(leeway.ulps))
        return allow_anything(type);
    if (mpfr_number_p(exact) && (leeway.ulps > 0 || leeway.absolute > 0))
        all.set = set_union(type, all.set, within(rules, type, exact, leeway));
    return all;
}

static struct value_set unfused(struct overload o, const struct float_rules *rules,
                                const uint64_t *operands)
{
    const struct overload multiply = { math_function_named("multiply"), o.type, 1 },
                          add = { math_function_named("add"), o.type, 1 };
    const struct allowed product = math_allowed(multiply, rules, operands, 0);
    const uint64_t products[] = { product.nearest,    0,
                                  sign_bit(o.type),   quiet_nan(o.type),
                                  product.set.low[0], product.set.high[product.set.parts > 1] };
    struct value_set sums = { 0 };

    for (size_t i = 0; i < sizeof products / sizeof *products; i++)
        if (set_contains(o.type, product.set, products[i]))
            sums = set_union(
                o.type, sums,
                math_allowed(add, rules, (uint64_t[MOST_OPERANDS]){ products[i], operands[2] }, 0)
                    .set);
    return sums;
}

static struct float_rules rules_for(const struct math_function *f, const struct float_rules *rules)
{
    struct float_rules own = *rules;

    own.flushes |= f->flags & MAY_FLUSH ? ALL_FLOATS : 0;
    return own;
}

struct allowed math_allowed(struct overload o, const struct float_rules *rules,
                            const uint64_t *operands, unsigned result)
{
    const struct float_rules own = rules_for(o.function, rules);
    const struct signature s = signature_of(o);
    const enum type type = s.results[result];
    uint64_t readings[MOST_OPERANDS][MOST_READINGS], read[MOST_OPERANDS] = { 0 };
    unsigned counts[MOST_OPERANDS], combinations = 1;
    struct allowed all = { 0 };

    for (unsigned i = 0; i < s.operand_count; i++) {
        combinations *= counts[i] = readings_of(&own, s.operands[i], operands[i], readings[i]);
        if (operand_is_invalid(&own, s.operands[i], operands[i]) ||
            combinations > MOST_COMBINATIONS)
            return allow_anything(type);
    }
    /* A call whose first result is invalid promises no second one. */
    if (meaning_of(o.function, result) == &o.function->second && own.finite &&
        operand_is_invalid(&own, o.type,
                           math_allowed(o, &(struct float_rules){ 0 }, operands, 0).nearest))
        return allow_anything(type);
    for (unsigned c = 0; c < combinations; c++) {
        for (unsigned i = 0, rest = c; i < s.operand_count; rest /= counts[i++])
            read[i] = readings[i][rest % counts[i]];
        struct arguments a = arguments_of(o, read, result);
        a.flushes = own.flushes & TYPE_BIT(o.type);

        const struct allowed one = allowed_at(o, &own, &a);
        all = (struct allowed){ set_union(type, all.set, one.set), c ? all.nearest : one.nearest };
    }
    if (o.function->flags & MAY_BE_UNFUSED)
        all.set = set_union(type, all.set, unfused(o, &own, operands));
    return all;
}

/* ---- Errors ---- */

/* Sets NaN where a discrete result has several values. */
static void set_exact(mpfr_ptr exact, struct overload o, const struct arguments *a)
{
    const struct meaning *meaning = meaning_of(o.function, a->result);
    const enum type type = signature_of(o).results[a->result];

    if (!meaning->discrete) {
        evaluate(exact, meaning, a);
        return;
    }
    const struct value_set set = meaning->discrete(a);
    mpfr_set_d(exact,
               set.parts != 1 || !value_equal(type, set.low[0], set.high[0]) ? (double)NAN
               : type_is_float(type) ? value_real(type, set.high[0])
                                     : (double)value_signed(type, set.high[0]),
               MPFR_RNDN);
}

double math_value(struct overload o, const uint64_t *operands, unsigned result)
{
    const struct arguments a = arguments_of(o, operands, result);
    NUMBER(exact);

    set_exact(exact, o, &a);
    return mpfr_get_d(exact, MPFR_RNDN);
}

static double ulps_from(enum type type, mpfr_srcptr exact, double got)
{
    NUMBER(difference);

    if (!mpfr_number_p(exact) || isnan(got))
        return (isnan(got) ? mpfr_nan_p(exact) : got == mpfr_get_d(exact, MPFR_RNDN))
                   ? 0
                   : (double)INFINITY;
    if (isinf(got))
        mpfr_set_si_2exp(difference, got < 0 ? -1 : 1, float_limit(type), MPFR_RNDN);
    else
        mpfr_set_d(difference, got, MPFR_RNDN);
    if (isinf(got) && mpfr_cmp(exact, difference) * (got < 0 ? -1 : 1) >= 0)
        return 0;
    mpfr_sub(difference, difference, exact, MPFR_RNDN);
    mpfr_mul_2si(difference, difference, -ulp_exponent(type, exact), MPFR_RNDN);
    return fabs(mpfr_get_d(difference, MPFR_RNDN));
}

struct math_error math_error(struct overload o, const struct float_rules *rules,
                             const uint64_t *operands, unsigned result, uint64_t got)
{
    const struct math_function *f = o.function;
    const enum type type = signature_of(o).results[result];
    const struct value_set set = math_allowed(o, rules, operands, result).set;
    struct math_error error = { set_contains(type, set, got), 0, 0.5 };
    struct arguments a = arguments_of(o, operands, result);
    NUMBER(exact);
    NUMBER(distance);

    if (meaning_of(f, result)->discrete) {
        set_exact(exact, o, &a);
        error.ulps = error.is_right        ? 0
                     : type_is_float(type) ? ulps_from(type, exact, value_real(type, got))
                                           : (double)INFINITY;
        return error;
    }
    a.flushes = rules_for(f, rules).flushes & TYPE_BIT(type);
    const struct leeway leeway = leeway_at(o, rules, &a);
    const double usual = math_bound(o, rules);

    error.bound = leeway.ulps > 0 ? leeway.ulps : rules->truncates & TYPE_BIT(type) ? 1 : 0.5;
    if (isinf(usual)
            ? (f->is_defined && !f->is_defined(&a)) || value_is_signalling(type, operands[0])
            : set_is_open(type, set))
        return error;
    evaluate(exact, meaning_of(f, result), &a);
    error.ulps = ulps_from(type, exact, value_real(type, got));
    if (mpfr_number_p(exact) && leeway.absolute > 0) {
        set_distance(distance, type, exact, leeway);
        mpfr_mul_2si(distance, distance, -ulp_exponent(type, exact), MPFR_RNDN);
        error.bound = fmin(mpfr_get_d(distance, MPFR_RNDN), 0x1p1000);
    }
    if (error.is_right && (error.ulps > error.bound * BOUND_AND_SLACK ||
                           (a.flushes && value_class(type, got) == FP_ZERO)))
        error.ulps = 0;
    return error;
}
