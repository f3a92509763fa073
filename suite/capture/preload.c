/* Takes the layer in where the program's loader does not. It is preloaded into every process of the
 * program, so it depends on the C library alone, and does nothing before the first call of OpenCL.
 * It has the names of the functions that the layer wraps, and gives them out through `dlsym` too.
 */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#pragma GCC visibility push(default)
#include <dlfcn.h>
#pragma GCC visibility pop

#include "suite/base/symbols.h"
#include "suite/capture/rows.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Every loader has both. A library that forwards some calls to one hardly has the second. */
#define SAMPLE "clEnqueueNDRangeKernel"
#define RARE_SAMPLE "clUnloadPlatformCompiler"

static cl_icd_dispatch loader, in_use;
static void *_Atomic loaders_handle;

struct row {
    const char *name;
    void **in_loader, **in_use;
    void *own; /* NULL unless it is wrapped */
};

/* own_NAME has the type of NAME, and is exported as that. */
#define WRAPPED(type, name, ...)                                                                   \
    __attribute__((visibility("default"))) __typeof__(name) own_##name __asm__(#name);
#define CALLED(name)
#include "suite/capture/calls.h"
WRAPPED(void, clSVMFree, ())
#undef WRAPPED
#undef CALLED

#define ROW_OF(name, own) { #name, (void **)&loader.name, (void **)&in_use.name, own },
#define WRAPPED(type, name, ...) ROW_OF(name, __extension__(void *) own_##name)
#define CALLED(name) ROW_OF(name, NULL)
static const struct row rows[] = {
#include "suite/capture/calls.h"
    WRAPPED(void, clSVMFree, ()){ NULL, NULL, NULL, NULL }
};
#undef WRAPPED
#undef CALLED

/* A loader that takes layers has done so at its first call. */
static void take_layer_in(void)
{
    const char *path = getenv(LAYER_VARIABLE);
    void *next = real_dlsym()(RTLD_NEXT, SAMPLE), *handle = loaders_handle,
         *layer = path ? dlopen(path, RTLD_NOW) : NULL;
    pfn_clInitLayer init = layer ? __extension__(pfn_clInitLayer)
                                       real_dlsym()(layer, "clcheck_init_unless_in_use")
                                 : NULL;
    const cl_icd_dispatch *layered = NULL;
    cl_uint count = 0;

    if (!next && !handle)
        handle = library_with(RARE_SAMPLE);
    for (const struct row *r = rows; r->name && (next || handle); r++)
        *r->in_loader = real_dlsym()(next ? RTLD_NEXT : handle, r->name);
    if (loader.clGetPlatformIDs && init && real_dlsym()(next ? RTLD_NEXT : handle, RARE_SAMPLE) &&
        loader.clGetPlatformIDs(0, NULL, &count) == CL_SUCCESS)
        init(sizeof loader / sizeof(void *), &loader, &count, &layered);
    in_use = layered ? *layered : loader;
    for (const struct row *r = rows; r->name; r++)
        *r->in_use = *r->in_loader ? *r->in_use : NULL;
    dlerror();
}

static const cl_icd_dispatch *table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, take_layer_in);
    return &in_use;
}

/* A program that seeks a function among all its libraries may find one that its loader lacks. */
#define WRAPPED(type, name, parameters, ...)                                                       \
    type own_##name parameters                                                                     \
    {                                                                                              \
        return table()->name ? table()->name(__VA_ARGS__)                                          \
                             : _Generic((type)0, cl_int                                            \
                                        : CL_INVALID_OPERATION, default                            \
                                        : NULL);                                                   \
    }
#define CALLED(name)
#include "suite/capture/calls.h"

void own_clSVMFree(cl_context context, void *pointer)
{
    if (table()->clSVMFree)
        table()->clSVMFree(context, pointer);
}

/* The first library that the program asks is taken for its loader. That then stays loaded. If calls
 * go to another already, that one only forwards them, and is now asking for the real function. */
static void *find_wrapped(void *handle, const struct row *row)
{
    void *found = real_dlsym()(handle, row->name), *first = NULL;
    Dl_info place;

    if (!found || found == row->own ||
        (loader.clEnqueueNDRangeKernel && *row->in_loader != found) || !dladdr(found, &place))
        return found;
    void *library = dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    const bool is_loader =
        library &&
        (atomic_compare_exchange_strong(&loaders_handle, &first, library) || first == library);
    const void *linked = real_dlsym()(RTLD_NEXT, row->name);

    dlerror();
    return (linked ? linked == found : is_loader) ? row->own : found;
}

/* RTLD_NEXT and RTLD_DEFAULT depend on the caller, so the last call must be a jump. A sanitizer
 * asks with them before its own strcmp can be called. */
#ifdef __clang__
#define AS_A_JUMP __attribute__((musttail))
#else
#define AS_A_JUMP
__attribute__((optimize("O2")))
#endif
void *dlsym(void *handle, const char *name)
{
    for (const struct row *row = rows; row->name && handle != RTLD_NEXT && handle != RTLD_DEFAULT;
         row++)
        if (row->own && strcmp(row->name, name) == 0)
            return find_wrapped(handle, row);
    AS_A_JUMP return real_dlsym()(handle, name);
}
