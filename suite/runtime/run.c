#include "suite/runtime/run.h"

size_t step_number(const struct run *r, const struct step *step)
{
    return (size_t)(step - r->tc->steps);
}

static void report_status(const struct run *r, const struct step *step, enum function function,
                          cl_int code)
{
    if (step->launch.above_limit)
        result_set(r->c->result, CAUSE_WRONG_STATUS,
                   "a group of %zu items, above CL_KERNEL_WORK_GROUP_SIZE of %zu: expected %s, got "
                   "%s (%d)",
                   step->launch.shape.group_items, kernel_of(r->programs, step)->max_items.is.size,
                   cl_error_name(step->statuses[0]), cl_error_name(code), code);
    else
        result_set(r->c->result, CAUSE_WRONG_STATUS,
                   "%s in step %td: expected %s (%d)%s, got %s (%d)", function_name(function),
                   step - r->tc->steps, cl_error_name(step->statuses[0]), step->statuses[0],
                   step->status_count > 1 ? " or the like" : "", cl_error_name(code), code);
}

void enqueue(const struct run *r, const struct step *step, struct call call)
{
    const struct caller *c = r->c;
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
        report_status(r, step, call.function, code);
}

#define SCRATCH_ALIGNMENT 128

struct variable lend_values(const struct caller *c, const struct array *array, size_t step,
                            size_t index)
{
    struct variable scratch = variable(c, "void *", "scratch%zu_%zu", step, index);
    size_t bytes = array->count * type_size(array->type);

    CREATE(c, &scratch, aligned_alloc, number(c, SCRATCH_ALIGNMENT),
           number(c, (bytes | (SCRATCH_ALIGNMENT - 1)) + 1));
    CALL_HOST(c, memcpy, value_of(&scratch), values(c, array), number(c, bytes));
    return scratch;
}

void spoil_values(const struct caller *c, struct variable *scratch, const struct array *array)
{
    CALL_HOST(c, memset, value_of(scratch), WORD(POISON_BYTE),
              number(c, array->count * type_size(array->type)));
    release(c, FUNCTION_free, scratch);
}
