/* OpenCL C 3.0, Conversion Rules. */
#include "reference/image.h"

/* A write may be 0.6 from the scaled value, which is itself a rounded product of floats. */
#define WRITE_ERROR 0.61

static struct lane exactly(double value)
{
    return (struct lane){ value, value, value };
}

static double least_normal(enum type type)
{
    return type == F16 ? 0x1p-14 : 0x1p-126;
}

static bool is_subnormal(enum type type, double value)
{
    return value != 0 && fabs(value) < least_normal(type);
}

static double largest_code(enum channel_class class, struct bit_field field)
{
    return ldexp(1, (int)field.bits - (class == CHANNEL_SNORM || class == CHANNEL_SINT)) - 1;
}

static double least_code(enum channel_class class, struct bit_field field)
{
    return class == CHANNEL_SNORM || class == CHANNEL_SINT ? -largest_code(class, field) - 1 : 0;
}

static bool is_srgb(const struct trial_image *image, unsigned lane)
{
    return channel_orders[image->order].srgb && lane < 3;
}

/* ---- Reads ---- */

static double from_srgb(double c)
{
    return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

/* The specification bounds no field of fewer than eight bits, so those need only be nearer to their
 * own code than to the next. */
static struct lane normalized(double code, double largest, enum type as, bool embedded)
{
    const double exact = fmax(code / largest, -1);

    if (exact == 0 || fabs(exact) == 1)
        return exactly(exact);
    const double ulp = ldexp(1, ilogb(fmax(fabs(exact), least_normal(as))) - (as == F16 ? 10 : 23)),
                 error = largest < 127 ? 0.49 / largest : (embedded ? 2 : 1.5) * ulp;
    return (struct lane){ exact, exact - error, exact + error };
}

static struct lane read_lane(const struct trial_image *image, const void *pixels, size_t first,
                             unsigned lane, enum type as, bool embedded)
{
    const struct channel_type_row *type = &channel_types[image->channel_type];
    size_t element;
    const struct bit_field field = image_lane_field(image, lane, &element);

    if (!field.bits)
        return exactly(lane == 3);
    const uint64_t bits = value_load(type->storage, pixels, first + element) >> field.shift &
                          ((UINT64_C(1) << field.bits) - 1);
    const double largest = largest_code(type->class, field),
                 code = type->class == CHANNEL_FLOAT    ? value_real(type->storage, bits)
                        : type_is_signed(type->storage) ? (double)value_signed(type->storage, bits)
                                                        : (double)bits;

    if (is_srgb(image, lane))
        return (struct lane){ from_srgb(code / largest), from_srgb(fmax(code - 0.5, 0) / largest),
                              fmin(from_srgb((code + 0.5) / largest), 1) };
    if (type->class == CHANNEL_UNORM || type->class == CHANNEL_SNORM)
        return normalized(code, largest, as, embedded);
    /* The embedded profile may flush a half as it widens it. */
    if (type->storage == F16 && embedded && is_subnormal(F16, code))
        return (struct lane){ code, code < 0 ? code : -0.0, code < 0 ? 0.0 : code };
    return exactly(code);
}

struct colour ref_pixel(const struct trial_image *image, const void *pixels, const int32_t place[3],
                        enum type as, bool embedded)
{
    struct colour colour;

    for (unsigned lane = 0; lane < 4; lane++)
        colour.lanes[lane] =
            read_lane(image, pixels, image_element(image, place), lane, as, embedded);
    return colour;
}

/* The specification has no border for CL_sRGB. */
struct colour ref_border(const struct trial_image *image)
{
    const struct lane zero = exactly(0);

    return (
        struct colour){ { zero, zero, zero,
                          image->order == TRIAL_sRGB
                              ? (struct lane){ 1, 0, 1 }
                              : exactly(!strpbrk(channel_orders[image->order].channels, "aix")) } };
}

/* The nearest value that is not beyond `bound`: `way` is 1 for an upper bound, and else -1. */
static uint64_t value_within(enum type type, double bound, int way)
{
    const uint64_t nearest = value_from_real(type, bound), rank = value_rank(type, nearest);

    if (way * value_real(type, nearest) <= way * bound)
        return nearest;
    return value_of_rank(type, way > 0 ? rank - 1 : rank + 1);
}

/* Adds the zeros, if the set has a subnormal that may be flushed. */
static struct value_set or_flushed(enum type type, struct value_set set)
{
    if (is_subnormal(type, value_real(type, set.low[0])) ||
        is_subnormal(type, value_real(type, set.high[0])))
        set_join(type, &set, set_of_zeros(type));
    return set;
}

struct value_set lane_set(struct lane lane, enum type type)
{
    if (!type_is_float(type))
        return set_of_one(type, value_from_integer(type, (int64_t)lane.exact));
    if (isnan(lane.exact))
        return (struct value_set){ .nan = true };
    return or_flushed(type, set_between(type, value_within(type, lane.low, -1),
                                        value_within(type, lane.high, 1)));
}

/* ---- Writes ---- */

static double to_srgb(double c)
{
    return c < 0.0031308 ? 12.92 * c : 1.055 * pow(c, 1 / 2.4) - 0.055;
}

/* The codes that a lane may get. Each is a whole number. */
static struct lane written_code(const struct trial_image *image, struct bit_field field,
                                unsigned lane, double value)
{
    const enum channel_class class = channel_types[image->channel_type].class;
    const double least = least_code(class, field), largest = largest_code(class, field);

    if (class == CHANNEL_UINT || class == CHANNEL_SINT)
        return exactly(fmin(fmax(value, least), largest));
    const double scaled =
        fmin(fmax((is_srgb(image, lane) ? to_srgb(value) : value) * largest, least), largest);
    /* The two lowest codes of a signed channel both mean -1. */
    const double low = least < 0 && scaled <= least + 1 ? least : ceil(scaled - WRITE_ERROR),
                 high = fmax(floor(scaled + WRITE_ERROR), least < 0 ? least + 1 : 0);
    return (struct lane){ rint(scaled), low, high };
}

/* To the nearest, or toward zero. */
static struct value_set written_float(enum type type, double value)
{
    if (isnan(value))
        return (struct value_set){ .nan = true };
    const uint64_t nearest = value_from_real(type, value),
                   truncated = value_within(type, value, signbit(value) ? -1 : 1);
    struct value_set set = signbit(value) ? set_between(type, nearest, truncated)
                                          : set_between(type, truncated, nearest);

    if (is_subnormal(type, value))
        set_join(type, &set, set_of_zeros(type));
    return set;
}

struct stored_pixel ref_write(const struct trial_image *image, const double colour[4])
{
    const struct channel_type_row *type = &channel_types[image->channel_type];
    struct stored_pixel pixel = { .count = image_pixel_bytes(image) / type_size(type->storage),
                                  .is_settled = true };

    /* Of the lanes that share a channel, red counts, so it comes last. */
    for (unsigned lane = 4; lane-- > 0;) {
        size_t at;
        const struct bit_field field = image_lane_field(image, lane, &at);

        if (!field.bits)
            continue;
        if (type->class == CHANNEL_FLOAT) {
            pixel.usual[at] = value_from_real(type->storage, colour[lane]);
            pixel.sets[at] = written_float(type->storage, colour[lane]);
            continue;
        }
        const struct lane code = written_code(image, field, lane, colour[lane]);
        const uint64_t usual = value_from_integer(type->storage, (int64_t)code.exact)
                               << field.shift;

        pixel.usual[at] = type->field.bits ? usual : pixel.usual[at] | usual;
        if (field.bits == 8 * type_size(type->storage)) {
            pixel.sets[at] =
                set_between(type->storage, value_from_integer(type->storage, (int64_t)code.low),
                            value_from_integer(type->storage, (int64_t)code.high));
        } else {
            pixel.sets[at] = set_of_one(type->storage, pixel.usual[at]);
            pixel.is_settled &= code.low == code.high;
        }
    }
    return pixel;
}

struct value_set ref_moved(const struct trial_image *image, uint64_t bits)
{
    const struct channel_type_row *type = &channel_types[image->channel_type];
    const uint64_t lowest = value_identity(OP_MAX, type->storage);

    if (type->class == CHANNEL_SNORM && (bits == lowest || bits == lowest + 1))
        return set_between(type->storage, lowest, lowest + 1);
    if (type->class == CHANNEL_FLOAT &&
        is_subnormal(type->storage, value_real(type->storage, bits)))
        return set_of_zeros(type->storage);
    return (struct value_set){ .nan = value_is_nan(type->storage, bits) };
}
