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

void add_target(struct writing *w, struct region target)
{
    pthread_mutex_lock(&lock);
    if (count >= pruned_at && !is_watching)
        prune();
    APPEND(writers, count, (struct writer){ .target = target, .call = w->call });
    w->targets++;
    pthread_mutex_unlock(&lock);
}

static const char *const memory_lists[] = { "arguments", "reaches" };

void add_kernel_targets(struct writing *w, const json_t *kernel)
{
    for (size_t l = 0; l < COUNT(memory_lists); l++) {
        FOR_EACH_ELEMENT(i, entry, json_object_get(kernel, memory_lists[l])) {
            const struct region region = argument_region(entry);

            if (region.is_written)
                add_target(w, region);
        }
    }
}

bool host_takes_part(const json_t *kernel)
{
    for (size_t l = 0; l < COUNT(memory_lists); l++) {
        FOR_EACH_ELEMENT(i, entry, json_object_get(kernel, memory_lists[l])) {
            if (!json_object_get(entry, "pointer"))
                continue;
            const struct region region = argument_region(entry);
            if (!region.bytes || (region.flags & CL_MEM_SVM_ATOMICS))
                return true;
        }
    }
    return false;
}

cl_int end_writing(const struct writing *w, cl_int status)
{
    pthread_mutex_lock(&lock);
    for (size_t i = count, left = w->targets; i > 0 && left; i--) {
        struct writer *one = &writers[i - 1];

        if (one->call != w->call)
            continue;
        left--;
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

void stop_watching_writers(void)
{
    pthread_mutex_lock(&lock);
    is_watching = false;
    pthread_mutex_unlock(&lock);
}

/* ---- The commands ---- */

/* The rows are like those of WRITERS. */
/* clang-format off */
#define EXTENSION_WRITERS(ROW)                                                                     \
    ROW(clEnqueueMemcpyINTEL, shared_region(to),                                                   \
        (cl_bool blocks, void *to, const void *from, size_t size), blocks, to, from, size)         \
    ROW(clEnqueueMemFillINTEL, shared_region(to),                                                  \
        (void *to, const void *pattern, size_t pattern_size, size_t size),                         \
        to, pattern, pattern_size, size)                                                           \
    ROW(clEnqueueMemsetINTEL, shared_region(to), (void *to, cl_int value, size_t size),            \
        to, value, size)
/* clang-format on */

#define WRAP(call, real, target, parameters, ...)                                                  \
    static cl_int wrap_##call(cl_command_queue queue, UNPACK parameters, cl_uint wait_count,       \
                              const cl_event *waits, cl_event *event)                              \
    {                                                                                              \
        struct writing w;                                                                          \
        event = begin_writing(&w, event);                                                          \
        add_target(&w, target);                                                                    \
        return end_writing(&w, real(queue, __VA_ARGS__, wait_count, waits, event));                \
    }
#define WRAP_CORE(call, ...) WRAP(call, next->call, __VA_ARGS__)
#define WRAP_EXTENSION(call, ...) WRAP(call, REAL(call, queue, queue), __VA_ARGS__)
WRITERS(WRAP_CORE)
EXTENSION_WRITERS(WRAP_EXTENSION)

#define LISTED(call, ...) EXTENSION(call),
const struct extension writer_extensions[] = { EXTENSION_WRITERS(LISTED){ 0 } };

void watch_writers(cl_icd_dispatch *table)
{
#define INSTALL(call, ...) table->call = wrap_##call;
    WRITERS(INSTALL)
}
