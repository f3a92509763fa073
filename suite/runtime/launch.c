/* The steps that are about a kernel: its launches, in each manner, and the queries. */
#include "suite/runtime/run.h"

#include "suite/runtime/threads.h"

static struct range range_of(const struct caller *c, const struct shape *s)
{
    return (struct range){ number(c, s->dims),
                           shape_has_offset(s) ? sizes(c, s->dims, s->offset) : NONE,
                           sizes(c, s->dims, s->global),
                           s->automatic ? NONE : sizes(c, s->dims, s->local) };
}

/* ---- Launches ---- */

static void check_local_memory(const struct run *r, const struct step *step, struct operand kernel)
{
    const struct caller *c = r->c;
    size_t least = step->launch.least_local_memory;
    struct variable reported = variable(c, "cl_ulong", "reported%td", step - r->tc->steps);

    CALL(c, clGetKernelWorkGroupInfo, kernel, value_of(&r->context->id),
         WORD(CL_KERNEL_LOCAL_MEM_SIZE), WORD(sizeof(cl_ulong)), into(c, &reported), NONE);
    list_line(c->listing, "if (%s < %zu)", reported.name, least);
    list_line(c->listing,
              "    finish(BUG, \"CL_KERNEL_LOCAL_MEM_SIZE: expected at least %zu, got %%zu\", "
              "(size_t)%s);",
              least, reported.name);
    if (!c->listing && !has_failed(c) && reported.is.wide < least)
        result_set(c->result, CAUSE_WRONG_QUERY,
                   "CL_KERNEL_LOCAL_MEM_SIZE: expected at least %zu, got %" PRIu64, least,
                   (uint64_t)reported.is.wide);
}

/* A reproducer may meet another limit than the run did. */
static void list_size_check(const struct run *r, const struct step *step, struct range *range)
{
    const struct caller *c = r->c;
    const char *limit = kernel_of(r->programs, step)->max_items.name;
    size_t items = step->launch.shape.group_items;

    if (c->listing->for_any_device)
        list_line(c->listing,
                  "need(%s <= number_of(CL_DEVICE_LOCAL_MEM_SIZE), \"more local memory\");",
                  kernel_of(r->programs, step)->local_memory.name);
    if (step->launch.above_limit)
        range->global = range->local =
            spelled(c, NULL, "(size_t[]){ %s < %zu ? %zu : %s + 1 }", limit, items, items, limit);
    else if (items > 1)
        list_line(c->listing, "need(%s >= %zu, \"groups of %zu items\");", limit, items, items);
}

void release_launch(const struct run *r, const struct step *step)
{
    struct remains *own = &r->remains[step_number(r, step)];

    if (!own->parts)
        return;
    release(r->c, FUNCTION_clReleaseKernel, &own->clone);
    for (size_t i = 0; i < step->launch.argument_count; i++)
        release(r->c, FUNCTION_clReleaseMemObject, &own->parts[i]);
    free(own->parts);
    own->parts = NULL;
}

void run_launch(struct run *r, const struct step *step, struct command command)
{
    const struct caller *c = r->c;
    const struct launch *l = &step->launch;
    struct range range = range_of(c, &l->shape);
    struct remains *own = &r->remains[step_number(r, step)];
    struct operand kernel = value_of(&kernel_of(r->programs, step)->handle);

    if (c->listing)
        list_size_check(r, step, &range);
    if (step->manner == TRIAL_UPDATING) {
        update_launch(r, step, range);
        return;
    }
    if (step->manner == TRIAL_CLONED) {
        own->clone = variable(c, "cl_kernel", "clone%zu", step_number(r, step));
        CREATE(c, &own->clone, clCloneKernel, kernel);
        kernel = value_of(&own->clone);
    }
    set_arguments(r, step, kernel);
    if (l->least_local_memory)
        check_local_memory(r, step, kernel);
    if (step->manner == TRIAL_RECORDED)
        record_launch(r, step, kernel, range);
    else
        ENQUEUE(c, command, clEnqueueNDRangeKernel, kernel, range.dims, range.offset, range.global,
                range.local);
    /* A command holds on to what it uses, unless it is only recorded. But nothing may be released
     * while a user event that a command waits for is not set. */
    if (!r->shut_gates && step->manner != TRIAL_RECORDED)
        release_launch(r, step);
}

/* Fills `work`, whose `arguments` are to be freed, and returns its initialiser for a listing. */
static const char *prepare_thread(struct run *r, const struct step *step, struct thread_work *work)
{
    const struct caller *c = r->c;
    const struct launch *l = &step->launch;
    const struct variable *program = program_of(r->programs, step),
                          *queue = &r->queues[step->queue];
    struct thread_argument *arguments = allocate(l->argument_count, sizeof *arguments);
    struct range range = range_of(c, &l->shape);
    const char *text = "";

    if (c->listing)
        list_size_check(r, step, &range);
    for (size_t i = 0; i < l->argument_count; i++) {
        struct operand size = argument_size(c, &l->arguments[i]),
                       value = argument_value(r, &l->arguments[i]);
        arguments[i] = (struct thread_argument){ (size_t)size.number, value.pointer };
        text = list_words(c->listing, "%s { %s, %s },", text, size.text, value.text);
    }
    *work = (struct thread_work){ .program = program->is.pointer,
                                  .entry = l->entry,
                                  .queue = queue->is.pointer,
                                  .dims = l->shape.dims,
                                  .argument_count = (cl_uint)l->argument_count,
                                  .launches = TRIAL_THREAD_LAUNCHES,
                                  .offset = range.offset.pointer,
                                  .global = range.global.pointer,
                                  .local = range.local.pointer,
                                  .arguments = arguments };
    return list_words(
        c->listing, "{ %s, %s, %s, %u, %u, %u, %s, %s, %s, (struct thread_argument[]){%s } }",
        program->name, string(c, l->entry).text, queue->name, work->dims, work->argument_count,
        work->launches, range.offset.text, range.global.text, range.local.text, text);
}

size_t run_threads(struct run *r, const struct step *first)
{
    const struct caller *c = r->c;
    size_t count = 0, most = r->tc->step_count - step_number(r, first);
    struct thread_work *work AUTO_FREE = allocate(most, sizeof *work);
    const char *text = "";

    for (; count < most && first[count].kind == STEP_LAUNCH &&
           first[count].manner == TRIAL_IN_OWN_THREAD;
         count++)
        text = list_words(c->listing, "%s\n        %s,", text,
                          prepare_thread(r, first + count, &work[count]));
    CALL(c, launch_in_threads, number(c, count),
         spelled(c, work, "((struct thread_work[]){%s })", text));
    for (size_t i = 0; i < count; i++)
        free((void *)work[i].arguments);
    return count;
}

/* ---- Queries ---- */

void run_query(const struct run *r, const struct step *step)
{
    const struct caller *c = r->c;
    const struct step *launch = &r->tc->steps[step->subject];
    struct range range = range_of(c, &launch->launch.shape);
    struct operand kernel = value_of(&kernel_of(r->programs, launch)->handle),
                   device = value_of(&r->context->id),
                   place = memory_pointer(&r->memory, step->transfer.to, step->transfer.to_offset),
                   answer = spelled(c, place.pointer, "(size_t *)(%s)", place.text),
                   bytes = number(c, step->transfer.bytes);

    if (step->query == TRIAL_REQUIRED_GROUP_SIZE)
        CALL(c, clGetKernelWorkGroupInfo, kernel, device, WORD(CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
             bytes, answer, NONE);
    else if (step->query == TRIAL_SUGGESTED_GROUP_SIZE)
        CALL(c, clGetKernelSuggestedLocalWorkSizeKHR, value_of(&r->queues[launch->queue]), kernel,
             range.dims, range.offset, range.global, answer);
    else
        CALL(c, clGetKernelSubGroupInfo, kernel, device,
             step->query == TRIAL_SUB_GROUP_COUNT ? WORD(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE)
                                                  : WORD(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE),
             number(c, launch->launch.shape.dims * sizeof(size_t)), range.local, bytes, answer,
             NONE);
}
