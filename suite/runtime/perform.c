#include "suite/runtime/perform.h"

#include "suite/runtime/extensions.h"
#include "suite/runtime/host_thread.h"
#include "suite/runtime/threads.h"

#include <unistd.h>

/* The program links against OpenCL 1.2 alone. */
static any_function *newer(const char *name)
{
    any_function *function = find_function(name);

    if (!function)
        fatal("the OpenCL loader has no %s; install a newer one", name);
    return function;
}

#define NEWER(name) (__extension__(__typeof__(&(name))) newer(#name))
#define P(i) ((void *)call.operands[i].pointer)
#define N(i) (call.operands[i].number)
#define Z(i) ((size_t)N(i))
#define U(i) ((cl_uint)N(i))

void *create_by(struct call call, cl_int *code)
{
    switch (call.function) {
    case FUNCTION_clCreateContext:
        return clCreateContext(P(0), U(1), P(2), NULL, P(4), code);
    case FUNCTION_clCreateCommandQueue:
        return clCreateCommandQueue(P(0), P(1), N(2), code);
    case FUNCTION_clCreateProgramWithSource:
        return clCreateProgramWithSource(P(0), U(1), P(2), P(3), code);
    case FUNCTION_clCreateProgramWithIL:
        return NEWER(clCreateProgramWithIL)(P(0), P(1), Z(2), code);
    case FUNCTION_clCreateProgramWithBinary:
        return clCreateProgramWithBinary(P(0), U(1), P(2), P(3), P(4), P(5), code);
    case FUNCTION_clLinkProgram:
        return clLinkProgram(P(0), U(1), P(2), P(3), U(4), P(5), NULL, P(7), code);
    case FUNCTION_clCreateKernel:
        return clCreateKernel(P(0), P(1), code);
    case FUNCTION_clCreateBuffer:
        return clCreateBuffer(P(0), N(1), Z(2), P(3), code);
    case FUNCTION_clCreateSubBuffer:
        return clCreateSubBuffer(P(0), N(1), U(2), P(3), code);
    case FUNCTION_clEnqueueMapBuffer:
        return clEnqueueMapBuffer(P(0), P(1), U(2), N(3), Z(4), Z(5), U(6), P(7), P(8), code);
    case FUNCTION_clCreateUserEvent:
        return clCreateUserEvent(P(0), code);
    case FUNCTION_clSVMAlloc:
        return NEWER(clSVMAlloc)(P(0), N(1), Z(2), U(3));
    case FUNCTION_clCloneKernel:
        return NEWER(clCloneKernel)(P(0), code);
    case FUNCTION_clCreateCommandQueueWithProperties:
        return NEWER(clCreateCommandQueueWithProperties)(P(0), P(1), P(2), code);
    case FUNCTION_create_command_buffer:
        return create_command_buffer(P(0), P(1), code);
    case FUNCTION_start_opener:
        return start_opener(P(0), U(1), code);
    case FUNCTION_aligned_alloc:
        return allocate_aligned(Z(0), Z(1));
    default:
        fatal("%s creates nothing", function_name(call.function));
    }
}

cl_int perform(struct call call)
{
    switch (call.function) {
    case FUNCTION_clReleaseContext:
        return clReleaseContext(P(0));
    case FUNCTION_clReleaseCommandQueue:
        return clReleaseCommandQueue(P(0));
    case FUNCTION_clBuildProgram:
        return clBuildProgram(P(0), U(1), P(2), P(3), NULL, P(5));
    case FUNCTION_clCompileProgram:
        return clCompileProgram(P(0), U(1), P(2), P(3), U(4), P(5), P(6), NULL, P(8));
    case FUNCTION_clGetProgramInfo:
        return clGetProgramInfo(P(0), U(1), Z(2), P(3), P(4));
    case FUNCTION_clReleaseProgram:
        return clReleaseProgram(P(0));
    case FUNCTION_clGetKernelWorkGroupInfo:
        return clGetKernelWorkGroupInfo(P(0), P(1), U(2), Z(3), P(4), P(5));
    case FUNCTION_clReleaseKernel:
        return clReleaseKernel(P(0));
    case FUNCTION_clReleaseMemObject:
        return clReleaseMemObject(P(0));
    case FUNCTION_clSetKernelArg:
        return clSetKernelArg(P(0), U(1), Z(2), P(3));
    case FUNCTION_clSetKernelArgSVMPointer:
        return NEWER(clSetKernelArgSVMPointer)(P(0), U(1), P(2));
    case FUNCTION_clEnqueueNDRangeKernel:
        return clEnqueueNDRangeKernel(P(0), P(1), U(2), P(3), P(4), P(5), U(6), P(7), P(8));
    case FUNCTION_clEnqueueWriteBuffer:
        return clEnqueueWriteBuffer(P(0), P(1), U(2), Z(3), Z(4), P(5), U(6), P(7), P(8));
    case FUNCTION_clEnqueueCopyBuffer:
        return clEnqueueCopyBuffer(P(0), P(1), P(2), Z(3), Z(4), Z(5), U(6), P(7), P(8));
    case FUNCTION_clEnqueueReadBuffer:
        return clEnqueueReadBuffer(P(0), P(1), U(2), Z(3), Z(4), P(5), U(6), P(7), P(8));
    case FUNCTION_clEnqueueWriteBufferRect:
        return clEnqueueWriteBufferRect(P(0), P(1), U(2), P(3), P(4), P(5), Z(6), Z(7), Z(8), Z(9),
                                        P(10), U(11), P(12), P(13));
    case FUNCTION_clEnqueueCopyBufferRect:
        return clEnqueueCopyBufferRect(P(0), P(1), P(2), P(3), P(4), P(5), Z(6), Z(7), Z(8), Z(9),
                                       U(10), P(11), P(12));
    case FUNCTION_clEnqueueReadBufferRect:
        return clEnqueueReadBufferRect(P(0), P(1), U(2), P(3), P(4), P(5), Z(6), Z(7), Z(8), Z(9),
                                       P(10), U(11), P(12), P(13));
    case FUNCTION_clEnqueueSVMMemcpy:
        return NEWER(clEnqueueSVMMemcpy)(P(0), U(1), P(2), P(3), Z(4), U(5), P(6), P(7));
    case FUNCTION_clEnqueueUnmapMemObject:
        return clEnqueueUnmapMemObject(P(0), P(1), P(2), U(3), P(4), P(5));
    case FUNCTION_clSetUserEventStatus:
        return clSetUserEventStatus(P(0), (cl_int)N(1));
    case FUNCTION_clReleaseEvent:
        return clReleaseEvent(P(0));
    case FUNCTION_clFlush:
        return clFlush(P(0));
    case FUNCTION_clFinish:
        return clFinish(P(0));
    case FUNCTION_clGetEventInfo:
        return clGetEventInfo(P(0), U(1), Z(2), P(3), P(4));
    case FUNCTION_clWaitForEvents:
        return clWaitForEvents(U(0), P(1));
    case FUNCTION_clSetKernelExecInfo:
        return NEWER(clSetKernelExecInfo)(P(0), U(1), Z(2), P(3));
    case FUNCTION_clGetKernelSubGroupInfo:
        return NEWER(clGetKernelSubGroupInfo)(P(0), P(1), U(2), Z(3), P(4), Z(5), P(6), P(7));
    case FUNCTION_clEnqueueFillBuffer:
        return clEnqueueFillBuffer(P(0), P(1), P(2), Z(3), Z(4), Z(5), U(6), P(7), P(8));
    case FUNCTION_clEnqueueSVMMemFill:
        return NEWER(clEnqueueSVMMemFill)(P(0), P(1), P(2), Z(3), Z(4), U(5), P(6), P(7));
    case FUNCTION_clEnqueueSVMMap:
        return NEWER(clEnqueueSVMMap)(P(0), U(1), N(2), P(3), Z(4), U(5), P(6), P(7));
    case FUNCTION_clEnqueueSVMUnmap:
        return NEWER(clEnqueueSVMUnmap)(P(0), P(1), U(2), P(3), P(4));
    case FUNCTION_clEnqueueMarkerWithWaitList:
        return clEnqueueMarkerWithWaitList(P(0), U(1), P(2), P(3));
    case FUNCTION_clEnqueueBarrierWithWaitList:
        return clEnqueueBarrierWithWaitList(P(0), U(1), P(2), P(3));
    case FUNCTION_record_launch:
        return record_launch(P(0), P(1), P(2), U(3), P(4), P(5), P(6), P(7), P(8));
    case FUNCTION_finalize_command_buffer:
        return finalize_command_buffer(P(0), P(1));
    case FUNCTION_enqueue_command_buffer:
        return enqueue_command_buffer(P(0), P(1), U(2), P(3), P(4));
    case FUNCTION_release_command_buffer:
        return release_command_buffer(P(0), P(1));
    case FUNCTION_suggest_local_size:
        return suggest_local_size(P(0), P(1), P(2), U(3), P(4), P(5), P(6));
    case FUNCTION_launch_in_threads:
        return launch_in_threads(Z(0), P(1));
    case FUNCTION_join_opener:
        return join_opener(P(0));
    case FUNCTION_play_on_host:
        play_on_host(P(0), P(1), P(2));
        return CL_SUCCESS;
    case FUNCTION_usleep:
        usleep(U(0));
        return CL_SUCCESS;
    case FUNCTION_clSVMFree:
        NEWER(clSVMFree)(P(0), P(1));
        return CL_SUCCESS;
    case FUNCTION_free:
        free(P(0));
        return CL_SUCCESS;
    case FUNCTION_memset:
        memset(P(0), (int)N(1), Z(2));
        return CL_SUCCESS;
    case FUNCTION_memcpy:
        memcpy(P(0), P(1), Z(2));
        return CL_SUCCESS;
    default:
        fatal("%s creates something", function_name(call.function));
    }
}
