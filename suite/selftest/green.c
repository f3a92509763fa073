/* Runs and comparisons that must not be green. */
#include "suite/selftest/selftest.h"

#define DECODE "$RUN decode/legacy --local 2 --global 4 $BROKEN "

static const char *const queries[][2] = { { "0x1023", "CL_DEVICE_LOCAL_MEM_SIZE" },
                                          { "0x1030", "CL_DEVICE_EXTENSIONS" },
                                          { "0x102e", "CL_DEVICE_PROFILE" },
                                          { "0x102a", "CL_DEVICE_QUEUE_" } };

START_TEST(a_query_that_fails_is_the_drivers_error)
{
    struct ran ran = shell("FAULT_QUERY=%s " DECODE, queries[_i][0]);

    assert_status(ran, 1);
    assert_has(strstr(ran.out, "PROBLEM"), queries[_i][1]);
}
END_TEST

START_TEST(a_named_driver_must_offer_a_device)
{
    scratch_file("empty.c", "void *clGetExtensionFunctionAddress(void) { return 0; }\n");
    struct ran ran =
        shell("cc -shared -fPIC $D/empty.c -o $D/empty.so\n"
              "for icd in \"${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}\"/*.icd; do set -- \"$@\" "
              "--icd \"$icd\"; done\n"
              "clcheck run decode/legacy --local 2 --global 4 \"$@\" --icd $D/empty.so");

    assert_status(ran, 1);
    assert_has(ran.out, "empty.so: it offers no device");
}
END_TEST

static struct ran diff_of(const char *old, const char *new)
{
    scratch_file("old.jsonl", old);
    scratch_file("new.jsonl", new);
    return shell("clcheck diff $D/old.jsonl $D/new.jsonl");
}

#define RUN_OF(cases) HEAD("1", "1") cases END
/* A case with further keys. */
#define CASE_WITH(local, global, status, keys)                                                     \
    "{\"type\":\"case\",\"test\":\"a\",\"device\":\"0:0\",\"local\":[" local                       \
    "],\"global\":[" global "],\"offset\":[0],\"seed\":\"1\",\"status\":\"" status "\"" keys "}\n"

START_TEST(a_shape_that_no_longer_runs_is_lost)
{
    static const char *const olds[] = {
        RUN_OF(CASE("a", "1", "pass") CASE("a", "4", "pass")),
        RUN_OF(CASE("a", "1", "pass") CASE("a", "4", "fail")),
        RUN_OF(CASE("a", "1", "pass") CASE_WITH("1", "600", "fail", "")),
        RUN_OF(CASE("a", "1", "pass") CASE_WITH("4", "4", "pass", ",\"size\":\"max\"")),
    };
    struct ran ran = diff_of(olds[_i], RUN_OF(CASE("a", "1", "pass")));

    assert_status(ran, 1);
    assert_has(ran.out, "1 lost, 0 now skipped, 0 fixed");
}
END_TEST

START_TEST(another_maximum_or_a_witness_less_is_no_loss)
{
    assert_status(diff_of(RUN_OF(CASE_WITH("256", "256", "fail", ",\"size\":\"max\"")
                                     CASE_WITH("9", "9", "fail", ",\"witness\":true")),
                          RUN_OF(CASE_WITH("512", "512", "pass", ",\"size\":\"max\""))),
                  0);
}
END_TEST

START_TEST(a_failure_does_not_hide_that_other_sizes_are_gone)
{
    static const char *const old =
        RUN_OF(CASE_WITH("1", "1", "fail", ",\"expected\":true") CASE("a", "4", "pass"));

    assert_status(diff_of(old, RUN_OF(CASE_WITH("1", "1", "fail", ",\"expected\":true")
                                          CASE("a", "4", "skip"))),
                  1);
    assert_status(diff_of(old, RUN_OF(CASE_WITH("1", "1", "timeout", ",\"expected\":true"))), 1);
}
END_TEST

START_TEST(a_new_problem_is_a_change_for_the_worse)
{
    assert_status(shell(DECODE "--out $D/old; FAULT=segfault-in-release " DECODE "--out $D/new"),
                  1);
    struct ran ran = shell("clcheck diff $D/old $D/new");

    assert_status(ran, 1);
    assert_has(ran.out, "NEW PROBLEM");
    assert_has(shell("cat $D/new/summary.md").out, "**has a problem**");
    assert_status(shell("clcheck diff $D/new $D/new && clcheck diff $D/new $D/old"), 0);
}
END_TEST

START_TEST(a_test_that_newly_makes_a_run_red_or_gives_no_verdict_is_a_change_for_the_worse)
{
    static const char *const pairs[][2] = {
        { RUN_OF(CASE("b", "1", "pass")), RUN_OF(CASE("b", "1", "pass") CASE("a", "1", "fail")) },
        { RUN_OF(CASE("a", "1", "skip")), RUN_OF(CASE("a", "1", "fail")) },
        { RUN_OF(CASE_WITH("1", "60", "fail", ",\"expected\":true")),
          RUN_OF(CASE("a", "1", "crash")) },
        { RUN_OF(CASE("a", "1", "pass")), RUN_OF(CASE("a", "1", "note")) },
    };

    assert_status(diff_of(pairs[_i][0], pairs[_i][1]), 1);
}
END_TEST

START_TEST(two_runs_of_nothing_are_not_alike)
{
    assert_status(diff_of(RUN_OF(CASE("a", "1", "skip")), RUN_OF(CASE("a", "1", "skip"))), 2);
}
END_TEST

START_TEST(a_known_failure_does_not_excuse_a_death_in_teardown)
{
    assert_status(
        shell(WITH_KNOWN(
            "decode/legacy fail all local=2 wrong") "FAULT=segfault-in-release FAULT_SOURCE=kernel "
                                                    "FAULT_EDIT='message[g] = c=>message[g] = c + "
                                                    "1' " DECODE "--expected $D/known"),
        1);
}
END_TEST

START_TEST(a_known_hang_that_is_only_slow_now_is_stale)
{
    struct ran ran = shell(
        WITH_KNOWN(
            "decode/legacy timeout all local=2,global=2 hangs") "FAULT=slow-launch FAULT_TICKS=25 "
                                                                "FAULT_ONCE=$D/once $RUN "
                                                                "decode/legacy --profile smoke "
                                                                "$BROKEN --expected $D/known %s",
        _i ? "" : "--timeout 600");

    assert_status(ran, 1);
    assert_has(ran.out, "stale known failure");
}
END_TEST

START_TEST(a_child_of_the_driver_has_no_say)
{
    assert_status(shell("FAULT=fork-in-release $RUN decode/legacy --local 1,2,3 --global 6 $BROKEN "
                        "--jobs 1 --out $D/o"),
                  0);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->complete && cases->count == 3);
    for (size_t i = 0; i < cases->count; i++)
        ck_assert_uint_eq(cases->all[i].shape.local[0], i + 1);
    assert_status(shell("grep -q '<error' $D/o/junit.xml"), 1);
}
END_TEST

#define HELD "export FAULT=idle-launch FAULT_AS_POCL=7.1\n"
#define HELD_CASE "barrier/held/global --device $DEVICE --local 2 --global 2 --seed 1 $BROKEN "

START_TEST(a_replay_line_is_as_red_as_its_run)
{
    assert_status(shell(HELD "clcheck run " HELD_CASE), 0);
    assert_status(shell(HELD "clcheck run " HELD_CASE "--expected none --out $D/o"), 1);
    assert_status(shell(HELD "%s", cases_in("o")->all[0].replay), 1);
    assert_status(shell(HELD "clcheck run " HELD_CASE "--bisect"), 1);
}
END_TEST

START_TEST(a_parent_that_ignores_children_hides_no_death)
{
    assert_status(
        shell("FAULT=segfault-in-launch perl -e '$SIG{CHLD} = \"IGNORE\"; exec @ARGV' " DECODE
              "--out $D/o"),
        1);
    assert_has(cases_in("o")->all[0].message, "signal 11");
}
END_TEST

void add_green_tests(Suite *suite)
{
    TCase *group = add_group(suite, "green");

    tcase_add_loop_test(group, a_query_that_fails_is_the_drivers_error, 0, COUNT(queries));
    tcase_add_test(group, a_named_driver_must_offer_a_device);
    tcase_add_loop_test(group, a_shape_that_no_longer_runs_is_lost, 0, 4);
    tcase_add_test(group, another_maximum_or_a_witness_less_is_no_loss);
    tcase_add_test(group, a_failure_does_not_hide_that_other_sizes_are_gone);
    tcase_add_test(group, a_new_problem_is_a_change_for_the_worse);
    tcase_add_loop_test(
        group, a_test_that_newly_makes_a_run_red_or_gives_no_verdict_is_a_change_for_the_worse, 0,
        4);
    tcase_add_test(group, two_runs_of_nothing_are_not_alike);
    tcase_add_test(group, a_known_failure_does_not_excuse_a_death_in_teardown);
    add_samples(group, a_known_hang_that_is_only_slow_now_is_stale, 2, "0");
    tcase_add_test(group, a_child_of_the_driver_has_no_say);
    tcase_add_test(group, a_replay_line_is_as_red_as_its_run);
    tcase_add_test(group, a_parent_that_ignores_children_hides_no_death);
}
