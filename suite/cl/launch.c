#include "suite/cl/launch.h"

#define LEAST_GUARD 256
/* Each transfer costs a GPU that several workers share a change of context. So the buffers of a
 * case lie in one block, up to this size. */
#define LARGEST_SHARED_BLOCK ((size_t)32 << 20)

struct block {
    cl_mem whole;
    unsigned char *host;
    size_t bytes;
    bool defined;
};

/* The kernel sees `inner`, a sub-buffer of a block with a guard zone on each side. */
struct memory {
    struct block *block;
    size_t offset;
    cl_mem inner;
};

struct run {
    struct context *c;
    struct description *d;
    struct memory *memory;
    struct block *blocks;
    size_t block_count, guard;
    struct result *result;
};

static void lay_out(struct run *r)
{
    size_t room = r->guard ? MIN(LARGEST_SHARED_BLOCK, r->c->device->max_buffer) : 0;
    struct block *block = NULL;

    for (size_t i = 0; i < r->d->buffer_count; i++) {
        const struct buffer *b = &r->d->buffers[i];
        size_t start = block && r->guard ? (block->bytes + r->guard - 1) / r->guard * r->guard : 0;

        if (!block || start + buffer_bytes(b) + 2 * r->guard > room) {
            block = &r->blocks[r->block_count++];
            start = 0;
        }
        r->memory[i] = (struct memory){ .block = block, .offset = start + r->guard };
        block->bytes = start + buffer_bytes(b) + 2 * r->guard;
        block->defined = r->guard || !b->poisoned;
    }
    for (block = r->blocks; block < r->blocks + r->block_count; block++)
        block->host = memset(reallocate(NULL, block->bytes, 1), GUARD_BYTE, block->bytes);
    for (size_t i = 0; i < r->d->buffer_count; i++)
        memcpy(r->memory[i].block->host + r->memory[i].offset, r->d->buffers[i].initial,
               buffer_bytes(&r->d->buffers[i]));
}

static bool create_block(const struct run *r, struct block *block)
{
    cl_int code;

    block->whole = clCreateBuffer(r->c->context,
                                  CL_MEM_READ_WRITE | (block->defined ? CL_MEM_COPY_HOST_PTR : 0),
                                  block->bytes, block->defined ? block->host : NULL, &code);
    return cl_ok(code, "clCreateBuffer", r->result);
}

static bool create_inner(const struct run *r, const struct buffer *b, struct memory *m)
{
    cl_buffer_region region = { m->offset, buffer_bytes(b) };
    cl_int code = CL_SUCCESS;

    m->inner = r->guard ? clCreateSubBuffer(m->block->whole, CL_MEM_READ_WRITE,
                                            CL_BUFFER_CREATE_TYPE_REGION, &region, &code)
                        : m->block->whole;
    return cl_ok(code, "clCreateSubBuffer", r->result);
}

static bool set_arguments(const struct run *r, const struct launch *launch, cl_kernel kernel)
{
    for (cl_uint i = 0; i < launch->argument_count; i++) {
        const struct argument *a = &launch->arguments[i];
        cl_int code;

        if (a->kind == ARGUMENT_BUFFER)
            code = clSetKernelArg(kernel, i, sizeof(cl_mem), &r->memory[a->buffer].inner);
        else
            code = clSetKernelArg(kernel, i, a->bytes, a->value.before);
        if (code != CL_SUCCESS) {
            char call[48];
            snprintf(call, sizeof call, "clSetKernelArg for argument %u", i);
            return cl_ok(code, call, r->result);
        }
    }
    return true;
}

static bool local_memory_is_reported(const struct run *r, const struct launch *launch,
                                     cl_kernel kernel)
{
    cl_ulong reported = 0;

    if (!cl_ok(clGetKernelWorkGroupInfo(kernel, r->c->id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof reported,
                                        &reported, NULL),
               "clGetKernelWorkGroupInfo", r->result))
        return false;
    if (reported < launch->least_local_memory)
        result_set(r->result, STATUS_FAIL,
                   "CL_KERNEL_LOCAL_MEM_SIZE: expected at least %zu, got %" PRIu64,
                   launch->least_local_memory, (uint64_t)reported);
    return reported >= launch->least_local_memory;
}

static bool enqueue(const struct run *r, const struct launch *launch, const struct kernel *kernel)
{
    const struct shape *s = &launch->shape;

    if (!set_arguments(r, launch, kernel->handle) ||
        (launch->least_local_memory && !local_memory_is_reported(r, launch, kernel->handle)))
        return false;
    cl_int code = clEnqueueNDRangeKernel(r->c->queue, kernel->handle, s->dims,
                                         shape_has_offset(s) ? s->offset : NULL, s->global,
                                         s->automatic ? NULL : s->local, 0, NULL, NULL);
    if (!(r->d->trial.test->shapes & SHAPE_ABOVE_MAX))
        return cl_ok(code, "clEnqueueNDRangeKernel", r->result);
    if (code == CL_INVALID_WORK_GROUP_SIZE || code == CL_INVALID_WORK_ITEM_SIZE)
        return true;
    result_set(r->result, STATUS_FAIL,
               "a group of %zu items, above CL_KERNEL_WORK_GROUP_SIZE of %zu: expected "
               "CL_INVALID_WORK_GROUP_SIZE, got %s (%d)",
               s->group_items, kernel->max_items, cl_error_name(code), code);
    return false;
}

static bool guards_are_whole(const struct run *r, const struct buffer *b, const struct memory *m)
{
    const unsigned char *start = m->block->host + m->offset, *after = start + buffer_bytes(b);

    for (size_t i = 0; i < r->guard; i++) {
        bool past = after[i] != GUARD_BYTE;
        if (past || *(start - 1 - i) != GUARD_BYTE) {
            result_set(r->result, STATUS_FAIL, "%s: byte %zu %s was overwritten", b->name, i + 1,
                       past ? "past its end" : "before its start");
            return false;
        }
    }
    return true;
}

static bool map_and_copy(const struct run *r, struct buffer *b, const struct memory *m)
{
    cl_int code;
    void *mapped = clEnqueueMapBuffer(r->c->queue, m->inner, CL_TRUE, CL_MAP_READ, 0,
                                      buffer_bytes(b), 0, NULL, NULL, &code);

    if (!cl_ok(code, "clEnqueueMapBuffer", r->result))
        return false;
    memcpy(b->got, mapped, buffer_bytes(b));
    return cl_ok(clEnqueueUnmapMemObject(r->c->queue, m->inner, mapped, 0, NULL, NULL),
                 "clEnqueueUnmapMemObject", r->result) &&
           cl_ok(clFinish(r->c->queue), "clFinish", r->result);
}

static bool read_block(const struct run *r, const struct block *block)
{
    /* A read that does nothing must not look like an untouched buffer. */
    memset(block->host, 0, block->bytes);
    return cl_ok(clEnqueueReadBuffer(r->c->queue, block->whole, CL_TRUE, 0, block->bytes,
                                     block->host, 0, NULL, NULL),
                 "clEnqueueReadBuffer", r->result);
}

static bool take_values(const struct run *r, struct buffer *b, const struct memory *m)
{
    if (!b->got)
        b->got = trial_memory(&r->d->trial, buffer_bytes(b), 1);
    memcpy(b->got, m->block->host + m->offset, buffer_bytes(b));
    return (!b->mapped || map_and_copy(r, b, m)) && guards_are_whole(r, b, m);
}

static void release(const struct run *r)
{
    for (size_t i = 0; r->guard && i < r->d->buffer_count; i++)
        if (r->memory[i].inner)
            clReleaseMemObject(r->memory[i].inner);
    for (const struct block *block = r->blocks; block < r->blocks + r->block_count; block++) {
        if (block->whole && r->guard)
            clReleaseMemObject(block->whole);
        else if (block->whole)
            context_retire(r->c, block->whole);
        free(block->host);
    }
    free(r->memory);
    free(r->blocks);
}

bool launch_all(struct context *c, const struct program *program, struct description *d,
                bool guarded, const struct observer *observer, struct result *result)
{
    struct run r = { .c = c,
                     .d = d,
                     .memory = allocate(d->buffer_count, sizeof *r.memory),
                     .blocks = allocate(d->buffer_count, sizeof *r.blocks),
                     .guard = guarded ? MAX(c->device->alignment, LEAST_GUARD) : 0,
                     .result = result };
    bool ok = true;

    lay_out(&r);
    enter_phase(observer, result, PHASE_LAUNCH);
    for (size_t i = 0; ok && i < r.block_count; i++)
        ok = create_block(&r, &r.blocks[i]);
    for (size_t i = 0; ok && i < d->buffer_count; i++)
        ok = create_inner(&r, &d->buffers[i], &r.memory[i]);
    for (size_t i = 0; ok && i < d->launch_count; i++)
        ok = enqueue(&r, &d->launches[i], program_kernel(program, d->launches[i].entry));
    ok = cl_ok(clFinish(c->queue), "clFinish", result) && ok;
    if (ok)
        enter_phase(observer, result, PHASE_READ);
    for (size_t i = 0; ok && i < r.block_count; i++)
        ok = read_block(&r, &r.blocks[i]);
    for (size_t i = 0; ok && i < d->buffer_count; i++)
        ok = take_values(&r, &d->buffers[i], &r.memory[i]);
    release(&r);
    return ok;
}
