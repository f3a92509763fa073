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

static cl_kernel kernel_from(const char *source, const char *options, const char *name)
{
    cl_program own = program_from(source);

    must(clBuildProgram(own, 0, NULL, options, NULL, NULL));
    return clCreateKernel(own, name, NULL);
}

static cl_mem new_image(cl_mem_flags flags, cl_channel_type type, void *pixels)
{
    cl_mem made = clCreateImage(context, flags, &(cl_image_format){ CL_RGBA, type },
                                &(cl_image_desc){ .image_type = CL_MEM_OBJECT_IMAGE2D,
                                                  .image_width = ITEMS,
                                                  .image_height = 2 },
                                pixels, NULL);

    if (!made)
        exit(LACKING);
    return made;
}

/* The sampler's mode decides what the last items read. */
static void image(void)
{
    cl_uint pixels[2 * ITEMS];

    for (cl_uint i = 0; i < 2 * ITEMS; i++)
        pixels[i] = 0x01030507 * i;
    cl_mem from = new_image(CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS,
                            CL_UNORM_INT8, pixels),
           to = new_image(CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, CL_UNORM_INT8, pixels);
    cl_sampler sampler =
        clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
    cl_kernel kernel = kernel_from("kernel void paint(write_only image2d_t to, read_only image2d_t "
                                   "from, sampler_t s) { int x = "
                                   "get_global_id(0); write_imagef(to, (int2)(x, 0), "
                                   "read_imagef(from, s, (int2)(x + 3, 1))); }",
                                   NULL, "paint");

    set_buffer(kernel, 0, to);
    set_buffer(kernel, 1, from);
    must(clSetKernelArg(kernel, 2, sizeof(cl_sampler), &sampler));
    launch_on(queue, kernel, NULL);
    must(clEnqueueReadImage(queue, to, CL_TRUE, (size_t[3]){ 0 }, (size_t[]){ ITEMS, 2, 1 }, 0, 0,
                            pixels, 0, NULL, NULL));
    print_sum(pixels, sizeof pixels / sizeof *pixels);
}

static void *extension(const char *of, const char *name)
{
    static char all[1 << 16];
    cl_platform_id platform;

    must(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL));
    must(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof all, all, NULL));
    if (!strstr(all, of))
        exit(LACKING);
    return clGetExtensionFunctionAddressForPlatform(platform, name);
}

/* Older headers lack these functions, or give them other types. */
#define CALL(of, type, name, ...) (__extension__(type(*)(__VA_ARGS__)) extension(of, #name))
#define USM "cl_intel_unified_shared_memory"
#define COMMANDS "cl_khr_command_buffer"

/* The second launch names no memory but its argument, which points to more. */
static void unified(void)
{
    enum { INDIRECT_DEVICE_ACCESS = 0x4201 };
    cl_uint values[ITEMS];
    void *target = CALL(USM, void *, clDeviceMemAllocINTEL, cl_context, cl_device_id, void *,
                        size_t, cl_uint, cl_int *)(context, device, NULL, sizeof values, 0, NULL),
         **holder = CALL(USM, void *, clHostMemAllocINTEL, cl_context, void *, size_t, cl_uint,
                         cl_int *)(context, NULL, sizeof(cl_ulong), 0, NULL);
    cl_kernel kernels[] = { kernel_named("thirds"), kernel_named("follow") };

    *holder = target;
    must(clSetKernelExecInfo(kernels[1], INDIRECT_DEVICE_ACCESS, sizeof(cl_bool),
                             &(cl_bool){ CL_TRUE }));
    for (size_t i = 0; i < 2; i++) {
        must(CALL(USM, cl_int, clSetKernelArgMemPointerINTEL, cl_kernel, cl_uint,
                  void *)(kernels[i], 0, i ? (void *)holder : target));
        launch_on(queue, kernels[i], NULL);
    }
    must(CALL(USM, cl_int, clEnqueueMemcpyINTEL, cl_command_queue, cl_bool, void *, void *, size_t,
              cl_uint, void *,
              void *)(queue, CL_TRUE, values, target, sizeof values, 0, NULL, NULL));
    print_sum(values, ITEMS);
}

/* Two launches on one buffer, replayed twice. With REMAPPED, that is done with a copy. */
static void commands(void)
{
    void *list = CALL(COMMANDS, void *, clCreateCommandBufferKHR, cl_uint, cl_command_queue *,
                      void *, cl_int *)(1, &queue, NULL, &code);
    cl_mem to = ramp(0);
    cl_kernel kernel = kernel_named("add");
    cl_uint points[2];

    must(code);
    set_buffer(kernel, 0, to);
    set_buffer(kernel, 1, ramp(0));
    for (cl_uint i = 0; i < 2; i++)
        must(CALL(COMMANDS, cl_int, clCommandNDRangeKernelKHR, void *, void *, void *, cl_kernel,
                  cl_uint, void *, size_t *, size_t *, cl_uint, cl_uint *, cl_uint *,
                  void *)(list, NULL, NULL, kernel, 1, NULL, &(size_t){ ITEMS }, &(size_t){ GROUP },
                          i, i ? points : NULL, &points[i], NULL));
    must(CALL(COMMANDS, cl_int, clFinalizeCommandBufferKHR, void *)(list));
    if (getenv("REMAPPED"))
        list = CALL(COMMANDS "_multi_device", void *, clRemapCommandBufferKHR, void *, cl_bool,
                    cl_uint, cl_command_queue *, cl_uint, void *, void *,
                    cl_int *)(list, CL_TRUE, 1, &queue, 0, NULL, NULL, NULL);
    for (int i = 0; i < 2; i++) {
        must(CALL(COMMANDS, cl_int, clEnqueueCommandBufferKHR, cl_uint, void *, void *, cl_uint,
                  void *, void *)(0, NULL, list, 0, NULL, NULL));
        must(clFinish(queue));
    }
    show(to);
    must(CALL(COMMANDS, cl_int, clReleaseCommandBufferKHR, void *)(list));
}

/* Each launch adds to what the earlier ones have left in a variable of the program. With REFUSED,
 * the driver refuses one after each. */
static void variable(void)
{
    size_t largest = 0;

    clGetDeviceInfo(device, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, sizeof largest, &largest, NULL);
    if (!largest)
        exit(LACKING);
    cl_kernel kernel =
        kernel_from("global uint sums[(64)];\nkernel void keep(global uint *x) { uint i = "
                    "get_global_id(0); x[i] = sums[i] += x[i]; }",
                    "-cl-std=CL3.0", "keep");
    for (int i = 0; i < 3; i++) {
        cl_mem buffer = ramp(0);

        set_buffer(kernel, 0, buffer);
        launch_on(queue, kernel, NULL);
        show(buffer);
        if (getenv("REFUSED"))
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ 1 << 16 },
                                   &(size_t){ 1 << 16 }, 0, NULL, NULL);
    }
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

/* A macro names the file, and an option decides which of its definitions holds. */
static void named_include(void)
{
    cl_program own = program_from(
        "#define QUOTED(x) #x\n#define FILE_OF(x) QUOTED(x.cl)\n"
        "#if STEP == 2\n#define STEM NAME\n#else\n#define STEM other\n#endif\n"
        "#include FILE_OF(STEM)\nstruct no_variable { char a; int b; } __attribute__((packed));\n");

    must(clBuildProgram(own, 0, NULL, "-I . -D STEP=2 -D NAME=customer", NULL, NULL));
    launch_only(own, "thirds");
}

/* One kernel very often, and then another. */
static void repeats(void)
{
    cl_mem buffer = ramp(0);

    for (int i = 0; i < 300; i++)
        add(queue, buffer, ramp(0), NULL);
    floats();
}

static void wide(void)
{
    cl_kernel kernel = kernel_from(
        "kernel void last(global uint *x) { if (get_global_id(0) + 1 == get_global_size(0)) "
        "*x = get_global_id(0); }",
        NULL, "last");
    cl_mem buffer = ramp(0);

    set_buffer(kernel, 0, buffer);
    must(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){ (size_t)3 << 23 },
                                &(size_t){ ITEMS }, 0, NULL, NULL));
    show(buffer);
}

/* From module.spv, which has the kernel `thirds`. With CONSTANT, that has a specialization
 * constant. */
static void spirv(void)
{
    static char bytes[1 << 20];
    FILE *file = fopen("module.spv", "rb");
    cl_program own =
        file ? clCreateProgramWithIL(context, bytes, fread(bytes, 1, sizeof bytes, file), NULL)
             : NULL;

    if (file)
        fclose(file);
    if (getenv("CONSTANT"))
        must(clSetProgramSpecializationConstant(own, 7, sizeof(cl_uint), &(cl_uint){ 1234 }));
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
    } scenes[] = {
        { "plain", plain },       { "aliases", aliases },   { "mapped", mapped },
        { "floats", floats },     { "shared", shared },     { "threads", threads },
        { "gate", gate },         { "image", image },       { "linked", linked },
        { "binary", binary },     { "spirv", spirv },       { "large", large },
        { "callback", callback }, { "beside", beside },     { "overlap", overlap },
        { "abort", abort },       { "leave", leave },       { "unified", unified },
        { "commands", commands }, { "variable", variable }, { "named-include", named_include },
        { "repeats", repeats },   { "wide", wide }
    };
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
