/* Results are never damaged or lost, and memory stays bounded. */
#include "suite/selftest/selftest.h"

#define DECODE "$RUN decode/legacy --local 2 --global 4 "

START_TEST(a_closed_stream_is_not_the_results_file)
{
    assert_status(shell(DECODE "--out $D/o <&- >&- 2>&- && cp $D/o/results.jsonl $D/before"), 0);
    ck_assert(cases_in("o")->complete);
    assert_status(shell(DECODE "--out $D/o 2>&-"), 2);
    assert_status(shell("cmp $D/o/results.jsonl $D/before"), 0);
}
END_TEST

START_TEST(a_report_that_is_there_stays)
{
    static const char *const names[] = { "junit.xml", "report.html", "summary.md" };

    assert_status(shell("mkdir $D/o; echo mine >$D/o/%s; " DECODE "--out $D/o", names[_i]), 2);
    assert_status(shell(DECODE "--out $D/o --resume"), 2);
    assert_status(shell("clcheck merge $SOURCE/expected/formats/1/merged --out $D/o"), 2);
    ck_assert_str_eq(shell("cat $D/o/*").out, "mine\n");
}
END_TEST

START_TEST(merge_keeps_each_runs_own_kernel)
{
    assert_status(
        shell(
            "cd $D; for name in first second; do mkdir $name\n"
            "sed \"s/+=/-=/; \\$a // the $name kernel\" $SOURCE/examples/tree-sum.cl >$name/k.cl\n"
            "clcheck try $name/k.cl --device $DEVICE --seed 1 --out $name/o; done\n"
            "clcheck merge first/o second/o --out m; clcheck merge m --out again\n"
            "grep -q 'the first kernel' again/report.html && grep -q 'the second kernel' "
            "again/report.html"),
        0);
}
END_TEST

START_TEST(merge_keeps_findings_and_names_doubled_kernels)
{
    assert_status(shell("FAULT=error-in-build clcheck fuzz --device $DEVICE --seed 7 --count 1 "
                        "$BROKEN --out $D/o"),
                  1);
    assert_has(shell("clcheck merge $D/o $D/o --out $D/m").out, "are doubled");
    assert_status(
        shell("grep -q 'void fuzz' $D/m/report.html && cmp $D/o/*/finding.cl $D/m/*/finding.cl"),
        0);
}
END_TEST

START_TEST(without_headers_the_small_case_is_kept)
{
    scratch_file("cc", "#!/bin/sh\necho 'CL/cl_ext.h: No such file or directory' >&2; exit 1\n");
    struct ran ran = shell("chmod +x $D/cc; CC=$D/cc FAULT=idle-launch clcheck repro decode/legacy "
                           "--device $DEVICE --local 4 --global 40 $BROKEN --out $D/r");

    assert_status(ran, 0);
    assert_has(ran.out, "OpenCL headers");
    assert_status(shell("grep -q 'Global size | 1 |' $D/r/REPORT.md"), 0);
}
END_TEST

/* A sanitizer's allocator has a limit of its own, and cannot start under that of the shell. */
#define WITHIN_2_GB                                                                                \
    "printf '#!/bin/sh\\n(ulimit -v 2500000; clcheck --version) >/dev/null 2>&1 && ulimit -v "     \
    "2500000\\nexec \"$@\"\\n' >$D/capped\n"                                                       \
    "chmod +x $D/capped; export "                                                                  \
    "ASAN_OPTIONS=$ASAN_OPTIONS:max_allocation_size_mb=1500:allocator_may_return_null=1\n"         \
    "export POCL_MAX_PTHREAD_COUNT=2 POCL_CPU_MAX_CU_COUNT=2 MALLOC_ARENA_MAX=2\n"

START_TEST(a_case_that_is_too_large_is_skipped_before_it_is_filled)
{
    assert_status(
        shell(WITHIN_2_GB
              "$RUN group/arithmetic/i64 --assume collectives --local 64 --global 16777216 "
              "--wrapper $D/capped --out $D/o"),
        2);
    assert_has(first_with(cases_in("o"), STATUS_SKIP)->message, "limit");
}
END_TEST

START_TEST(a_lack_of_memory_costs_one_case)
{
    assert_status(shell(WITHIN_2_GB "cp $SOURCE/examples/mirror.c* $D; cd $D; chmod u+w mirror.c\n"
                                    "sed -i '0,/^{/s/^{/{ trial_memory(t, t->shape.group_items == "
                                    "2 ? 3000 : 1, 1 << 20);/' mirror.c\n"
                                    "clcheck try mirror.cl mirror.c --device $DEVICE --local 2,3 "
                                    "--global 6 --wrapper $D/capped --out o"),
                  1);
    const struct cases *cases = cases_in("o");
    ck_assert(cases->complete && cases->all[0].cause == CAUSE_NO_MEMORY &&
              cases->all[1].status == STATUS_PASS);
}
END_TEST

START_TEST(an_error_that_ends_the_run_leaves_reports)
{
    assert_status(
        shell("mkdir $D/dump; touch $D/dump/$DEVICE; " DECODE "--dump $D/dump --out $D/o"), 2);
    assert_status(
        shell("grep -q 'cannot create' $D/o/junit.xml && grep -q incomplete $D/o/report.html"), 0);
}
END_TEST

START_TEST(only_the_end_of_a_drivers_output_is_kept)
{
    assert_status(shell("FAULT=flood " DECODE "$BROKEN"), 0);
}
END_TEST

START_TEST(results_can_come_through_a_pipe)
{
    assert_status(
        shell("R=$SOURCE/expected/formats/1; cat $R/results.jsonl | clcheck diff /dev/stdin $R &&\n"
              "{ cat $R/results.jsonl | clcheck merge /dev/stdin --out $D/m; clcheck diff $R $D/m; "
              "}"),
        0);
}
END_TEST

START_TEST(results_that_are_removed_during_the_run_are_missed)
{
    struct ran ran = shell("printf '#!/bin/sh\\nrm -f $D/o/results.jsonl; exec \"$@\"\\n' >$D/w; "
                           "chmod +x $D/w\n" DECODE "--wrapper $D/w --out $D/o");

    assert_status(ran, 2);
    assert_has(ran.err, "removed or replaced");
}
END_TEST

START_TEST(a_limit_on_the_size_of_files_is_like_a_full_disk)
{
    assert_status(shell("ulimit -f 2; clcheck merge $SOURCE/expected/formats/1/merged --out $D/o"),
                  2);
}
END_TEST

START_TEST(a_helper_of_the_driver_does_not_hold_the_pipe)
{
    assert_status(shell("FAULT=helper FAULT_ONCE=$D/alive FAULT_COUNT=$D/stop " DECODE
                        "$BROKEN 2>&1 | cat\n"
                        "test -e $D/alive; status=$?; touch $D/stop; sleep 0.1; exit $status"),
                  0);
}
END_TEST

void add_keeping_tests(Suite *suite)
{
    TCase *group = add_group(suite, "keeping");

    tcase_add_test(group, a_closed_stream_is_not_the_results_file);
    tcase_add_loop_test(group, a_report_that_is_there_stays, 0, 3);
    tcase_add_test(group, merge_keeps_each_runs_own_kernel);
    tcase_add_test(group, merge_keeps_findings_and_names_doubled_kernels);
    tcase_add_test(group, without_headers_the_small_case_is_kept);
    tcase_add_test(group, a_case_that_is_too_large_is_skipped_before_it_is_filled);
    tcase_add_test(group, a_lack_of_memory_costs_one_case);
    tcase_add_test(group, an_error_that_ends_the_run_leaves_reports);
    tcase_add_test(group, only_the_end_of_a_drivers_output_is_kept);
    tcase_add_test(group, results_can_come_through_a_pipe);
    tcase_add_test(group, results_that_are_removed_during_the_run_are_missed);
    tcase_add_test(group, a_limit_on_the_size_of_files_is_like_a_full_disk);
    tcase_add_test(group, a_helper_of_the_driver_does_not_hold_the_pipe);
}
