/* Tells clcheck's time from the driver's. It is loaded into every process of a run with LD_PRELOAD,
 * and adds to the counters in the file that STOPWATCH names as it goes, since workers get killed.
 *
 * The driver's time is the wall time within its calls. Our own is the CPU time of a worker's thread
 * between those calls, and all of the supervisor's: so it includes the libraries that we call. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* In nanoseconds, but for the last. scripts/measure/bench reads them in this order. */
enum counter { START, BUILD, LAUNCH, TRANSFER, OWN, SUPERVISOR_KILOBYTES, COUNTERS };

static _Atomic int64_t *counters;
static _Thread_local int depth;
static int64_t entered, left_at;

static int64_t nanoseconds(clockid_t clock)
{
    struct timespec time;

    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

__attribute__((constructor)) static void open_counters(void)
{
    const char *path = getenv("STOPWATCH");
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;

    if (file < 0)
        return;
    void *mapped =
        mmap(NULL, COUNTERS * sizeof *counters, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    counters = mapped == MAP_FAILED ? NULL : mapped;
    close(file);
}

__attribute__((destructor)) static void count_supervisor(void)
{
    struct rusage usage;

    if (!counters || entered || strcmp(program_invocation_short_name, "clcheck") != 0)
        return;
    counters[OWN] += nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    if (getrusage(RUSAGE_SELF, &usage) == 0)
        counters[SUPERVISOR_KILOBYTES] = usage.ru_maxrss;
}

/* A driver may call the API itself. */
static bool is_ours(void)
{
    return counters && depth == 0 && gettid() == getpid();
}

static void enter(void)
{
    if (is_ours()) {
        counters[OWN] += nanoseconds(CLOCK_THREAD_CPUTIME_ID) - left_at;
        entered = nanoseconds(CLOCK_MONOTONIC);
    }
    depth++;
}

static void leave(enum counter counter)
{
    depth--;
    if (is_ours()) {
        counters[counter] += nanoseconds(CLOCK_MONOTONIC) - entered;
        left_at = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    }
}

#define TIMED(counter, type, name, parameters, ...)                                                \
    type timed_##name parameters __asm__(#name);                                                   \
    type timed_##name parameters                                                                   \
    {                                                                                              \
        enter();                                                                                   \
        type result = (__extension__(__typeof__(&name)) dlsym(RTLD_NEXT, #name))(__VA_ARGS__);     \
        leave(counter);                                                                            \
        return result;                                                                             \
    }

// clang-format off
TIMED(START, cl_int, clGetPlatformIDs, (cl_uint a, cl_platform_id *b, cl_uint *c), a, b, c)
TIMED(START, cl_int, clGetDeviceIDs,
      (cl_platform_id a, cl_device_type b, cl_uint c, cl_device_id *d, cl_uint *e), a, b, c, d, e)
TIMED(START, cl_int, clGetDeviceInfo,
      (cl_device_id a, cl_device_info b, size_t c, void *d, size_t *e), a, b, c, d, e)
TIMED(START, cl_context, clCreateContext,
      (const cl_context_properties *a, cl_uint b, const cl_device_id *c,
       void (CL_CALLBACK *d)(const char *, const void *, size_t, void *), void *e, cl_int *f),
      a, b, c, d, e, f)
TIMED(START, cl_command_queue, clCreateCommandQueue,
      (cl_context a, cl_device_id b, cl_command_queue_properties c, cl_int *d), a, b, c, d)
TIMED(START, cl_int, clReleaseCommandQueue, (cl_command_queue a), a)
TIMED(START, cl_int, clReleaseContext, (cl_context a), a)

TIMED(BUILD, cl_program, clCreateProgramWithSource,
      (cl_context a, cl_uint b, const char **c, const size_t *d, cl_int *e), a, b, c, d, e)
TIMED(BUILD, cl_int, clBuildProgram,
      (cl_program a, cl_uint b, const cl_device_id *c, const char *d,
       void (CL_CALLBACK *e)(cl_program, void *), void *f), a, b, c, d, e, f)
TIMED(BUILD, cl_program, clCreateProgramWithIL, (cl_context a, const void *b, size_t c, cl_int *d),
      a, b, c, d)
TIMED(BUILD, cl_program, clCreateProgramWithBinary,
      (cl_context a, cl_uint b, const cl_device_id *c, const size_t *d, const unsigned char **e,
       cl_int *f, cl_int *g), a, b, c, d, e, f, g)
TIMED(BUILD, cl_int, clCompileProgram,
      (cl_program a, cl_uint b, const cl_device_id *c, const char *d, cl_uint e, const cl_program *f,
       const char **g, void(CL_CALLBACK *h)(cl_program, void *), void *i), a, b, c, d, e, f, g, h, i)
TIMED(BUILD, cl_program, clLinkProgram,
      (cl_context a, cl_uint b, const cl_device_id *c, const char *d, cl_uint e, const cl_program *f,
       void(CL_CALLBACK *g)(cl_program, void *), void *h, cl_int *i), a, b, c, d, e, f, g, h, i)
TIMED(BUILD, cl_int, clGetProgramInfo,
      (cl_program a, cl_program_info b, size_t c, void *d, size_t *e), a, b, c, d, e)
TIMED(BUILD, cl_kernel, clCreateKernel, (cl_program a, const char *b, cl_int *c), a, b, c)
TIMED(BUILD, cl_int, clGetKernelWorkGroupInfo,
      (cl_kernel a, cl_device_id b, cl_kernel_work_group_info c, size_t d, void *e, size_t *f),
      a, b, c, d, e, f)
TIMED(BUILD, cl_int, clReleaseKernel, (cl_kernel a), a)
TIMED(BUILD, cl_int, clReleaseProgram, (cl_program a), a)

TIMED(LAUNCH, cl_int, clSetKernelArg, (cl_kernel a, cl_uint b, size_t c, const void *d), a, b, c, d)
TIMED(LAUNCH, cl_int, clEnqueueNDRangeKernel,
      (cl_command_queue a, cl_kernel b, cl_uint c, const size_t *d, const size_t *e,
       const size_t *f, cl_uint g, const cl_event *h, cl_event *i), a, b, c, d, e, f, g, h, i)
TIMED(LAUNCH, cl_int, clFinish, (cl_command_queue a), a)

TIMED(TRANSFER, cl_mem, clCreateBuffer,
      (cl_context a, cl_mem_flags b, size_t c, void *d, cl_int *e), a, b, c, d, e)
TIMED(TRANSFER, cl_mem, clCreateSubBuffer,
      (cl_mem a, cl_mem_flags b, cl_buffer_create_type c, const void *d, cl_int *e), a, b, c, d, e)
TIMED(TRANSFER, cl_int, clEnqueueReadBuffer,
      (cl_command_queue a, cl_mem b, cl_bool c, size_t d, size_t e, void *f, cl_uint g,
       const cl_event *h, cl_event *i), a, b, c, d, e, f, g, h, i)
TIMED(TRANSFER, void *, clEnqueueMapBuffer,
      (cl_command_queue a, cl_mem b, cl_bool c, cl_map_flags d, size_t e, size_t f, cl_uint g,
       const cl_event *h, cl_event *i, cl_int *j), a, b, c, d, e, f, g, h, i, j)
TIMED(TRANSFER, cl_int, clEnqueueUnmapMemObject,
      (cl_command_queue a, cl_mem b, void *c, cl_uint d, const cl_event *e, cl_event *f),
      a, b, c, d, e, f)
TIMED(TRANSFER, cl_int, clReleaseMemObject, (cl_mem a), a)
// clang-format on
