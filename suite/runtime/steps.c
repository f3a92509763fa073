#include "suite/runtime/steps.h"

#include "suite/runtime/memory.h"

struct run {
    const struct caller *c;
    struct context *context;
    const struct program_cache *programs;
    const struct test_case *tc;
    struct memory memory;
    struct variable *queues; /* the first is the context's */
    struct variable *events; /* one for each step; only gates and awaited steps get an object */
    bool *opened;            /* for each step that is a gate */
};

/* The operands with which every command begins and ends. */
struct command {
    struct operand queue, count, waits, event;
};

static void set_arguments(const struct run *r, const struct launch *launch, struct operand kernel)
{
    const struct caller *c = r->c;

    for (size_t i = 0; i < launch->argument_count; i++) {
        const struct argument *a = &launch->arguments[i];

        if (a->kind != ARGUMENT_BUFFER)
            CALL(c, clSetKernelArg, kernel, number(c, i), number(c, a->bytes),
                 a->kind == ARGUMENT_VALUE ? values(c, &a->value) : NONE);
        else if (buffer_is_shared(&r->tc->buffers[a->buffer]))
            CALL(c, clSetKernelArgSVMPointer, kernel, number(c, i),
                 memory_pointer(&r->memory, a->buffer, 0));
        else
            CALL(c, clSetKernelArg, kernel, number(c, i), WORD(sizeof(cl_mem)),
                 address_of(c, memory_object(&r->memory, a->buffer)));
    }
}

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

static void report_status(const struct run *r, const struct step *step, enum function function,
                          cl_int code)
{
    if (step->launch.above_limit)
        result_set(r->c->result, CAUSE_WRONG_STATUS,
                   "a group of %zu items, above CL_KERNEL_WORK_GROUP_SIZE of %zu: expected %s, got "
                   "%s (%d)",
                   step->launch.shape.group_items, kernel_of(r->programs, step)->max_items.is.size,
                   cl_error_name(step->statuses[0]), cl_error_name(code), code);
    else
        result_set(r->c->result, CAUSE_WRONG_STATUS,
                   "%s in step %td: expected %s (%d)%s, got %s (%d)", function_name(function),
                   step - r->tc->steps, cl_error_name(step->statuses[0]), step->statuses[0],
                   step->status_count > 1 ? " or the like" : "", cl_error_name(code), code);
}

static void enqueue(const struct run *r, const struct step *step, struct call call)
{
    const struct caller *c = r->c;
    const char *codes = ", (cl_int[]){";
    bool expected = c->listing;

    if (!step->status_count || has_failed(c)) {
        call_checked(c, NULL, call);
        return;
    }
    for (size_t i = 0; i < step->status_count; i++)
        codes = list_words(c->listing, "%s %d,%s", codes, step->statuses[i],
                           i + 1 < step->status_count ? "" : " 0 })");
    cl_int code = call_within(c, NULL, "must_refuse(", codes, call);
    for (size_t i = 0; i < step->status_count; i++)
        expected |= code == step->statuses[i];
    if (!expected)
        report_status(r, step, call.function, code);
}

/* A reproducer may meet another limit than the run did. */
static void list_size_check(const struct run *r, const struct launch *l, const struct kernel *k,
                            struct operand *global, struct operand *local)
{
    const struct caller *c = r->c;
    const char *limit = k->max_items.name;
    size_t items = l->shape.group_items;

    if (l->above_limit)
        *global = *local =
            spelled(c, NULL, "(size_t[]){ %s < %zu ? %zu : %s + 1 }", limit, items, items, limit);
    else if (items > 1)
        list_line(c->listing, "need(%s >= %zu, \"groups of %zu items\");", limit, items, items);
}

static void launch(const struct run *r, const struct step *step, struct command command)
{
    const struct caller *c = r->c;
    const struct kernel *k = kernel_of(r->programs, step);
    const struct shape *s = &step->launch.shape;
    struct operand kernel = value_of(&k->handle), global = sizes(c, s->dims, s->global),
                   local = s->automatic ? NONE : sizes(c, s->dims, s->local);

    if (c->listing)
        list_size_check(r, &step->launch, k, &global, &local);
    set_arguments(r, &step->launch, kernel);
    if (step->launch.least_local_memory)
        check_local_memory(r, step, kernel);
    enqueue(r, step,
            OF(clEnqueueNDRangeKernel, command.queue, kernel, number(c, s->dims),
               shape_has_offset(s) ? sizes(c, s->dims, s->offset) : NONE, global, local,
               command.count, command.waits, command.event));
}

/* None blocks, since a gate may hold it back. */
static void transfer(const struct run *r, const struct step *step, struct command command)
{
    const struct caller *c = r->c;
    const struct memory *m = &r->memory;
    const struct transfer *t = &step->transfer;
    struct operand bytes = number(c, t->bytes),
                   written = step->kind == STEP_WRITE
                                 ? lasting_values(c, &t->values, (size_t)(step - r->tc->steps))
                                 : NONE;

    if (buffer_is_shared(&r->tc->buffers[t->to]))
        enqueue(r, step,
                OF(clEnqueueSVMMemcpy, command.queue, WORD(CL_FALSE),
                   memory_pointer(m, t->to, t->to_offset),
                   step->kind == STEP_WRITE ? written : memory_pointer(m, t->from, t->from_offset),
                   bytes, command.count, command.waits, command.event));
    else if (step->kind == STEP_WRITE)
        enqueue(r, step,
                OF(clEnqueueWriteBuffer, command.queue, value_of(memory_object(m, t->to)),
                   WORD(CL_FALSE), number(c, t->to_offset), bytes, written, command.count,
                   command.waits, command.event));
    else
        enqueue(r, step,
                OF(clEnqueueCopyBuffer, command.queue, value_of(memory_object(m, t->from)),
                   value_of(memory_object(m, t->to)), number(c, t->from_offset),
                   number(c, t->to_offset), bytes, command.count, command.waits, command.event));
}

/* By any later step, or with `elsewhere` by one of another queue. */
static bool is_awaited(const struct test_case *tc, size_t index, bool elsewhere)
{
    for (const struct step *later = tc->steps + index + 1; later < tc->steps + tc->step_count;
         later++)
        for (size_t i = 0; i < later->wait_count; i++)
            if (later->waits[i] == index && (!elsewhere || later->queue != tc->steps[index].queue))
                return true;
    return false;
}

static void run_command(const struct run *r, size_t index)
{
    const struct caller *c = r->c;
    const struct step *step = &r->tc->steps[index];
    const struct variable **awaited = allocate(step->wait_count, sizeof *awaited);
    void **room = allocate(step->wait_count, sizeof *room);

    for (size_t i = 0; i < step->wait_count; i++)
        awaited[i] = &r->events[step->waits[i]];
    const struct command command = { value_of(&r->queues[step->queue]), number(c, step->wait_count),
                                     list_of(c, awaited, step->wait_count, room),
                                     is_awaited(r->tc, index, false) ? into(c, &r->events[index])
                                                                     : NONE };
    (step->kind == STEP_LAUNCH ? launch : transfer)(r, step, command);
    /* A command of another queue may wait only for one that has been submitted. */
    if (is_awaited(r->tc, index, true))
        CALL(c, clFlush, command.queue);
    free(room);
    free(awaited);
}

static void run_step(const struct run *r, size_t index)
{
    const struct caller *c = r->c;
    const struct step *step = &r->tc->steps[index];

    r->events[index] = variable(c, "cl_event", "event%zu", index);
    if (step->kind == STEP_GATE) {
        CREATE(c, &r->events[index], clCreateUserEvent, value_of(&r->context->context));
    } else if (step->kind == STEP_OPEN_GATE) {
        for (size_t q = 0; q < r->tc->queue_count; q++)
            CALL(c, clFlush, value_of(&r->queues[q]));
        r->opened[step->gate] = !has_failed(c);
        CALL(c, clSetUserEventStatus, value_of(&r->events[step->gate]), WORD(CL_COMPLETE));
    } else {
        run_command(r, index);
    }
}

/* After a failure too, since memory that a command uses must outlive it. */
static void finish_queues(const struct run *r)
{
    const struct caller *c = r->c;

    for (size_t i = 0; i < r->tc->step_count; i++)
        if (r->tc->steps[i].kind == STEP_GATE && r->events[i].is.pointer && !r->opened[i])
            CALL_ANYWAY(c, clSetUserEventStatus, value_of(&r->events[i]), WORD(CL_COMPLETE));
    for (size_t q = 0; q < r->tc->queue_count; q++) {
        if (!has_failed(c))
            CALL(c, clFinish, value_of(&r->queues[q]));
        else if (r->queues[q].is.pointer)
            CALL_ANYWAY(c, clFinish, value_of(&r->queues[q]));
    }
}

void run_steps(const struct caller *c, struct context *context,
               const struct program_cache *programs, struct test_case *tc)
{
    announce_phase(context, c->result, PHASE_LAUNCH);

    struct run r = { c,
                     context,
                     programs,
                     tc,
                     memory_create(c, context, tc),
                     allocate(tc->queue_count, sizeof *r.queues),
                     allocate(tc->step_count, sizeof *r.events),
                     allocate(tc->step_count, sizeof *r.opened) };
    r.queues[0] = context->queue;
    for (size_t q = 1; q < tc->queue_count; q++) {
        r.queues[q] = variable(c, "cl_command_queue", "queue%zu", q);
        create_queue(c, context, tc->out_of_order[q], &r.queues[q]);
    }
    for (size_t i = 0; i < tc->step_count && !has_failed(c); i++)
        run_step(&r, i);
    finish_queues(&r);
    if (!has_failed(c)) {
        announce_phase(context, c->result, PHASE_READ);
        memory_read(&r.memory);
    }
    for (size_t i = 0; i < tc->step_count; i++)
        release(c, FUNCTION_clReleaseEvent, &r.events[i]);
    for (size_t q = 1; q < tc->queue_count; q++)
        release(c, FUNCTION_clReleaseCommandQueue, &r.queues[q]);
    memory_release(&r.memory);
    free(r.queues);
    free(r.events);
    free(r.opened);
}
