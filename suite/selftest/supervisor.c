/* Drivers that die, hang and lie: who gets the blame, and what is left behind. */
#include "suite/selftest/selftest.h"

#define FOUR_CASES "$RUN decode/legacy --local 1,2,3,4 --global 12 $BROKEN --out $D/o "

/* Every process of a test has its scratch directory in the environment. */
static void assert_no_worker_is_left(void)
{
    assert_status(shell("for try in $(seq 100); do\n"
                        "  grep -qsaz \"^LEFT=$D\\$\" /proc/[0-9]*/environ || exit 0; sleep 0.1\n"
                        "done; exit 1"),
                  0);
}

static const struct {
    const char *fault;
    enum status status;
    enum phase phase;
    const char *message;
} faults[] = {
    { "segfault-in-build", STATUS_CRASH, PHASE_BUILD, "signal 11" },
    { "segfault-in-launch", STATUS_CRASH, PHASE_LAUNCH, "signal 11" },
    { "segfault-in-read", STATUS_CRASH, PHASE_READ, "signal 11" },
    { "exit-in-launch", STATUS_CRASH, PHASE_LAUNCH, "exited with status 0" },
    { "hang-in-launch", STATUS_TIMEOUT, PHASE_LAUNCH, "no answer" },
    { "error-in-build", STATUS_ERROR, PHASE_BUILD, "CL_BUILD_PROGRAM_FAILURE" },
    { "error-in-launch", STATUS_ERROR, PHASE_LAUNCH,
      "clEnqueueNDRangeKernel returned CL_OUT_OF_RESOURCES" },
    { "error-in-read", STATUS_ERROR, PHASE_READ, "clEnqueueReadBuffer" },
};

START_TEST(a_fault_costs_one_case)
{
    assert_status(shell("LEFT=$D FAULT=%s FAULT_ONCE=$D/once " FOUR_CASES "--timeout %d",
                        faults[_i].fault, faults[_i].status == STATUS_TIMEOUT ? 10 : 0),
                  1);
    const struct cases *cases = cases_in("o");
    const struct result *struck = first_with(cases, faults[_i].status);

    ck_assert(cases->complete && cases->count == 4 && cases->statuses[STATUS_PASS] == 3);
    ck_assert(struck->phase == faults[_i].phase && struck->shape.local[0] == 1 &&
              !struck->expected);
    assert_has(struck->message, faults[_i].message);
    if (starts_with(faults[_i].fault, "segfault"))
        assert_has(struck->output, "last words");
    assert_no_worker_is_left();
}
END_TEST

START_TEST(two_deaths_skip_the_rest_of_the_test)
{
    assert_status(shell("FAULT=segfault-in-launch " FOUR_CASES), 1);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->statuses[STATUS_CRASH] == 2 && cases->statuses[STATUS_SKIP] == 2);
    assert_has(first_with(cases, STATUS_SKIP)->message, "twice");
}
END_TEST

START_TEST(a_crash_in_teardown_fails_the_run)
{
    struct ran ran = shell("FAULT=segfault-in-release " FOUR_CASES);

    assert_status(ran, 1);
    assert_has(ran.out, "released its context");
}
END_TEST

START_TEST(a_crash_of_the_compiler_is_never_only_a_note)
{
    assert_status(
        shell("FAULT=segfault-in-build $RUN lock/blocking-spin --local 1 --global 1 $BROKEN"), 1);
    assert_status(
        shell(
            "FAULT=hang-in-launch $RUN lock/blocking-spin --local 1 --global 1 $BROKEN --out $D/o"),
        0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_NOTE], 1);
}
END_TEST

START_TEST(fail_fast_stops_at_the_first)
{
    assert_status(shell("FAULT=idle-launch " FOUR_CASES "--fail-fast"), 1);
    ck_assert(cases_in("o")->count == 1 && !cases_in("o")->complete);
}
END_TEST

START_TEST(a_device_that_cannot_run_the_trivial_kernel_is_lost)
{
    struct ran ran = shell("FAULT=idle-launch FAULT_SOURCE=trivial " FOUR_CASES);

    assert_status(ran, 1);
    assert_has(ran.out, "is lost");
    ck_assert(cases_in("o")->count == 0 && !cases_in("o")->complete);
}
END_TEST

#define THREE_KERNELS                                                                              \
    "$RUN 'scan/hillis-steele/*/u32' --local 2 --global 2 --jobs 1 $BROKEN --out $D/o"

START_TEST(only_the_kernel_that_does_not_build_is_blamed)
{
    assert_status(shell("FAULT=%s-in-build FAULT_SOURCE=double_buffer " THREE_KERNELS,
                        _i ? "segfault" : "error"),
                  1);
    const struct cases *cases = cases_in("o");

    ck_assert_uint_eq(cases->statuses[STATUS_PASS], 2);
    ck_assert_str_eq(first_with(cases, _i ? STATUS_CRASH : STATUS_ERROR)->test,
                     "scan/hillis-steele/double-buffer/u32");
}
END_TEST

START_TEST(a_build_failure_is_not_retried_into_a_pass)
{
    assert_status(shell("FAULT=error-in-build FAULT_ONCE=$D/once " THREE_KERNELS), 1);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_PASS], 2);
    assert_has(first_with(cases_in("o"), STATUS_ERROR)->message, "builds when it is alone");
}
END_TEST

START_TEST(a_failure_in_a_rehearsal_stands)
{
    assert_status(shell("FAULT=idle-launch FAULT_ONCE=$D/once $RUN 'atomic/legacy/contended/*' "
                        "--local 3 --global 24 --jobs 2 $BROKEN --out $D/o"),
                  1);
    const struct cases *cases = cases_in("o");
    ck_assert(cases->statuses[STATUS_FAIL] == 1 && cases->statuses[STATUS_PASS] == 1);
}
END_TEST

/* More programs come between the two atomic tests than a worker keeps for being recent. */
START_TEST(a_program_is_not_built_again_for_its_contended_test)
{
    assert_status(
        shell("FAULT_LOG=$D/log $RUN atomic/legacy/global/u32 atomic/legacy/contended/u32 "
              "'program/cache/other-*' program/cache/swapped-digits program/source "
              "--local 6 --global 6 --jobs 1 $BROKEN"),
        0);
    ck_assert_str_eq(shell("grep -c 'void contended(' $D/log").out, "1\n");
}
END_TEST

START_TEST(a_broken_driver_does_not_hide_the_others)
{
    struct ran ran = shell("mkdir $D/v; cp \"${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}\"/*.icd $D/v\n"
                           "echo libabsent.so >$D/v/0.icd\n"
                           "OCL_ICD_VENDORS=$D/v clcheck run decode/legacy --local 1 --out $D/o");

    assert_status(ran, 1);
    assert_has(ran.err, "0.icd: libabsent.so");
    ck_assert_uint_gt(cases_in("o")->statuses[STATUS_PASS], 0);
    ran = shell("FAULT=segfault-in-listing clcheck devices $BROKEN");
    assert_status(ran, 2);
    assert_has(ran.err, "signal 11");
}
END_TEST

START_TEST(what_a_driver_prints_goes_into_the_record)
{
    struct ran ran = shell("FAULT=chatter " FOUR_CASES "--format tap");

    assert_status(ran, 0);
    ck_assert_ptr_null(strstr(ran.out, "the driver talks"));
    assert_has(cases_in("o")->all[0].output, "the driver talks");
}
END_TEST

START_TEST(a_signal_ends_the_run_and_its_workers)
{
    assert_status(shell("LEFT=$D FAULT=hang-in-launch FAULT_ONCE=$D/once " FOUR_CASES "&\n"
                        "until test -e $D/once; do sleep 0.05; done; kill -%s $!; wait $!",
                        _i ? "KILL" : "TERM"),
                  _i ? 137 : 143);
    ck_assert(!cases_in("o")->complete);
    if (!_i)
        assert_status(shell("grep -q incomplete $D/o/junit.xml && test -s $D/o/report.html"), 0);
    assert_no_worker_is_left();
}
END_TEST

void add_supervisor_tests(Suite *suite)
{
    TCase *group = add_group(suite, "supervisor");

    add_samples(group, a_fault_costs_one_case, COUNT(faults), "0 2 5 7");
    tcase_add_test(group, two_deaths_skip_the_rest_of_the_test);
    tcase_add_test(group, a_crash_in_teardown_fails_the_run);
    tcase_add_test(group, a_crash_of_the_compiler_is_never_only_a_note);
    tcase_add_test(group, fail_fast_stops_at_the_first);
    tcase_add_test(group, a_device_that_cannot_run_the_trivial_kernel_is_lost);
    tcase_add_loop_test(group, only_the_kernel_that_does_not_build_is_blamed, 0, 2);
    tcase_add_test(group, a_build_failure_is_not_retried_into_a_pass);
    tcase_add_test(group, a_failure_in_a_rehearsal_stands);
    tcase_add_test(group, a_program_is_not_built_again_for_its_contended_test);
    tcase_add_test(group, a_broken_driver_does_not_hide_the_others);
    tcase_add_test(group, what_a_driver_prints_goes_into_the_record);
    tcase_add_loop_test(group, a_signal_ends_the_run_and_its_workers, 0, 2);
}
