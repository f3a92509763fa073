/* A correct but unusual driver is not blamed. unusual/unusual.c plays each. */
#include "suite/selftest/selftest.h"

#define PLAYED " --wrapper \"env LD_PRELOAD=$PWD/unusual.so\" "
/* With the known failures of the real driver beneath. */
#define RUN_KNOWING "clcheck run --device $DEVICE --seed 1 "

static const char *const drivers[] = { "strict", "minimal" };

/* The tests that meet what is unusual about them. */
#define AT_THE_LIMITS                                                                              \
    "query/group-limit/plain query/local-memory/argument scan/hillis-steele/local/i32 "            \
    "launch/argument/largest launch/memory/much-local subgroup/ballot/bits"

START_TEST(an_unusual_driver_is_not_blamed)
{
    assert_status(shell("UNUSUAL=%s " RUN_KNOWING PLAYED "%s --out $D/o", drivers[_i],
                        runs_slow_tests() ? "" : AT_THE_LIMITS " --local 4,max"),
                  0);
    ck_assert_uint_gt(cases_in("o")->statuses[STATUS_PASS], 2);
}
END_TEST

START_TEST(generated_kernels_keep_to_the_least_limits)
{
    assert_status(
        shell("UNUSUAL=minimal clcheck fuzz --device $DEVICE --seed 1 --count 60 --dry-run "
              "--expected none" PLAYED ">$D/all && grep -q 'local uchar t' $D/all && ! grep -E "
              "'local uint t\\[|^constant' $D/all"),
        0);
}
END_TEST

START_TEST(a_kernel_file_of_a_newer_device_does_not_blame_an_older_one)
{
    assert_status(
        shell(
            "clcheck fuzz --device $DEVICE --seed 1 --count 1 --dry-run --build-options "
            "-cl-std=CL3.1 >$D/one && grep -q 'clc_version_min: 30' $D/one && ! grep CL3.1 $D/one"),
        0);
    assert_has(shell("printf '/*!\\n[config]\\nbuild_options: -cl-std=CL3.1\\n!*/\\nkernel void "
                     "k() {}' >$D/k.cl && clcheck try $D/k.cl --device $DEVICE 2>&1")
                   .out,
               "needs OpenCL C 3.1");
}
END_TEST

START_TEST(a_device_that_cannot_be_used_is_said_to_be_so)
{
    static const char *const reasons[][2] = { { "unavailable", "not available" },
                                              { "big-endian", "other byte order" } };

    setenv("UNUSUAL", reasons[_i][0], 1);
    struct ran ran = shell("$RUN decode/legacy" PLAYED "2>&1");
    assert_status(ran, 2);
    assert_has(ran.out, reasons[_i][1]);
    assert_has(shell("clcheck devices" PLAYED).out, reasons[_i][1]);
}
END_TEST

START_TEST(a_failed_allocation_is_red_but_no_known_failure)
{
    assert_status(
        shell(
            "UNUSUAL=out-of-memory $RUN decode/legacy --local 64 --global 8192 --out $D/o" PLAYED),
        1);
    ck_assert_int_eq(cases_in("o")->all[0].cause, CAUSE_NO_MEMORY);
    assert_status(shell("clcheck baseline $D/o >$D/known && ! grep decode $D/known"), 0);
}
END_TEST

START_TEST(what_opencl_3_1_requires_is_tested_whatever_the_device_lists)
{
    assert_status(shell("UNUSUAL=hollow-3.1 $RUN subgroup/rotate/u32 --local 8 --out $D/o" PLAYED
                        "; test $? != 2"),
                  0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_SKIP], 0);
}
END_TEST

START_TEST(a_build_option_that_takes_a_capability_away_skips_its_tests)
{
    static const char *const lines[][2] = {
        { "decode/c11", "-cl-std=CL1.2" },
        { "launch/convert/round/f32-to-i32", "-cl-finite-math-only" },
        { "barrier/loop/for --local 4 --global 7", "-cl-uniform-work-group-size" },
    };

    assert_status(shell("$RUN %s --build-options %s --out $D/o", lines[_i][0], lines[_i][1]), 2);
    const struct cases *cases = cases_in("o");
    ck_assert_uint_eq(cases->statuses[STATUS_SKIP], cases->count);
    assert_has(cases->all[0].message, "needs ");
}
END_TEST

START_TEST(extensions_that_no_test_calls_are_named)
{
    char *untested = untested_extensions("cl_khr_fp64  cl_khr_fp6 cl_khr_icd cl_khr_gl_sharing");

    ck_assert_str_eq(untested, "cl_khr_fp6 cl_khr_gl_sharing");
    free(untested);
}
END_TEST

void add_unusual_tests(Suite *suite)
{
    TCase *group = add_group(suite, "unusual");

    tcase_add_loop_test(group, an_unusual_driver_is_not_blamed, 0, COUNT(drivers));
    tcase_add_test(group, generated_kernels_keep_to_the_least_limits);
    tcase_add_loop_test(group, a_device_that_cannot_be_used_is_said_to_be_so, 0, 2);
    tcase_add_test(group, a_kernel_file_of_a_newer_device_does_not_blame_an_older_one);
    tcase_add_test(group, a_failed_allocation_is_red_but_no_known_failure);
    tcase_add_test(group, what_opencl_3_1_requires_is_tested_whatever_the_device_lists);
    tcase_add_loop_test(group, a_build_option_that_takes_a_capability_away_skips_its_tests, 0, 3);
    tcase_add_test(group, extensions_that_no_test_calls_are_named);
}
