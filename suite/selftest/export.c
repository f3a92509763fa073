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
    "litmus/read-coherence/relaxed/local",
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
    assert_has(ran.out, "0 passed, 0 failed, 1 skipped");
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
    tcase_add_test(group, a_device_with_less_local_memory_is_not_blamed);
}
