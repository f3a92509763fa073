/* The references of floating point against answers that were worked out from the specification, and
 * the screen against the references. No driver is needed. */
#include "suite/accuracy/host_screen.h"
#include "suite/exec/budget.h"
#include "suite/math/inputs.h"
#include "suite/selftest/selftest.h"

#define INF ((double)INFINITY)
#define FLUSHING                                                                                   \
    {                                                                                              \
        .flushes = ALL_FLOATS                                                                      \
    }
#define RELAXED                                                                                    \
    {                                                                                              \
        .unsafe = true, .relaxed = true                                                            \
    }

/* The least and the greatest right answer. */
struct ends {
    double low, high;
};

static uint64_t bits_of(enum type type, double value)
{
    return type_is_float(type) ? value_from_real(type, value)
                               : value_from_integer(type, (int64_t)value);
}

static void assert_ends(const char *what, enum type type, struct value_set set, struct ends ends)
{
    const uint64_t low = bits_of(type, ends.low), high = bits_of(type, ends.high);

    ck_assert_msg(set.parts && !set.nan && set.low[0] == low && set.high[set.parts - 1] == high,
                  "%s: from %s to %s", what, value_show(type, set.low[0]).text,
                  value_show(type, set.high[MAX(set.parts, 1) - 1]).text);
}

/* clang-format off */
static const struct {
    const char *function;
    enum type type;
    double operands[3];
    struct ends ends;
    struct float_rules rules;
    unsigned result;
} calls[] = {
    /* e is 0x1.5bf0a8b145769p1 and a third of a double's ulp. */
    { "exp", F32, { 1 }, .ends = { 0x1.5bf0a4p1, 0x1.5bf0aep1 } },
    { "exp", F32, { 1 }, .ends = { 0x1.5bf0a2p1, 0x1.5bf0b0p1 }, { .embedded = true } },
    { "exp", F32, { 1 }, .ends = { 0x1.5bf0a0p1, 0x1.5bf0b2p1 }, RELAXED },
    { "exp", F64, { 1 }, .ends = { 0x1.5bf0a8b145767p1, 0x1.5bf0a8b14576cp1 } },
    { "exp", F16, { 1 }, .ends = { 1390 / 512.0, 1393 / 512.0 } },
    { "exp", F32, { 89 }, .ends = { INF, INF } },
    { "exp", F32, { -0.0 }, .ends = { 1, 1 } },
    /* At a power of two the ulp is the smaller gap. */
    { "cbrt", F32, { 8 }, .ends = { 2 - 0x1p-22, 2 + 0x1p-22 } },
    { "sqrt", F32, { 2 }, .ends = { 0x1.6a09e2p0, 0x1.6a09ecp0 } },
    { "sqrt", F32, { 2 }, .ends = { 0x1.6a09e6p0, 0x1.6a09e6p0 }, { .rounded_divide = true } },
    { "sqrt", F64, { 2 }, .ends = { 0x1.6a09e667f3bcdp0, 0x1.6a09e667f3bcdp0 } },
    { "divide", F32, { 1, 3 }, .ends = { 0x1.555552p-2, 0x1.55555ap-2 } },
    { "add", F32, { 1, 0x1.8p-24 }, .ends = { 1 + 0x1p-23, 1 + 0x1p-23 } },
    { "add", F32, { 1, 0x1.8p-24 }, .ends = { 1, 1 }, { .truncates = ALL_FLOATS } },
    { "add", F32, { 0x1p-149, 0x1p-126 }, .ends = { 0x1p-126, 0x1.000002p-126 }, FLUSHING },
    /* The product is a tie, which the third operand decides. */
    { "fma", F32, { 0x1.001p0, 0x1.001p0, 0x1p-60 }, .ends = { 0x1.002002p0, 0x1.002002p0 } },
    { "mad", F32, { 0x1.001p0, 0x1.001p0, 0x1p-60 }, .ends = { 0x1.002p0, 0x1.002002p0 } },
    { "ldexp", F32, { 3, -150 }, .ends = { 0x1p-148, 0x1p-148 } },
    { "ldexp", F32, { 3, -150 }, .ends = { -0.0, 0x1p-148 }, FLUSHING },
    { "sinpi", F32, { -1 }, .ends = { -0.0, -0.0 } },
    { "sinpi", F32, { -1 }, .ends = { -0.0, 0 }, { .unsigned_zeros = true } },
    { "tanpi", F64, { 1.5 }, .ends = { -INF, -INF } },
    { "pow", F32, { 1, NAN }, .ends = { 1, 1 } },
    { "rootn", F32, { -0.0, -3 }, .ends = { -INF, -INF } },
    { "fract", F32, { -0x1p-30 }, .ends = { 0x1.fffffep-1, 0x1.fffffep-1 } },
    { "remquo", F32, { 7, 2 }, .ends = { -1, -1 } },
    { "remquo", F32, { 7, 2 }, .ends = { 4, 4 }, .result = 1 },
    { "lgamma_r", F32, { -2.5 }, .ends = { -1, -1 }, .result = 1 },
    { "remquo", F32, { 3, 0 }, .ends = { INT32_MIN, INT32_MAX }, { .finite = ALL_FLOATS }, 1 },
    { "fmax", F32, { 0, -0.0 }, .ends = { -0.0, 0 } },
    { "nextafter", F32, { 0, -0.0 }, .ends = { -0.0, 0 } },
    { "nextafter", F16, { 1, 0 }, .ends = { 1 - 0x1p-11, 1 - 0x1p-11 } },
};

static const struct {
    struct conversion conversion;
    uint64_t operand;
    struct ends ends;
} conversions[] = {
    /* 65535.5, and -0.75 */
    { { F32, U16, .names_rounding = true, TO_NEAREST_EVEN, true }, 0x477fff80, { 65535, 65535 } },
    { { F32, I8, .names_rounding = true, DOWNWARD }, 0xbf400000, { -1, -1 } },
    /* A double on the way would lose the last bit, and make a tie of it. */
    { { I64, .to = F32 }, 0x20000020000001, { 0x1.000002p53, 0x1.000002p53 } },
    /* 1 + 2^-40 */
    { { F64, F16, true, UPWARD, .through_memory = true }, 0x3ff0000000001000, { 1 + 0x1p-10, 1 + 0x1p-10 } },
};

/* The square of 0x1.001p0 is 1 + 2^-11 + 2^-24, and rounds to 1 + 2^-11. */
static const struct {
    const char *text;
    double operands[3];
    struct ends ends;
    struct float_rules rules;
    bool contraction_off;
} formulas[] = {
    { "r = x * y + z", { 0x1.001p0, 0x1.001p0, -1 }, .ends = { 0x1p-11, 0x1.0008p-11 } },
    { "r = x * y + z", { 0x1.001p0, 0x1.001p0, -1 }, .ends = { 0x1p-11, 0x1p-11 }, .contraction_off = true },
    { "a = x * y; r = a + z", { 0x1.001p0, 0x1.001p0, -1 }, .ends = { 0x1p-11, 0x1p-11 } },
    { "a = x + y; r = a - y", { 1, 0x1p30 }, .ends = { 0, 0 } },
    { "r = x + 0", { -0.0 }, .ends = { 0, 0 } },
    { "r = x + 0", { -0.0 }, .ends = { -0.0, 0 }, { .unsigned_zeros = true } },
    { "r = x == x ? y : z", { NAN, 1, 2 }, .ends = { 2, 2 } },
    { "r = x; loop; r += 1; end", { 0x1p24 }, .ends = { 0x1p24, 0x1p24 } },
};
/* clang-format on */

START_TEST(functions_allow_the_worked_answers_and_no_others)
{
    for (size_t i = 0; i < COUNT(calls); i++) {
        const struct overload o = { math_function_named(calls[i].function), calls[i].type, 1 };
        const struct signature s = signature_of(o);
        uint64_t operands[MOST_OPERANDS] = { 0 };

        for (unsigned k = 0; k < s.operand_count; k++)
            operands[k] = bits_of(s.operands[k], calls[i].operands[k]);
        assert_ends(calls[i].function, s.results[calls[i].result],
                    math_allowed(o, &calls[i].rules, operands, calls[i].result).set, calls[i].ends);
    }
}
END_TEST

START_TEST(conversions_and_formulas_allow_the_worked_answers_and_no_others)
{
    for (size_t i = 0; i < COUNT(conversions); i++) {
        const struct conversion c = conversions[i].conversion;

        assert_ends(type_name(c.to), c.to,
                    conversion_allowed(c, &(struct float_rules){ 0 }, conversions[i].operand).set,
                    conversions[i].ends);
    }
    for (size_t i = 0; i < COUNT(formulas); i++) {
        const struct formula formula =
            formula_parse(formulas[i].text, !formulas[i].contraction_off);
        const double *x = formulas[i].operands;
        const uint64_t operands[] = { bits_of(F32, x[0]), bits_of(F32, x[1]), bits_of(F32, x[2]) };

        assert_ends(formulas[i].text, F32,
                    formula_allowed(&formula, F32, &formulas[i].rules, operands).set,
                    formulas[i].ends);
    }
}
END_TEST

/* A device that takes none of its liberties is right too. */
START_TEST(what_is_right_by_the_strict_rules_is_right_by_all)
{
    static const struct float_rules loose[] = { FLUSHING,
                                                RELAXED,
                                                { .embedded = true },
                                                { .finite = ALL_FLOATS },
                                                { .unsigned_zeros = true } };
    struct random random = { 1 };

    for (const struct math_function *f = math_functions; f < math_functions + math_function_count;
         f++) {
        const struct subject s = { IS_FUNCTION,
                                   .overload = { f, F32, f->chapter == OF_GEOMETRIC ? 3 : 1 } };

        for (size_t i = 0; i < 100; i++) {
            const struct operands o = draw_operands(&s, &random, i % 2 ? ANY_OPERANDS : i / 2);
            const enum type type = subject_signature(&s).results[0];
            const uint64_t nearest = subject_allowed(&s, &(struct float_rules){ 0 }, &o, 0).nearest;

            ck_assert_msg(set_contains(type,
                                       subject_allowed(&s, &loose[i % COUNT(loose)], &o, 0).set,
                                       nearest),
                          "%s at %#" PRIx64 ", by rules %zu", f->name, o.at[0], i % COUNT(loose));
        }
    }
}
END_TEST

static struct space space_for(const struct math_function *f)
{
    return (struct space){ .subject = { IS_FUNCTION, .overload = { f, F32, 1 } },
                           .width = 1,
                           .screening = ON_HOST,
                           .is_exhaustive = strchr(f->signature, ':') == f->signature + 1 };
}

/* The screen's series share nothing with MPFR, so this checks both. */
START_TEST(the_screen_agrees_with_the_reference)
{
    for (const struct math_function *f = math_functions; f < math_functions + math_function_count;
         f++) {
        const struct space s = space_for(f);
        const struct signature signature = subject_signature(&s.subject);

        for (size_t i = 0; i < 512 && screen_of(f, 0); i++) {
            const struct run run = screened_run(&s, (struct run_id){ SPECIAL_RUNS + i * 513, 0 });
            const struct operands o = operands_in(run, 1 + i * 7);
            const double x = value_real(F32, o.at[0]), y = signature.operands[1] == I32
                                                               ? (double)value_signed(I32, run.y)
                                                               : value_real(F32, run.y);

            for (unsigned k = 0; k < signature.result_count && isfinite(x); k++) {
                const double exact = math_value(s.subject.overload, o.at, k),
                             screened =
                                 screen_of(f, k)->value(x, y, (int)(run.first >> 23 & 255) - 127);

                ck_assert_msg(isnan(exact) ? isnan(screened)
                              : fabs(exact) > 0x1p129
                                  ? screened * copysign(1, exact) > 0x1p128
                                  : fabs(screened - exact) <= 1e-9 * fabs(exact) + 0x1p-170,
                              "%s at %a, %a is %a, and screened as %a", f->name, x, y, exact,
                              screened);
            }
        }
    }
}
END_TEST

START_TEST(the_screen_finds_one_wrong_result_in_a_run)
{
    const struct space s = space_for(math_function_named("exp"));
    const struct run run = { 0x40000001, 11, 0 };
    static double results[RUN_INPUTS][2];
    double terms[2 * TERMS_OF_RESULT] = { 0 };

    screen_terms_of(&s, terms);
    for (size_t step = 0; step < RUN_INPUTS; step++)
        results[step][0] = (double)(float)exp(value_real(F32, operands_in(run, step).at[0]));
    ck_assert_double_le(screen_run(&s, terms, run, (const double(*)[2])results).share, 0.5 / 3);

    results[1234][0] = value_real(F32, value_from_real(F32, results[1234][0]) + 4);
    const struct finding found = screen_run(&s, terms, run, (const double(*)[2])results);
    ck_assert(found.share > 1 && found.step == 1234);
}
END_TEST

START_TEST(far_beyond_overflow_only_the_right_infinity_passes_the_screen)
{
    struct space s = space_for(math_function_named("divide"));
    const struct run run = { 0x7e000000, 11, 0x01000000 };
    static double results[RUN_INPUTS][2];
    double terms[2 * TERMS_OF_RESULT] = { 0 };

    for (int is_rounded = 0; is_rounded < 2; is_rounded++) {
        s.rules.rounded_divide = is_rounded;
        screen_terms_of(&s, terms);
        for (size_t step = 0; step < RUN_INPUTS; step++)
            results[step][0] = INF;
        ck_assert_double_le(screen_run(&s, terms, run, (const double(*)[2])results).share, 1);
        results[7][0] = -INF;
        ck_assert_double_gt(screen_run(&s, terms, run, (const double(*)[2])results).share, 1000);
    }
}
END_TEST

START_TEST(a_sweep_of_all_floats_has_each_once)
{
    const struct space s = space_for(math_function_named("exp"));
    static bool seen[512][2048];

    for (size_t i = 0; i < space_size(&s) / RUN_INPUTS; i++) {
        const struct run run = screened_run(&s, (struct run_id){ SPECIAL_RUNS + i, 0 });
        bool *own = &seen[run.first >> 23][run.first % 2048];

        if (*own || run.shift != 11 || (run.first >> 11) % RUN_INPUTS)
            ck_abort_msg("run %zu begins at %#x", i, run.first);
        *own = true;
    }
    ck_assert(!memchr(seen, false, sizeof seen));
}
END_TEST

START_TEST(sweeps_share_their_time_and_none_begins_after_it)
{
    struct budget ample = budget_of(now(), 1e6, 2), spent = budget_of(now() - 2, 1, 2);

    ample.waiting = 7;
    ck_assert(budget_take(&ample));
    ck_assert_double_eq_tol(budget_deadline(&ample, 0) - now(), 1e6 / 4, 1e4);
    ck_assert(!budget_take(&spent) && spent.missed == 1);
}
END_TEST

TEST_GROUP("math")
{
    tcase_add_test(group, functions_allow_the_worked_answers_and_no_others);
    tcase_add_test(group, conversions_and_formulas_allow_the_worked_answers_and_no_others);
    tcase_add_test(group, what_is_right_by_the_strict_rules_is_right_by_all);
    tcase_add_test(group, the_screen_agrees_with_the_reference);
    tcase_add_test(group, the_screen_finds_one_wrong_result_in_a_run);
    tcase_add_test(group, far_beyond_overflow_only_the_right_infinity_passes_the_screen);
    tcase_add_test(group, a_sweep_of_all_floats_has_each_once);
    tcase_add_test(group, sweeps_share_their_time_and_none_begins_after_it);
}
