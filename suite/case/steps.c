/* What a body calls for more than launches from one source on one queue. */
#include "suite/case/describe.h"

static void require(const struct trial *t, bool holds, const char *mistake)
{
    if (!holds)
        fatal("%s: %s", t->test->name, mistake);
}

size_t trial_add_program(struct trial *t, const char *file, const char *options)
{
    struct test_case *c = t->draft->c;

    require(t, c->program_count < TRIAL_MOST_PROGRAMS, "a case has at most 4 programs");
    APPEND(c->programs, c->program_count, (struct program){ .options = options });
    trial_add_unit(t, c->program_count - 1, file);
    return c->program_count - 1;
}

void trial_add_unit(struct trial *t, size_t program, const char *file)
{
    struct test_case *c = t->draft->c;

    require(t, program < c->program_count, "a unit is added to a program that is not there");
    struct program *p = &c->programs[program];
    APPEND(p->units, p->unit_count, (struct unit){ .file = file });
    c->needs |= p->unit_count > 1 ? NEED(LINKER) : 0;
}

size_t trial_add_queue(struct trial *t, bool out_of_order)
{
    struct test_case *c = t->draft->c;

    APPEND(c->out_of_order, c->queue_count, out_of_order);
    c->needs |= out_of_order ? NEED(OUT_OF_ORDER) : 0;
    return c->queue_count - 1;
}

struct step *add_step(struct trial *t, enum step_kind kind)
{
    struct test_case *c = t->draft->c;
    struct step step = { .kind = kind };

    if (c->step_count) {
        step.program = latest_step(t)->program;
        step.queue = latest_step(t)->queue;
    }
    APPEND(c->steps, c->step_count, step);
    return latest_step(t);
}

size_t trial_step(const struct trial *t)
{
    require(t, t->draft->c->step_count > 0, "the case has no step yet");
    return t->draft->c->step_count - 1;
}

struct step *latest_step(const struct trial *t)
{
    return &t->draft->c->steps[trial_step(t)];
}

static struct buffer *find_range(struct trial *t, const char *name, size_t first, size_t count)
{
    struct buffer *b = find_buffer(t, name);

    require(t, count > 0 && first < b->count && count <= b->count - first,
            "a transfer is empty, or goes past the end of its buffer");
    return b;
}

static struct transfer *add_transfer(struct trial *t, enum step_kind kind, const struct buffer *to,
                                     size_t first, size_t count)
{
    struct transfer *transfer = &add_step(t, kind)->transfer;

    transfer->to = (size_t)(to - t->draft->c->buffers);
    transfer->to_offset = first * type_size(to->type);
    transfer->bytes = count * type_size(to->type);
    return transfer;
}

size_t trial_write(struct trial *t, const char *to, size_t first, size_t count, const void *values)
{
    const struct buffer *b = find_range(t, to, first, count);
    struct transfer *transfer = add_transfer(t, STEP_WRITE, b, first, count);
    const void *copy = keep_copy(t, values, transfer->bytes);

    transfer->values = (struct array){ b->name, b->type, count, copy, copy };
    return trial_step(t);
}

size_t trial_copy(struct trial *t, const char *to, size_t to_first, const char *from,
                  size_t from_first, size_t count)
{
    const struct buffer *target = find_range(t, to, to_first, count),
                        *origin = find_range(t, from, from_first, count);
    struct transfer *transfer = add_transfer(t, STEP_COPY, target, to_first, count);

    require(t, target->type == origin->type, "a copy is between buffers of two types");
    transfer->from = (size_t)(origin - t->draft->c->buffers);
    transfer->from_offset = from_first * type_size(origin->type);
    return trial_step(t);
}

size_t trial_gate(struct trial *t)
{
    add_step(t, STEP_GATE);
    return trial_step(t);
}

size_t trial_open_gate(struct trial *t, size_t gate)
{
    const struct test_case *c = t->draft->c;

    require(t, gate < c->step_count && c->steps[gate].kind == STEP_GATE,
            "a step is opened that is not a gate");
    add_step(t, STEP_OPEN_GATE)->gate = gate;
    return trial_step(t);
}

void check_steps(const struct trial *t)
{
    const struct test_case *c = t->draft->c;

    for (size_t i = 0; i < c->step_count; i++) {
        const struct step *step = &c->steps[i];
        size_t openings = 0;

        for (size_t k = i; step->kind == STEP_GATE && k < c->step_count; k++)
            openings += c->steps[k].kind == STEP_OPEN_GATE && c->steps[k].gate == i;
        require(t, step->kind != STEP_GATE || openings == 1, "every gate must be opened once");
        require(t,
                step->kind != STEP_COPY || buffer_is_shared(&c->buffers[step->transfer.to]) ==
                                               buffer_is_shared(&c->buffers[step->transfer.from]),
                "a copy is between shared virtual memory and a buffer");
    }
}

void trial_use_program(struct trial *t, size_t program)
{
    require(t, program < t->draft->c->program_count, "a step uses a program that is not there");
    latest_step(t)->program = program;
}

void trial_use_queue(struct trial *t, size_t queue)
{
    require(t, queue < t->draft->c->queue_count, "a step uses a queue that is not there");
    latest_step(t)->queue = queue;
}

void trial_wait_for(struct trial *t, size_t earlier_step)
{
    const struct step *steps = t->draft->c->steps;
    struct step *step = latest_step(t);

    require(t, step->kind < STEP_GATE, "only a launch or a transfer can wait");
    require(t,
            earlier_step < trial_step(t) && steps[earlier_step].kind != STEP_OPEN_GATE &&
                !steps[earlier_step].status_count,
            "a step can wait only for an earlier gate, or a launch or transfer that succeeds");
    APPEND(step->waits, step->wait_count, earlier_step);
}

void trial_expect_status(struct trial *t, int32_t status)
{
    struct step *step = latest_step(t);

    require(t, step->kind < STEP_GATE && status < 0 && step->status_count < TRIAL_MOST_STATUSES,
            "a launch or a transfer can expect up to 4 error codes, each below 0");
    step->statuses[step->status_count++] = status;
}

void trial_place(struct trial *t, const char *name, enum trial_memory_kind kind)
{
    static const uint64_t needs[] = { [TRIAL_SVM_COARSE] = NEED(SVM_COARSE),
                                      [TRIAL_SVM_FINE] = NEED(SVM_FINE),
                                      [TRIAL_SVM_SYSTEM] = NEED(SVM_SYSTEM) };

    require(t, (size_t)kind < COUNT(needs), "there is no such kind of memory");
    find_buffer(t, name)->kind = kind;
    t->draft->c->needs |= needs[kind];
}

void trial_expect_line(struct trial *t, const char *line)
{
    struct test_case *c = t->draft->c;
    const char *earlier = c->oracle.lines ? c->oracle.lines : "";

    require(t, *line && !strchr(line, '\n'), "an expected line is empty, or holds a newline");
    c->oracle.lines = case_keep(c, format_string("%s%s\n", earlier, line));
}
