/* Cases that run together on a GPU, and who gets the blame when a batch fails. */
#include "suite/selftest/scripted.h"
#include "suite/selftest/selftest.h"

#define SIX_CASES TEST, "1,2,3,4,6,12", .global = 12

static const struct {
    enum ending_of_case ending;
    enum status status;
} faults[] = { { WRONG, STATUS_FAIL }, { ABORT, STATUS_CRASH }, { REFUSED_LAUNCH, STATUS_ERROR } };

static enum ending_of_case ending;
static unsigned batched;

static enum ending_of_case counts_batched(const struct scene *s)
{
    batched += s->in_batch;
    return RIGHT;
}

START_TEST(only_a_gpu_gets_batches)
{
    batched = 0;
    ck_assert_int_eq(STATUS(counts_batched, SIX_CASES), 0);
    ck_assert_uint_eq(batched, 0);
    ck_assert_uint_eq(RUN(counts_batched, SIX_CASES, .gpu = true).launches, 6);
    ck_assert_uint_eq(batched, 5);
    ck_assert(cases_in("o")->complete && cases_in("o")->statuses[STATUS_PASS] == 6);
}
END_TEST

static enum ending_of_case fails_at_4(const struct scene *s)
{
    return s->local == 4 ? ending : RIGHT;
}

START_TEST(a_failure_goes_to_the_case_that_has_it_alone)
{
    ending = faults[_i].ending;
    ck_assert_int_eq(STATUS(fails_at_4, SIX_CASES, .gpu = true), 1);
    const struct cases *cases = cases_in("o");
    const struct result *failure = first_with(cases, faults[_i].status);

    ck_assert(cases->complete && cases->count == 6 && cases->statuses[STATUS_PASS] == 5);
    ck_assert(failure->shape.local[0] == 4 && failure->recurs &&
              !strstr(failure->message, "batch"));
}
END_TEST

static enum ending_of_case fails_at_4_in_batch(const struct scene *s)
{
    return s->in_batch ? fails_at_4(s) : RIGHT;
}

START_TEST(a_failure_that_only_a_batch_has_stays)
{
    ending = faults[_i].ending;
    ck_assert_int_eq(STATUS(fails_at_4_in_batch, SIX_CASES, .gpu = true), 1);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->complete && cases->count == 6 && cases->statuses[STATUS_PASS] == 5);
    assert_has(first_with(cases, faults[_i].status)->message, "in a batch");
}
END_TEST

static enum ending_of_case is_skipped_at_4_alone(const struct scene *s)
{
    return s->local != 4 ? RIGHT : s->in_batch ? WRONG : TOO_LARGE;
}

START_TEST(a_skip_does_not_take_the_place_of_a_batchs_failure)
{
    ck_assert_int_eq(STATUS(is_skipped_at_4_alone, SIX_CASES, .gpu = true), 1);
    assert_has(first_with(cases_in("o"), STATUS_FAIL)->message, "from local 2 to local 12");
}
END_TEST

START_TEST(a_batch_that_loses_the_link_twice_names_its_case)
{
    ending = DROPPED_LINK;
    ck_assert_int_eq(STATUS(fails_at_4_in_batch, SIX_CASES, .gpu = true), 1);
    const struct result *lost = first_with(cases_in("o"), STATUS_SKIP);

    ck_assert_int_eq(lost->cause, CAUSE_LINK_LOST);
    assert_has(lost->replay, "--local 4 ");
    assert_has(lost->message, "in a batch");
}
END_TEST

START_TEST(a_hang_in_a_batch_is_not_launched_again)
{
    ending = _i ? HANG_IN_READ : HANG;
    ck_assert_uint_eq(RUN(fails_at_4, SIX_CASES, .gpu = true).launches, 4);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->count == 6 && cases->statuses[STATUS_SKIP] == 4);
    ck_assert_uint_eq(first_with(cases, STATUS_TIMEOUT)->shape.local[0], 4);
}
END_TEST

START_TEST(a_batch_has_only_the_cases_that_a_resumed_run_lacks)
{
    RUN(always_right, SIX_CASES, .gpu = true);
    cut_run_after("case");
    ck_assert_uint_eq(RUN(always_right, SIX_CASES, .gpu = true, .resume = true).launches, 5);
    ck_assert(cases_in("o")->complete && cases_in("o")->count == 6);
}
END_TEST

TEST_GROUP("batches")
{
    tcase_add_test(group, only_a_gpu_gets_batches);
    tcase_add_loop_test(group, a_failure_goes_to_the_case_that_has_it_alone, 0, COUNT(faults));
    tcase_add_loop_test(group, a_failure_that_only_a_batch_has_stays, 0, COUNT(faults));
    tcase_add_test(group, a_skip_does_not_take_the_place_of_a_batchs_failure);
    tcase_add_test(group, a_batch_that_loses_the_link_twice_names_its_case);
    tcase_add_loop_test(group, a_hang_in_a_batch_is_not_launched_again, 0, 2);
    tcase_add_test(group, a_batch_has_only_the_cases_that_a_resumed_run_lacks);
}
