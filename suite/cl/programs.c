#include "suite/cl/programs.h"

#include "suite/core/files.h"
#include "suite/core/random.h"

#define LOG_IN_MESSAGE 3000

static void program_free(struct program *program)
{
    for (size_t i = 0; i < program->kernel_count; i++) {
        clReleaseKernel(program->kernels[i].handle);
        free(program->kernels[i].entry);
    }
    if (program->handle)
        clReleaseProgram(program->handle);
    free(program->kernels);
    free(program->key);
    free(program->refusal);
    *program = (struct program){ 0 };
}

void program_cache_free(struct program_cache *cache)
{
    for (size_t i = 0; i < KEPT_PROGRAMS; i++)
        program_free(&cache->programs[i]);
}

static char *build_log(const struct context *c, cl_program program)
{
    size_t size = 0;

    if (clGetProgramBuildInfo(program, c->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS)
        size = 0;
    char *log = allocate(size + 1, 1);
    if (size)
        clGetProgramBuildInfo(program, c->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

static void dump_binary(const char *directory, cl_program program)
{
    size_t size = 0;

    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) != CL_SUCCESS)
        return;
    unsigned char *binary = allocate(size, 1);
    if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) == CL_SUCCESS)
        write_file(directory, "binary", binary, size);
    free(binary);
}

/* Before the build, so that a crash of the compiler leaves its input behind. */
static char *dump_source(const struct program_cache *cache, const struct test *test,
                         const char *source, const char *options)
{
    const struct device *device = cache->context->device;
    const char *file = base_name(test->kernel);
    char *directory =
        format_string("%s/%s/%.*s-%.*s-%08" PRIx32, cache->dump_directory, device->id,
                      (int)strcspn(test->name, "/"), test->name, (int)strcspn(file, "."), file,
                      (uint32_t)hash_string(hash_string(0, source), options));

    make_directory(directory);
    write_file(directory, "source.cl", source, strlen(source));
    write_file(directory, "options.txt", options, strlen(options));
    return directory;
}

static bool build(const struct program_cache *cache, const struct test *test, const char *source,
                  const char *options, struct program *program, struct result *result)
{
    const struct context *c = cache->context;
    cl_int code;

    program->handle = clCreateProgramWithSource(c->context, 1, &source, NULL, &code);
    if (!cl_ok(code, "clCreateProgramWithSource", result))
        return false;
    char *dump = cache->dump_directory ? dump_source(cache, test, source, options) : NULL;
    code = clBuildProgram(program->handle, 1, &c->id, options, NULL, NULL);
    char *log = dump || code != CL_SUCCESS ? build_log(c, program->handle) : NULL;
    if (dump)
        write_file(dump, "build.log", log, strlen(log));
    if (code != CL_SUCCESS)
        result_set(result, STATUS_ERROR, "clBuildProgram returned %s (%d) with options %s\n%.*s",
                   cl_error_name(code), code, options, LOG_IN_MESSAGE, trim(log));
    else if (dump)
        dump_binary(dump, program->handle);
    free(log);
    free(dump);
    return code == CL_SUCCESS;
}

const struct kernel *program_kernel(const struct program *program, const char *entry)
{
    for (size_t i = 0; i < program->kernel_count; i++)
        if (strcmp(program->kernels[i].entry, entry) == 0)
            return &program->kernels[i];
    return NULL;
}

static bool add_kernel(const struct context *c, struct program *program, const char *entry,
                       struct result *result)
{
    struct kernel k = { 0 };
    cl_ulong bytes = 0;
    cl_int code;

    k.handle = clCreateKernel(program->handle, entry, &code);
    if (!cl_ok(code, "clCreateKernel", result))
        return false;
    code = clGetKernelWorkGroupInfo(k.handle, c->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof k.max_items,
                                    &k.max_items, NULL);
    if (code == CL_SUCCESS)
        code =
            clGetKernelWorkGroupInfo(k.handle, c->id, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                                     sizeof k.multiple, &k.multiple, NULL);
    if (code == CL_SUCCESS)
        code = clGetKernelWorkGroupInfo(k.handle, c->id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes,
                                        &bytes, NULL);
    if (!cl_ok(code, "clGetKernelWorkGroupInfo", result)) {
        clReleaseKernel(k.handle);
        return false;
    }
    k.entry = copy_string(entry);
    k.own_local_memory = (size_t)bytes;
    APPEND(program->kernels, program->kernel_count, k);
    return true;
}

/* Moves the program with this key to the front, or else an empty one. */
static struct program *bring_forward(struct program_cache *cache, const char *key)
{
    size_t at = 0;

    while (at < KEPT_PROGRAMS - 1 && !same_string(cache->programs[at].key, key))
        at++;
    struct program found = cache->programs[at];
    if (!same_string(found.key, key))
        program_free(&found);
    memmove(cache->programs + 1, cache->programs, at * sizeof found);
    cache->programs[0] = found;
    return &cache->programs[0];
}

const struct program *program_for(struct program_cache *cache, const struct description *d,
                                  struct string_list companions, struct result *result)
{
    const struct test *test = d->trial.test;
    char *options =
        build_options(test, cache->context->device, &d->trial.shape, cache->extra_options);
    struct string_list kernels = description_kernels(d, companions);
    struct text key = { 0 };

    text_printf(&key, "%s\n%s", test->kernel, options);
    for (size_t i = 0; !test->outside && i < kernels.count; i++)
        text_printf(&key, "\n%s", kernels.strings[i]);
    struct program *program = bring_forward(cache, text_string(&key));
    if (!program->key || program->refusals == 1) {
        char *source = test_source(test, kernels);
        unsigned refusals = program->refusals;

        program_free(program);
        program->key = text_take(&key);
        if (!build(cache, test, source, options, program, result)) {
            program->refusal = copy_string(result->message);
            program->refusals = refusals + 1;
        }
        free(source);
    }
    text_free(&key);
    free(kernels.strings);
    free(options);
    if (program->refusal) {
        result_set(result, STATUS_ERROR, "%s", program->refusal);
        return NULL;
    }
    for (size_t i = 0; i < d->launch_count; i++)
        if (!program_kernel(program, d->launches[i].entry) &&
            !add_kernel(cache->context, program, d->launches[i].entry, result))
            return NULL;
    return program;
}
