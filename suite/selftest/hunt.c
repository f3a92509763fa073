/* Hunts of many kernels, and their known findings. These need Oclgrind, which builds quickly and,
 * unoptimised, gets these kernels right; so all that is found is what was injected. */
#include "suite/selftest/selftest.h"

#define PRELUDE                                                                                    \
    "cd $D; OCLGRIND=$(find \"$(dirname \"$(command -v oclgrind)\")\"/../lib* -maxdepth 2 -name "  \
    "liboclgrind-rt-icd.so | head -n 1)\n"                                                         \
    "hunt() { clcheck fuzz --icd \"$OCLGRIND\" --build-options -cl-opt-disable --jobs 1 $BROKEN "  \
    "\"$@\"; }\n"
/* A compiler that drops each complement. */
#define BUG "export FAULT_EDIT='~=>'\n"

static void make_baseline(void)
{
    struct ran ran = shell(PRELUDE BUG "hunt --seed 1 --count 64 --expected none --out old");

    assert_status(ran, 1);
    assert_has(ran.out, "needs: complement\n");
    assert_has(ran.out, "1 distinct finding");
    assert_status(shell("clcheck baseline $D/old >$D/known"), 0);
}

static const struct result *first_known(const struct cases *cases)
{
    for (size_t i = 0; i < cases->count; i++)
        if (cases->all[i].known)
            return &cases->all[i];
    ck_abort_msg("no kernel met the known cause");
    return NULL;
}

START_TEST(a_known_cause_is_avoided_and_recognised_but_hides_no_other)
{
    make_baseline();
    assert_status(shell(PRELUDE BUG "hunt --seed 1000 --count 256 --expected known --out new && "
                                    "! grep -q Reduced new/results.jsonl && clcheck diff old new"),
                  0);
    assert_status(shell("grep -q 'kernels were drawn anew' $D/new/results.jsonl"), 0);
    const struct cases *cases = cases_in("new");
    ck_assert(cases->complete && cases->statuses[STATUS_PASS] > 245);

    /* This kernel has all that the known cause needs, and now fails for another reason too. */
    struct ran ran = shell(PRELUDE BUG "FAULT=idle-launch hunt --seed %" PRIu64
                                       " --count 1 --expected known --out other",
                           first_known(cases)->seed);
    assert_status(ran, 1);
    assert_has(ran.out, "needs: none");
    assert_has(shell("clcheck diff $D/old $D/other").out, "REGRESSION");

    ran = shell(PRELUDE BUG "FAULT=barrier-is-a-fence hunt --seed 1000 --count 64 --expected known "
                            "--fail-fast");
    assert_status(ran, 1);
    assert_has(ran.out, "needs: barrier");
}
END_TEST

START_TEST(a_repaired_finding_is_stale)
{
    make_baseline();
    struct ran ran = shell(PRELUDE "hunt --seed 1 --count 2 --expected known --out new");
    assert_status(ran, 1);
    assert_has(ran.out, "stale known failure at known:");
    assert_has(shell("clcheck diff $D/old $D/new").out, "fixed");
    assert_status(shell("clcheck baseline $D/new | grep needs="), 1);

    /* The findings of another version do not apply to one that is known to have none. */
    assert_status(shell(PRELUDE "{ sed 's/^driver:.*/driver: older/' known; clcheck baseline new; "
                                "} >both; hunt --seed 1 --count 2 --expected both"),
                  0);

    /* A witness that fails in another way is not repaired. */
    assert_has(
        shell(PRELUDE BUG "sed '$d' known >cut; hunt --seed 1 --count 1 --expected cut --out third")
            .out,
        "fails in another way");
    assert_status(shell("! clcheck diff $D/old $D/third | grep '^fixed' && clcheck baseline "
                        "$D/third | grep needs="),
                  0);
}
END_TEST

START_TEST(a_hunt_goes_on_where_it_stopped)
{
    assert_status(shell(PRELUDE BUG "hunt --seed 1 --count 64 --expected none --out o --fail-fast"),
                  1);
    ck_assert(!cases_in("o")->complete && cases_in("o")->count < 64);

    struct ran ran = shell(PRELUDE BUG "hunt --seed 1 --count 64 --expected none --out o --resume");
    assert_status(ran, 1);
    assert_has(ran.out, "found before");
    const struct cases *cases = cases_in("o");
    uint64_t seeds = 0;
    for (size_t i = 0; i < cases->count; i++)
        seeds |= UINT64_C(1) << (cases->all[i].seed - 1);
    ck_assert(cases->complete && cases->count == 64 && seeds == UINT64_MAX);
    assert_status(shell("test $(ls $D/o/*/finding.cl | wc -l) = 1"), 0);
}
END_TEST

START_TEST(a_finding_whose_kernel_has_no_result_is_found_again)
{
    assert_status(shell(PRELUDE BUG "hunt --seed 1 --count 16 --expected none --out o; rm o/*.*ml "
                                    "o/*.md; sed -i '/\"type\":\"finding\"/q' o/results.jsonl; "
                                    "hunt --seed 1 --count 16 --expected none --out o --resume"),
                  1);
    ck_assert_uint_gt(cases_in("o")->statuses[STATUS_FAIL], 0);
}
END_TEST

START_TEST(a_failure_outlasts_a_kill_during_its_reduction)
{
    const struct ran ran =
        shell(PRELUDE BUG "hunt --seed 1 --count 16 --expected none --out o >/dev/null\n"
                          "rm -r o/*.*ml o/*.md o/fail-*; sed -Ei "
                          "'/\"type\":\"(failing|reducing)\"/q' o/results.jsonl\n"
                          "FAULT_EDIT= hunt --seed 1 --count 16 --expected none --out o --resume");

    assert_status(ran, 1);
    assert_has(ran.out, "not reduced");
    ck_assert(cases_in("o")->complete && cases_in("o")->count == 16);
}
END_TEST

START_TEST(a_repaired_finding_that_comes_back_is_a_regression)
{
    make_baseline();
    assert_status(shell(PRELUDE "hunt --seed 1000 --count 1 --expected known --out repaired\n" BUG
                                "hunt --seed 1000 --count 1 --expected known --out back"),
                  0);
    const struct ran ran = shell("clcheck diff $D/repaired $D/back");
    assert_status(ran, 1);
    assert_has(ran.out, "pass -> fail");
}
END_TEST

/* The device is PoCL 7.1 by name only. Most of that driver's findings need a global id. */
START_TEST(built_in_findings_neither_steer_a_hunt_nor_excuse_by_their_constructs)
{
    const struct ran ran = shell(
        PRELUDE "export FAULT_AS_POCL=7.1 FAULT_EDIT='get_global_id(0)=>(get_global_id(0) ^ 1)'\n"
                "hunt --seed 1 --count 32 --fail-fast --timeout 3");

    assert_status(ran, 1);
    assert_has(ran.out, "it may be a form of the known fuzz/");
}
END_TEST

/* The link drops at the first two launches, which are the witness's two tries. */
START_TEST(a_witness_that_loses_the_link_is_red_until_it_has_run)
{
    make_baseline();
    scratch_file("far",
                 "if [ $(wc -l <$D/cuts) -lt 2 ]; then\n"
                 "    exec > >(sed -u /phase.:.launch/Q1 || { echo >>$D/cuts; kill -9 $$; })\n"
                 "fi\nexec clcheck $1\n");
    scratch_file("cuts", "");
    const char *line = PRELUDE BUG "hunt --seed 1000 --count 2 --expected known --out new "
                                   "--remote \"bash $D/far\"";
    const struct ran ran = shell("%s", line);

    assert_status(ran, 1);
    assert_has(ran.out, "the witness of the known failure at known:");
    assert_status(shell("%s --resume", line), 0);
}
END_TEST

START_TEST(a_gpu_avoids_the_causes_of_another_device_but_runs_no_witness_of_it)
{
    make_baseline();
    struct ran ran =
        shell(PRELUDE BUG "sed 's/^device:.*/device: older/' known >older; FAULT_AS_GPU=1 hunt "
                          "--seed 1000 --count 32 --expected older");

    assert_status(ran, 0);
    assert_has(ran.out, "so it excuses nothing: not launched, since it may hang the device");
    assert_has(ran.out, "drawn anew");
}
END_TEST

START_TEST(a_gpu_gets_no_kernel_after_the_hunt_has_died)
{
    struct ran ran = shell(
        PRELUDE "export FAULT_AS_GPU=1 FAULT=none; hunt --seed 1 --count 2 --out o; rm o/*.*ml "
                "o/*.md; sed -i 1q o/results.jsonl; hunt --seed 1 --count 2 --out o --resume");

    assert_status(ran, 1);
    assert_has(ran.out, "is given no more kernels");
    ck_assert_uint_eq(cases_in("o")->count, 0);
}
END_TEST

START_TEST(an_entry_stands_for_no_more_than_it_says)
{
    make_baseline();
    assert_status(shell(PRELUDE BUG "sed s/=complement/=complement+rotate/ known >narrow; hunt "
                                    "--seed 1 --count 64 --expected narrow --fail-fast"),
                  1);

    assert_status(shell(PRELUDE BUG "sed s/=complement/=rotate/ known >other; hunt --seed 1 "
                                    "--count 64 --expected other --fail-fast"),
                  1);

    struct ran ran =
        shell(PRELUDE "FAULT=idle-launch hunt --seed 1 --count 1 --out idle; clcheck baseline idle "
                      ">known; FAULT=idle-launch hunt --seed 1 --count 6 --expected known --out o");
    assert_status(ran, 1);
    assert_has(ran.out, "most kernels on device");
    assert_status(
        shell(PRELUDE
              "FAULT=idle-launch hunt --seed 1 --count 6 --expected known --out o --resume"),
        1);
}
END_TEST

START_TEST(kernels_share_builds_and_a_short_timeout_is_no_finding)
{
    assert_status(shell(PRELUDE
                        "FAULT_LOG=$D/log hunt --seed 32 --count 32 --timeout 0.001 --out o && "
                        "test $(grep -c 'void fuzz\\(_0\\)\\?(' log) -le 6"),
                  0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_PASS], 32);
}
END_TEST

START_TEST(a_bug_that_needs_company_keeps_the_least)
{
    struct ran ran = shell(PRELUDE "export FAULT=idle-launch FAULT_SOURCE='void fuzz_1('\n"
                                   "hunt --seed 32 --count 8 --fail-fast --out o");

    assert_status(ran, 1);
    assert_has(ran.out, "needs: company");
    assert_status(shell("test $(cat $D/o/*/finding.cl | grep -c 'void fuzz') = 2"), 0);
    assert_status(shell("export FAULT=idle-launch FAULT_SOURCE='void fuzz_1('; %s",
                        first_with(cases_in("o"), STATUS_FAIL)->replay),
                  1);
}
END_TEST

START_TEST(a_bug_that_needs_a_kernel_to_be_alone_is_found)
{
    struct ran ran = shell(PRELUDE "FAULT=idle-launch FAULT_SOURCE='void fuzz(' "
                                   "hunt --seed 32 --count 256 --fail-fast");

    assert_status(ran, 1);
    assert_has(ran.out, "reduced, at global 1:");
}
END_TEST

START_TEST(helpers_in_another_unit_reach_the_findings_files)
{
    assert_status(
        shell(PRELUDE "export FAULT=idle-launch FAULT_SOURCE=SECOND_UNIT\n"
                      "hunt --seed 1 --count 2000 --fail-fast --out o | grep 'needs:.*second-unit' "
                      "&& clcheck try o/*/finding.cl --icd \"$OCLGRIND\" && "
                      "! clcheck try o/*/finding.cl --icd \"$OCLGRIND\" $BROKEN"),
        0);
}
END_TEST

void add_hunt_tests(Suite *suite)
{
    TCase *group = add_group(suite, "hunt");

    tcase_add_checked_fixture(group, require_oclgrind, NULL);
    tcase_add_test(group, a_known_cause_is_avoided_and_recognised_but_hides_no_other);
    tcase_add_test(group, a_repaired_finding_is_stale);
    tcase_add_test(group, a_hunt_goes_on_where_it_stopped);
    tcase_add_test(group, a_finding_whose_kernel_has_no_result_is_found_again);
    tcase_add_test(group, a_failure_outlasts_a_kill_during_its_reduction);
    tcase_add_test(group, a_repaired_finding_that_comes_back_is_a_regression);
    tcase_add_test(group, built_in_findings_neither_steer_a_hunt_nor_excuse_by_their_constructs);
    tcase_add_test(group, a_gpu_gets_no_kernel_after_the_hunt_has_died);
    tcase_add_test(group, a_witness_that_loses_the_link_is_red_until_it_has_run);
    tcase_add_test(group, a_gpu_avoids_the_causes_of_another_device_but_runs_no_witness_of_it);
    tcase_add_test(group, an_entry_stands_for_no_more_than_it_says);
    tcase_add_test(group, kernels_share_builds_and_a_short_timeout_is_no_finding);
    tcase_add_test(group, a_bug_that_needs_company_keeps_the_least);
    tcase_add_test(group, a_bug_that_needs_a_kernel_to_be_alone_is_found);
    tcase_add_test(group, helpers_in_another_unit_reach_the_findings_files);
}
