/* What the host does with images, before and after kernels. */
#include "suite/image/bodies.h"

#include "reference/steps.h"
#include "suite/image/launches.h"

#define FILLS 8
/* A copy has no pitches, then both, and then only that of rows. */
#define COPIES 3

typedef void scenario(struct trial *t, struct trial_image image, size_t n);

static void with_each_pixel_size(struct trial *t, scenario *play)
{
    static const struct format formats[] = {
        { TRIAL_RGBA, TRIAL_UNSIGNED_INT8 },  { TRIAL_R, TRIAL_UNSIGNED_INT8 },
        { TRIAL_R, TRIAL_UNSIGNED_INT16 },    { TRIAL_RGB, TRIAL_UNSIGNED_INT8 },
        { TRIAL_RGBA, TRIAL_UNSIGNED_INT16 }, { TRIAL_RGB, TRIAL_UNSIGNED_INT32 },
        { TRIAL_RGBA, TRIAL_UNSIGNED_INT32 }, { TRIAL_DEPTH, TRIAL_UNORM_INT16 },
        { TRIAL_DEPTH, TRIAL_FLOAT },
    };
    struct format listed[COUNT(formats)];
    const size_t count = listed_formats(t, formats, COUNT(formats), listed);

    for (size_t n = 0, last = draw_highest(t, "formats", (uint32_t)count - 1); n <= last; n++) {
        begin_launch(t, t->test->entry);
        play(t, drawn_image(t, nth(t, "image", n), image_of(subject_of(t), listed[n])), n);
    }
}

/* ---- Regions ---- */

static void draw_origin(const struct trial_image *image, const uint32_t size[3],
                        const uint32_t words[3], uint32_t origin[3])
{
    for (unsigned d = 0; d < 3; d++)
        origin[d] = words[d] % (image->size[d] - size[d] + 1);
}

/* A box that fits both images. In the first turn it is as large as they allow. In the second it is
 * more than 1 and less than all in each dimension, and begins past 0, as far as there is room. */
static struct trial_box draw_box(struct trial *t, const struct trial_image *to,
                                 const struct trial_image *from, size_t n, size_t turn)
{
    char *name AUTO_FREE = format_string("box %zu of image %zu", turn, n);
    const uint32_t *words = draw_bits(t, name, U32, 9);
    struct trial_box box = { 0 };

    for (unsigned d = 0; d < 3; d++) {
        const bool is_apart =
            d == 2 && (to->type == TRIAL_1D_ARRAY) != (from->type == TRIAL_1D_ARRAY);
        const uint32_t most = is_apart ? 1 : MIN(to->size[d], from->size[d]);

        box.size[d] = turn == 0               ? most
                      : turn == 1 && most > 2 ? 2 + words[d] % (most - 2)
                                              : 1 + words[d] % ((most + 1) / 2);
    }
    draw_origin(to, box.size, words + 3, box.to.origin);
    draw_origin(from, box.size, words + 6, box.from.origin);
    for (unsigned d = 0; turn == 1 && d < 3; d++) {
        box.to.origin[d] = MAX(box.to.origin[d], box.size[d] < to->size[d]);
        box.from.origin[d] = MAX(box.from.origin[d], box.size[d] < from->size[d]);
    }
    return box;
}

static struct strides strides_in(const struct trial_image *image, const uint32_t origin[3])
{
    const int32_t place[] = { (int32_t)origin[0], (int32_t)origin[1], (int32_t)origin[2] };

    return (struct strides){ image_element(image, place) * type_size(image_storage(image)),
                             image_row_pitch(image), image_slice_pitch(image) };
}

static void move_pixels(const struct trial_image *image, const struct trial_box *box, void *to,
                        struct strides to_strides, const void *from, struct strides from_strides)
{
    const uint32_t bytes[] = { box->size[0] * (uint32_t)image_pixel_bytes(image), box->size[1],
                               box->size[2] };

    ref_copy_box(to, to_strides, from, from_strides, bytes);
}

/* ---- Fills ---- */

static void fill(struct trial *t, const struct picture *picture, size_t n, size_t turn,
                 const void *colours, size_t lanes)
{
    const struct trial_image *image = &picture->image;
    const struct trial_box box = draw_box(t, image, image, n, turn);
    const struct trial_image region = { .size = { box.size[0], box.size[1], box.size[2] } };

    trial_fill_pixels(t, picture->name, &box, (const uint32_t *)colours + turn * image_lanes(image),
                      lanes);
    for (size_t i = 0; i < image_pixel_count(&region); i++) {
        int32_t place[3];

        image_place(&region, i, place);
        for (unsigned d = 0; d < 3; d++)
            place[d] += (int32_t)box.to.origin[d];
        expect_written(t, picture, place, colours, turn);
    }
}

void image_fill_format(struct trial *t)
{
    const struct subject *s = subject_of(t);
    const struct trial_image image = drawn_image(t, "image", image_of(s, s->format));
    const struct picture picture = add_blank(t, "image", s->kind, image);
    /* A depth has three more behind it here, and none in the other test of fills. */
    const void *colours =
        draw_colours(t, "colours", &image, FILLS + 3, s->beyond_range ? ALL_BEYOND : NONE_BEYOND);

    pass_buffer(t, "image");
    for (size_t turn = 0, last = draw_highest(t, "fills", FILLS - 1); turn <= last; turn++)
        fill(t, &picture, 0, turn, colours, 4);
    spare_undefined_bits(t, &picture);
}

static void place_image(struct trial *t, const struct picture *picture)
{
    if (subject_of(t)->memory && !subject_of(t)->to_buffer)
        trial_place(t, picture->name, subject_of(t)->memory);
}

/* Adds a filled image, which the launch that has begun reads. */
static struct picture read_first(struct trial *t, struct trial_image image, size_t n)
{
    struct picture picture =
        add_filled(t, nth(t, "image", n), subject_of(t)->kind, image, MILD_VALUES);

    place_image(t, &picture);
    let_change(t, &picture);
    read_pixels(t, &picture, false, 2 * n);
    return picture;
}

static void read_again(struct trial *t, const struct picture *picture, size_t n)
{
    begin_launch(t, "read_pixels");
    read_pixels(t, picture, false, 2 * n + 1);
}

static struct picture write_first(struct trial *t, struct trial_image image, size_t n)
{
    const struct picture picture = add_blank(t, nth(t, "image", n), subject_of(t)->kind, image);

    place_image(t, &picture);
    write_pixels(t, &picture, true, 2 * n);
    return picture;
}

static void filled(struct trial *t, struct trial_image image, size_t n)
{
    const struct picture picture = read_first(t, image, n);
    const void *colours = draw_exact_colours(t, nth(t, "colours", n), &image, COPIES);

    for (size_t turn = 1; turn < COPIES; turn++)
        fill(t, &picture, n, turn, colours, image_lanes(&image));
    read_again(t, &picture, n);
}

void image_fill(struct trial *t)
{
    with_each_pixel_size(t, filled);
}

/* ---- First contents ---- */

/* Every other image has a gap after each row, and every fourth after each slice too. */
static struct trial_image with_pitches(struct trial *t, struct trial_image image, size_t n)
{
    const uint32_t spare = draw_from(t, nth(t, "spare pixels", n), 0, 1, 9);

    if (n % 4 != 3)
        image.row_pitch = (image.size[0] + spare) * (uint32_t)image_pixel_bytes(&image);
    if (n % 2 == 0 && image_has_dimension(&image, 2))
        image.slice_pitch = image.row_pitch * (image.size[1] + (spare + 1) / 2);
    return image;
}

static void with_contents(struct trial *t, struct trial_image image, size_t n)
{
    if (image.access == TRIAL_READ_ONLY)
        read_first(t, with_pitches(t, image, n), n);
    else
        write_first(t, with_pitches(t, image, n), n);
}

void image_contents(struct trial *t)
{
    with_each_pixel_size(t, with_contents);
}

/* ---- Copies ---- */

/* The host's memory or a buffer, with room for each copy behind the one before. */
struct linear {
    const char *name;
    uint8_t *bytes;
    size_t used;
};

#define SPARE_PIXELS 5
#define SPARE_ROWS 2

static struct linear add_linear(struct trial *t, const struct trial_image *image, size_t n)
{
    const char *name = nth(t, subject_of(t)->to_buffer ? "buffer" : "host", n);
    const size_t count = COPIES * image_pixel_bytes(image) * (image->size[0] + SPARE_PIXELS + 1) *
                         (image->size[1] + SPARE_ROWS) * image->size[2];
    uint8_t *bytes = input_copy(t, name, U8, count, draw_bits(t, name, U8, count));

    /* With this bit clear, no float is a NaN, and with that one set, none is subnormal. */
    for (size_t i = 3; type_is_float(image_storage(image)) && i < count; i += 4)
        bytes[i] = (bytes[i] & 0x1f) | 0x20;
    drop_argument(t);
    trial_place(t, name, subject_of(t)->to_buffer ? subject_of(t)->memory : TRIAL_HOST_ONLY);
    return (struct linear){ name, updated(t, name), 0 };
}

/* Gives the side that is no image its place and pitches. */
static struct strides next_room(struct trial *t, struct linear *linear,
                                const struct trial_image *image, const uint32_t size[3],
                                size_t turn, struct trial_box_side *side)
{
    const uint32_t pixel = (uint32_t)image_pixel_bytes(image);
    const bool is_spaced =
        image->type != TRIAL_1D_ARRAY || subject_of(t)->by_mapping || subject_of(t)->spaces_layers;

    *side = (struct trial_box_side){ .origin = { (uint32_t)linear->used + (turn ? pixel : 0) } };
    if (turn && !subject_of(t)->to_buffer)
        side->row_pitch = (size[0] + SPARE_PIXELS) * pixel;
    if (turn == 1 && image_has_dimension(image, 2))
        side->slice_pitch = side->row_pitch * (size[1] + (is_spaced ? SPARE_ROWS : 0));

    const struct pitches p = pitches_of(size, *side, pixel);
    const struct strides strides = { side->origin[0], (size_t)p.row, (size_t)p.slice };

    linear->used = strides.first + strides.slice * size[2];
    return strides;
}

static void copied_from_linear(struct trial *t, struct trial_image image, size_t n)
{
    struct linear from = add_linear(t, &image, n);
    const struct picture to = read_first(t, image, n);

    for (size_t turn = 0; turn < COPIES; turn++) {
        struct trial_box box = draw_box(t, &image, &image, n, turn);
        const struct strides strides = next_room(t, &from, &image, box.size, turn, &box.from);

        trial_copy_pixels(t, to.name, from.name, &box);
        trial_set_manner(t, subject_of(t)->by_mapping ? TRIAL_BY_MAPPING : TRIAL_PLAINLY);
        move_pixels(&image, &box, to.pixels, strides_in(&to.image, box.to.origin), from.bytes,
                    strides);
    }
    read_again(t, &to, n);
}

static void copied_from_image(struct trial *t, struct trial_image image, size_t n)
{
    struct trial_image other = { subject_of(t)->other->type, image.order, image.channel_type,
                                 .size = { 1, 1, 1 } };
    const char *name = nth(t, "source", n);
    const struct picture from =
        add_filled(t, name, subject_of(t)->other, drawn_image(t, name, other), MILD_VALUES);
    const struct picture to = read_first(t, image, n);

    for (size_t turn = 0; turn < COPIES; turn++) {
        const struct trial_box box = draw_box(t, &to.image, &from.image, n, turn);

        trial_copy_pixels(t, to.name, from.name, &box);
        move_pixels(&image, &box, to.pixels, strides_in(&to.image, box.to.origin), from.pixels,
                    strides_in(&from.image, box.from.origin));
    }
    read_again(t, &to, n);
}

void image_copy_in(struct trial *t)
{
    with_each_pixel_size(t, subject_of(t)->other ? copied_from_image : copied_from_linear);
}

static void copied_out(struct trial *t, struct trial_image image, size_t n)
{
    struct linear to = add_linear(t, &image, n);
    const struct picture from = write_first(t, image, n);

    for (size_t turn = 0; turn < COPIES; turn++) {
        struct trial_box box = draw_box(t, &image, &image, n, turn);
        const struct strides strides = next_room(t, &to, &image, box.size, turn, &box.to);

        trial_copy_pixels(t, to.name, from.name, &box);
        trial_set_manner(t, subject_of(t)->by_mapping ? TRIAL_BY_MAPPING : TRIAL_PLAINLY);
        move_pixels(&image, &box, to.bytes, strides, from.pixels,
                    strides_in(&from.image, box.from.origin));
    }
}

void image_copy_out(struct trial *t)
{
    with_each_pixel_size(t, copied_out);
}

/* ---- An image and its buffer ---- */

static void invert_store(struct trial *t, const struct picture *picture)
{
    uint8_t *bytes = picture->pixels;

    begin_launch(t, "invert_bytes");
    trial_pass_store(t, picture->name);
    argument_u32(t, "bytes", (uint32_t)picture->bytes);
    for (size_t i = 0; i < picture->bytes; i++)
        bytes[i] = (uint8_t)~bytes[i];
}

static void shared(struct trial *t, struct trial_image image, size_t n)
{
    const enum type type = image_storage(&image);
    const struct picture picture = read_first(t, image, 2 * n);
    const size_t count = image.size[0];
    const void *row = draw_bits(t, nth(t, "row", n), type, count);

    invert_store(t, &picture);
    read_again(t, &picture, 2 * n);
    begin_launch(t, "write_pixels");
    write_pixels(t, &picture, true, 4 * n + 2);
    invert_store(t, &picture);
    trial_write(t, picture.name, 0, count, row);
    memcpy(picture.pixels, row, count * type_size(type));
    read_again(t, &picture, 2 * n + 1);
}

/* The host's memory is aligned to a page, which is 256 of the largest pixels. */
void image_share(struct trial *t)
{
    const struct subject *s = subject_of(t);

    if (s->kind->type == TRIAL_2D && s->memory == TRIAL_WHOLE_HOST_POINTER &&
        trial_limit(t, TRIAL_BASE_ALIGNMENT) > 256)
        leave_body(t, "needs images in host memory that is aligned to a page", CAUSE_CAPABILITY);
    with_each_pixel_size(t, shared);
}
