/* Running a case again adds to its failure, and never takes it away. */
#include "suite/selftest/scripted.h"
#include "suite/selftest/selftest.h"

/* Each test's first launch in a worker fixes something for its later ones. */
static enum ending_of_case wrong_after_its_first_size(const struct scene *s)
{
    for (const struct job *job = s->earlier->jobs; job < s->earlier->jobs + s->earlier->count;
         job++)
        if (strcmp(job->test->name, s->test) == 0)
            return job->request.local.exact.at[0] < s->local ? WRONG : RIGHT;
    return RIGHT;
}

static enum ending_of_case wrong_after_the_same_size(const struct scene *s)
{
    for (size_t i = 0; i < s->earlier->count; i++)
        if (s->earlier->jobs[i].request.local.exact.at[0] == s->local)
            return WRONG;
    return RIGHT;
}

static enum ending_of_case harmed_by_a_right_test(const struct scene *s)
{
    return strcmp(s->test, TEST) == 0 && has_run(s, OTHER) ? ABORT : RIGHT;
}

static enum ending_of_case harmed_by_a_wrong_test(const struct scene *s)
{
    return strcmp(s->test, OTHER) == 0 ? WRONG : harmed_by_a_right_test(s);
}

static enum ending_of_case harmed_when_small_and_else_aborts(const struct scene *s)
{
    return strcmp(s->test, TEST) == 0 && s->local > 2 ? ABORT : harmed_by_a_right_test(s);
}

static enum ending_of_case wrong_once(const struct scene *s)
{
    return s->launch == 1 ? WRONG : RIGHT;
}

static enum ending_of_case hangs_when_run_again(const struct scene *s)
{
    return s->launch == 1 ? WRONG : HANG;
}

START_TEST(a_failure_that_needs_earlier_cases_stays_and_names_them)
{
    ck_assert_int_eq(RUN(wrong_after_its_first_size, TEST " " OTHER, "2,3").status, 1);
    const struct cases *cases = cases_in("o");
    size_t failed = 0;

    for (const struct result *r = cases->all; r < cases->all + cases->count; r++) {
        if (r->shape.local[0] != 3)
            continue;
        ck_assert_int_eq(r->status, STATUS_FAIL);
        assert_has(strstr(r->replay, "--after"), "local=2,");
        failed++;
    }
    ck_assert_uint_gt(failed, 2);
    assert_lacks(console_of_run(), "damaged");
}
END_TEST

/* Only the smallest failure is run again, and no known one. */
START_TEST(every_failure_of_such_a_test_names_cases_that_bring_it)
{
    RUN(wrong_after_the_same_size, TEST, "2,3", _i ? TEST " fail all local=9;local=9 why" : NULL);
    const struct cases *cases = cases_in("o");

    ck_assert_uint_gt(cases->statuses[STATUS_FAIL], 4);
    for (const struct result *r = cases->all; r < cases->all + cases->count; r++)
        if (r->status == STATUS_FAIL)
            assert_has(r->after, r->shape.local[0] == 2 ? "local=2," : "local=3,");
}
END_TEST

START_TEST(a_failure_after_another_test_names_that)
{
    ck_assert_int_eq(RUN(harmed_by_a_right_test, TEST " " OTHER, "2").status, 1);
    assert_has(first_with(cases_in("o"), STATUS_CRASH)->replay, ",test=" OTHER);
}
END_TEST

START_TEST(a_failure_that_needs_another_test_does_not_end_the_search_for_a_witness)
{
    RUN(harmed_when_small_and_else_aborts, TEST " " OTHER, "2,3");
    assert_has(first_with(cases_in("o"), STATUS_CRASH)->replay, ",test=" OTHER);
    assert_lacks(baseline_of_run(), "flaky");
    ck_assert_int_eq(
        STATUS(harmed_when_small_and_else_aborts, TEST " " OTHER, "2,3", .file = "baseline"), 0);
}
END_TEST

START_TEST(a_wrong_kernel_leaves_its_worker_to_no_other_test)
{
    RUN(harmed_by_a_wrong_test, TEST " " OTHER, "2");
    ck_assert(cases_in("o")->statuses[STATUS_PASS] && !cases_in("o")->statuses[STATUS_CRASH]);
    ck_assert_int_eq(RUN(harmed_by_a_wrong_test, TEST " " OTHER, "2",
                         OTHER " fail all local=2 why\n" TEST " error all local=2 why")
                         .status,
                     0);
}
END_TEST

START_TEST(a_run_that_is_killed_while_it_tries_again_keeps_the_failure)
{
    ck_assert_int_eq(RUN(wrong_once, TEST, "2").status, 1);
    cut_run_after("failing");
    ck_assert_int_eq(RUN(always_right, TEST, "2", .resume = true).status, 1);
    ck_assert(cases_in("o")->complete && cases_in("o")->statuses[STATUS_FAIL] == 1);
}
END_TEST

START_TEST(only_a_cpu_is_hung_twice)
{
    ck_assert_uint_gt(RUN(always_hangs, TEST).launches, 1);
    ck_assert_uint_eq(RUN(always_hangs, TEST, .gpu = true, .by_link_too = true).launches, 1);
    ck_assert_uint_eq(RUN(always_hangs, TEST, .gpu = true).launches, 1);
    cut_run_after("case");
    ck_assert_uint_eq(RUN(always_hangs, TEST, .gpu = true, .resume = true).launches, 0);
    ck_assert_uint_eq(RUN(hangs_when_run_again, TEST, .gpu = true).launches, 2);
    ck_assert_uint_eq(
        RUN(always_hangs, TEST, "2", TEST " timeout all local=9 why", .gpu = true).launches, 1);
}
END_TEST

TEST_GROUP("reruns")
{
    tcase_add_test(group, a_failure_that_needs_earlier_cases_stays_and_names_them);
    tcase_add_loop_test(group, every_failure_of_such_a_test_names_cases_that_bring_it, 0, 2);
    tcase_add_test(group, a_failure_after_another_test_names_that);
    tcase_add_test(group, a_failure_that_needs_another_test_does_not_end_the_search_for_a_witness);
    tcase_add_test(group, a_wrong_kernel_leaves_its_worker_to_no_other_test);
    tcase_add_test(group, a_run_that_is_killed_while_it_tries_again_keeps_the_failure);
    tcase_add_test(group, only_a_cpu_is_hung_twice);
}
