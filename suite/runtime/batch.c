#include "suite/runtime/batch.h"

#include "suite/runtime/runtime.h"

/* Each buffer may also be moved up to the alignment, which is at most a guard's size. */
static size_t bytes_of(const struct test_case *c, const struct device *device)
{
    size_t bytes = 0;

    FOR_EACH_BUFFER(b, c)
        bytes += buffer_bytes(b) + 3 * guard_bytes(device);
    return bytes;
}

static bool is_plain_launch(const struct step *step)
{
    return step->kind == STEP_LAUNCH && step->manner == TRIAL_PLAINLY && !step->queue &&
           !step->wait_count && !step->status_count && !step->launch.reached_count &&
           !step->launch.above_limit;
}

static bool is_plain(const struct test_case *c)
{
    bool plain = !c->skip && c->step_count && c->queue_count == 1 && c->program_count == 1 &&
                 c->programs->unit_count == 1 && !c->programs->keeps_state &&
                 !c->programs->constant_count && !c->oracle.measure && !c->oracle.lines &&
                 !caps_have(c->needs, NEED(DEVICE_ENQUEUE));

    for (size_t i = 0; i < c->step_count; i++)
        plain &= is_plain_launch(&c->steps[i]);
    FOR_EACH_BUFFER(b, c)
        plain &= b->kind == TRIAL_BUFFER && !b->mapped && !b->image;
    return plain;
}

static bool have_one_program(const struct test_case *a, const struct test_case *b)
{
    const struct unit *x = a->programs->units, *y = b->programs->units;

    return same_string(x->how.options, y->how.options) && same_string(x->source, y->source) &&
           same_string(a->programs->first_options, b->programs->first_options);
}

bool case_batch_admits(const struct case_batch *batch, const struct test_case *c,
                       const struct device *device)
{
    return device_is_guarded(device) && is_plain(c) &&
           batch->bytes + bytes_of(c, device) <= MIN(BATCH_BYTES, device->max_buffer) &&
           (!batch->count || have_one_program(batch->members[0], c));
}

void case_batch_add(struct case_batch *batch, struct test_case *c, const struct device *device)
{
    APPEND(batch->members, batch->count, c);
    batch->bytes += bytes_of(c, device);
    FOR_EACH_BUFFER(b, c)
        b->got = case_keep(c, allocate(buffer_bytes(b), 1));
}

static void add_member(struct test_case *all, const struct test_case *c, size_t member)
{
    for (const struct step *own = c->steps; own < c->steps + c->step_count; own++) {
        struct step step = *own;
        struct launch *l = &step.launch;

        step.member = member;
        l->arguments = allocate(l->argument_count, sizeof *l->arguments);
        for (size_t i = 0; i < l->argument_count; i++) {
            l->arguments[i] = own->launch.arguments[i];
            l->arguments[i].buffer += all->buffer_count;
        }
        APPEND(all->steps, all->step_count, step);
    }
    FOR_EACH_BUFFER(b, c) {
        APPEND(all->buffers, all->buffer_count, *b);
        all->buffers[all->buffer_count - 1].member = member;
    }
}

/* The host waits for each member in turn, so that a hang is put down to the one that has it. Only
 * the first wait takes long. */
static void add_waits(struct test_case *all, const struct case_batch *batch)
{
    for (size_t m = 0, launches = 0; m < batch->count; m++) {
        size_t *last = allocate(1, sizeof *last);

        launches += batch->members[m]->step_count;
        *last = launches - 1;
        APPEND(
            all->steps, all->step_count,
            (struct step){ .kind = STEP_HOST_WAIT, .waits = last, .wait_count = 1, .member = m });
    }
}

struct test_case *case_batch_whole(const struct case_batch *batch)
{
    const struct test_case *first = batch->members[0];
    struct test_case *all = allocate(1, sizeof *all);

    *all = (struct test_case){ .name = first->name, .queue_count = 1, .is_batch = true };
    for (size_t m = 0; m < batch->count; m++)
        add_member(all, batch->members[m], m);
    add_waits(all, batch);
    return all;
}

void case_batch_free(struct case_batch *batch)
{
    while (batch->count)
        case_free(batch->members[--batch->count]);
    free(batch->members);
    *batch = (struct case_batch){ 0 };
}
