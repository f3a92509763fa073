/* Reads, writes and queries of one type of image, whatever its format. IMAGE is the type, and AT
 * the lanes of a place that its coordinates have. DEPTH is defined for a depth image, and HALF for
 * colours of half precision.
 *
 * Each of the first `count` items has one place, and no two write the same pixel. */
#include "image/extensions.h"

/* The function that suits the format is chosen as the kernel runs. */
enum { FLOATS, SIGNED, UNSIGNED };

#if defined(HALF)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half4 colour;
#define READ_FLOATS(arguments) read_imageh arguments
#define READ(arguments) read_imageh arguments
#define WRITE(image, at, c) write_imageh(image, at, c)
#elif defined(DEPTH)
typedef float colour;
#define READ_FLOATS(arguments) read_imagef arguments
#define READ(arguments) read_imagef arguments
#define WRITE(image, at, c) write_imagef(image, at, c)
#else
typedef uint4 colour;
#define READ_FLOATS(arguments) as_uint4(read_imagef arguments)
#define READ(arguments)                                                                            \
    (values == FLOATS   ? READ_FLOATS(arguments)                                                   \
     : values == SIGNED ? as_uint4(read_imagei arguments)                                          \
                        : read_imageui arguments)
#define WRITE(image, at, c)                                                                        \
    (values == FLOATS   ? write_imagef(image, at, as_float4(c))                                    \
     : values == SIGNED ? write_imagei(image, at, as_int4(c))                                      \
                        : write_imageui(image, at, c))
#endif

kernel void read_pixels(read_only IMAGE image, global const int4 *places, global colour *out,
                        uint values, uint count)
{
    size_t i = get_global_id(0);

    if (i < count)
        out[i] = READ((image, places[i].AT));
}

kernel void write_pixels(write_only IMAGE image, global const int4 *places,
                         global const colour *colours, uint values, uint count)
{
    size_t i = get_global_id(0);

    if (i < count)
        WRITE(image, places[i].AT, colours[i]);
}

kernel void update_pixels(read_write IMAGE image, global const int4 *places,
                          global const colour *colours, global colour *before, global colour *after,
                          uint values, uint count)
{
    size_t i = get_global_id(0);

    if (i >= count)
        return;
    before[i] = READ((image, places[i].AT));
    WRITE(image, places[i].AT, colours[i]);
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    after[i] = READ((image, places[i].AT));
}

/* For the buffer that an image is made from. */
kernel void invert_bytes(global uchar *bytes, uint count)
{
    for (size_t i = get_global_id(0); i < count; i += get_global_size(0))
        bytes[i] = ~bytes[i];
}

/* ---- Samplers from the host ---- */

kernel void sample_at_integers(read_only IMAGE image, global const int4 *places, global colour *out,
                               uint values, uint count, sampler_t sampler)
{
    size_t i = get_global_id(0);

    if (i < count)
        out[i] = READ((image, sampler, places[i].AT));
}

kernel void sample_at_floats(read_only IMAGE image, global const float4 *places, global colour *out,
                             uint values, uint count, sampler_t sampler)
{
    size_t i = get_global_id(0);

    if (i < count)
        out[i] = READ((image, sampler, places[i].AT));
}

/* ---- Samplers from the source, in each place where one can be declared ----
 *
 * A kernel may not mix normalized coordinates with others, and a device need have only eight
 * samplers. `mode` numbers the addressing modes. */

#define UNNORMALIZED(addressing, filter)                                                           \
    (CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_##addressing | CLK_FILTER_##filter)
#define NORMALIZED(addressing, filter)                                                             \
    (CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_##addressing | CLK_FILTER_##filter)

constant sampler_t within = UNNORMALIZED(NONE, NEAREST);
const sampler_t to_edge = UNNORMALIZED(CLAMP_TO_EDGE, NEAREST);

kernel void own_at_integers(read_only IMAGE image, global const int4 *places, global colour *out,
                            uint values, uint count, uint mode)
{
    const sampler_t to_border = UNNORMALIZED(CLAMP, NEAREST);
    size_t i = get_global_id(0);

    if (i < count)
        out[i] = mode == 0   ? READ((image, within, places[i].AT))
                 : mode == 1 ? READ((image, to_edge, places[i].AT))
                             : READ((image, to_border, places[i].AT));
}

kernel void own_unnormalized(read_only IMAGE image, global const float4 *places, global colour *out,
                             uint values, uint count, uint mode, uint linear)
{
    const sampler_t to_border = UNNORMALIZED(CLAMP, NEAREST), linear0 = UNNORMALIZED(NONE, LINEAR),
                    linear1 = UNNORMALIZED(CLAMP_TO_EDGE, LINEAR),
                    linear2 = UNNORMALIZED(CLAMP, LINEAR);
    size_t i = get_global_id(0);

    if (i < count && linear)
        out[i] = mode == 0   ? READ_FLOATS((image, linear0, places[i].AT))
                 : mode == 1 ? READ_FLOATS((image, linear1, places[i].AT))
                             : READ_FLOATS((image, linear2, places[i].AT));
    else if (i < count)
        out[i] = mode == 0   ? READ((image, within, places[i].AT))
                 : mode == 1 ? READ((image, to_edge, places[i].AT))
                             : READ((image, to_border, places[i].AT));
}

#define EACH_NORMALIZED(READER, filter)                                                            \
    const sampler_t s0 = NORMALIZED(NONE, filter), s1 = NORMALIZED(CLAMP_TO_EDGE, filter),         \
                    s2 = NORMALIZED(CLAMP, filter), s3 = NORMALIZED(REPEAT, filter),               \
                    s4 = NORMALIZED(MIRRORED_REPEAT, filter);                                      \
    size_t i = get_global_id(0);                                                                   \
                                                                                                   \
    if (i < count)                                                                                 \
    out[i] = mode == 0   ? READER((image, s0, places[i].AT))                                       \
             : mode == 1 ? READER((image, s1, places[i].AT))                                       \
             : mode == 2 ? READER((image, s2, places[i].AT))                                       \
             : mode == 3 ? READER((image, s3, places[i].AT))                                       \
                         : READER((image, s4, places[i].AT))

kernel void own_nearest(read_only IMAGE image, global const float4 *places, global colour *out,
                        uint values, uint count, uint mode)
{
    EACH_NORMALIZED(READ, NEAREST);
}

kernel void own_linear(read_only IMAGE image, global const float4 *places, global colour *out,
                       uint values, uint count, uint mode)
{
    EACH_NORMALIZED(READ_FLOATS, LINEAR);
}

/* ---- Queries ---- */

/* The values of these constants are the implementation's, so each becomes its place in a list. */
int number_of_order(int order)
{
    const int orders[] = {
        CLK_R,    CLK_A,    CLK_RG,   CLK_RA, CLK_RGB,       CLK_RGBx,
        CLK_RGBA, CLK_BGRA, CLK_ARGB, -1,     CLK_INTENSITY, CLK_LUMINANCE,
    };

    for (int i = 0; i < 12; i++)
        if (order == orders[i])
            return i;
#ifdef DEPTH
    return order == CLK_DEPTH ? 12 : -1;
#elif __OPENCL_C_VERSION__ >= 200
    return order == CLK_ABGR    ? 9
           : order == CLK_sRGB  ? 13
           : order == CLK_sRGBx ? 14
           : order == CLK_sRGBA ? 15
           : order == CLK_sBGRA ? 16
                                : -1;
#else
    return -1;
#endif
}

int number_of_type(int type)
{
    const int types[] = {
        CLK_UNORM_INT8,      CLK_UNORM_INT16,     CLK_SNORM_INT8,       CLK_SNORM_INT16,
        CLK_UNSIGNED_INT8,   CLK_UNSIGNED_INT16,  CLK_UNSIGNED_INT32,   CLK_SIGNED_INT8,
        CLK_SIGNED_INT16,    CLK_SIGNED_INT32,    CLK_HALF_FLOAT,       CLK_FLOAT,
        CLK_UNORM_SHORT_565, CLK_UNORM_SHORT_555, CLK_UNORM_INT_101010,
    };

    for (int i = 0; i < 15; i++)
        if (type == types[i])
            return i;
    return -1;
}

#if DIMS == 1
#define QUERY_SIZES(image, out) (void)0
#elif DIMS == 2
#define QUERY_SIZES(image, out)                                                                    \
    (out[3] = get_image_height(image), vstore2(get_image_dim(image), 3, out))
#else
#define QUERY_SIZES(image, out)                                                                    \
    (out[3] = get_image_height(image), out[4] = get_image_depth(image),                            \
     vstore4(get_image_dim(image), 0, out + 6))
#endif
#ifdef LAYERED
#define QUERY_LAYERS(image, out) out[5] = get_image_array_size(image)
#else
#define QUERY_LAYERS(image, out) (void)0
#endif
#define QUERY(image, out)                                                                          \
    if (get_global_id(0) == 0)                                                                     \
    out[0] = number_of_order(get_image_channel_order(image)),                                      \
    out[1] = number_of_type(get_image_channel_data_type(image)), out[2] = get_image_width(image),  \
    QUERY_SIZES(image, out), QUERY_LAYERS(image, out)

kernel void query_read(read_only IMAGE image, global int *out)
{
    QUERY(image, out);
}

kernel void query_written(write_only IMAGE image, global int *out)
{
    QUERY(image, out);
}

kernel void query_updated(read_write IMAGE image, global int *out)
{
    QUERY(image, out);
}

/* For the tests of fills, whose image no kernel touches. */
kernel void leave_alone(read_only IMAGE image)
{
}
