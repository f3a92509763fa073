/* What it takes for a known failure to excuse a result. */
#include "suite/plan/known.h"
#include "suite/selftest/scripted.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

static enum ending_of_case aborts_once(const struct scene *s)
{
    return s->launch == 3 ? ABORT : RIGHT;
}

static enum ending_of_case aborts_when_compiled(const struct scene *s)
{
    return s->launch == 1 || s->empty_cache ? ABORT : RIGHT;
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

START_TEST(a_flaky_entry_excuses_only_what_goes_away)
{
    ck_assert_int_eq(STATUS(wrong_from_the_cache, "scan/blelloch", .version = "7.1"), 0);
    assert_has(console_of_run(), "KNOWN scan/blelloch/segmented");
    ck_assert_int_eq(STATUS(always_wrong, "scan/blelloch", .version = "7.1"), 1);
    assert_has(console_of_run(), "does not go away in a new worker with an empty kernel cache");
    ck_assert_int_eq(STATUS(aborts_once, "scan/blelloch", .version = "7.1"), 1);
}
END_TEST

START_TEST(an_entry_whose_witness_passes_excuses_nothing)
{
    ck_assert_int_eq(STATUS(always_wrong, "barrier/held/global", _i ? "3" : NULL, .version = "7.1"),
                     0);
    ck_assert_int_eq(
        STATUS(wrong_but_for_witnesses, "barrier/held/global", _i ? "3" : NULL, .version = "7.1"),
        1);
    assert_has(console_of_run(), "does not count: its witness passes");
}
END_TEST

START_TEST(one_of_several_witnesses_is_enough)
{
    ck_assert_int_eq(
        STATUS(wrong_from_size_5, TEST, .entries = TEST " fail all local=2;local=9 why"), 0);
    ck_assert_int_eq(
        STATUS(wrong_from_size_5, TEST, .entries = TEST " fail all local=2;local=4 why"), 1);
    assert_has(console_of_run(), "stale known failure");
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
    assert_has(console_of_run(), "known to hang another version");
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
    ck_assert_uint_lt(
        run_scripted((struct scripted_run){ always_right, TEST, .entries = entry }).launches, 100);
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

static enum ending_of_case is_wrong_among_quick(const struct scene *s)
{
    return s->among_quick ? WRONG : RIGHT;
}

START_TEST(a_baseline_of_quick_excuses_what_needs_its_program)
{
    ck_assert_int_eq(STATUS(is_wrong_among_quick, TEST, .quick = true), 1);
    baseline_of_run();
    ck_assert_int_eq(STATUS(is_wrong_among_quick, TEST, .quick = true, .file = "baseline"), 0);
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
            ck_assert_msg(s->entries[i].is_finding || s->entries[i].statuses != FAILURE_BITS,
                          "%s does", s->entries[i].where);
    known_free(&known);
}
END_TEST

START_TEST(another_version_runs_the_witnesses_and_gets_no_excuse)
{
    ck_assert_int_eq(STATUS(wrong_at_seed_200, "barrier/held/global", .version = "7.1"), 0);
    ck_assert_int_eq(STATUS(wrong_at_seed_200, "barrier/held/global", .version = "7.10",
                            .entries = _i ? "" : NULL),
                     1);
    assert_has(console_of_run(), "already known on version 7.1: a value is loaded again");
}
END_TEST

START_TEST(a_known_failure_is_shown_and_leaves_the_status_at_0)
{
    ck_assert_int_eq(
        STATUS(always_wrong, TEST, .entries = TEST " fail all local=4 adds one", .tap = true), 0);
    assert_has(console_of_run(), "not ok 1 - " TEST " on ");
    assert_has(console_of_run(), "# TODO adds one");
    ck_assert_int_eq(STATUS(always_wrong, TEST, .entries = TEST " crash all local=4 dies"), 1);
}
END_TEST

START_TEST(a_stale_entry_of_the_user_is_an_error)
{
    ck_assert_int_eq(STATUS(always_right, TEST, .entries = TEST " fail all local=4 fixed"), 1);
    assert_has(console_of_run(), "entries:2: its witness");
    ck_assert_int_eq(STATUS(always_right, TEST, .entries = TEST " timeout all local=4 fixed"), 1);
    assert_has(console_of_run(), "stale known failure");
    ck_assert_int_eq(STATUS(always_right, TEST, .entries = "scan/gone fail all local=4 gone"), 1);
    assert_has(console_of_run(), "there is no test scan/gone");
    ck_assert_int_eq(STATUS(always_right, TEST, .entries = TEST " flaky all local=4 a race"), 0);
}
END_TEST

static enum ending_of_case wrong_every_third_time(const struct scene *s)
{
    return s->launch % 3 ? RIGHT : WRONG;
}

START_TEST(a_witness_that_fails_at_times_is_not_stale)
{
    ck_assert_int_eq(STATUS(wrong_every_third_time, TEST, .entries = TEST " fail all local=2 why"),
                     0);
}
END_TEST

START_TEST(of_a_known_hang_only_the_witness_runs)
{
    ck_assert_int_eq(STATUS(always_hangs, TEST, .entries = TEST " timeout all local=4 hangs"), 0);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->count > 1 && cases->statuses[STATUS_SKIP] == cases->count - 1);
    assert_has(first_with(cases, STATUS_SKIP)->message, "as its witness has");
}
END_TEST

START_TEST(a_known_hang_is_not_launched_on_a_gpu)
{
    ck_assert_int_eq(STATUS(always_right, "decode/l* " OTHER, .gpu = true,
                            .entries = TEST " timeout all local=4 hangs"),
                     0);
    const struct result *skipped = first_with(cases_in("o"), STATUS_SKIP);

    ck_assert_str_eq(skipped->test, TEST);
    assert_has(skipped->message, "known to hang");
}
END_TEST

static enum ending_of_case aborts_at_size_3_and_is_wrong_elsewhere(const struct scene *s)
{
    return s->local == 3 ? ABORT : WRONG;
}

START_TEST(known_crashes_at_one_size_do_not_hide_another)
{
    ck_assert_int_eq(
        STATUS(aborts_at_size_3_and_is_wrong_elsewhere, TEST, "3,4", TEST " crash 3 local=3 dies"),
        1);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_CRASH], 2);
    ck_assert_uint_eq(first_with(cases_in("o"), STATUS_FAIL)->shape.local[0], 4);
}
END_TEST

START_TEST(a_known_failure_does_not_excuse_a_death_in_teardown)
{
    struct scripted_run run = { always_wrong, TEST, "2", .entries = TEST " fail all local=2 why" };

    ck_assert_int_eq(run_scripted(run).status, 0);
    run.dies_in_teardown = true;
    ck_assert_int_eq(run_scripted(run).status, 1);
}
END_TEST

static enum ending_of_case wrong_in_and_after_the_test(const struct scene *s)
{
    return strcmp(s->test, TEST) == 0 || has_run(s, TEST) ? WRONG : RIGHT;
}

START_TEST(a_failure_that_stays_in_its_worker_does_not_reach_the_witness)
{
    ck_assert_int_eq(STATUS(wrong_in_and_after_the_test, TEST, "2",
                            "decode fail all local=2,seed=1,test=decode/c11/plain why",
                            .gpu = true),
                     1);
    assert_has(console_of_run(), "does not count: its witness passes");
}
END_TEST

static enum ending_of_case wrong_in_decode_and_refused_elsewhere(const struct scene *s)
{
    return starts_with(s->test, "decode/") ? WRONG : REFUSED_BUILD;
}

START_TEST(known_errors_on_both_sides_of_a_known_wrong_answer_share_its_worker)
{
    const struct scripted_totals totals =
        RUN(wrong_in_decode_and_refused_elsewhere, OTHER " " TEST " barrier/held/global",
            .entries = OTHER " error all local=2 why\n" TEST " fail all local=2 why\n"
                             "barrier/held/global error all local=2 why");

    ck_assert_int_eq(totals.status, 0);
    ck_assert_uint_eq(totals.workers, 1);
}
END_TEST

TEST_GROUP("excuses")
{
    tcase_add_test(group, a_flaky_entry_excuses_only_what_goes_away);
    tcase_add_loop_test(group, an_entry_whose_witness_passes_excuses_nothing, 0, 2);
    tcase_add_test(group, one_of_several_witnesses_is_enough);
    tcase_add_test(group, the_witness_of_a_pattern_runs_though_its_test_is_not_selected);
    tcase_add_test(group, a_known_hang_keeps_no_case_from_running_unless_its_witness_hangs);
    tcase_add_test(group, a_hang_that_is_known_only_of_another_version_leaves_a_gpu_unjudged);
    tcase_add_test(group, a_flaky_crash_must_go_away_with_an_empty_cache);
    tcase_add_test(group, an_entry_for_some_machines_is_never_stale);
    tcase_add_test(group, the_tries_of_a_witness_have_a_limit_of_time);
    tcase_add_test(group, a_baseline_of_quick_excuses_what_needs_its_program);
    tcase_add_test(group, an_entry_covers_only_the_ways_of_failing_that_it_names);
    tcase_add_test(group, no_built_in_entry_covers_every_status);
    tcase_add_loop_test(group, another_version_runs_the_witnesses_and_gets_no_excuse, 0, 2);
    tcase_add_test(group, a_known_failure_is_shown_and_leaves_the_status_at_0);
    tcase_add_test(group, a_stale_entry_of_the_user_is_an_error);
    tcase_add_test(group, a_witness_that_fails_at_times_is_not_stale);
    tcase_add_test(group, of_a_known_hang_only_the_witness_runs);
    tcase_add_test(group, a_known_hang_is_not_launched_on_a_gpu);
    tcase_add_test(group, known_crashes_at_one_size_do_not_hide_another);
    tcase_add_test(group, a_known_failure_does_not_excuse_a_death_in_teardown);
    tcase_add_test(group, a_failure_that_stays_in_its_worker_does_not_reach_the_witness);
    tcase_add_test(group, known_errors_on_both_sides_of_a_known_wrong_answer_share_its_worker);
}
