#include "suite/runtime/runtime.h"

#include "suite/runtime/api.h"
#include "suite/runtime/programs.h"
#include "suite/runtime/run.h"

/* Enough for the alignment of most devices, so that one reproducer serves on them all. */
#define LEAST_GUARD 512

struct runtime {
    struct listing *listing;
    struct context context;
    struct program_cache programs;
};

/* Guards and poison would hide Oclgrind's own findings of bad and uninitialised reads. */
bool device_is_guarded(const struct device *device)
{
    return strcmp(device->platform, "Oclgrind") != 0;
}

size_t guard_bytes(const struct device *device)
{
    return device_is_guarded(device) ? MAX(device->alignment, LEAST_GUARD) : 0;
}

static struct caller caller_of(const struct runtime *rt, struct result *result)
{
    return (struct caller){ rt->listing, result, rt->context.platform.is.pointer };
}

static struct runtime *open_with(const struct device *device, cl_device_id id, struct caller c)
{
    struct runtime *rt = allocate(1, sizeof *rt);
    struct context *context = &rt->context;

    rt->listing = c.listing;
    *context = (struct context){ .device = device,
                                 .platform = { .is.pointer = c.platform, .name = "platform" },
                                 .id = { .is.pointer = id, .name = "device" },
                                 .context = variable(&c, "cl_context", "context"),
                                 .queue = variable(&c, "cl_command_queue", "queue") };
    create_context(&c, context, &context->context);
    create_queue(&c, context, false, &context->queue);
    return rt;
}

struct runtime *runtime_open(const struct device *device, const struct runtime_hooks *hooks,
                             struct result *result)
{
    cl_platform_id platform = NULL;
    cl_device_id id = NULL;

    /* The loader opens the driver before the first phase, whose hook may change the directory. */
    find_device(device, &platform, &id, result);
    hooks->phase(hooks->data, result);
    struct runtime *rt = open_with(device, id, (struct caller){ NULL, result, platform });
    rt->context.hooks = *hooks;
    return rt;
}

struct runtime *runtime_open_listing(const struct device *device, struct listing *listing,
                                     struct result *result)
{
    return open_with(device, NULL, (struct caller){ listing, result, NULL });
}

void runtime_close(struct runtime *rt)
{
    const struct caller c = caller_of(rt, &(struct result){ 0 });

    program_cache_free(&c, &rt->programs);
    release_retired(&c, &rt->context);
    release(&c, FUNCTION_clReleaseMemObject, &rt->context.batch_buffer);
    release(&c, FUNCTION_clReleaseCommandQueue, &rt->context.queue);
    release(&c, FUNCTION_clReleaseContext, &rt->context.context);
    free(rt->context.retired);
    free(rt);
}

void runtime_dump_to(struct runtime *rt, const char *directory)
{
    rt->programs.dump_directory = directory;
}

void enter_phase(const struct runtime *rt, struct result *result, enum phase phase)
{
    announce_phase(&rt->context, result, phase);
}

bool runtime_build(struct runtime *rt, struct test_case *c, struct result *result)
{
    enter_phase(rt, result, PHASE_BUILD);
    if (rt->context.hooks.building)
        rt->context.hooks.building(rt->context.hooks.data, c);
    const struct caller caller = caller_of(rt, result);
    use_programs(&caller, &rt->context, &rt->programs, c);
    return result->cause == CAUSE_NONE;
}

struct kernel_limits runtime_limits(const struct runtime *rt, const struct step *launch)
{
    const struct kernel *k = kernel_of(&rt->programs, launch);
    return (struct kernel_limits){ k->max_items.is.size, k->multiple.is.size,
                                   MAX((size_t)k->local_memory.is.wide, k->beyond_arguments) };
}

json_t *runtime_signatures(const struct runtime *rt)
{
    return signatures_of(program_of(&rt->programs, &(struct step){ .program = 0 })->is.pointer,
                         rt->context.id.is.pointer);
}

bool runtime_run(struct runtime *rt, struct test_case *c, struct result *result)
{
    const struct caller caller = caller_of(rt, result);

    run_steps(&caller, &rt->context, &rt->programs, c);
    return result->cause == CAUSE_NONE;
}
