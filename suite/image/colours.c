#include "suite/image/colours.h"

#include "reference/image/masked.h"

/* These are prime, so that each lane has its turn. */
enum { OUT_OF_RANGE_EVERY = 7, INFINITE_EVERY = 31 };

enum type colour_type(const struct trial *t, const struct trial_image *image)
{
    return subject_of(t)->in_halves ? F16 : image_colour_type(image);
}

/* ---- Colours ---- */

static double whole_lane(enum channel_class class, unsigned bits, uint32_t word, bool is_wild)
{
    const double span = ldexp(1, is_wild ? 32 : (int)bits), code = fmod(word, span);

    return class == CHANNEL_SINT && code >= span / 2 ? code - span : code;
}

static double normalized_lane(enum channel_class class, unsigned bits, uint32_t word, bool is_wild)
{
    static const double fractions[] = { 0, 0.1, 0.3, 0.38, 0.5, 0.62, 0.7, 0.9, 0.97 },
                        beyond[] = { 1,     -1,  1.001, -1.001, -0.001, 1.5,  -2,
                                     70000, 3e9, -3e9,  1e20,   -0.0,   1e-30 };
    const double largest = ldexp(1, (int)bits - (class == CHANNEL_SNORM)) - 1;

    return is_wild ? beyond[word % COUNT(beyond)]
                   : (whole_lane(class == CHANNEL_SNORM ? CHANNEL_SINT : class, bits, word, false) +
                      fractions[(word >> 16) % COUNT(fractions)]) /
                         largest;
}

/* For a channel of halves it mostly lies between two of them. */
static double float_lane(enum type storage, uint32_t word, bool is_wild)
{
    const double real = value_real(F32, word), half = half_to_real(word & 0xffff),
                 next = half_to_real((word & 0xffff) ^ 1);

    return storage == F32 || is_wild ? real : half + (next - half) * (word >> 16) / 65536;
}

static double lane_for(const struct trial_image *image, unsigned lane, uint32_t word, bool is_wild)
{
    const struct channel_type_row *type = &channel_types[image->channel_type];
    size_t element;
    const unsigned its = image_lane_field(image, lane, &element).bits, bits = its ? its : 8;

    if (type->class == CHANNEL_UINT || type->class == CHANNEL_SINT)
        return whole_lane(type->class, bits, word, is_wild);
    if (type->class == CHANNEL_FLOAT)
        return float_lane(type->storage, word, is_wild);
    return normalized_lane(type->class, bits, word, is_wild);
}

static uint64_t bits_of(enum type type, double lane)
{
    return type_is_float(type) ? value_from_real(type, lane)
                               : value_from_integer(type, (int64_t)lane);
}

static double lane_of(enum type type, const void *colours, size_t element)
{
    const uint64_t bits = value_load(type, colours, element);

    return type_is_float(type)    ? value_real(type, bits)
           : type_is_signed(type) ? (double)value_signed(type, bits)
                                  : (double)bits;
}

static struct stored_pixel written(enum type type, const struct trial_image *image,
                                   const void *colours, size_t index)
{
    double colour[4] = { 0 };

    for (unsigned lane = 0; lane < image_lanes(image); lane++)
        colour[lane] = lane_of(type, colours, index * image_lanes(image) + lane);
    return ref_write(image, colour);
}

/* Nothing says which lane a channel takes that stands for several, so they are all alike. */
static void equal_shared_lanes(const struct trial_image *image, enum type type, void *colours,
                               size_t index)
{
    const unsigned shared = image->order == TRIAL_INTENSITY   ? 4
                            : image->order == TRIAL_LUMINANCE ? 3
                                                              : 1;

    for (unsigned lane = 1; lane < shared; lane++)
        value_store(type, colours, 4 * index + lane, value_load(type, colours, 4 * index));
}

/* A NaN has a meaning only in a channel of floats, and a subnormal half may be flushed before the
 * write. */
static bool can_be_judged(const struct trial_image *image, enum type type, uint64_t bits,
                          bool infinite)
{
    const double real = value_real(type, bits);

    return isnan(real)   ? infinite && channel_types[image->channel_type].class == CHANNEL_FLOAT
           : isinf(real) ? infinite
                         : type != F16 || real == 0 || fabs(real) >= 0x1p-14;
}

void *draw_colours(struct trial *t, const char *name, const struct trial_image *image, size_t count,
                   enum reach reach)
{
    const enum type type = colour_type(t, image);
    const unsigned lanes = image_lanes(image);
    const bool infinite = reach != NONE_BEYOND && type_is_float(type) && use_infinities(t);
    const uint32_t *words = draw_bits(t, name, U32, lanes * count);
    void *colours = trial_memory(t, lanes * count, type_size(type));

    for (size_t i = 0; i < lanes * count; i++) {
        uint64_t bits =
            bits_of(type, infinite && i % INFINITE_EVERY == INFINITE_EVERY - 1
                              ? (words[i] % 2 ? -(double)INFINITY : (double)INFINITY)
                              : lane_for(image, (unsigned)(i % lanes), words[i],
                                         reach == ALL_BEYOND ||
                                             (reach == SOME_BEYOND &&
                                              i % OUT_OF_RANGE_EVERY == OUT_OF_RANGE_EVERY - 1)));

        if (type_is_float(type) && !can_be_judged(image, type, bits, infinite))
            bits = bits_of(type, 1);
        value_store(type, colours, i, bits);
        /* A packed pixel can have only one right value. The later lanes are still 0. */
        if (!channel_types[image->channel_type].field.bits ||
            channel_types[image->channel_type].field.shift)
            if (!written(type, image, colours, i / lanes).is_settled)
                value_store(type, colours, i, bits_of(type, 1));
        if (i % lanes == lanes - 1)
            equal_shared_lanes(image, type, colours, i / lanes);
    }
    return colours;
}

void *draw_exact_colours(struct trial *t, const char *name, const struct trial_image *image,
                         size_t count)
{
    const enum type type = colour_type(t, image), storage = image_storage(image);
    const unsigned lanes = image_lanes(image);
    struct trial_image row = { TRIAL_1D, image->order, image->channel_type,
                               .size = { (uint32_t)count, 1, 1 } };
    void *pixels = draw_bits(t, name, storage, image_element_count(&row)),
         *colours = trial_memory(t, lanes * count, type_size(type));

    for (size_t i = 0; type_is_float(storage) && i < image_element_count(&row); i++)
        value_store(
            storage, pixels, i,
            value_from_real(storage, (double)(value_load(storage, pixels, i) % 1025) / 1024));
    for (size_t i = 0; i < count; i++) {
        const struct colour colour =
            ref_pixel(&row, pixels, (const int32_t[]){ (int32_t)i, 0, 0 }, type, false);

        for (unsigned lane = 0; lane < lanes; lane++)
            value_store(type, colours, lanes * i + lane, bits_of(type, colour.lanes[lane].exact));
    }
    return colours;
}

/* ---- Answers ---- */

static void expect_element(struct trial *t, struct buffer *b, size_t element, uint64_t usual,
                           struct value_set set)
{
    value_store(b->type, b->want, element, usual);
    if (set.parts != 1 || set.low[0] != set.high[0] || b->forms)
        expect_set(t, b->name, element, set);
}

void expect_colour(struct trial *t, const char *name, size_t index, const struct trial_image *image,
                   struct colour colour)
{
    struct buffer *b = find_buffer(t, name);

    for (unsigned lane = 0; lane < image_lanes(image); lane++)
        expect_element(t, b, index * image_lanes(image) + lane,
                       bits_of(b->type, colour.lanes[lane].exact),
                       lane_set(colour.lanes[lane], b->type));
}

void expect_written(struct trial *t, const struct picture *picture, const int32_t place[3],
                    const void *colours, size_t index)
{
    const struct trial_image *image = &picture->image;
    const struct stored_pixel pixel = written(colour_type(t, image), image, colours, index);
    struct buffer *b = find_buffer(t, picture->name);

    for (size_t i = 0; i < pixel.count; i++)
        expect_element(t, b, image_element(image, place) + i, pixel.usual[i],
                       image_defined_bits(image, i) ? pixel.sets[i] : set_of_all(b->type));
}

void spare_undefined_bits(struct trial *t, const struct picture *picture)
{
    const struct trial_image *image = &picture->image;
    const enum type type = image_storage(image);
    const uint64_t defined = image_defined_bits(image, 0);

    if (defined == type_mask(type))
        return;
    facts(t, "wanted", type, picture->bytes / type_size(type), picture->pixels);
    fact(t, "defined bits", defined);
    updated_freely(t, picture->name);
    CHECK_WITH(t, "reference/image/masked.c", check_defined_bits);
}
