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

/* What follows "error" in the first line of a build log that has the word. To be freed. */
static char *first_error(const char *log)
{
    const char *error = strstr(log, "error");
    return format_string("%.*s", error ? (int)strcspn(error, "\n") : 0, error ? error : "");
}

static bool is_beyond_device(enum cause cause)
{
    return cause == CAUSE_CAPABILITY || cause == CAUSE_LIMIT || cause == CAUSE_GROUP_LIMIT;
}

static void restate_users_result(const struct test *test, const struct device *device,
                                 struct result *result)
{
    const struct provider *provider = test->provider;
    /* It is not judged if the device of --against refuses it too. */
    const bool refused = result->cause == CAUSE_BUILD_REFUSED ||
                         (result->cause == CAUSE_NOT_JUDGED && result->phase == PHASE_BUILD);
    char *error = refused && provider->excuse ? first_error(result->message) : NULL,
         *lack = error ? provider->excuse(test, device, error) : NULL,
         *gap =
             result->status == STATUS_PASS && provider->unjudged ? provider->unjudged(test) : NULL;

    if (lack)
        result_set(result, CAUSE_CAPABILITY, "does not build without %s", lack);
    else if (gap)
        result_set(result, CAUSE_NOT_JUDGED, "%s", gap);
    else if ((test->flags & TEST_LAUNCH_OF_PROGRAM) && result->status == STATUS_SKIP &&
             !is_beyond_device(result->cause) && !is_unjudged(result))
        result->cause = CAUSE_NOT_JUDGED;
    free(gap);
    free(lack);
    free(error);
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
