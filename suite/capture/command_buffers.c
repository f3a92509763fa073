/* Launches within a command buffer. The host cannot look in between them, so the layer records
 * commands of its own that copy each launch's memory aside, before and after it. */
#include "suite/capture/layer.h"

#include <pthread.h>

#define EXTENSION_NAME "cl_khr_command_buffer"
/* From this version on, every command takes a list of properties. */
#define WITH_PROPERTIES CL_MAKE_VERSION(0, 9, 5)
#define MOST_COPIED_BYTES (1024 * MEBIBYTE)

typedef cl_uint sync_point;

struct recorded {
    json_t *kernel, *state, *grid; /* `state` is the kernel's, as snapshot_gather leaves it */
    struct snapshot snapshot;
    struct region *copies[2]; /* before and after */
    const char *obstacle;
};

struct command_buffer {
    void *handle;
    cl_command_queue queue;
    cl_context context;
    cl_device_id device;
    bool takes_properties;
    bool is_unordered; /* its other commands may run between a launch's copies */
    void *origin;      /* what it was remapped from, whose copies it shares; or NULL */
    unsigned references;
    struct recorded *launches;
    size_t count, copied_bytes;
    sync_point *last; /* of the latest launch that has copies, or NULL */
    struct command_buffer *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct command_buffer *all;

/* NULL for a handle that is not valid. */
static struct command_buffer *find(const void *handle)
{
    pthread_mutex_lock(&lock);
    struct command_buffer *b = all;
    while (b && b->handle != handle)
        b = b->next;
    pthread_mutex_unlock(&lock);
    return b;
}

#define REAL_OF(b, name) REAL(name, device, (b) ? (b)->device : NULL)

static struct command_buffer *enter(void *handle, cl_uint count, const cl_command_queue *queues)
{
    struct command_buffer *b = allocate(1, sizeof *b);
    cl_device_id device = device_of_queue(*queues);
    cl_command_queue_properties properties = 0;

    next->clGetCommandQueueInfo(*queues, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    *b = (struct command_buffer){
        .handle = handle,
        .queue = *queues,
        .device = device,
        .takes_properties = extension_version(device, EXTENSION_NAME) >= WITH_PROPERTIES,
        .is_unordered = count > 1 || (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
        .references = 1
    };
    next->clGetCommandQueueInfo(*queues, CL_QUEUE_CONTEXT, sizeof(cl_context), &b->context, NULL);
    pthread_mutex_lock(&lock);
    b->next = all;
    all = b;
    pthread_mutex_unlock(&lock);
    return b;
}

static void *wrap_clCreateCommandBufferKHR(cl_uint count, const cl_command_queue *queues,
                                           const cl_ulong *properties, cl_int *code)
{
    cl_device_id device = count && queues ? device_of_queue(*queues) : NULL;
    void *handle =
        device ? REAL(clCreateCommandBufferKHR, device, device)(count, queues, properties, code)
               : NULL;

    if (!device && code)
        *code = count && queues ? CL_INVALID_COMMAND_QUEUE : CL_INVALID_VALUE;
    if (handle)
        enter(handle, count, queues);
    return handle;
}

/* ---- Recording ---- */

/* The commands that the next one waits for. */
struct chain {
    sync_point *points;
    size_t count;
};

/* A command of one of the two versions of the extension. */
#define COMMAND(b, queue, parameters, ...)                                                         \
    ((b)->takes_properties                                                                         \
         ? ((cl_int(*)(void *, cl_command_queue, const cl_ulong *, UNPACK parameters, cl_uint,     \
                       const sync_point *, sync_point *, void **))command)(                        \
               (b)->handle, queue, NULL, __VA_ARGS__, NULL)                                        \
         : ((cl_int(*)(void *, cl_command_queue, UNPACK parameters, cl_uint, const sync_point *,   \
                       sync_point *, void **))command)((b)->handle, queue, __VA_ARGS__, NULL))

static cl_int record_copy(const struct command_buffer *b, cl_command_queue queue,
                          const struct region *from, const struct region *to, struct chain *chain)
{
    any_function *command =
        extension_of_device(b->device, from->image  ? "clCommandCopyImageToBufferKHR"
                                       : from->root ? "clCommandCopyBufferKHR"
                                                    : "clCommandSVMMemcpyKHR");
    const cl_uint count = (cl_uint)chain->count;
    const sync_point *waits = count ? chain->points : NULL;
    size_t origin[3] = { 0 }, extent[3];
    sync_point point = 0;
    cl_int status = CL_INVALID_OPERATION;

    if (command && from->image && image_extent(from->image, extent))
        status = COMMAND(b, queue, (cl_mem, cl_mem, const size_t *, const size_t *, size_t),
                         from->image, to->root, origin, extent, 0, count, waits, &point);
    else if (command && from->root)
        status = COMMAND(b, queue, (cl_mem, cl_mem, size_t, size_t, size_t), from->root, to->root,
                         from->start, 0, from->bytes, count, waits, &point);
    else if (command)
        status = COMMAND(b, queue, (uintptr_t, uintptr_t, size_t), to->start, from->start,
                         from->bytes, count, waits, &point);
    if (status == CL_SUCCESS) {
        chain->count = 0;
        APPEND(chain->points, chain->count, point);
    }
    return status;
}

static struct region new_copy(const struct command_buffer *b, const struct region *of)
{
    struct region copy = { .bytes = of->bytes, .kind = of->root ? "buffer" : "svm-coarse" };

    if (of->root)
        copy.root = next->clCreateBuffer(b->context, 0, of->bytes, NULL, NULL);
    else
        copy.start = (uintptr_t)next->clSVMAlloc(b->context, 0, of->bytes, 0);
    return copy;
}

/* Returns NULL, or why it could not. */
static const char *record_copies(struct command_buffer *b, cl_command_queue queue,
                                 struct recorded *r, size_t side, struct chain *chain)
{
    r->copies[side] = allocate(r->snapshot.count, sizeof *r->copies[side]);
    for (size_t i = 0; i < r->snapshot.count; i++) {
        const struct region *from = &r->snapshot.regions[i];

        if ((b->copied_bytes += from->bytes) > MOST_COPIED_BYTES)
            return "the launches of its command buffer reach more than the limit of 512 MiB";
        r->copies[side][i] = new_copy(b, from);
        if (record_copy(b, queue, from, &r->copies[side][i], chain) != CL_SUCCESS)
            return "its memory cannot be copied within a command buffer";
    }
    return NULL;
}

/* A copy names its memory once and for all, while an update lets the program free shared memory. */
static const char *prepare(struct recorded *r, bool may_change)
{
    const char *obstacle = plain_obstacle(r->kernel, r->grid);

    if (!obstacle && json_get_flag(r->kernel, "indirect"))
        return "it is in a command buffer, and may follow any pointer";
    obstacle = obstacle ? obstacle : snapshot_gather(&r->snapshot, r->state);
    for (size_t i = 0; !obstacle && may_change && i < r->snapshot.count; i++)
        if (!r->snapshot.regions[i].root)
            return "it takes shared memory, and its command buffer may be updated";
    return obstacle;
}

static void recorded_free(const struct command_buffer *b, struct recorded *r)
{
    for (size_t side = 0; side < COUNT(r->copies); side++) {
        for (size_t i = 0; r->copies[side] && i < r->snapshot.count; i++) {
            const struct region *copy = &r->copies[side][i];

            if (copy->root)
                next->clReleaseMemObject(copy->root);
            else if (copy->start) /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
                next->clEnqueueSVMFree(b->queue, 1, &(void *){ (void *)copy->start }, NULL, NULL, 0,
                                       NULL, NULL);
        }
        free(r->copies[side]);
    }
    snapshot_free(&r->snapshot);
    json_decref(r->kernel);
    json_decref(r->state);
    json_decref(r->grid);
}

/* Each launch also waits for the one before, so that its copies hold no other's outputs. */
static cl_int wrap_clCommandNDRangeKernelKHR(void *handle, cl_command_queue queue,
                                             const cl_ulong *properties, cl_kernel kernel,
                                             cl_uint dims, const size_t *offset,
                                             const size_t *global, const size_t *local,
                                             cl_uint wait_count, const sync_point *waits,
                                             sync_point *point, void **mutable)
{
    struct command_buffer *b = find(handle);
    json_t *state = b && !waits == !wait_count ? kernel_state(kernel, b->device) : NULL;

    if (!state)
        return REAL_OF(b, clCommandNDRangeKernelKHR)(handle, queue, properties, kernel, dims,
                                                     offset, global, local, wait_count, waits,
                                                     point, mutable);
    struct recorded r = { .kernel = state,
                          .state = json_deep_copy(state),
                          .grid = grid_state((struct grid){ dims, offset, global, local }),
                          .snapshot.queue = b->queue };
    struct chain chain AUTO_FREE = { 0 };
    sync_point own = 0;

    for (cl_uint i = 0; i < wait_count + !!b->last; i++)
        APPEND(chain.points, chain.count, i < wait_count ? waits[i] : *b->last);
    r.obstacle =
        store_wants_kernel(json_get_string(state, "name")) ? prepare(&r, mutable) : no_room;
    r.obstacle = r.obstacle ? r.obstacle : record_copies(b, queue, &r, 0, &chain);
    const cl_int status = REAL_OF(b, clCommandNDRangeKernelKHR)(
        handle, queue, properties, kernel, dims, offset, global, local, (cl_uint)chain.count,
        chain.count ? chain.points : NULL, &own, mutable);
    if (status != CL_SUCCESS) {
        /* Its first copies stay in the command buffer, and need their memory. */
        json_decref(r.kernel);
        r.kernel = NULL;
    } else {
        chain.count = 0;
        APPEND(chain.points, chain.count, own);
        r.obstacle = r.obstacle ? r.obstacle : record_copies(b, queue, &r, 1, &chain);
        b->last = memcpy(b->last ? b->last : allocate(1, sizeof own), chain.points, sizeof own);
        if (point)
            *point = *b->last;
    }
    APPEND(b->launches, b->count, r);
    return status;
}

static cl_int wrap_clUpdateMutableCommandsKHR(void *handle, uintptr_t count, const void *types,
                                              const void *updates)
{
    struct command_buffer *b = find(handle);

    for (size_t i = 0; b && i < b->count; i++)
        b->launches[i].obstacle = "its command buffer has been updated";
    return REAL_OF(b, clUpdateMutableCommandsKHR)(handle, count, types, updates);
}

/* ---- Replaying ---- */

/* `obstacle` is that of the whole command buffer, or NULL once that has run to its end. */
static void conclude(struct recorded *r, uint64_t number, const char *obstacle, const char *lost)
{
    json_t *id AUTO_DECREF = NULL;

    obstacle = r->obstacle ? r->obstacle : obstacle ? obstacle : plain_obstacle(r->kernel, r->grid);
    if (number && !obstacle && !(obstacle = snapshot_before(&r->snapshot, r->copies[0])) &&
        !(id = store_launch(r->state, r->grid, number, &r->snapshot)))
        obstacle = no_room;
    if (id)
        store_outcome(id, &r->snapshot, r->copies[1], CL_SUCCESS, lost);
    else
        note_unrecorded(r->kernel);
    if (number && obstacle)
        note_skip(r->kernel, number, obstacle);
    snapshot_forget(&r->snapshot);
}

static cl_int wrap_clEnqueueCommandBufferKHR(cl_uint count, cl_command_queue *queues, void *handle,
                                             cl_uint wait_count, const cl_event *waits,
                                             cl_event *event)
{
    struct command_buffer *b = find(handle);
    bool with_host = false;
    struct writing w;

    for (size_t i = 0; b && i < b->count; i++)
        with_host |= host_takes_part(b->launches[i].kernel);
    const char *held = !b ? ""
                       : with_host
                           ? "the host may take part in a launch of its command buffer"
                           : await_turn(count && queues ? *queues : b->queue, wait_count, waits);
    event = begin_writing(&w, event);
    if (!held)
        watch_for_writers();
    for (size_t i = 0; b && held && i < b->count; i++)
        add_kernel_targets(&w, b->launches[i].kernel);
    const cl_int status =
        REAL_OF(b, clEnqueueCommandBufferKHR)(count, queues, handle, wait_count, waits, event);
    const char *obstacle =
        held || status != CL_SUCCESS || next->clWaitForEvents(1, event) == CL_SUCCESS
            ? held
            : "its command buffer failed";

    for (size_t i = 0; b && status == CL_SUCCESS && i < b->count; i++)
        if (b->launches[i].kernel)
            conclude(&b->launches[i], number_launch(b->launches[i].kernel), obstacle,
                     b->is_unordered
                         ? "another command of its command buffer may have run beside it"
                         : NULL);
    if (with_host && status == CL_SUCCESS)
        note_stuck(*event, NULL);
    if (!held) {
        stop_watching_writers();
        end_turn();
    }
    return end_writing(&w, status);
}

/* ---- Its life ---- */

static cl_int wrap_clRetainCommandBufferKHR(void *handle)
{
    struct command_buffer *b = find(handle);

    pthread_mutex_lock(&lock);
    if (b)
        b->references++;
    pthread_mutex_unlock(&lock);
    return REAL_OF(b, clRetainCommandBufferKHR)(handle);
}

static void *wrap_clRemapCommandBufferKHR(void *handle, cl_bool automatic, cl_uint count,
                                          const cl_command_queue *queues, cl_uint handle_count,
                                          const void *handles, void *new_handles, cl_int *code)
{
    const struct command_buffer *origin = find(handle);
    void *made =
        origin ? REAL_OF(origin, clRemapCommandBufferKHR)(handle, automatic, count, queues,
                                                          handle_count, handles, new_handles, code)
               : NULL;

    if (!origin && code)
        *code = CL_INVALID_VALUE;
    if (!made)
        return NULL;
    struct command_buffer *b = enter(made, count, queues);
    wrap_clRetainCommandBufferKHR(b->origin = handle);
    for (size_t i = 0; i < origin->count; i++)
        APPEND(b->launches, b->count,
               (struct recorded){ .kernel = json_incref(origin->launches[i].kernel),
                                  .obstacle = "its command buffer has been remapped" });
    return made;
}

static cl_int wrap_clReleaseCommandBufferKHR(void *handle)
{
    struct command_buffer *b = find(handle);
    __typeof__(wrap_clReleaseCommandBufferKHR) *release = REAL_OF(b, clReleaseCommandBufferKHR);

    pthread_mutex_lock(&lock);
    const bool is_last = b && !--b->references;
    for (struct command_buffer **at = &all; is_last && *at; at = &(*at)->next)
        if (*at == b && !(*at = b->next))
            break;
    pthread_mutex_unlock(&lock);
    if (is_last) {
        for (size_t i = 0; i < b->count; i++)
            recorded_free(b, &b->launches[i]);
        if (b->origin)
            wrap_clReleaseCommandBufferKHR(b->origin);
        free(b->launches);
        free(b->last);
        free(b);
    }
    return release(handle);
}

const struct extension command_buffer_extensions[] = {
    EXTENSION(clCreateCommandBufferKHR),   EXTENSION(clCommandNDRangeKernelKHR),
    EXTENSION(clUpdateMutableCommandsKHR), EXTENSION(clEnqueueCommandBufferKHR),
    EXTENSION(clRetainCommandBufferKHR),   EXTENSION(clRemapCommandBufferKHR),
    EXTENSION(clReleaseCommandBufferKHR),  { 0 }
};
