/* Runs the steps of a case once, with its memory, queues and events. */
#include "suite/runtime/run.h"

/* For a command that has wrongly not been held back to overtake the others. No right answer depends
 * on it. */
#define MICROSECONDS_AT_GATE 4000
#define ENDED_EARLY "step %zu is complete before the user event that it waits for is set"
#define NOT_ENDED "step %zu is not complete after the host has waited for it"

static bool waits_for(const struct step *step, size_t earlier)
{
    for (size_t i = 0; i < step->wait_count; i++)
        if (step->waits[i] == earlier)
            return true;
    return false;
}

/* By any later step, or with `elsewhere` by one of another queue. */
static bool is_awaited(const struct test_case *tc, size_t index, bool elsewhere)
{
    for (const struct step *later = tc->steps + index + 1; later < tc->steps + tc->step_count;
         later++)
        if (waits_for(later, index) && (!elsewhere || later->queue != tc->steps[index].queue))
            return true;
    return false;
}

static bool has_event(const struct test_case *tc, size_t index)
{
    return (tc->steps[index].forms & TRIAL_WITH_EVENT) || is_awaited(tc, index, false);
}

/* Holds the event of one step to being complete, or to not being so, at the time of another. */
static void check_event(const struct run *r, size_t index, size_t now, bool complete)
{
    const struct caller *c = r->c;
    struct variable status = variable(c, "cl_int", "status%zu_%zu", index, now);

    CALL(c, clGetEventInfo, value_of(&r->remains[index].event),
         WORD(CL_EVENT_COMMAND_EXECUTION_STATUS), WORD(sizeof(cl_int)), into(c, &status), NONE);
    list_line(c->listing, "if (%s %s CL_COMPLETE)", status.name, complete ? "!=" : "==");
    list_line(c->listing,
              complete ? "    finish(BUG, \"" NOT_ENDED "\");"
                       : "    finish(BUG, \"" ENDED_EARLY "\");",
              index);
    if (!c->listing && !has_failed(c) && (status.is.narrow == CL_COMPLETE) != complete)
        result_set(c->result, CAUSE_WRONG_QUERY, complete ? NOT_ENDED : ENDED_EARLY, index);
}

static void wait_for_events(const struct run *r, const struct step *step, struct command k)
{
    CALL(r->c, clWaitForEvents, k.count, k.waits);
    for (size_t i = 0; i < step_number(r, step); i++)
        if (waits_for(step, i))
            check_event(r, i, step_number(r, step), true);
}

static void issue(struct run *r, const struct step *step, struct command k)
{
    if (step->kind == STEP_LAUNCH)
        run_launch(r, step, k);
    else if (step_is_transfer(step))
        run_transfer(r, step, k);
    else if (step->kind == STEP_MARKER)
        CALL(r->c, clEnqueueMarkerWithWaitList, k.queue, k.count, k.waits, k.event);
    else if (step->kind == STEP_BARRIER)
        CALL(r->c, clEnqueueBarrierWithWaitList, k.queue, k.count, k.waits, k.event);
    else if (step->kind == STEP_REPLAY)
        replay_launches(r, k);
    else if (step->wait_count)
        wait_for_events(r, step, k);
    else
        CALL(r->c, clFinish, k.queue);
}

/* A command, or a wait of the host. */
static void run_after_waits(struct run *r, size_t index)
{
    const struct caller *c = r->c;
    const struct step *step = &r->tc->steps[index];
    const struct variable **awaited AUTO_FREE = allocate(step->wait_count, sizeof *awaited);
    void **room AUTO_FREE = allocate(step->wait_count, sizeof *room);

    for (size_t i = 0; i < step->wait_count; i++)
        awaited[i] = &r->remains[step->waits[i]].event;
    const struct command command = {
        value_of(&r->queues[step->queue]),
        number(c, step->wait_count),
        list_of(c, awaited, step->wait_count, room),
        has_event(r->tc, index) ? into(c, &r->remains[index].event) : NONE,
        step,
        index,
        step->kind == STEP_LAUNCH ? kernel_of(r->programs, step)->max_items.is.size : 0,
        step->forms & TRIAL_BLOCKING ? WORD(CL_TRUE) : WORD(CL_FALSE)
    };
    issue(r, step, command);
    /* A command of another queue may wait only for one that has been submitted. A batch submits
     * each member by itself, since a driver may end the events of a submission together. */
    if (is_awaited(r->tc, index, !r->tc->is_batch))
        CALL(c, clFlush, command.queue);
}

static void open_gate(const struct run *r, const struct step *step)
{
    const struct caller *c = r->c;
    struct remains *gate = &r->remains[step->subject];

    for (size_t q = 0; q < r->tc->queue_count; q++)
        CALL(c, clFlush, value_of(&r->queues[q]));
    CALL_HOST(c, usleep, number(c, MICROSECONDS_AT_GATE));
    /* A gate that holds nothing back changes no value, so the commands' events are asked. */
    for (size_t i = step->subject; i < step_number(r, step); i++)
        if (waits_for(&r->tc->steps[i], step->subject) && is_awaited(r->tc, i, false))
            check_event(r, i, step_number(r, step), false);
    gate->opened = !has_failed(c);
    CALL(c, clSetUserEventStatus, value_of(&gate->event), WORD(CL_COMPLETE));
}

static void open_gate_later(const struct run *r, const struct step *step)
{
    struct remains *gate = &r->remains[step->subject];

    gate->opener = variable(r->c, "struct opener *", "opener%zu", step->subject);
    CREATE(r->c, &gate->opener, start_opener, value_of(&gate->event),
           number(r->c, MICROSECONDS_AT_GATE));
    gate->opened = !has_failed(r->c);
}

static void run_host_thread(const struct run *r, const struct step *step)
{
    const struct transfer *t = &step->transfer;

    CALL(r->c, clFlush, value_of(&r->queues[step->queue]));
    CALL_HOST(r->c, play_on_host, memory_pointer(&r->memory, t->from, 0),
              memory_pointer(&r->memory, t->to, 0), values(r->c, &t->values));
}

/* Returns how many steps it has taken. */
static size_t run_step(struct run *r, size_t index)
{
    const struct step *step = &r->tc->steps[index];
    struct variable *event = &r->remains[index].event;

    if (step->member != r->c->result->member) {
        r->c->result->member = step->member;
        announce_phase(r->context, r->c->result, PHASE_LAUNCH);
    }
    *event = variable(r->c, "cl_event", "event%zu", index);
    if (step->manner == TRIAL_IN_OWN_THREAD && step->kind == STEP_LAUNCH)
        return run_threads(r, step);
    if (step->manner == TRIAL_IN_OWN_THREAD) {
        open_gate_later(r, step);
        return 1;
    }
    r->shut_gates += step->kind == STEP_GATE;
    r->shut_gates -= step->kind == STEP_OPEN_GATE;
    if (step->kind == STEP_GATE)
        CREATE(r->c, event, clCreateUserEvent, value_of(&r->context->context));
    else if (step->kind == STEP_OPEN_GATE)
        open_gate(r, step);
    else if (step->kind == STEP_QUERY)
        run_query(r, step);
    else if (step->kind == STEP_HOST_COPY)
        CALL_HOST(r->c, memcpy, memory_pointer(&r->memory, step->transfer.to, 0),
                  memory_pointer(&r->memory, step->transfer.from, 0),
                  number(r->c, step->transfer.bytes));
    else if (step->kind == STEP_HOST_THREAD)
        run_host_thread(r, step);
    else
        run_after_waits(r, index);
    return 1;
}

static void create_queues(struct run *r)
{
    static const cl_queue_properties on_device[] = {
        CL_QUEUE_PROPERTIES,
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0
    };
    const struct caller *c = r->c;

    r->queues[0] = r->context->queue;
    /* By the text of OpenCL 1.2, a write that blocks may only have been enqueued. */
    if (r->tc->queue_count > 1)
        CALL(c, clFinish, value_of(&r->queues[0]));
    for (size_t q = 1; q < r->tc->queue_count; q++) {
        r->queues[q] = variable(c, "cl_command_queue", "queue%zu", q);
        create_queue(c, r->context, r->tc->out_of_order[q], &r->queues[q]);
    }
    r->device_queue = variable(c, "cl_command_queue", "device_queue");
    if (caps_have(r->tc->needs, NEED(DEVICE_ENQUEUE)))
        CREATE(c, &r->device_queue, clCreateCommandQueueWithProperties,
               value_of(&r->context->context), value_of(&r->context->id),
               spelled(c, on_device,
                       "(cl_queue_properties[]){ CL_QUEUE_PROPERTIES, "
                       "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | "
                       "CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0 }"));
}

/* After a failure too, since memory that a command uses must outlive it. */
static void finish_queues(const struct run *r)
{
    const struct caller *c = r->c;

    for (size_t i = 0; i < r->tc->step_count; i++) {
        if (r->tc->steps[i].kind == STEP_GATE && r->remains[i].event.is.pointer &&
            !r->remains[i].opened)
            CALL_ANYWAY(c, clSetUserEventStatus, value_of(&r->remains[i].event), WORD(CL_COMPLETE));
        release(c, FUNCTION_join_opener, &r->remains[i].opener);
    }
    for (size_t q = 0; q < r->tc->queue_count; q++) {
        if (!has_failed(c))
            CALL(c, clFinish, value_of(&r->queues[q]));
        else if (r->queues[q].is.pointer)
            CALL_ANYWAY(c, clFinish, value_of(&r->queues[q]));
    }
}

/* Every event that a command was asked for must be there. Its status is the subject of `order`. */
static void await_own_events(const struct run *r)
{
    for (size_t i = 0; i < r->tc->step_count; i++)
        if (r->tc->steps[i].forms & TRIAL_WITH_EVENT)
            CALL(r->c, clWaitForEvents, WORD(1), address_of(r->c, &r->remains[i].event));
}

static void release_run(struct run *r)
{
    const struct caller *c = r->c;

    release(c, FUNCTION_clReleaseCommandBufferKHR, &r->command_buffer);
    for (size_t i = 0; i < r->tc->step_count; i++) {
        release_launch(r, &r->tc->steps[i]);
        release(c, FUNCTION_clReleaseEvent, &r->remains[i].event);
        release(c, FUNCTION_clReleaseEvent, &r->remains[i].map_event);
    }
    release_samplers(r);
    for (size_t q = 1; q < r->tc->queue_count; q++)
        release(c, FUNCTION_clReleaseCommandQueue, &r->queues[q]);
    release(c, FUNCTION_clReleaseCommandQueue, &r->device_queue);
    memory_release(&r->memory);
    free(r->queues);
    free(r->remains);
}

void run_steps(const struct caller *c, struct context *context,
               const struct program_cache *programs, struct test_case *tc)
{
    announce_phase(context, c->result, PHASE_LAUNCH);

    struct run r = { .c = c,
                     .context = context,
                     .programs = programs,
                     .tc = tc,
                     .memory = memory_create(c, context, tc),
                     .queues = allocate(tc->queue_count, sizeof *r.queues),
                     .remains = allocate(tc->step_count, sizeof *r.remains) };
    create_queues(&r);
    for (size_t i = 0; i < tc->step_count && !has_failed(c);)
        i += run_step(&r, i);
    finish_queues(&r);
    await_own_events(&r);
    if (!has_failed(c)) {
        announce_phase(context, c->result, PHASE_READ);
        memory_read(&r.memory);
    }
    release_run(&r);
}
