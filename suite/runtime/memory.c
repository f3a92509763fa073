#include "suite/runtime/memory.h"

/* Each transfer costs a GPU that several workers share a change of context. So the plain buffers of
 * a case lie in one block, up to this size. */
#define LARGEST_SHARED_BLOCK ((size_t)32 << 20)
#define PAGE 4096

struct block {
    enum trial_memory_kind kind;
    size_t bytes, guard;
    const struct buffer *first;
    bool defined;
    struct variable host;  /* its image: before the steps, and then after them */
    struct variable own;   /* host memory that the device uses */
    struct variable whole; /* a cl_mem, or what clSVMAlloc gave */
};

static size_t round_up(size_t bytes, size_t step)
{
    return step ? (bytes + step - 1) / step * step : bytes;
}

static bool is_whole(enum trial_memory_kind kind)
{
    return kind > TRIAL_HOST_POINTER && kind < TRIAL_HOST_ONLY;
}

static void lay_out(struct memory *m)
{
    size_t room = m->guard ? MIN(LARGEST_SHARED_BLOCK, m->context->device->max_buffer) : 0;
    struct block *block = NULL;

    for (size_t i = 0; i < m->tc->buffer_count; i++) {
        const struct buffer *b = &m->tc->buffers[i];
        size_t start = block ? round_up(block->bytes, m->guard) : 0,
               guard = is_whole(b->kind) ? 0 : m->guard;

        if (!block || b->kind != TRIAL_BUFFER || block->kind != TRIAL_BUFFER ||
            start + buffer_bytes(b) + 2 * m->guard > room) {
            block = &m->blocks[m->block_count++];
            block->first = b;
            start = 0;
        }
        m->placements[i] = (struct placement){ .block = block, .offset = start + guard };
        block->kind = b->kind;
        block->guard = guard;
        block->bytes = start + buffer_bytes(b) + 2 * guard;
        block->defined = m->guard || !b->poisoned;
    }
}

static void allocate_on_host(const struct memory *m, const struct block *block,
                             struct variable *made)
{
    CREATE(m->c, made, aligned_alloc, number(m->c, PAGE),
           number(m->c, round_up(block->bytes + sizeof(cl_ulong), PAGE)));
}

static void fill_image(const struct memory *m, struct block *block)
{
    const struct caller *c = m->c;

    allocate_on_host(m, block, &block->host);
    CALL_HOST(c, memset, value_of(&block->host), WORD(GUARD_BYTE), number(c, block->bytes));
    for (size_t i = 0; i < m->tc->buffer_count; i++) {
        const struct buffer *b = &m->tc->buffers[i];
        if (m->placements[i].block != block)
            continue;
        struct operand place = offset_into(c, &block->host, m->placements[i].offset);
        if (b->poisoned)
            CALL_HOST(c, memset, place, WORD(POISON_BYTE), number(c, buffer_bytes(b)));
        else
            CALL_HOST(c, memcpy, place,
                      spelled(c, b->initial, "%s_initial", buffer_name(c->listing, m->tc, b)),
                      number(c, buffer_bytes(b)));
    }
}

static const struct variable *shared_memory(const struct block *block)
{
    return block->kind == TRIAL_SVM_SYSTEM || block->kind == TRIAL_HOST_ONLY ? &block->own
                                                                             : &block->whole;
}

/* The host may touch all shared memory but the coarse-grained. */
static void copy_shared(const struct memory *m, const struct block *block,
                        const struct variable *to, const struct variable *from)
{
    struct operand bytes = number(m->c, block->bytes);

    if (block->kind == TRIAL_SVM_COARSE)
        CALL(m->c, clEnqueueSVMMemcpy, value_of(&m->context->queue), WORD(CL_TRUE), value_of(to),
             value_of(from), bytes, WORD(0), NONE, NONE);
    else
        CALL_HOST(m->c, memcpy, value_of(to), value_of(from), bytes);
}

/* Adds how a kernel may use it. */
static struct operand flags_of(const struct caller *c, const struct block *block,
                               struct operand source)
{
    struct operand access = is_whole(block->kind) && block->first->role == ROLE_INPUT
                                ? WORD(CL_MEM_READ_ONLY)
                                : WORD(CL_MEM_READ_WRITE);

    return (struct operand){ .number = access.number | source.number,
                             .text = list_words(c->listing, "%s | %s", access.text, source.text) };
}

static void create_object(const struct memory *m, struct block *block)
{
    const struct caller *c = m->c;
    struct operand bytes = number(c, block->bytes), from = value_of(&block->host),
                   source = WORD(CL_MEM_COPY_HOST_PTR);

    if (block->kind == TRIAL_HOST_POINTER || block->kind == TRIAL_WHOLE_HOST_POINTER) {
        allocate_on_host(m, block, &block->own);
        from =
            offset_into(c, &block->own, is_whole(block->kind) ? type_size(block->first->type) : 0);
        CALL_HOST(c, memcpy, from, value_of(&block->host), bytes);
        source = WORD(CL_MEM_USE_HOST_PTR);
    } else if (block->kind == TRIAL_WHOLE_HOST_ALLOCATED) {
        source = WORD(CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    } else if (!block->defined) {
        source = WORD(0);
        from = NONE;
    }
    CREATE(c, &block->whole, clCreateBuffer, value_of(&m->context->context),
           flags_of(c, block, source), bytes, from);
}

static void create_block(const struct memory *m, struct block *block)
{
    const struct caller *c = m->c;
    size_t n = (size_t)(block - m->blocks);

    block->host = variable(c, "unsigned char *", "host%zu", n);
    block->own = variable(c, "unsigned char *", "own%zu", n);
    block->whole =
        variable(c, block->kind >= TRIAL_SVM_COARSE ? "unsigned char *" : "cl_mem", "block%zu", n);
    fill_image(m, block);
    if (block->kind < TRIAL_HOST_ONLY) {
        create_object(m, block);
        return;
    }
    if (shared_memory(block) == &block->own)
        allocate_on_host(m, block, &block->own);
    else
        CREATE(c, &block->whole, clSVMAlloc, value_of(&m->context->context),
               block->kind == TRIAL_SVM_ATOMICS
                   ? WORD(CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS)
               : block->kind == TRIAL_SVM_FINE
                   ? WORD(CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER)
                   : WORD(CL_MEM_READ_WRITE),
               number(c, block->bytes), WORD(0));
    copy_shared(m, block, shared_memory(block), &block->host);
}

void memory_create_part(const struct memory *m, size_t buffer, size_t offset, size_t bytes,
                        struct variable *made)
{
    const struct placement *p = &m->placements[buffer];
    const cl_buffer_region region = { p->offset + offset, bytes };

    /* With no flags it has those of its buffer. */
    CREATE(m->c, made, clCreateSubBuffer, value_of(&p->block->whole),
           is_whole(p->block->kind) ? WORD(0) : WORD(CL_MEM_READ_WRITE),
           WORD(CL_BUFFER_CREATE_TYPE_REGION),
           spelled(m->c, &region, "&(cl_buffer_region){ %zu, %zu }", region.origin, region.size));
}

struct memory memory_create(const struct caller *c, struct context *context, struct test_case *tc)
{
    struct memory m = { .c = c,
                        .context = context,
                        .tc = tc,
                        .placements = allocate(tc->buffer_count, sizeof *m.placements),
                        .blocks = allocate(tc->buffer_count, sizeof *m.blocks),
                        .guard = guard_bytes(context->device) };

    lay_out(&m);
    for (size_t i = 0; i < m.block_count; i++)
        create_block(&m, &m.blocks[i]);
    for (size_t i = 0; i < tc->buffer_count; i++) {
        const struct buffer *b = &tc->buffers[i];
        if (!m.placements[i].block->guard || !buffer_is_object(b))
            continue;
        m.placements[i].inner = variable(c, "cl_mem", "%s_buffer", buffer_name(c->listing, tc, b));
        memory_create_part(&m, i, 0, buffer_bytes(b), &m.placements[i].inner);
    }
    return m;
}

const struct variable *memory_object(const struct memory *m, size_t buffer)
{
    return m->placements[buffer].block->guard ? &m->placements[buffer].inner
                                              : &m->placements[buffer].block->whole;
}

struct operand memory_pointer(const struct memory *m, size_t buffer, size_t offset)
{
    const struct placement *p = &m->placements[buffer];
    return offset_into(m->c, shared_memory(p->block), p->offset + offset);
}

static void read_block(const struct memory *m, const struct block *block)
{
    const struct caller *c = m->c;
    struct operand host = value_of(&block->host), bytes = number(c, block->bytes);

    /* A read that does nothing must not look like an untouched buffer. */
    CALL_HOST(c, memset, host, WORD(0), bytes);
    if (block->kind >= TRIAL_HOST_ONLY)
        copy_shared(m, block, &block->host, shared_memory(block));
    else
        CALL(c, clEnqueueReadBuffer, value_of(&m->context->queue), value_of(&block->whole),
             WORD(CL_TRUE), WORD(0), bytes, host, WORD(0), NONE, NONE);
}

static void read_mapped(const struct memory *m, size_t index, const char *name, struct operand got)
{
    const struct caller *c = m->c;
    struct variable mapped = variable(c, "void *", "%s_mapped", name);
    struct operand queue = value_of(&m->context->queue), object = value_of(memory_object(m, index)),
                   bytes = number(c, buffer_bytes(&m->tc->buffers[index]));

    CREATE(c, &mapped, clEnqueueMapBuffer, queue, object, WORD(CL_TRUE), WORD(CL_MAP_READ), WORD(0),
           bytes, WORD(0), NONE, NONE);
    CALL_HOST(c, memcpy, got, value_of(&mapped), bytes);
    CALL(c, clEnqueueUnmapMemObject, queue, object, value_of(&mapped), WORD(0), NONE, NONE);
    CALL(c, clFinish, queue);
}

/* Returns the place, which the listing reaches through the same check. */
static struct operand check_guards(const struct memory *m, const struct buffer *b,
                                   struct operand place)
{
    const struct caller *c = m->c;
    const unsigned char *start = place.pointer;
    size_t guard = m->placements[b - m->tc->buffers].block->guard;

    if (c->listing && guard)
        return spelled(c, NULL, "guarded(%s, %s, %zu, %zu)", string(c, b->name).text, place.text,
                       buffer_bytes(b), guard);
    for (size_t i = 0; start && i < guard; i++) {
        bool past = start[buffer_bytes(b) + i] != GUARD_BYTE;
        if ((past || *(start - 1 - i) != GUARD_BYTE) && !has_failed(c))
            result_set(c->result, CAUSE_OVERWRITTEN, "%s: byte %zu %s was overwritten", b->name,
                       i + 1, past ? "past its end" : "before its start");
    }
    return place;
}

void memory_read(struct memory *m)
{
    const struct caller *c = m->c;

    for (size_t i = 0; i < m->block_count; i++)
        read_block(m, &m->blocks[i]);
    for (size_t i = 0; i < m->tc->buffer_count && !has_failed(c); i++) {
        struct buffer *b = &m->tc->buffers[i];
        const char *name = buffer_name(c->listing, m->tc, b);

        if (!b->got)
            b->got = case_keep(m->tc, allocate(buffer_bytes(b), 1));
        struct operand got = spelled(c, b->got, "%s_got", name),
                       place =
                           offset_into(c, &m->placements[i].block->host, m->placements[i].offset);
        CALL_HOST(c, memcpy, got, check_guards(m, b, place), number(c, buffer_bytes(b)));
        if (b->mapped && buffer_is_object(b))
            read_mapped(m, i, name, got);
    }
}

static void release_block(const struct memory *m, struct block *block)
{
    const struct caller *c = m->c;

    if ((block->kind == TRIAL_BUFFER || block->kind == TRIAL_WHOLE_BUFFER) && !m->guard &&
        !c->listing)
        retire(c, m->context, &block->whole);
    else if (block->kind < TRIAL_SVM_COARSE)
        release(c, FUNCTION_clReleaseMemObject, &block->whole);
    else if (c->listing ? block->whole.set : block->whole.is.pointer != NULL)
        CALL_ANYWAY(c, clSVMFree, value_of(&m->context->context), value_of(&block->whole));
    release(c, FUNCTION_free, &block->own);
    release(c, FUNCTION_free, &block->host);
}

void memory_release(struct memory *m)
{
    for (size_t i = 0; i < m->tc->buffer_count; i++)
        release(m->c, FUNCTION_clReleaseMemObject, &m->placements[i].inner);
    for (size_t i = 0; i < m->block_count; i++)
        release_block(m, &m->blocks[i]);
    free(m->placements);
    free(m->blocks);
}
