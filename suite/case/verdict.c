#include "suite/case/verdict.h"

static void expect_failure(unsigned flags, struct result *result)
{
    bool of_build = flags & TEST_MUST_NOT_BUILD;

    if (!of_build && !(flags & TEST_MUST_FAIL))
        return;
    if (of_build ? result->cause == CAUSE_BUILD_REFUSED : result->status == STATUS_FAIL)
        result_restate(result, STATUS_PASS, "it failed, as its header expects");
    else if (result->status == STATUS_PASS)
        result_set(result, CAUSE_UNEXPECTED_PASS, "its header expects %s to fail, but it did not",
                   of_build ? "the build" : "it");
}

/* What the spec leaves open is never held against a driver. */
static void withhold_verdict(const struct test *test, const struct device *device,
                             const char *options, struct result *result)
{
    bool older = options && (strstr(options, "-cl-std=CL1") || strstr(options, "-cl-std=CL2"));
    bool open = (test->flags & TEST_FROM_C30) && (older || !(device->has & NEED(C30)));
    bool size_refused = (test->needs & NEED(REQUIRED_SUB_GROUP_SIZE)) &&
                        result->status == STATUS_ERROR && result->phase == PHASE_BUILD;

    /* Whatever a kernel may do when it runs, a compiler must get through it. */
    if (result->phase == PHASE_BUILD &&
        (result->status != STATUS_ERROR || (test->flags & TEST_MAY_BLOCK)))
        return;
    if ((test->flags & TEST_MAY_BLOCK) && result->status == STATUS_PASS)
        result_restate(result, STATUS_NOTE,
                       "it ended with the right values, which is not promised");
    else if ((test->flags & TEST_MAY_BLOCK) && status_is_failure(result->status))
        result_restate(result, STATUS_NOTE, "no progress is promised here: %s", result->message);
    else if (open && status_is_failure(result->status))
        result_restate(result, STATUS_NOTE, "left open before OpenCL 3.0: %s", result->message);
    else if (result->status == STATUS_ERROR && (test->flags & TEST_MAY_BE_REFUSED))
        result_restate(result, STATUS_NOTE, "a device may lack the resources: %s", result->message);
    else if ((result->status == STATUS_ERROR || result->status == STATUS_FAIL) &&
             (test->flags & TEST_LEFT_OPEN))
        result_restate(result, STATUS_NOTE, "left to the implementation: %s", result->message);
    else if (size_refused)
        result_restate(result, STATUS_NOTE, "a compiler may refuse a required sub-group size: %s",
                       result->message);
}

static void restate_users_result(const struct test *test, const struct device *device,
                                 const struct case_options *options, struct result *result)
{
    char *lack = result->cause == CAUSE_BUILD_REFUSED && test->provider->excuse
                     ? test->provider->excuse(test, device)
                     : NULL;

    if (lack)
        result_set(result, CAUSE_CAPABILITY, "does not build, and may need %s", lack);
    else if ((test->flags & TEST_UNANSWERED) && !options->against && result->status == STATUS_PASS)
        result_restate(result, STATUS_NOTE,
                       "it ran to its end, but nothing says what is right; name another device "
                       "with --against");
    free(lack);
}

void restate_result(const struct job *job, const struct device *device,
                    const struct case_options *options, struct result *result)
{
    expect_failure(job->test->flags, result);
    restate_users_result(job->test, device, options, result);
    withhold_verdict(job->test, device, options->build_options, result);
    if (status_is_failure(result->status) && result->cause != CAUSE_COMPILER_FAILED &&
        options->compiler && route_is_offline(job->route, true))
        result_remark(result, "The program came from --compiler, which may be at fault too.");
}
