/* Faults in how arguments and memory reach a kernel. */
#include "suite/selftest/injector/injector.h"

#include <stdint.h>
#include <unistd.h>

#define LARGEST_ARGUMENT 4096

static struct {
    cl_kernel kernel;
    cl_uint index;
    size_t size;
    const void *value;
} late;

void set_late_arguments(cl_kernel kernel)
{
    if (late.kernel == kernel)
        REAL(clSetKernelArg)(kernel, late.index, late.size, late.value);
    late.kernel = NULL;
}

static void bend_value(unsigned char *bytes, cl_uint index, size_t size)
{
    if (size == 128 && strikes("widest-vector-cut"))
        memset(bytes + 64, 0, 64);
    if (size > 2 && size % 2 && strikes("odd-struct-loses-last-byte"))
        bytes[size - 1] = 0;
    if (size > 2048 && strikes("large-struct-cut"))
        memset(bytes + 2048, 0, size - 2048);
    if (size == 4 && index >= 64 && strikes("late-arguments-lost"))
        memset(bytes, 0, size);
    if (size == 1 && index > 5 && strikes("late-char-loses-sign"))
        bytes[0] &= 127;
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    static _Thread_local cl_mem last_buffer;
    static _Thread_local cl_kernel last_kernel;
    unsigned char bytes[LARGEST_ARGUMENT];

    if (size == 20 && value && strikes("struct-read-at-launch"))
        late.kernel = kernel, late.index = index, late.size = size, late.value = value;
    if (size == sizeof(cl_mem) && index == 1 && strikes("null-keeps-last-buffer")) {
        bool null = !value || !*(const cl_mem *)value;

        if (null && last_kernel == kernel && last_buffer) {
            last_buffer = NULL;
            return CL_SUCCESS;
        }
        last_kernel = kernel;
        last_buffer = null ? NULL : *(const cl_mem *)value;
    }
    if (index == 1 && strikes("threads-share-a-kernel"))
        usleep(100);
    if (value && size <= sizeof bytes) {
        bend_value(memcpy(bytes, value, size), index, size);
        value = bytes;
    }
    return REAL(clSetKernelArg)(kernel, index, size, value);
}

cl_kernel clCloneKernel(cl_kernel source_kernel, cl_int *errcode_ret)
{
    if (!strikes("clone-is-the-original"))
        return REAL(clCloneKernel)(source_kernel, errcode_ret);
    *errcode_ret = clRetainKernel(source_kernel);
    return source_kernel;
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret)
{
    static _Atomic(cl_kernel) shared;

    if (gettid() == getpid() || !strikes("threads-share-a-kernel"))
        return REAL(clCreateKernel)(program, kernel_name, errcode_ret);
    if (!shared)
        shared = REAL(clCreateKernel)(program, kernel_name, errcode_ret);
    *errcode_ret = clRetainKernel(shared);
    return shared;
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint arg_index, const void *arg_value)
{
    if (strikes("svm-pointer-rounded-down"))
        arg_value = (const char *)arg_value - (uintptr_t)arg_value % 16;
    return REAL(clSetKernelArgSVMPointer)(kernel, arg_index, arg_value);
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags,
                         cl_buffer_create_type buffer_create_type, const void *buffer_create_info,
                         cl_int *errcode_ret)
{
    cl_buffer_region region = *(const cl_buffer_region *)buffer_create_info;
    cl_mem_flags whole = 0;

    clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof whole, &whole, NULL);
    if ((whole & CL_MEM_ALLOC_HOST_PTR) && strikes("part-of-host-memory-starts-at-0"))
        region.origin = 0;
    return REAL(clCreateSubBuffer)(buffer, flags, buffer_create_type, &region, errcode_ret);
}

cl_int clGetKernelSubGroupInfo(cl_kernel in_kernel, cl_device_id in_device,
                               cl_kernel_sub_group_info param_name, size_t input_value_size,
                               const void *input_value, size_t param_value_size, void *param_value,
                               size_t *param_value_size_ret)
{
    if (param_name == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE &&
        strikes("host-counts-sub-groups-in-x"))
        input_value_size = sizeof(size_t);
    return REAL(clGetKernelSubGroupInfo)(in_kernel, in_device, param_name, input_value_size,
                                         input_value, param_value_size, param_value,
                                         param_value_size_ret);
}
