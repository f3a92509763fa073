/* What the layer shares with the library that is preloaded: two tables of calls that are alike. */
#ifndef CAPTURE_ROWS_H
#define CAPTURE_ROWS_H

/* It names the layer's file for that library. */
#define LAYER_VARIABLE "CLCHECK_LAYER"

/* Takes the brackets off a list of parameters. */
#define UNPACK(...) __VA_ARGS__

/* The calls that make something to pass to a kernel. A row has the parameters and arguments before
 * the error code. */
/* clang-format off */
#define MAKERS(ROW)                                                                                \
    ROW(cl_mem, clCreateBuffer, (cl_context c, cl_mem_flags f, size_t size, void *host),           \
        c, f, size, host)                                                                          \
    ROW(cl_mem, clCreateBufferWithProperties,                                                      \
        (cl_context c, const cl_mem_properties *p, cl_mem_flags f, size_t size, void *host),       \
        c, p, f, size, host)                                                                       \
    ROW(cl_mem, clCreateSubBuffer,                                                                 \
        (cl_mem whole, cl_mem_flags f, cl_buffer_create_type type, const void *region),            \
        whole, f, type, region)                                                                    \
    ROW(cl_mem, clCreateFromGLBuffer, (cl_context c, cl_mem_flags f, cl_GLuint object),            \
        c, f, object)                                                                              \
    ROW(cl_mem, clCreateImage,                                                                     \
        (cl_context c, cl_mem_flags f, const cl_image_format *format, const cl_image_desc *d,      \
         void *host), c, f, format, d, host)                                                       \
    ROW(cl_mem, clCreateImageWithProperties,                                                       \
        (cl_context c, const cl_mem_properties *p, cl_mem_flags f, const cl_image_format *format,  \
         const cl_image_desc *d, void *host), c, p, f, format, d, host)                            \
    ROW(cl_mem, clCreateImage2D,                                                                   \
        (cl_context c, cl_mem_flags f, const cl_image_format *format, size_t x, size_t y,          \
         size_t row, void *host), c, f, format, x, y, row, host)                                   \
    ROW(cl_mem, clCreateImage3D,                                                                   \
        (cl_context c, cl_mem_flags f, const cl_image_format *format, size_t x, size_t y, size_t z,\
         size_t row, size_t slice, void *host), c, f, format, x, y, z, row, slice, host)           \
    ROW(cl_mem, clCreatePipe,                                                                      \
        (cl_context c, cl_mem_flags f, cl_uint size, cl_uint packets, const cl_pipe_properties *p),\
        c, f, size, packets, p)                                                                    \
    ROW(cl_sampler, clCreateSampler,                                                               \
        (cl_context c, cl_bool normalised, cl_addressing_mode mode, cl_filter_mode filter),        \
        c, normalised, mode, filter)                                                               \
    ROW(cl_sampler, clCreateSamplerWithProperties,                                                 \
        (cl_context c, const cl_sampler_properties *p), c, p)
/* clang-format on */

/* The commands that write memory. A row has that memory, and its parameters and arguments between
 * the queue and the wait list. */
/* clang-format off */
#define WRITERS(ROW)                                                                               \
    ROW(clEnqueueWriteBuffer, object_region(to),                                                   \
        (cl_mem to, cl_bool blocks, size_t offset, size_t size, const void *from),                 \
        to, blocks, offset, size, from)                                                            \
    ROW(clEnqueueWriteBufferRect, object_region(to),                                               \
        (cl_mem to, cl_bool blocks, const size_t *to_at, const size_t *from_at, const size_t *box, \
         size_t to_row, size_t to_slice, size_t from_row, size_t from_slice, const void *from),    \
        to, blocks, to_at, from_at, box, to_row, to_slice, from_row, from_slice, from)             \
    ROW(clEnqueueCopyBuffer, object_region(to),                                                    \
        (cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size),               \
        from, to, from_offset, to_offset, size)                                                    \
    ROW(clEnqueueCopyBufferRect, object_region(to),                                                \
        (cl_mem from, cl_mem to, const size_t *from_at, const size_t *to_at, const size_t *box,    \
         size_t from_row, size_t from_slice, size_t to_row, size_t to_slice),                      \
        from, to, from_at, to_at, box, from_row, from_slice, to_row, to_slice)                     \
    ROW(clEnqueueFillBuffer, object_region(to),                                                    \
        (cl_mem to, const void *pattern, size_t pattern_size, size_t offset, size_t size),         \
        to, pattern, pattern_size, offset, size)                                                   \
    ROW(clEnqueueWriteImage, object_region(to),                                                    \
        (cl_mem to, cl_bool blocks, const size_t *at, const size_t *box, size_t row, size_t slice, \
         const void *from), to, blocks, at, box, row, slice, from)                                 \
    ROW(clEnqueueFillImage, object_region(to),                                                     \
        (cl_mem to, const void *colour, const size_t *at, const size_t *box), to, colour, at, box) \
    ROW(clEnqueueCopyImage, object_region(to),                                                     \
        (cl_mem from, cl_mem to, const size_t *from_at, const size_t *to_at, const size_t *box),   \
        from, to, from_at, to_at, box)                                                             \
    ROW(clEnqueueCopyImageToBuffer, object_region(to),                                             \
        (cl_mem from, cl_mem to, const size_t *at, const size_t *box, size_t offset),              \
        from, to, at, box, offset)                                                                 \
    ROW(clEnqueueCopyBufferToImage, object_region(to),                                             \
        (cl_mem from, cl_mem to, size_t offset, const size_t *at, const size_t *box),              \
        from, to, offset, at, box)                                                                 \
    ROW(clEnqueueUnmapMemObject, object_region(to), (cl_mem to, void *mapped), to, mapped)         \
    ROW(clEnqueueSVMMemcpy, shared_region(to),                                                     \
        (cl_bool blocks, void *to, const void *from, size_t size), blocks, to, from, size)         \
    ROW(clEnqueueSVMMemFill, shared_region(to),                                                    \
        (void *to, const void *pattern, size_t pattern_size, size_t size),                         \
        to, pattern, pattern_size, size)                                                           \
    ROW(clEnqueueSVMUnmap, shared_region(to), (void *to), to)
/* clang-format on */

#endif
