/* What it takes for a known failure to excuse a result, and what a baseline records. */
#include "suite/plan/known.h"
#include "suite/selftest/scripted.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

#define TEST "decode/legacy"
#define STATUS(...) run_scripted((struct scripted_run){ .script = __VA_ARGS__ }).status
#define CONSOLE shell("cat $D/console").out
#define BASELINE shell("clcheck baseline $D/o | tee $D/baseline").out

static enum ending_of_case always_right(const struct scene *s)
{
    (void)s;
    return RIGHT;
}

static enum ending_of_case always_wrong(const struct scene *s)
{
    (void)s;
    return WRONG;
}

static enum ending_of_case always_aborts(const struct scene *s)
{
    (void)s;
    return ABORT;
}

static enum ending_of_case aborts_once(const struct scene *s)
{
    return s->launch == 3 ? ABORT : RIGHT;
}

static enum ending_of_case aborts_when_compiled(const struct scene *s)
{
    return s->launch == 1 || s->empty_cache ? ABORT : RIGHT;
}

static enum ending_of_case wrong_once(const struct scene *s)
{
    return s->launch == 3 ? WRONG : RIGHT;
}

static enum ending_of_case wrong_at_times(const struct scene *s)
{
    return s->launch % 3 ? RIGHT : WRONG;
}

static enum ending_of_case wrong_from_the_cache(const struct scene *s)
{
    return s->local == 10 && !s->empty_cache ? WRONG : RIGHT;
}

/* The run's own seed is 7, and no witness has it. */
static enum ending_of_case wrong_but_for_witnesses(const struct scene *s)
{
    return s->seed == 7 ? WRONG : RIGHT;
}

static enum ending_of_case wrong_from_size_5(const struct scene *s)
{
    return s->local >= 5 ? WRONG : RIGHT;
}

static enum ending_of_case wrong_at_seed_200(const struct scene *s)
{
    return s->seed == 200 ? WRONG : RIGHT;
}

/* It keeps something of a worker's first launch. */
static enum ending_of_case wrong_after_another_size(const struct scene *s)
{
    return s->earlier->count && s->earlier->jobs->request.local.exact.at[0] != s->local ? WRONG
                                                                                        : RIGHT;
}

static enum ending_of_case strays(const struct scene *s)
{
    return s->worker % 2 ? STRAY_ACCESS : WRONG;
}

START_TEST(a_flaky_entry_excuses_only_what_goes_away)
{
    ck_assert_int_eq(STATUS(wrong_from_the_cache, "scan/blelloch", .version = "7.1"), 0);
    assert_has(CONSOLE, "KNOWN scan/blelloch/segmented");
    ck_assert_int_eq(STATUS(always_wrong, "scan/blelloch", .version = "7.1"), 1);
    assert_has(CONSOLE, "does not go away in a new worker with an empty kernel cache");
    ck_assert_int_eq(STATUS(aborts_once, "scan/blelloch", .version = "7.1"), 1);
}
END_TEST

START_TEST(a_baseline_holds_only_what_its_run_saw)
{
    ck_assert_int_eq(STATUS(always_right, "scan/blelloch", .version = "7.1"), 0);
    ck_assert_ptr_null(strstr(BASELINE, "blelloch"));
    ck_assert_int_eq(STATUS(always_aborts, TEST), 1);
    assert_has(BASELINE, TEST "  crash  all  ");
}
END_TEST

START_TEST(an_entry_whose_witness_passes_excuses_nothing)
{
    ck_assert_int_eq(STATUS(always_wrong, "barrier/held/global", _i ? "3" : NULL, .version = "7.1"),
                     0);
    ck_assert_int_eq(
        STATUS(wrong_but_for_witnesses, "barrier/held/global", _i ? "3" : NULL, .version = "7.1"),
        1);
    assert_has(CONSOLE, "does not count: its witness passes");
}
END_TEST

START_TEST(one_of_several_witnesses_is_enough)
{
    ck_assert_int_eq(
        STATUS(wrong_from_size_5, TEST, .entries = TEST " fail all local=2;local=9 why"), 0);
    ck_assert_int_eq(
        STATUS(wrong_from_size_5, TEST, .entries = TEST " fail all local=2;local=4 why"), 1);
    assert_has(CONSOLE, "stale known failure");
}
END_TEST

START_TEST(the_witness_of_a_pattern_runs_though_its_test_is_not_selected)
{
    static const char entry[] = "decode fail all local=2,seed=1,test=decode/c11/plain why";

    ck_assert_int_eq(STATUS(always_wrong, TEST, .entries = entry), 0);
    ck_assert_int_eq(STATUS(wrong_but_for_witnesses, TEST, .entries = entry), 1);
}
END_TEST

START_TEST(a_known_hang_keeps_no_case_from_running_unless_its_witness_hangs)
{
    ck_assert_int_eq(STATUS(wrong_but_for_witnesses, TEST,
                            .entries = TEST " timeout,per-machine all local=2,seed=1 why"),
                     1);
    ck_assert_uint_gt(cases_in("o")->statuses[STATUS_FAIL], 0);
}
END_TEST

START_TEST(a_hang_that_is_known_only_of_another_version_leaves_a_gpu_unjudged)
{
    ck_assert_int_eq(STATUS(always_right, TEST " subgroup/progress", .version = "7.1", .gpu = true),
                     0);
    ck_assert_int_eq(
        STATUS(always_right, TEST " subgroup/progress", .version = "7.10", .gpu = true), 1);
    assert_has(CONSOLE, "known to hang another version");
}
END_TEST

START_TEST(a_flaky_crash_must_go_away_with_an_empty_cache)
{
    ck_assert_int_eq(STATUS(aborts_when_compiled, TEST, "2", TEST " crash,flaky all local=2 why"),
                     1);
}
END_TEST

START_TEST(an_entry_for_some_machines_is_never_stale)
{
    static const char entry[] = TEST " fail,per-machine all local=2,seed=1 why";

    ck_assert_int_eq(STATUS(always_right, TEST, .entries = entry), 0);
    ck_assert_int_eq(STATUS(always_wrong, TEST, .entries = entry), 0);
    ck_assert_int_eq(STATUS(wrong_but_for_witnesses, TEST, .entries = entry), 1);
}
END_TEST

START_TEST(the_tries_of_a_witness_have_a_limit_of_time)
{
    struct scripted_run run = { always_right, TEST, .entries = TEST " fail all local=2 why" };
    const unsigned quick = run_scripted(run).launches;

    run.seconds = 2;
    ck_assert_uint_eq(quick - run_scripted(run).launches, 100 - 5);
}
END_TEST

START_TEST(an_entry_covers_only_the_ways_of_failing_that_it_names)
{
    ck_assert_int_eq(STATUS(always_wrong, "barrier/held/global", .version = "7.1"), 0);
    ck_assert_int_eq(STATUS(always_aborts, "barrier/held/global", .version = "7.1"), 1);
    ck_assert_int_eq(STATUS(strays, TEST, .entries = TEST " fail all local=2 why"), 1);
    ck_assert_int_eq(STATUS(strays, TEST, .entries = TEST " stray all local=2 why"), 0);
    ck_assert_int_eq(STATUS(always_aborts, TEST, .entries = TEST " stray all local=2 why"), 1);
}
END_TEST

START_TEST(no_built_in_entry_covers_every_status)
{
    struct known_failures known = known_load(NULL, built_in_catalogue());

    for (const struct known_section *s = known.sections; s < known.sections + known.count; s++)
        for (size_t i = 0; i < s->count; i++)
            ck_assert_msg(s->entries[i].statuses != FAILURE_BITS, "%s does", s->entries[i].where);
    known_free(&known);
}
END_TEST

START_TEST(another_version_runs_the_witnesses_and_gets_no_excuse)
{
    ck_assert_int_eq(STATUS(wrong_at_seed_200, "barrier/held/global", .version = "7.1"), 0);
    ck_assert_int_eq(STATUS(wrong_at_seed_200, "barrier/held/global", .version = "7.10",
                            .entries = _i ? "" : NULL),
                     1);
    assert_has(CONSOLE, "already known on version 7.1: a value is loaded again");
}
END_TEST

/* Its smallest cases seldom die, and its largest every time. */
static enum ending_of_case aborts_more_when_large(const struct scene *s)
{
    return s->local > 30 || s->launch == 1 || s->launch == 4 ? ABORT : RIGHT;
}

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
    assert_has(BASELINE, bugs[_i].entry);
    ck_assert_int_eq(STATUS(bugs[_i].script, TEST, .file = "baseline"), 0);
    ck_assert_int_eq(STATUS(strstr(bugs[_i].entry, "crash") ? always_right : always_aborts, TEST,
                            .file = "baseline"),
                     1);
}
END_TEST

void add_excuse_tests(Suite *suite)
{
    TCase *group = add_group(suite, "excuses");

    tcase_add_test(group, a_flaky_entry_excuses_only_what_goes_away);
    tcase_add_test(group, a_baseline_holds_only_what_its_run_saw);
    tcase_add_loop_test(group, an_entry_whose_witness_passes_excuses_nothing, 0, 2);
    tcase_add_test(group, one_of_several_witnesses_is_enough);
    tcase_add_test(group, the_witness_of_a_pattern_runs_though_its_test_is_not_selected);
    tcase_add_test(group, a_known_hang_keeps_no_case_from_running_unless_its_witness_hangs);
    tcase_add_test(group, a_hang_that_is_known_only_of_another_version_leaves_a_gpu_unjudged);
    tcase_add_test(group, a_flaky_crash_must_go_away_with_an_empty_cache);
    tcase_add_test(group, an_entry_for_some_machines_is_never_stale);
    tcase_add_test(group, the_tries_of_a_witness_have_a_limit_of_time);
    tcase_add_test(group, an_entry_covers_only_the_ways_of_failing_that_it_names);
    tcase_add_test(group, no_built_in_entry_covers_every_status);
    tcase_add_loop_test(group, another_version_runs_the_witnesses_and_gets_no_excuse, 0, 2);
    tcase_add_loop_test(group, a_fresh_baseline_is_green_with_its_bug_and_red_with_another, 0,
                        COUNT(bugs));
}
