#include "suite/cl/executor.h"

#include "suite/cl/launch.h"
#include "suite/core/oracle.h"

/* Of a contended case that does not see enough interleaving. */
#define MOST_ATTEMPTS 12
/* A driver may align each local argument to the largest type. */
#define LOCAL_PADDING 128

struct executor {
    struct context context;
    struct program_cache programs;
    const struct executor_options *options;
    struct observer observer;
    bool guarded;
};

static struct description *describe_at(struct executor *x, const struct job *job, size_t items)
{
    struct shape shape = request_resolve(&job->request, items);
    return describe(job->test, &shape, job->seed, x->options->user, job->forced);
}

static size_t local_bytes(const struct program *program, const struct launch *launch)
{
    size_t bytes = program_kernel(program, launch->entry)->own_local_memory;

    for (size_t i = 0; i < launch->argument_count; i++)
        if (launch->arguments[i].kind == ARGUMENT_LOCAL)
            bytes +=
                (launch->arguments[i].bytes + LOCAL_PADDING - 1) / LOCAL_PADDING * LOCAL_PADDING;
    return bytes;
}

static size_t most_local_bytes(const struct program *program, const struct description *d)
{
    size_t most = 0;

    for (size_t i = 0; i < d->launch_count; i++)
        most = MAX(most, local_bytes(program, &d->launches[i]));
    return most;
}

static size_t accepted_below(const struct test *test, size_t items)
{
    while ((test->shapes & SHAPE_POWER_OF_TWO) && (items & (items - 1)))
        items &= items - 1;
    return MAX(items, 1);
}

/* "max" is the largest group that the kernels, the device's local memory and the test allow. */
static size_t resolve_size(struct executor *x, const struct job *job, const struct program *program,
                           const struct description *sample)
{
    const struct device *device = x->context.device;
    const struct test *test = job->test;

    if (!sample->launch_count)
        return 1;
    const struct kernel *first = program_kernel(program, sample->launches[0].entry);
    size_t items = MIN(device->max_sizes[0], test->max_items ? test->max_items : MAX_GROUP_ITEMS);

    for (size_t i = 0; i < sample->launch_count; i++)
        items = MIN(items, program_kernel(program, sample->launches[i].entry)->max_items);
    if (test->shapes & SHAPE_ABOVE_MAX)
        items = first->max_items;
    else if (job->request.local.kind == LOCAL_MULTIPLE)
        items = MIN(items - (items > 1 && job->request.local.adjust > 0),
                    MAX(first->multiple, test->min_items + 1));
    for (items = accepted_below(test, items); job->request.local.kind == LOCAL_MAX && items > 1;) {
        struct description *d = describe_at(x, job, items);
        size_t bytes = most_local_bytes(program, d);
        description_free(d);
        if (bytes <= device->local_memory)
            break;
        items = accepted_below(test, (size_t)((uint64_t)items * device->local_memory / bytes));
    }
    return (size_t)MAX((int64_t)items + job->request.local.adjust, 1);
}

static bool relaxes_maths(const char *options)
{
    static const char *const relaxing[] = { "-cl-fast-relaxed-math", "-cl-finite-math-only",
                                            "-cl-unsafe-math-optimizations", "-cl-mad-enable" };

    for (size_t i = 0; options && i < COUNT(relaxing); i++)
        if (strstr(options, relaxing[i]))
            return true;
    return false;
}

/* These return NULL if the case can run, or else why not. */

static char *refuse_shape(const struct executor *x, const struct test *test, const struct shape *s)
{
    const char *refusal = shape_refusal(test, s);

    if (refusal || (test->shapes & SHAPE_ABOVE_MAX))
        return copy_string(refusal);
    return device_refusal(x->context.device, s);
}

static char *refuse_description(const struct executor *x, const struct description *d)
{
    const struct device *device = x->context.device;
    const char *options = x->options->build_options;

    if (d->skip)
        return copy_string(d->skip);
    for (size_t i = 0; i < d->buffer_count; i++)
        if (buffer_bytes(&d->buffers[i]) + 4 * device->alignment + 512 > device->max_buffer)
            return format_string("the device's limit for a buffer is %zu bytes",
                                 device->max_buffer);
    if ((d->trial.test->needs & NEED_SUB_GROUP_PROGRESS) && options &&
        strstr(options, "-cl-no-subgroup-ifp"))
        return copy_string("needs independent forward progress, which the build options give up");
    if (d->depends_on_rounding && relaxes_maths(options))
        return copy_string("needs IEEE arithmetic, which the build options relax");
    return missing_needs(device, d->depends_on_rounding ? NEED_ROUND_TO_NEAREST : 0);
}

static char *refuse_launches(const struct executor *x, const struct program *program,
                             const struct description *d)
{
    size_t bytes = most_local_bytes(program, d), available = x->context.device->local_memory;

    for (size_t i = 0; i < d->launch_count; i++) {
        size_t limit = program_kernel(program, d->launches[i].entry)->max_items;
        bool above = d->launches[i].shape.group_items > limit;
        if (above != !!(d->trial.test->shapes & SHAPE_ABOVE_MAX))
            return format_string(above ? "the kernel's limit is %zu items a group"
                                       : "the test needs a group above the kernel's limit of %zu",
                                 limit);
    }
    if (bytes > available)
        return format_string("needs more local memory than the device's %zu bytes", available);
    return NULL;
}

static bool skipped(struct result *result, char *reason)
{
    if (reason)
        result_set_owned(result, STATUS_SKIP, reason);
    return reason;
}

static void run_and_judge(struct executor *x, const struct program *program, struct description *d,
                          bool once, struct result *result)
{
    bool contended = d->trial.test->flags & TEST_CONTENDED;

    do {
        result->attempts += contended;
        if (!launch_all(&x->context, program, d, x->guarded, &x->observer, result))
            return;
        enter_phase(&x->observer, result, PHASE_COMPARE);
        judge(d, x->observer.printed(x->observer.data), x->guarded, result);
        /* A simulator, which runs without guards, has one thread and is slow. */
    } while (contended && !once && x->guarded && result->status == STATUS_PASS &&
             result->interleaving < ENOUGH_INTERLEAVING && result->attempts < MOST_ATTEMPTS);
}

/* Builds from a small sample of the case, to learn what its symbolic size stands for. */
static size_t build_and_resolve(struct executor *x, const struct job *job, struct result *result)
{
    enter_phase(&x->observer, result, PHASE_DESCRIBE);
    struct description *sample = describe_at(x, job, MAX(job->test->min_items, 2));
    const struct program *program = NULL;

    if (!skipped(result, refuse_description(x, sample)) &&
        !skipped(result, missing_needs(x->context.device,
                                       job->request.non_uniform ? NEED_NON_UNIFORM : 0))) {
        enter_phase(&x->observer, result, PHASE_BUILD);
        program = program_for(&x->programs, sample, job->companions, result);
    }
    size_t items = program ? resolve_size(x, job, program, sample) : 0;
    description_free(sample);
    return items;
}

void executor_run(struct executor *x, const struct job *job, struct result *result)
{
    size_t items = request_is_symbolic(&job->request) ? build_and_resolve(x, job, result) : 1;

    if (!items)
        return;
    result->shape = request_resolve(&job->request, items);
    enter_phase(&x->observer, result, PHASE_DESCRIBE);
    if (skipped(result, refuse_shape(x, job->test, &result->shape)))
        return;
    struct description *d = describe_at(x, job, items);
    if (!skipped(result, refuse_description(x, d))) {
        enter_phase(&x->observer, result, PHASE_BUILD);
        const struct program *program = program_for(&x->programs, d, job->companions, result);
        if (program && !job->build_only && d->launch_count &&
            !skipped(result, refuse_launches(x, program, d)))
            run_and_judge(x, program, d, job->once, result);
    }
    description_free(d);
}

static void trivial_body(struct trial *t)
{
    uint32_t in = input_u32(t, "in", 1)[0];
    *output_u32(t, "out", 1) = in + 1;
}

struct executor *executor_open(const struct device *device, const struct executor_options *options,
                               const struct observer *observer, struct result *result)
{
    char defines[32];
    const struct test trivial = { .name = "trivial",
                                  .kernel = "trivial.cl",
                                  .entry = "trivial",
                                  .defines = defines,
                                  .body = trivial_body };
    const struct job job = { .test = &trivial, .request.local.exact = { 1, { 1 } } };
    struct executor *x = allocate(1, sizeof *x);

    snprintf(defines, sizeof defines, "-DWORKER=%u", options->worker_number);
    x->options = options;
    x->observer = *observer;
    x->programs.context = &x->context;
    x->programs.extra_options = options->build_options;
    /* Guards and poison would hide Oclgrind's own findings of bad and uninitialised reads. */
    x->guarded = strcmp(device->platform, "Oclgrind") != 0;
    if (context_open(&x->context, device, result))
        executor_run(x, &job, result);
    if (result->status != STATUS_PASS) {
        executor_close(x);
        return NULL;
    }
    x->programs.dump_directory = options->dump_directory;
    return x;
}

void executor_close(struct executor *x)
{
    program_cache_free(&x->programs);
    context_close(&x->context);
    free(x);
}
