/* The host program of scripts/measure/buried. It builds pipeline.cl, and launches its two kernels
 * in turn.
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

enum { ITEMS = 4096, GROUP = 64, ROUNDS = 3 };

int main(void)
{
    static cl_uint values[ITEMS];
    const char *source = "#include \"pipeline.cl\"\n";
    const struct {
        cl_uint seed, zero, weights[4];
    } settings = { 12345, 0, { 3, 5, 7, 11 } };
    cl_platform_id platform;
    cl_device_id device;
    cl_uint sum = 0;

    if (clGetPlatformIDs(1, &platform, NULL) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        return 2;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    cl_int status = clBuildProgram(program, 1, &device, "-I . -D TILE=64", NULL, NULL);
    cl_kernel prepare = clCreateKernel(program, "prepare", NULL),
              process = clCreateKernel(program, "process", NULL);
    cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL),
           out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);

    clSetKernelArg(prepare, 0, sizeof(cl_mem), &in);
    clSetKernelArg(prepare, 1, sizeof(cl_mem), &out);
    clSetKernelArg(process, 0, sizeof(cl_mem), &in);
    clSetKernelArg(process, 1, sizeof(cl_mem), &out);
    clSetKernelArg(process, 2, GROUP * sizeof(cl_uint), NULL);
    clSetKernelArg(process, 3, sizeof settings, &settings);
    for (int launch = 0; launch < 2 * ROUNDS && !status; launch++)
        status = clEnqueueNDRangeKernel(queue, launch % 2 ? process : prepare, 1, NULL,
                                        &(size_t){ ITEMS }, &(size_t){ GROUP }, 0, NULL, NULL);
    if (status || clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL))
        return 1;
    for (int i = 0; i < ITEMS; i++)
        sum = 31 * sum + values[i];
    printf("checksum %08x\n", sum);
    return 0;
}
