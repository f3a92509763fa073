/* Commands that write memory and are not recorded. One that may have run beside a recorded launch,
 * as in double buffering, would pass for a part of the launch's outputs. */
#include "suite/capture/layer.h"

#include <pthread.h>

#define LEAST_PRUNED 64

struct writer {
    struct region target;
    cl_event event;
    uint64_t call; /* while that has not returned; then 0 */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct writer *writers;
static size_t count, pruned_at = LEAST_PRUNED;
static bool is_watching;

static void prune(void)
{
    size_t kept = 0;

    for (size_t i = 0; i < count; i++) {
        if (writers[i].call || (writers[i].event && !has_ended(writers[i].event)))
            writers[kept++] = writers[i];
        else if (writers[i].event)
            next->clReleaseEvent(writers[i].event);
    }
    count = kept;
    pruned_at = MAX(2 * count, LEAST_PRUNED);
}

cl_event *begin_writing(struct writing *w, cl_event *event)
{
    static _Atomic uint64_t calls;

    *w = (struct writing){ .call = ++calls, .event = event ? event : &w->own };
    return w->event;
}

void add_target(const struct writing *w, struct region target)
{
    pthread_mutex_lock(&lock);
    if (count >= pruned_at && !is_watching)
        prune();
    writers = reallocate(writers, count + 1, sizeof *writers);
    writers[count++] = (struct writer){ .target = target, .call = w->call };
    pthread_mutex_unlock(&lock);
}

cl_int end_writing(const struct writing *w, cl_int status)
{
    pthread_mutex_lock(&lock);
    for (struct writer *one = writers; one && one < writers + count; one++) {
        if (one->call != w->call)
            continue;
        one->call = 0;
        if (status == CL_SUCCESS)
            next->clRetainEvent(one->event = *w->event);
    }
    pthread_mutex_unlock(&lock);
    if (w->own)
        next->clReleaseEvent(w->own);
    return status;
}

void watch_for_writers(void)
{
    pthread_mutex_lock(&lock);
    prune();
    is_watching = true;
    pthread_mutex_unlock(&lock);
}

bool was_disturbed(const struct snapshot *s)
{
    bool disturbed = false;

    pthread_mutex_lock(&lock);
    for (size_t r = 0; r < s->count; r++)
        for (size_t i = 0; i < count; i++)
            disturbed |= regions_overlap(&s->regions[r], &writers[i].target);
    is_watching = false;
    pthread_mutex_unlock(&lock);
    for (size_t r = 0; r < s->count; r++) {
        cl_uint maps = 0;

        if (s->regions[r].root)
            next->clGetMemObjectInfo(s->regions[r].root, CL_MEM_MAP_COUNT, sizeof maps, &maps,
                                     NULL);
        disturbed |= maps > 0;
    }
    return disturbed;
}

/* ---- The commands ---- */

/* A row has the memory that the command writes, and its parameters and arguments between the queue
 * and the wait list. */
/* clang-format off */
#define WRITERS(ROW)                                                                               \
    ROW(clEnqueueWriteBuffer, buffer_region(to),                                                   \
        (cl_mem to, cl_bool blocks, size_t offset, size_t size, const void *from),                 \
        to, blocks, offset, size, from)                                                            \
    ROW(clEnqueueWriteBufferRect, buffer_region(to),                                               \
        (cl_mem to, cl_bool blocks, const size_t *to_at, const size_t *from_at, const size_t *box, \
         size_t to_row, size_t to_slice, size_t from_row, size_t from_slice, const void *from),    \
        to, blocks, to_at, from_at, box, to_row, to_slice, from_row, from_slice, from)             \
    ROW(clEnqueueCopyBuffer, buffer_region(to),                                                    \
        (cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size),               \
        from, to, from_offset, to_offset, size)                                                    \
    ROW(clEnqueueCopyBufferRect, buffer_region(to),                                                \
        (cl_mem from, cl_mem to, const size_t *from_at, const size_t *to_at, const size_t *box,    \
         size_t from_row, size_t from_slice, size_t to_row, size_t to_slice),                      \
        from, to, from_at, to_at, box, from_row, from_slice, to_row, to_slice)                     \
    ROW(clEnqueueFillBuffer, buffer_region(to),                                                    \
        (cl_mem to, const void *pattern, size_t pattern_size, size_t offset, size_t size),         \
        to, pattern, pattern_size, offset, size)                                                   \
    ROW(clEnqueueUnmapMemObject, buffer_region(to), (cl_mem to, void *mapped), to, mapped)         \
    ROW(clEnqueueSVMMemcpy, shared_region(to),                                                     \
        (cl_bool blocks, void *to, const void *from, size_t size), blocks, to, from, size)         \
    ROW(clEnqueueSVMMemFill, shared_region(to),                                                    \
        (void *to, const void *pattern, size_t pattern_size, size_t size),                         \
        to, pattern, pattern_size, size)                                                           \
    ROW(clEnqueueSVMUnmap, shared_region(to), (void *to), to)
/* clang-format on */

#define WRAP(call, target, parameters, ...)                                                        \
    static cl_int wrap_##call(cl_command_queue queue, UNPACK parameters, cl_uint wait_count,       \
                              const cl_event *waits, cl_event *event)                              \
    {                                                                                              \
        struct writing w;                                                                          \
        event = begin_writing(&w, event);                                                          \
        add_target(&w, target);                                                                    \
        return end_writing(&w, next->call(queue, __VA_ARGS__, wait_count, waits, event));          \
    }
WRITERS(WRAP)

void watch_writers(cl_icd_dispatch *table)
{
#define INSTALL(call, ...) table->call = wrap_##call;
    WRITERS(INSTALL)
}
