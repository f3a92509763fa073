#include "suite/runtime/memory.h"

/* Each transfer costs a GPU that several workers share a change of context. So the plain buffers of
 * a case lie in one block, up to this size. */
#define LARGEST_SHARED_BLOCK ((size_t)32 << 20)
#define PAGE 4096

static const struct {
    const struct memory_family *family;
    struct operand flags;
} kinds[] = {
#define MEMORY_KIND(name, family, flags, ...)                                                      \
    { &family##_memory, { .number = (flags), .text = #flags } },
#include "suite/case/memory_kinds.h"
#undef MEMORY_KIND
};

static size_t round_up(size_t bytes, size_t step)
{
    return step ? (bytes + step - 1) / step * step : bytes;
}

static void lay_out(struct memory *m)
{
    size_t room = m->guard ? MIN(LARGEST_SHARED_BLOCK, m->context->device->max_buffer) : 0;
    struct block *block = NULL;

    for (size_t i = 0; i < m->tc->buffer_count; i++) {
        const struct buffer *b = &m->tc->buffers[i];
        size_t start = block ? round_up(block->bytes, m->guard) : 0,
               guard = memory_kind_of(b)->unguarded ? 0 : m->guard;

        if (!block || !memory_kind_of(b)->packed || b->kind != block->first->kind ||
            start + buffer_bytes(b) + 2 * m->guard > room) {
            block = &m->blocks[m->block_count++];
            *block =
                (struct block){ .first = b,
                                .family = m->tc->is_batch ? &batch_memory : kinds[b->kind].family,
                                .flags = kinds[b->kind].flags };
            start = 0;
        }
        m->placements[i] = (struct placement){ .block = block, .offset = start + guard };
        block->guard = guard;
        block->bytes = start + buffer_bytes(b) + 2 * guard;
        block->defined = m->guard || !b->poisoned;
    }
}

void allocate_on_host(const struct memory *m, const struct block *block, struct variable *made)
{
    CREATE(m->c, made, aligned_alloc, number(m->c, PAGE),
           number(m->c, round_up(block->bytes + sizeof(cl_float4), PAGE)));
}

static void fill_on_host(const struct memory *m, struct block *block)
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

static void create_block(const struct memory *m, struct block *block)
{
    const size_t n = (size_t)(block - m->blocks);

    block->host = variable(m->c, "unsigned char *", "host%zu", n);
    block->own = variable(m->c, "unsigned char *", "own%zu", n);
    block->whole = variable(m->c, "unsigned char *", "block%zu", n);
    fill_on_host(m, block);
    block->family->create(m, block);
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
    for (size_t i = 0; i < tc->buffer_count; i++)
        if (tc->buffers[i].image && buffer_is_object(&tc->buffers[i]))
            create_image_of_buffer(&m, i);
    return m;
}

const struct memory_family *family_of(const struct memory *m, size_t buffer)
{
    return m->placements[buffer].block->family;
}

const struct variable *memory_object(const struct memory *m, size_t buffer)
{
    return m->placements[buffer].block->guard ? &m->placements[buffer].inner
                                              : &m->placements[buffer].block->whole;
}

struct operand memory_pointer(const struct memory *m, size_t buffer, size_t offset)
{
    const struct placement *p = &m->placements[buffer];

    return offset_into(m->c, p->block->address.set ? &p->block->address : &p->block->whole,
                       p->offset + offset);
}

const struct variable *memory_image(const struct memory *m, size_t buffer)
{
    return buffer_is_object(&m->tc->buffers[buffer]) ? &m->placements[buffer].image
                                                     : &m->placements[buffer].block->whole;
}

static void read_block(const struct memory *m, const struct block *block)
{
    /* A read that does nothing must not look like an untouched buffer. */
    CALL_HOST(m->c, memset, value_of(&block->host), WORD(0), number(m->c, block->bytes));
    block->family->read(m, block);
}

static void read_mapped(const struct memory *m, size_t index, const char *name, struct operand got)
{
    const struct span all = { index, 0, buffer_bytes(&m->tc->buffers[index]) };
    const struct command k = { .queue = value_of(&m->context->queue),
                               .count = WORD(0),
                               .waits = NONE,
                               .event = NONE,
                               .blocking = WORD(CL_TRUE) };
    struct variable mapped = variable(m->c, "void *", "%s_mapped", name);
    const struct operand place = family_of(m, index)->map(m, all, WORD(CL_MAP_READ), k, &mapped);

    CALL_HOST(m->c, memcpy, got, place, number(m->c, all.bytes));
    family_of(m, index)->unmap(m, all, place, k);
    CALL(m->c, clFinish, k.queue);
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
        if ((!past && *(start - 1 - i) == GUARD_BYTE) || has_failed(c))
            continue;
        c->result->member = b->member;
        result_set(c->result, CAUSE_OVERWRITTEN, "%s: byte %zu %s was overwritten", b->name, i + 1,
                   past ? "past its end" : "before its start");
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

void memory_release(struct memory *m)
{
    for (size_t i = 0; i < m->tc->buffer_count; i++)
        release(m->c, FUNCTION_clReleaseMemObject, &m->placements[i].image);
    for (struct block *block = m->blocks; block < m->blocks + m->block_count; block++) {
        block->family->release(m, block);
        release(m->c, FUNCTION_free, &block->host);
    }
    free(m->placements);
    free(m->blocks);
}
