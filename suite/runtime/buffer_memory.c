/* Memory that is a buffer object. A kernel sees a sub-buffer of it, if it has guard zones. */
#include "suite/runtime/batch.h"
#include "suite/runtime/memory.h"

static struct operand object_of(const struct memory *m, struct span span)
{
    return value_of(memory_object(m, span.buffer));
}

static void create_part(const struct memory *m, struct span span, struct variable *made)
{
    const struct placement *p = &m->placements[span.buffer];
    const cl_buffer_region region = { p->offset + span.offset, span.bytes };

    /* With no flags it has those of its buffer. */
    CREATE(m->c, made, clCreateSubBuffer, value_of(&p->block->whole),
           memory_kind_of(p->block->first)->unguarded ? WORD(0) : WORD(CL_MEM_READ_WRITE),
           WORD(CL_BUFFER_CREATE_TYPE_REGION),
           spelled(m->c, &region, "&(cl_buffer_region){ %zu, %zu }", region.origin, region.size));
}

static void create_whole(const struct memory *m, struct block *block)
{
    const struct caller *c = m->c;
    const bool unguarded = memory_kind_of(block->first)->unguarded;
    const struct operand bytes = number(c, block->bytes),
                         access = unguarded && block->first->role == ROLE_INPUT
                                      ? WORD(CL_MEM_READ_ONLY)
                                      : WORD(CL_MEM_READ_WRITE);
    struct operand from = value_of(&block->host), flags = block->flags;

    if (flags.number & CL_MEM_USE_HOST_PTR) {
        allocate_on_host(m, block, &block->own);
        from = offset_into(c, &block->own,
                           unguarded && !block->first->image ? type_size(block->first->type) : 0);
        CALL_HOST(c, memcpy, from, value_of(&block->host), bytes);
    } else if (flags.number == CL_MEM_COPY_HOST_PTR && !block->defined) {
        flags = WORD(0);
        from = NONE;
    }
    flags = (struct operand){ .number = access.number | flags.number,
                              .text = list_words(c->listing, "%s | %s", access.text, flags.text) };
    block->whole.type = "cl_mem";
    CREATE(c, &block->whole, clCreateBuffer, value_of(&m->context->context), flags, bytes, from);
}

static void create_inner(const struct memory *m, const struct block *block)
{
    for (size_t i = 0; block->guard && i < m->tc->buffer_count; i++) {
        const struct buffer *b = &m->tc->buffers[i];
        struct placement *p = &m->placements[i];

        if (p->block != block)
            continue;
        p->inner = variable(m->c, "cl_mem", "%s_buffer", buffer_name(m->c->listing, m->tc, b));
        create_part(m, (struct span){ i, 0, buffer_bytes(b) }, &p->inner);
    }
}

static void create(const struct memory *m, struct block *block)
{
    create_whole(m, block);
    create_inner(m, block);
}

static void read_back(const struct memory *m, const struct block *block)
{
    CALL(m->c, clEnqueueReadBuffer, value_of(&m->context->queue), value_of(&block->whole),
         WORD(CL_TRUE), WORD(0), number(m->c, block->bytes), value_of(&block->host), WORD(0), NONE,
         NONE);
}

static void release_inner(const struct memory *m, struct block *block)
{
    for (size_t i = 0; i < m->tc->buffer_count; i++)
        if (m->placements[i].block == block)
            release(m->c, FUNCTION_clReleaseMemObject, &m->placements[i].inner);
}

static void release_all(const struct memory *m, struct block *block)
{
    release_inner(m, block);
    if (block->flags.number == CL_MEM_COPY_HOST_PTR && !m->guard && !m->c->listing)
        retire(m->c, m->context, &block->whole);
    else
        release(m->c, FUNCTION_clReleaseMemObject, &block->whole);
    release(m->c, FUNCTION_free, &block->own);
}

static void pass(const struct memory *m, struct span span, struct operand kernel,
                 struct operand index, struct variable *part)
{
    if (span.bytes)
        create_part(m, span, part);
    CALL(m->c, clSetKernelArg, kernel, index, WORD(sizeof(cl_mem)),
         address_of(m->c, span.bytes ? part : memory_object(m, span.buffer)));
}

static void write_span(const struct memory *m, struct span to, struct operand from,
                       struct command k)
{
    ENQUEUE(m->c, k, clEnqueueWriteBuffer, object_of(m, to), k.blocking, number(m->c, to.offset),
            number(m->c, to.bytes), from);
}

static void fill(const struct memory *m, struct span to, struct operand pattern,
                 struct operand size, struct command k)
{
    ENQUEUE(m->c, k, clEnqueueFillBuffer, object_of(m, to), pattern, size, number(m->c, to.offset),
            number(m->c, to.bytes));
}

static struct operand map(const struct memory *m, struct span span, struct operand flags,
                          struct command k, struct variable *mapped)
{
    CREATE(m->c, mapped, clEnqueueMapBuffer, k.queue, object_of(m, span), k.blocking, flags,
           number(m->c, span.offset), number(m->c, span.bytes), k.count, k.waits, k.event);
    return value_of(mapped);
}

static void unmap(const struct memory *m, struct span span, struct operand place, struct command k)
{
    CALL(m->c, clEnqueueUnmapMemObject, k.queue, object_of(m, span), place, WORD(0), NONE, k.event);
}

const struct memory_family buffer_memory = { create, read_back,  release_all,
                                             pass,   write_span, fill,
                                             map,    unmap,      .list_of_reached = { 0 } };

/* ---- Batches ---- */

/* All batches of a context use one buffer, since a GPU takes longer to allocate one than to run
 * them. */
static void create_for_batch(const struct memory *m, struct block *block)
{
    const struct caller *c = m->c;
    struct context *context = m->context;

    if (!exists(c, &context->batch_buffer))
        CREATE(c, &context->batch_buffer, clCreateBuffer, value_of(&context->context),
               WORD(CL_MEM_READ_WRITE), number(c, MIN(BATCH_BYTES, context->device->max_buffer)),
               NONE);
    block->whole = context->batch_buffer;
    CALL(c, clEnqueueWriteBuffer, value_of(&context->queue), value_of(&block->whole),
         WORD(CL_FALSE), WORD(0), number(c, block->bytes), value_of(&block->host), WORD(0), NONE,
         NONE);
    create_inner(m, block);
}

const struct memory_family batch_memory = {
    .create = create_for_batch, .read = read_back, .release = release_inner, .pass = pass
};

/* ---- cl_ext_buffer_device_address ---- */

static void create_addressed(const struct memory *m, struct block *block)
{
    static const cl_mem_properties with_address[] = { 0x5000, CL_TRUE, 0 };
    const struct caller *c = m->c;

    block->whole.type = "cl_mem";
    CREATE(c, &block->whole, clCreateBufferWithProperties, value_of(&m->context->context),
           spelled(c, with_address, "((cl_mem_properties[]){ 0x5000, CL_TRUE, 0 })"), block->flags,
           number(c, block->bytes), value_of(&block->host));
    block->address = variable(c, "unsigned char *", "address_of_%s", block->whole.name);
    CALL(c, clGetMemObjectInfo, value_of(&block->whole), WORD(0x5001), WORD(sizeof(cl_ulong)),
         into(c, &block->address), NONE);
}

static void pass_address(const struct memory *m, struct span span, struct operand kernel,
                         struct operand index, struct variable *part)
{
    const struct operand pointer = memory_pointer(m, span.buffer, span.offset);

    (void)part;
    CALL(m->c, clSetKernelArgDevicePointerEXT, kernel, index,
         (struct operand){ .number = (uintptr_t)pointer.pointer,
                           .text = list_words(m->c->listing, "(cl_ulong)(%s)", pointer.text) });
}

const struct memory_family addressed_memory = {
    create_addressed,
    read_back,
    release_all,
    pass_address,
    write_span,
    fill,
    map,
    unmap,
    .list_of_reached = { .number = 0x5002,
                         .text = "0x5002 /* CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT */" }
};

/* ---- Pipes ---- */

static void create_pipe(const struct memory *m, struct block *block)
{
    const size_t packet = block->first->packet_bytes;

    block->whole.type = "cl_mem";
    CREATE(m->c, &block->whole, clCreatePipe, value_of(&m->context->context), WORD(0),
           number(m->c, packet), number(m->c, block->bytes / packet), NONE);
}

static void read_nothing(const struct memory *m, const struct block *block)
{
    (void)m, (void)block;
}

const struct memory_family pipe_memory = {
    .create = create_pipe, .read = read_nothing, .release = release_all, .pass = pass
};
