/* Reported faults of fills, copies and maps. */
#include "suite/selftest/reported/reported.h"

#define PAGE 4096

/* The host gets `shadow` in place of the driver's pointer. */
struct map {
    void *shadow, *real;
    struct map *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct map *maps;

cl_int clEnqueueFillBuffer(cl_command_queue command_queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event)
{
    if (selected("short-fill-drops-tail") && pattern_size == 2 && size > 4 && size % 4 == 2)
        size -= 2;
    return NEXT(clEnqueueFillBuffer)(command_queue, buffer, pattern, pattern_size, offset, size,
                                     num_events_in_wait_list, event_wait_list, event);
}

cl_int clEnqueueSVMMemFill(cl_command_queue command_queue, void *svm_ptr, const void *pattern,
                           size_t pattern_size, size_t size, cl_uint num_events_in_wait_list,
                           const cl_event *event_wait_list, cl_event *event)
{
    bool strikes = selected("svm-fill-reads-pattern-late") && size;
    cl_event filled = NULL;
    cl_int error = NEXT(clEnqueueSVMMemFill)(command_queue, svm_ptr, pattern, pattern_size, size,
                                             num_events_in_wait_list, event_wait_list,
                                             strikes ? &filled : event);

    if (!strikes || error != CL_SUCCESS)
        return error;
    error = NEXT(clEnqueueSVMMemcpy)(command_queue, CL_FALSE, svm_ptr, pattern, pattern_size, 1,
                                     &filled, event);
    NEXT(clReleaseEvent)(filled);
    return error;
}

cl_int clEnqueueCopyBufferRect(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                               const size_t *src_origin, const size_t *dst_origin,
                               const size_t *region, size_t src_row_pitch, size_t src_slice_pitch,
                               size_t dst_row_pitch, size_t dst_slice_pitch,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event)
{
    size_t slice[3] = { 0, 0, 1 };

    if (selected("rect-copy-zero-slice-pitch") && region && region[2] > 1 &&
        (!src_slice_pitch || !dst_slice_pitch)) {
        memcpy(slice, region, 2 * sizeof *region);
        region = slice;
    }
    return NEXT(clEnqueueCopyBufferRect)(command_queue, src_buffer, dst_buffer, src_origin,
                                         dst_origin, region, src_row_pitch, src_slice_pitch,
                                         dst_row_pitch, dst_slice_pitch, num_events_in_wait_list,
                                         event_wait_list, event);
}

static bool uses_host_pointer(cl_mem buffer)
{
    cl_mem_flags flags = 0;

    NEXT(clGetMemObjectInfo)(buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
    return flags & CL_MEM_USE_HOST_PTR;
}

static void *add_shadow(void *real, size_t size)
{
    struct map *map = malloc(sizeof *map);
    void *shadow = aligned_alloc(PAGE, (size / PAGE + 1) * PAGE);

    if (!map || !shadow)
        abort();
    pthread_mutex_lock(&lock);
    *map = (struct map){ shadow, real, maps };
    maps = map;
    pthread_mutex_unlock(&lock);
    return shadow;
}

/* The driver's pointer for one that the host was given. The shadow is not freed, since the host may
 * use it until the unmap has run. */
static void *remove_shadow(void *pointer)
{
    pthread_mutex_lock(&lock);
    struct map **link = &maps;
    while (*link && (*link)->shadow != pointer)
        link = &(*link)->next;
    struct map *map = *link;
    if (map) {
        *link = map->next;
        pointer = map->real;
        free(map);
    }
    pthread_mutex_unlock(&lock);
    return pointer;
}

void *clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                         cl_map_flags map_flags, size_t offset, size_t size,
                         cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                         cl_event *event, cl_int *errcode_ret)
{
    void *real =
        NEXT(clEnqueueMapBuffer)(command_queue, buffer, blocking_map, map_flags, offset, size,
                                 num_events_in_wait_list, event_wait_list, event, errcode_ret);

    if (selected("invalidating-map-not-written-back") && real &&
        map_flags == CL_MAP_WRITE_INVALIDATE_REGION && !uses_host_pointer(buffer))
        return add_shadow(real, size);
    return real;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event)
{
    return NEXT(clEnqueueUnmapMemObject)(command_queue, memobj, remove_shadow(mapped_ptr),
                                         num_events_in_wait_list, event_wait_list, event);
}
