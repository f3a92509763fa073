/* Shards, merging, resuming and baselines, on a real driver. */
#include "suite/selftest/selftest.h"

#define SOME "$RUN decode/legacy count 'scan/hillis-steele/*/u32' --local 2,3 "
#define ONE "$RUN decode/legacy --local 1,2,3,4 --global 12 $BROKEN --out $D/o --resume "

/* The same cases with the same results, but for their order and their times. */
static void assert_same_cases(const char *a, const char *b)
{
    assert_status(shell("for d in %s %s; do grep '\"type\":\"case\"' $D/$d/results.jsonl | sed "
                        "'s/,\"ms\".*//' | sort >$D/$d.cases; done\n"
                        "test -s $D/%s.cases && cmp $D/%s.cases $D/%s.cases",
                        a, b, a, a, b),
                  0);
}

START_TEST(merged_shards_are_the_whole_run)
{
    assert_status(shell(SOME "--out $D/whole && for k in 1 2 3; do " SOME
                             "--shard $k/3 --out $D/s$k || exit; done"),
                  0);
    assert_status(shell("clcheck merge $D/s3 $D/s1 $D/s2 --out $D/all"), 0);
    assert_same_cases("whole", "all");

    struct ran ran = shell("clcheck merge $D/s1 $D/s3 --out $D/part");
    assert_status(ran, 1);
    assert_has(ran.out, "shard 2/3 is missing");
    assert_status(shell("grep -q 'errors=\"[1-9]' $D/part/junit.xml && clcheck merge $D/part $D/s2 "
                        "--out $D/late"),
                  0);
    assert_same_cases("whole", "late");

    ran = shell("clcheck merge $D/s1 $D/s2 $D/s3 $D/s2 --out $D/twice");
    assert_status(ran, 1);
    assert_has(ran.out, "are doubled");
    assert_same_cases("whole", "twice");

    ran = shell("head -n 4 $D/s2/results.jsonl >$D/cut.jsonl; clcheck merge $D/s1 $D/cut.jsonl "
                "$D/s3 --out $D/short");
    assert_status(ran, 1);
    assert_has(ran.out, "are missing");
}
END_TEST

START_TEST(runs_of_two_machines_stay_apart)
{
    assert_status(shell("$RUN decode/legacy --local 2 --out $D/a && sed '1s/\"host\":\"/&other/' "
                        "$D/a/results.jsonl >$D/b.jsonl &&\n"
                        "clcheck merge $D/a $D/b.jsonl --out $D/m"),
                  0);
    size_t each = cases_in("a")->count;
    const struct cases *merged = cases_in("m");

    ck_assert(merged->count == 2 * each &&
              strcmp(merged->all[0].device, merged->all[each].device) != 0);
}
END_TEST

#define KILLED_WHILE_HANGING(run)                                                                  \
    "rm -f $D/once; FAULT=hang-in-launch FAULT_ONCE=$D/once " run "&\n"                            \
    "until test -e $D/once; do sleep 0.05; done; kill -KILL $!; wait $!\n"

START_TEST(a_killed_run_resumes_to_the_whole_run)
{
    assert_status(shell(SOME "--out $D/whole"), 0);
    assert_status(
        shell("export FAULT_SOURCE=four_words\n" KILLED_WHILE_HANGING(SOME "$BROKEN --out $D/o ")),
        137);
    assert_status(shell(SOME "$BROKEN --out $D/o --resume --repeat 2"), 2);
    assert_status(
        shell("printf '{\"type\":\"ca' >>$D/o/results.jsonl; " SOME "$BROKEN --out $D/o --resume"),
        0);
    assert_same_cases("whole", "o");
    assert_status(shell(SOME "$BROKEN --out $D/o --resume"), 0);
    assert_same_cases("whole", "o");
}
END_TEST

START_TEST(a_case_that_ends_the_run_twice_is_not_entered_again)
{
    assert_status(shell(KILLED_WHILE_HANGING(ONE) KILLED_WHILE_HANGING(ONE)), 137);
    assert_status(shell("rm $D/once; FAULT=hang-in-launch FAULT_ONCE=$D/once " ONE), 1);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->complete && cases->count == 4 && cases->statuses[STATUS_SKIP] == 3);
    assert_has(first_with(cases, STATUS_CRASH)->message, "whole run ended");
    assert_status(shell("test -e $D/once"), 1);
}
END_TEST

START_TEST(our_own_fatal_error_is_no_strike_against_a_case)
{
    assert_status(
        shell("mkdir $D/dump; touch $D/dump/$DEVICE\n" ONE "--dump $D/dump; " ONE "--dump $D/dump"),
        2);
    assert_status(shell(ONE), 0);
}
END_TEST

START_TEST(a_changed_kernel_is_not_resumed)
{
    assert_status(shell("cp \"${srcdir:-.}\"/examples/tree-sum.cl $D/k.cl; chmod u+w $D/k.cl; "
                        "mkdir $D/o; printf '{\"type\":\"run\",\"for' >$D/o/results.jsonl\n"
                        "clcheck try $D/k.cl --device $DEVICE --out $D/o --resume"),
                  0);
    assert_status(
        shell(
            "sed -i 's/+=/-=/' $D/k.cl; clcheck try $D/k.cl --device $DEVICE --out $D/o --resume"),
        2);
}
END_TEST

#define WRONG_AT(size) "FAULT_EDIT='message[g] = c=>message[g] = c + (get_local_size(0) " size ")' "
#define DECODE "$RUN decode/legacy --local 2-5 $BROKEN "

START_TEST(a_baseline_covers_its_failures_and_no_others)
{
    assert_status(shell(WRONG_AT("%% 2") DECODE
                        "--out $D/o; clcheck baseline $D/o >$D/known && cat $D/known"),
                  0);
    assert_has(shell("cat $D/known").out,
               "\ndecode/legacy  fail  3,5  local=3,global=9,seed=7  message[0]");
    assert_status(shell(WRONG_AT("%% 2") DECODE "--expected $D/known"), 0);
    assert_status(shell(WRONG_AT("> 2") DECODE "--expected $D/known"), 1);
    assert_status(
        shell("FAULT=error-in-launch $RUN decode/legacy --local 3 $BROKEN --expected $D/known"), 1);
}
END_TEST

void add_rack_tests(Suite *suite)
{
    TCase *group = add_group(suite, "rack");

    tcase_add_test(group, merged_shards_are_the_whole_run);
    tcase_add_test(group, runs_of_two_machines_stay_apart);
    tcase_add_test(group, a_killed_run_resumes_to_the_whole_run);
    tcase_add_test(group, a_case_that_ends_the_run_twice_is_not_entered_again);
    tcase_add_test(group, our_own_fatal_error_is_no_strike_against_a_case);
    tcase_add_test(group, a_changed_kernel_is_not_resumed);
    tcase_add_test(group, a_baseline_covers_its_failures_and_no_others);
}
