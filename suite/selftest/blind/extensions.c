/* Faults of unified shared memory and of mutable dispatch. */
#include "blind.h"

#include <CL/cl_ext.h>

#define MAX_UPDATES 16

/* cl_mutable_dispatch_config_khr from version 0.9.2 of its extension, which older headers lack. */
struct update {
    void *command;
    cl_uint arguments, svm_arguments, exec_infos, dimensions;
    const void *argument_list, *svm_list, *exec_info_list;
    const size_t *offset, *global, *local;
};

typedef cl_int (*update_function)(void *, cl_uint, const cl_uint *, const void **);

static _Atomic clSetKernelArgMemPointerINTEL_fn real_set_pointer;
static _Atomic clGetMemAllocInfoINTEL_fn allocation_info;
static _Atomic update_function real_update;

static cl_int set_pointer(cl_kernel kernel, cl_uint index, const void *pointer)
{
    cl_unified_shared_memory_type_intel type = 0;
    cl_context context = NULL;

    NEXT(clGetKernelInfo)(kernel, CL_KERNEL_CONTEXT, sizeof context, &context, NULL);
    if (pointer)
        allocation_info(context, pointer, CL_MEM_ALLOC_TYPE_INTEL, sizeof type, &type, NULL);
    if (type == CL_MEM_TYPE_HOST_INTEL)
        allocation_info(context, pointer, CL_MEM_ALLOC_BASE_PTR_INTEL, sizeof pointer, &pointer,
                        NULL);
    return real_set_pointer(kernel, index, pointer);
}

static cl_int update_commands(void *buffer, cl_uint count, const cl_uint *types, const void **given)
{
    struct update updates[MAX_UPDATES];
    const void *list[MAX_UPDATES];

    if (!count || count > MAX_UPDATES || !types || !given)
        return real_update(buffer, count, types, given);
    for (cl_uint i = 0; i < count; i++) {
        list[i] = given[i];
        if (types[i] || !given[i])
            continue;
        list[i] = memcpy(&updates[i], given[i], sizeof *updates);
        if (updates[i].global)
            updates[i].offset = NULL;
    }
    return real_update(buffer, count, types, list);
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *func_name)
{
    __typeof__(&clGetExtensionFunctionAddressForPlatform) find =
        NEXT(clGetExtensionFunctionAddressForPlatform);
    void *real = find(platform, func_name);

    if (real && selected("usm-host-argument-loses-offset") &&
        strcmp(func_name, "clSetKernelArgMemPointerINTEL") == 0) {
        real_set_pointer = __extension__(clSetKernelArgMemPointerINTEL_fn) real;
        allocation_info =
            __extension__(clGetMemAllocInfoINTEL_fn) find(platform, "clGetMemAllocInfoINTEL");
        return __extension__(void *) set_pointer;
    }
    if (real && selected("update-with-size-keeps-offset") &&
        strcmp(func_name, "clUpdateMutableCommandsKHR") == 0) {
        real_update = __extension__(update_function) real;
        return __extension__(void *) update_commands;
    }
    return real;
}
