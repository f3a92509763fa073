/* Launches. One that is recorded runs alone and to its end before its call returns, so that the
 * memory before and after it is its own. Where the program could not go on if that call blocked,
 * the launch is passed on and named as skipped. */
#include "suite/capture/layer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* How long a launch may be held up while a user event is not set. */
#define PATIENCE_SECONDS 0.05

static const char held_back[] = "it may be waiting for a user event";

struct launch {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dims;
    const size_t *offset, *global, *local;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
};

/* ---- When the host must not wait ---- */

static atomic_int unset_events;
static _Thread_local unsigned callback_depth;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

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
}

static cl_int set_callback(cl_event event, cl_int when, event_callback *function, void *data)
{
    struct callback *callback = allocate(1, sizeof *callback);

    *callback = (struct callback){ function, data };
    cl_int status = next->clSetEventCallback(event, when, function ? call_back : NULL, callback);
    if (status != CL_SUCCESS)
        free(callback);
    return status;
}

static cl_int progress_of(cl_event event)
{
    cl_int progress = CL_INVALID_EVENT;

    next->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof progress, &progress,
                         NULL);
    return progress;
}

/* Waits for all that the launch would wait for. */
static const char *await_predecessors(const struct launch *l)
{
    const double deadline = now() + PATIENCE_SECONDS;
    cl_event marker = NULL;

    if (!unset_events)
        return (l->wait_count && next->clWaitForEvents(l->wait_count, l->waits) != CL_SUCCESS) ||
                       next->clFinish(l->queue) != CL_SUCCESS
                   ? "a command before it has failed"
                   : NULL;
    if (next->clEnqueueMarkerWithWaitList(l->queue, l->wait_count, l->waits, &marker) != CL_SUCCESS)
        return held_back;
    next->clFlush(l->queue);
    while (progress_of(marker) > CL_COMPLETE && now() < deadline)
        usleep(100);
    const bool complete = progress_of(marker) == CL_COMPLETE;
    next->clReleaseEvent(marker);
    return complete ? NULL : held_back;
}

/* Another thread's launch may be stuck behind an event that this thread is about to set. */
static const char *await_turn(void)
{
    for (;;) {
        struct timespec limit;

        clock_gettime(CLOCK_REALTIME, &limit);
        limit.tv_sec++;
        if (pthread_mutex_timedlock(&turn, &limit) == 0)
            return NULL;
        if (unset_events)
            return held_back;
    }
}

/* ---- Recording ---- */

static cl_int pass_on(const struct launch *l, cl_event *event)
{
    return next->clEnqueueNDRangeKernel(l->queue, l->kernel, l->dims, l->offset, l->global,
                                        l->local, l->wait_count, l->waits, event);
}

static void set_sizes(json_t *line, const char *key, cl_uint dims, const size_t *sizes)
{
    struct text text = { 0 };

    for (cl_uint d = 0; sizes && d < dims; d++)
        text_printf(&text, "%s%zu", d ? "x" : "", sizes[d]);
    json_set_string(line, key, text.data);
    text_free(&text);
}

static json_t *launch_line(const struct launch *l, const json_t *kernel, uint64_t number,
                           cl_device_id device, const struct snapshot *s)
{
    json_t *line = json_pack("{ss sO sI sO so}", "type", "launch", "kernel",
                             json_object_get(kernel, "name"), "number", (json_int_t)number,
                             "program", json_object_get(json_object_get(kernel, "program"), "id"),
                             "device", device_id(device));
    char id[40];

    snprintf(id, sizeof id, "%u", ++store_counts()->begun);
    json_set_string(line, "id", id);
    set_sizes(line, "global", l->dims, l->global);
    set_sizes(line, "local", l->dims, l->local);
    set_sizes(line, "offset", l->dims, l->offset);
    json_object_set(line, "arguments", json_object_get(kernel, "arguments"));
    json_object_set(line, "memory", s->memory);
    return line;
}

/* The launch's line is stored already, so a crash within the launch loses only what came of it. */
static cl_int run_and_conclude(const struct launch *l, const struct snapshot *s, const json_t *id)
{
    json_t *line = json_pack("{ss sO s[]}", "type", "after", "id", id, "memory");
    cl_event own = NULL, *event = l->event ? l->event : &own;
    const cl_int status = pass_on(l, event);
    const bool ended = status == CL_SUCCESS && next->clWaitForEvents(1, event) == CL_SUCCESS;
    const char *obstacle = ended ? snapshot_after(s, json_object_get(line, "memory")) : NULL;

    if (own)
        next->clReleaseEvent(own);
    if (ended && !obstacle && store_line(json_incref(line))) {
        json_decref(line);
        return status;
    }
    json_object_del(line, "memory");
    if (status != CL_SUCCESS)
        json_object_set_new(line, "status", json_integer(status));
    else
        json_set_string(line, "lost", obstacle ? obstacle : ended ? no_room : "the launch failed");
    store_remark(line);
    return status;
}

/* Returns NULL if the launch has been made, or else why it was not recorded. */
static const char *record(const struct launch *l, const json_t *kernel, uint64_t number,
                          cl_device_id device, cl_int *status)
{
    struct snapshot s = { .queue = l->queue };
    const char *obstacle = await_predecessors(l);

    if (obstacle || (obstacle = await_turn()))
        return obstacle;
    obstacle = snapshot_before(&s, json_object_get(kernel, "arguments"),
                               json_object_get(kernel, "reaches"));
    if (!obstacle) {
        json_t *line = launch_line(l, kernel, number, device, &s);

        if (store_line(json_incref(line))) {
            *status = run_and_conclude(l, &s, json_object_get(line, "id"));
        } else {
            obstacle = no_room;
        }
        json_decref(line);
    }
    pthread_mutex_unlock(&turn);
    snapshot_free(&s);
    return obstacle;
}

/* Those that are known without waiting. */
static const char *plain_obstacle(const struct launch *l, const json_t *kernel)
{
    const char *name = json_get_string(kernel, "name");

    if (!l->global || l->dims < 1 || l->dims > 3)
        return "it has no global size of one to three dimensions";
    if (callback_depth)
        return "it comes from the callback of an event, which must not wait";
    if (store_counts()->begun >= MOST_CAPTURED_LAUNCHES)
        return "the capture has reached the limit of 10000 launches";
    if (count_of(no_room, name))
        return no_room;
    if (unset_events && count_of(held_back, name))
        return held_back;
    return json_get_string(json_object_get(kernel, "program"), "obstacle");
}

static cl_int enqueue(cl_command_queue queue, cl_kernel handle, cl_uint dims, const size_t *offset,
                      const size_t *global, const size_t *local, cl_uint wait_count,
                      const cl_event *waits, cl_event *event)
{
    const struct launch l = {
        queue, handle, dims, offset, global, local, wait_count, waits, event
    };
    cl_device_id device = NULL;
    cl_int status = CL_SUCCESS;

    next->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
    json_t *kernel = device ? kernel_state(handle, device) : NULL;
    const char *name = json_get_string(kernel, "name"), *obstacle = NULL;
    const uint64_t number = name ? count_up("launches of", name) : 0;
    const bool wanted = name && store_wants(name, number);

    store_counts()->seen++;
    if (wanted && !(obstacle = plain_obstacle(&l, kernel)))
        obstacle = record(&l, kernel, number, device, &status);
    store_counts()->skipped += obstacle != NULL;
    if (obstacle && count_up(obstacle, name) == 1)
        store_remark(json_pack("{ss ss sI ss}", "type", "skipped", "kernel", name, "number",
                               (json_int_t)number, "reason", obstacle));
    json_decref(kernel);
    return wanted && !obstacle ? status : pass_on(&l, event);
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                           const cl_event *waits, cl_event *event)
{
    static const size_t one = 1;
    return enqueue(queue, kernel, 1, NULL, &one, &one, wait_count, waits, event);
}

/* A function of an extension goes straight to the driver. */
static void *find_extension(cl_platform_id platform, const char *name)
{
    void *function = next->clGetExtensionFunctionAddressForPlatform(platform, name);

    if (function && same_string(name, "clCommandNDRangeKernelKHR") &&
        count_up("asked for", name) == 1)
        store_remark(json_pack("{ss ss}", "type", "notice", "message",
                               "the program may use command buffers, whose launches are not seen"));
    return function;
}

void watch_launches(cl_icd_dispatch *table)
{
    table->clCreateUserEvent = create_user_event;
    table->clSetUserEventStatus = set_user_event;
    table->clSetEventCallback = set_callback;
    table->clEnqueueNDRangeKernel = enqueue;
    table->clEnqueueTask = enqueue_task;
    table->clGetExtensionFunctionAddressForPlatform = find_extension;
}
