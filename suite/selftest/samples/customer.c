/* A program to be captured. Each argument names a scene, which launches kernels of customer.cl and
 * prints a sum of what they wrote. It runs in the directory of that file. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 64, GROUP = 8, WORDS = 2048, THREADS = 4, LACKING = 77 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_int code;

static void must(cl_int status)
{
    if (status != CL_SUCCESS) {
        printf("a call returned %d\n", status);
        exit(1);
    }
}

static cl_program program_from(const char *source)
{
    return clCreateProgramWithSource(context, 1, &source, NULL, NULL);
}

static cl_kernel kernel_named(const char *name)
{
    return clCreateKernel(program, name, NULL);
}

static cl_mem ramp(cl_mem_flags flags)
{
    cl_uint values[WORDS];

    for (cl_uint i = 0; i < WORDS; i++)
        values[i] = 3 * i + 1;
    return clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
}

static void set_buffer(cl_kernel kernel, cl_uint index, cl_mem buffer)
{
    must(clSetKernelArg(kernel, index, sizeof(cl_mem), &buffer));
}

static void launch_on(cl_command_queue where, cl_kernel kernel, cl_event gate)
{
    must(clEnqueueNDRangeKernel(where, kernel, 1, NULL, &(size_t){ ITEMS }, &(size_t){ GROUP },
                                gate != NULL, gate ? &gate : NULL, NULL));
}

static void print_sum(const cl_uint *values, size_t count)
{
    cl_uint sum = 0;

    for (size_t i = 0; i < count; i++)
        sum = 31 * sum + values[i];
    printf("%u\n", sum);
}

static void show(cl_mem buffer)
{
    cl_uint values[WORDS];

    must(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    print_sum(values, WORDS);
}

static void add(cl_command_queue where, cl_mem to, cl_mem from, cl_event gate)
{
    cl_kernel kernel = kernel_named("add");

    set_buffer(kernel, 0, to);
    set_buffer(kernel, 1, from);
    launch_on(where, kernel, gate);
    clReleaseKernel(kernel);
}

static void plain(void)
{
    cl_mem to = ramp(0), from = ramp(CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS);
    char options[256] = "";

    for (int i = 0; i < 3; i++)
        add(queue, to, from, NULL);
    show(to);
    must(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options,
                               NULL));
    puts(options);
}

static cl_mem part_of(cl_mem whole, size_t first, size_t count)
{
    return clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                             &(cl_buffer_region){ 4 * first, 4 * count }, NULL);
}

/* The kernel writes through one argument, and reads the same place through the other. */
static void relay(cl_mem whole, cl_mem part, cl_uint start)
{
    cl_kernel kernel = kernel_named("relay");

    set_buffer(kernel, 0, whole);
    set_buffer(kernel, 1, part);
    must(clSetKernelArg(kernel, 2, sizeof start, &start));
    launch_on(queue, kernel, NULL);
    show(whole);
}

static void aliases(void)
{
    cl_mem whole = ramp(0);

    add(queue, whole, whole, NULL);
    add(queue, part_of(whole, 0, ITEMS), part_of(whole, WORDS / 2, ITEMS), NULL);
    relay(whole, whole, 0);
}

/* The specification leaves this undefined. */
static void overlap(void)
{
    cl_mem whole = ramp(0);

    relay(whole, part_of(whole, WORDS / 2, ITEMS), WORDS / 2);
}

static void mapped(void)
{
    static cl_uint own[WORDS];
    const struct {
        cl_char step;
        cl_uint4 terms;
    } weights = { 3, { { 1, 2, 3, 4 } } };
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof own, own, NULL);
    cl_uint *map = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, sizeof own, 0, NULL,
                                      NULL, &code);
    cl_kernel kernel = kernel_named("weigh");

    must(code);
    for (cl_uint i = 0; i < WORDS; i++)
        map[i] = i * i;
    must(clEnqueueUnmapMemObject(queue, buffer, map, 0, NULL, NULL));
    set_buffer(kernel, 0, buffer);
    must(clSetKernelArg(kernel, 1, GROUP * sizeof(cl_uint), NULL));
    must(clSetKernelArg(kernel, 2, sizeof weights, &weights));
    set_buffer(kernel, 3, NULL);
    launch_on(queue, kernel, NULL);
    show(buffer);
}

static void floats(void)
{
    cl_mem out = ramp(0);
    cl_kernel kernel = kernel_named("thirds");

    set_buffer(kernel, 0, out);
    launch_on(queue, kernel, NULL);
    show(out);
}

static void shared(void)
{
    cl_device_svm_capabilities kinds = 0;
    cl_uint values[ITEMS + GROUP];

    clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof kinds, &kinds, NULL);
    if (!kinds)
        exit(LACKING);
    cl_uint *target = clSVMAlloc(context, 0, sizeof values, 0), *inner = target + GROUP;
    void *holder = clSVMAlloc(context, 0, sizeof inner, 0);
    cl_kernel kernel = kernel_named("follow"), direct = kernel_named("add");

    for (cl_uint i = 0; i < ITEMS + GROUP; i++)
        values[i] = i;
    must(clEnqueueSVMMemcpy(queue, CL_TRUE, target, values, sizeof values, 0, NULL, NULL));
    must(clEnqueueSVMMemcpy(queue, CL_TRUE, holder, &inner, sizeof inner, 0, NULL, NULL));
    must(clSetKernelArgSVMPointer(kernel, 0, holder));
    must(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof target, &target));
    launch_on(queue, kernel, NULL);
    must(clSetKernelArgSVMPointer(direct, 0, inner));
    set_buffer(direct, 1, ramp(0));
    launch_on(queue, direct, NULL);
    must(clEnqueueSVMMemcpy(queue, CL_TRUE, values, target, sizeof values, 0, NULL, NULL));
    print_sum(values, ITEMS + GROUP);
}

static void *work(void *buffer)
{
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);

    for (int i = 0; i < 5; i++)
        add(own, buffer, buffer, NULL);
    must(clFinish(own));
    return NULL;
}

static void threads(void)
{
    pthread_t ids[THREADS];
    cl_mem buffers[THREADS];

    for (int i = 0; i < THREADS; i++)
        must(pthread_create(&ids[i], NULL, work, buffers[i] = ramp(0)));
    for (int i = 0; i < THREADS; i++) {
        pthread_join(ids[i], NULL);
        show(buffers[i]);
    }
}

static void gate(void)
{
    cl_event event = clCreateUserEvent(context, NULL);
    cl_mem buffer = ramp(0);

    add(queue, buffer, buffer, event);
    must(clSetUserEventStatus(event, CL_COMPLETE));
    add(queue, buffer, buffer, NULL);
    show(buffer);
}

static pthread_mutex_t own_lock = PTHREAD_MUTEX_INITIALIZER;

static void CL_CALLBACK take_lock(cl_event event, cl_int status, void *data)
{
    (void)event, (void)status, (void)data;
    pthread_mutex_lock(&own_lock);
    pthread_mutex_unlock(&own_lock);
}

static void *open_gate(void *event)
{
    must(clSetUserEventStatus(event, CL_COMPLETE));
    return NULL;
}

/* It launches while it holds a lock that the callback of an earlier command wants. */
static void callback(void)
{
    cl_event event = clCreateUserEvent(context, NULL), marker;
    cl_mem buffer = ramp(0);
    pthread_t opener;

    must(clEnqueueMarkerWithWaitList(queue, 1, &event, &marker));
    must(clSetEventCallback(marker, CL_COMPLETE, take_lock, NULL));
    pthread_mutex_lock(&own_lock);
    must(pthread_create(&opener, NULL, open_gate, event));
    add(queue, buffer, buffer, NULL);
    pthread_mutex_unlock(&own_lock);
    pthread_join(opener, NULL);
    show(buffer);
}

/* Another queue has yet to write to the buffer. */
static void beside(void)
{
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
    cl_event event = clCreateUserEvent(context, NULL);
    cl_mem buffer = ramp(0);

    must(clEnqueueFillBuffer(other, buffer, &(cl_uint){ 9 }, 4, WORDS, WORDS, 1, &event, NULL));
    for (int i = 0; i < 2; i++)
        add(queue, buffer, buffer, NULL);
    open_gate(event);
    must(clFinish(other));
}

static void image(void)
{
    cl_mem picture = clCreateImage(
        context, CL_MEM_WRITE_ONLY, &(cl_image_format){ CL_RGBA, CL_FLOAT },
        &(cl_image_desc){
            .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = ITEMS, .image_height = 1 },
        NULL, NULL);

    if (!picture)
        exit(LACKING);
    cl_program own = program_from("kernel void paint(write_only image2d_t p) { write_imagef(p, "
                                  "(int2)(get_global_id(0), 0), 1.0f); }");
    must(clBuildProgram(own, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(own, "paint", NULL);
    set_buffer(kernel, 0, picture);
    launch_on(queue, kernel, NULL);
    must(clFinish(queue));
}

static void launch_only(cl_program own, const char *name)
{
    cl_kernel kernel = clCreateKernel(own, name, NULL);
    cl_mem buffer = ramp(0);

    set_buffer(kernel, 0, buffer);
    launch_on(queue, kernel, NULL);
    show(buffer);
}

static void linked(void)
{
    cl_program header = program_from("uint twice(uint x);"),
               parts[] = { program_from("#include \"twice.h\"\nkernel void linked(global uint *x) "
                                        "{ x[get_global_id(0)] = twice(TERM); }"),
                           program_from("uint twice(uint x) { return x + TERM; }") };

    must(clCompileProgram(parts[0], 0, NULL, "-D TERM=4", 1, &header, &(const char *){ "twice.h" },
                          NULL, NULL));
    must(clCompileProgram(parts[1], 0, NULL, "-D TERM=x", 0, NULL, NULL, NULL, NULL));
    launch_only(clLinkProgram(context, 1, &device, NULL, 2, parts, NULL, NULL, NULL), "linked");
}

static void binary(void)
{
    size_t size = 0;

    must(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    unsigned char *bytes = malloc(size);
    must(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, NULL));
    cl_program own = clCreateProgramWithBinary(context, 1, &device, &size,
                                               &(const unsigned char *){ bytes }, NULL, NULL);
    must(clBuildProgram(own, 0, NULL, NULL, NULL, NULL));
    launch_only(own, "thirds");
    free(bytes);
}

/* From module.spv, which has the kernel `thirds`. */
static void spirv(void)
{
    static char bytes[1 << 20];
    FILE *file = fopen("module.spv", "rb");
    cl_program own =
        file ? clCreateProgramWithIL(context, bytes, fread(bytes, 1, sizeof bytes, file), NULL)
             : NULL;

    if (file)
        fclose(file);
    must(clBuildProgram(own, 0, NULL, NULL, NULL, NULL));
    launch_only(own, "thirds");
}

static void large(void)
{
    add(queue, clCreateBuffer(context, 0, 4 << 20, NULL, NULL), ramp(0), NULL);
    must(clFinish(queue));
}

static void leave(void)
{
    exit(3);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = { { "plain", plain },       { "aliases", aliases }, { "mapped", mapped },
                   { "floats", floats },     { "shared", shared },   { "threads", threads },
                   { "gate", gate },         { "image", image },     { "linked", linked },
                   { "binary", binary },     { "spirv", spirv },     { "large", large },
                   { "callback", callback }, { "beside", beside },   { "overlap", overlap },
                   { "abort", abort },       { "leave", leave } };
    cl_platform_id platform;

    setvbuf(stdout, NULL, _IOLBF, 0);
    must(clGetPlatformIDs(1, &platform, NULL));
    must(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = program_from("#include \"customer.cl\"\n");
    must(clBuildProgram(program, 0, NULL, "-I . -D STEP=2", NULL, NULL));
    for (int i = 1; i < argc; i++)
        for (size_t s = 0; s < sizeof scenes / sizeof *scenes; s++)
            if (strcmp(argv[i], scenes[s].name) == 0)
                scenes[s].play();
    return 0;
}
