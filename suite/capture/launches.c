/* Launches. One that is recorded runs to its end before its call returns, and beside no other that
 * is. */
#include "suite/capture/layer.h"

/* For a launch that may be polling unified memory, which the host is yet to write. */
#define POLLING_SECONDS 10

struct launch {
    cl_command_queue queue;
    cl_kernel kernel;
    struct grid grid;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
};

static cl_int pass_on(const struct launch *l, cl_event *event)
{
    return next->clEnqueueNDRangeKernel(l->queue, l->kernel, l->grid.dims, l->grid.offset,
                                        l->grid.global, l->grid.local, l->wait_count, l->waits,
                                        event);
}

static cl_int pass_on_unrecorded(const struct launch *l, const json_t *kernel)
{
    struct writing w;
    cl_event *event = begin_writing(&w, l->event);
    add_kernel_targets(&w, kernel);
    const cl_int status = pass_on(l, event);

    if (host_takes_part(kernel) && status == CL_SUCCESS)
        note_stuck(*event, NULL);
    if (status == CL_SUCCESS)
        note_unrecorded(kernel);
    return end_writing(&w, status);
}

static bool may_poll(const struct snapshot *s)
{
    for (size_t i = 0; i < s->count; i++)
        if (has_word("usm-host usm-shared", s->regions[i].kind))
            return true;
    return false;
}

/* The launch's line is stored already, so a crash within the launch loses only what came of it. */
static cl_int run_and_conclude(const struct launch *l, const struct snapshot *s, const json_t *id)
{
    cl_event own = NULL, *event = l->event ? l->event : &own;
    const cl_int status = pass_on(l, event);
    const bool is_stuck = status == CL_SUCCESS && may_poll(s) &&
                          !ends_within(*event, l->queue, POLLING_SECONDS),
               ended = status == CL_SUCCESS && !is_stuck &&
                       next->clWaitForEvents(1, event) == CL_SUCCESS;

    if (is_stuck)
        note_stuck(*event, NULL);
    store_outcome(id, s, NULL, status,
                  is_stuck ? LOST_TO_THE_HOST
                  : ended  ? NULL
                           : "the launch failed");
    if (own)
        next->clReleaseEvent(own);
    return status;
}

/* Returns NULL if the launch has been made, or else why it was not recorded. */
static const char *record(const struct launch *l, const json_t *kernel, uint64_t number,
                          cl_int *status)
{
    json_t *grid AUTO_DECREF = grid_state(l->grid);
    const char *obstacle = plain_obstacle(kernel, grid);

    if (obstacle || (obstacle = await_turn(l->queue, l->wait_count, l->waits)))
        return obstacle;
    json_t *state AUTO_DECREF = json_deep_copy(kernel), *id AUTO_DECREF = NULL;
    struct snapshot s AUTO(snapshot_free) = { .queue = l->queue };
    watch_for_writers();
    obstacle = snapshot_gather(&s, state);
    obstacle = obstacle ? obstacle : snapshot_before(&s, NULL);
    if (!obstacle && !(id = store_launch(state, grid, number, &s)))
        obstacle = no_room;
    if (!obstacle)
        *status = run_and_conclude(l, &s, id);
    stop_watching_writers();
    end_turn();
    return obstacle;
}

static cl_int enqueue(cl_command_queue queue, cl_kernel handle, cl_uint dims, const size_t *offset,
                      const size_t *global, const size_t *local, cl_uint wait_count,
                      const cl_event *waits, cl_event *event)
{
    const struct launch l = { queue,      handle, { dims, offset, global, local },
                              wait_count, waits,  event };
    cl_device_id device = device_of_queue(queue);
    json_t *kernel AUTO_DECREF = device ? kernel_state(handle, device) : NULL;
    const uint64_t number = number_launch(kernel);
    cl_int status = CL_SUCCESS;
    const char *obstacle = number ? record(&l, kernel, number, &status) : NULL;

    if (obstacle)
        note_skip(kernel, number, obstacle);
    return number && !obstacle ? status : pass_on_unrecorded(&l, kernel);
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                           const cl_event *waits, cl_event *event)
{
    static const size_t one = 1;
    return enqueue(queue, kernel, 1, NULL, &one, &one, wait_count, waits, event);
}

void watch_launches(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = enqueue;
    table->clEnqueueTask = enqueue_task;
}
