/* What a body calls for queues, and for steps other than launches. */
#include "suite/case/describe.h"

#define LARGEST_PATTERN 128

size_t trial_add_queue(struct trial *t, bool out_of_order)
{
    struct test_case *c = t->draft->c;

    APPEND(c->out_of_order, c->queue_count, out_of_order);
    case_need(c, out_of_order ? NEED(OUT_OF_ORDER) : 0);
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

size_t trial_fill(struct trial *t, const char *to, size_t first, size_t count, const void *pattern,
                  size_t pattern_count)
{
    const struct buffer *b = find_range(t, to, first, count);
    size_t bytes = pattern_count * type_size(b->type);

    require(t,
            bytes && LARGEST_PATTERN % bytes == 0 && first % pattern_count == 0 &&
                count % pattern_count == 0,
            "a pattern is no power of two up to 128 bytes, or does not divide its range");
    /* A pattern may be as large as the device's largest type. */
    case_need(t->draft->c, bytes == LARGEST_PATTERN ? NEED(INT64) : 0);
    const void *copy = keep_copy(t, pattern, bytes);
    add_transfer(t, STEP_FILL, b, first, count)->values =
        (struct array){ b->name, b->type, pattern_count, copy, copy };
    return trial_step(t);
}

size_t trial_copy(struct trial *t, const char *to, size_t to_first, const char *from,
                  size_t from_first, size_t count)
{
    const struct buffer *target = find_range(t, to, to_first, count),
                        *origin = find_range(t, from, from_first, count);
    struct transfer *transfer = add_transfer(t, STEP_COPY, target, to_first, count);

    require(t, target->type == origin->type, "a copy is between buffers of two types");
    transfer->from = buffer_index(t, from);
    transfer->from_offset = from_first * type_size(origin->type);
    return trial_step(t);
}

struct pitches pitches_of(const uint32_t size[3], struct trial_box_side side, size_t unit)
{
    const uint64_t row = side.row_pitch ? side.row_pitch : (uint64_t)size[0] * unit;

    return (struct pitches){ row, side.slice_pitch ? side.slice_pitch : row * size[1] };
}

static bool box_fits(const struct trial_box *box, struct trial_box_side side,
                     const struct buffer *b)
{
    const struct pitches p = pitches_of(box->size, side, 1);

    return !buffer_is_shared(b) && p.row && p.slice >= box->size[1] * p.row &&
           p.slice % p.row == 0 && p.row >= box->size[0] && box->size[0] && box->size[1] &&
           box->size[2] &&
           (side.origin[2] + box->size[2] - 1) * p.slice +
                   (side.origin[1] + box->size[1] - 1) * p.row + side.origin[0] + box->size[0] <=
               buffer_bytes(b);
}

size_t trial_copy_box(struct trial *t, const char *to, const char *from,
                      const struct trial_box *box)
{
    const struct buffer *target = find_range(t, to, 0, 1), *origin = find_range(t, from, 0, 1);

    require(
        t, target != origin && box_fits(box, box->to, target) && box_fits(box, box->from, origin),
        "a box is empty, does not fit its pitches or its buffers, or is in shared virtual memory");
    trial_copy(t, to, 0, from, 0, 1);
    latest_step(t)->transfer.box = keep_copy(t, box, sizeof *box);
    return trial_step(t);
}

size_t trial_copy_on_host(struct trial *t, const char *to, const char *from)
{
    const struct buffer *target = find_buffer(t, to), *origin = find_buffer(t, from);

    require(t,
            buffer_is_hosts_own(target) && buffer_is_hosts_own(origin) && target != origin &&
                buffer_bytes(target) == buffer_bytes(origin),
            "the host copies only between two buffers of its own that have one size");
    add_transfer(t, STEP_HOST_COPY, target, 0, target->count)->from = buffer_index(t, from);
    return trial_step(t);
}

size_t trial_write_address(struct trial *t, const char *to, size_t to_first, const char *of,
                           size_t of_first)
{
    const struct buffer *target = find_range(t, to, to_first, 1),
                        *origin = find_range(t, of, of_first, 1);
    struct transfer *transfer = add_transfer(t, STEP_WRITE_ADDRESS, target, to_first, 1);

    require(t, target->type == U64 && buffer_has_address(target) && buffer_has_address(origin),
            "an address is of memory that has none, or does not go to such memory of type U64");
    transfer->from = buffer_index(t, of);
    transfer->from_offset = of_first * type_size(origin->type);
    return trial_step(t);
}

static size_t add_plain_step(struct trial *t, enum step_kind kind, uint64_t needs)
{
    case_need(t->draft->c, needs);
    add_step(t, kind);
    return trial_step(t);
}

size_t trial_marker(struct trial *t)
{
    return add_plain_step(t, STEP_MARKER, NEED(C12));
}

size_t trial_barrier(struct trial *t)
{
    return add_plain_step(t, STEP_BARRIER, NEED(C12));
}

size_t trial_replay(struct trial *t)
{
    require(t, case_has_manner(t->draft->c, TRIAL_RECORDED), "nothing was recorded to replay");
    return add_plain_step(t, STEP_REPLAY, 0);
}

size_t trial_host_wait(struct trial *t)
{
    return add_plain_step(t, STEP_HOST_WAIT, 0);
}

size_t trial_query(struct trial *t, enum trial_query query, const char *to, size_t first)
{
    struct test_case *c = t->draft->c;
    size_t launch = 0;

    FOR_EACH_LAUNCH(step, c)
        launch = (size_t)(step - c->steps);
    size_t count = query == TRIAL_REQUIRED_GROUP_SIZE    ? 3
                   : query == TRIAL_SUGGESTED_GROUP_SIZE ? c->steps[launch].launch.shape.dims
                                                         : 1;
    const struct buffer *b = find_range(t, to, first, count);
    require(t, b->kind == TRIAL_HOST_ONLY && b->type == TRIAL_SIZE_TYPE,
            "an answer needs a buffer of TRIAL_SIZE_TYPE that is TRIAL_HOST_ONLY");
    add_transfer(t, STEP_QUERY, b, first, count);
    latest_step(t)->subject = launch;
    latest_step(t)->query = query;
    case_need(c, query == TRIAL_SUGGESTED_GROUP_SIZE  ? NEED(SUGGESTED_SIZE)
                 : query == TRIAL_REQUIRED_GROUP_SIZE ? 0
                                                      : NEED(API_2_1) | NEED(SUB_GROUPS));
    return trial_step(t);
}

size_t trial_gate(struct trial *t)
{
    return add_plain_step(t, STEP_GATE, 0);
}

size_t trial_open_gate(struct trial *t, size_t gate)
{
    const struct test_case *c = t->draft->c;

    require(t, gate < c->step_count && c->steps[gate].kind == STEP_GATE,
            "a step is opened that is not a gate");
    add_step(t, STEP_OPEN_GATE)->subject = gate;
    return trial_step(t);
}

void trial_use_queue(struct trial *t, size_t queue)
{
    require(t, queue < t->draft->c->queue_count, "a step uses a queue that is not there");
    latest_step(t)->queue = queue;
}

/* Makes the recorded launch of its kernel the step's subject. */
static void find_updated(struct trial *t, struct step *update)
{
    const struct test_case *c = t->draft->c;

    update->subject = SIZE_MAX;
    FOR_EACH_LAUNCH(step, c)
        if (step->manner == TRIAL_RECORDED && step->program == update->program &&
            strcmp(step->launch.entry, update->launch.entry) == 0)
            update->subject = (size_t)(step - c->steps);
    require(t, update->subject != SIZE_MAX, "no launch of the kernel was recorded to update");
    need_named(t, "mutable-arguments");
    if (hash_shape(0, &update->launch.shape) !=
        hash_shape(0, &c->steps[update->subject].launch.shape))
        need_named(t, "mutable-shapes");
}

void trial_set_forms(struct trial *t, unsigned forms)
{
    latest_step(t)->forms = forms;
}

void trial_set_manner(struct trial *t, enum trial_manner manner)
{
    struct step *step = latest_step(t);

    require(t,
            manner == TRIAL_PLAINLY ||
                (manner == TRIAL_IN_OWN_THREAD && step->kind == STEP_OPEN_GATE) ||
                (manner == TRIAL_BY_MAPPING ? step->kind == STEP_WRITE || step->kind == STEP_COPY ||
                                                  step->kind == STEP_COPY_PIXELS
                                            : step->kind == STEP_LAUNCH),
            "a step is given a manner that is for another kind of step");
    step->manner = manner;
    if (manner == TRIAL_UPDATING)
        find_updated(t, step);
    case_need(t->draft->c, manner == TRIAL_CLONED     ? NEED(API_2_1)
                           : manner == TRIAL_RECORDED ? NEED(COMMAND_BUFFER)
                                                      : 0);
}

void trial_wait_for(struct trial *t, size_t earlier_step)
{
    struct step *step = latest_step(t);

    require(t, earlier_step < trial_step(t), "a step can wait only for an earlier one");
    APPEND(step->waits, step->wait_count, earlier_step);
}

void trial_expect_status(struct trial *t, int32_t status)
{
    struct step *step = latest_step(t);

    require(t,
            (step->kind == STEP_LAUNCH || step_is_transfer(step)) && status < 0 &&
                step->status_count < TRIAL_MOST_STATUSES,
            "a launch or a transfer can expect up to 4 error codes, each below 0");
    step->statuses[step->status_count++] = status;
}
