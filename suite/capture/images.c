/* What the driver says of an image and of a sampler. The capture has OpenCL's own numbers. */
#include "suite/capture/layer.h"

static size_t size_of(cl_mem image, cl_image_info what)
{
    size_t size = 0;

    next->clGetImageInfo(image, what, sizeof size, &size, NULL);
    return size;
}

static cl_mem_object_type type_of(cl_mem image)
{
    cl_mem_object_type type = 0;

    next->clGetMemObjectInfo(image, CL_MEM_TYPE, sizeof type, &type, NULL);
    return type;
}

/* Its width, its height, and its depth or its layers. */
static void find_sizes(cl_mem image, size_t sizes[3])
{
    const cl_mem_object_type type = type_of(image);
    const bool is_layered =
                   type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY,
               is_high = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
                         type == CL_MEM_OBJECT_IMAGE3D;

    sizes[0] = size_of(image, CL_IMAGE_WIDTH);
    sizes[1] = is_high ? size_of(image, CL_IMAGE_HEIGHT) : 1;
    sizes[2] = is_layered                      ? size_of(image, CL_IMAGE_ARRAY_SIZE)
               : type == CL_MEM_OBJECT_IMAGE3D ? size_of(image, CL_IMAGE_DEPTH)
                                               : 1;
}

size_t image_extent(cl_mem image, size_t extent[3])
{
    find_sizes(image, extent);
    if (type_of(image) == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
        extent[1] = extent[2];
        extent[2] = 1;
    }
    return size_of(image, CL_IMAGE_ELEMENT_SIZE) * extent[0] * extent[1] * extent[2];
}

json_t *image_state(cl_mem image)
{
    cl_image_format format = { 0 };
    cl_uint levels = 0, samples = 0;
    size_t sizes[3];

    find_sizes(image, sizes);
    next->clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    next->clGetImageInfo(image, CL_IMAGE_NUM_MIP_LEVELS, sizeof levels, &levels, NULL);
    next->clGetImageInfo(image, CL_IMAGE_NUM_SAMPLES, sizeof samples, &samples, NULL);
    if (levels > 1 || samples > 1)
        return NULL;
    return json_pack("{sI sI sI s[III]}", "type", (json_int_t)type_of(image), "order",
                     (json_int_t)format.image_channel_order, "channel_type",
                     (json_int_t)format.image_channel_data_type, "size", (json_int_t)sizes[0],
                     (json_int_t)sizes[1], (json_int_t)sizes[2]);
}

json_t *sampler_state(cl_sampler sampler)
{
    cl_bool normalized = CL_FALSE;
    cl_addressing_mode addressing = 0;
    cl_filter_mode filter = 0;

    next->clGetSamplerInfo(sampler, CL_SAMPLER_NORMALIZED_COORDS, sizeof normalized, &normalized,
                           NULL);
    next->clGetSamplerInfo(sampler, CL_SAMPLER_ADDRESSING_MODE, sizeof addressing, &addressing,
                           NULL);
    next->clGetSamplerInfo(sampler, CL_SAMPLER_FILTER_MODE, sizeof filter, &filter, NULL);
    return json_pack("{sb sI sb}", "normalized", normalized != CL_FALSE, "addressing",
                     (json_int_t)addressing, "linear", filter == CL_FILTER_LINEAR);
}
