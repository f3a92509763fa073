#include "suite/image/subject.h"

#include "suite/math/device_rules.h"

/* The buffer of a 1-D image is longer than the image. */
#define SPARE_PIXELS 3
#define INFINITE_EVERY 29

const struct subject *subject_of(const struct trial *t)
{
    return t->test->parameters;
}

const char *nth(struct trial *t, const char *stem, size_t n)
{
    return n ? case_keep(t->draft->c, format_string("%s%zu", stem, n)) : stem;
}

struct trial_image image_of(const struct subject *subject, struct format format)
{
    return (struct trial_image){ subject->kind->type, format.order, format.channel_type,
                                 subject->access, .size = { 1, 1, 1 } };
}

size_t listed_formats(struct trial *t, const struct format *wanted, size_t count,
                      struct format *listed)
{
    const struct subject *s = subject_of(t);
    size_t found = 0;

    for (const struct format *f = wanted; f < wanted + count; f++) {
        struct trial_image image = image_of(s, *f), other = image;

        other.type = s->other ? s->other->type : other.type;
        if ((f->order == TRIAL_DEPTH) == s->kind->is_depth && trial_lists_format(t, image) &&
            trial_lists_format(t, other) && caps_within(image_needs(&image), t->draft->device->has))
            listed[found++] = *f;
    }
    if (!found)
        leave_body(t, "needs one of its image formats, and the device lists none for this use",
                   CAUSE_CAPABILITY);
    return found;
}

struct trial_image drawn_image(struct trial *t, const char *name, struct trial_image image)
{
    static const uint32_t largest[TRIAL_IMAGE_TYPE_COUNT][3] = {
        [TRIAL_1D] = { 255, 1, 1 },      [TRIAL_1D_BUFFER] = { 255, 1, 1 },
        [TRIAL_1D_ARRAY] = { 70, 1, 7 }, [TRIAL_2D] = { 39, 13, 1 },
        [TRIAL_2D_ARRAY] = { 17, 6, 5 }, [TRIAL_3D] = { 17, 6, 5 },
    };
    static const char *const words[] = { "width", "height", "depth" };

    for (unsigned d = 0; d < 3; d++) {
        char *draw_name AUTO_FREE = format_string("%s of %s", words[d], name);
        const uint32_t most = largest[image.type][d];

        if (most > 1)
            image.size[d] = draw_from(t, draw_name, 1, (most + 1) / 2, most);
    }
    return image;
}

bool use_infinities(struct trial *t)
{
    const struct float_rules rules = float_rules_of(t->draft->device, t->user->build_options);
    const bool in_halves = subject_of(t)->in_halves;

    if (rules.finite & (TYPE_BIT(F32) | (in_halves ? TYPE_BIT(F16) : 0)))
        return false;
    need_named(t, in_halves ? "infinities half-infinities" : "infinities");
    return true;
}

/* Returns the elements of its memory. */
static size_t lay_out(struct trial *t, const struct image_kind *kind, struct trial_image *image)
{
    const size_t pixel = image_pixel_bytes(image);

    if (kind->of_buffer && kind->type == TRIAL_2D) {
        const size_t step = MAX(trial_limit(t, TRIAL_PITCH_ALIGNMENT), 1);
        /* A pitch beyond the widest image may be refused, so there a row has no pixel to spare. */
        const size_t spare = image->size[0] + step <= trial_limit(t, TRIAL_IMAGE_WIDTH);

        image->row_pitch = (uint32_t)((image->size[0] + spare + step - 1) / step * step * pixel);
    }
    return image_element_count(image) +
           (kind->of_buffer ? SPARE_PIXELS * pixel / type_size(image_storage(image)) : 0);
}

static struct picture declared(struct trial *t, const char *name, const struct image_kind *kind,
                               struct trial_image image, void *pixels)
{
    drop_argument(t);
    make_image(t, name, image);
    if (kind->of_buffer)
        trial_place(t, name, TRIAL_WHOLE_BUFFER);
    return (struct picture){ name, image, pixels, buffer_bytes(find_buffer(t, name)) };
}

static uint64_t float_for(enum type type, uint64_t bits, size_t element, bool is_mild,
                          bool infinite)
{
    if (is_mild || (!infinite && !isfinite(value_real(type, bits))))
        return value_from_real(
            type, (double)((bits + UINT64_C(256) * MILDEST) % (512 * MILDEST + 1)) / 256 - MILDEST);
    if (infinite && element % INFINITE_EVERY == INFINITE_EVERY - 1)
        return value_from_real(type, bits % 2 ? -(double)INFINITY : (double)INFINITY);
    return bits;
}

struct picture add_filled(struct trial *t, const char *name, const struct image_kind *kind,
                          struct trial_image image, enum values values)
{
    const enum type type = image_storage(&image);
    const size_t count = lay_out(t, kind, &image);
    const bool infinite = values == ANY_VALUES && type_is_float(type) && use_infinities(t);
    void *pixels = input_copy(t, name, type, count, draw_bits(t, name, type, count));

    for (size_t i = 0; type_is_float(type) && i < count; i++)
        value_store(
            type, pixels, i,
            float_for(type, value_load(type, pixels, i), i, values == MILD_VALUES, infinite));
    return declared(t, name, kind, image, pixels);
}

struct picture add_blank(struct trial *t, const char *name, const struct image_kind *kind,
                         struct trial_image image)
{
    const size_t count = lay_out(t, kind, &image);

    return declared(t, name, kind, image, output(t, name, image_storage(&image), count));
}

void let_change(struct trial *t, struct picture *picture)
{
    picture->pixels = updated(t, picture->name);
}
