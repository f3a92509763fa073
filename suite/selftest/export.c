/* Exported cases, built and run as a user would. */
#include "suite/selftest/selftest.h"

#define EXPORT "cd $D; clcheck export --seed 7 --out e "
#define CHECK "make -s -C $D/e check CFLAGS='-Wall -Wextra -Werror' "

static const char *const samples[] = {
    "decode/legacy",
    "lock/rounds/local/atomic-xchg",
    "scan/compaction",
    "count/words/four-letters",
    "barrier/held/local-argument",
    "atomic/legacy/global/i32",
    "query/local-memory/argument",
    "launch/argument/widened",
    "program/link/function",
    "order/events/round-the-queues",
};

START_TEST(a_case_passes_and_fails_under_a_fault)
{
    assert_status(shell(EXPORT "%s --profile smoke", samples[_i]), 0);
    assert_status(shell(CHECK), 0);
    const struct ran ran = shell("FAULT=idle-launch " CHECK "RUN=$D/broken");
    assert_status(ran, 2);
    assert_has(ran.out, "BUG: ");
}
END_TEST

START_TEST(no_driver_is_needed_and_nothing_is_overwritten)
{
    assert_status(shell("export OCL_ICD_VENDORS=$D OCL_ICD_FILENAMES=; " EXPORT
                        "decode/legacy --local 2,max --global 512 && test $(ls e/*.c | wc -l) = 2"),
                  0);
    assert_has(shell(EXPORT "decode/legacy").err, "Makefile is there already");
}
END_TEST

START_TEST(the_users_kernel_is_exported_for_a_device)
{
    assert_status(shell(EXPORT "$SOURCE/examples/tree-sum.cl --device $DEVICE && " CHECK), 0);
}
END_TEST

/* No device has 65536 items in a group. */
START_TEST(nothing_passes_by_not_running)
{
    assert_status(shell(EXPORT "decode/legacy --local 65536 --global 65536"), 2);
    assert_status(shell(EXPORT "lock/blocking-spin"), 2);
    assert_status(shell(EXPORT "decode/legacy --local 2 --global 2"), 0);
    const struct ran ran = shell(CHECK "DEVICE='no such'");
    assert_status(ran, 2);
    assert_has(ran.out, "0 passed, 0 failed, 0 skipped, 1 not judged");
}
END_TEST

START_TEST(a_device_with_less_local_memory_is_not_blamed)
{
    require_oclgrind();
    scratch_file("k.cl", "/*!\n[test]\nkernel_name: k\narg_out: 0 buffer int[1] 0\n!*/\n"
                         "kernel void k(global int *out) { volatile local int a[6000];\n"
                         "a[get_local_id(0)] = 0; *out = a[0]; }\n");
    assert_status(shell(EXPORT "k.cl && " CHECK), 0);
    assert_has(shell(CHECK "RUN='oclgrind --local-mem-size 16384'").out, "needs more local memory");
}
END_TEST

/* As on Windows or a bare board. */
START_TEST(a_crash_is_seen_without_a_second_process)
{
    assert_status(
        shell(EXPORT "decode/legacy --local 2 --global 2 && " CHECK "CPPFLAGS=-U__unix__"), 0);
    assert_has(shell("FAULT=exit-in-launch " CHECK "RUN=$D/broken").out, "FAIL decode.legacy.1");
    assert_has(shell("FAULT=segfault-in-launch " CHECK "RUN=$D/broken").out,
               "FAIL decode.legacy.1");
    scratch_file("end.c", "#include <stdlib.h>\nvoid __wrap_clFinish(void) { exit(0); }\n");
    assert_has(shell(CHECK "-B CPPFLAGS=-U__unix__ LDFLAGS='../end.c -Wl,--wrap=clFinish'").out,
               "status 1");
}
END_TEST

#define ONE_PROCESSOR "taskset -c $(taskset -cp $$ | sed 's/.*: //; s/[,-].*//') "
#define TWO_GROUPS "atomic/legacy/contended/i32 --local 1 --global 2"

static void require_no_power(const char *arguments)
{
    require_installed("taskset");
    if (!strstr(skip_if_lacking(shell(ONE_PROCESSOR "$RUN %s", arguments)).out, "gone unseen"))
        skip_test("the device overlaps its work even on one processor of the host");
}

/* The other case passes, so only the one that is not judged can fail the check. */
START_TEST(groups_are_spread_and_are_not_correct_unless_they_overlap)
{
    require_no_power(TWO_GROUPS);
    scratch_file("hold.c", "#include <stdio.h>\n"
                           "int __wrap_sched_setaffinity(void) { return puts(\"held\") < 0; }\n");
    assert_status(shell(EXPORT "decode/legacy " TWO_GROUPS), 0);
    const struct ran ran =
        shell(ONE_PROCESSOR CHECK "LDFLAGS='../hold.c -Wl,--wrap=sched_setaffinity'");

    assert_has(ran.out, "1 passed, 0 failed");
    if (!strstr(ran.out, "needs more than one compute unit")) {
        assert_status(ran, 2);
        assert_has(ran.out, "not judged: the groups did not overlap");
    }
    assert_status(shell("grep -q held $D/e/atomic.*.log"), 0);
    assert_status(shell("cc -std=c11 -Wall -Wextra -Werror -U__unix__ -U__linux__ -c -o /dev/null "
                        "$D/e/atomic.*.c"),
                  0);
}
END_TEST

/* Whether the groups then overlap depends on the machine's load. */
START_TEST(a_litmus_test_across_groups_is_written_for_each_kind_of_device)
{
    assert_status(skip_if_lacking(shell("$RUN litmus/lost-update/relaxed/device")), 0);
    assert_status(shell(EXPORT "litmus/lost-update/relaxed/device && test -e e/*.1-cpu.c"), 0);
    assert_has(shell(CHECK).out, " 0 failed, ");
    assert_status(shell("test $(cat $D/e/*.log | grep -c 'needs a device that is') = 1"), 0);
}
END_TEST

START_TEST(a_litmus_test_is_not_correct_unless_its_items_interleave)
{
    static const char test[] = "litmus/read-coherence/relaxed/local --local 2 --global 2";

    require_no_power(test);
    assert_status(shell(EXPORT "%s", test), 0);
    assert_has(shell(CHECK).out, "needs a device that interleaves the items");
    assert_has(shell("FAULT=idle-launch " CHECK "RUN=$D/broken").out, "BUG: ");
}
END_TEST

START_TEST(only_a_refusal_passes_for_a_kernel_that_must_not_build)
{
    scratch_file("k.cl", "/*!\n[config]\nexpect_build_fail: true\n!*/\nno kernel\n");
    scratch_file("full.c", "int __wrap_clBuildProgram(void) { return -6; }\n");
    assert_status(shell(EXPORT "k.cl && " CHECK), 0);
    assert_has(shell(CHECK "-B LDFLAGS='../full.c -Wl,--wrap=clBuildProgram'").out,
               "cannot run here: the build returned -6");
}
END_TEST

START_TEST(only_a_lack_of_resources_is_a_skip_where_a_device_may_refuse)
{
    scratch_file("full.c", "int __wrap_clEnqueueNDRangeKernel(void) { return -5; }\n");
    assert_status(shell(EXPORT "launch/memory/much-private --local 1 --global 1"), 0);
    assert_has(shell(CHECK "LDFLAGS='../full.c -Wl,--wrap=clEnqueueNDRangeKernel'").out,
               "1 skipped");
    assert_has(shell("FAULT_EDIT='void=>missing' " CHECK "-B RUN=$D/broken").out, "1 not judged");
}
END_TEST

START_TEST(a_zero_has_its_sign_and_a_nan_its_bits)
{
    scratch_file("nan", "\x01\x02\x83\xff");
    scratch_file("k.cl",
                 "/*!\n[test]\nkernel_name: k\narg_out: 0 buffer float[1] -0.0\n"
                 "arg_out: 1 buffer uint[1] file nan\narg_in: 2 buffer float[1] file nan\n"
                 "!*/\nkernel void k(global float *zero, global uint *bits, global uint *in)\n"
                 "{ *zero = as_float(0x80000000); *bits = *in; }\n");
    assert_status(shell(EXPORT "k.cl && " CHECK), 0);
    assert_has(shell("FAULT_EDIT='0x80000000=>0' " CHECK "RUN=$D/broken").out,
               "expected -0, got 0");
}
END_TEST

START_TEST(an_export_that_lacks_a_case_is_incomplete)
{
    scratch_file("k.cl", "/*!\n[config]\nkernel_name: k\n[test]\narg_out: 0 buffer int[1] 0\n"
                         "[test]\nexpect_test_fail: true\narg_out: 0 buffer int[1] 1\n!*/\n"
                         "kernel void k(global int *out) { *out = 0; }\n");
    const struct ran ran = shell(EXPORT "k.cl");

    assert_status(ran, 1);
    assert_has(ran.err, "the export is incomplete");
}
END_TEST

void add_export_tests(Suite *suite)
{
    TCase *group = add_group(suite, "export");

    add_samples(group, a_case_passes_and_fails_under_a_fault, COUNT(samples), "0 1");
    tcase_add_test(group, no_driver_is_needed_and_nothing_is_overwritten);
    tcase_add_test(group, the_users_kernel_is_exported_for_a_device);
    tcase_add_test(group, nothing_passes_by_not_running);
    tcase_add_test(group, a_crash_is_seen_without_a_second_process);
    tcase_add_test(group, groups_are_spread_and_are_not_correct_unless_they_overlap);
    tcase_add_test(group, a_litmus_test_across_groups_is_written_for_each_kind_of_device);
    tcase_add_test(group, a_litmus_test_is_not_correct_unless_its_items_interleave);
    tcase_add_test(group, only_a_refusal_passes_for_a_kernel_that_must_not_build);
    tcase_add_test(group, only_a_lack_of_resources_is_a_skip_where_a_device_may_refuse);
    tcase_add_test(group, a_zero_has_its_sign_and_a_nan_its_bits);
    tcase_add_test(group, an_export_that_lacks_a_case_is_incomplete);
    tcase_add_test(group, a_device_with_less_local_memory_is_not_blamed);
}
