/* What a failure means, with no driver: whether it is excused, and which others it is grouped with.
 */
#include "suite/result/judge.h"
#include "suite/result/likely_cause.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

#define REFUSAL(log)                                                                               \
    "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE (-11) with options -D A\n" log
#define MISSING(symbol)                                                                            \
    REFUSAL("Error(s) while linking: \nCannot find symbol " symbol                                 \
            " in kernel library\nDevice cpu failed to build the program")

#define REFUSED(message) CAUSE_BUILD_REFUSED, PHASE_BUILD, message
#define FAILED(call, error) CAUSE_CALL_FAILED, PHASE_LAUNCH, call " returned " error " (-1)"
#define WRONG CAUSE_WRONG_VALUE, PHASE_COMPARE, "m"
#define OVERWRITTEN CAUSE_OVERWRITTEN, PHASE_COMPARE, "m"
#define CRASHED(phase) CAUSE_SIGNAL, phase, "m"

/* On a CPU without OpenCL C 3.0. */
static const struct {
    const char *test;
    bool excused;
    enum cause cause;
    enum phase phase;
    const char *message;
} failures[] = {
    { "subgroup/intel/blocks/u32", true,
      REFUSED(REFUSAL("error: subgroup size 8 is unsupported")) },
    { "subgroup/intel/blocks/u32", false, REFUSED(MISSING("_Z18get_sub_group_sizev")) },
    { "subgroup/intel/blocks/u32", false,
      REFUSED(REFUSAL("warning: subgroup size 8 is slow\nerror: no luck")) },
    { "launch/memory/much-private", true, REFUSED(REFUSAL("error: stack size exceeds the limit")) },
    { "launch/memory/much-private", true, FAILED("clEnqueueNDRangeKernel", "CL_OUT_OF_RESOURCES") },
    { "launch/memory/much-private", true, CAUSE_NO_MEMORY, PHASE_LAUNCH, "m" },
    { "launch/memory/much-private", false, REFUSED(MISSING("_Z7barrierj")) },
    { "launch/memory/much-private", false, FAILED("clFinish", "CL_OUT_OF_RESOURCES") },
    { "launch/memory/much-private", false, FAILED("clSetKernelArg", "CL_INVALID_ARG_INDEX") },
    { "launch/struct/aligned", true, WRONG },
    { "launch/struct/aligned", true, FAILED("clSetKernelArg", "CL_INVALID_ARG_SIZE") },
    { "launch/struct/aligned", false, OVERWRITTEN },
    { "launch/struct/aligned", false, REFUSED(MISSING("memcpy")) },
    { "launch/memory/aligned/local-by-attribute", false,
      FAILED("clSetKernelArg", "CL_INVALID_ARG_SIZE") },
    { "program/source/odd-characters", true, REFUSED(REFUSAL("error: invalid directive")) },
    { "program/source/odd-characters", false, WRONG },
    { "barrier/guarded/for", true, CRASHED(PHASE_LAUNCH) },
    { "barrier/guarded/for", false, CRASHED(PHASE_START) },
    { "barrier/guarded/for", false, REFUSED(MISSING("_Z7barrierj")) },
    { "barrier/guarded/for", false, FAILED("clSetKernelArg", "CL_INVALID_ARG_INDEX") },
    { "lock/blocking-spin", true, CAUSE_NO_ANSWER, PHASE_LAUNCH, "m" },
    { "lock/blocking-spin", false, CRASHED(PHASE_LAUNCH) },
    { "lock/blocking-spin", false, OVERWRITTEN },
};

START_TEST(an_excuse_covers_only_the_failure_that_it_is_for)
{
    const struct job job = { .test = catalogue_find(built_in_catalogue(), failures[_i].test) };
    struct result result = { .phase = failures[_i].phase };

    result_set(&result, failures[_i].cause, "%s", failures[_i].message);
    restate_result(&job, &(struct device){ .cpu = true }, &(struct case_options){ 0 }, &result);
    ck_assert_msg(result.status ==
                      (failures[_i].excused ? STATUS_NOTE : status_of(failures[_i].cause)),
                  "%s: %s", failures[_i].test, result.message);
    result_free(&result);
}
END_TEST

START_TEST(a_test_that_must_fail_may_not_write_out_of_bounds)
{
    struct test test = *built_in_catalogue()->tests;
    struct result result = { .phase = PHASE_COMPARE };

    test.flags = TEST_MUST_FAIL;
    result_set(&result, CAUSE_OVERWRITTEN, "m");
    restate_result(&(struct job){ .test = &test }, &(struct device){ 0 },
                   &(struct case_options){ 0 }, &result);
    ck_assert_int_eq(result.status, STATUS_FAIL);
    result_free(&result);
}
END_TEST

/* No two belong in one group. `says` is what files of findings hold, and must never change. */
static const struct {
    const char *message, *title, *says;
} refusals[] = {
    { MISSING("_Z3madfff"), "Cannot find symbol _Z3madfff in kernel library",
      "Cannot find symbol in kernel library" },
    { MISSING("_Z3fmafff"), "Cannot find symbol _Z3fmafff in kernel library",
      "Cannot find symbol in kernel library" },
    { REFUSAL("Linking globals named 'f': symbol multiply defined!"),
      "Linking globals named 'f': symbol multiply defined!",
      "a build is refused with no error in its log" },
    { REFUSAL("error: /tmp/cache/tempfile_ezerXr.cl:43:26: no type 'float4'"),
      "error: no type 'float4'", "error: no type" },
    { REFUSAL("input.cl:3:1: error: no type 'float8'\nfloat8 x;\n^\n1 error generated."),
      "error: no type 'float8'", "error: no type" },
    { REFUSAL("a.cl:1:2: warning: undefined shift\nint error = 1 << 40;\n    ^~~\n1 warning "
              "generated.\nno luck"),
      "no luck", "undefined shift" },
    { REFUSAL(""),
      "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE (-11), with no reason in the build log",
      "a build is refused with no error in its log" },
};

static uint64_t assert_described(const char *message, const char *title, const char *says)
{
    struct result result = { .phase = PHASE_BUILD };

    result_set(&result, CAUSE_BUILD_REFUSED, "%s", message);
    const struct likely_cause cause = likely_cause_of(&result);
    const struct symptom symptom = symptom_of(&result);
    ck_assert_str_eq(symptom.words, says);
    ck_assert_str_eq(cause.words, title);
    free(symptom.words);
    free(cause.words);
    result_free(&result);
    return cause.key;
}

START_TEST(a_refused_build_is_grouped_and_titled_by_its_reason)
{
    const uint64_t key =
        assert_described(refusals[_i].message, refusals[_i].title, refusals[_i].says);

    for (int i = 0; i < _i; i++)
        ck_assert(key !=
                  assert_described(refusals[i].message, refusals[i].title, refusals[i].says));
}
END_TEST

START_TEST(a_reason_after_many_warnings_is_kept)
{
    struct text log = { 0 };

    for (int i = 0; i < 500; i++)
        text_add(&log, "warning: an unknown pragma is ignored\n");
    text_add(&log, "error: no luck");
    char *shortened = shortened_log(log.data), *message = format_string(REFUSAL("%s"), shortened);
    ck_assert_uint_lt(strlen(shortened), log.length / 2);
    assert_described(message, "error: no luck", "a build is refused with no error in its log");
    free(message);
    free(shortened);
    text_free(&log);
}
END_TEST

TEST_GROUP("verdict")
{
    tcase_add_loop_test(group, an_excuse_covers_only_the_failure_that_it_is_for, 0,
                        COUNT(failures));
    tcase_add_test(group, a_test_that_must_fail_may_not_write_out_of_bounds);
    tcase_add_loop_test(group, a_refused_build_is_grouped_and_titled_by_its_reason, 0,
                        COUNT(refusals));
    tcase_add_test(group, a_reason_after_many_warnings_is_kept);
}
