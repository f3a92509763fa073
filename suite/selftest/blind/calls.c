/* Faults of one form of an ordinary call. */
#include "blind.h"

cl_int clEnqueueWriteBufferRect(cl_command_queue command_queue, cl_mem buffer,
                                cl_bool blocking_write, const size_t *buffer_origin,
                                const size_t *host_origin, const size_t *region,
                                size_t buffer_row_pitch, size_t buffer_slice_pitch,
                                size_t host_row_pitch, size_t host_slice_pitch, const void *ptr,
                                cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                                cl_event *event)
{
    size_t origin[3] = { 0 };

    if (selected("queued-rect-write-ignores-host-z") && !blocking_write && host_origin)
        host_origin = memcpy(origin, host_origin, 2 * sizeof *origin);
    return NEXT(clEnqueueWriteBufferRect)(command_queue, buffer, blocking_write, buffer_origin,
                                          host_origin, region, buffer_row_pitch, buffer_slice_pitch,
                                          host_row_pitch, host_slice_pitch, ptr,
                                          num_events_in_wait_list, event_wait_list, event);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                               const size_t *src_origin, const size_t *dst_origin,
                               const size_t *region, size_t src_row_pitch, size_t src_slice_pitch,
                               size_t dst_row_pitch, size_t dst_slice_pitch,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event)
{
    if (selected("rect-copy-skips-last-of-three") && num_events_in_wait_list >= 3)
        num_events_in_wait_list--;
    return NEXT(clEnqueueCopyBufferRect)(command_queue, src_buffer, dst_buffer, src_origin,
                                         dst_origin, region, src_row_pitch, src_slice_pitch,
                                         dst_row_pitch, dst_slice_pitch, num_events_in_wait_list,
                                         event_wait_list, event);
}

/* Blanks the "=NUMBER" of each "-D NAME=NUMBER". */
static void drop_values(char *options)
{
    for (char *at = options; (at = strstr(at, "-D "));) {
        at += 2 + strspn(at + 2, " ");
        at += strcspn(at, "= ");
        size_t length = *at == '=' ? 1 + strspn(at + 1, "0123456789") : 0;
        if (length > 1 && (at[length] == ' ' || !at[length]))
            memset(at, ' ', length);
    }
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                        const char *options, cl_uint num_input_headers,
                        const cl_program *input_headers, const char **header_include_names,
                        void(CL_CALLBACK *pfn_notify)(cl_program program, void *user_data),
                        void *user_data)
{
    char *bent = selected("spaced-define-loses-value") && options ? strdup(options) : NULL;

    if (bent)
        drop_values(bent);
    cl_int error = NEXT(clCompileProgram)(program, num_devices, device_list, bent ? bent : options,
                                          num_input_headers, input_headers, header_include_names,
                                          pfn_notify, user_data);
    free(bent);
    return error;
}
