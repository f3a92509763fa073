/* Reported faults of arguments, launches and kernel queries. */
#include "suite/selftest/reported/reported.h"

#define MAX_ARGUMENTS 64
#define MAX_VALUE 128
#define SHIFT 4

struct argument {
    size_t size;
    bool is_local;
    /* Whether a launch has been made since it was set, and then another argument set. */
    bool launched, stale;
    /* The value, behind SHIFT bytes of zero. */
    unsigned char bytes[SHIFT + MAX_VALUE];
};

struct record {
    cl_kernel kernel;
    struct argument arguments[MAX_ARGUMENTS];
    struct record *next;
};

struct launch {
    cl_kernel kernel;
    cl_uint dimensions;
    size_t local[3];
    bool has_offset;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct record *records;
static struct launch latest;

static bool arguments_are_recorded(void)
{
    return selected("local-sizes-lost-on-new-argument") || selected("wide-argument-after-narrow") ||
           selected("local-size-query-omits-arguments");
}

static struct argument *arguments_of(cl_kernel kernel)
{
    pthread_mutex_lock(&lock);
    struct record *record = records;
    while (record && record->kernel != kernel)
        record = record->next;
    if (!record) {
        record = calloc(1, sizeof *record);
        if (!record)
            abort();
        record->kernel = kernel;
        record->next = records;
        records = record;
    }
    pthread_mutex_unlock(&lock);
    return record->arguments;
}

static void forget(cl_kernel kernel)
{
    pthread_mutex_lock(&lock);
    struct record **link = &records;
    while (*link && (*link)->kernel != kernel)
        link = &(*link)->next;
    struct record *record = *link;
    if (record)
        *link = record->next;
    if (latest.kernel == kernel)
        latest.kernel = NULL;
    pthread_mutex_unlock(&lock);
    free(record);
}

cl_int clReleaseKernel(cl_kernel kernel)
{
    cl_uint count = 0;

    if (arguments_are_recorded() || selected("relaunch-keeps-zero-offset"))
        NEXT(clGetKernelInfo)(kernel, CL_KERNEL_REFERENCE_COUNT, sizeof count, &count, NULL);
    if (count == 1)
        forget(kernel);
    return NEXT(clReleaseKernel)(kernel);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    cl_int error = NEXT(clSetKernelArg)(kernel, arg_index, arg_size, arg_value);

    if (error != CL_SUCCESS || arg_index >= MAX_ARGUMENTS || !arguments_are_recorded())
        return error;
    struct argument *arguments = arguments_of(kernel);
    for (cl_uint i = 0; i < MAX_ARGUMENTS; i++)
        arguments[i].stale = arguments[i].launched;
    /* A null value of the size of a cl_mem may be a null buffer. */
    arguments[arg_index] =
        (struct argument){ .size = arg_size, .is_local = !arg_value && arg_size != sizeof(cl_mem) };
    if (arg_value && arg_size <= MAX_VALUE)
        memcpy(arguments[arg_index].bytes + SHIFT, arg_value, arg_size);
    return error;
}

/* Intel's CPU runtime puts each local argument below the one before it. The first gains what the
 * others lose, so that no access leaves local memory. */
static void set_local_sizes(cl_kernel kernel, bool wrong)
{
    struct argument *arguments = arguments_of(kernel);
    cl_uint first = 0;
    size_t lost = 0;

    while (first < MAX_ARGUMENTS && !arguments[first].is_local)
        first++;
    for (cl_uint i = MAX_ARGUMENTS; i-- > first;) {
        if (!arguments[i].is_local)
            continue;
        size_t size = i == first ? arguments[i].size + lost : arguments[i].size;
        if (wrong && i != first && arguments[i].stale) {
            lost += size - 1;
            size = 1;
        }
        NEXT(clSetKernelArg)(kernel, i, size, NULL);
        arguments[i].launched |= !wrong;
    }
}

static void set_wide_values(cl_kernel kernel, bool wrong)
{
    const struct argument *arguments = arguments_of(kernel);

    for (cl_uint i = 1; i < MAX_ARGUMENTS; i++) {
        const struct argument *before = &arguments[i - 1], *argument = &arguments[i];
        bool narrow = !before->is_local && before->size && before->size <= 4;
        bool wide = argument->size == 32 || argument->size == 64 || argument->size == 128;
        if (narrow && wide && !argument->is_local)
            NEXT(clSetKernelArg)(kernel, i, argument->size, argument->bytes + (wrong ? 0 : SHIFT));
    }
}

static void set_arguments(cl_kernel kernel, bool wrong)
{
    if (selected("local-sizes-lost-on-new-argument"))
        set_local_sizes(kernel, wrong);
    if (selected("wide-argument-after-narrow"))
        set_wide_values(kernel, wrong);
}

static bool keeps_zero_offset(cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *local)
{
    struct launch launch = { .kernel = kernel, .dimensions = dimensions };

    for (cl_uint i = 0; i < dimensions && i < 3; i++) {
        launch.local[i] = local ? local[i] : 0;
        launch.has_offset |= offset && offset[i];
    }
    pthread_mutex_lock(&lock);
    bool keeps = latest.kernel == kernel && latest.dimensions == dimensions && !latest.has_offset &&
                 memcmp(latest.local, launch.local, sizeof launch.local) == 0;
    if (!keeps)
        latest = launch;
    pthread_mutex_unlock(&lock);
    return keeps;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    if (selected("relaunch-keeps-zero-offset") &&
        keeps_zero_offset(kernel, work_dim, global_work_offset, local_work_size))
        global_work_offset = NULL;
    set_arguments(kernel, true);
    cl_int error = NEXT(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                                global_work_size, local_work_size,
                                                num_events_in_wait_list, event_wait_list, event);
    set_arguments(kernel, false);
    return error;
}

static void subtract_local_arguments(cl_kernel kernel, cl_ulong *size)
{
    const struct argument *arguments = arguments_of(kernel);

    for (cl_uint i = 0; i < MAX_ARGUMENTS; i++)
        if (arguments[i].is_local && arguments[i].size <= *size)
            *size -= arguments[i].size;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret)
{
    cl_int error = NEXT(clGetKernelWorkGroupInfo)(kernel, device, param_name, param_value_size,
                                                  param_value, param_value_size_ret);

    if (error != CL_SUCCESS || !param_value)
        return error;
    if (selected("local-size-query-omits-arguments") && param_name == CL_KERNEL_LOCAL_MEM_SIZE)
        subtract_local_arguments(kernel, param_value);
    if (selected("binary-loses-required-size") && param_name == CL_KERNEL_COMPILE_WORK_GROUP_SIZE &&
        kernel_is_from_binary(kernel))
        memset(param_value, 0, 3 * sizeof(size_t));
    return error;
}
