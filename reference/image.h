/* Images in plain C: the formats as data, and the values that a read may give and a write may
 * store. Pixels lie as they do on the host, as elements of `image_storage`. A place is x, y, and z
 * or the layer. A colour has the lanes red, green, blue and alpha. */
#ifndef REFERENCE_IMAGE_H
#define REFERENCE_IMAGE_H

#include "reference/image_format.h"
#include "reference/value_set.h"

/* ---- image/formats.c ---- */

/* A constant of OpenCL. Its spelling has no "CL_". */
struct image_constant {
    const char *spelling;
    uint32_t value;
};

struct image_type_row {
    struct image_constant constant;
    const char *name;
    unsigned dims; /* without the layer */
    bool layered;
};

struct channel_order_row {
    struct image_constant constant;
    /* As they lie in memory: r, g, b and a; i for intensity; l for luminance; x for none. */
    const char *channels;
    bool srgb;
};

enum channel_class { CHANNEL_UNORM, CHANNEL_SNORM, CHANNEL_FLOAT, CHANNEL_UINT, CHANNEL_SINT };

struct bit_field {
    unsigned shift, bits;
};

struct channel_type_row {
    struct image_constant constant;
    enum channel_class class;
    enum type storage;
    /* The bits of an element that a channel has; or, if a pixel is one element, each lane's. */
    struct bit_field field, packed[4];
    unsigned orders; /* a bit for each order that goes with it */
};

extern const struct image_type_row image_types[TRIAL_IMAGE_TYPE_COUNT];
extern const struct channel_order_row channel_orders[TRIAL_CHANNEL_ORDER_COUNT];
extern const struct channel_type_row channel_types[TRIAL_CHANNEL_TYPE_COUNT];
extern const struct image_constant addressing_modes[TRIAL_ADDRESSING_COUNT];

/* Whether OpenCL has this order with this channel type, in this type of image. */
bool image_is_possible(const struct trial_image *image);
enum type image_storage(const struct trial_image *image);
/* Of the colours of read_imagef, read_imagei or read_imageui, whichever suits it. */
enum type image_colour_type(const struct trial_image *image);
/* 4, or 1 for a depth image. */
unsigned image_lanes(const struct trial_image *image);
size_t image_pixel_bytes(const struct trial_image *image);
size_t image_row_pitch(const struct trial_image *image);
size_t image_slice_pitch(const struct trial_image *image);
size_t image_pixel_count(const struct trial_image *image);
size_t image_element_count(const struct trial_image *image);
/* The place of the pixel with this number. They are counted row by row. */
void image_place(const struct trial_image *image, size_t pixel, int32_t place[3]);
/* The first element of a pixel. */
size_t image_element(const struct trial_image *image, const int32_t place[3]);
/* Whether an element belongs to no pixel, but to a gap after a row or a slice. */
bool image_is_gap(const struct trial_image *image, size_t element);
/* Where a lane is in a pixel. Its field has no bits if the format lacks it. */
struct bit_field image_lane_field(const struct trial_image *image, unsigned lane, size_t *element);
/* The bits of that element of a pixel that belong to a channel. */
uint64_t image_defined_bits(const struct trial_image *image, size_t element);

/* ---- image/conversion.c ---- */

/* A lane as the formulas give it, and the least and the most that a device may make of it. */
struct lane {
    double exact, low, high;
};

struct colour {
    struct lane lanes[4];
};

/* What a kernel reads, as values of the type `as`. `embedded` is for the embedded profile. */
struct colour ref_pixel(const struct trial_image *image, const void *pixels, const int32_t place[3],
                        enum type as, bool embedded);
struct colour ref_border(const struct trial_image *image);
/* The values of the type within the lane's bounds. */
struct value_set lane_set(struct lane lane, enum type type);

/* The elements of a pixel after a write. For a packed format, each set has one value. */
struct stored_pixel {
    size_t count;
    uint64_t usual[4];
    struct value_set sets[4];
    bool is_settled; /* false if a lane of a packed format may be rounded either way */
};

struct stored_pixel ref_write(const struct trial_image *image, const double colour[4]);
/* The values that an element may turn into when the driver moves it, without itself. */
struct value_set ref_moved(const struct trial_image *image, uint64_t bits);

/* ---- image/sampler.c ---- */

/* A linear filter has no promised precision, so it may be off by this share of the largest pixel.
 * Khronos's own tests allow a quarter of that. */
#define FILTER_SHARE 0x1p-5

/* The coordinates are those that the kernel gives, with the layer as the third. `largest` is the
 * size of the largest lane of any pixel. */
struct colour ref_sample(const struct trial_image *image, const void *pixels,
                         struct trial_sampler sampler, const double coordinates[3], enum type as,
                         bool embedded, double largest);

#endif
