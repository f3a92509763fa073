/* For LD_PRELOAD: adds each OpenCL call of a process to the file that TRACE names, with its
 * arguments. Objects are numbered as they are made, and data is hashed, so two programs that make
 * the same calls leave the same lines. Left out are the questions about devices, build logs, and
 * the trivial kernel with which a worker starts. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <dlfcn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_OBJECTS 4096

static const void *objects[MOST_OBJECTS];
static size_t object_count;
static bool starting;

/* From 1; 0 for NULL and for what was made while starting. */
static size_t id(const void *object)
{
    size_t i = object_count;

    while (i > 0 && objects[i - 1] != object)
        i--;
    return object ? i : 0;
}

static void *made(void *object)
{
    if (!starting && object_count < MOST_OBJECTS)
        objects[object_count++] = object;
    return object;
}

static size_t hash(const void *bytes, size_t size)
{
    size_t sum = bytes != NULL;

    for (size_t i = 0; bytes && i < size; i++)
        sum = sum * 131 + ((const unsigned char *)bytes)[i];
    return sum;
}

static size_t text(const char *string)
{
    return hash(string, string ? strlen(string) : 0);
}

/* A list of objects, which are pointers of one kind or another. */
static size_t ids(const void *list, size_t count)
{
    size_t sum = 0;

    for (size_t i = 0; i < count; i++)
        sum = sum * 100 + id(((const void *const *)list)[i]);
    return sum;
}

static size_t argument(const void *value, size_t size)
{
    return value && size == sizeof(cl_mem) && ids(value, 1) ? ids(value, 1) : hash(value, size);
}

/* Pairs of a name and a value, up to a name of 0. */
static size_t properties(const cl_queue_properties *list)
{
    size_t count = 0;

    while (list && list[count])
        count += 2;
    return hash(list, count * sizeof *list);
}

static cl_context begin_program(cl_context context, const char *source)
{
    starting = source && strstr(source, "void trivial(");
    return context;
}

/* The first of the values is the object that the call is about. */
static void trace(const char *name, const size_t *values, size_t count)
{
    FILE *file = starting || !values[0] || !getenv("TRACE") ? NULL : fopen(getenv("TRACE"), "a");

    if (!file)
        return;
    fputs(name, file);
    for (size_t i = 0; i < count; i++)
        fprintf(file, " %zu", values[i]);
    fputc('\n', file);
    fclose(file);
}

#define LIST(...) __VA_ARGS__
#define REAL(name) (__extension__(__typeof__(&name)) dlsym(RTLD_NEXT, #name))
#define TRACE(name, values)                                                                        \
    trace(#name, (size_t[]){ LIST values }, sizeof((size_t[]){ LIST values }) / sizeof(size_t))
#define TRACED(name, parameters, arguments, values)                                                \
    cl_int traced_##name parameters __asm__(#name);                                                \
    cl_int traced_##name parameters                                                                \
    {                                                                                              \
        TRACE(name, values);                                                                       \
        return REAL(name) arguments;                                                               \
    }
#define MAKER(type, name, parameters, arguments, values)                                           \
    type traced_##name parameters __asm__(#name);                                                  \
    type traced_##name parameters                                                                  \
    {                                                                                              \
        TRACE(name, values);                                                                       \
        return made(REAL(name) arguments);                                                         \
    }
#define ON_OBJECT(name, type) TRACED(name, (type a), (a), (id(a)))

#define WAITS cl_uint n, const cl_event *waits, cl_event *event
#define WAITED n, waits, event
#define EVENTS ids(waits, n), event != NULL
#define NOTIFY void(CL_CALLBACK * notify)(cl_program, void *), void *data
/* A command that gives an event has made it. */
#define COMMAND(name, parameters, arguments, values)                                               \
    cl_int traced_##name parameters __asm__(#name);                                                \
    cl_int traced_##name parameters                                                                \
    {                                                                                              \
        TRACE(name, values);                                                                       \
        cl_int code = REAL(name) arguments;                                                        \
        if (event)                                                                                 \
            made(*event);                                                                          \
        return code;                                                                               \
    }

// clang-format off
MAKER(cl_context, clCreateContext,
      (const cl_context_properties *a, cl_uint b, const cl_device_id *c,
       void(CL_CALLBACK *d)(const char *, const void *, size_t, void *), void *e, cl_int *f),
      (a, b, c, d, e, f), (!begin_program(NULL, NULL), a ? (size_t)*a : 0, b))
MAKER(cl_command_queue, clCreateCommandQueue,
      (cl_context a, cl_device_id b, cl_command_queue_properties c, cl_int *d), (a, b, c, d),
      (id(a), (size_t)c))
MAKER(cl_command_queue, clCreateCommandQueueWithProperties,
      (cl_context a, cl_device_id b, const cl_queue_properties *c, cl_int *d), (a, b, c, d),
      (id(a), properties(c)))
MAKER(cl_program, clCreateProgramWithSource,
      (cl_context a, cl_uint b, const char **c, const size_t *d, cl_int *e), (a, b, c, d, e),
      (id(begin_program(a, *c)), b, text(*c), d != NULL))
MAKER(cl_program, clCreateProgramWithIL, (cl_context a, const void *b, size_t c, cl_int *d),
      (a, b, c, d), (id(begin_program(a, NULL)), hash(b, c)))
MAKER(cl_program, clCreateProgramWithBinary,
      (cl_context a, cl_uint b, const cl_device_id *c, const size_t *d, const unsigned char **e,
       cl_int *f, cl_int *g), (a, b, c, d, e, f, g), (id(begin_program(a, NULL)), b))
TRACED(clBuildProgram, (cl_program a, cl_uint b, const cl_device_id *c, const char *d, NOTIFY),
       (a, b, c, d, notify, data), (id(a), b, text(d)))
TRACED(clCompileProgram,
       (cl_program a, cl_uint b, const cl_device_id *c, const char *d, cl_uint e,
        const cl_program *f, const char **g, NOTIFY),
       (a, b, c, d, e, f, g, notify, data), (id(a), b, text(d), e))
MAKER(cl_program, clLinkProgram,
      (cl_context a, cl_uint b, const cl_device_id *c, const char *d, cl_uint e,
       const cl_program *f, NOTIFY, cl_int *g),
      (a, b, c, d, e, f, notify, data, g), (id(a), b, text(d), ids(f, e)))
TRACED(clGetProgramInfo, (cl_program a, cl_program_info b, size_t c, void *d, size_t *e),
       (a, b, c, d, e), (id(a), b, c))
MAKER(cl_kernel, clCreateKernel, (cl_program a, const char *b, cl_int *c), (a, b, c),
      (id(a), text(b)))
TRACED(clGetKernelWorkGroupInfo,
       (cl_kernel a, cl_device_id b, cl_kernel_work_group_info c, size_t d, void *e, size_t *f),
       (a, b, c, d, e, f), (id(a), c, d))
MAKER(cl_mem, clCreateBuffer, (cl_context a, cl_mem_flags b, size_t c, void *d, cl_int *e),
      (a, b, c, d, e), (id(a), (size_t)b, c, hash(d, c)))
MAKER(cl_mem, clCreateSubBuffer,
      (cl_mem a, cl_mem_flags b, cl_buffer_create_type c, const void *d, cl_int *e),
      (a, b, c, d, e), (id(a), (size_t)b, c, hash(d, sizeof(cl_buffer_region))))
MAKER(void *, clSVMAlloc, (cl_context a, cl_svm_mem_flags b, size_t c, cl_uint d), (a, b, c, d),
      (id(a), (size_t)b, c, d))
TRACED(clSetKernelArg, (cl_kernel a, cl_uint b, size_t c, const void *d), (a, b, c, d),
       (id(a), b, c, argument(d, c)))
TRACED(clSetKernelArgSVMPointer, (cl_kernel a, cl_uint b, const void *c), (a, b, c), (id(a), b))
COMMAND(clEnqueueNDRangeKernel,
        (cl_command_queue a, cl_kernel b, cl_uint c, const size_t *d, const size_t *e,
         const size_t *f, WAITS), (a, b, c, d, e, f, WAITED),
        (id(a), id(b), c, hash(d, c * sizeof *d), hash(e, c * sizeof *e), hash(f, c * sizeof *f),
         EVENTS))
COMMAND(clEnqueueWriteBuffer,
        (cl_command_queue a, cl_mem b, cl_bool c, size_t d, size_t e, const void *f, WAITS),
        (a, b, c, d, e, f, WAITED), (id(a), id(b), c, d, e, hash(f, e), EVENTS))
COMMAND(clEnqueueCopyBuffer,
        (cl_command_queue a, cl_mem b, cl_mem c, size_t d, size_t e, size_t f, WAITS),
        (a, b, c, d, e, f, WAITED), (id(a), id(b), id(c), d, e, f, EVENTS))
#define BOX const size_t *d, const size_t *e, const size_t *f, size_t g, size_t h, size_t i, size_t j
#define BOXED hash(d, 3 * sizeof *d), hash(e, 3 * sizeof *e), hash(f, 3 * sizeof *f), g, h, i, j
COMMAND(clEnqueueCopyBufferRect, (cl_command_queue a, cl_mem b, cl_mem c, BOX, WAITS),
        (a, b, c, d, e, f, g, h, i, j, WAITED), (id(a), id(b), id(c), BOXED, EVENTS))
COMMAND(clEnqueueWriteBufferRect, (cl_command_queue a, cl_mem b, cl_bool c, BOX, const void *k, WAITS),
        (a, b, c, d, e, f, g, h, i, j, k, WAITED), (id(a), id(b), c, BOXED, EVENTS))
COMMAND(clEnqueueReadBufferRect, (cl_command_queue a, cl_mem b, cl_bool c, BOX, void *k, WAITS),
        (a, b, c, d, e, f, g, h, i, j, k, WAITED), (id(a), id(b), c, BOXED, EVENTS))
COMMAND(clEnqueueReadBuffer,
        (cl_command_queue a, cl_mem b, cl_bool c, size_t d, size_t e, void *f, WAITS),
        (a, b, c, d, e, f, WAITED), (id(a), id(b), c, d, e, EVENTS))
COMMAND(clEnqueueSVMMemcpy, (cl_command_queue a, cl_bool b, void *c, const void *d, size_t e, WAITS),
        (a, b, c, d, e, WAITED), (id(a), b, e, EVENTS))
MAKER(void *, clEnqueueMapBuffer,
      (cl_command_queue a, cl_mem b, cl_bool c, cl_map_flags d, size_t e, size_t f, WAITS, cl_int *g),
      (a, b, c, d, e, f, WAITED, g), (id(a), id(b), c, (size_t)d, e, f, EVENTS))
COMMAND(clEnqueueUnmapMemObject, (cl_command_queue a, cl_mem b, void *c, WAITS), (a, b, c, WAITED),
        (id(a), id(b), id(c), EVENTS))
COMMAND(clEnqueueFillBuffer,
        (cl_command_queue a, cl_mem b, const void *c, size_t d, size_t e, size_t f, WAITS),
        (a, b, c, d, e, f, WAITED), (id(a), id(b), hash(c, d), e, f, EVENTS))
COMMAND(clEnqueueSVMMemFill, (cl_command_queue a, void *b, const void *c, size_t d, size_t e, WAITS),
        (a, b, c, d, e, WAITED), (id(a), hash(c, d), e, EVENTS))
COMMAND(clEnqueueSVMMap, (cl_command_queue a, cl_bool b, cl_map_flags c, void *d, size_t e, WAITS),
        (a, b, c, d, e, WAITED), (id(a), b, (size_t)c, e, EVENTS))
COMMAND(clEnqueueSVMUnmap, (cl_command_queue a, void *b, WAITS), (a, b, WAITED), (id(a), EVENTS))
COMMAND(clEnqueueMarkerWithWaitList, (cl_command_queue a, WAITS), (a, WAITED), (id(a), EVENTS))
COMMAND(clEnqueueBarrierWithWaitList, (cl_command_queue a, WAITS), (a, WAITED), (id(a), EVENTS))
MAKER(cl_kernel, clCloneKernel, (cl_kernel a, cl_int *b), (a, b), (id(a)))
TRACED(clSetKernelExecInfo, (cl_kernel a, cl_kernel_exec_info b, size_t c, const void *d),
       (a, b, c, d), (id(a), b, c))
TRACED(clGetKernelSubGroupInfo,
       (cl_kernel a, cl_device_id b, cl_kernel_sub_group_info c, size_t d, const void *e, size_t f,
        void *g, size_t *h), (a, b, c, d, e, f, g, h), (id(a), c, hash(e, d), f))
TRACED(clGetEventInfo, (cl_event a, cl_event_info b, size_t c, void *d, size_t *e), (a, b, c, d, e),
       (id(a), b))
TRACED(clWaitForEvents, (cl_uint a, const cl_event *b), (a, b), (ids(b, a)))
MAKER(cl_event, clCreateUserEvent, (cl_context a, cl_int *b), (a, b), (id(a)))
TRACED(clSetUserEventStatus, (cl_event a, cl_int b), (a, b), (id(a), (size_t)b))
ON_OBJECT(clFlush, cl_command_queue)
ON_OBJECT(clFinish, cl_command_queue)
ON_OBJECT(clReleaseEvent, cl_event)
ON_OBJECT(clReleaseMemObject, cl_mem)
ON_OBJECT(clReleaseKernel, cl_kernel)
ON_OBJECT(clReleaseProgram, cl_program)
ON_OBJECT(clReleaseCommandQueue, cl_command_queue)
ON_OBJECT(clReleaseContext, cl_context)

void clSVMFree(cl_context context, void *svm_pointer)
{
    TRACE(clSVMFree, (id(context), id(svm_pointer)));
    REAL(clSVMFree)(context, svm_pointer);
}

/* The functions of extensions come from a platform, and not from the loader. */
static cl_platform_id owner;

#define FROM_PLATFORM(name) REAL(clGetExtensionFunctionAddressForPlatform)(owner, name)
#define EXTENSION(type, name, parameters, arguments, values, afterwards)                           \
    type traced_##name parameters;                                                                 \
    type traced_##name parameters                                                                  \
    {                                                                                              \
        TRACE(name, values);                                                                       \
        type answer = (__extension__(__typeof__(&traced_##name)) FROM_PLATFORM(#name)) arguments;  \
        afterwards;                                                                                \
        return answer;                                                                             \
    }
#define SIZES(list, count) hash(list, (count) * sizeof(size_t))

EXTENSION(void *, clCreateCommandBufferKHR,
          (cl_uint a, const cl_command_queue *b, const void *c, cl_int *d), (a, b, c, d),
          (ids(b, a)), made(answer))
EXTENSION(cl_int, clCommandNDRangeKernelKHR,
          (void *a, cl_command_queue b, const void *c, cl_kernel d, cl_uint e, const size_t *f,
           const size_t *g, const size_t *h, cl_uint i, const cl_uint *j, cl_uint *k, void *l),
          (a, b, c, d, e, f, g, h, i, j, k, l),
          (id(a), id(d), e, SIZES(f, e), SIZES(g, e), SIZES(h, e), i), )
EXTENSION(cl_int, clFinalizeCommandBufferKHR, (void *a), (a), (id(a)), )
EXTENSION(cl_int, clEnqueueCommandBufferKHR, (cl_uint a, cl_command_queue *b, void *c, WAITS),
          (a, b, c, WAITED), (id(c), ids(b, a), EVENTS), if (event) made(*event))
EXTENSION(cl_int, clReleaseCommandBufferKHR, (void *a), (a), (id(a)), )
EXTENSION(cl_int, clGetKernelSuggestedLocalWorkSizeKHR,
          (cl_command_queue a, cl_kernel b, cl_uint c, const size_t *d, const size_t *e, size_t *f),
          (a, b, c, d, e, f), (id(a), id(b), c, SIZES(d, c), SIZES(e, c)), )
// clang-format on

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *func_name)
{
    char name[128];

    owner = platform;
    snprintf(name, sizeof name, "traced_%s", func_name);
    void *real = FROM_PLATFORM(func_name), *traced = dlsym(RTLD_DEFAULT, name);
    return real && traced ? traced : real;
}
