/* What a baseline records, and what it then excuses. */
#include "suite/selftest/scripted.h"
#include "suite/selftest/selftest.h"

static enum ending_of_case wrong_once(const struct scene *s)
{
    return s->launch == 3 ? WRONG : RIGHT;
}

static enum ending_of_case wrong_at_times(const struct scene *s)
{
    return s->launch % 3 ? RIGHT : WRONG;
}

/* It keeps something of a worker's first launch. */
static enum ending_of_case wrong_after_another_size(const struct scene *s)
{
    return s->earlier->count && s->earlier->jobs->request.local.exact.at[0] != s->local ? WRONG
                                                                                        : RIGHT;
}

/* Its smallest cases seldom die, and its largest every time. */
static enum ending_of_case aborts_more_when_large(const struct scene *s)
{
    return s->local > 30 || s->launch == 1 || s->launch == 4 ? ABORT : RIGHT;
}

START_TEST(a_baseline_holds_only_what_its_run_saw)
{
    ck_assert_int_eq(STATUS(always_right, "scan/blelloch", .version = "7.1"), 0);
    assert_lacks(baseline_of_run(), "blelloch");
    ck_assert_int_eq(STATUS(always_aborts, TEST), 1);
    assert_has(baseline_of_run(), TEST "  crash  all  ");
}
END_TEST

static const struct {
    enum ending_of_case (*script)(const struct scene *scene);
    const char *entry;
} bugs[] = {
    { wrong_once, TEST "  fail,flaky  all  local=" },
    { wrong_at_times, TEST "  fail  all  local=" },
    { wrong_after_another_size, ",seed=7;local=" },
    { aborts_more_when_large, TEST "  crash  all  local=" },
    { strays, TEST "  crash,fail,stray  all  local=" },
};

START_TEST(a_fresh_baseline_is_green_with_its_bug_and_red_with_another)
{
    ck_assert_int_eq(STATUS(bugs[_i].script, TEST), 1);
    assert_has(baseline_of_run(), bugs[_i].entry);
    ck_assert_int_eq(STATUS(bugs[_i].script, TEST, .file = "baseline"), 0);
    ck_assert_int_eq(STATUS(strstr(bugs[_i].entry, "crash") ? always_right : always_aborts, TEST,
                            .file = "baseline"),
                     1);
}
END_TEST

static enum ending_of_case wrong_at_odd_sizes(const struct scene *s)
{
    return s->local % 2 ? WRONG : RIGHT;
}

static enum ending_of_case wrong_from_size_3(const struct scene *s)
{
    return s->local >= 3 ? WRONG : RIGHT;
}

static enum ending_of_case refuses_launches(const struct scene *s)
{
    (void)s;
    return REFUSED_LAUNCH;
}

START_TEST(a_baseline_covers_its_failures_and_no_others)
{
    ck_assert_int_eq(STATUS(wrong_at_odd_sizes, TEST, "2-5"), 1);
    assert_has(baseline_of_run(), "\n" TEST "  fail  3,5  local=3,global=9,seed=7  out[0]");
    ck_assert_int_eq(STATUS(wrong_at_odd_sizes, TEST, "2-5", .file = "baseline"), 0);
    ck_assert_int_eq(STATUS(wrong_from_size_3, TEST, "2-5", .file = "baseline"), 1);
    ck_assert_int_eq(STATUS(refuses_launches, TEST, "3", .file = "baseline"), 1);
}
END_TEST

/* Each run starts it at another number, and so meets the bug in other cases. */
static unsigned all_launches;

static enum ending_of_case wrong_every_third_time(const struct scene *s)
{
    (void)s;
    return all_launches++ % 3 ? RIGHT : WRONG;
}

static enum ending_of_case aborts_every_third_time(const struct scene *s)
{
    (void)s;
    return all_launches++ % 3 ? RIGHT : ABORT;
}

static enum ending_of_case aborts_and_never_again(const struct scene *s)
{
    (void)s;
    return all_launches++ ? RIGHT : ABORT;
}

static enum ending_of_case (*const bugs_that_come_and_go[])(const struct scene *scene) = {
    wrong_every_third_time, aborts_every_third_time, aborts_and_never_again
};

START_TEST(a_fresh_baseline_holds_for_what_comes_and_goes)
{
    ck_assert_int_eq(STATUS(bugs_that_come_and_go[_i], TEST, .smoke = true), 1);
    assert_has(baseline_of_run(), TEST);
    for (unsigned phase = 1; phase <= 3; phase++) {
        all_launches = phase;
        ck_assert_int_eq(STATUS(bugs_that_come_and_go[_i], TEST, .smoke = true, .file = "baseline"),
                         0);
    }
}
END_TEST

TEST_GROUP("baseline")
{
    tcase_add_test(group, a_baseline_holds_only_what_its_run_saw);
    tcase_add_loop_test(group, a_fresh_baseline_is_green_with_its_bug_and_red_with_another, 0,
                        COUNT(bugs));
    tcase_add_test(group, a_baseline_covers_its_failures_and_no_others);
    tcase_add_loop_test(group, a_fresh_baseline_holds_for_what_comes_and_goes, 0,
                        COUNT(bugs_that_come_and_go));
}
