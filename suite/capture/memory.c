/* Buffers, shared virtual memory, and the objects whose contents cannot be recorded. */
#include "suite/capture/layer.h"

#include <pthread.h>
#include <search.h>

/* ---- Objects ---- */

static const char image[] = "it takes an image", sampler[] = "it takes a sampler";

/* The calls that make something to pass to a kernel. A row has why a launch with it cannot be
 * recorded, or NULL for a buffer; and then the parameters and arguments before the error code. */
/* clang-format off */
#define MAKERS(ROW)                                                                                \
    ROW(cl_mem, clCreateBuffer, NULL, (cl_context c, cl_mem_flags f, size_t size, void *host),     \
        c, f, size, host)                                                                          \
    ROW(cl_mem, clCreateBufferWithProperties, NULL,                                                \
        (cl_context c, const cl_mem_properties *p, cl_mem_flags f, size_t size, void *host),       \
        c, p, f, size, host)                                                                       \
    ROW(cl_mem, clCreateSubBuffer, NULL,                                                           \
        (cl_mem whole, cl_mem_flags f, cl_buffer_create_type type, const void *region),            \
        whole, f, type, region)                                                                    \
    ROW(cl_mem, clCreateFromGLBuffer, NULL, (cl_context c, cl_mem_flags f, cl_GLuint object),      \
        c, f, object)                                                                              \
    ROW(cl_mem, clCreateImage, image,                                                              \
        (cl_context c, cl_mem_flags f, const cl_image_format *format, const cl_image_desc *d,      \
         void *host), c, f, format, d, host)                                                       \
    ROW(cl_mem, clCreateImageWithProperties, image,                                                \
        (cl_context c, const cl_mem_properties *p, cl_mem_flags f, const cl_image_format *format,  \
         const cl_image_desc *d, void *host), c, p, f, format, d, host)                            \
    ROW(cl_mem, clCreateImage2D, image,                                                            \
        (cl_context c, cl_mem_flags f, const cl_image_format *format, size_t x, size_t y,          \
         size_t row, void *host), c, f, format, x, y, row, host)                                   \
    ROW(cl_mem, clCreateImage3D, image,                                                            \
        (cl_context c, cl_mem_flags f, const cl_image_format *format, size_t x, size_t y, size_t z,\
         size_t row, size_t slice, void *host), c, f, format, x, y, z, row, slice, host)           \
    ROW(cl_mem, clCreatePipe, "it takes a pipe",                                                   \
        (cl_context c, cl_mem_flags f, cl_uint size, cl_uint packets, const cl_pipe_properties *p),\
        c, f, size, packets, p)                                                                    \
    ROW(cl_sampler, clCreateSampler, sampler,                                                      \
        (cl_context c, cl_bool normalised, cl_addressing_mode mode, cl_filter_mode filter),        \
        c, normalised, mode, filter)                                                               \
    ROW(cl_sampler, clCreateSamplerWithProperties, sampler,                                        \
        (cl_context c, const cl_sampler_properties *p), c, p)
/* clang-format on */

static void *note_made(void *made, const char *obstacle)
{
    remember(made, obstacle ? json_pack("{ss}", "opaque", obstacle)
                            : json_pack("{so}", "buffer", json_of_address(made)));
    return made;
}

#define WRAP(type, call, obstacle, parameters, ...)                                                \
    static type wrap_##call(UNPACK parameters, cl_int *code)                                       \
    {                                                                                              \
        return note_made(next->call(__VA_ARGS__, code), obstacle);                                 \
    }
MAKERS(WRAP)

bool regions_overlap(const struct region *a, const struct region *b)
{
    return a->root == b->root && a->start < b->start + b->bytes && b->start < a->start + a->bytes;
}

struct region buffer_region(cl_mem buffer)
{
    struct region region = { 0 };
    size_t offset = 0;

    if (!buffer)
        return region;
    next->clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &region.root,
                             NULL);
    if (region.root)
        next->clGetMemObjectInfo(buffer, CL_MEM_OFFSET, sizeof offset, &offset, NULL);
    else
        region.root = buffer;
    region.start = offset;
    next->clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof region.bytes, &region.bytes, NULL);
    next->clGetMemObjectInfo(region.root, CL_MEM_FLAGS, sizeof region.flags, &region.flags, NULL);
    return region;
}

/* ---- Shared virtual memory ---- */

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

static void *allocate_shared(cl_context context, cl_svm_mem_flags flags, size_t size,
                             unsigned alignment)
{
    void *pointer = next->clSVMAlloc(context, flags, size, alignment);

    if (!pointer)
        return NULL;
    struct region *region = allocate(1, sizeof *region);
    *region = (struct region){ NULL, (uintptr_t)pointer, size, flags };
    pthread_mutex_lock(&lock);
    /* The driver itself carries out a free that was enqueued, so stale ones may be in the way. */
    forget_overlapping(region);
    tsearch(region, &allocations, compare_regions);
    pthread_mutex_unlock(&lock);
    return pointer;
}

static void free_shared(cl_context context, void *pointer)
{
    pthread_mutex_lock(&lock);
    forget_overlapping(&(struct region){ .start = (uintptr_t)pointer, .bytes = 1 });
    pthread_mutex_unlock(&lock);
    next->clSVMFree(context, pointer);
}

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

static cl_int read_through_copy(cl_command_queue queue, const struct region *r, void *bytes)
{
    cl_context context = NULL;
    cl_event copied = NULL;
    cl_int status =
        next->clGetMemObjectInfo(r->root, CL_MEM_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_mem copy = status ? NULL : next->clCreateBuffer(context, 0, r->bytes, NULL, &status);

    if (status == CL_SUCCESS)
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

void *read_region(cl_command_queue queue, const struct region *r)
{
    const void *address = (const void *)r->start; /* NOLINT(performance-no-int-to-ptr) */
    void *bytes = malloc(r->bytes);
    cl_int status = CL_OUT_OF_HOST_MEMORY;

    if (bytes && !r->root)
        status = next->clEnqueueSVMMemcpy(queue, CL_TRUE, bytes, address, r->bytes, 0, NULL, NULL);
    else if (bytes && (r->flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)))
        status = read_through_copy(queue, r, bytes);
    else if (bytes)
        status = next->clEnqueueReadBuffer(queue, r->root, CL_TRUE, r->start, r->bytes, bytes, 0,
                                           NULL, NULL);
    if (status == CL_SUCCESS)
        return bytes;
    free(bytes);
    return NULL;
}
