/* Faults of the runtime: ways to die, and wrong handling of launches, arguments and reads. */
#include "suite/selftest/injector/injector.h"

#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <unistd.h>

bool fault_is(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

bool strikes(const char *name)
{
    const char *once = getenv("FAULT_ONCE");

    if (!fault_is(name) || !program_is_target())
        return false;
    int marker = once ? open(once, O_CREAT | O_EXCL | O_WRONLY, 0666) : -1;
    if (marker >= 0)
        close(marker);
    return !once || marker >= 0;
}

static void segfault(void)
{
    fputs("last words\n", stderr);
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

/* With a child, which a careless supervisor would leave behind. Both end by themselves at last. */
static void hang(void)
{
    signal(SIGTERM, SIG_IGN);
    if (fork() < 0)
        abort();
    for (int second = 0; second < 300; second++)
        sleep(1);
    _exit(EXIT_FAILURE);
}

/* Strikes for segfault-in-PLACE, exit-in-PLACE and hang-in-PLACE; true for error-in-PLACE. */
static bool dies_or_fails(const char *place)
{
    static const char *const ways[] = { "segfault", "exit", "hang", "error" };
    char name[40];
    size_t way = 0;

    for (; way < 4; way++) {
        snprintf(name, sizeof name, "%s-in-%s", ways[way], place);
        if (strikes(name))
            break;
    }
    if (way == 0)
        segfault();
    if (way == 1)
        _exit(EXIT_SUCCESS);
    if (way == 2)
        hang();
    return way == 3;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
    if (fault_is("segfault-in-listing"))
        segfault();
    return REAL(clGetPlatformIDs)(num_entries, platforms, num_platforms);
}

static cl_int answer(const char *text, size_t room, void *value, size_t *size)
{
    if (size)
        *size = strlen(text) + 1;
    if (value)
        snprintf(value, room, "%s", text);
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name,
                         size_t param_value_size, void *param_value, size_t *param_value_size_ret)
{
    if (getenv("FAULT_AS_POCL") && param_name == CL_PLATFORM_NAME)
        return answer("Portable Computing Language", param_value_size, param_value,
                      param_value_size_ret);
    return REAL(clGetPlatformInfo)(platform, param_name, param_value_size, param_value,
                                   param_value_size_ret);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    static const char odd[] = "\"odd\" </script><script>document.title='broken'</script> ]]> # "
                              "SKIP\nnot ok 9\x01\xff */ &amp; '";
    const char *release = getenv("FAULT_AS_POCL"), *failing = getenv("FAULT_QUERY");

    if (failing && strtoul(failing, NULL, 0) == param_name)
        return CL_OUT_OF_HOST_MEMORY;
    if (release && param_name == CL_DRIVER_VERSION)
        return answer(release, param_value_size, param_value, param_value_size_ret);
    if (getenv("FAULT_AS_GPU") && param_name == CL_DEVICE_TYPE && param_value) {
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
        return CL_SUCCESS;
    }
    if (fault_is("no-compiler") && param_name == CL_DEVICE_COMPILER_AVAILABLE && param_value) {
        *(cl_bool *)param_value = CL_FALSE;
        return CL_SUCCESS;
    }
    if (fault_is("no-compiler") &&
        (param_name == CL_DEVICE_OPENCL_C_VERSION || param_name == CL_DEVICE_OPENCL_C_ALL_VERSIONS))
        return CL_INVALID_VALUE;
    if (fault_is("atomics-not-advertised") && param_name == CL_DEVICE_EXTENSIONS)
        return answer("", param_value_size, param_value, param_value_size_ret);
    if (!fault_is("odd-name") || param_name != CL_DEVICE_NAME)
        return REAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                     param_value_size_ret);
    return answer(odd, param_value_size, param_value, param_value_size_ret);
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                      void *user_data)
{
    if (strikes("chatter-in-build"))
        puts("item 0 is noise");
    if (dies_or_fails("build"))
        return CL_BUILD_PROGRAM_FAILURE;
    options = options_for_build(program, options ? options : "");
    return options ? REAL(clBuildProgram)(program, num_devices, device_list, options, pfn_notify,
                                          user_data)
                   : CL_SUCCESS;
}

cl_int clReleaseContext(cl_context context)
{
    return dies_or_fails("release") ? CL_OUT_OF_RESOURCES : REAL(clReleaseContext)(context);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret)
{
    cl_int code = REAL(clGetKernelWorkGroupInfo)(kernel, device, param_name, param_value_size,
                                                 param_value, param_value_size_ret);

    if (param_value && param_name == CL_KERNEL_LOCAL_MEM_SIZE &&
        strikes("local-memory-understated"))
        *(cl_ulong *)param_value -= *(cl_ulong *)param_value / 4;
    if (param_value && param_name == CL_KERNEL_WORK_GROUP_SIZE &&
        strikes("group-limit-not-enforced"))
        *(size_t *)param_value /= 2;
    if (param_value && param_name == CL_KERNEL_COMPILE_WORK_GROUP_SIZE &&
        strikes("required-size-lacks-z"))
        ((size_t *)param_value)[2] = 1;
    return code;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    unsigned char bytes[16];

    if (arg_value && arg_size == sizeof bytes && strikes("vector-argument-cut")) {
        memcpy(bytes, arg_value, sizeof bytes);
        bytes[15] = 0;
        arg_value = bytes;
    }
    if (arg_value && arg_size == sizeof(cl_uint) && loses_arguments(kernel))
        arg_value = memset(bytes, 0, sizeof bytes);
    return set_argument(kernel, arg_index, arg_size, arg_value);
}

struct range {
    size_t offset[3], global[3], local[3];
};

static void bend(struct range *r, cl_uint dims)
{
    size_t groups = r->global[0] / r->local[0], first = r->local[0];

    if (strikes("offset-ignored"))
        memset(r->offset, 0, sizeof r->offset);
    if (strikes("offset-ignored-in-z"))
        r->offset[2] = 0;
    if (strikes("offset-cut-to-16-bits"))
        r->offset[0] &= 0xffff;
    if (groups > 4 && groups % 2 && strikes("last-of-odd-groups-dropped"))
        r->global[0] -= r->local[0];
    if (groups && strikes("partial-group-dropped"))
        r->global[0] = groups * r->local[0];
    if (first > 512 && first % 2 == 0 && strikes("large-group-split"))
        r->local[0] /= 2;
    if (dims == 3 && strikes("local-z-ignored"))
        r->local[2] = 1;
    if (strikes("offset-cut-to-32-bits"))
        r->offset[1] &= UINT32_MAX;
    if (r->global[2] / r->local[2] > 65535 && strikes("groups-in-z-cut-to-16-bits"))
        r->global[2] = (r->global[2] / r->local[2] & 0xffff) * r->local[2];
}

static size_t items_of(const size_t *sizes)
{
    return sizes[0] * sizes[1] * sizes[2];
}

/* What a driver wrongly keeps from a kernel's last launch. */
static void carry_over(struct range *r, cl_kernel kernel, cl_uint dims, bool has_offset)
{
    static _Thread_local struct range last;
    static _Thread_local cl_kernel last_kernel;

    if (kernel == last_kernel && dims == 2 && items_of(r->local) == items_of(last.local) &&
        r->global[0] % last.local[0] == 0 && r->global[1] % last.local[1] == 0 &&
        last.local[2] == 1 && strikes("local-size-kept-for-equal-count"))
        memcpy(r->local, last.local, sizeof r->local);
    if (kernel == last_kernel && dims == 2 && !has_offset &&
        strikes("offset-kept-from-last-launch"))
        memcpy(r->offset, last.offset, sizeof r->offset);
    if (kernel == last_kernel && strikes("groups-kept-from-last-launch"))
        r->global[0] = r->global[0] < last.global[0] ? r->global[0]
                                                     : last.global[0] / r->local[0] * r->local[0];
    last = *r;
    last_kernel = kernel;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    struct range r = { .local = { 1, 1, 1 } };
    cl_int code = CL_SUCCESS;

    if (dies_or_fails("launch"))
        return CL_OUT_OF_RESOURCES;
    if (local_work_size && local_work_size[0] == 3 && strikes("segfault-at-size-3"))
        segfault();
    if (strikes("idle-launch") || launch_is_dropped(local_work_size ? local_work_size[0] : 0))
        return CL_SUCCESS;
    if (strikes("litter"))
        close(open("litter.dot", O_CREAT | O_WRONLY, 0666));
    if (strikes("waits-ignored")) {
        num_events_in_wait_list = 0;
        event_wait_list = NULL;
    }
    if (strikes("chatter"))
        puts("not ok 1 - the driver talks\n{\"type\":\"end\"} ]]> <script> \x01\xff");
    for (cl_uint d = 0; d < work_dim; d++) {
        r.offset[d] = global_work_offset ? global_work_offset[d] : 0;
        r.global[d] = global_work_size[d];
        r.local[d] = local_work_size ? local_work_size[d] : 1;
    }
    bend(&r, work_dim);
    carry_over(&r, kernel, work_dim, global_work_offset);
    set_late_arguments(kernel);
    bend_waits("launch", &num_events_in_wait_list, &event_wait_list);
    for (int times = work_dim == 2 && strikes("2d-launch-runs-twice") ? 2 : 1; times > 0; times--)
        code = REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, r.offset, r.global,
                                            local_work_size ? r.local : NULL,
                                            num_events_in_wait_list, event_wait_list, event);
    /* So that it surely overtakes what it should have waited for. */
    if (code == CL_SUCCESS && event && strikes("waits-ignored"))
        clWaitForEvents(1, event);
    return code;
}

cl_int clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                           size_t offset, size_t size, void *ptr, cl_uint num_events_in_wait_list,
                           const cl_event *event_wait_list, cl_event *event)
{
    if (dies_or_fails("read"))
        return CL_OUT_OF_RESOURCES;
    if (size % 4 && strikes("read-drops-odd-bytes"))
        size -= size % 4;
    bend_waits("read", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueReadBuffer)(command_queue, buffer, blocking_read, offset, size, ptr,
                                     num_events_in_wait_list, event_wait_list, event);
}

void *clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                         cl_map_flags map_flags, size_t offset, size_t size,
                         cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                         cl_event *event, cl_int *errcode_ret)
{
    if (map_flags == CL_MAP_WRITE_INVALIDATE_REGION && strikes("invalidating-map-ignores-offset"))
        offset = 0;
    unsigned char *mapped =
        REAL(clEnqueueMapBuffer)(command_queue, buffer, blocking_map, map_flags, offset, size,
                                 num_events_in_wait_list, event_wait_list, event, errcode_ret);

    if (mapped && size >= 4 && strikes("map-loses-last-word"))
        memset(mapped + size - 4, 0, 4);
    return mapped;
}
