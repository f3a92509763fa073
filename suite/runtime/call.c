#include "suite/runtime/call.h"

#include "suite/runtime/perform.h"

static const char *const names[] = {
#define AS_NAME(name) #name,
    FUNCTIONS(AS_NAME)
#undef AS_NAME
};

const char *function_name(enum function function)
{
    return names[function];
}

bool has_failed(const struct caller *c)
{
    return c->result->cause != CAUSE_NONE;
}

static bool has_error_code(enum function function)
{
    return function != FUNCTION_clSVMAlloc && function != FUNCTION_aligned_alloc;
}

static void list_call(const struct caller *c, const struct variable *made, const char *before,
                      const char *after, struct call call)
{
    struct text line = { 0 };

    if (made)
        text_printf(&line, "%s = ", declaration(c, made));
    text_printf(&line, "%s%s(", before, names[call.function]);
    for (size_t i = 0; i < call.count; i++)
        text_printf(&line, "%s%s", i ? ", " : "", call.operands[i].text);
    list_line(c->listing, "%s%s)%s;", line.data,
              made && has_error_code(call.function) ? ", &code" : "", after);
    text_free(&line);
}

cl_int call_within(const struct caller *c, struct variable *made, const char *before,
                   const char *after, struct call call)
{
    cl_int code = CL_SUCCESS;

    if (c->listing)
        list_call(c, made, before, after, call);
    else if (!made)
        code = perform(call);
    else if (!(made->is.pointer = create_by(call, &code)) && code == CL_SUCCESS)
        code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (made)
        made->set = true;
    return code;
}

void call_checked(const struct caller *c, struct variable *made, struct call call)
{
    char name[64];
    cl_int code =
        has_failed(c) ? CL_SUCCESS : call_within(c, made, made ? "MADE(" : "MUST(", ")", call);

    if (code == CL_SUCCESS)
        return;
    snprintf(name, sizeof name, "%s", names[call.function]);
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

    if (c->listing ? v->set : v->is.pointer != NULL)
        call_anyway(c, (struct call){ function, &object, 1 });
    *v = (struct variable){ 0 };
}
