/* Faults of images and samplers on the host. */
#include "blind.h"

#include <math.h>

static cl_mem_object_type type_of(cl_mem image)
{
    cl_mem_object_type type = 0;

    NEXT(clGetMemObjectInfo)(image, CL_MEM_TYPE, sizeof type, &type, NULL);
    return type;
}

static bool is_srgb(cl_mem image)
{
    cl_image_format format = { 0 };

    NEXT(clGetImageInfo)(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    return format.image_channel_order == CL_sRGBA || format.image_channel_order == CL_sBGRA;
}

/* Modes that repeat need normalised coordinates, so such a sampler is spared. */
static bool relies_on_default(const cl_sampler_properties *list, size_t *count)
{
    for (; list && list[*count]; *count += 2) {
        cl_sampler_properties name = list[*count], value = list[*count + 1];
        bool repeats = value == CL_ADDRESS_REPEAT || value == CL_ADDRESS_MIRRORED_REPEAT;
        if (name == CL_SAMPLER_NORMALIZED_COORDS || repeats)
            return false;
    }
    return true;
}

cl_sampler clCreateSamplerWithProperties(cl_context context,
                                         const cl_sampler_properties *sampler_properties,
                                         cl_int *errcode_ret)
{
    cl_sampler_properties list[7] = { CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE };
    size_t count = 0;

    if (selected("sampler-default-not-normalised") &&
        relies_on_default(sampler_properties, &count) && count <= 4) {
        for (size_t i = 0; i < count; i++)
            list[2 + i] = sampler_properties[i];
        sampler_properties = list;
    }
    return NEXT(clCreateSamplerWithProperties)(context, sampler_properties, errcode_ret);
}

/* The description that the driver gets; `copy` is room for it. */
static const cl_image_desc *bend(cl_mem_flags flags, const cl_image_desc *given,
                                 cl_image_desc *copy)
{
    cl_mem parent = NULL;

    if (!given)
        return NULL;
    *copy = *given;
    if (selected("copied-array-ignores-slice-pitch") && (flags & CL_MEM_COPY_HOST_PTR) &&
        given->image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        copy->image_slice_pitch = 0;
    if (selected("image-of-sub-buffer-starts-at-0") &&
        given->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        __typeof__(&clGetMemObjectInfo) query = NEXT(clGetMemObjectInfo);
        query(given->buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, NULL);
        copy->buffer = parent ? parent : given->buffer;
    }
    return copy;
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                     const cl_image_desc *image_desc, void *host_ptr, cl_int *errcode_ret)
{
    cl_image_desc copy;

    return NEXT(clCreateImage)(context, flags, image_format, bend(flags, image_desc, &copy),
                               host_ptr, errcode_ret);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties,
                                   cl_mem_flags flags, const cl_image_format *image_format,
                                   const cl_image_desc *image_desc, void *host_ptr,
                                   cl_int *errcode_ret)
{
    cl_image_desc copy;

    return NEXT(clCreateImageWithProperties)(context, properties, flags, image_format,
                                             bend(flags, image_desc, &copy), host_ptr, errcode_ret);
}

cl_int clEnqueueFillImage(cl_command_queue command_queue, cl_mem image, const void *fill_color,
                          const size_t *origin, const size_t *region,
                          cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                          cl_event *event)
{
    float colour[4];

    if (selected("srgb-fill-encodes-alpha") && fill_color && is_srgb(image)) {
        memcpy(colour, fill_color, sizeof colour);
        colour[3] = colour[3] < 0.0031308f ? 12.92f * colour[3]
                                           : 1.055f * powf(colour[3], 1 / 2.4f) - 0.055f;
        fill_color = colour;
    }
    return NEXT(clEnqueueFillImage)(command_queue, image, fill_color, origin, region,
                                    num_events_in_wait_list, event_wait_list, event);
}

cl_int clEnqueueCopyImage(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_image,
                          const size_t *src_origin, const size_t *dst_origin, const size_t *region,
                          cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                          cl_event *event)
{
    size_t origin[3] = { 0 };

    if (selected("volume-to-array-copy-from-slice-0") && src_origin &&
        type_of(src_image) == CL_MEM_OBJECT_IMAGE3D &&
        type_of(dst_image) == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        src_origin = memcpy(origin, src_origin, 2 * sizeof *origin);
    return NEXT(clEnqueueCopyImage)(command_queue, src_image, dst_image, src_origin, dst_origin,
                                    region, num_events_in_wait_list, event_wait_list, event);
}

void *clEnqueueMapImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_map,
                        cl_map_flags map_flags, const size_t *origin, const size_t *region,
                        size_t *image_row_pitch, size_t *image_slice_pitch,
                        cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                        cl_event *event, cl_int *errcode_ret)
{
    void *mapped = NEXT(clEnqueueMapImage)(
        command_queue, image, blocking_map, map_flags, origin, region, image_row_pitch,
        image_slice_pitch, num_events_in_wait_list, event_wait_list, event, errcode_ret);

    if (selected("map-slice-pitch-of-region") && mapped && type_of(image) == CL_MEM_OBJECT_IMAGE3D)
        *image_slice_pitch = *image_row_pitch * region[1];
    return mapped;
}
