#include "suite/runtime/command.h"

static void report_status(const struct caller *c, struct command k, enum function function,
                          cl_int code)
{
    const struct step *step = k.step;

    if (step->launch.above_limit)
        result_set(c->result, CAUSE_WRONG_STATUS,
                   "a group of %zu items, above CL_KERNEL_WORK_GROUP_SIZE of %zu: expected %s, got "
                   "%s (%d)",
                   step->launch.shape.group_items, k.kernel_limit, cl_error_name(step->statuses[0]),
                   cl_error_name(code), code);
    else
        result_set(c->result, CAUSE_WRONG_STATUS, "%s in step %zu: expected %s (%d)%s, got %s (%d)",
                   function_name(function), k.step_number, cl_error_name(step->statuses[0]),
                   step->statuses[0], step->status_count > 1 ? " or the like" : "",
                   cl_error_name(code), code);
}

void enqueue(const struct caller *c, struct command k, struct call call)
{
    const struct step *step = k.step;
    const char *codes = ", (cl_int[]){";
    bool expected = c->listing;

    if (!step->status_count || has_failed(c)) {
        call_checked(c, NULL, call);
        return;
    }
    for (size_t i = 0; i < step->status_count; i++)
        codes = list_words(c->listing, "%s %d,%s", codes, step->statuses[i],
                           i + 1 < step->status_count ? "" : " 0 })");
    cl_int code = call_within(c, NULL, "must_refuse(", codes, call);
    for (size_t i = 0; i < step->status_count; i++)
        expected |= code == step->statuses[i];
    if (!expected && lacks_memory(code, function_name(call.function)))
        cl_ok(code, function_name(call.function), c->result);
    else if (!expected)
        report_status(c, k, call.function, code);
}
