/* OpenCL API 3.0, Image Format Descriptor. */
#include "reference/image.h"

const struct image_type_row image_types[TRIAL_IMAGE_TYPE_COUNT] = {
    [TRIAL_1D] = { { "MEM_OBJECT_IMAGE1D", 0x10F4 }, "1d", 1, false },
    [TRIAL_1D_BUFFER] = { { "MEM_OBJECT_IMAGE1D_BUFFER", 0x10F6 }, "1d-buffer", 1, false },
    [TRIAL_1D_ARRAY] = { { "MEM_OBJECT_IMAGE1D_ARRAY", 0x10F5 }, "1d-array", 1, true },
    [TRIAL_2D] = { { "MEM_OBJECT_IMAGE2D", 0x10F1 }, "2d", 2, false },
    [TRIAL_2D_ARRAY] = { { "MEM_OBJECT_IMAGE2D_ARRAY", 0x10F3 }, "2d-array", 2, true },
    [TRIAL_3D] = { { "MEM_OBJECT_IMAGE3D", 0x10F2 }, "3d", 3, false },
};

#define ROW(name, value, ...) [TRIAL_##name] = { { #name, value }, __VA_ARGS__ }

const struct channel_order_row channel_orders[TRIAL_CHANNEL_ORDER_COUNT] = {
    ROW(R, 0x10B0, "r", false),         ROW(A, 0x10B1, "a", false),
    ROW(RG, 0x10B2, "rg", false),       ROW(RA, 0x10B3, "ra", false),
    ROW(RGB, 0x10B4, "rgb", false),     ROW(RGBx, 0x10BC, "rgbx", false),
    ROW(RGBA, 0x10B5, "rgba", false),   ROW(BGRA, 0x10B6, "bgra", false),
    ROW(ARGB, 0x10B7, "argb", false),   ROW(ABGR, 0x10C3, "abgr", false),
    ROW(INTENSITY, 0x10B8, "i", false), ROW(LUMINANCE, 0x10B9, "l", false),
    ROW(DEPTH, 0x10BD, "r", false),     ROW(sRGB, 0x10BF, "rgb", true),
    ROW(sRGBx, 0x10C0, "rgbx", true),   ROW(sRGBA, 0x10C1, "rgba", true),
    ROW(sBGRA, 0x10C2, "bgra", true),
};

#define ORDER(name) (1U << TRIAL_##name)
#define PLAIN (ORDER(DEPTH) - 1)
#define SRGB (ORDER(sRGB) | ORDER(sRGBx) | ORDER(sRGBA) | ORDER(sBGRA))
#define THREE (ORDER(RGB) | ORDER(RGBx))
#define FEW (ORDER(R) | ORDER(RG) | ORDER(RGBA))

/* clang-format off */
const struct channel_type_row channel_types[TRIAL_CHANNEL_TYPE_COUNT] = {
    ROW(UNORM_INT8, 0x10D2, CHANNEL_UNORM, U8, { 0, 8 }, .orders = PLAIN | SRGB),
    ROW(UNORM_INT16, 0x10D3, CHANNEL_UNORM, U16, { 0, 16 }, .orders = PLAIN | ORDER(DEPTH)),
    ROW(SNORM_INT8, 0x10D0, CHANNEL_SNORM, I8, { 0, 8 }, .orders = PLAIN),
    ROW(SNORM_INT16, 0x10D1, CHANNEL_SNORM, I16, { 0, 16 }, .orders = PLAIN),
    ROW(UNSIGNED_INT8, 0x10DA, CHANNEL_UINT, U8, { 0, 8 }, .orders = PLAIN),
    ROW(UNSIGNED_INT16, 0x10DB, CHANNEL_UINT, U16, { 0, 16 }, .orders = PLAIN),
    ROW(UNSIGNED_INT32, 0x10DC, CHANNEL_UINT, U32, { 0, 32 }, .orders = PLAIN),
    ROW(SIGNED_INT8, 0x10D7, CHANNEL_SINT, I8, { 0, 8 }, .orders = PLAIN),
    ROW(SIGNED_INT16, 0x10D8, CHANNEL_SINT, I16, { 0, 16 }, .orders = PLAIN),
    ROW(SIGNED_INT32, 0x10D9, CHANNEL_SINT, I32, { 0, 32 }, .orders = PLAIN),
    ROW(HALF_FLOAT, 0x10DD, CHANNEL_FLOAT, F16, { 0, 16 }, .orders = PLAIN),
    ROW(FLOAT, 0x10DE, CHANNEL_FLOAT, F32, { 0, 32 }, .orders = PLAIN | ORDER(DEPTH)),
    ROW(UNORM_SHORT_565, 0x10D4, CHANNEL_UNORM, U16,
        .packed = { { 11, 5 }, { 5, 6 }, { 0, 5 } }, THREE),
    ROW(UNORM_SHORT_555, 0x10D5, CHANNEL_UNORM, U16,
        .packed = { { 10, 5 }, { 5, 5 }, { 0, 5 } }, THREE),
    ROW(UNORM_INT_101010, 0x10D6, CHANNEL_UNORM, U32,
        .packed = { { 20, 10 }, { 10, 10 }, { 0, 10 } }, THREE),
    ROW(UNORM_INT_101010_2, 0x10E0, CHANNEL_UNORM, U32,
        .packed = { { 22, 10 }, { 12, 10 }, { 2, 10 }, { 0, 2 } }, ORDER(RGBA)),
    ROW(UNORM_INT_2_101010_EXT, 0x10E5, CHANNEL_UNORM, U32,
        .packed = { { 0, 10 }, { 10, 10 }, { 20, 10 }, { 30, 2 } }, ORDER(ABGR)),
    ROW(UNORM_INT10X6_EXT, 0x10E1, CHANNEL_UNORM, U16, { 6, 10 }, .orders = FEW),
    ROW(UNORM_INT12X4_EXT, 0x10E9, CHANNEL_UNORM, U16, { 4, 12 }, .orders = FEW),
    ROW(UNORM_INT14X2_EXT, 0x10EA, CHANNEL_UNORM, U16, { 2, 14 }, .orders = FEW),
    ROW(UNSIGNED_INT10X6_EXT, 0x10E6, CHANNEL_UINT, U16, { 6, 10 }, .orders = FEW),
    ROW(UNSIGNED_INT12X4_EXT, 0x10E7, CHANNEL_UINT, U16, { 4, 12 }, .orders = FEW),
    ROW(UNSIGNED_INT14X2_EXT, 0x10E8, CHANNEL_UINT, U16, { 2, 14 }, .orders = FEW),
};
/* clang-format on */

const struct image_constant addressing_modes[TRIAL_ADDRESSING_COUNT] = {
    { "ADDRESS_NONE", 0x1130 },
    { "ADDRESS_CLAMP_TO_EDGE", 0x1131 },
    { "ADDRESS_CLAMP", 0x1132 },
    { "ADDRESS_REPEAT", 0x1133 },
    { "ADDRESS_MIRRORED_REPEAT", 0x1134 },
};

static bool is_packed(const struct trial_image *image)
{
    return !channel_types[image->channel_type].field.bits;
}

static size_t pixel_elements(const struct trial_image *image)
{
    return is_packed(image) ? 1 : strlen(channel_orders[image->order].channels);
}

bool image_is_possible(const struct trial_image *image)
{
    return (channel_types[image->channel_type].orders >> image->order & 1) &&
           (image->order != TRIAL_DEPTH || image_types[image->type].dims == 2);
}

enum type image_storage(const struct trial_image *image)
{
    return channel_types[image->channel_type].storage;
}

enum type image_colour_type(const struct trial_image *image)
{
    const enum channel_class class = channel_types[image->channel_type].class;

    return class == CHANNEL_UINT ? U32 : class == CHANNEL_SINT ? I32 : F32;
}

unsigned image_lanes(const struct trial_image *image)
{
    return image->order == TRIAL_DEPTH ? 1 : 4;
}

size_t image_pixel_bytes(const struct trial_image *image)
{
    return pixel_elements(image) * type_size(image_storage(image));
}

size_t image_row_pitch(const struct trial_image *image)
{
    return image->row_pitch ? image->row_pitch : image->size[0] * image_pixel_bytes(image);
}

size_t image_slice_pitch(const struct trial_image *image)
{
    return image->slice_pitch ? image->slice_pitch : image->size[1] * image_row_pitch(image);
}

size_t image_pixel_count(const struct trial_image *image)
{
    return (size_t)image->size[0] * image->size[1] * image->size[2];
}

size_t image_element_count(const struct trial_image *image)
{
    return image->size[2] * image_slice_pitch(image) / type_size(image_storage(image));
}

void image_place(const struct trial_image *image, size_t pixel, int32_t place[3])
{
    for (unsigned d = 0; d < 3; d++) {
        place[d] = (int32_t)(pixel % image->size[d]);
        pixel /= image->size[d];
    }
}

size_t image_element(const struct trial_image *image, const int32_t place[3])
{
    return ((size_t)place[0] * image_pixel_bytes(image) +
            (size_t)place[1] * image_row_pitch(image) +
            (size_t)place[2] * image_slice_pitch(image)) /
           type_size(image_storage(image));
}

bool image_is_gap(const struct trial_image *image, size_t element)
{
    const size_t in_slice = element * type_size(image_storage(image)) % image_slice_pitch(image);

    return element >= image_element_count(image) ||
           in_slice / image_row_pitch(image) >= image->size[1] ||
           in_slice % image_row_pitch(image) / image_pixel_bytes(image) >= image->size[0];
}

struct bit_field image_lane_field(const struct trial_image *image, unsigned lane, size_t *element)
{
    static const char *const sources[] = { "ril", "gil", "bil", "ai" };
    const char *channels = channel_orders[image->order].channels;

    *element = is_packed(image) ? 0 : strcspn(channels, sources[lane]);
    if (is_packed(image))
        return channel_types[image->channel_type].packed[lane];
    return channels[*element] ? channel_types[image->channel_type].field
                              : (struct bit_field){ 0, 0 };
}

uint64_t image_defined_bits(const struct trial_image *image, size_t element)
{
    uint64_t bits = 0;

    for (unsigned lane = 0; lane < 4; lane++) {
        size_t its;
        const struct bit_field field = image_lane_field(image, lane, &its);

        if (its == element % pixel_elements(image))
            bits |= ((UINT64_C(1) << field.bits) - 1) << field.shift;
    }
    return bits;
}
