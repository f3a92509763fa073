/* What --resume makes of a run that has ended within a case. */
#include "suite/selftest/scripted.h"
#include "suite/selftest/selftest.h"

#include <signal.h>

#define FOUR_CASES TEST, "1,2,3,4", .global = 12, .resume = true
#define KILLED (128 + SIGKILL)

static enum ending_of_case cuts_the_power(const struct scene *s)
{
    (void)s;
    return POWER_CUT;
}

static enum ending_of_case cuts_the_power_at_size_3(const struct scene *s)
{
    return s->local == 3 ? POWER_CUT : RIGHT;
}

static enum ending_of_case meets_a_fatal_error(const struct scene *s)
{
    (void)s;
    return OWN_FATAL_ERROR;
}

START_TEST(only_the_cases_without_a_result_run)
{
    ck_assert_int_eq(STATUS(cuts_the_power_at_size_3, FOUR_CASES, .in_child = true), KILLED);
    const struct scripted_totals rest = RUN(always_right, FOUR_CASES);

    ck_assert(rest.status == 0 && rest.launches == 2);
    ck_assert(cases_in("o")->complete && cases_in("o")->count == 4);
    ck_assert_uint_eq(RUN(always_right, FOUR_CASES).launches, 0);
}
END_TEST

START_TEST(a_case_that_ends_the_run_twice_is_not_entered_again)
{
    for (int strike = 0; strike < 2; strike++)
        ck_assert_int_eq(STATUS(cuts_the_power, FOUR_CASES, .in_child = true), KILLED);
    const struct scripted_totals last = RUN(always_right, FOUR_CASES);
    const struct cases *cases = cases_in("o");

    ck_assert(last.status == 1 && last.launches == 0);
    ck_assert(cases->complete && cases->count == 4 && cases->statuses[STATUS_SKIP] == 3);
    assert_has(first_with(cases, STATUS_CRASH)->message, "whole run ended");
}
END_TEST

START_TEST(our_own_fatal_error_is_no_strike_against_a_case)
{
    for (int time = 0; time < 2; time++)
        ck_assert_int_eq(STATUS(meets_a_fatal_error, FOUR_CASES, .in_child = true), 2);
    ck_assert_int_eq(STATUS(always_right, FOUR_CASES), 0);
}
END_TEST

TEST_GROUP("resume")
{
    tcase_add_test(group, only_the_cases_without_a_result_run);
    tcase_add_test(group, a_case_that_ends_the_run_twice_is_not_entered_again);
    tcase_add_test(group, our_own_fatal_error_is_no_strike_against_a_case);
}
