/* A program that is not linked with OpenCL. It opens the library that its first argument names. If
 * that has the function `play`, it gives it the other arguments. Otherwise the library is a loader,
 * from which it takes each function that one launch needs. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#define FIND(name) (__extension__(__typeof__(name) *) dlsym(library, #name))

int play(int argc, char **argv);

int main(int argc, char **argv)
{
    void *library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
    const char *source = "kernel void one(global int *p) { *p = 1; }";
    cl_platform_id platform;
    cl_device_id device;

    if (!library)
        return 2;
    if (FIND(play))
        return FIND(play)(argc - 1, argv + 1);
    FIND(clGetPlatformIDs)(1, &platform, NULL);
    FIND(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);

    cl_context context = FIND(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = FIND(clCreateCommandQueue)(context, device, 0, NULL);
    cl_program program = FIND(clCreateProgramWithSource)(context, 1, &source, NULL, NULL);
    cl_mem buffer =
        FIND(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, sizeof(cl_int), &(cl_int){ 0 }, NULL);

    FIND(clBuildProgram)(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel kernel = FIND(clCreateKernel)(program, "one", NULL);
    FIND(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &buffer);
    return FIND(clEnqueueTask)(queue, kernel, 0, NULL, NULL) != CL_SUCCESS ||
           FIND(clFinish)(queue) != CL_SUCCESS;
}
