/* Buffers, shared virtual memory, and the objects whose contents cannot be recorded. */
#include "suite/capture/layer.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* ---- Objects ---- */

static cl_mem as_buffer(cl_mem made)
{
    remember(made, json_pack("{so}", "buffer", json_of_address(made)));
    return made;
}

static void *as_opaque(void *made, const char *obstacle)
{
    remember(made, json_pack("{ss}", "opaque", obstacle));
    return made;
}

#define AS_IMAGE(made) as_opaque(made, "it takes an image")
#define AS_SAMPLER(made) as_opaque(made, "it takes a sampler")

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *code)
{
    return as_buffer(next->clCreateBuffer(context, flags, size, host, code));
}

static cl_mem create_buffer_with(cl_context context, const cl_mem_properties *properties,
                                 cl_mem_flags flags, size_t size, void *host, cl_int *code)
{
    return as_buffer(
        next->clCreateBufferWithProperties(context, properties, flags, size, host, code));
}

static cl_mem create_part(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type,
                          const void *region, cl_int *code)
{
    return as_buffer(next->clCreateSubBuffer(whole, flags, type, region, code));
}

static cl_mem create_from_gl(cl_context context, cl_mem_flags flags, cl_GLuint object, int *code)
{
    return as_buffer(next->clCreateFromGLBuffer(context, flags, object, code));
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *description, void *host, cl_int *code)
{
    return AS_IMAGE(next->clCreateImage(context, flags, format, description, host, code));
}

static cl_mem create_image_with(cl_context context, const cl_mem_properties *properties,
                                cl_mem_flags flags, const cl_image_format *format,
                                const cl_image_desc *description, void *host, cl_int *code)
{
    return AS_IMAGE(next->clCreateImageWithProperties(context, properties, flags, format,
                                                      description, host, code));
}

static cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t pitch, void *host, cl_int *code)
{
    return AS_IMAGE(
        next->clCreateImage2D(context, flags, format, width, height, pitch, host, code));
}

static cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t depth, size_t row_pitch,
                              size_t slice_pitch, void *host, cl_int *code)
{
    return AS_IMAGE(next->clCreateImage3D(context, flags, format, width, height, depth, row_pitch,
                                          slice_pitch, host, code));
}

static cl_mem create_pipe(cl_context context, cl_mem_flags flags, cl_uint packet_bytes,
                          cl_uint packets, const cl_pipe_properties *properties, cl_int *code)
{
    return as_opaque(next->clCreatePipe(context, flags, packet_bytes, packets, properties, code),
                     "it takes a pipe");
}

static cl_sampler create_sampler(cl_context context, cl_bool normalised, cl_addressing_mode mode,
                                 cl_filter_mode filter, cl_int *code)
{
    return AS_SAMPLER(next->clCreateSampler(context, normalised, mode, filter, code));
}

static cl_sampler create_sampler_with(cl_context context, const cl_sampler_properties *properties,
                                      cl_int *code)
{
    return AS_SAMPLER(next->clCreateSamplerWithProperties(context, properties, code));
}

bool regions_overlap(const struct region *a, const struct region *b)
{
    return a->root == b->root && a->start < b->start + b->bytes && b->start < a->start + a->bytes;
}

struct region buffer_region(cl_mem buffer)
{
    struct region region = { 0 };
    size_t offset = 0;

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

static void forget_shared(const void *pointer)
{
    const struct region key = { .start = (uintptr_t)pointer, .bytes = 1 };

    pthread_mutex_lock(&lock);
    struct region **found = tfind(&key, &allocations, compare_regions),
                  *own = found ? *found : NULL;
    tdelete(&key, &allocations, compare_regions);
    pthread_mutex_unlock(&lock);
    free(own);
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
    for (struct region **old; (old = tfind(region, &allocations, compare_regions));) {
        struct region *stale = *old;
        tdelete(stale, &allocations, compare_regions);
        free(stale);
    }
    tsearch(region, &allocations, compare_regions);
    pthread_mutex_unlock(&lock);
    return pointer;
}

static void free_shared(cl_context context, void *pointer)
{
    forget_shared(pointer);
    next->clSVMFree(context, pointer);
}

struct region shared_region(uintptr_t address)
{
    pthread_mutex_lock(&lock);
    struct region **found =
        tfind(&(struct region){ .start = address, .bytes = 1 }, &allocations, compare_regions);
    struct region region = found ? **found : (struct region){ 0 };
    pthread_mutex_unlock(&lock);
    return region;
}

void watch_memory(cl_icd_dispatch *table)
{
    table->clCreateBuffer = create_buffer;
    table->clCreateBufferWithProperties = create_buffer_with;
    table->clCreateSubBuffer = create_part;
    table->clCreateFromGLBuffer = create_from_gl;
    table->clCreateImage = create_image;
    table->clCreateImageWithProperties = create_image_with;
    table->clCreateImage2D = create_image_2d;
    table->clCreateImage3D = create_image_3d;
    table->clCreatePipe = create_pipe;
    table->clCreateSampler = create_sampler;
    table->clCreateSamplerWithProperties = create_sampler_with;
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
