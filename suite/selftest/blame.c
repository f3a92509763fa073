/* A driver gets the blame for what it did, and a case only for what is its own. */
#include "suite/case/quick.h"
#include "suite/selftest/scripted.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

/* Three tests whose kernels are built as one program. */
#define THREE_KERNELS "scan/hillis-steele/*/u32", "2", .global = 2
#define CULPRIT "scan/hillis-steele/double-buffer/u32"

static enum ending_of_case aborts_in_builds(const struct scene *s)
{
    (void)s;
    return ABORT_IN_BUILD;
}

START_TEST(a_crash_of_the_compiler_is_never_only_a_note)
{
    ck_assert_int_eq(STATUS(aborts_in_builds, "lock/blocking-spin", "1", .global = 1), 1);
    ck_assert_int_eq(STATUS(always_hangs, "lock/blocking-spin", "1", .global = 1), 0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_NOTE], 1);
}
END_TEST

static bool builds_the_culprit(const struct scene *s)
{
    return !s->built_alone || same_string(s->test, CULPRIT);
}

static enum ending_of_case refuses_the_culprit(const struct scene *s)
{
    return builds_the_culprit(s) ? REFUSED_BUILD : RIGHT;
}

static enum ending_of_case aborts_on_the_culprit(const struct scene *s)
{
    return builds_the_culprit(s) ? ABORT_IN_BUILD : RIGHT;
}

START_TEST(only_the_kernel_that_does_not_build_is_blamed)
{
    ck_assert_int_eq(STATUS(_i ? aborts_on_the_culprit : refuses_the_culprit, THREE_KERNELS), 1);
    const struct cases *cases = cases_in("o");

    ck_assert_uint_eq(cases->statuses[STATUS_PASS], 2);
    ck_assert_str_eq(first_with(cases, _i ? STATUS_CRASH : STATUS_ERROR)->test, CULPRIT);
}
END_TEST

static enum ending_of_case refuses_the_first_build(const struct scene *s)
{
    return s->launch == 1 ? REFUSED_BUILD : RIGHT;
}

START_TEST(a_build_failure_is_not_retried_into_a_pass)
{
    ck_assert_int_eq(STATUS(refuses_the_first_build, THREE_KERNELS), 1);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_PASS], 2);
    assert_has(first_with(cases_in("o"), STATUS_ERROR)->message, "builds when it is alone");
}
END_TEST

static enum ending_of_case drops_the_link_in_the_search(const struct scene *s)
{
    return s->only_built ? DROPPED_LINK : refuses_the_first_build(s);
}

START_TEST(a_link_that_is_cut_does_not_excuse_a_failed_build)
{
    ck_assert_int_eq(STATUS(drops_the_link_in_the_search, THREE_KERNELS), 1);
    const struct result *undecided = first_with(cases_in("o"), STATUS_ERROR);

    assert_has(undecided->message, "Another kernel of");
    assert_has(undecided->message, "the build is refused");
}
END_TEST

static enum ending_of_case refuses_all_but_quicks_kernels(const struct scene *s)
{
    return s->built_alone && is_in_quick(catalogue_find(built_in_catalogue(), s->test))
               ? RIGHT
               : REFUSED_BUILD;
}

START_TEST(a_kernel_that_was_not_in_the_program_excuses_nothing)
{
    ck_assert_int_eq(STATUS(refuses_all_but_quicks_kernels, "atomic/legacy/global/i32", "2",
                            .global = 2, .quick = true),
                     1);
    assert_has(first_with(cases_in("o"), STATUS_ERROR)->message, "builds when it is alone");
}
END_TEST

TEST_GROUP("blame")
{
    tcase_add_test(group, a_kernel_that_was_not_in_the_program_excuses_nothing);
    tcase_add_test(group, a_crash_of_the_compiler_is_never_only_a_note);
    tcase_add_loop_test(group, only_the_kernel_that_does_not_build_is_blamed, 0, 2);
    tcase_add_test(group, a_build_failure_is_not_retried_into_a_pass);
    tcase_add_test(group, a_link_that_is_cut_does_not_excuse_a_failed_build);
}
