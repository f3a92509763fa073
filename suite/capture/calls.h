/* The functions of OpenCL that the layer has to do with, for preload.c. It is included where both
 * macros are defined.
 *
 *     WRAPPED(what it returns, its name, its parameters, their names)    the layer stands in for it
 *     CALLED(its name)                                                   the layer only calls it
 *
 * clSVMFree is wrapped too. It has no row, since it returns nothing. */

/* clang-format off */
#define WAITS cl_uint wait_count, const cl_event *waits, cl_event *event
#define COMMAND(name, parameters, ...)                                                             \
    WRAPPED(cl_int, name, (cl_command_queue queue, UNPACK parameters, WAITS), queue, __VA_ARGS__,  \
            wait_count, waits, event)
#define MAKER(type, name, parameters, ...)                                                         \
    WRAPPED(type, name, (UNPACK parameters, cl_int *code), __VA_ARGS__, code)
#define WRITER(name, target, ...) COMMAND(name, __VA_ARGS__)
#define NOTIFY void(CL_CALLBACK *notify)(cl_program, void *), void *data

MAKERS(MAKER)
WRITERS(WRITER)
MAKER(cl_program, clCreateProgramWithSource,
      (cl_context c, cl_uint count, const char **strings, const size_t *lengths), c, count, strings, lengths)
MAKER(cl_program, clCreateProgramWithIL, (cl_context c, const void *il, size_t length), c, il, length)
MAKER(cl_program, clCreateProgramWithBinary,
      (cl_context c, cl_uint count, const cl_device_id *devices, const size_t *lengths,
       const unsigned char **binaries, cl_int *statuses), c, count, devices, lengths, binaries, statuses)
MAKER(cl_program, clCreateProgramWithBuiltInKernels,
      (cl_context c, cl_uint count, const cl_device_id *devices, const char *names), c, count, devices, names)
MAKER(cl_program, clLinkProgram,
      (cl_context c, cl_uint count, const cl_device_id *devices, const char *options,
       cl_uint input_count, const cl_program *inputs, NOTIFY),
      c, count, devices, options, input_count, inputs, notify, data)
MAKER(cl_kernel, clCreateKernel, (cl_program p, const char *name), p, name)
MAKER(cl_kernel, clCloneKernel, (cl_kernel k), k)
MAKER(cl_event, clCreateUserEvent, (cl_context c), c)
COMMAND(clEnqueueNDRangeKernel,
        (cl_kernel k, cl_uint dims, const size_t *offset, const size_t *global, const size_t *local),
        k, dims, offset, global, local)
COMMAND(clEnqueueTask, (cl_kernel k), k)
WRAPPED(cl_int, clBuildProgram,
        (cl_program p, cl_uint count, const cl_device_id *devices, const char *options, NOTIFY),
        p, count, devices, options, notify, data)
WRAPPED(cl_int, clCompileProgram,
        (cl_program p, cl_uint count, const cl_device_id *devices, const char *options,
         cl_uint header_count, const cl_program *headers, const char **names, NOTIFY),
        p, count, devices, options, header_count, headers, names, notify, data)
WRAPPED(cl_int, clGetProgramBuildInfo,
        (cl_program p, cl_device_id d, cl_program_build_info what, size_t room, void *value, size_t *size),
        p, d, what, room, value, size)
WRAPPED(cl_int, clSetProgramSpecializationConstant,
        (cl_program p, cl_uint id, size_t size, const void *value), p, id, size, value)
WRAPPED(cl_int, clCreateKernelsInProgram,
        (cl_program p, cl_uint room, cl_kernel *kernels, cl_uint *count), p, room, kernels, count)
WRAPPED(cl_int, clSetKernelArg, (cl_kernel k, cl_uint i, size_t size, const void *value), k, i, size, value)
WRAPPED(cl_int, clSetKernelArgSVMPointer, (cl_kernel k, cl_uint i, const void *pointer), k, i, pointer)
WRAPPED(cl_int, clSetKernelExecInfo,
        (cl_kernel k, cl_kernel_exec_info what, size_t size, const void *value), k, what, size, value)
WRAPPED(cl_int, clSetUserEventStatus, (cl_event e, cl_int status), e, status)
WRAPPED(cl_int, clSetEventCallback,
        (cl_event e, cl_int when, void(CL_CALLBACK *function)(cl_event, cl_int, void *), void *data),
        e, when, function, data)
WRAPPED(void *, clSVMAlloc, (cl_context c, cl_svm_mem_flags f, size_t size, cl_uint alignment),
        c, f, size, alignment)
WRAPPED(void *, clGetExtensionFunctionAddressForPlatform, (cl_platform_id p, const char *name), p, name)

CALLED(clEnqueueMarkerWithWaitList) CALLED(clEnqueueReadBuffer) CALLED(clEnqueueReadImage)
CALLED(clEnqueueSVMFree) CALLED(clFinish) CALLED(clFlush) CALLED(clGetCommandQueueInfo)
CALLED(clGetContextInfo) CALLED(clGetDeviceInfo) CALLED(clGetEventInfo) CALLED(clGetImageInfo)
CALLED(clGetKernelArgInfo) CALLED(clGetKernelInfo) CALLED(clGetMemObjectInfo)
CALLED(clGetPlatformIDs) CALLED(clGetPlatformInfo) CALLED(clGetProgramInfo) CALLED(clGetSamplerInfo)
CALLED(clReleaseEvent) CALLED(clReleaseMemObject) CALLED(clRetainEvent) CALLED(clWaitForEvents)
    /* clang-format on */
