/* Mistakes of a body that show only when all its steps are there. */
#include "suite/case/describe.h"

static void check_waits(const struct trial *t, const struct step *step)
{
    require(t, !step->wait_count || step_is_command(step) || step->kind == STEP_HOST_WAIT,
            "only a command of the case's own thread, or the host, can wait");
    for (size_t i = 0; i < step->wait_count; i++) {
        const struct step *awaited = &t->draft->c->steps[step->waits[i]];
        require(t,
                awaited->kind == STEP_GATE || (step_is_command(awaited) && !awaited->status_count),
                "a step can wait only for a gate, or for a command that succeeds");
    }
}

/* Whether it has bytes that commands can reach one by one. */
static bool is_linear(const struct buffer *b)
{
    return memory_kind_of(b)->handle != HANDLE_IMAGE && memory_kind_of(b)->handle != HANDLE_PIPE;
}

static void check_transfer(const struct trial *t, const struct step *step)
{
    const struct buffer *buffers = t->draft->c->buffers, *to = &buffers[step->transfer.to],
                        *from = &buffers[step->transfer.from];

    if (step->kind == STEP_FILL_PIXELS || step->kind == STEP_COPY_PIXELS) {
        require(t,
                step->manner != TRIAL_BY_MAPPING || buffer_is_hosts_own(to) ||
                    buffer_is_hosts_own(from),
                "pixels are copied by mapping only from or to the host's own memory");
        return;
    }
    require(t, is_linear(to) && (step->kind != STEP_COPY || is_linear(from)),
            "a step for buffers is given an image or a pipe");
    require(t,
            step->manner != TRIAL_BY_MAPPING ||
                !memory_kind_of(step->kind == STEP_COPY ? from : to)->unmapped,
            "memory of this kind cannot be mapped");
    if (step->kind != STEP_COPY) {
        require(t, !buffer_is_hosts_own(to), "only a copy can go to the host's own memory");
        return;
    }
    require(t, !buffer_is_hosts_own(to) || !buffer_is_hosts_own(from),
            "a copy stays within the host's own memory");
    require(t,
            !(buffer_is_shared(to) && buffer_is_object(from)) &&
                !(buffer_is_object(to) && buffer_is_shared(from)),
            "a copy is between shared virtual memory and a buffer");
    require(t, step->manner != TRIAL_BY_MAPPING || (buffer_is_hosts_own(to) && !step->transfer.box),
            "a copy by mapping must go to the host's own memory, and have no box");
}

static void check_arguments(const struct trial *t, const struct step *step)
{
    const struct launch *l = &step->launch;

    for (const struct argument *a = l->arguments; a < l->arguments + l->argument_count; a++) {
        const struct buffer *b =
            a->kind == ARGUMENT_BUFFER ? &t->draft->c->buffers[a->buffer] : NULL;

        require(t, !b || !buffer_is_hosts_own(b), "a kernel is given the host's own memory");
        require(t, !b || is_linear(b) || (!a->bytes && !a->is_store),
                "an image or a pipe has no parts, and is made from no buffer");
        require(t,
                step->manner != TRIAL_IN_OWN_THREAD ||
                    (!a->kept && (!b || (!buffer_has_address(b) && !a->bytes))),
                "a thread must set all its arguments, and takes only whole objects");
        require(t,
                step->manner != TRIAL_UPDATING || !b || (!buffer_has_address(b) && !a->bytes) ||
                    buffer_is_shared(b),
                "an update takes only whole objects, and shared memory");
    }
}

static size_t openings_of(const struct test_case *c, size_t gate)
{
    size_t openings = 0;

    for (size_t i = gate; i < c->step_count; i++)
        openings += c->steps[i].kind == STEP_OPEN_GATE && c->steps[i].subject == gate;
    return openings;
}

void check_steps(const struct trial *t)
{
    const struct test_case *c = t->draft->c;
    bool replayed = false;
    int shut = 0;

    FOR_EACH_BUFFER(b, c) {
        const enum handle handle = memory_kind_of(b)->handle;

        require(t,
                (handle == HANDLE_PIPE) == (b->packet_bytes > 0) &&
                    (b->image || handle != HANDLE_IMAGE),
                "a buffer is placed as a pipe or an image, or a pipe as something else");
        require(t,
                !b->image || (handle == HANDLE_IMAGE && b->image->type != TRIAL_1D_BUFFER) ||
                    (handle == HANDLE_OBJECT &&
                     (b->image->type == TRIAL_1D_BUFFER || b->image->type == TRIAL_2D)),
                "an image of this type cannot be in this kind of memory");
    }
    for (size_t i = 0; i < c->step_count; i++) {
        const struct step *step = &c->steps[i];
        bool blocks = step->kind == STEP_HOST_WAIT || step->manner == TRIAL_BY_MAPPING ||
                      step->manner == TRIAL_IN_OWN_THREAD || (step->forms & TRIAL_BLOCKING);

        require(t, step->kind != STEP_GATE || openings_of(c, i) == 1,
                "every gate must be opened once");
        shut += (step->kind == STEP_GATE) - (step->kind == STEP_OPEN_GATE);
        require(t, !blocks || !shut, "the host would wait while a gate is shut");
        replayed |= step->kind == STEP_REPLAY;
        require(t, !replayed || step->manner != TRIAL_RECORDED,
                "a launch is recorded after a replay");
        require(t, replayed || step->manner != TRIAL_UPDATING,
                "a launch is updated before the first replay");
        require(t, !step->status_count || step->manner == TRIAL_PLAINLY,
                "only a plain step can expect an error");
        check_waits(t, step);
        if (step_is_transfer(step))
            check_transfer(t, step);
        else if (step->kind == STEP_LAUNCH)
            check_arguments(t, step);
    }
}
