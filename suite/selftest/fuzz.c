/* The fuzz command, on a driver that is broken for every kernel, so that real bugs play no part. */
#include "suite/result/likely_cause.h"
#include "suite/selftest/selftest.h"

#define FUZZ "clcheck fuzz --device $DEVICE --seed 7 --jobs 1 --expected none "

static const struct {
    const char *fault;
    enum status status;
} faults[] = {
    { "idle-launch", STATUS_FAIL },
    { "error-in-build", STATUS_ERROR },
    { "segfault-in-build", STATUS_CRASH },
};

START_TEST(a_finding_is_reduced_written_once_and_replays)
{
    const char *fault = faults[_i].fault;

    assert_status(
        shell("mkdir $D/tmp; TMPDIR=$D/tmp FAULT=%s " FUZZ "--count 2 $BROKEN --out $D/o", fault),
        1);
    const struct cases *cases = cases_in("o");
    ck_assert(cases->complete && cases->count == 2 && cases->statuses[faults[_i].status] == 2);
    ck_assert_str_eq(cases->all[0].test, cases->all[1].test);
    assert_status(shell("cd $D; rmdir tmp && grep -q 'void fuzz' o/report.html && cd o/*-*/ && "
                        "test -s repro.c -a -s REPORT.md && test $(wc -l <kernel.cl) -le 5 && "
                        "clcheck try finding.cl --device $DEVICE"),
                  0);
    assert_status(shell("FAULT=%s clcheck try $D/o/*/finding.cl --device $DEVICE $BROKEN", fault),
                  1);

    assert_status(
        shell("clcheck diff $D/o $D/o && clcheck baseline $D/o >$D/known && FAULT=%s " FUZZ
              "--count 1 --expected $D/known $BROKEN",
              fault),
        0);
    assert_has(shell("rm $D/o/results.jsonl; " FUZZ "--count 1 --out $D/o").err, "earlier finding");

    struct ran again = shell("FAULT=%s %s", fault, cases->all[1].replay);
    assert_status(again, 1);
    assert_has(again.out, cases->all[1].test);
}
END_TEST

START_TEST(a_hang_is_reduced_too)
{
    struct ran ran = shell("FAULT=hang-in-build " FUZZ "--count 1 --timeout 1 $BROKEN");

    assert_status(ran, 1);
    assert_has(ran.out, "TIMEOUT fuzz/timeout-");
    assert_has(ran.out, "    {\n    }\n");
}
END_TEST

START_TEST(a_large_kernel_that_is_only_slow_is_no_finding)
{
    struct ran ran = shell("FAULT=slow-if-long " FUZZ "--count 1 --time 1 $BROKEN");

    assert_status(ran, 0);
    assert_has(ran.out, "a kernel is right on device");
}
END_TEST

START_TEST(a_gpu_that_hangs_gets_no_other_kernel)
{
    struct ran ran = shell("FAULT_AS_GPU=1 FAULT=hang-in-launch FAULT_LOG=$D/log " FUZZ
                           "--count 5 --timeout 8 $BROKEN --out $D/o");

    assert_status(ran, 1);
    assert_has(ran.out, "hung, and is given no more kernels");
    assert_status(shell("test $(grep -c 'void fuzz' $D/log) = 1 -a -s $D/o/*/repro.c"), 0);
}
END_TEST

START_TEST(a_failure_that_does_not_recur_still_counts)
{
    assert_status(shell("FAULT=error-in-build FAULT_ONCE=$D/once FAULT_SOURCE='void fuzz' " FUZZ
                        "--count 1 $BROKEN --out $D/o"),
                  1);
    assert_has(first_with(cases_in("o"), STATUS_ERROR)->message, "did not fail so in a new worker");
}
END_TEST

START_TEST(shards_divide_the_kernels_and_a_missing_one_is_named)
{
    assert_status(shell("export FAULT=error-in-build; for k in 1 2; do " FUZZ
                        "--count 3 --shard $k/2 $BROKEN --out $D/$k; done; "
                        "clcheck merge $D/1 $D/2 --out $D/o"),
                  1);
    const struct cases *cases = cases_in("o");
    ck_assert(cases->complete && cases->count == 3);
    ck_assert(cases->all[0].seed == 7 && cases->all[1].seed == 9 && cases->all[2].seed == 8);
    assert_has(shell("clcheck merge $D/1 --out $D/half").out, "shard 2/2 is missing");
}
END_TEST

START_TEST(a_hunt_with_no_kernel_is_not_green)
{
    ck_assert_int_ne(shell(FUZZ "--time 0").status, 0);
    assert_status(shell(FUZZ "--count 0"), 2);
    assert_status(shell("FAULT_AS_GPU=1 " FUZZ "--count 1 --screen $DEVICE $BROKEN"), 2);
}
END_TEST

static char *words_for(const char *output)
{
    struct result crash = { .status = STATUS_CRASH,
                            .phase = PHASE_BUILD,
                            .output = copy_string(output) };
    char *words = symptom_of(&crash).words;

    result_free(&crash);
    return words;
}

START_TEST(an_assertion_is_known_by_its_words_and_its_function)
{
    char *words = words_for(
             "noise\nworker: /src/a.cc:12: void pass::run(int): Assertion `Op0 != Op1' failed.\n"),
         *bare = words_for("Assertion `x' failed.");

    ck_assert_str_eq(words, "Assertion `Op0 != Op1' failed. In void pass::run(int)");
    ck_assert_str_eq(bare, "Assertion `x' failed.");
    free(words);
    free(bare);
}
END_TEST

void add_fuzz_tests(Suite *suite)
{
    TCase *group = add_group(suite, "fuzz");

    add_samples(group, a_finding_is_reduced_written_once_and_replays, COUNT(faults), "1");
    if (runs_slow_tests()) {
        tcase_add_test(group, a_hang_is_reduced_too);
        tcase_add_test(group, a_large_kernel_that_is_only_slow_is_no_finding);
        tcase_add_test(group, shards_divide_the_kernels_and_a_missing_one_is_named);
        tcase_add_test(group, a_gpu_that_hangs_gets_no_other_kernel);
    }
    tcase_add_test(group, a_failure_that_does_not_recur_still_counts);
    tcase_add_test(group, an_assertion_is_known_by_its_words_and_its_function);
    tcase_add_test(group, a_hunt_with_no_kernel_is_not_green);
}
