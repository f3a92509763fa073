/* For LD_PRELOAD: adds each OpenCL call of a process to the file that TRACE names, with its
 * arguments. Objects are numbered as they are made, and data is hashed, so two programs that make
 * the same calls leave the same lines. Left out are the questions about devices, build logs, and
 * the trivial kernel with which a worker starts. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include "suite/runtime/prototype.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_OBJECTS 4096
/* Of an object that was made while starting. No call that has one is traced. */
#define UNKNOWN SIZE_MAX

static const void *objects[MOST_OBJECTS];
static size_t object_count;
static bool starting;
static _Thread_local void **awaited_event;
static cl_platform_id owner; /* of the functions of extensions */

/* From 1; 0 for NULL. */
static size_t id(const void *object)
{
    size_t i = object_count;

    while (i > 0 && objects[i - 1] != object)
        i--;
    return !object ? 0 : i ? i : UNKNOWN;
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
    return value && size == sizeof(cl_mem) && ids(value, 1) != UNKNOWN ? ids(value, 1)
                                                                       : hash(value, size);
}

/* Pairs of a name and a value, up to a name of 0. */
static size_t properties(const cl_queue_properties *list)
{
    size_t count = 0;

    while (list && list[count])
        count += 2;
    return hash(list, count * sizeof *list);
}

static size_t image(const cl_image_desc *d)
{
    const size_t fields[] = { d->image_type,        d->image_width,      d->image_height,
                              d->image_depth,       d->image_array_size, d->image_row_pitch,
                              d->image_slice_pitch, id(d->buffer) };

    return hash(fields, sizeof fields);
}

static size_t sources(const char *const *strings)
{
    starting = strstr(*strings, "void trivial(");
    return text(*strings);
}

static size_t event(void **place)
{
    awaited_event = place;
    return place != NULL;
}

static void begin(const char *name)
{
    starting &= !strstr(name, "clCreateProgram") && !strstr(name, "clCreateContext");
    awaited_event = NULL;
}

static void trace(const char *name, const size_t *values, size_t count)
{
    bool wanted = !starting && getenv("TRACE");

    for (size_t i = 0; i < count; i++)
        wanted &= values[i] != UNKNOWN;
    FILE *file = wanted ? fopen(getenv("TRACE"), "a") : NULL;
    if (!file)
        return;
    fputs(name, file);
    for (size_t i = 0; i < count; i++)
        fprintf(file, " %zu", values[i]);
    fputc('\n', file);
    fclose(file);
}

static cl_int ended(cl_int status)
{
    if (awaited_event)
        made(*awaited_event);
    return status;
}

static void *from_platform(const char *name)
{
    void *(*find)(cl_platform_id, const char *) = __extension__(__typeof__(find))
        dlsym(RTLD_NEXT, "clGetExtensionFunctionAddressForPlatform");

    return find(owner, name);
}

#define SUM_NUMBER(value, length) (size_t)(value)
#define SUM_OBJECT(value, length) id(value)
#define SUM_OBJECTS ids
#define SUM_PRESENCE(value, length) ((value) != NULL)
#define SUM_BYTES hash
#define SUM_STRING(value, length) text(value)
#define SUM_SOURCES(value, length) sources(value)
#define SUM_PROPERTIES(value, length) properties(value)
#define SUM_ARGUMENT argument
#define SUM_IMAGE(value, length) image(value)
#define SUM_EVENT(value, length) event(value)
#define SUM_NOTHING(value, length) 0
#define AS_SUMMARY(index, type, part, summary, length) SUM_##summary(a##index, length)
#define AS_PARAMETER(index, type, ...) type a##index
#define AS_ARGUMENT(index, ...) a##index

#define RETURN_STATUS(call) return ended(call)
#define RETURN_POINTER(call) return made(call)
#define RETURN_NOTHING(call) call

/* `symbol` is the name that the wrapper is exported by. */
#define WRAPPER(symbol, real, result, name, ...)                                                   \
    RESULT_##result traced_##name(EACH_PARAMETER(AS_PARAMETER, __VA_ARGS__)) __asm__(symbol);      \
    RESULT_##result traced_##name(EACH_PARAMETER(AS_PARAMETER, __VA_ARGS__))                       \
    {                                                                                              \
        begin(#name);                                                                              \
        const size_t values[] = { EACH_PARAMETER(AS_SUMMARY, __VA_ARGS__) };                       \
        trace(#name, values, sizeof values / sizeof *values);                                      \
        RETURN_##result((__extension__(POINTER_TO(result, __VA_ARGS__))                            \
                             real)(EACH_PARAMETER(AS_ARGUMENT, __VA_ARGS__)));                     \
    }
#define WRAP_LINKED(result, name, ...)                                                             \
    WRAPPER(#name, dlsym(RTLD_NEXT, #name), result, name, __VA_ARGS__)
#define WRAP_NEWER WRAP_LINKED
#define WRAP_EXTENSION(result, name, ...)                                                          \
    WRAPPER("traced_" #name, from_platform(#name), result, name, __VA_ARGS__)
#define WRAP_HOST(...)
#define FUNCTION(place, ...) WRAP_##place(__VA_ARGS__)
#include "suite/runtime/functions.h"

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *func_name)
{
    char name[128];

    owner = platform;
    snprintf(name, sizeof name, "traced_%s", func_name);
    void *real = from_platform(func_name), *traced = dlsym(RTLD_DEFAULT, name);
    return real && traced ? traced : real;
}
