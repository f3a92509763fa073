/* The host faults that blind.cl lists, for LD_PRELOAD. FAULT=NAME selects one. */
#ifndef BLIND_H
#define BLIND_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <dlfcn.h>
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

#endif
