/* A library for opener.c that has OpenCL's functions of its own, and asks the loader for the real
 * one at each call. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#define FIND(name)                                                                                 \
    (__extension__(__typeof__(name) *) dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

int play(int argc, char **argv);

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void (*notify)(cl_program, void *), void *data)
{
    return FIND(clBuildProgram)(program, num_devices, device_list, options, notify, data);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                              cl_event *event)
{
    return FIND(clEnqueueNDRangeKernel)(queue, kernel, work_dim, offset, global, local,
                                        num_events_in_wait_list, event_wait_list, event);
}

int play(int argc, char **argv)
{
    const char *source = "kernel void none(void) {}";
    cl_platform_id platform;
    cl_device_id device;

    (void)argc;
    (void)argv;
    FIND(clGetPlatformIDs)(1, &platform, NULL);
    FIND(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);

    cl_context context = FIND(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = FIND(clCreateCommandQueue)(context, device, 0, NULL);
    /* No function that the layer wraps is asked for before this call. */
    clBuildProgram(NULL, 0, NULL, NULL, NULL, NULL);
    cl_program program = FIND(clCreateProgramWithSource)(context, 1, &source, NULL, NULL);

    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return clEnqueueNDRangeKernel(queue, FIND(clCreateKernel)(program, "none", NULL), 1, NULL,
                                  &(size_t){ 1 }, NULL, 0, NULL, NULL) != CL_SUCCESS ||
           FIND(clFinish)(queue) != CL_SUCCESS;
}
