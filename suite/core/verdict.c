#include "suite/core/verdict.h"

#include "suite/core/outside.h"

static void expect_failure(const struct outside *outside, struct result *result)
{
    bool refused = result->status == STATUS_ERROR && starts_with(result->message, "clBuildProgram");

    if (outside->must_not_build ? refused : outside->must_fail && result->status == STATUS_FAIL)
        result_set(result, STATUS_PASS, "it failed, as its header expects");
    else if ((outside->must_not_build || outside->must_fail) && result->status == STATUS_PASS)
        result_set(result, STATUS_FAIL, "its header expects %s to fail, but it did not",
                   outside->must_not_build ? "the build" : "it");
}

/* What the spec leaves open is never held against a driver. */
static void withhold_verdict(const struct test *test, const struct device *device,
                             const char *options, struct result *result)
{
    bool older = options && (strstr(options, "-cl-std=CL1") || strstr(options, "-cl-std=CL2"));
    bool open = (test->flags & TEST_FROM_C30) && (older || !(device->has & NEED_C30));
    bool size_refused = (test->needs & NEED_REQUIRED_SUB_GROUP_SIZE) &&
                        result->status == STATUS_ERROR && result->phase == PHASE_BUILD;

    /* Whatever a kernel may do when it runs, a compiler must get through it. */
    if (result->phase == PHASE_BUILD &&
        (result->status != STATUS_ERROR || (test->flags & TEST_MAY_BLOCK)))
        return;
    if ((test->flags & TEST_MAY_BLOCK) && result->status == STATUS_PASS)
        result_set(result, STATUS_NOTE, "it ended with the right values, which is not promised");
    else if ((test->flags & TEST_MAY_BLOCK) && status_is_failure(result->status))
        result_set(result, STATUS_NOTE, "no progress is promised here: %s", result->message);
    else if (open && status_is_failure(result->status))
        result_set(result, STATUS_NOTE, "left open before OpenCL 3.0: %s", result->message);
    else if (size_refused)
        result_set(result, STATUS_NOTE, "a compiler may refuse a required sub-group size: %s",
                   result->message);
}

void restate_result(const struct test *test, const struct device *device, const char *options,
                    struct result *result)
{
    if (test->outside)
        expect_failure(test->outside, result);
    withhold_verdict(test, device, options, result);
}
