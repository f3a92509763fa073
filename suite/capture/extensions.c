/* The functions of extensions go straight to the driver, so the program gets wrappers in their
 * place. One wrapper serves all platforms, and finds the driver by an object of the call. */
#include "suite/capture/layer.h"

#define MOST_DEVICES 64

cl_device_id first_device_of(cl_context context)
{
    cl_device_id devices[MOST_DEVICES] = { NULL };

    if (context)
        next->clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);
    return *devices;
}

cl_device_id device_of_queue(cl_command_queue queue)
{
    cl_device_id device = NULL;

    next->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    return device;
}

/* ISO C has no cast between pointers to objects and to functions. */
union address {
    void *object;
    any_function *function;
};

/* For a call with an object that is not valid. */
static cl_int refuse(void)
{
    return CL_INVALID_VALUE;
}

void *refuse_context(cl_int *code)
{
    if (code)
        *code = CL_INVALID_CONTEXT;
    return NULL;
}

any_function *extension_of_device(cl_device_id device, const char *name)
{
    cl_platform_id platform = NULL;

    next->clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    if (!platform)
        return (any_function *)refuse;
    return (union address){ next->clGetExtensionFunctionAddressForPlatform(platform, name) }
        .function;
}

any_function *extension_of_context(cl_context context, const char *name)
{
    return extension_of_device(first_device_of(context), name);
}

any_function *extension_of_queue(cl_command_queue queue, const char *name)
{
    return extension_of_device(device_of_queue(queue), name);
}

any_function *extension_of_kernel(cl_kernel kernel, const char *name)
{
    cl_context context = NULL;

    next->clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, NULL);
    return extension_of_context(context, name);
}

cl_version extension_version(cl_device_id device, const char *extension)
{
    size_t size = 0;

    next->clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, 0, NULL, &size);
    cl_name_version *all AUTO_FREE = allocate(size + 1, 1);
    next->clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, size, all, NULL);
    for (size_t i = 0; i < size / sizeof *all; i++)
        if (strncmp(all[i].name, extension, sizeof all[i].name) == 0)
            return all[i].version;
    return 0;
}

static void *find_extension(cl_platform_id platform, const char *name)
{
    static const struct extension *const lists[] = { program_extensions, kernel_extensions,
                                                     memory_extensions, writer_extensions,
                                                     command_buffer_extensions };
    void *function = next->clGetExtensionFunctionAddressForPlatform(platform, name);

    for (size_t i = 0; function && i < COUNT(lists); i++)
        for (const struct extension *e = lists[i]; e->name; e++)
            if (same_string(e->name, name))
                return (union address){ .function = e->wrapper }.object;
    return function;
}

void watch_extensions(cl_icd_dispatch *table)
{
    table->clGetExtensionFunctionAddressForPlatform = find_extension;
}
