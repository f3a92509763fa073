/* From what happened to what it means for this test. */
#include "suite/result/judge.h"

#include "suite/result/likely_cause.h"

static bool has_wrong_value(const struct result *result)
{
    return result->cause == CAUSE_WRONG_VALUE || result->cause == CAUSE_DIFFERS;
}

static void expect_failure(unsigned flags, struct result *result)
{
    bool of_build = flags & TEST_MUST_NOT_BUILD;

    if (!of_build && !(flags & TEST_MUST_FAIL))
        return;
    if (of_build ? result->cause == CAUSE_BUILD_REFUSED
                 : result->status == STATUS_FAIL && has_wrong_value(result))
        result_restate(result, STATUS_PASS, "it failed, as its header expects");
    else if (result->status == STATUS_PASS)
        result_set(result, CAUSE_UNEXPECTED_PASS, "its header expects %s to fail, but it did not",
                   of_build ? "the build" : "it");
}

/* `start` is that of the message, which cl_ok begins with the call's name and its error. */
static bool call_failed(const struct result *result, const char *start)
{
    return result->cause == CAUSE_CALL_FAILED && starts_with(result->message, start);
}

/* `phrases` ends with NULL. */
static bool is_refused_with(const struct result *result, const char *const *phrases)
{
    char *reason AUTO_FREE =
        result->cause == CAUSE_BUILD_REFUSED ? reason_for_refusal(result->message) : NULL;
    bool found = false;

    while (reason && !found && *phrases)
        found = strcasestr(reason, *phrases++);
    return found;
}

/* After the launch, CL_OUT_OF_RESOURCES is how drivers tell of a kernel's bad access. */
static bool lacks_resources(const struct result *result)
{
    static const char *const phrases[] = { "too large",  "too big",      "too much",
                                           "exceed",     "overflow",     "out of memory",
                                           "not enough", "insufficient", "resources",
                                           NULL };

    return result->cause == CAUSE_NO_MEMORY || is_refused_with(result, phrases) ||
           (result->cause == CAUSE_BUILD_REFUSED &&
            strstr(result->message, " returned CL_OUT_OF_RESOURCES")) ||
           call_failed(result, "clSetKernelArg returned CL_OUT_OF_RESOURCES") ||
           call_failed(result, "clEnqueueNDRangeKernel returned CL_OUT_OF_RESOURCES");
}

/* cl_intel_required_subgroup_size lets a kernel fail to compile with a size that the device lists.
 */
static bool refuses_sub_group_size(const struct result *result)
{
    static const char *const phrases[] = { "sub-group size",      "subgroup size", "sub group size",
                                           "reqd_sub_group_size", "SIMD",          NULL };

    return is_refused_with(result, phrases);
}

/* Whether the kernel may have caused the failure by running. Whatever it may do then, a driver must
 * compile it and take its arguments. */
static bool follows_launch(const struct result *result)
{
    return result->phase > PHASE_BUILD && result->cause != CAUSE_NO_MEMORY &&
           !call_failed(result, "clCreate") && !call_failed(result, "clSet");
}

/* A kernel that makes no progress hangs, or gives up and leaves other values. Off the CPU a
 * watchdog may also end it, and the context or the process with it. */
static bool may_lack_progress(const struct device *device, const struct result *result)
{
    return follows_launch(result) && (result->status == STATUS_TIMEOUT || has_wrong_value(result) ||
                                      (!device->cpu && result->status != STATUS_FAIL));
}

/* Why the spec allows this failure of this test, or NULL. Each excuse covers only the ways of
 * failing that its reason explains. */
static const char *excuse_for(const struct test *test, const struct device *device,
                              const char *options, const struct result *result)
{
    const bool before_c30 =
        !device_has(device, NEED(C30)) ||
        (options && (strstr(options, "-cl-std=CL1") || strstr(options, "-cl-std=CL2")));

    if ((test->flags & TEST_MAY_BLOCK) && may_lack_progress(device, result))
        return "no progress is promised here";
    if ((test->flags & TEST_FROM_C30) && before_c30 && follows_launch(result))
        return "left open before OpenCL 3.0";
    if ((test->flags & TEST_MAY_BE_REFUSED) && lacks_resources(result))
        return "a device may lack the resources";
    if (((test->flags & TEST_LEFT_OPEN) && has_wrong_value(result)) ||
        ((test->flags & TEST_SIZE_LEFT_OPEN) &&
         call_failed(result, "clSetKernelArg returned CL_INVALID_ARG_SIZE")) ||
        ((test->flags & TEST_MAY_NOT_BUILD) && result->cause == CAUSE_BUILD_REFUSED))
        return "left to the implementation";
    if (caps_have(test_needs(test), NEED(REQUIRED_SUB_GROUP_SIZE)) &&
        refuses_sub_group_size(result))
        return "a compiler may refuse a required sub-group size";
    return NULL;
}

/* What the spec leaves open is never held against a driver. */
static void withhold_verdict(const struct test *test, const struct device *device,
                             const char *options, struct result *result)
{
    const char *excuse =
        status_is_failure(result->status) ? excuse_for(test, device, options, result) : NULL;

    if (excuse)
        result_restate(result, STATUS_NOTE, "%s: %s", excuse, result->message);
    else if ((test->flags & TEST_MAY_BLOCK) && result->status == STATUS_PASS)
        result_restate(result, STATUS_NOTE,
                       "it ended with the right values, which is not promised");
}

/* Whether the user's test was skipped for a reason that does not lie in the device. */
static bool is_gap_of_ours(const struct test *test, const struct result *result)
{
    if (test->flags & TEST_LAUNCH_OF_PROGRAM)
        return result->status == STATUS_SKIP && result->cause != CAUSE_CAPABILITY &&
               result->cause != CAUSE_LIMIT && result->cause != CAUSE_GROUP_LIMIT &&
               !is_unjudged(result);
    return test_is_users(test) && result->cause == CAUSE_TOOLS;
}

static void restate_users_result(const struct test *test, const struct device *device,
                                 struct result *result)
{
    const struct provider *provider = test->provider;
    /* It is not judged if the device of --against refuses it too. */
    const bool refused = result->cause == CAUSE_BUILD_REFUSED ||
                         (result->cause == CAUSE_NOT_JUDGED && result->phase == PHASE_BUILD);
    const char *line =
        refused && strstr(result->message, "error") ? strstr(result->message, "error") : "";
    char *error AUTO_FREE = refused && provider->excuse
                                ? format_string("%.*s", (int)strcspn(line, "\n"), line)
                                : NULL,
                *lack AUTO_FREE = error ? provider->excuse(test, device, error) : NULL,
                *gap AUTO_FREE = result->status == STATUS_PASS && provider->unjudged
                                     ? provider->unjudged(test)
                                     : NULL;

    if (lack)
        result_set(result, CAUSE_CAPABILITY, "does not build without %s", lack);
    else if (gap)
        result_set(result, CAUSE_NOT_JUDGED, "%s", gap);
    else if (is_gap_of_ours(test, result))
        result->cause = CAUSE_NOT_JUDGED;
}

void restate_result(const struct job *job, const struct device *device,
                    const struct case_options *options, struct result *result)
{
    expect_failure(job->test->flags, result);
    restate_users_result(job->test, device, result);
    withhold_verdict(job->test, device, options->build_options, result);
    if (status_is_failure(result->status) && result->cause != CAUSE_COMPILER_FAILED &&
        options->compiler && route_is_offline(job->route, true))
        result_remark(result, "The program came from --compiler, which may be at fault too.");
}
