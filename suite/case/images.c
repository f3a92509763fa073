/* What a body calls for images and samplers. */
#include "reference/image.h"
#include "suite/case/answers.h"
#include "suite/case/describe.h"

/* Every device with images has room for so many pixels, in each dimension that it has at all. */
#define LEAST_LIMIT 256

bool trial_lists_format(const struct trial *t, struct trial_image image)
{
    return image_is_possible(&image) && device_lists_format(t->draft->device, &image);
}

static void check_image(struct trial *t, const struct trial_image *image)
{
    require(t,
            image->type < TRIAL_IMAGE_TYPE_COUNT && image->order < TRIAL_CHANNEL_ORDER_COUNT &&
                image->channel_type < TRIAL_CHANNEL_TYPE_COUNT &&
                image->access < TRIAL_ACCESS_COUNT && image_is_possible(image),
            "OpenCL has no image of this type, channel order and channel type");
    for (unsigned d = 0; d < 3; d++)
        require(t, image->size[d] == 1 || (image->size[d] && image_has_dimension(image, d)),
                "an image's size is 0, or is not 1 in a dimension that its type lacks");
    if ((double)image->size[0] * image->size[1] * image->size[2] > (double)MAX_BUFFER_BYTES)
        leave_body(t, "an image would be above the limit of 256 MiB", CAUSE_NOT_JUDGED);
    require(t,
            image_row_pitch(image) >= image->size[0] * image_pixel_bytes(image) &&
                image_row_pitch(image) % image_pixel_bytes(image) == 0 &&
                image_slice_pitch(image) / image_row_pitch(image) >= image->size[1] &&
                image_slice_pitch(image) % image_row_pitch(image) == 0 &&
                (!image->slice_pitch || image_has_dimension(image, 2)),
            "an image's pitch is too small, or is no multiple of a pixel or of a row");
}

void make_image(struct trial *t, const char *name, struct trial_image image)
{
    struct buffer *b = find_buffer(t, name);

    check_image(t, &image);
    require(t, b->type == image_storage(&image) && b->count >= image_element_count(&image),
            "a buffer does not have the elements of its image");
    b->picture = b->image = keep_copy(t, &image, sizeof image);
    b->per_item = false;
    trial_place(t, name, image.type == TRIAL_1D_BUFFER ? TRIAL_WHOLE_BUFFER : TRIAL_IMAGE);
    /* So that a reproducer asks for the limit. */
    for (unsigned d = 0; d < 3; d++)
        if (image.size[d] > LEAST_LIMIT)
            trial_limit(t, image_limit(&image, d));
}

void *trial_input_image(struct trial *t, const char *name, struct trial_image image)
{
    check_image(t, &image);

    const enum type type = image_storage(&image);
    struct buffer *b = add_buffer(t, name, type, image_element_count(&image));

    b->initial = draw_bits(t, name, type, b->count);
    make_image(t, name, image);
    return b->initial;
}

void *trial_output_image(struct trial *t, const char *name, struct trial_image image)
{
    check_image(t, &image);

    void *want = output(t, name, image_storage(&image), image_element_count(&image));
    image.access = image.access == TRIAL_READ_ONLY ? TRIAL_WRITE_ONLY : image.access;
    make_image(t, name, image);
    return want;
}

void show_as_image(struct trial *t, const char *name, size_t width, unsigned lanes)
{
    struct buffer *b = find_buffer(t, name);
    const size_t pixels = b->count / lanes, across = MIN(width, pixels);
    struct trial_image picture = { TRIAL_2D, lanes == 1 ? TRIAL_DEPTH : TRIAL_RGBA,
                                   TRIAL_UNSIGNED_INT8,
                                   .size = { (uint32_t)across, (uint32_t)(pixels / across), 1 } };

    while (picture.channel_type < TRIAL_FLOAT && image_storage(&picture) != b->type)
        picture.channel_type++;
    b->picture = keep_copy(t, &picture, sizeof picture);
}

void trial_pass_store(struct trial *t, const char *name)
{
    add_argument(t, (struct argument){ .kind = ARGUMENT_BUFFER,
                                       .buffer = buffer_index(t, name),
                                       .is_store = true });
}

void trial_pass_sampler(struct trial *t, struct trial_sampler sampler)
{
    require(t,
            sampler.addressing <
                (sampler.normalized ? TRIAL_ADDRESSING_COUNT : TRIAL_ADDRESS_REPEAT),
            "a sampler has no addressing mode, or repeats without normalized coordinates");
    add_argument(t, (struct argument){ .kind = ARGUMENT_SAMPLER, .sampler = sampler });
    need_named(t, "images");
}

/* ---- Steps ---- */

static bool region_fits(const struct trial_box *box, struct trial_box_side side,
                        const struct buffer *b, size_t pixel_bytes)
{
    const uint64_t width = (uint64_t)box->size[0] * pixel_bytes;
    const struct pitches p = pitches_of(box->size, side, pixel_bytes);
    bool fits = true;

    for (unsigned d = 0; d < 3; d++)
        fits &= box->size[d] &&
                (!b->image || (uint64_t)side.origin[d] + box->size[d] <= b->image->size[d]);
    if (!fits || b->image)
        return fits;
    return p.row >= width && p.slice >= p.row * box->size[1] &&
           side.origin[0] + (box->size[2] - 1) * p.slice + (box->size[1] - 1) * p.row + width <=
               buffer_bytes(b) &&
           (buffer_is_hosts_own(b) ||
            (buffer_is_object(b) && !side.row_pitch && !side.slice_pitch));
}

static struct transfer *add_region(struct trial *t, enum step_kind kind, const char *to,
                                   const struct trial_box *box)
{
    struct transfer *transfer = &add_step(t, kind)->transfer;

    transfer->to = buffer_index(t, to);
    transfer->box = keep_copy(t, box, sizeof *box);
    return transfer;
}

size_t trial_copy_pixels(struct trial *t, const char *to, const char *from,
                         const struct trial_box *box)
{
    const struct buffer *target = find_buffer(t, to), *origin = find_buffer(t, from);
    const struct trial_image *one = target->image ? target->image : origin->image,
                             *other = origin->image ? origin->image : one;

    require(t,
            one && one->order == other->order && one->channel_type == other->channel_type &&
                (box->size[2] == 1 ||
                 (one->type == TRIAL_1D_ARRAY) == (other->type == TRIAL_1D_ARRAY)) &&
                region_fits(box, box->to, target, image_pixel_bytes(one)) &&
                region_fits(box, box->from, origin, image_pixel_bytes(one)),
            "a copy of pixels has no image, has two formats, or has a box that does not fit");
    add_region(t, STEP_COPY_PIXELS, to, box)->from = buffer_index(t, from);
    return trial_step(t);
}

size_t trial_fill_pixels(struct trial *t, const char *to, const struct trial_box *box,
                         const void *colour, size_t lanes)
{
    const struct buffer *b = find_buffer(t, to);

    if (!b->image || !region_fits(box, box->to, b, 0) || lanes < image_lanes(b->image))
        fatal("%s: a fill of pixels has no image, too few lanes, or a box that does not fit",
              t->test->name);
    const enum type type = image_colour_type(b->image);
    const void *copy = keep_copy(t, colour, lanes * type_size(type));
    add_region(t, STEP_FILL_PIXELS, to, box)->values =
        (struct array){ b->name, type, lanes, copy, copy };
    return trial_step(t);
}

/* ---- After the body ---- */

/* A read of an image leaves the gaps of the host's memory as they were, which is zeroed. */
static void clear_gaps(struct buffer *b)
{
    if (b->count * type_size(b->type) == image_pixel_count(b->image) * image_pixel_bytes(b->image))
        return;
    b->poisoned = false;
    for (size_t i = 0; i < b->count; i++) {
        if (!image_is_gap(b->image, i))
            continue;
        value_store(b->type, b->initial, i, 0);
        if (b->want)
            value_store(b->type, b->want, i, 0);
    }
}

/* A driver may move pixels by a kernel of its own, which converts them twice. */
static void allow_moves(struct trial *t, struct buffer *b)
{
    const enum channel_class class = channel_types[b->image->channel_type].class;

    for (size_t i = 0; (class == CHANNEL_SNORM || class == CHANNEL_FLOAT) && i < b->count; i++) {
        const struct value_set moved =
            ref_moved(b->image, value_load(b->type, b->want ? b->want : b->initial, i));

        if (!moved.parts && !moved.nan)
            continue;
        if (b->role == ROLE_INPUT)
            updated(t, b->name);
        allow_also(t->draft->c, b, i, moved);
    }
}

void finish_images(struct trial *t)
{
    FOR_EACH_BUFFER(b, t->draft->c) {
        if (memory_kind_of(b)->handle == HANDLE_IMAGE)
            clear_gaps(b);
        if (b->image && b->role != ROLE_FREE)
            allow_moves(t, b);
    }
}
