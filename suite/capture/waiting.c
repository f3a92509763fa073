/* Whether the layer may wait for a launch. It must not where the commands before it, or the device
 * itself, may be waiting for the program. */
#include "suite/capture/layer.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

/* How long a launch may be held up while a user event is not set, and while a callback is due. */
#define GATE_SECONDS 0.05
#define CALLBACK_SECONDS 2.0

static const char held_back[] = "it may be waiting for a user event, a callback or the host";

static atomic_int unset_events, due_callbacks;
static _Thread_local unsigned callback_depth;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER, lock = PTHREAD_MUTEX_INITIALIZER;

/* The latest command that did not end in time, and the queue that it blocks; NULL for all. */
static cl_event stuck;
static cl_command_queue stuck_queue;

static cl_event create_user_event(cl_context context, cl_int *code)
{
    cl_event event = next->clCreateUserEvent(context, code);

    unset_events += event != NULL;
    return event;
}

static cl_int set_user_event(cl_event event, cl_int execution_status)
{
    cl_int status = next->clSetUserEventStatus(event, execution_status);

    unset_events -= status == CL_SUCCESS;
    return status;
}

typedef void CL_CALLBACK event_callback(cl_event event, cl_int status, void *data);

struct callback {
    event_callback *function;
    void *data;
};

static void CL_CALLBACK call_back(cl_event event, cl_int status, void *data)
{
    const struct callback callback = *(struct callback *)data;

    free(data);
    callback_depth++;
    callback.function(event, status, callback.data);
    callback_depth--;
    due_callbacks--;
}

static cl_int set_callback(cl_event event, cl_int when, event_callback *function, void *data)
{
    struct callback *callback = allocate(1, sizeof *callback);

    *callback = (struct callback){ function, data };
    due_callbacks++;
    cl_int status = next->clSetEventCallback(event, when, function ? call_back : NULL, callback);
    if (status != CL_SUCCESS) {
        due_callbacks--;
        free(callback);
    }
    return status;
}

void watch_waiting(cl_icd_dispatch *table)
{
    table->clCreateUserEvent = create_user_event;
    table->clSetUserEventStatus = set_user_event;
    table->clSetEventCallback = set_callback;
}

bool has_ended(cl_event event)
{
    cl_int progress = CL_COMPLETE;

    next->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof progress, &progress,
                         NULL);
    return progress <= CL_COMPLETE;
}

bool ends_within(cl_event event, cl_command_queue queue, double seconds)
{
    const double deadline = now() + seconds;

    next->clFlush(queue);
    while (!has_ended(event) && now() < deadline)
        usleep(100);
    return has_ended(event);
}

void note_stuck(cl_event event, cl_command_queue queue)
{
    next->clRetainEvent(event);
    pthread_mutex_lock(&lock);
    cl_event earlier = stuck;
    stuck = event;
    stuck_queue = queue;
    pthread_mutex_unlock(&lock);
    if (earlier)
        next->clReleaseEvent(earlier);
}

static bool is_stuck(cl_command_queue queue)
{
    pthread_mutex_lock(&lock);
    const bool is = stuck &&
                    (!stuck_queue || (stuck_queue == queue && (unset_events || due_callbacks))) &&
                    !has_ended(stuck);
    pthread_mutex_unlock(&lock);
    return is;
}

/* A callback may want a lock that the program holds while it launches. */
static const char *await_marker(cl_command_queue queue, cl_uint count, const cl_event *waits)
{
    const double deadline = now() + (unset_events ? GATE_SECONDS : CALLBACK_SECONDS);
    cl_event marker = NULL;
    bool ended;

    if (next->clEnqueueMarkerWithWaitList(queue, count, waits, &marker) != CL_SUCCESS)
        return held_back;
    next->clFlush(queue);
    while (!(ended = has_ended(marker) && (unset_events || !due_callbacks)) && now() < deadline)
        usleep(100);
    if (!has_ended(marker))
        note_stuck(marker, queue);
    next->clReleaseEvent(marker);
    return ended ? NULL : held_back;
}

/* Another thread's launch may be stuck behind an event that this thread is about to set. */
static const char *take_turn(void)
{
    for (;;) {
        struct timespec limit;

        clock_gettime(CLOCK_REALTIME, &limit);
        limit.tv_sec++;
        if (pthread_mutex_timedlock(&turn, &limit) == 0)
            return NULL;
        if (unset_events || due_callbacks)
            return held_back;
    }
}

const char *await_turn(cl_command_queue queue, cl_uint count, const cl_event *waits)
{
    const char *obstacle = NULL;

    if (callback_depth)
        return "it comes from the callback of an event, which must not wait";
    if (is_stuck(queue))
        return held_back;
    if (unset_events || due_callbacks)
        obstacle = await_marker(queue, count, waits);
    else if ((count && next->clWaitForEvents(count, waits) != CL_SUCCESS) ||
             next->clFinish(queue) != CL_SUCCESS)
        obstacle = "a command before it has failed";
    return obstacle ? obstacle : take_turn();
}

void end_turn(void)
{
    pthread_mutex_unlock(&turn);
}
