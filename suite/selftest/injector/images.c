/* Faults of the host's calls for images and samplers. */
#include "suite/selftest/injector/injector.h"

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords,
                           cl_addressing_mode addressing_mode, cl_filter_mode filter_mode,
                           cl_int *errcode_ret)
{
    if (addressing_mode == CL_ADDRESS_MIRRORED_REPEAT && strikes("host-mirror-repeats"))
        addressing_mode = CL_ADDRESS_REPEAT;
    return REAL(clCreateSampler)(context, normalized_coords, addressing_mode, filter_mode,
                                 errcode_ret);
}

cl_int clEnqueueReadImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_read,
                          const size_t *origin, const size_t *region, size_t row_pitch,
                          size_t slice_pitch, void *ptr, cl_uint num_events_in_wait_list,
                          const cl_event *event_wait_list, cl_event *event)
{
    bend_waits("image-read", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueReadImage)(command_queue, image, blocking_read, origin, region, row_pitch,
                                    slice_pitch, ptr, num_events_in_wait_list, event_wait_list,
                                    event);
}

cl_int clEnqueueWriteImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_write,
                           const size_t *origin, const size_t *region, size_t input_row_pitch,
                           size_t input_slice_pitch, const void *ptr,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event)
{
    return REAL(clEnqueueWriteImage)(command_queue, image, blocking_write, origin, region,
                                     strikes("image-write-ignores-row-pitch") ? 0 : input_row_pitch,
                                     input_slice_pitch, ptr, num_events_in_wait_list,
                                     event_wait_list, event);
}

cl_int clEnqueueFillImage(cl_command_queue command_queue, cl_mem image, const void *fill_color,
                          const size_t *origin, const size_t *region,
                          cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                          cl_event *event)
{
    const size_t bent[] = { origin[0], strikes("image-fill-from-row-0") ? 0 : origin[1],
                            origin[2] };

    bend_waits("image-fill", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueFillImage)(command_queue, image, fill_color, bent, region,
                                    num_events_in_wait_list, event_wait_list, event);
}

cl_int clEnqueueCopyImage(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_image,
                          const size_t *src_origin, const size_t *dst_origin, const size_t *region,
                          cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                          cl_event *event)
{
    bend_waits("image-copy", &num_events_in_wait_list, &event_wait_list);
    return REAL(clEnqueueCopyImage)(command_queue, src_image, dst_image, src_origin, dst_origin,
                                    region, num_events_in_wait_list, event_wait_list, event);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue command_queue, cl_mem src_image,
                                  cl_mem dst_buffer, const size_t *src_origin, const size_t *region,
                                  size_t dst_offset, cl_uint num_events_in_wait_list,
                                  const cl_event *event_wait_list, cl_event *event)
{
    return REAL(clEnqueueCopyImageToBuffer)(
        command_queue, src_image, dst_buffer, src_origin, region,
        strikes("image-to-buffer-loses-offset") ? 0 : dst_offset, num_events_in_wait_list,
        event_wait_list, event);
}
