/* Launches. One that is recorded runs to its end before its call returns, and beside no other that
 * is. */
#include "suite/capture/layer.h"

struct launch {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dims;
    const size_t *offset, *global, *local;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event;
};

static cl_int pass_on(const struct launch *l, cl_event *event)
{
    return next->clEnqueueNDRangeKernel(l->queue, l->kernel, l->dims, l->offset, l->global,
                                        l->local, l->wait_count, l->waits, event);
}

/* Returns whether the host may take part in the launch while it runs. */
static bool add_shared_target(const struct writing *w, const json_t *pointer)
{
    const struct region region = shared_region(address_of_json(pointer));

    add_target(w, region);
    return !region.bytes || (region.flags & CL_MEM_SVM_ATOMICS);
}

static cl_int pass_on_unrecorded(const struct launch *l, const json_t *kernel)
{
    struct writing w;
    cl_event *event = begin_writing(&w, l->event);
    bool with_host = false;

    FOR_EACH_ELEMENT(i, entry, json_object_get(kernel, "arguments")) {
        if (json_object_get(entry, "pointer"))
            with_host |= add_shared_target(&w, json_object_get(entry, "pointer"));
        else if (json_object_get(entry, "buffer") && !json_get_flag(entry, "const"))
            add_target(&w, buffer_region(address_of_json(json_object_get(entry, "buffer"))));
    }
    FOR_EACH_ELEMENT(i, entry, json_object_get(kernel, "reaches"))
        with_host |= add_shared_target(&w, entry);
    const cl_int status = pass_on(l, event);
    if (with_host && status == CL_SUCCESS)
        note_stuck(*event, NULL);
    return end_writing(&w, status);
}

static void set_sizes(json_t *line, const char *key, cl_uint dims, const size_t *sizes)
{
    struct text text AUTO(text_free) = { 0 };

    for (cl_uint d = 0; sizes && d < dims; d++)
        text_printf(&text, "%s%zu", d ? "x" : "", sizes[d]);
    json_set_string(line, key, text.data);
}

static json_t *launch_line(const struct launch *l, const json_t *kernel, uint64_t number,
                           cl_device_id device, const struct snapshot *s)
{
    json_t *line = json_pack("{ss sO sI sO so}", "type", "launch", "kernel",
                             json_object_get(kernel, "name"), "number", (json_int_t)number,
                             "program", json_object_get(json_object_get(kernel, "program"), "id"),
                             "device", device_id(device));
    char id[40];

    snprintf(id, sizeof id, "%u", ++shared_counts->begun);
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

    if (was_disturbed(s) && ended)
        obstacle = "another command or a mapping may have written its memory meanwhile";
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
    const char *obstacle = await_turn(l->queue, l->wait_count, l->waits);

    if (obstacle)
        return obstacle;
    json_t *state AUTO_DECREF = json_deep_copy(kernel), *line AUTO_DECREF = NULL;
    watch_for_writers();
    obstacle =
        snapshot_before(&s, json_object_get(state, "arguments"), json_object_get(state, "reaches"));
    if (!obstacle && !store_line(json_incref(line = launch_line(l, state, number, device, &s))))
        obstacle = no_room;
    if (obstacle)
        was_disturbed(&s);
    else
        *status = run_and_conclude(l, &s, json_object_get(line, "id"));
    end_turn();
    snapshot_free(&s);
    return obstacle;
}

/* Why the launch cannot be recorded, as far as that is known without waiting for it; or NULL. */
static const char *plain_obstacle(const struct launch *l, const json_t *kernel)
{
    const char *name = json_get_string(kernel, "name");

    if (!l->global || l->dims < 1 || l->dims > 3)
        return "it has no global size of one to three dimensions";
    if (shared_counts->begun >= MOST_CAPTURED_LAUNCHES)
        return "the capture has reached the limit of 10000 launches";
    if (add_to_count(no_room, name, 0))
        return no_room;
    const json_t *arguments = json_object_get(kernel, "arguments");
    for (size_t i = 0; i < json_array_size(arguments); i++)
        if (json_get_string(json_array_get(arguments, i), "obstacle"))
            return json_get_string(json_array_get(arguments, i), "obstacle");
    return json_get_string(json_object_get(kernel, "program"), "obstacle");
}

/* A kernel's first skip for each reason always gets a line; later ones only within the limits. */
static void note_skip(const char *kernel, uint64_t number, const char *obstacle)
{
    json_t *line = json_pack("{ss ss sI ss}", "type", "skipped", "kernel", kernel, "number",
                             (json_int_t)number, "reason", obstacle);
    const bool within_limit = ++shared_counts->skipped <= MOST_CAPTURED_LAUNCHES;

    if (add_to_count(obstacle, kernel, 1) == 1)
        store_remark(line);
    else if (within_limit)
        store_line(line);
    else
        json_decref(line);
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
    json_t *kernel AUTO_DECREF = device ? kernel_state(handle, device) : NULL;
    const char *name = json_get_string(kernel, "name"), *obstacle = NULL;
    const uint64_t number = name ? add_to_count("launches of", name, 1) : 0;
    const bool wanted = name && store_wants(name, number);

    shared_counts->seen++;
    if (wanted && !(obstacle = plain_obstacle(&l, kernel)))
        obstacle = record(&l, kernel, number, device, &status);
    if (obstacle)
        note_skip(name, number, obstacle);
    if (!wanted || obstacle)
        status = pass_on_unrecorded(&l, kernel);
    return status;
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
        add_to_count("asked for", name, 1) == 1)
        store_remark(json_pack("{ss ss}", "type", "notice", "message",
                               "the program may use command buffers, whose launches are not seen"));
    return function;
}

void watch_launches(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = enqueue;
    table->clEnqueueTask = enqueue_task;
    table->clGetExtensionFunctionAddressForPlatform = find_extension;
}
