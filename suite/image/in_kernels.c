/* What kernels do with images. */
#include "suite/image/bodies.h"

#include "suite/image/launches.h"

/* A 1-D image of a buffer may have billions of pixels. */
#define LONGEST_SIDE (1U << 20)

static struct trial_image subjects_image(struct trial *t)
{
    return drawn_image(t, "image", image_of(subject_of(t), subject_of(t)->format));
}

/* A move may change the bits that belong to no channel. */
static void leave_undefined_bits(struct trial *t, const struct picture *picture)
{
    const enum type type = image_storage(&picture->image);

    if (image_defined_bits(&picture->image, 0) != type_mask(type) ||
        strchr(channel_orders[picture->image.order].channels, 'x'))
        updated_freely(t, picture->name);
}

void image_read(struct trial *t)
{
    const struct picture picture =
        add_filled(t, "image", subject_of(t)->kind, subjects_image(t), ANY_VALUES);

    read_pixels(t, &picture, true, 0);
    leave_undefined_bits(t, &picture);
}

void image_write(struct trial *t)
{
    const struct picture picture = add_blank(t, "image", subject_of(t)->kind, subjects_image(t));

    write_pixels(t, &picture, false, 0);
    spare_undefined_bits(t, &picture);
}

void image_update(struct trial *t)
{
    struct picture picture =
        add_filled(t, "image", subject_of(t)->kind, subjects_image(t), MILD_VALUES);

    let_change(t, &picture);
    update_pixels(t, &picture);
    spare_undefined_bits(t, &picture);
}

/* ---- Samplers ---- */

static void sample(struct trial *t, struct format format, size_t n)
{
    const struct subject *s = subject_of(t);
    const char *name = nth(t, "image", n);
    struct trial_image image = drawn_image(t, name, image_of(s, format));

    /* Without addressing, a linear read needs two pixels to lie between. */
    for (unsigned d = 0; s->sampler.linear && d < image_types[image.type].dims; d++)
        image.size[d] = MAX(image.size[d], 2);
    begin_launch(t, t->test->entry);
    const struct picture picture =
        add_filled(t, name, s->kind, image, s->sampler.linear ? MILD_VALUES : ANY_VALUES);
    sample_pixels(t, &picture, n);
    leave_undefined_bits(t, &picture);
}

/* Before OpenCL 2.0, the embedded profile need not filter floats. */
static bool can_sample(const struct trial *t, struct format format)
{
    const struct subject *s = subject_of(t);
    const struct trial_image image = image_of(s, format);

    if (s->sampler.linear && type_is_float(image_storage(&image)) &&
        !device_has(t->draft->device, NEED(FULL_PROFILE)) &&
        !device_has(t->draft->device, NEED(C20)))
        return false;
    return image_colour_type(&image) == F32 ? !s->in_halves || image_storage(&image) != F32
                                            : !s->sampler.linear && !s->in_halves;
}

void image_sample_format(struct trial *t)
{
    if (can_sample(t, subject_of(t)->format))
        sample(t, subject_of(t)->format, 0);
    else
        skip_case(t, "needs a linear filter for floats, which the embedded profile need not have");
}

void image_sample(struct trial *t)
{
    static const struct format formats[] = {
        { TRIAL_RGBA, TRIAL_UNORM_INT8 },   { TRIAL_RGBA, TRIAL_FLOAT },
        { TRIAL_RGBA, TRIAL_SIGNED_INT16 }, { TRIAL_RGBA, TRIAL_UNSIGNED_INT8 },
        { TRIAL_DEPTH, TRIAL_UNORM_INT16 }, { TRIAL_DEPTH, TRIAL_FLOAT },
    };
    struct format listed[COUNT(formats)];

    for (size_t i = 0, count = listed_formats(t, formats, COUNT(formats), listed); i < count; i++)
        if (can_sample(t, listed[i]))
            sample(t, listed[i], i);
}

/* ---- Queries ---- */

static void query(struct trial *t, struct format format, size_t n)
{
    const struct subject *s = subject_of(t);
    const struct image_type_row *type = &image_types[s->kind->type];
    const char *name = nth(t, "image", n);
    struct trial_image image = image_of(s, format);

    for (unsigned d = 0; d < 3; d++)
        image.size[d] = image_has_dimension(&image, d) ? (uint32_t)(n + 2 * (size_t)d) % 7 + 1 : 1;
    /* Each of the first three is as long as it can be in one dimension. */
    if (n < 3 && image_has_dimension(&image, (unsigned)n))
        image.size[n] =
            (uint32_t)MAX(MIN(trial_limit(t, image_limit(&image, (unsigned)n)), LONGEST_SIDE), 1);
    begin_launch(t, t->test->entry);
    add_blank(t, name, s->kind, image);
    updated_freely(t, name);
    pass_buffer(t, name);

    uint32_t *out =
        output_table(t, nth(t, "answers", n), U32, 1,
                     "order,data type,width,height,depth,array size,dim.x,dim.y,dim.z,dim.w");
    out[0] = format.order;
    out[1] = format.channel_type;
    out[2] = image.size[0];
    if (type->dims > 1) {
        out[3] = out[7] = image.size[1];
        out[6] = image.size[0];
    }
    if (type->dims > 2) {
        out[4] = out[8] = image.size[2];
        out[9] = 0;
    }
    if (type->layered)
        out[5] = image.size[2];
}

/* It takes each order and each channel type that its version of OpenCL C has a name for. */
void image_query(struct trial *t)
{
    const bool is_modern = t->test->needs & NEED(C20);
    struct format all[TRIAL_CHANNEL_ORDER_COUNT * TRIAL_CHANNEL_TYPE_COUNT];
    size_t count = 0, n = 0;
    unsigned orders = 0, types = 0;

    for (struct format f = { 0 }; f.order < TRIAL_CHANNEL_ORDER_COUNT; f.order++)
        for (f.channel_type = 0; f.channel_type <= TRIAL_UNORM_INT_101010; f.channel_type++)
            if (is_modern || (f.order != TRIAL_ABGR && !channel_orders[f.order].srgb))
                all[count++] = f;
    count = listed_formats(t, all, count, all);
    for (const struct format *f = all; f < all + count; f++) {
        if (!(orders >> f->order & 1) || !(types >> f->channel_type & 1))
            query(t, *f, n++);
        orders |= 1U << f->order;
        types |= 1U << f->channel_type;
    }
}

/* ---- The ends of sizes ---- */

void image_extreme(struct trial *t)
{
    static const struct format formats[] = { { TRIAL_R, TRIAL_UNSIGNED_INT8 },
                                             { TRIAL_RGBA, TRIAL_UNSIGNED_INT8 },
                                             { TRIAL_DEPTH, TRIAL_UNORM_INT16 } };
    const struct subject *s = subject_of(t);
    struct format listed[COUNT(formats)];

    listed_formats(t, formats, COUNT(formats), listed);

    struct trial_image image = image_of(s, *listed);
    for (unsigned d = 0; s->dimension < 3 && d < 3; d++) {
        const uint32_t most = (uint32_t)MIN(trial_limit(t, image_limit(&image, d)), LONGEST_SIDE);

        if (image_has_dimension(&image, d))
            image.size[d] = d == s->dimension ? 1 + draw_highest(t, "size", MAX(most, 1) - 1) : 2;
    }
    if (s->access == TRIAL_READ_ONLY) {
        const struct picture picture = add_filled(t, "image", s->kind, image, MILD_VALUES);
        read_pixels(t, &picture, false, 0);
    } else {
        const struct picture picture = add_blank(t, "image", s->kind, image);
        write_pixels(t, &picture, true, 0);
    }
}
