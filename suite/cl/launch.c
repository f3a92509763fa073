#include "suite/cl/launch.h"

#define LEAST_GUARD 256

/* The kernel sees `inner`, a sub-buffer of `whole` with a guard zone on each side. */
struct memory {
    cl_mem whole, inner;
    unsigned char *host;
};

struct run {
    const struct context *c;
    struct description *d;
    struct memory *memory;
    size_t guard;
    struct result *result;
};

static bool create_memory(const struct run *r, const struct buffer *b, struct memory *m)
{
    size_t bytes = buffer_bytes(b), total = bytes + 2 * r->guard;
    bool defined = r->guard || !b->poisoned;
    cl_buffer_region region = { r->guard, bytes };
    cl_int code;

    m->host = memset(allocate(total, 1), GUARD_BYTE, total);
    memcpy(m->host + r->guard, b->initial, bytes);
    m->whole =
        clCreateBuffer(r->c->context, CL_MEM_READ_WRITE | (defined ? CL_MEM_COPY_HOST_PTR : 0),
                       total, defined ? m->host : NULL, &code);
    if (!cl_ok(code, "clCreateBuffer", r->result))
        return false;
    m->inner = r->guard ? clCreateSubBuffer(m->whole, CL_MEM_READ_WRITE,
                                            CL_BUFFER_CREATE_TYPE_REGION, &region, &code)
                        : m->whole;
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
    const unsigned char *after = m->host + r->guard + buffer_bytes(b);

    for (size_t i = 0; i < r->guard; i++) {
        bool past = after[i] != GUARD_BYTE;
        if (past || m->host[r->guard - 1 - i] != GUARD_BYTE) {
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

static bool read_back(const struct run *r, struct buffer *b, const struct memory *m)
{
    size_t bytes = buffer_bytes(b), total = bytes + 2 * r->guard;

    /* A read that does nothing must not look like an untouched buffer. */
    memset(m->host, 0, total);
    if (!cl_ok(
            clEnqueueReadBuffer(r->c->queue, m->whole, CL_TRUE, 0, total, m->host, 0, NULL, NULL),
            "clEnqueueReadBuffer", r->result))
        return false;
    if (!b->got)
        b->got = trial_memory(&r->d->trial, bytes, 1);
    memcpy(b->got, m->host + r->guard, bytes);
    return !b->mapped || map_and_copy(r, b, m);
}

bool launch_all(struct context *c, const struct program *program, struct description *d,
                bool guarded, const struct observer *observer, struct result *result)
{
    struct run r = { c, d, allocate(d->buffer_count, sizeof *r.memory),
                     guarded ? MAX(c->device->alignment, LEAST_GUARD) : 0, result };
    bool ok = true;

    enter_phase(observer, result, PHASE_LAUNCH);
    for (size_t i = 0; ok && i < d->buffer_count; i++)
        ok = create_memory(&r, &d->buffers[i], &r.memory[i]);
    for (size_t i = 0; ok && i < d->launch_count; i++)
        ok = enqueue(&r, &d->launches[i], program_kernel(program, d->launches[i].entry));
    ok = cl_ok(clFinish(c->queue), "clFinish", result) && ok;
    if (ok)
        enter_phase(observer, result, PHASE_READ);
    for (size_t i = 0; ok && i < d->buffer_count; i++)
        ok = read_back(&r, &d->buffers[i], &r.memory[i]) &&
             guards_are_whole(&r, &d->buffers[i], &r.memory[i]);
    for (size_t i = 0; i < d->buffer_count; i++) {
        if (r.memory[i].inner && r.memory[i].inner != r.memory[i].whole)
            clReleaseMemObject(r.memory[i].inner);
        if (r.memory[i].whole && guarded)
            clReleaseMemObject(r.memory[i].whole);
        else if (r.memory[i].whole)
            context_retire(c, r.memory[i].whole);
        free(r.memory[i].host);
    }
    free(r.memory);
    return ok;
}
