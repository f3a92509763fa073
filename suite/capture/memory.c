/* Memory objects, samplers and shared memory: what is known of each, and how it is read. */
#include "suite/capture/layer.h"

#include <pthread.h>
#include <search.h>

/* ---- Objects ---- */

static cl_mem note_cl_mem(cl_mem made)
{
    remember(made, json_pack("{so}", "object", json_of_address(made)));
    return made;
}

static cl_sampler note_cl_sampler(cl_sampler made)
{
    if (made)
        remember(made, json_pack("{so}", "sampler", sampler_state(made)));
    return made;
}

#define WRAP(type, call, parameters, ...)                                                          \
    static type wrap_##call(UNPACK parameters, cl_int *code)                                       \
    {                                                                                              \
        return note_##type(next->call(__VA_ARGS__, code));                                         \
    }
MAKERS(WRAP)

bool regions_overlap(const struct region *a, const struct region *b)
{
    return a->root == b->root && a->start < b->start + b->bytes && b->start < a->start + a->bytes;
}

struct region object_region(cl_mem object)
{
    struct region region = { 0 };
    cl_mem_object_type type = 0;

    for (cl_mem parent = object; parent && parent != region.root;) {
        size_t offset = 0;

        region.root = parent;
        next->clGetMemObjectInfo(region.root, CL_MEM_OFFSET, sizeof offset, &offset, NULL);
        next->clGetMemObjectInfo(region.root, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent,
                                 NULL);
        region.start += parent ? offset : 0;
    }
    if (!object)
        return region;
    next->clGetMemObjectInfo(object, CL_MEM_TYPE, sizeof type, &type, NULL);
    region.image =
        type && type != CL_MEM_OBJECT_BUFFER && type != CL_MEM_OBJECT_PIPE ? object : NULL;
    next->clGetMemObjectInfo(region.image ? object : region.root, CL_MEM_FLAGS, sizeof region.flags,
                             &region.flags, NULL);
    if (region.image)
        region.bytes = image_extent(object, (size_t[3]){ 0 });
    else
        next->clGetMemObjectInfo(object, CL_MEM_SIZE, sizeof region.bytes, &region.bytes, NULL);
    region.kind = region.image                         ? "image"
                  : type == CL_MEM_OBJECT_PIPE         ? NULL
                  : region.flags & CL_MEM_USE_HOST_PTR ? "host-pointer"
                                                       : "buffer";
    return region;
}

struct region argument_region(const json_t *argument)
{
    const json_t *pointer = json_object_get(argument, "pointer");
    struct region region =
        pointer ? shared_region(address_of_json(pointer))
                : object_region(address_of_json(json_object_get(argument, "object")));

    region.is_written = region.bytes && !json_get_flag(argument, "const");
    return region;
}

/* ---- Shared memory ---- */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *allocations; /* a tree of regions */

/* Regions that overlap are equal. */
static int compare_regions(const void *left, const void *right)
{
    const struct region *a = left, *b = right;
    return a->start < b->start ? -(b->start - a->start >= a->bytes)
                               : a->start - b->start >= b->bytes;
}

/* The caller holds the lock. */
static void forget_overlapping(const struct region *region)
{
    for (struct region **found; (found = tfind(region, &allocations, compare_regions));) {
        struct region *old AUTO_FREE = *found;

        tdelete(old, &allocations, compare_regions);
    }
}

static void *note_allocation(void *pointer, size_t size, cl_mem_flags flags, const char *kind)
{
    if (!pointer)
        return NULL;
    struct region *region = allocate(1, sizeof *region);
    *region =
        (struct region){ .start = (uintptr_t)pointer, .bytes = size, .flags = flags, .kind = kind };
    pthread_mutex_lock(&lock);
    /* The driver itself carries out a free that was enqueued, so stale ones may be in the way. */
    forget_overlapping(region);
    tsearch(region, &allocations, compare_regions);
    pthread_mutex_unlock(&lock);
    return pointer;
}

static void *note_free(void *pointer)
{
    pthread_mutex_lock(&lock);
    forget_overlapping(&(struct region){ .start = (uintptr_t)pointer, .bytes = 1 });
    pthread_mutex_unlock(&lock);
    return pointer;
}

static void *allocate_shared(cl_context context, cl_svm_mem_flags flags, size_t size,
                             unsigned alignment)
{
    return note_allocation(next->clSVMAlloc(context, flags, size, alignment), size, flags,
                           flags & CL_MEM_SVM_FINE_GRAIN_BUFFER ? "svm-fine" : "svm-coarse");
}

static void free_shared(cl_context context, void *pointer)
{
    next->clSVMFree(context, note_free(pointer));
}

#define WRAP_ALLOCATOR(call, kind, parameters, ...)                                                \
    static void *wrap_##call(UNPACK parameters, const cl_ulong *properties, size_t size,           \
                             cl_uint alignment, cl_int *code)                                      \
    {                                                                                              \
        if (!first_device_of(c))                                                                   \
            return refuse_context(code);                                                           \
        return note_allocation(                                                                    \
            REAL(call, context, c)(__VA_ARGS__, properties, size, alignment, code), size, 0,       \
            kind);                                                                                 \
    }
WRAP_ALLOCATOR(clHostMemAllocINTEL, "usm-host", (cl_context c), c)
WRAP_ALLOCATOR(clDeviceMemAllocINTEL, "usm-device", (cl_context c, cl_device_id d), c, d)
WRAP_ALLOCATOR(clSharedMemAllocINTEL, "usm-shared", (cl_context c, cl_device_id d), c, d)

static cl_int wrap_clMemFreeINTEL(cl_context context, void *pointer)
{
    return REAL(clMemFreeINTEL, context, context)(context, note_free(pointer));
}

static cl_int wrap_clMemBlockingFreeINTEL(cl_context context, void *pointer)
{
    return REAL(clMemBlockingFreeINTEL, context, context)(context, note_free(pointer));
}

const struct extension memory_extensions[] = {
    EXTENSION(clHostMemAllocINTEL),    EXTENSION(clDeviceMemAllocINTEL),
    EXTENSION(clSharedMemAllocINTEL),  EXTENSION(clMemFreeINTEL),
    EXTENSION(clMemBlockingFreeINTEL), { 0 }
};

struct region shared_region(const void *address)
{
    const struct region key = { .start = (uintptr_t)address, .bytes = 1 };

    pthread_mutex_lock(&lock);
    struct region **found = tfind(&key, &allocations, compare_regions);
    struct region region = found ? **found : (struct region){ 0 };
    pthread_mutex_unlock(&lock);
    return region;
}

void watch_memory(cl_icd_dispatch *table)
{
#define INSTALL(type, call, ...) table->call = wrap_##call;
    MAKERS(INSTALL)
    table->clSVMAlloc = allocate_shared;
    table->clSVMFree = free_shared;
}

/* ---- Reading ---- */

static const size_t origin[3];

static cl_int read_through_copy(cl_command_queue queue, const struct region *r, void *bytes)
{
    cl_context context = NULL;
    cl_event copied = NULL;
    size_t extent[3];
    cl_int status =
        next->clGetMemObjectInfo(r->root, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_mem copy = status ? NULL : next->clCreateBuffer(context, 0, r->bytes, NULL, &status);

    if (status == CL_SUCCESS && r->image && image_extent(r->image, extent))
        status = next->clEnqueueCopyImageToBuffer(queue, r->image, copy, origin, extent, 0, 0, NULL,
                                                  &copied);
    else if (status == CL_SUCCESS)
        status = next->clEnqueueCopyBuffer(queue, r->root, copy, r->start, 0, r->bytes, 0, NULL,
                                           &copied);
    if (status == CL_SUCCESS)
        status =
            next->clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, r->bytes, bytes, 1, &copied, NULL);
    if (copied)
        next->clReleaseEvent(copied);
    if (copy)
        next->clReleaseMemObject(copy);
    return status;
}

static cl_int read_into(cl_command_queue queue, const struct region *r, void *bytes)
{
    const void *address = (const void *)r->start; /* NOLINT(performance-no-int-to-ptr) */
    size_t extent[3];

    if (!r->root) {
        __typeof__(next->clEnqueueSVMMemcpy) copy =
            starts_with(r->kind, "usm")
                ? (__typeof__(copy))extension_of_queue(queue, "clEnqueueMemcpyINTEL")
                : next->clEnqueueSVMMemcpy;
        return copy ? copy(queue, CL_TRUE, bytes, address, r->bytes, 0, NULL, NULL)
                    : CL_INVALID_OPERATION;
    }
    if (r->flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY))
        return read_through_copy(queue, r, bytes);
    if (r->image && image_extent(r->image, extent))
        return next->clEnqueueReadImage(queue, r->image, CL_TRUE, origin, extent, 0, 0, bytes, 0,
                                        NULL, NULL);
    return next->clEnqueueReadBuffer(queue, r->root, CL_TRUE, r->start, r->bytes, bytes, 0, NULL,
                                     NULL);
}

void *read_region(cl_command_queue queue, const struct region *r)
{
    void *bytes = malloc(r->bytes);

    if (bytes && read_into(queue, r, bytes) == CL_SUCCESS)
        return bytes;
    free(bytes);
    return NULL;
}
