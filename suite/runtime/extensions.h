/* Functions of extensions, which a platform hands out by name. They are declared here, since the
 * headers have changed theirs from release to release. A reproducer holds a copy of those it calls.
 */
#ifndef RUNTIME_EXTENSIONS_H
#define RUNTIME_EXTENSIONS_H

#include <CL/cl.h>

#define EXTENSION(result, parameters, name)                                                        \
    (__extension__(result(CL_API_CALL *) parameters)                                               \
         clGetExtensionFunctionAddressForPlatform(owner, name))

static inline void *create_command_buffer(cl_platform_id owner, cl_command_queue queue,
                                          cl_int *status)
{
    return EXTENSION(void *, (cl_uint, const cl_command_queue *, const void *, cl_int *),
                     "clCreateCommandBufferKHR")(1, &queue, NULL, status);
}

/* `after` is the point of the launch before it, or NULL. */
static inline cl_int record_launch(cl_platform_id owner, void *buffer, cl_kernel kernel,
                                   cl_uint dims, const size_t *offset, const size_t *global,
                                   const size_t *local, const cl_uint *after, cl_uint *point)
{
    return EXTENSION(cl_int,
                     (void *, cl_command_queue, const void *, cl_kernel, cl_uint, const size_t *,
                      const size_t *, const size_t *, cl_uint, const cl_uint *, cl_uint *, void *),
                     "clCommandNDRangeKernelKHR")(buffer, NULL, NULL, kernel, dims, offset, global,
                                                  local, after != NULL, after, point, NULL);
}

static inline cl_int finalize_command_buffer(cl_platform_id owner, void *buffer)
{
    return EXTENSION(cl_int, (void *), "clFinalizeCommandBufferKHR")(buffer);
}

static inline cl_int enqueue_command_buffer(cl_platform_id owner, void *buffer, cl_uint count,
                                            const cl_event *waits, cl_event *event)
{
    return EXTENSION(cl_int,
                     (cl_uint, cl_command_queue *, void *, cl_uint, const cl_event *, cl_event *),
                     "clEnqueueCommandBufferKHR")(0, NULL, buffer, count, waits, event);
}

static inline cl_int release_command_buffer(cl_platform_id owner, void *buffer)
{
    return EXTENSION(cl_int, (void *), "clReleaseCommandBufferKHR")(buffer);
}

static inline cl_int suggest_local_size(cl_platform_id owner, cl_command_queue queue,
                                        cl_kernel kernel, cl_uint dims, const size_t *offset,
                                        const size_t *global, size_t *local)
{
    return EXTENSION(
        cl_int, (cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, size_t *),
        "clGetKernelSuggestedLocalWorkSizeKHR")(queue, kernel, dims, offset, global, local);
}

#endif
