/* The steps that move bytes. But for a mapping, they block only in that form, since a gate may hold
 * them back. */
#include "suite/runtime/run.h"

static bool is_object(const struct run *r, size_t buffer)
{
    return buffer_is_object(&r->tc->buffers[buffer]);
}

static struct operand object_of(const struct run *r, size_t buffer)
{
    return value_of(memory_object(&r->memory, buffer));
}

static struct span target_of(const struct step *step)
{
    return (struct span){ step->transfer.to, step->transfer.to_offset, step->transfer.bytes };
}

static void fill(const struct run *r, const struct step *step, struct command k)
{
    const struct transfer *t = &step->transfer;
    const struct operand size = number(r->c, t->values.count * type_size(t->values.type));
    const struct variable pattern = lend(r->c, values(r->c, &t->values), size, k.step_number, 0);

    family_of(&r->memory, t->to)->fill(&r->memory, target_of(step), value_of(&pattern), size, k);
    spoil(r->c, &pattern, size);
}

static void write_from(const struct run *r, struct span to, struct operand from, struct command k)
{
    family_of(&r->memory, to.buffer)->write(&r->memory, to, from, k);
}

static void write_address(const struct run *r, const struct step *step, struct command k)
{
    const struct transfer *t = &step->transfer;
    struct variable *address = &r->remains[k.step_number].address;
    const struct operand pointer = memory_pointer(&r->memory, t->from, t->from_offset);

    *address = variable(r->c, "void *", "address%zu", k.step_number);
    address->is.pointer = (void *)pointer.pointer;
    list_line(r->c->listing, "void *%s = %s;", address->name, pointer.text);
    write_from(r, (struct span){ t->to, t->to_offset, sizeof(void *) }, address_of(r->c, address),
               k);
}

static void copy(const struct run *r, const struct step *step, struct command k)
{
    const struct caller *c = r->c;
    const struct transfer *t = &step->transfer;
    struct operand bytes = number(c, t->bytes), from_offset = number(c, t->from_offset);

    /* The host's own memory has no calls, so those of the other side are used. */
    if (!is_object(r, t->from))
        family_of(&r->memory, buffer_is_hosts_own(&r->tc->buffers[t->to]) ? t->from : t->to)
            ->write(&r->memory, target_of(step),
                    memory_pointer(&r->memory, t->from, t->from_offset), k);
    else if (is_object(r, t->to))
        ENQUEUE(c, k, clEnqueueCopyBuffer, object_of(r, t->from), object_of(r, t->to), from_offset,
                number(c, t->to_offset), bytes);
    else
        ENQUEUE(c, k, clEnqueueReadBuffer, object_of(r, t->from), k.blocking, from_offset, bytes,
                memory_pointer(&r->memory, t->to, t->to_offset));
}

static struct operand triple(const struct caller *c, const uint32_t numbers[3], size_t room[3])
{
    for (size_t d = 0; d < 3; d++)
        room[d] = numbers[d];
    return sizes(c, 3, room);
}

static void copy_box(const struct run *r, const struct step *step, struct command k)
{
    const struct caller *c = r->c;
    const struct transfer *t = &step->transfer;
    bool writes = !is_object(r, t->from), reads = !is_object(r, t->to);
    /* Where the host has one side, the buffer's comes first. */
    const struct trial_box_side *first = writes ? &t->box->to : &t->box->from,
                                *second = writes ? &t->box->from : &t->box->to;
    size_t room[3][3];

#define BOX                                                                                        \
    triple(c, first->origin, room[0]), triple(c, second->origin, room[1]),                         \
        triple(c, t->box->size, room[2]), number(c, first->row_pitch),                             \
        number(c, first->slice_pitch), number(c, second->row_pitch),                               \
        number(c, second->slice_pitch)
    if (writes)
        ENQUEUE(c, k, clEnqueueWriteBufferRect, object_of(r, t->to), k.blocking, BOX,
                memory_pointer(&r->memory, t->from, 0));
    else if (reads)
        ENQUEUE(c, k, clEnqueueReadBufferRect, object_of(r, t->from), k.blocking, BOX,
                memory_pointer(&r->memory, t->to, 0));
    else
        ENQUEUE(c, k, clEnqueueCopyBufferRect, object_of(r, t->from), object_of(r, t->to), BOX);
#undef BOX
}

struct command begin_mapping(const struct run *r, struct command k)
{
    struct variable *event = &r->remains[k.step_number].map_event;

    *event = variable(r->c, "cl_event", "map_event%zu", k.step_number);
    k.event = k.step->forms & TRIAL_MAP_WITH_EVENT ? into(r->c, event) : NONE;
    k.blocking = k.step->forms & TRIAL_MAP_NOT_BLOCKING ? WORD(CL_FALSE) : WORD(CL_TRUE);
    return k;
}

/* Both ways to map only for a write take their turn. */
struct operand map_flags(const struct command *k, bool writes)
{
    return k->step->forms & TRIAL_MAP_BOTH_WAYS ? WORD(CL_MAP_READ | CL_MAP_WRITE)
           : !writes                            ? WORD(CL_MAP_READ)
           : k->step_number % 2                 ? WORD(CL_MAP_WRITE)
                                                : WORD(CL_MAP_WRITE_INVALIDATE_REGION);
}

void await_mapping(const struct run *r, struct command k)
{
    if (k.blocking.number)
        return;
    if (k.step->forms & TRIAL_MAP_WITH_EVENT)
        CALL(r->c, clWaitForEvents, WORD(1), k.event);
    else
        CALL(r->c, clFinish, k.queue);
}

static void by_mapping(const struct run *r, const struct step *step, struct command k)
{
    const struct caller *c = r->c;
    const struct transfer *t = &step->transfer;
    const bool writes = step->kind == STEP_WRITE;
    const struct span span =
        writes ? target_of(step) : (struct span){ t->from, t->from_offset, t->bytes };
    const struct memory_family *family = family_of(&r->memory, span.buffer);
    struct variable mapped = variable(c, "void *", "mapped%zu", k.step_number);
    const struct command begin = begin_mapping(r, k);
    const struct operand place =
        family->map(&r->memory, span, map_flags(&k, writes), begin, &mapped);

    await_mapping(r, begin);
    if (writes)
        CALL_HOST(c, memcpy, place, lasting_values(c, &t->values, k.step_number),
                  number(c, t->bytes));
    else
        CALL_HOST(c, memcpy, memory_pointer(&r->memory, t->to, t->to_offset), place,
                  number(c, t->bytes));
    family->unmap(&r->memory, span, place, k);
}

void run_transfer(const struct run *r, const struct step *step, struct command command)
{
    const struct transfer *t = &step->transfer;

    if (step->kind == STEP_FILL_PIXELS)
        fill_pixels(r, step, command);
    else if (step->kind == STEP_COPY_PIXELS)
        copy_pixels(r, step, command);
    else if (step->manner == TRIAL_BY_MAPPING)
        by_mapping(r, step, command);
    else if (step->kind == STEP_WRITE)
        write_from(r, target_of(step), lasting_values(r->c, &t->values, command.step_number),
                   command);
    else if (step->kind == STEP_FILL)
        fill(r, step, command);
    else if (step->kind == STEP_WRITE_ADDRESS)
        write_address(r, step, command);
    else if (t->box)
        copy_box(r, step, command);
    else
        copy(r, step, command);
}
