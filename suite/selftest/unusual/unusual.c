/* For LD_PRELOAD: a correct but unusual driver, in front of a real one. No test may blame it.
 * UNUSUAL names which it plays:
 *
 * - strict wants a blank after -D and a pragma for each sub-group extension, has its own error code
 *   for too large a group, and needs local memory beside each local argument.
 * - minimal has the least of OpenCL 1.2's embedded profile, and refuses all that is beyond it.
 * - unavailable, big-endian and out-of-memory cannot run a case, for that reason.
 *
 * One more is not correct: hollow-3.1 states that version, whatever the real driver lacks of it. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) (__extension__(__typeof__(&(function))) dlsym(RTLD_NEXT, #function))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define LEAST_LOCAL_BYTES 1024
#define LEAST_PARAMETER_BYTES 256
#define LOCAL_OVERHEAD 512
#define MOST_ARGUMENTS 128

static bool plays(const char *name)
{
    const char *wanted = getenv("UNUSUAL");
    return wanted && strcmp(wanted, name) == 0;
}

/* ---- What it says of itself ---- */

static const struct answer {
    const char *driver;
    cl_device_info name;
    const char *text;
    size_t size;
    cl_ulong number;
} answers[] = {
    { "minimal", CL_DEVICE_VERSION, .text = "OpenCL 1.2 minimal" },
    { "minimal", CL_DEVICE_OPENCL_C_VERSION, .text = "OpenCL C 1.2" },
    { "minimal", CL_DEVICE_PROFILE, .text = "EMBEDDED_PROFILE" },
    { "minimal", CL_DEVICE_EXTENSIONS, .text = "" },
    { "minimal", CL_DEVICE_LOCAL_MEM_SIZE, .size = sizeof(cl_ulong), LEAST_LOCAL_BYTES },
    { "minimal", CL_DEVICE_MAX_PARAMETER_SIZE, .size = sizeof(size_t), LEAST_PARAMETER_BYTES },
    { "minimal", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, .size = sizeof(cl_ulong), 1024 },
    { "minimal", CL_DEVICE_MAX_CONSTANT_ARGS, .size = sizeof(cl_uint), 4 },
    { "minimal", CL_DEVICE_MAX_MEM_ALLOC_SIZE, .size = sizeof(cl_ulong), 1 << 20 },
    { "minimal", CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, .size = sizeof(cl_ulong),
      CL_QUEUE_PROFILING_ENABLE },
    { "minimal", CL_DEVICE_SINGLE_FP_CONFIG, .size = sizeof(cl_ulong), CL_FP_ROUND_TO_NEAREST },
    { "unavailable", CL_DEVICE_AVAILABLE, .size = sizeof(cl_bool), CL_FALSE },
    { "big-endian", CL_DEVICE_ENDIAN_LITTLE, .size = sizeof(cl_bool),
      __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ },
    { "hollow-3.1", CL_DEVICE_VERSION, .text = "OpenCL 3.1 hollow" },
};

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    for (const struct answer *a = answers; a < answers + COUNT(answers); a++) {
        const cl_uint narrow = (cl_uint)a->number;
        size_t size = a->text ? strlen(a->text) + 1 : a->size;

        if (a->name != param_name || !plays(a->driver))
            continue;
        if (param_value && param_value_size < size)
            return CL_INVALID_VALUE;
        if (param_value)
            memcpy(param_value,
                   a->text                 ? (const void *)a->text
                   : size == sizeof narrow ? (const void *)&narrow
                                           : &a->number,
                   size);
        if (param_value_size_ret)
            *param_value_size_ret = size;
        return CL_SUCCESS;
    }
    return REAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                 param_value_size_ret);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret)
{
    if (size < 4096 || !plays("out-of-memory"))
        return REAL(clCreateBuffer)(context, flags, size, host_ptr, errcode_ret);
    *errcode_ret = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return NULL;
}

/* ---- Programs ---- */

static bool lacks_a_pragma(const char *source)
{
    static const char *const uses[][2] = {
        { "sub_group_ballot(", "cl_khr_subgroup_ballot : enable" },
        { "sub_group_shuffle_xor(", "cl_khr_subgroup_shuffle : enable" },
        { " sub_group_shuffle_up(", "cl_khr_subgroup_shuffle_relative : enable" },
        { "sub_group_elect(", "cl_khr_subgroup_non_uniform_vote : enable" },
        { "sub_group_non_uniform_reduce", "cl_khr_subgroup_non_uniform_arithmetic : enable" },
        { "sub_group_clustered_reduce", "cl_khr_subgroup_clustered_reduce : enable" },
        { "sub_group_rotate(", "cl_khr_subgroup_rotate : enable" },
    };

    for (size_t i = 0; i < COUNT(uses); i++)
        if (strstr(source, uses[i][0]) && !strstr(source, uses[i][1]))
            return true;
    return false;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    const char *parts[] = { "", *strings };

    if (count > 1)
        return REAL(clCreateProgramWithSource)(context, count, strings, lengths, errcode_ret);
    if (plays("strict") && lacks_a_pragma(*strings))
        parts[0] = "#error an extension is used, but not enabled\n";
    if (plays("minimal"))
        parts[0] = "#undef cl_khr_fp64\n#undef cl_khr_fp16\n#define __EMBEDDED_PROFILE__ 1\n"
                   "#define long no long\n#define ulong no ulong\n#define double no double\n";
    return REAL(clCreateProgramWithSource)(context, 2, parts, NULL, errcode_ret);
}

static bool refuses_options(const char *options)
{
    for (const char *at = options; at && (at = strstr(at, "-D")); at += 2)
        if (at[2] != ' ' && (at == options || at[-1] == ' ') && plays("strict"))
            return true;
    return plays("minimal") && options && (strstr(options, "=CL2") || strstr(options, "=CL3"));
}

static cl_ulong local_bytes_of(cl_kernel kernel)
{
    cl_ulong bytes = 0;

    clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return bytes;
}

static bool has_too_much_local_memory(cl_program program)
{
    cl_kernel kernels[MOST_ARGUMENTS];
    cl_uint count = 0;
    bool found = false;

    if (clCreateKernelsInProgram(program, COUNT(kernels), kernels, &count) != CL_SUCCESS)
        return false;
    for (cl_uint i = 0; i < count; i++) {
        found |= local_bytes_of(kernels[i]) > LEAST_LOCAL_BYTES;
        clReleaseKernel(kernels[i]);
    }
    return found;
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                      void *user_data)
{
    if (refuses_options(options))
        return CL_INVALID_BUILD_OPTIONS;
    cl_int code =
        REAL(clBuildProgram)(program, num_devices, device_list, options, pfn_notify, user_data);
    return code == CL_SUCCESS && plays("minimal") && has_too_much_local_memory(program)
               ? CL_BUILD_PROGRAM_FAILURE
               : code;
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                        const char *options, cl_uint num_input_headers,
                        const cl_program *input_headers, const char **header_include_names,
                        void(CL_CALLBACK *pfn_notify)(cl_program, void *), void *user_data)
{
    if (refuses_options(options))
        return CL_INVALID_COMPILER_OPTIONS;
    return REAL(clCompileProgram)(program, num_devices, device_list, options, num_input_headers,
                                  input_headers, header_include_names, pfn_notify, user_data);
}

/* ---- Launches ---- */

/* Of the kernel whose arguments this thread has set last. */
static _Thread_local struct {
    cl_kernel kernel;
    size_t bytes[MOST_ARGUMENTS];
    bool local[MOST_ARGUMENTS];
} set;

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    if (set.kernel != kernel)
        memset(&set, 0, sizeof set);
    set.kernel = kernel;
    set.bytes[arg_index % MOST_ARGUMENTS] = arg_value ? arg_size : sizeof(cl_mem);
    set.local[arg_index % MOST_ARGUMENTS] = !arg_value;
    return REAL(clSetKernelArg)(kernel, arg_index, arg_size, arg_value);
}

cl_int clReleaseKernel(cl_kernel kernel)
{
    set.kernel = set.kernel == kernel ? NULL : set.kernel;
    return REAL(clReleaseKernel)(kernel);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret)
{
    cl_int code = REAL(clGetKernelWorkGroupInfo)(kernel, device, param_name, param_value_size,
                                                 param_value, param_value_size_ret);
    bool adds = param_value && param_name == CL_KERNEL_LOCAL_MEM_SIZE && set.kernel == kernel &&
                plays("strict");

    for (size_t i = 0; adds && i < MOST_ARGUMENTS; i++)
        *(cl_ulong *)param_value += set.local[i] ? LOCAL_OVERHEAD : 0;
    return code;
}

static bool needs_too_much(cl_command_queue queue, cl_kernel kernel)
{
    cl_device_id device = NULL;
    cl_ulong local_limit = 0;
    size_t bytes = 0;

    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local_limit, &local_limit, NULL);
    for (size_t i = 0; set.kernel == kernel && i < MOST_ARGUMENTS; i++)
        bytes += set.bytes[i];
    return local_bytes_of(kernel) > local_limit ||
           (plays("minimal") && bytes > LEAST_PARAMETER_BYTES);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    size_t limit = 0;

    clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    if (plays("strict") && local_work_size && *local_work_size > limit)
        return CL_INVALID_WORK_ITEM_SIZE;
    if (needs_too_much(command_queue, kernel))
        return CL_OUT_OF_RESOURCES;
    return REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                        global_work_size, local_work_size, num_events_in_wait_list,
                                        event_wait_list, event);
}
