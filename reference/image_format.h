/* What a test says of an image and of a sampler. reference/image.h has what follows from it. */
#ifndef REFERENCE_IMAGE_FORMAT_H
#define REFERENCE_IMAGE_FORMAT_H

#include <stdbool.h>
#include <stdint.h>

enum trial_image_type {
    TRIAL_1D,
    TRIAL_1D_BUFFER,
    TRIAL_1D_ARRAY,
    TRIAL_2D,
    TRIAL_2D_ARRAY,
    TRIAL_3D,
    TRIAL_IMAGE_TYPE_COUNT
};

/* CL_Rx and CL_RGx are missing: the specification and Khronos's own tests give their pixels
 * different sizes. */
enum trial_channel_order {
    TRIAL_R,
    TRIAL_A,
    TRIAL_RG,
    TRIAL_RA,
    TRIAL_RGB,
    TRIAL_RGBx,
    TRIAL_RGBA,
    TRIAL_BGRA,
    TRIAL_ARGB,
    TRIAL_ABGR,
    TRIAL_INTENSITY,
    TRIAL_LUMINANCE,
    TRIAL_DEPTH,
    TRIAL_sRGB,
    TRIAL_sRGBx,
    TRIAL_sRGBA,
    TRIAL_sBGRA,
    TRIAL_CHANNEL_ORDER_COUNT
};

enum trial_channel_type {
    TRIAL_UNORM_INT8,
    TRIAL_UNORM_INT16,
    TRIAL_SNORM_INT8,
    TRIAL_SNORM_INT16,
    TRIAL_UNSIGNED_INT8,
    TRIAL_UNSIGNED_INT16,
    TRIAL_UNSIGNED_INT32,
    TRIAL_SIGNED_INT8,
    TRIAL_SIGNED_INT16,
    TRIAL_SIGNED_INT32,
    TRIAL_HALF_FLOAT,
    TRIAL_FLOAT,
    TRIAL_UNORM_SHORT_565,
    TRIAL_UNORM_SHORT_555,
    TRIAL_UNORM_INT_101010,
    TRIAL_UNORM_INT_101010_2,
    TRIAL_UNORM_INT_2_101010_EXT,
    TRIAL_UNORM_INT10X6_EXT,
    TRIAL_UNORM_INT12X4_EXT,
    TRIAL_UNORM_INT14X2_EXT,
    TRIAL_UNSIGNED_INT10X6_EXT,
    TRIAL_UNSIGNED_INT12X4_EXT,
    TRIAL_UNSIGNED_INT14X2_EXT,
    TRIAL_CHANNEL_TYPE_COUNT
};

/* What kernels do with an image. */
enum trial_access {
    TRIAL_READ_ONLY,
    TRIAL_WRITE_ONLY,
    TRIAL_READ_OR_WRITE, /* each launch does one of the two */
    TRIAL_READ_AND_WRITE,
    TRIAL_ACCESS_COUNT
};

struct trial_image {
    enum trial_image_type type;
    enum trial_channel_order order;
    enum trial_channel_type channel_type;
    enum trial_access access;
    /* Its width, its height, and its depth or its layers. Those that its type lacks are 1. */
    uint32_t size[3];
    /* In bytes, of its contents on the host. With 0, rows and slices have no gaps. */
    uint32_t row_pitch, slice_pitch;
};

enum trial_addressing {
    TRIAL_ADDRESS_NONE,
    TRIAL_ADDRESS_CLAMP_TO_EDGE,
    TRIAL_ADDRESS_CLAMP,
    TRIAL_ADDRESS_REPEAT,
    TRIAL_ADDRESS_MIRRORED_REPEAT,
    TRIAL_ADDRESSING_COUNT
};

struct trial_sampler {
    enum trial_addressing addressing;
    bool normalized, linear;
    bool by_properties; /* it is made from a list that leaves the defaults out; needs OpenCL 2.0 */
};

#endif
