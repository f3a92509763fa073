#include "suite/cl/context.h"

#include "suite/cl/devices.h"

/* Oclgrind has addresses for 2^16 buffers. */
#define MOST_RETIRED 30000

bool context_open(struct context *c, const struct device *device, struct result *result)
{
    cl_platform_id platform = NULL;
    cl_int code;

    *c = (struct context){ .device = device };
    if (!find_device(device, &platform, &c->id, result))
        return false;

    cl_context_properties properties[] = { CL_CONTEXT_PLATFORM, (cl_context_properties)platform,
                                           0 };
    c->context = clCreateContext(properties, 1, &c->id, NULL, NULL, &code);
    if (!cl_ok(code, "clCreateContext", result))
        return false;
    c->queue = clCreateCommandQueue(c->context, c->id, 0, &code);
    return cl_ok(code, "clCreateCommandQueue", result);
}

static void release_retired(struct context *c)
{
    while (c->retired_count)
        clReleaseMemObject(c->retired[--c->retired_count]);
}

void context_retire(struct context *c, cl_mem buffer)
{
    if (c->retired_count == MOST_RETIRED)
        release_retired(c);
    APPEND(c->retired, c->retired_count, buffer);
}

void context_close(struct context *c)
{
    release_retired(c);
    free(c->retired);
    if (c->queue)
        clReleaseCommandQueue(c->queue);
    if (c->context)
        clReleaseContext(c->context);
}
