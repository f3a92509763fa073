/* The steps that move bytes. Only a mapping blocks, since a gate may hold any other back. */
#include "suite/runtime/run.h"

static bool is_object(const struct run *r, size_t buffer)
{
    return buffer_is_object(&r->tc->buffers[buffer]);
}

static struct operand object_of(const struct run *r, size_t buffer)
{
    return value_of(memory_object(&r->memory, buffer));
}

static void fill(const struct run *r, const struct step *step, struct command k)
{
    const struct caller *c = r->c;
    const struct transfer *t = &step->transfer;
    /* The pattern is the caller's again as soon as the call returns. */
    struct variable scratch = lend_values(c, &t->values, step_number(r, step), 0);
    struct operand pattern = value_of(&scratch),
                   size = number(c, t->values.count * type_size(t->values.type));

    if (is_object(r, t->to))
        enqueue(r, step,
                OF(clEnqueueFillBuffer, k.queue, object_of(r, t->to), pattern, size,
                   number(c, t->to_offset), number(c, t->bytes), k.count, k.waits, k.event));
    else
        enqueue(r, step,
                OF(clEnqueueSVMMemFill, k.queue, memory_pointer(&r->memory, t->to, t->to_offset),
                   pattern, size, number(c, t->bytes), k.count, k.waits, k.event));
    spoil_values(c, &scratch, &t->values);
}

static void write_from(const struct run *r, const struct step *step, struct operand from,
                       struct operand bytes, struct command k)
{
    const struct transfer *t = &step->transfer;

    if (is_object(r, t->to))
        enqueue(r, step,
                OF(clEnqueueWriteBuffer, k.queue, object_of(r, t->to), WORD(CL_FALSE),
                   number(r->c, t->to_offset), bytes, from, k.count, k.waits, k.event));
    else
        enqueue(r, step,
                OF(clEnqueueSVMMemcpy, k.queue, WORD(CL_FALSE),
                   memory_pointer(&r->memory, t->to, t->to_offset), from, bytes, k.count, k.waits,
                   k.event));
}

static void write_address(const struct run *r, const struct step *step, struct command k)
{
    struct variable *address = &r->remains[step_number(r, step)].address;
    struct operand pointer =
        memory_pointer(&r->memory, step->transfer.from, step->transfer.from_offset);

    *address = variable(r->c, "void *", "address%zu", step_number(r, step));
    address->is.pointer = (void *)pointer.pointer;
    list_line(r->c->listing, "void *%s = %s;", address->name, pointer.text);
    write_from(r, step, address_of(r->c, address), WORD(sizeof(void *)), k);
}

static void copy(const struct run *r, const struct step *step, struct command k)
{
    const struct caller *c = r->c;
    const struct transfer *t = &step->transfer;
    struct operand bytes = number(c, t->bytes), from_offset = number(c, t->from_offset);

    if (!is_object(r, t->from))
        write_from(r, step, memory_pointer(&r->memory, t->from, t->from_offset), bytes, k);
    else if (is_object(r, t->to))
        enqueue(r, step,
                OF(clEnqueueCopyBuffer, k.queue, object_of(r, t->from), object_of(r, t->to),
                   from_offset, number(c, t->to_offset), bytes, k.count, k.waits, k.event));
    else
        enqueue(r, step,
                OF(clEnqueueReadBuffer, k.queue, object_of(r, t->from), WORD(CL_FALSE), from_offset,
                   bytes, memory_pointer(&r->memory, t->to, t->to_offset), k.count, k.waits,
                   k.event));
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
        enqueue(r, step,
                OF(clEnqueueWriteBufferRect, k.queue, object_of(r, t->to), WORD(CL_FALSE), BOX,
                   memory_pointer(&r->memory, t->from, 0), k.count, k.waits, k.event));
    else if (reads)
        enqueue(r, step,
                OF(clEnqueueReadBufferRect, k.queue, object_of(r, t->from), WORD(CL_FALSE), BOX,
                   memory_pointer(&r->memory, t->to, 0), k.count, k.waits, k.event));
    else
        enqueue(r, step,
                OF(clEnqueueCopyBufferRect, k.queue, object_of(r, t->from), object_of(r, t->to),
                   BOX, k.count, k.waits, k.event));
#undef BOX
}

static void by_mapping(const struct run *r, const struct step *step, struct command k)
{
    const struct caller *c = r->c;
    const struct transfer *t = &step->transfer;
    bool writes = step->kind == STEP_WRITE;
    size_t buffer = writes ? t->to : t->from, offset = writes ? t->to_offset : t->from_offset;
    /* The spec does not say that such memory can be mapped, and it need not be. */
    bool of_system = r->tc->buffers[buffer].kind == TRIAL_SVM_SYSTEM;
    struct variable mapped = variable(c, "void *", "mapped%zu", step_number(r, step));
    struct operand bytes = number(c, t->bytes), place,
                   /* Both ways to map for a write take their turn. */
        flags = !writes                    ? WORD(CL_MAP_READ)
                : step_number(r, step) % 2 ? WORD(CL_MAP_WRITE)
                                           : WORD(CL_MAP_WRITE_INVALIDATE_REGION);

    if (is_object(r, buffer)) {
        CREATE(c, &mapped, clEnqueueMapBuffer, k.queue, object_of(r, buffer), WORD(CL_TRUE), flags,
               number(c, offset), bytes, k.count, k.waits, NONE);
        place = value_of(&mapped);
    } else if (of_system) {
        place = memory_pointer(&r->memory, buffer, offset);
        CALL(c, clEnqueueMarkerWithWaitList, k.queue, k.count, k.waits, NONE);
        CALL(c, clFinish, k.queue);
    } else {
        place = memory_pointer(&r->memory, buffer, offset);
        CALL(c, clEnqueueSVMMap, k.queue, WORD(CL_TRUE), flags, place, bytes, k.count, k.waits,
             NONE);
    }
    if (writes)
        CALL_HOST(c, memcpy, place, lasting_values(c, &t->values, step_number(r, step)), bytes);
    else
        CALL_HOST(c, memcpy, memory_pointer(&r->memory, t->to, t->to_offset), place, bytes);
    if (is_object(r, buffer))
        CALL(c, clEnqueueUnmapMemObject, k.queue, object_of(r, buffer), place, WORD(0), NONE,
             k.event);
    else if (of_system)
        CALL(c, clEnqueueMarkerWithWaitList, k.queue, WORD(0), NONE, k.event);
    else
        CALL(c, clEnqueueSVMUnmap, k.queue, place, WORD(0), NONE, k.event);
}

void run_transfer(const struct run *r, const struct step *step, struct command command)
{
    const struct transfer *t = &step->transfer;

    if (step->manner == TRIAL_BY_MAPPING)
        by_mapping(r, step, command);
    else if (step->kind == STEP_WRITE)
        write_from(r, step, lasting_values(r->c, &t->values, step_number(r, step)),
                   number(r->c, t->bytes), command);
    else if (step->kind == STEP_FILL)
        fill(r, step, command);
    else if (step->kind == STEP_WRITE_ADDRESS)
        write_address(r, step, command);
    else if (t->box)
        copy_box(r, step, command);
    else
        copy(r, step, command);
}
