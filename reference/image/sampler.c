/* OpenCL C 3.0, Addressing and Filter Modes, and Selecting an Image From an Image Array. */
#include "reference/image.h"

/* The pixels that one coordinate picks, and the weight of the second. */
struct picked {
    int32_t index[2];
    double weight;
};

static double clamped(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

static double unnormalized(struct trial_sampler sampler, double s, double size)
{
    if (sampler.addressing == TRIAL_ADDRESS_REPEAT)
        s -= floor(s);
    if (sampler.addressing == TRIAL_ADDRESS_MIRRORED_REPEAT)
        s = fabs(s - 2 * rint(s / 2));
    return sampler.normalized ? s * size : s;
}

static int32_t addressed(enum trial_addressing addressing, double index, double size)
{
    if (addressing == TRIAL_ADDRESS_REPEAT)
        return (int32_t)(index < 0 ? index + size : index >= size ? index - size : index);
    if (addressing == TRIAL_ADDRESS_CLAMP)
        return (int32_t)clamped(index, -1, size);
    return (int32_t)clamped(index, 0, size - 1);
}

static struct picked pick(struct trial_sampler sampler, double s, double size)
{
    const double u = unnormalized(sampler, s, size) - (sampler.linear ? 0.5 : 0);

    return (struct picked){ { addressed(sampler.addressing, floor(u), size),
                              addressed(sampler.addressing, floor(u) + 1, size) },
                            sampler.linear ? u - floor(u) : 0 };
}

static struct colour pixel_or_border(const struct trial_image *image, const void *pixels,
                                     const int32_t place[3], enum type as, bool embedded)
{
    for (unsigned d = 0; d < 3; d++)
        if (place[d] < 0 || (uint32_t)place[d] >= image->size[d])
            return ref_border(image);
    return ref_pixel(image, pixels, place, as, embedded);
}

/* A filter may work in the precision of the channel. */
static double step_of(const struct trial_image *image, unsigned lane)
{
    size_t element;
    const struct bit_field field = image_lane_field(image, lane, &element);
    const enum channel_class class = channel_types[image->channel_type].class;

    return class == CHANNEL_FLOAT || !field.bits
               ? 0
               : 1 / (ldexp(1, (int)field.bits - (class == CHANNEL_SNORM)) - 1);
}

struct colour ref_sample(const struct trial_image *image, const void *pixels,
                         struct trial_sampler sampler, const double coordinates[3], enum type as,
                         bool embedded, double largest)
{
    const struct image_type_row *type = &image_types[image->type];
    struct picked picked[3] = { { { 0, 0 }, 0 } };
    struct colour sum = { { { 0, 0, 0 } } };

    for (unsigned d = 0; d < type->dims; d++)
        picked[d] = pick(sampler, coordinates[d], image->size[d]);
    if (type->layered)
        picked[2].index[0] = (int32_t)clamped(rint(coordinates[2]), 0, image->size[2] - 1);
    for (unsigned corner = 0; corner < 1U << type->dims; corner++) {
        int32_t place[3];
        double weight = 1;

        for (unsigned d = 0; d < 3; d++) {
            place[d] = picked[d].index[corner >> d & 1];
            weight *= corner >> d & 1 ? picked[d].weight : 1 - picked[d].weight;
        }
        const struct colour colour = pixel_or_border(image, pixels, place, as, embedded);
        if (!sampler.linear)
            return colour;
        for (unsigned lane = 0; lane < 4; lane++) {
            sum.lanes[lane].exact += weight * colour.lanes[lane].exact;
            sum.lanes[lane].low += weight * colour.lanes[lane].low;
            sum.lanes[lane].high += weight * colour.lanes[lane].high;
        }
    }
    for (unsigned lane = 0; lane < 4; lane++) {
        sum.lanes[lane].low -= FILTER_SHARE * fmax(largest, 1) + step_of(image, lane);
        sum.lanes[lane].high += FILTER_SHARE * fmax(largest, 1) + step_of(image, lane);
    }
    return sum;
}
