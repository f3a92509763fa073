/* How a run goes on after a driver has died, hung or lied, and when it replaces a worker. */
#include "suite/selftest/scripted.h"
#include "suite/selftest/selftest.h"

#define FOUR_CASES TEST, "1,2,3,4", .global = 12

static const struct {
    enum ending_of_case ending;
    enum status status;
    enum phase phase;
} faults[] = {
    { ABORT_IN_BUILD, STATUS_CRASH, PHASE_BUILD },  { ABORT, STATUS_CRASH, PHASE_LAUNCH },
    { HANG, STATUS_TIMEOUT, PHASE_LAUNCH },         { REFUSED_BUILD, STATUS_ERROR, PHASE_BUILD },
    { REFUSED_LAUNCH, STATUS_ERROR, PHASE_LAUNCH },
};

static enum ending_of_case first_ending;

static enum ending_of_case fails_at_first(const struct scene *s)
{
    return s->launch == 1 ? first_ending : RIGHT;
}

START_TEST(a_fault_costs_one_case)
{
    first_ending = faults[_i].ending;
    ck_assert_int_eq(STATUS(fails_at_first, FOUR_CASES), 1);
    const struct cases *cases = cases_in("o");
    const struct result *struck = first_with(cases, faults[_i].status);

    ck_assert(cases->complete && cases->count == 4 && cases->statuses[STATUS_PASS] == 3);
    ck_assert(struck->phase == faults[_i].phase && struck->shape.local[0] == 1 &&
              !struck->expected);
}
END_TEST

START_TEST(two_deaths_skip_the_rest_of_the_test)
{
    ck_assert_int_eq(STATUS(always_aborts, FOUR_CASES), 1);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->statuses[STATUS_CRASH] == 2 && cases->statuses[STATUS_SKIP] == 2);
    assert_has(first_with(cases, STATUS_SKIP)->message, "twice");
}
END_TEST

static enum ending_of_case refuses_launches(const struct scene *s)
{
    (void)s;
    return REFUSED_LAUNCH;
}

START_TEST(a_known_error_in_a_launch_costs_two_workers)
{
    ck_assert_int_eq(STATUS(refuses_launches, TEST, .entries = TEST " error all local=9 why"), 0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_ERROR], 2);
    assert_has(first_with(cases_in("o"), STATUS_SKIP)->message, "known failure");
}
END_TEST

START_TEST(a_crash_in_teardown_fails_the_run)
{
    ck_assert_int_eq(STATUS(always_right, FOUR_CASES, .dies_in_teardown = true), 1);
    assert_has(console_of_run(), "died in its teardown");
}
END_TEST

START_TEST(fail_fast_stops_at_the_first)
{
    ck_assert_int_eq(STATUS(always_wrong, FOUR_CASES, .fail_fast = true), 1);
    ck_assert(cases_in("o")->count == 1 && !cases_in("o")->complete);
}
END_TEST

static enum ending_of_case starts_wrong(unsigned worker)
{
    (void)worker;
    return WRONG;
}

START_TEST(a_device_that_cannot_run_the_trivial_kernel_is_lost)
{
    ck_assert_int_eq(STATUS(always_right, FOUR_CASES, .start = starts_wrong), 1);
    assert_has(console_of_run(), "is lost");
    ck_assert(cases_in("o")->count == 0 && !cases_in("o")->complete);
}
END_TEST

static enum ending_of_case wrong_in_the_first_rehearsal(const struct scene *s)
{
    return s->launch == 1 && s->rehearsal ? WRONG : RIGHT;
}

START_TEST(a_failure_in_a_rehearsal_stands)
{
    ck_assert_int_eq(STATUS(wrong_in_the_first_rehearsal,
                            "atomic/legacy/contended/i32 atomic/atom/contended/i64", "3",
                            .global = 24, .two_jobs = true),
                     1);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->statuses[STATUS_FAIL] == 1 && cases->statuses[STATUS_PASS] == 1);
}
END_TEST

static enum ending_of_case damages_its_worker(const struct scene *s)
{
    if (same_string(s->test, OTHER))
        return WRONG;
    return has_run(s, OTHER) ? ABORT : RIGHT;
}

START_TEST(a_wrong_answer_harms_no_other_test)
{
    ck_assert_int_eq(STATUS(damages_its_worker, OTHER " " TEST, "2", .global = 4), 1);
    const struct cases *cases = cases_in("o");

    ck_assert_uint_eq(cases->count, 2);
    ck_assert(cases->all[0].status == STATUS_FAIL && cases->all[1].status == STATUS_PASS);
}
END_TEST

START_TEST(a_test_that_crashes_at_times_leaves_its_worker_to_no_other)
{
    struct scripted_run run = { always_right, TEST " " OTHER, .local = "2" };
    const struct scripted_totals without = run_scripted(run);

    run.entries = TEST " fail,crash,flaky all local=2,seed=1 a race\n" OTHER
                       " fail,crash,flaky all local=2,seed=1 a race";
    const struct scripted_totals with = run_scripted(run);
    ck_assert(without.status == 0 && with.status == 0);
    ck_assert_uint_gt(with.workers, without.workers);
}
END_TEST

/* A job that is stopped sees the clock leap when it goes on. */
START_TEST(a_pause_does_not_use_up_a_time_limit)
{
    double seconds = 0;

    use_scripted_clock(&seconds);
    struct countdown limit = countdown_start(4);
    seconds += 3600;
    for (int look = 0; look < 300; look++) {
        seconds += 0.01;
        ck_assert(!countdown_is_over(&limit));
    }
    for (int look = 0; look < 100; look++) {
        seconds += 0.01;
        countdown_is_over(&limit);
    }
    ck_assert(countdown_is_over(&limit));
    use_scripted_clock(NULL);
}
END_TEST

TEST_GROUP("supervisor")
{
    tcase_add_loop_test(group, a_fault_costs_one_case, 0, COUNT(faults));
    tcase_add_test(group, two_deaths_skip_the_rest_of_the_test);
    tcase_add_test(group, a_known_error_in_a_launch_costs_two_workers);
    tcase_add_test(group, a_crash_in_teardown_fails_the_run);
    tcase_add_test(group, fail_fast_stops_at_the_first);
    tcase_add_test(group, a_device_that_cannot_run_the_trivial_kernel_is_lost);
    tcase_add_test(group, a_failure_in_a_rehearsal_stands);
    tcase_add_test(group, a_wrong_answer_harms_no_other_test);
    tcase_add_test(group, a_test_that_crashes_at_times_leaves_its_worker_to_no_other);
    tcase_add_test(group, a_pause_does_not_use_up_a_time_limit);
}
