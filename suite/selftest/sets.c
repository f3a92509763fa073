/* Sets of allowed values, against their plain definitions. */
#include "reference/value_set.h"
#include "suite/base/random.h"
#include "suite/case/answers.h"
#include "suite/case/describe.h"
#include "suite/result/judge.h"
#include "suite/selftest/selftest.h"

#define ROUNDS 20000

static const enum type types[] = { I8, U8, I16, U16, I32, U32, I64, U64, F32, F64, F16 };

/* It leans to the ends of the type, and for floats to the zeros, the infinities and NaN. */
static uint64_t any_value(struct random *random, enum type type)
{
    const uint64_t sign = type_mask(type) / 2 + 1,
                   near[] = { 0, sign, value_identity(OP_MIN, type), value_identity(OP_MAX, type),
                              random_upto(random, UINT64_MAX) };

    return (near[random_upto(random, COUNT(near) - 1)] + random_upto(random, 6) - 3) &
           type_mask(type);
}

/* The plain definition below is then no guide. */
static bool is_difference_rounded(enum type type, uint64_t a, uint64_t b)
{
    const double x = value_real(type, a), y = value_real(type, b), difference = x - y;

    return type_is_float(type) && isfinite(x) && isfinite(y) &&
           (difference + y != x || x - difference != y);
}

static bool is_within(enum type type, uint64_t a, uint64_t b, double bound)
{
    if (!type_is_float(type))
        return (long double)((value_less(type, a, b) ? b - a : a - b) & type_mask(type)) <= bound;
    const double x = value_real(type, a), y = value_real(type, b);
    return a == b || (isnan(x) && isnan(y)) || (bound > 0 && fabs(x - y) <= bound);
}

START_TEST(a_set_around_a_value_has_all_within_the_bound_and_no_other)
{
    const enum type type = types[_i];
    struct random random = { 1 };

    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t middle = any_value(&random, type), other = any_value(&random, type);
        const double size = type_is_float(type) ? fabs(value_real(type, any_value(&random, type)))
                                                : (double)random_upto(&random, 7);
        const double bound = isfinite(size) ? size : 0;

        if (!is_difference_rounded(type, middle, other) &&
            set_contains(type, set_around(type, middle, bound), other) !=
                is_within(type, middle, other, bound))
            ck_abort_msg("%" PRIx64 " and %" PRIx64 " within %a", middle, other, bound);
        if (!set_contains(type, set_around(type, middle, (double)INFINITY), other))
            ck_abort_msg("an infinite bound lacks %" PRIx64, other);
    }
}
END_TEST

static struct value_set any_interval(struct random *random)
{
    const uint64_t low = random_upto(random, 255);
    return set_between(I8, low, (low + random_upto(random, 90) - 3) & 255);
}

START_TEST(a_join_has_the_values_of_both_or_is_refused)
{
    struct random random = { 2 };

    for (int round = 0; round < ROUNDS / 10; round++) {
        const struct value_set parts[] = { any_interval(&random), any_interval(&random),
                                           any_interval(&random) };
        struct value_set set = parts[0];
        unsigned runs = 0;
        bool before = false, same = set_join(I8, &set, parts[1]);
        const bool joined = set_join(I8, &set, parts[2]);

        for (uint64_t rank = 0; rank < 256; rank++) {
            const uint64_t v = value_of_rank(I8, rank);
            const bool in_two = set_contains(I8, parts[0], v) || set_contains(I8, parts[1], v),
                       in_any = in_two || set_contains(I8, parts[2], v);

            runs += in_any && !before;
            before = in_any;
            same &= set_contains(I8, set, v) == (joined ? in_any : in_two);
        }
        ck_assert(same && joined == (runs <= SET_PARTS));
    }
}
END_TEST

START_TEST(minus_zero_lies_below_plus_zero)
{
    const uint64_t minus = value_from_real(F32, -0.0), one = value_from_real(F32, 1);

    ck_assert(!set_contains(F32, set_between(F32, 0, one), minus));
    ck_assert(set_contains(F32, set_between(F32, minus, one), 0));
    ck_assert(!set_contains(F32, set_of_one(F32, minus), 0));
    ck_assert(!set_contains(F32, set_of_zeros(F32), 1));
}
END_TEST

/* A reduction changes the kernel, and so its answers. It must not drift to a difference that the
 * original's tolerance would have admitted. */
START_TEST(a_new_answer_keeps_the_tolerance_of_the_old)
{
    struct test_case *c = allocate(1, sizeof *c);
    int32_t old[] = { 10, 10 }, new[] = { -50, -50 }, got[] = { -53, 7 };
    struct buffer b = {
        .name = "b", .type = I32, .count = 2, .role = ROLE_RESULT, .initial = old, .want = old
    };

    store_set(c, &b, 0, set_around(I32, 10, 3));
    store_set(c, &b, 1, set_of_all(I32));
    reopen_output(c, &b);
    expect_answer(c, &b, new);
    b.got = got;
    ck_assert(buffer_is_right(&b));
    got[0] = -54;
    ck_assert(!buffer_is_right(&b));
    got[0] = 10;
    ck_assert(!buffer_is_right(&b));
    case_free(c);
}
END_TEST

static void negative_and_open(struct trial *t)
{
    output(t, "negative", I32, 1);
    expect_set(t, "negative", 0,
               set_between(I32, value_from_integer(I32, INT32_MIN), value_from_integer(I32, -1)));
    scratch(t, "open", I32, 1);
    *tolerance(t, "open") = 2;
}

static const struct test negative_test = { .name = "sets",
                                           .entry = "k",
                                           .body = negative_and_open };

static struct test_case *case_of_one_item(const struct test *test)
{
    const struct shape shape = shape_1d(1, 1);

    return describe(test, &shape, 0, NULL, (struct draw_list){ 0 });
}

static void assert_five_is_wrong_without_poison(const struct test *test, const char *message)
{
    struct test_case *c = case_of_one_item(test);

    c->buffers[0].got = &(int32_t){ 5 };
    char *difference = judge(c, "", false, &(struct result){ 0 });
    assert_has(difference, message);
    free(difference);
    case_free(c);
}

/* Without poison, an element that must not be written may be anything. */
START_TEST(a_set_that_holds_the_poison_still_counts_without_poison)
{
    assert_five_is_wrong_without_poison(&negative_test, "(allowed: -2147483648 to -1), got 5");
}
END_TEST

static void poison_or_greatest(struct trial *t)
{
    const uint64_t poison = value_load(U32, output(t, "either", U32, 1), 0);

    expect_set(t, "either", 0,
               (struct value_set){ { poison, UINT32_MAX }, { poison, UINT32_MAX }, 2, false });
}

START_TEST(a_set_whose_first_part_is_the_poison_still_counts_without_poison)
{
    static const struct test test = { .name = "sets", .entry = "k", .body = poison_or_greatest };

    assert_five_is_wrong_without_poison(&test, "got 5");
}
END_TEST

START_TEST(an_open_output_keeps_its_tolerance_for_another_devices_answer)
{
    struct test_case *c = case_of_one_item(&negative_test);
    struct buffer *b = &c->buffers[1];

    expect_answer(c, b, &(int32_t){ 10 });
    b->got = &(int32_t){ 12 };
    ck_assert(buffer_is_right(b));
    b->got = &(int32_t){ 13 };
    ck_assert(!buffer_is_right(b));
    case_free(c);
}
END_TEST

TEST_GROUP("sets")
{
    tcase_add_loop_test(group, a_set_around_a_value_has_all_within_the_bound_and_no_other, 0,
                        COUNT(types));
    tcase_add_test(group, a_join_has_the_values_of_both_or_is_refused);
    tcase_add_test(group, a_new_answer_keeps_the_tolerance_of_the_old);
    tcase_add_test(group, a_set_that_holds_the_poison_still_counts_without_poison);
    tcase_add_test(group, a_set_whose_first_part_is_the_poison_still_counts_without_poison);
    tcase_add_test(group, an_open_output_keeps_its_tolerance_for_another_devices_answer);
    tcase_add_test(group, minus_zero_lies_below_plus_zero);
}
