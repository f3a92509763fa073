/* Takes a job to a case that is built and may run: it resolves a symbolic size, and holds the case
 * to the limits of the device and of its kernels. */
#include "suite/worker/worker.h"

#include "suite/case/describe.h"

/* A driver may align each local argument to the largest type. */
#define LOCAL_PADDING 128

static size_t most_local_bytes(const struct runtime *rt, const struct test_case *c)
{
    size_t most = 0;

    FOR_EACH_LAUNCH(step, c) {
        const struct launch *l = &step->launch;
        size_t bytes = runtime_limits(rt, step).own_local_memory;

        for (const struct argument *a = l->arguments; a < l->arguments + l->argument_count; a++)
            if (a->kind == ARGUMENT_LOCAL)
                bytes += (a->bytes + LOCAL_PADDING - 1) / LOCAL_PADDING * LOCAL_PADDING;
        most = MAX(most, bytes);
    }
    return most;
}

/* Takes the reason, which may be NULL. */
static void skip_if(struct result *result, enum cause cause, char *reason)
{
    if (reason && result->cause == CAUSE_NONE)
        result_set(result, cause, "%s", reason);
    free(reason);
}

static bool has_unaligned_part(const struct test_case *c, const struct device *device)
{
    FOR_EACH_LAUNCH(step, c) {
        const struct launch *l = &step->launch;

        for (const struct argument *a = l->arguments; a < l->arguments + l->argument_count; a++)
            if (a->kind == ARGUMENT_BUFFER && buffer_is_object(&c->buffers[a->buffer]) &&
                !buffer_has_address(&c->buffers[a->buffer]) &&
                a->offset % MAX(device->alignment, 1))
                return true;
    }
    return false;
}

static void admit_image(const struct trial_image *image, const struct device *device,
                        struct result *result)
{
    skip_if(result, CAUSE_CAPABILITY, format_refusal(device, image));
    for (unsigned d = 0; d < 3; d++) {
        const size_t limit = device_limit(device, image_limit(image, d));

        if (image_has_dimension(image, d) && image->size[d] > limit)
            skip_if(result, CAUSE_LIMIT,
                    format_string("the device's limit for such an image is %zu in dimension %u",
                                  limit, d));
    }
}

bool admit_and_build(struct runtime *rt, struct test_case *c, const struct target *target,
                     struct result *result)
{
    const struct device *device = target->device;

    result->assumed = caps_and(c->needs, device->assumed);
    skip_if(result, c->skip_cause, copy_string(c->skip));
    for (size_t i = 0; i < c->buffer_count; i++)
        if (buffer_bytes(&c->buffers[i]) + 2 * guard_bytes(device) > device->max_buffer)
            skip_if(result, CAUSE_LIMIT, buffer_refusal(device));
    if (has_unaligned_part(c, device))
        skip_if(result, CAUSE_LIMIT,
                format_string("the device takes sub-buffers only at multiples of %zu bytes",
                              device->alignment));
    skip_if(result, CAUSE_CAPABILITY, given_up_by(c->needs, target->options->build_options));
    skip_if(result, CAUSE_CAPABILITY, missing_needs(device, c->needs));
    FOR_EACH_BUFFER(b, c)
        if (b->image)
            admit_image(b->image, device, result);
    return result->cause == CAUSE_NONE && runtime_build(rt, c, result);
}

bool admit_launches(const struct runtime *rt, const struct test_case *c,
                    const struct device *device, bool beyond_limit, struct result *result)
{
    if (most_local_bytes(rt, c) > device->local_memory)
        skip_if(result, CAUSE_LIMIT,
                format_string("needs more local memory than the device's %zu bytes",
                              device->local_memory));
    FOR_EACH_LAUNCH(step, c) {
        size_t limit = runtime_limits(rt, step).max_items;
        bool above = step->launch.shape.group_items > limit;

        if (!step->launch.above_limit)
            skip_if(result, CAUSE_LIMIT, device_refusal(device, &step->launch.shape));
        if (step->launch.above_limit && !above)
            skip_if(result, CAUSE_LIMIT,
                    format_string("the test needs a group above the kernel's limit of %zu", limit));
        else if (above && !step->launch.above_limit && !beyond_limit)
            skip_if(result, CAUSE_GROUP_LIMIT,
                    format_string("the kernel's limit is %zu items a group", limit));
    }
    return result->cause == CAUSE_NONE;
}

static size_t kernel_size(const struct runtime *rt, const struct job *job,
                          const struct device *device, const struct test_case *sample)
{
    const struct test *test = job->test;
    const struct step *first = next_launch_step(sample, NULL);
    size_t items = MIN(device->max_sizes[0], test->max_items ? test->max_items : MAX_GROUP_ITEMS);

    if (!first)
        return 1;
    FOR_EACH_LAUNCH(step, sample)
        items = MIN(items, runtime_limits(rt, step).max_items);
    if (test->shapes & SHAPE_ABOVE_MAX)
        return runtime_limits(rt, first).max_items;
    if (job->request.local.kind == LOCAL_MULTIPLE)
        items = MIN(items - (items > 1 && job->request.local.adjust > 0),
                    MAX(runtime_limits(rt, first).multiple, test->min_items + 1));
    return accepted_below(test, items);
}

/* "max" is the largest group that the kernels, the device's local memory and the test allow. A
 * small sample of the case is built to learn that. Returns 0 if the result is final. */
static size_t resolve_size(struct runtime *rt, const struct job *job, const struct target *target,
                           struct result *result)
{
    const size_t available = target->device->local_memory;
    struct shape shape = request_resolve(&job->request, MAX(job->test->min_items, 2));

    enter_phase(rt, result, PHASE_DESCRIBE);
    struct test_case *c AUTO_CASE = job_case(job, &shape, target);
    size_t items =
        admit_and_build(rt, c, target, result) ? kernel_size(rt, job, target->device, c) : 0;

    while (job->request.local.kind == LOCAL_MAX && items > 1) {
        shape = request_resolve(&job->request, items);
        case_free(c);
        enter_phase(rt, result, PHASE_DESCRIBE);
        c = job->described_by ? job->described_by(job, &shape)
                              : describe_for(target->device, job->test, &shape, job->seed,
                                             target->user, job->forced);
        size_t bytes = most_local_bytes(rt, c);
        if (bytes <= available)
            break;
        items = accepted_below(job->test, (size_t)((uint64_t)items * available / bytes));
    }
    return items ? (size_t)MAX((int64_t)items + job->request.local.adjust, 1) : 0;
}

struct test_case *describe_job(struct runtime *rt, const struct job *job,
                               const struct target *target, struct result *result)
{
    size_t items = request_is_symbolic(&job->request) ? resolve_size(rt, job, target, result) : 1;

    if (!items)
        return NULL;
    result->shape = request_resolve(&job->request, items);
    enter_phase(rt, result, PHASE_DESCRIBE);
    return admit_shape(job->test, target->device, result) ? job_case(job, &result->shape, target)
                                                          : NULL;
}
