/* The host faults that reported.cl lists, for LD_PRELOAD. FAULT=NAME selects one. */
#ifndef REPORTED_H
#define REPORTED_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The function that this one stands in for. */
#define NEXT(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))

static inline bool selected(const char *name)
{
    const char *fault = getenv("FAULT");

    return fault && strcmp(fault, name) == 0;
}

bool kernel_is_from_binary(cl_kernel kernel);

#endif
