/* The steps that move pixels. */
#include "reference/image.h"
#include "suite/runtime/run.h"

/* One end of a copy. */
struct end {
    size_t buffer;
    const struct trial_image *image; /* NULL for a buffer or the host's memory */
    const struct trial_box_side *side;
    struct operand object, origin;
    size_t room[3];
};

static void find_end(const struct run *r, size_t buffer, const struct trial_box_side *side,
                     struct end *end)
{
    *end = (struct end){ .buffer = buffer, .image = r->tc->buffers[buffer].image, .side = side };
    end->object =
        value_of(end->image ? memory_image(&r->memory, buffer) : memory_object(&r->memory, buffer));
    if (end->image)
        end->origin = image_triple(r->c, end->image, side->origin, 0, end->room);
}

void fill_pixels(const struct run *r, const struct step *step, struct command k)
{
    const struct caller *c = r->c;
    const struct transfer *t = &step->transfer;
    const struct operand size = number(c, t->values.count * type_size(t->values.type));
    const struct variable colour = lend(c, values(c, &t->values), size, k.step_number, 0);
    struct end to;
    size_t room[3];

    find_end(r, t->to, &t->box->to, &to);
    ENQUEUE(c, k, clEnqueueFillImage, to.object, value_of(&colour), to.origin,
            image_triple(c, to.image, t->box->size, 1, room));
    spoil(c, &colour, size);
}

/* The host copies each row, by the pitches that the driver gives. */
static void by_mapping(const struct run *r, struct command k, const struct end *image,
                       const struct end *host, struct operand region)
{
    const struct caller *c = r->c;
    const struct trial_box *box = k.step->transfer.box;
    const bool writes = image->side == &box->to;
    const size_t pixel = image_pixel_bytes(image->image), bytes = box->size[0] * pixel;
    const struct pitches on_host = pitches_of(box->size, *host->side, pixel);
    struct variable mapped = variable(c, "char *", "mapped%zu", k.step_number),
                    row = variable(c, "size_t", "row_pitch%zu", k.step_number),
                    slice = variable(c, "size_t", "slice_pitch%zu", k.step_number);
    const struct command begin = begin_mapping(r, k);
    const struct operand row_place = into(c, &row), slice_place = into(c, &slice);

    CREATE(c, &mapped, clEnqueueMapImage, k.queue, image->object, begin.blocking,
           map_flags(&k, writes), image->origin, region, row_place, slice_place, k.count, k.waits,
           begin.event);
    await_mapping(r, begin);
    for (size_t i = 0; i < (size_t)box->size[1] * box->size[2] && !has_failed(c); i++) {
        const size_t y = i % box->size[1], z = i / box->size[1];
        const char *start = mapped.is.pointer;
        const struct operand there = spelled(
                                 c, start ? start + y * row.is.size + z * slice.is.size : NULL,
                                 "%s + %zu * %s + %zu * %s", mapped.name, y, row.name, z,
                                 slice.name),
                             here = memory_pointer(&r->memory, host->buffer,
                                                   host->side->origin[0] + y * (size_t)on_host.row +
                                                       z * (size_t)on_host.slice);

        CALL_HOST(c, memcpy, writes ? there : here, writes ? here : there, number(c, bytes));
    }
    CALL(c, clEnqueueUnmapMemObject, k.queue, image->object, value_of(&mapped), WORD(0), NONE,
         k.event);
}

void copy_pixels(const struct run *r, const struct step *step, struct command k)
{
    const struct caller *c = r->c;
    const struct transfer *t = &step->transfer;
    struct end to, from;
    size_t room[3];

    find_end(r, t->to, &t->box->to, &to);
    find_end(r, t->from, &t->box->from, &from);

    const struct end *image = from.image ? &from : &to, *other = from.image ? &to : &from;
    const struct operand region = image_triple(c, image->image, t->box->size, 1, room),
                         offset = number(c, other->side->origin[0]);

    if (other->image) {
        ENQUEUE(c, k, clEnqueueCopyImage, from.object, to.object, from.origin, to.origin, region);
    } else if (step->manner == TRIAL_BY_MAPPING) {
        by_mapping(r, k, image, other, region);
    } else if (!buffer_is_hosts_own(&r->tc->buffers[other->buffer])) {
        if (from.image)
            ENQUEUE(c, k, clEnqueueCopyImageToBuffer, from.object, to.object, from.origin, region,
                    offset);
        else
            ENQUEUE(c, k, clEnqueueCopyBufferToImage, from.object, to.object, offset, to.origin,
                    region);
    } else {
#define ON_HOST                                                                                    \
    image->object, k.blocking, image->origin, region, number(c, other->side->row_pitch),           \
        number(c, other->side->slice_pitch),                                                       \
        memory_pointer(&r->memory, other->buffer, other->side->origin[0])
        if (from.image)
            ENQUEUE(c, k, clEnqueueReadImage, ON_HOST);
        else
            ENQUEUE(c, k, clEnqueueWriteImage, ON_HOST);
#undef ON_HOST
    }
}
