/* The runtime carries out all that a case can hold, and a reproducer makes the same calls. */
#include "suite/runtime/call.h"
#include "suite/selftest/selftest.h"

#define SAMPLES "$SOURCE/suite/selftest/samples"
#define STEPS SAMPLES "/steps.cl " SAMPLES "/steps.c "
#define ONE_CASE " --device $DEVICE --seed 7 --local 4 --global 8 "
#define ONE_GROUP_OF_SIX " --device $DEVICE --seed 7 --local 6 --global 6 "
#define WRONG_STEP "] + k;=>] + k + 1;"
#define WRONG_SUM "+ addend=>+ addend + 1"

static const struct {
    const char *test, *edit, *calls;
} cases[] = {
    { "try " STEPS "try/programs", "x / 2=>x / 3", "clCompileProgram clLinkProgram" },
    { "try " STEPS "try/two-queues", WRONG_SUM,
      "clCreateUserEvent clSetUserEventStatus clFlush clEnqueueWriteBuffer clEnqueueCopyBuffer "
      "clReleaseEvent" },
    { "try " STEPS "try/out-of-order", WRONG_SUM, "clCreateCommandQueue" },
    { "try " STEPS "try/host-pointer", WRONG_SUM, "clCreateSubBuffer" },
    { "try " STEPS "try/svm-coarse", WRONG_SUM,
      "clSVMAlloc clEnqueueSVMMemcpy clSetKernelArgSVMPointer clSVMFree" },
    { "try " STEPS "try/svm-fine", WRONG_SUM, "clSVMAlloc" },
    { "try " STEPS "try/svm-system", WRONG_SUM, "clSetKernelArgSVMPointer" },
    { "try " STEPS "try/refused", WRONG_SUM, "clEnqueueCopyBuffer" },
    { "try " STEPS "try/printed", "has %u=>has 1%u", "clFinish" },
    { "run count/words/four-letters", "atomic_inc=>atomic_dec",
      "clEnqueueMapBuffer clEnqueueUnmapMemObject" },
    { "run lock/relaunch/retry", "atomic_xchg(s, 0u)=>(void)0", "clCreateKernel" },
    { "run launch/argument/cloned", "3 * x[=>4 * x[", "clCloneKernel" },
    { "run launch/argument/null", "c[SLOT], last)=>c[SLOT], 0)", "clSetKernelArg" },
    { "run launch/buffer/awaited-parts/host-allocated", WRONG_STEP, "clCreateSubBuffer" },
    { "run launch/buffer/mapped/plain", WRONG_STEP, "clEnqueueMapBuffer clEnqueueReadBuffer" },
    { "run launch/buffer/boxes/plain", WRONG_STEP,
      "clEnqueueCopyBufferRect clEnqueueReadBufferRect" },
    { "run program/link/library", "100 * PART=>PART", "clLinkProgram" },
    { "run program/link/headers", "FACTOR 3=>FACTOR 4", "clCompileProgram" },
    { "run order/pairs/two-queues", WRONG_STEP, "clEnqueueFillBuffer clGetEventInfo" },
    { "run order/barrier/in-order/listed", WRONG_STEP, "clEnqueueBarrierWithWaitList" },
    { "run order/host/wait-for-events", WRONG_STEP, "clWaitForEvents" },
    { "run order/command-buffer/replayed", WRONG_STEP,
      "clCreateCommandBufferKHR clCommandNDRangeKernelKHR clEnqueueCommandBufferKHR" },
    { "run order/children/after-parent", "3 * x[=>4 * x[", "clCreateCommandQueueWithProperties" },
    { "run order/svm/coarse/in-turn", WRONG_STEP, "clEnqueueSVMMap clEnqueueSVMUnmap" },
    { "run order/svm/coarse/stored-by-host", "3 * =>4 * ", "clSetKernelExecInfo" },
};

START_TEST(a_reproducer_makes_the_calls_of_its_run)
{
    bool two_groups = starts_with(cases[_i].test, "try") || starts_with(cases[_i].test, "run lock");
    const char *which = two_groups ? ONE_CASE : ONE_GROUP_OF_SIX;

    assert_status(skip_if_lacking(shell("clcheck %s%s--expected none", cases[_i].test, which)), 0);
    setenv("FAULT_EDIT", cases[_i].edit, 1);
    assert_same_calls(cases[_i].test, which);
    assert_status(
        shell("for call in %s; do grep -q \"^$call \" $D/run.trace || exit; done", cases[_i].calls),
        0);
}
END_TEST

START_TEST(a_launch_that_does_not_wait_changes_the_answer)
{
    assert_status(shell("FAULT=waits-ignored clcheck try " STEPS "try/two-queues" ONE_CASE
                        "$BROKEN --out $D/o"),
                  1);
    ck_assert_int_eq(cases_in("o")->all[0].cause, CAUSE_WRONG_VALUE);
}
END_TEST

START_TEST(a_call_that_must_fail_is_held_to_that)
{
    assert_status(shell("cp " SAMPLES "/steps.c* $D; cd $D; chmod u+w steps.c; sed -i 's/\"x\", 1, "
                        "2)/\"x\", 2, 1)/' steps.c\n"
                        "clcheck try steps.cl steps.c try/refused" ONE_CASE "--out o"),
                  1);
    ck_assert_int_eq(cases_in("o")->all[0].cause, CAUSE_WRONG_STATUS);
    assert_status(shell("cd $D; clcheck repro steps.cl steps.c try/refused" ONE_CASE "--time 0"),
                  0);
}
END_TEST

START_TEST(a_gate_that_stays_shut_is_a_mistake_of_the_test)
{
    struct ran ran = shell(
        "cp " SAMPLES "/steps.c* $D; cd $D; chmod u+w steps.c; sed -i /trial_open_gate/d steps.c\n"
        "clcheck try steps.cl steps.c try/two-queues" ONE_CASE);

    assert_status(ran, 2);
    assert_has(ran.err, "every gate must be opened");
}
END_TEST

START_TEST(only_what_is_printed_during_the_steps_is_judged)
{
    assert_status(shell("FAULT=chatter-in-build clcheck try " STEPS "try/printed" ONE_CASE
                        "$BROKEN --out $D/o"),
                  0);
    assert_has(first_with(cases_in("o"), STATUS_PASS)->output, "item 0 is noise");
}
END_TEST

START_TEST(a_checker_may_have_names_that_a_reproducer_has_too)
{
    scratch_file("k.cl", "kernel void k(global uint *x) { x[get_global_id(0)] = 5; }");
    scratch_file("own.h", "static const int code = 6;\nstatic int need(void) { return code; }\n"
                          "static bool is_six(struct evidence *e) { return *after_u32(e, \"x\") == "
                          "need() || wrong(e, \"not six\"); }\n");
    scratch_file("k.c", "#include <clcheck.h>\n#include \"own.h\"\n"
                        "static void body(struct trial *t) { scratch(t, \"x\", U32, "
                        "t->shape.items); CHECK_WITH(t, \"own.h\", is_six); }\n"
                        "CLCHECK_TESTS({ .name = \"k\", .entry = \"k\", .body = body });\n");
    struct ran ran = shell("cd $D; clcheck repro k.cl k.c try/k" ONE_CASE "--time 0");

    assert_status(ran, 0);
    assert_has(ran.out, "BUG: not six");
}
END_TEST

START_TEST(the_reproducer_of_a_small_kernel_is_short)
{
    assert_status(
        shell("FAULT_EDIT='3 * s[l]=>4 * s[l]' clcheck repro barrier/held/local-argument" ONE_CASE
              "$BROKEN --out $D/r"),
        0);
    assert_status(shell("wc -l $D/r/repro.c; test $(wc -l <$D/r/repro.c) -lt 200 && ! grep -i svm "
                        "$D/r/repro.c"),
                  0);
}
END_TEST

START_TEST(what_a_driver_leaves_behind_stays_out_of_the_users_directory)
{
    assert_status(shell("mkdir $D/here $D/tmp; cd $D/here; export FAULT=litter TMPDIR=../tmp\n"
                        "$RUN decode/legacy --local 2 $BROKEN && CK_FORK=no LD_PRELOAD=$INJECTOR "
                        "$RUN decode/legacy --local 2 &&\n"
                        "test -z \"$(ls -A . ../tmp | grep -v :)\" &&\n"
                        "$RUN decode/legacy --local 2 $BROKEN --dump dump && test -e "
                        "dump/*/worker-*/litter.dot"),
                  0);
}
END_TEST

START_TEST(paths_stay_relative_to_the_users_directory)
{
    scratch_file(
        "k.cl",
        "/*!\n[config]\nbuild_options: -I inc\n[test]\nkernel_name: k\narg_out: 0 buffer int[1] "
        "3\n!*/\n"
        "#include <one.h>\n#include <two.h>\nkernel void k(global int *x) { *x = ONE + TWO; }\n");
    assert_status(shell("mkdir \"$D/a b\"; cd \"$D/a b\"; cp ../k.cl ../broken .; mkdir inc; echo "
                        "'#define ONE 1' >inc/one.h; echo '#define TWO 2' >two.h\n"
                        "clcheck try k.cl --device $DEVICE --build-options -I. --wrapper ./broken"),
                  0);
}
END_TEST

void add_runtime_tests(Suite *suite)
{
    TCase *group = add_group(suite, "runtime");

    add_samples(group, a_reproducer_makes_the_calls_of_its_run, COUNT(cases), "0 8");
    tcase_add_test(group, a_launch_that_does_not_wait_changes_the_answer);
    tcase_add_test(group, a_call_that_must_fail_is_held_to_that);
    tcase_add_test(group, a_gate_that_stays_shut_is_a_mistake_of_the_test);
    tcase_add_test(group, only_what_is_printed_during_the_steps_is_judged);
    tcase_add_test(group, a_checker_may_have_names_that_a_reproducer_has_too);
    tcase_add_test(group, the_reproducer_of_a_small_kernel_is_short);
    tcase_add_test(group, what_a_driver_leaves_behind_stays_out_of_the_users_directory);
    tcase_add_test(group, paths_stay_relative_to_the_users_directory);
}
