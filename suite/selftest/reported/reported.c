/* Reported faults of order and of programs. */
#include "suite/selftest/reported/reported.h"

#define MAX_LOADED 256

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cl_program loaded[MAX_LOADED];
static size_t loaded_count;

/* NULL for a user event. */
static cl_command_queue queue_of(cl_event event)
{
    cl_command_queue queue = NULL;

    NEXT(clGetEventInfo)(event, CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, NULL);
    return queue;
}

static cl_int enqueue_wait(__typeof__(&clEnqueueMarkerWithWaitList) enqueue, cl_command_queue queue,
                           cl_uint count, const cl_event *waits, cl_event *event)
{
    bool strikes = selected("barrier-skips-other-queues") && count && waits;
    cl_event *kept = strikes ? calloc(count, sizeof *kept) : NULL;
    cl_uint left = 0;

    if (!kept)
        return enqueue(queue, count, waits, event);
    for (cl_uint i = 0; i < count; i++) {
        cl_command_queue owner = queue_of(waits[i]);
        if (!owner || owner == queue)
            kept[left++] = waits[i];
    }
    cl_int error = enqueue(queue, left, left ? kept : NULL, event);
    free(kept);
    return error;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                   const cl_event *event_wait_list, cl_event *event)
{
    return enqueue_wait(NEXT(clEnqueueMarkerWithWaitList), command_queue, num_events_in_wait_list,
                        event_wait_list, event);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                    const cl_event *event_wait_list, cl_event *event)
{
    return enqueue_wait(NEXT(clEnqueueBarrierWithWaitList), command_queue, num_events_in_wait_list,
                        event_wait_list, event);
}

static bool is_pending_user_event(cl_event event)
{
    cl_int status = CL_COMPLETE;

    NEXT(clGetEventInfo)(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status > CL_COMPLETE && !queue_of(event);
}

cl_int clWaitForEvents(cl_uint num_events, const cl_event *event_list)
{
    bool strikes = selected("host-wait-skips-user-events") && num_events && event_list;
    cl_event *kept = strikes ? calloc(num_events, sizeof *kept) : NULL;
    cl_uint left = 0;

    if (!kept)
        return NEXT(clWaitForEvents)(num_events, event_list);
    for (cl_uint i = 0; i < num_events; i++)
        if (!is_pending_user_event(event_list[i]))
            kept[left++] = event_list[i];
    cl_int error = left ? NEXT(clWaitForEvents)(left, kept) : CL_SUCCESS;
    free(kept);
    return error;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *device_list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret)
{
    cl_program program = NEXT(clCreateProgramWithBinary)(context, num_devices, device_list, lengths,
                                                         binaries, binary_status, errcode_ret);

    pthread_mutex_lock(&lock);
    loaded[loaded_count++ % MAX_LOADED] = program;
    pthread_mutex_unlock(&lock);
    return program;
}

bool kernel_is_from_binary(cl_kernel kernel)
{
    cl_program program = NULL;
    size_t source_size = 0;
    bool found = false;

    NEXT(clGetKernelInfo)(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    /* A program from source may have taken the address of a released one. */
    NEXT(clGetProgramInfo)(program, CL_PROGRAM_SOURCE, 0, NULL, &source_size);
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < MAX_LOADED; i++)
        found |= loaded[i] == program;
    pthread_mutex_unlock(&lock);
    return found && source_size <= 1;
}

/* Whether the program has been built; if so, `options` gets the options of that build. */
static bool earlier_options(cl_program program, char *options, size_t size)
{
    __typeof__(&clGetProgramBuildInfo) query = NEXT(clGetProgramBuildInfo);
    cl_build_status status = CL_BUILD_NONE;
    cl_device_id devices[16] = { NULL };

    NEXT(clGetProgramInfo)(program, CL_PROGRAM_DEVICES, sizeof devices, devices, NULL);
    query(program, devices[0], CL_PROGRAM_BUILD_STATUS, sizeof status, &status, NULL);
    return status == CL_BUILD_SUCCESS &&
           query(program, devices[0], CL_PROGRAM_BUILD_OPTIONS, size, options, NULL) == CL_SUCCESS;
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options,
                      void(CL_CALLBACK *pfn_notify)(cl_program program, void *user_data),
                      void *user_data)
{
    char earlier[4096];

    if (selected("rebuild-keeps-old-defines") && options && strstr(options, "-D") &&
        earlier_options(program, earlier, sizeof earlier) && strstr(earlier, "-D"))
        options = earlier;
    return NEXT(clBuildProgram)(program, num_devices, device_list, options, pfn_notify, user_data);
}
