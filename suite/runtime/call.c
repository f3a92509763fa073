#include "suite/runtime/call.h"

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

/* ---- Operands ---- */

static const char *words(const struct caller *c, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static const char *words(const struct caller *c, const char *format, va_list arguments)
{
    struct text text = { 0 };

    if (!c->listing)
        return NULL;
    text_vprintf(&text, format, arguments);
    return list_keep(c->listing, text_take(&text));
}

struct operand spelled(const struct caller *c, const void *pointer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    struct operand operand = { .pointer = pointer, .text = words(c, format, arguments) };
    va_end(arguments);
    return operand;
}

struct variable variable(const struct caller *c, const char *type, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    struct variable v = { .is.wide = 0, .type = type, .name = words(c, format, arguments) };
    va_end(arguments);
    return v;
}

struct operand number(const struct caller *c, uint64_t value)
{
    return (struct operand){ .number = value, .text = list_words(c->listing, "%" PRIu64, value) };
}

struct operand string(const struct caller *c, const char *text)
{
    struct text literal = { 0 };

    if (!c->listing)
        return (struct operand){ .pointer = text };
    text_add_c_string(&literal, text, strlen(text));
    return (struct operand){ .text = list_keep(c->listing, text_take(&literal)) };
}

struct operand sizes(const struct caller *c, unsigned count, const size_t *values)
{
    const char *text = "(size_t[]){";

    for (unsigned i = 0; i < count; i++)
        text = list_words(c->listing, "%s %zu%s", text, values[i], i + 1 < count ? "," : " }");
    return (struct operand){ .pointer = values, .text = text };
}

static const char *initialiser(const struct caller *c, const struct array *array)
{
    struct text text = { 0 };

    if (!c->listing)
        return NULL;
    add_initialiser(&text, array->type, array->count, array->before);
    return list_keep(c->listing, text_take(&text));
}

struct operand values(const struct caller *c, const struct array *array)
{
    return spelled(c, array->before, "(%s[%zu])%s", c_type(array->type), array->count,
                   initialiser(c, array));
}

struct operand lasting_values(const struct caller *c, const struct array *array, size_t number)
{
    list_line(c->listing, "static const %s written%zu[%zu] = %s;", c_type(array->type), number,
              array->count, initialiser(c, array));
    return spelled(c, array->before, "written%zu", number);
}

struct operand value_of(const struct variable *v)
{
    return (struct operand){ v->is.pointer, v->is.size, v->name };
}

struct operand offset_into(const struct caller *c, const struct variable *v, size_t bytes)
{
    const char *start = v->is.pointer;
    return spelled(c, start ? start + bytes : NULL, "%s + %zu", v->name, bytes);
}

struct operand address_of(const struct caller *c, const struct variable *v)
{
    return spelled(c, &v->is, "&%s", v->name);
}

static const char *declaration(const struct caller *c, const struct variable *v)
{
    return list_words(c->listing, "%s%s%s", v->type, ends_with(v->type, "*") ? "" : " ", v->name);
}

struct operand into(const struct caller *c, struct variable *v)
{
    list_declaration(c->listing, declaration(c, v));
    v->set = true;
    return address_of(c, v);
}

struct operand list_of(const struct caller *c, const struct variable *const *vs, size_t count,
                       void **room)
{
    if (!count)
        return NONE;
    const char *text = list_words(c->listing, "(%s[]){", vs[0]->type);
    for (size_t i = 0; i < count; i++) {
        room[i] = vs[i]->is.pointer;
        text = list_words(c->listing, "%s %s%s", text, vs[i]->name, i + 1 < count ? "," : " }");
    }
    return (struct operand){ .pointer = room, .text = text };
}

/* ---- Making a call ---- */

/* The program links against OpenCL 1.2 alone. */
static any_function *newer(const char *name)
{
    any_function *function = find_function(name);

    if (!function)
        fatal("the OpenCL loader has no %s; install a newer one", name);
    return function;
}

#define NEWER(name) (__extension__(__typeof__(&(name))) newer(#name))
#define P(i) ((void *)call.operands[i].pointer)
#define N(i) (call.operands[i].number)
#define Z(i) ((size_t)N(i))
#define U(i) ((cl_uint)N(i))

static void *create(struct call call, cl_int *code)
{
    switch (call.function) {
    case FUNCTION_clCreateContext:
        return clCreateContext(P(0), U(1), P(2), NULL, P(4), code);
    case FUNCTION_clCreateCommandQueue:
        return clCreateCommandQueue(P(0), P(1), N(2), code);
    case FUNCTION_clCreateProgramWithSource:
        return clCreateProgramWithSource(P(0), U(1), P(2), P(3), code);
    case FUNCTION_clCreateProgramWithIL:
        return NEWER(clCreateProgramWithIL)(P(0), P(1), Z(2), code);
    case FUNCTION_clCreateProgramWithBinary:
        return clCreateProgramWithBinary(P(0), U(1), P(2), P(3), P(4), P(5), code);
    case FUNCTION_clLinkProgram:
        return clLinkProgram(P(0), U(1), P(2), P(3), U(4), P(5), NULL, P(7), code);
    case FUNCTION_clCreateKernel:
        return clCreateKernel(P(0), P(1), code);
    case FUNCTION_clCreateBuffer:
        return clCreateBuffer(P(0), N(1), Z(2), P(3), code);
    case FUNCTION_clCreateSubBuffer:
        return clCreateSubBuffer(P(0), N(1), U(2), P(3), code);
    case FUNCTION_clEnqueueMapBuffer:
        return clEnqueueMapBuffer(P(0), P(1), U(2), N(3), Z(4), Z(5), U(6), P(7), P(8), code);
    case FUNCTION_clCreateUserEvent:
        return clCreateUserEvent(P(0), code);
    case FUNCTION_clSVMAlloc:
        return NEWER(clSVMAlloc)(P(0), N(1), Z(2), U(3));
    case FUNCTION_aligned_alloc:
        return allocate_aligned(Z(0), Z(1));
    default:
        fatal("%s creates nothing", names[call.function]);
    }
}

static cl_int perform(struct call call)
{
    switch (call.function) {
    case FUNCTION_clReleaseContext:
        return clReleaseContext(P(0));
    case FUNCTION_clReleaseCommandQueue:
        return clReleaseCommandQueue(P(0));
    case FUNCTION_clBuildProgram:
        return clBuildProgram(P(0), U(1), P(2), P(3), NULL, P(5));
    case FUNCTION_clCompileProgram:
        return clCompileProgram(P(0), U(1), P(2), P(3), U(4), P(5), P(6), NULL, P(8));
    case FUNCTION_clGetProgramInfo:
        return clGetProgramInfo(P(0), U(1), Z(2), P(3), P(4));
    case FUNCTION_clReleaseProgram:
        return clReleaseProgram(P(0));
    case FUNCTION_clGetKernelWorkGroupInfo:
        return clGetKernelWorkGroupInfo(P(0), P(1), U(2), Z(3), P(4), P(5));
    case FUNCTION_clReleaseKernel:
        return clReleaseKernel(P(0));
    case FUNCTION_clReleaseMemObject:
        return clReleaseMemObject(P(0));
    case FUNCTION_clSetKernelArg:
        return clSetKernelArg(P(0), U(1), Z(2), P(3));
    case FUNCTION_clSetKernelArgSVMPointer:
        return NEWER(clSetKernelArgSVMPointer)(P(0), U(1), P(2));
    case FUNCTION_clEnqueueNDRangeKernel:
        return clEnqueueNDRangeKernel(P(0), P(1), U(2), P(3), P(4), P(5), U(6), P(7), P(8));
    case FUNCTION_clEnqueueWriteBuffer:
        return clEnqueueWriteBuffer(P(0), P(1), U(2), Z(3), Z(4), P(5), U(6), P(7), P(8));
    case FUNCTION_clEnqueueCopyBuffer:
        return clEnqueueCopyBuffer(P(0), P(1), P(2), Z(3), Z(4), Z(5), U(6), P(7), P(8));
    case FUNCTION_clEnqueueReadBuffer:
        return clEnqueueReadBuffer(P(0), P(1), U(2), Z(3), Z(4), P(5), U(6), P(7), P(8));
    case FUNCTION_clEnqueueSVMMemcpy:
        return NEWER(clEnqueueSVMMemcpy)(P(0), U(1), P(2), P(3), Z(4), U(5), P(6), P(7));
    case FUNCTION_clEnqueueUnmapMemObject:
        return clEnqueueUnmapMemObject(P(0), P(1), P(2), U(3), P(4), P(5));
    case FUNCTION_clSetUserEventStatus:
        return clSetUserEventStatus(P(0), (cl_int)N(1));
    case FUNCTION_clReleaseEvent:
        return clReleaseEvent(P(0));
    case FUNCTION_clFlush:
        return clFlush(P(0));
    case FUNCTION_clFinish:
        return clFinish(P(0));
    case FUNCTION_clSVMFree:
        NEWER(clSVMFree)(P(0), P(1));
        return CL_SUCCESS;
    case FUNCTION_free:
        free(P(0));
        return CL_SUCCESS;
    case FUNCTION_memset:
        memset(P(0), (int)N(1), Z(2));
        return CL_SUCCESS;
    case FUNCTION_memcpy:
        memcpy(P(0), P(1), Z(2));
        return CL_SUCCESS;
    default:
        fatal("%s creates something", names[call.function]);
    }
}

/* ---- Making it, or listing it ---- */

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
    else if (!(made->is.pointer = create(call, &code)) && code == CL_SUCCESS)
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
        snprintf(name, sizeof name, "clSetKernelArg for argument %u", U(1));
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
