/* Faults in the order of commands, and in the commands that move memory. */
#include "suite/selftest/injector/injector.h"

static bool is_user_event(cl_event event)
{
    cl_command_type type = 0;

    clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    return type == CL_COMMAND_USER;
}

void bend_waits(const char *command, cl_uint *count, const cl_event **waits)
{
    char fault[40];

    if (!*count)
        return;
    snprintf(fault, sizeof fault, "%s-ignores-waits", command);
    if (strikes(fault) || (*count == 1 && strikes("user-event-ignored") && is_user_event(**waits)))
        *count = 0;
    if (*count > 8 && strikes("wait-list-cut-to-8"))
        *count = 8;
    if (*count == 2 && strikes("second-of-two-waits-ignored"))
        *count = 1;
    if (!*count)
        *waits = NULL;
}

static bool is_out_of_order(cl_command_queue queue)
{
    cl_command_queue_properties properties = 0;

    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    return properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

static cl_int complete_at_once(cl_command_queue queue, cl_event *event)
{
    cl_context context = NULL;
    cl_int code = clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);

    if (event && code == CL_SUCCESS)
        clSetUserEventStatus(*event = clCreateUserEvent(context, &code), CL_COMPLETE);
    return code;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                   const cl_event *event_wait_list, cl_event *event)
{
    if (!num_events_in_wait_list && strikes("marker-overtakes") && is_out_of_order(command_queue))
        return complete_at_once(command_queue, event);
    bend_waits("marker", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueMarkerWithWaitList)(command_queue, num_events_in_wait_list,
                                             event_wait_list, event);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                    const cl_event *event_wait_list, cl_event *event)
{
    if (strikes("barrier-is-a-marker"))
        return clEnqueueMarkerWithWaitList(command_queue, num_events_in_wait_list, event_wait_list,
                                           event);
    bend_waits("barrier", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueBarrierWithWaitList)(command_queue, num_events_in_wait_list,
                                              event_wait_list, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                            size_t offset, size_t size, const void *ptr,
                            cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                            cl_event *event)
{
    bend_waits("write", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueWriteBuffer)(command_queue, buffer, blocking_write, offset, size, ptr,
                                      num_events_in_wait_list, event_wait_list, event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                           size_t src_offset, size_t dst_offset, size_t size,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event)
{
    bend_waits("copy", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueCopyBuffer)(command_queue, src_buffer, dst_buffer, src_offset, dst_offset,
                                     size, num_events_in_wait_list, event_wait_list, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue command_queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event)
{
    if (pattern_size > 64 && strikes("long-pattern-cut"))
        pattern_size = 64;
    bend_waits("fill", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueFillBuffer)(command_queue, buffer, pattern, pattern_size, offset, size,
                                     num_events_in_wait_list, event_wait_list, event);
}

cl_int clEnqueueSVMMemFill(cl_command_queue command_queue, void *svm_ptr, const void *pattern,
                           size_t pattern_size, size_t size, cl_uint num_events_in_wait_list,
                           const cl_event *event_wait_list, cl_event *event)
{
    bend_waits("svm-fill", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueSVMMemFill)(command_queue, svm_ptr, pattern, pattern_size, size,
                                     num_events_in_wait_list, event_wait_list, event);
}

cl_int clWaitForEvents(cl_uint num_events, const cl_event *event_list)
{
    return strikes("host-does-not-wait") ? CL_SUCCESS
                                         : REAL(clWaitForEvents)(num_events, event_list);
}

typedef cl_int replay_function(cl_uint, cl_command_queue *, void *, cl_uint, const cl_event *,
                               cl_event *);
static replay_function *real_replay;

static cl_int replay(cl_uint queue_count, cl_command_queue *queues, void *buffer, cl_uint count,
                     const cl_event *waits, cl_event *event)
{
    bend_waits("replay", &count, &waits);
    return real_replay(queue_count, queues, buffer, count, waits, event);
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *func_name)
{
    void *function = REAL(clGetExtensionFunctionAddressForPlatform)(platform, func_name);

    if (!function || strcmp(func_name, "clEnqueueCommandBufferKHR") != 0)
        return function;
    real_replay = __extension__(replay_function *) function;
    return __extension__(void *) replay;
}
