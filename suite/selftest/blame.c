/* A driver gets the blame for what it did, and a case for what is its own. */
#include "suite/selftest/selftest.h"

#define ONE_CASE "$RUN decode/legacy --local 2 --global 4 "

START_TEST(a_paused_job_has_not_hung)
{
    assert_status(shell("printf '#!/bin/sh\\necho $$ >$D/worker; exec $D/broken \"$@\"\\n' >$D/w; "
                        "chmod +x $D/w\n" ONE_CASE "$BROKEN\n"
                        "FAULT=slow-launch FAULT_TICKS=5 FAULT_ONCE=$D/once " ONE_CASE
                        "--wrapper $D/w --timeout 4 &\n"
                        "until test -e $D/once; do sleep 0.02; done; job=\"$! $(cat $D/worker)\"\n"
                        "kill -STOP $job; sleep 4.5; kill -CONT $job; wait $!"),
                  0);
}
END_TEST

/* The wrapper does the deed as a worker starts, which is the worst moment. */
#define AT_A_WORKERS_START(deed)                                                                   \
    "printf '#!/bin/sh\\ntest ! -s $D/o/results.jsonl || { " deed                                  \
    "; }; exec \"$@\"\\n' >$D/w; chmod +x $D/w\n"

START_TEST(the_program_may_be_replaced_during_a_run)
{
    assert_status(shell("mkdir $D/bin; cp clcheck $D/bin; PATH=$D/bin:$PATH\n" AT_A_WORKERS_START(
                      "rm $D/bin/clcheck; cp /bin/false $D/bin/clcheck") ONE_CASE
                        "--wrapper $D/w --out $D/o"),
                  0);
}
END_TEST

START_TEST(a_kernel_that_changes_during_a_run_ends_it)
{
    struct ran ran =
        shell("cp $SOURCE/examples/tree-sum.cl $D/k.cl; chmod u+w $D/k.cl\n" AT_A_WORKERS_START(
            "echo oops >>$D/k.cl") "clcheck try $D/k.cl --device $DEVICE --wrapper $D/w --out "
                                   "$D/o");

    assert_status(ran, 2);
    assert_has(ran.err, "k.cl has changed during the run");
}
END_TEST

START_TEST(check_needs_no_directory_of_the_users)
{
    assert_status(shell("TEMP=$D/absent " ONE_CASE), 0);
    assert_status(shell("cd /proc; " ONE_CASE), 0);
}
END_TEST

START_TEST(a_worker_that_is_ended_with_its_job_has_not_crashed)
{
    assert_status(shell("printf '#!/bin/sh\\necho $$ >$D/worker; exec $D/broken \"$@\"\\n' >$D/w; "
                        "chmod +x $D/w\n"
                        "FAULT=slow-launch FAULT_TICKS=600 FAULT_ONCE=$D/once " ONE_CASE
                        "--wrapper $D/w --out $D/o &\n"
                        "until test -e $D/once; do sleep 0.02; done; kill $(cat $D/worker); sleep "
                        "0.1; kill $!; wait $!"),
                  143);
    ck_assert_uint_eq(cases_in("o")->count, 0);
}
END_TEST

static const char *const histories[][2] = { { "idle-from-fifth", "3 earlier launches of itself" },
                                            { "idle-after-size-3",
                                              "decode/legacy at local 3, global 60" } };

START_TEST(a_reproducer_holds_the_launches_that_its_failure_needs)
{
    const char *fault = histories[_i][0];

    assert_status(shell("FAULT=%s clcheck repro decode/legacy --device $DEVICE --local 1-6 "
                        "--global 60 --time 300 $BROKEN --out $D/r &&\n"
                        "cd $D/r && cc -Wall -Wextra -Werror repro.c -lOpenCL && ./a.out",
                        fault),
                  0);
    assert_status(shell("FAULT=%s $D/broken $D/r/a.out", fault), 1);
    const char *report = shell("cat $D/r/REPORT.md").out;
    assert_has(report, histories[_i][1]);
    assert_has(report, "`-cl-opt-disable` | fail");
    if (_i)
        assert_has(report, "Local sizes that pass | 3 |");
}
END_TEST

START_TEST(no_cure_is_claimed_without_a_control)
{
    shell("FAULT=idle-launch FAULT_ONCE=$D/once clcheck repro decode/legacy --device $DEVICE "
          "--local 2 --global 2 --time 0 $BROKEN --out $D/r");
    const char *report = shell("cat $D/r/REPORT.md").out;

    assert_has(report, "`-cl-opt-disable` | not known");
    ck_assert_ptr_null(strstr(report, "Local sizes that"));
}
END_TEST

START_TEST(a_fresh_baseline_holds_for_what_comes_and_goes)
{
    static const char *const faults[] = { "FAULT=idle-at-times", "FAULT=segfault-at-times",
                                          "FAULT=segfault-in-launch FAULT_ONCE=$D/once" };
    char *run = format_string("FAULT_COUNT=$D/count %s $RUN decode/legacy --profile smoke $BROKEN ",
                              faults[_i]);

    assert_status(shell("%s --out $D/o; clcheck baseline $D/o >$D/known", run), 0);
    assert_status(
        shell("for round in 1 2 3; do %s --expected $D/known || exit; printf x >>$D/count; done",
              run),
        0);
    free(run);
}
END_TEST

START_TEST(a_witness_that_fails_at_times_is_not_stale)
{
    assert_status(
        shell(WITH_KNOWN(
            "decode/legacy fail all local=2 wrong") "printf x >$D/count; FAULT=idle-at-times "
                                                    "FAULT_COUNT=$D/count $RUN decode/legacy "
                                                    "--profile smoke $BROKEN --expected $D/known"),
        0);
}
END_TEST

START_TEST(a_stray_access_may_as_well_be_a_wrong_answer)
{
    assert_has(
        shell("FAULT=stray-access " ONE_CASE "$BROKEN --out $D/o; clcheck baseline $D/o").out,
        "decode/legacy  crash,stray  all");
}
END_TEST

START_TEST(a_driver_keeps_its_signal_handlers)
{
    assert_status(shell("FAULT=own-alarm " ONE_CASE "$BROKEN"), 0);
}
END_TEST

START_TEST(a_wrong_answer_harms_no_other_test)
{
    assert_status(
        shell("FAULT=damage FAULT_SOURCE=from_global $RUN barrier/held/global "
              "launch/argument/widths/i8 --local 2 --global 4 --jobs 1 $BROKEN --out $D/o"),
        1);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->all[0].status == STATUS_FAIL && cases->all[1].status == STATUS_PASS);
    ck_assert_uint_eq(cases->statuses[STATUS_CRASH], 0);
}
END_TEST

START_TEST(a_test_that_crashes_at_times_leaves_its_worker_to_no_other)
{
    assert_status(
        shell(WITH_KNOWN("scan/hillis-steele/local/i32 fail,crash,flaky all local=2,seed=1 a "
                         "race\nscan/hillis-steele/local/u32 fail,crash,flaky all local=2,seed=1 a "
                         "race") "printf '#!/bin/sh\\necho >>$D/starts; exec \"$@\"\\n' >$D/w; "
                                 "chmod +x $D/w\n"
                                 "starts() { rm -f $D/starts; $RUN "
                                 "'scan/hillis-steele/local/[iu]32' --local 2 --jobs 1 "
                                 "--wrapper $D/w --expected $1 >&2 && wc -l <$D/starts; }\n"
                                 "test $(starts $D/known) -gt $(starts none)"),
        0);
}
END_TEST

void add_blame_tests(Suite *suite)
{
    TCase *group = add_group(suite, "blame");

    tcase_add_test(group, a_paused_job_has_not_hung);
    tcase_add_test(group, the_program_may_be_replaced_during_a_run);
    tcase_add_test(group, a_kernel_that_changes_during_a_run_ends_it);
    tcase_add_test(group, check_needs_no_directory_of_the_users);
    tcase_add_test(group, a_worker_that_is_ended_with_its_job_has_not_crashed);
    tcase_add_loop_test(group, a_reproducer_holds_the_launches_that_its_failure_needs, 0,
                        COUNT(histories));
    tcase_add_test(group, no_cure_is_claimed_without_a_control);
    tcase_add_loop_test(group, a_fresh_baseline_holds_for_what_comes_and_goes, 0, 3);
    tcase_add_test(group, a_witness_that_fails_at_times_is_not_stale);
    tcase_add_test(group, a_stray_access_may_as_well_be_a_wrong_answer);
    tcase_add_test(group, a_test_that_crashes_at_times_leaves_its_worker_to_no_other);
    tcase_add_test(group, a_driver_keeps_its_signal_handlers);
    tcase_add_test(group, a_wrong_answer_harms_no_other_test);
}
