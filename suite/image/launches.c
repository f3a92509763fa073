#include "suite/image/launches.h"

#define MOST_PLACES 512
/* Samples lie in rows of so many, so that a report shows them as a picture. */
#define SAMPLES_A_ROW 24
#define FAR_EVERY 23

void begin_launch(struct trial *t, const char *entry)
{
    if (trial_step(t) > 0 || current_launch(t)->argument_count > 0)
        next_launch(t, entry, t->shape);
}

/* As the kernels number them. */
static void pass_class_and_count(struct trial *t, const struct trial_image *image, size_t count)
{
    const enum type type = image_colour_type(image);

    argument_u32(t, "values", type == F32 ? 0 : type == I32 ? 1 : 2);
    argument_u32(t, "count", (uint32_t)count);
}

/* Four numbers for each place. */
struct places {
    const int32_t *at;
    size_t count;
};

static struct places pass_places(struct trial *t, const struct picture *picture, size_t n)
{
    const size_t pixels = image_pixel_count(&picture->image),
                 count = MIN(MIN(t->shape.items, MOST_PLACES), pixels);

    pass_buffer(t, picture->name);
    int32_t *at = input_copy(t, nth(t, "places", n), I32, 4 * count, NULL);
    for (size_t i = 0; i < count; i++)
        image_place(&picture->image, pixels - 1 - (count - 1 - i) * (pixels / count), at + 4 * i);
    return (struct places){ at, count };
}

/* What a message says of an element of an output of colours. */
struct origin {
    struct trial_image image;
    enum type type;
    const void *places;
};

static void explain_colour(struct text *text, const void *data, size_t element)
{
    const struct origin *o = data;
    const size_t first = element / image_lanes(&o->image) * 4;

    text_printf(text, ", lane %c of %s %s at", "xyzw"[element % image_lanes(&o->image)],
                channel_orders[o->image.order].constant.spelling,
                channel_types[o->image.channel_type].constant.spelling);
    for (unsigned d = 0; d < 3; d++)
        if (image_has_dimension(&o->image, d))
            text_printf(text, "%s %s", d ? "," : "",
                        value_show(o->type, value_load(o->type, o->places, first + d)).text);
    for (unsigned d = 0; d < 3; d++)
        if (image_has_dimension(&o->image, d))
            text_printf(text, "%s%" PRIu32, d ? "x" : " in ", o->image.size[d]);
}

static void output_colours(struct trial *t, const char *name, struct origin origin, size_t count,
                           size_t width)
{
    output(t, name, colour_type(t, &origin.image), count * image_lanes(&origin.image));
    explain_elements(t, name, explain_colour, keep_copy(t, &origin, sizeof origin));
    show_as_image(t, name, width, image_lanes(&origin.image));
}

static void output_pixels(struct trial *t, const char *name, const struct picture *picture,
                          struct places places, bool all_lanes)
{
    const struct trial_image *image = &picture->image;
    const bool embedded = is_embedded(t);

    output_colours(t, name, (struct origin){ *image, I32, places.at }, places.count,
                   image->size[0]);
    for (size_t i = 0; i < places.count; i++)
        expect_colour(
            t, name, i, image,
            ref_pixel(image, picture->pixels, places.at + 4 * i, colour_type(t, image), embedded));
    for (size_t i = 0, element; !all_lanes && i < places.count * image_lanes(image); i++)
        if (!image_lane_field(image, (unsigned)(i % image_lanes(image)), &element).bits)
            expect_set(t, name, i, set_of_all(colour_type(t, image)));
}

void read_pixels(struct trial *t, const struct picture *picture, bool all_lanes, size_t n)
{
    const struct places places = pass_places(t, picture, n);

    output_pixels(t, nth(t, "read", n), picture, places, all_lanes);
    pass_class_and_count(t, &picture->image, places.count);
}

static const void *pass_colours(struct trial *t, const struct trial_image *image, size_t count,
                                bool exact, size_t n)
{
    const char *name = nth(t, "colours", n);

    return input_copy(t, name, colour_type(t, image), count * image_lanes(image),
                      exact ? draw_exact_colours(t, name, image, count)
                            : draw_colours(t, name, image, count, SOME_BEYOND));
}

static void expect_all_written(struct trial *t, const struct picture *picture, struct places places,
                               const void *colours)
{
    for (size_t i = 0; i < places.count; i++)
        expect_written(t, picture, places.at + 4 * i, colours, i);
}

void write_pixels(struct trial *t, const struct picture *picture, bool exact, size_t n)
{
    const struct places places = pass_places(t, picture, n);

    expect_all_written(t, picture, places,
                       pass_colours(t, &picture->image, places.count, exact, n));
    pass_class_and_count(t, &picture->image, places.count);
}

void update_pixels(struct trial *t, const struct picture *picture)
{
    const struct places places = pass_places(t, picture, 0);
    const void *colours = pass_colours(t, &picture->image, places.count, true, 0);

    output_pixels(t, "before", picture, places, true);
    expect_all_written(t, picture, places, colours);
    output_pixels(t, "after", picture, places, true);
    pass_class_and_count(t, &picture->image, places.count);
}

/* ---- Samplers ---- */

const char *sampling_kernel(const struct subject *s)
{
    if (!s->own_sampler)
        return s->at_integers ? "sample_at_integers" : "sample_at_floats";
    return s->at_integers           ? "own_at_integers"
           : !s->sampler.normalized ? "own_unnormalized"
           : s->sampler.linear      ? "own_linear"
                                    : "own_nearest";
}

/* The pixel that a coordinate lies in. `share` is from 0 to 1. */
static double pixel_along(struct trial_sampler sampler, double size, double share, uint32_t word,
                          bool is_far)
{
    if (sampler.addressing == TRIAL_ADDRESS_NONE)
        return floor(share * size);
    if (sampler.addressing >= TRIAL_ADDRESS_REPEAT)
        return floor((5 * share - 2) * size);
    return is_far ? (double)(word >> 8 & 2047) - 1024 : floor(share * (size + 4)) - 2;
}

/* Only a nearest read at unnormalized coordinates is promised to be exact up to a pixel's edge. */
static double coordinate(const struct subject *s, double size, double pixel, uint32_t word)
{
    static const double exact[] = { 0, 0.25, 0.5, 1 - 0x1p-12 }, inner[] = { 0.25, 0.5, 0.75 };
    double u = pixel + (s->sampler.linear       ? (word % 16) / 16.0
                        : s->sampler.normalized ? inner[word % COUNT(inner)]
                                                : exact[word % COUNT(exact)]);

    if (s->sampler.linear && s->sampler.addressing == TRIAL_ADDRESS_NONE)
        u = fmin(fmax(u, 9 / 16.0), size - 9 / 16.0);
    return s->at_integers ? pixel : s->sampler.normalized ? u / size : u;
}

static double layer_for(const struct subject *s, uint32_t layers, uint32_t word)
{
    static const double near[] = { 0, 0.25, -0.25 };
    /* A layer is clamped whatever the sampler's addressing is. */
    const double layer = (double)((word >> 8) % (layers + 2)) - 1;

    return s->at_integers ? layer : layer + (s->at_ties ? 0.5 : near[word % COUNT(near)]);
}

static void draw_place(const struct subject *s, const struct trial_image *image,
                       const uint32_t words[3], size_t i, size_t count, double place[3])
{
    const size_t rows = (count + SAMPLES_A_ROW - 1) / SAMPLES_A_ROW, row = i / SAMPLES_A_ROW;
    const double cells[] = { (double)(i % SAMPLES_A_ROW), (double)row, 0 },
                 parts[] = { SAMPLES_A_ROW, (double)rows, 1 };

    for (unsigned d = 0; d < MIN(image_types[image->type].dims, COUNT(cells)); d++) {
        const double share = (cells[d] + (words[d] >> 4 & 255) / 256.0) / parts[d],
                     pixel = pixel_along(s->sampler, image->size[d], share, words[d],
                                         (3 * i + d) % FAR_EVERY == FAR_EVERY - 1);

        place[d] = coordinate(s, image->size[d], pixel, words[d]);
    }
    if (image_types[image->type].layered)
        place[2] = layer_for(s, image->size[2], words[2]);
}

static void pass_sampler(struct trial *t, const struct subject *s)
{
    if (!s->own_sampler) {
        trial_pass_sampler(t, s->sampler);
        return;
    }
    argument_u32(t, "mode", s->sampler.addressing);
    if (!s->at_integers && !s->sampler.normalized)
        argument_u32(t, "linear", s->sampler.linear);
}

void sample_pixels(struct trial *t, const struct picture *picture, size_t n)
{
    const struct subject *s = subject_of(t);
    const struct trial_image *image = &picture->image;
    const enum type type = s->at_integers ? I32 : F32;
    const size_t count = MIN(t->shape.items, (size_t)SAMPLES_A_ROW * 16);
    const char *places_name = nth(t, "places", n), *name = nth(t, "sampled", n);
    const uint32_t *words = draw_bits(t, places_name, U32, 3 * count);
    const bool embedded = is_embedded(t);

    pass_buffer(t, picture->name);
    void *places = input_copy(t, places_name, type, 4 * count, NULL);
    output_colours(t, name, (struct origin){ *image, type, places }, count, SAMPLES_A_ROW);
    for (size_t i = 0; i < count; i++) {
        double place[3] = { 0 };

        draw_place(s, image, words + 3 * i, i, count, place);
        for (unsigned d = 0; d < 3; d++) {
            place[d] = (double)(float)place[d];
            value_store(type, places, 4 * i + d,
                        type == F32 ? value_from_real(F32, place[d])
                                    : value_from_integer(I32, (int64_t)place[d]));
        }
        expect_colour(t, name, i, image,
                      ref_sample(image, picture->pixels, s->sampler, place, colour_type(t, image),
                                 embedded, type_is_float(image_storage(image)) ? MILDEST : 1));
    }
    pass_class_and_count(t, image, count);
    pass_sampler(t, s);
}
