/* Commands that write memory and are not recorded. One that may have run beside a recorded launch,
 * as in double buffering, would pass for a part of the launch's outputs. */
#include "suite/capture/layer.h"

#include <pthread.h>
#include <stdlib.h>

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

/* Returns the event that the command is to fill. */
static cl_event *into_buffer(struct writing *w, cl_mem buffer, cl_event *event)
{
    event = begin_writing(w, event);
    add_target(w, buffer ? buffer_region(buffer) : (struct region){ 0 });
    return event;
}

static cl_event *into_shared(struct writing *w, const void *pointer, cl_event *event)
{
    event = begin_writing(w, event);
    add_target(w, shared_region((uintptr_t)pointer));
    return event;
}

#define WAITS cl_uint n, const cl_event *waits, cl_event *event

static cl_int write_bytes(cl_command_queue q, cl_mem to, cl_bool blocks, size_t offset, size_t size,
                          const void *from, WAITS)
{
    struct writing w;
    return end_writing(&w, next->clEnqueueWriteBuffer(q, to, blocks, offset, size, from, n, waits,
                                                      into_buffer(&w, to, event)));
}

static cl_int write_box(cl_command_queue q, cl_mem to, cl_bool blocks, const size_t *to_origin,
                        const size_t *from_origin, const size_t *box, size_t to_row,
                        size_t to_slice, size_t from_row, size_t from_slice, const void *from,
                        WAITS)
{
    struct writing w;
    return end_writing(&w, next->clEnqueueWriteBufferRect(
                               q, to, blocks, to_origin, from_origin, box, to_row, to_slice,
                               from_row, from_slice, from, n, waits, into_buffer(&w, to, event)));
}

static cl_int copy_bytes(cl_command_queue q, cl_mem from, cl_mem to, size_t from_offset,
                         size_t to_offset, size_t size, WAITS)
{
    struct writing w;
    return end_writing(&w, next->clEnqueueCopyBuffer(q, from, to, from_offset, to_offset, size, n,
                                                     waits, into_buffer(&w, to, event)));
}

static cl_int copy_box(cl_command_queue q, cl_mem from, cl_mem to, const size_t *from_origin,
                       const size_t *to_origin, const size_t *box, size_t from_row,
                       size_t from_slice, size_t to_row, size_t to_slice, WAITS)
{
    struct writing w;
    return end_writing(&w, next->clEnqueueCopyBufferRect(q, from, to, from_origin, to_origin, box,
                                                         from_row, from_slice, to_row, to_slice, n,
                                                         waits, into_buffer(&w, to, event)));
}

static cl_int fill(cl_command_queue q, cl_mem to, const void *pattern, size_t pattern_size,
                   size_t offset, size_t size, WAITS)
{
    struct writing w;
    return end_writing(&w, next->clEnqueueFillBuffer(q, to, pattern, pattern_size, offset, size, n,
                                                     waits, into_buffer(&w, to, event)));
}

static cl_int unmap(cl_command_queue q, cl_mem to, void *mapped, WAITS)
{
    struct writing w;
    return end_writing(
        &w, next->clEnqueueUnmapMemObject(q, to, mapped, n, waits, into_buffer(&w, to, event)));
}

static cl_int copy_shared(cl_command_queue q, cl_bool blocks, void *to, const void *from,
                          size_t size, WAITS)
{
    struct writing w;
    return end_writing(&w, next->clEnqueueSVMMemcpy(q, blocks, to, from, size, n, waits,
                                                    into_shared(&w, to, event)));
}

static cl_int fill_shared(cl_command_queue q, void *to, const void *pattern, size_t pattern_size,
                          size_t size, WAITS)
{
    struct writing w;
    return end_writing(&w, next->clEnqueueSVMMemFill(q, to, pattern, pattern_size, size, n, waits,
                                                     into_shared(&w, to, event)));
}

static cl_int unmap_shared(cl_command_queue q, void *to, WAITS)
{
    struct writing w;
    return end_writing(&w, next->clEnqueueSVMUnmap(q, to, n, waits, into_shared(&w, to, event)));
}

void watch_writers(cl_icd_dispatch *table)
{
    table->clEnqueueWriteBuffer = write_bytes;
    table->clEnqueueWriteBufferRect = write_box;
    table->clEnqueueCopyBuffer = copy_bytes;
    table->clEnqueueCopyBufferRect = copy_box;
    table->clEnqueueFillBuffer = fill;
    table->clEnqueueUnmapMemObject = unmap;
    table->clEnqueueSVMMemcpy = copy_shared;
    table->clEnqueueSVMMemFill = fill_shared;
    table->clEnqueueSVMUnmap = unmap_shared;
}
