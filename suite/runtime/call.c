#include "suite/runtime/call.h"

const char *function_name(enum function function)
{
    return function_rows[function].name;
}

bool has_failed(const struct caller *c)
{
    return c->result->cause != CAUSE_NONE;
}

bool exists(const struct caller *c, const struct variable *v)
{
    return c->listing ? v->set : v->is.pointer != NULL;
}

static void list_call(const struct caller *c, const struct variable *made, const char *before,
                      const char *after, struct call call)
{
    struct text line AUTO(text_free) = { 0 };

    if (made)
        text_printf(&line, "%s = ", declaration(c, made));
    text_printf(&line, "%s%s(", before, function_name(call.function));
    for (size_t i = 0; i < call.count; i++)
        text_printf(&line, "%s%s", i ? ", " : "", call.operands[i].text);
    list_line(c->listing, "%s%s)%s;", line.data,
              call.count < function_rows[call.function].parameters ? ", &code" : "", after);
}

cl_int call_within(const struct caller *c, struct variable *made, const char *before,
                   const char *after, struct call call)
{
    const struct function_row *row = &function_rows[call.function];
    struct outcome outcome = { CL_SUCCESS, NULL };

    if (call.count != row->parameters && !(made && call.count + 1 == row->parameters))
        fatal("%s is given %zu operands, which its row does not take", row->name, call.count);
    if (c->listing)
        list_call(c, made, before, after, call);
    else
        outcome = row->perform(c->platform, call.operands);
    if (!made)
        return outcome.code;
    made->is.pointer = outcome.made;
    made->set = true;
    return outcome.made || outcome.code || c->listing ? outcome.code
                                                      : CL_MEM_OBJECT_ALLOCATION_FAILURE;
}

void call_checked(const struct caller *c, struct variable *made, struct call call)
{
    char name[64];
    cl_int code =
        has_failed(c) ? CL_SUCCESS : call_within(c, made, made ? "MADE(" : "MUST(", ")", call);

    if (code == CL_SUCCESS)
        return;
    snprintf(name, sizeof name, "%s", function_name(call.function));
    if (call.function == FUNCTION_clSetKernelArg)
        snprintf(name, sizeof name, "clSetKernelArg for argument %" PRIu64,
                 call.operands[1].number);
    cl_ok(code, name, c->result);
}

void call_host(const struct caller *c, struct call call)
{
    if (!has_failed(c))
        call_anyway(c, call);
}

void call_anyway(const struct caller *c, struct call call)
{
    call_within(c, NULL, "", "", call);
}

void release(const struct caller *c, enum function function, struct variable *v)
{
    const struct operand object = value_of(v);

    if (exists(c, v))
        call_anyway(c, (struct call){ function, &object, 1 });
    *v = (struct variable){ 0 };
}
