/* order: commands that depend on each other. A gate holds the earlier one back, so that a later one
 * which does not wait for it gets ahead, and changes the answer. */
#include "suite/tests/chains.h"

enum command { LAUNCH, WRITE, FILL, COPY_IN, COPY_OUT, READ, COMMANDS };

struct parameters {
    bool out_of_order;
    bool same_queue;  /* for the earlier and the later command */
    bool barrier;     /* or else a marker */
    bool same_kernel; /* in a command buffer and outside it */
    bool listed;      /* the marker or the barrier has a wait list */
};

struct chains {
    struct chain x, y, host;
};

/* Step 0 is over when this returns, so that the kernel is ready and nothing else is under way. */
static struct chains begin(struct trial *t)
{
    struct chains c = { idle_chain(t, "x"), idle_chain(t, "y"), idle_chain(t, "host") };

    trial_place(t, "host", TRIAL_HOST_ONLY);
    give_chain(t, c.x);
    trial_host_wait(t);
    return c;
}

static size_t add_queue(struct trial *t)
{
    return trial_add_queue(t, PARAMETERS(t)->out_of_order);
}

/* Puts the latest step into this queue, behind that step. Returns the latest step. */
static size_t after(struct trial *t, size_t queue, size_t earlier)
{
    trial_use_queue(t, queue);
    trial_wait_for(t, earlier);
    return trial_step(t);
}

/* A command that reads or writes x. */
static void add_command(struct trial *t, const struct chains *c, enum command command)
{
    if (command == LAUNCH)
        advance(t, c->x);
    else if (command == WRITE)
        overwrite(t, c->x);
    else if (command == FILL)
        fill(t, c->x);
    else if (command == COPY_IN)
        copy(t, c->x, c->y);
    else
        copy(t, command == READ ? c->host : c->y, c->x);
}

/* A launch and another command, in either order. Each such pair has a gate and a buffer of its own.
 */
static void pairs(struct trial *t)
{
    const struct parameters *p = PARAMETERS(t);
    struct chains all[2 * COMMANDS];
    size_t gates[COUNT(all)];

    for (size_t i = 1; i < COUNT(all); i++)
        all[i] = (struct chains){ idle_chain(t, numbered(t, "x", i)),
                                  idle_chain(t, numbered(t, "y", i)),
                                  { NULL, NULL } };
    for (size_t i = 2 * (size_t)READ; i < COUNT(all); i++) {
        all[i].host = all[i].y;
        trial_place(t, all[i].y.name, TRIAL_HOST_ONLY);
    }
    begin(t);
    size_t first = add_queue(t), second = p->same_queue ? first : add_queue(t);
    for (size_t i = 1; i < COUNT(all); i++) {
        gates[i] = trial_gate(t);
        add_command(t, &all[i], i % 2 ? LAUNCH : (enum command)(i / 2));
        size_t earlier = after(t, first, gates[i]);
        add_command(t, &all[i], i % 2 ? (enum command)(i / 2) : LAUNCH);
        trial_use_queue(t, second);
        if (p->out_of_order || !p->same_queue)
            trial_wait_for(t, earlier);
        trial_open_gate(t, gates[i]);
    }
}

#define LONG_LIST 9

/* Of all that the last launch waits for, the first, a middle and the last are late in turn. */
static void long_list(struct trial *t)
{
    struct chains c = begin(t);
    size_t slow = add_queue(t), quick = add_queue(t), waiting = add_queue(t), last = 0;

    for (size_t late = 0; late < LONG_LIST; late += LONG_LIST / 2) {
        size_t gate = trial_gate(t), awaited[LONG_LIST];

        for (size_t i = 0; i < LONG_LIST; i++) {
            if (i == late) {
                advance(t, c.x);
                trial_wait_for(t, last);
                awaited[i] = after(t, slow, gate);
            } else {
                awaited[i] = trial_marker(t);
                trial_use_queue(t, quick);
            }
        }
        last = advance(t, c.x);
        for (size_t i = 0; i < LONG_LIST; i++)
            after(t, waiting, awaited[i]);
        trial_open_gate(t, gate);
    }
}

/* Two launches wait for one, and a fourth for both. */
static void diamond(struct trial *t)
{
    struct chain z = idle_chain(t, "z");
    struct chains c = begin(t);
    size_t left = add_queue(t), right = PARAMETERS(t)->same_queue ? left : add_queue(t);
    size_t first_gate = trial_gate(t), second_gate = trial_gate(t);

    advance(t, c.x);
    size_t top = after(t, left, first_gate);
    combine(t, c.y, c.x);
    size_t near = after(t, left, top);
    combine(t, z, c.x);
    trial_wait_for(t, second_gate);
    size_t far = after(t, right, top);
    combine(t, c.y, z);
    trial_wait_for(t, near);
    after(t, left, far);
    trial_open_gate(t, draw(t, "second first", 0, 1) ? second_gate : first_gate);
    trial_open_gate(t, draw(t, "second first", 0, 1) ? first_gate : second_gate);
}

static void round_the_queues(struct trial *t)
{
    struct chains c = begin(t);
    size_t queues[] = { add_queue(t), add_queue(t), 0 }, gate = trial_gate(t), last = gate;

    for (uint32_t i = 0, count = draw(t, "launches", 2, 12); i < count; i++) {
        advance(t, c.x);
        last = after(t, queues[i % COUNT(queues)], last);
    }
    trial_open_gate(t, gate);
}

/* Without a list, a marker or a barrier waits for all that is before it in its queue. A later
 * command must wait for a barrier even if it does not say so, and so it must for a marker in a
 * queue that is in order. */
static void across(struct trial *t)
{
    const struct parameters *p = PARAMETERS(t);
    struct chains c = begin(t);
    size_t own = add_queue(t), other = add_queue(t), gate = trial_gate(t);

    advance(t, c.x);
    size_t earlier = after(t, p->listed ? other : own, gate);
    advance(t, c.y);
    trial_use_queue(t, own);
    size_t between = p->barrier ? trial_barrier(t) : trial_marker(t);
    if (p->listed)
        trial_wait_for(t, earlier);
    advance(t, c.x);
    if (!p->same_queue)
        after(t, p->listed ? 0 : other, between);
    trial_open_gate(t, gate);
}

/* One gate is open before anything waits for it, and another is named twice in one list. */
static void odd_gates(struct trial *t)
{
    struct chains c = begin(t);
    size_t first = add_queue(t), second = add_queue(t), open = trial_gate(t);

    trial_open_gate(t, open);
    size_t gate = trial_gate(t);
    advance(t, c.x);
    trial_wait_for(t, gate);
    trial_wait_for(t, open);
    size_t earlier = after(t, first, gate);
    advance(t, c.x);
    trial_wait_for(t, earlier);
    after(t, second, open);
    trial_open_gate(t, gate);
}

/* There is no gate here: the earlier launch is a long one. */
static void host_waits(struct trial *t)
{
    struct chains c = begin(t);
    size_t first = add_queue(t), second = add_queue(t);

    for (int turn = 0; turn < 2; turn++) {
        next_launch(t, "advance_often", t->shape);
        trial_use_queue(t, first);
        pass_buffer(t, "x");
        uint32_t k = add_addend(t);
        ref_advance_often(c.x.want, t->shape.items, k, argument_u32(t, "rounds", 30000));
        size_t slow = trial_step(t);
        trial_host_wait(t);
        if (PARAMETERS(t)->listed)
            trial_wait_for(t, slow);
        advance(t, c.x);
        trial_use_queue(t, second);
        trial_host_wait(t);
    }
}

/* The host waits in each way for a launch, and for its gate, while another thread has yet to open
 * that. */
static void host_waits_at_gate(struct trial *t)
{
    enum { FOR_THE_GATE, FOR_THE_LAUNCH, FOR_THE_QUEUE, FOR_A_MAPPING, WAYS };
    struct chains c = begin(t);
    size_t first = add_queue(t), second = add_queue(t);

    for (int way = 0; way < WAYS; way++) {
        size_t gate = trial_gate(t);

        advance(t, c.x);
        size_t held = after(t, first, gate);
        trial_open_gate(t, gate);
        trial_set_manner(t, TRIAL_IN_OWN_THREAD);
        if (way == FOR_A_MAPPING) {
            copy(t, c.host, c.x);
            trial_set_manner(t, TRIAL_BY_MAPPING);
        }
        trial_host_wait(t);
        if (way < FOR_THE_QUEUE)
            trial_wait_for(t, way == FOR_THE_GATE ? gate : held);
        advance(t, c.x);
        trial_use_queue(t, way == FOR_THE_GATE ? first : second);
        trial_host_wait(t);
    }
}

static void in_threads(struct trial *t)
{
    struct chain chains[4];

    for (size_t i = 0; i < COUNT(chains); i++)
        chains[i] = idle_chain(t, numbered(t, "x", i));
    begin(t);
    for (size_t i = 0; i < COUNT(chains); i++) {
        next_launch(t, "advance", t->shape);
        trial_set_manner(t, TRIAL_IN_OWN_THREAD);
        trial_use_queue(t, PARAMETERS(t)->same_queue ? 0 : add_queue(t));
        pass_buffer(t, chains[i].name);
        uint32_t k = add_addend(t);
        for (int launch = 0; launch < TRIAL_THREAD_LAUNCHES; launch++)
            ref_advance(chains[i].want, t->shape.items, k);
    }
}

/* Two launches are recorded, and replayed three times between others. With `same_kernel`, those
 * others set the arguments of a recorded kernel anew. A command buffer that is still under way may
 * not be enqueued again. */
static void replayed(struct trial *t)
{
    struct chains c = begin(t);
    size_t n = t->shape.items, other = add_queue(t);
    bool same_kernel = PARAMETERS(t)->same_kernel;

    next_launch(t, same_kernel ? "advance" : "advance_often", t->shape);
    trial_set_manner(t, TRIAL_RECORDED);
    pass_buffer(t, "x");
    uint32_t first = add_addend(t);
    if (!same_kernel)
        argument_u32(t, "rounds", 2);
    next_launch(t, "combine", t->shape);
    trial_set_manner(t, TRIAL_RECORDED);
    pass_buffer(t, "y");
    pass_buffer(t, "x");
    uint32_t second = add_addend(t);
    for (int turn = 0; turn < 3; turn++) {
        bool gated = PARAMETERS(t)->listed;
        size_t gate = gated ? trial_gate(t) : 0, earlier = advance(t, c.x);

        if (gated)
            after(t, other, gate);
        size_t replay = trial_replay(t);
        if (gated)
            after(t, 0, earlier);
        if (same_kernel)
            ref_advance(c.x.want, n, first);
        else
            ref_advance_often(c.x.want, n, first, 2);
        ref_combine(c.y.want, c.x.want, n, second);
        advance(t, c.y);
        if (gated) {
            after(t, other, replay);
            trial_open_gate(t, gate);
        }
        trial_host_wait(t);
    }
}

/* Each launch reads what the last group of the one before wrote, so the two may not overlap. */
static void in_any_shape(struct trial *t)
{
    struct chain chains[] = { idle_chain(t, "x"), idle_chain(t, "y") };

    for (size_t turn = 0; turn < 3; turn++) {
        struct chain to = chains[turn % 2], from = chains[1 - turn % 2];

        if (turn)
            next_launch(t, t->test->entry, t->shape);
        pass_buffer(t, to.name);
        pass_buffer(t, from.name);
        ref_reverse(to.want, from.want, t->shape.items, add_addend(t));
    }
}

/* The host's launch counts as done only when its children are. */
static void with_children(struct trial *t)
{
    size_t n = t->shape.items;
    uint32_t *wanted = trial_memory(t, n, sizeof *wanted);

    memcpy(wanted, input_u32(t, "x", n), n * sizeof *wanted);
    updated_freely(t, "x");
    scratch(t, "refused", U32, 1);
    uint32_t k = argument_u32(t, "k", draw(t, "k", 1, 999));
    ref_advance(wanted, n, k);
    ref_advance(wanted, n, k + 1);
    facts(t, "wanted", U32, n, wanted);
    CHECK_WITH(t, "reference/steps.c", check_children);
}

#define ROW(name_, body_, spec_, needs_, ...)                                                      \
    {                                                                                              \
        .name = name_, .kernel = "steps.cl", .entry = "advance", .body = body_,                    \
        .spec = "OpenCL API 3.0, " spec_, .needs = NEED(C12) | (needs_), __VA_ARGS__               \
    }
/* A gate stays shut for some milliseconds, and the number of groups does not matter here. */
#define ONCE .shapes = SHAPE_ONE_GROUP, OF_SIX
#define EVENTS "Event Objects"
#define ANY_ORDER "Out-of-order Execution of Kernels and Memory Object Commands"
#define MARKERS "Markers, Barriers and Waiting for Events"
#define IN_ORDER(name, body, spec, ...)                                                            \
    ROW(name, body, spec, 0, ONCE, WITH(.out_of_order = false, __VA_ARGS__))
#define UNORDERED(name, body, spec, ...)                                                           \
    ROW(name, body, spec, NEED(OUT_OF_ORDER), ONCE, WITH(.out_of_order = true, __VA_ARGS__))
#define CHILDREN(name_, entry_)                                                                    \
    {                                                                                              \
        .name = name_, .kernel = "order/children.cl", .entry = entry_, .body = with_children,      \
        .spec = "OpenCL C 3.0, Enqueuing Kernels", .needs = NEED(DEVICE_ENQUEUE), ONE_SMALL_SIZE   \
    }

static const struct test tests[] = {
    IN_ORDER("order/pairs/in-order", pairs, "Command-Queues", .same_queue = true),
    IN_ORDER("order/pairs/two-queues", pairs, EVENTS, .same_queue = false),
    UNORDERED("order/pairs/out-of-order", pairs, ANY_ORDER, .same_queue = true),
    UNORDERED("order/pairs/two-out-of-order", pairs, ANY_ORDER, .same_queue = false),
    ROW("order/events/round-the-queues", round_the_queues, EVENTS, 0, OF_SIX, .flags = TEST_SMOKE),
    IN_ORDER("order/events/long-list", long_list, EVENTS, .listed = true),
    UNORDERED("order/events/long-list-out-of-order", long_list, ANY_ORDER, .listed = true),
    IN_ORDER("order/events/diamond", diamond, EVENTS, .same_queue = false),
    UNORDERED("order/events/diamond-out-of-order", diamond, ANY_ORDER, .same_queue = true),
    IN_ORDER("order/events/open-and-doubled", odd_gates, EVENTS, .listed = true),
    IN_ORDER("order/marker/in-order/all-before", across, MARKERS, .listed = false),
    IN_ORDER("order/marker/in-order/listed", across, MARKERS, .listed = true),
    IN_ORDER("order/marker/in-order/holds-back", across, MARKERS, .listed = true,
             .same_queue = true),
    UNORDERED("order/marker/out-of-order/all-before", across, MARKERS, .listed = false),
    UNORDERED("order/marker/out-of-order/listed", across, MARKERS, .listed = true),
    IN_ORDER("order/barrier/in-order/all-before", across, MARKERS, .barrier = true),
    IN_ORDER("order/barrier/in-order/listed", across, MARKERS, .barrier = true, .listed = true,
             .same_queue = true),
    UNORDERED("order/barrier/out-of-order/all-before", across, MARKERS, .barrier = true,
              .same_queue = true),
    UNORDERED("order/barrier/out-of-order/listed", across, MARKERS, .barrier = true, .listed = true,
              .same_queue = true),
    UNORDERED("order/barrier/out-of-order/awaited", across, MARKERS, .barrier = true),
    IN_ORDER("order/host/finish", host_waits, "Flush and Finish", .listed = false),
    IN_ORDER("order/host/wait-for-events", host_waits, EVENTS, .listed = true),
    UNORDERED("order/host/finish-out-of-order", host_waits, "Flush and Finish", .listed = false),
    IN_ORDER("order/host/at-a-gate", host_waits_at_gate, EVENTS, .listed = true),
    ROW("order/threads/own-queues", in_threads, "Multiple Host Threads", 0, OF_SIX),
    ROW("order/threads/one-queue", in_threads, "Multiple Host Threads", 0, OF_SIX,
        WITH(.same_queue = true)),
    ROW("order/command-buffer/replayed", replayed, "Command-Buffers", NEED(COMMAND_BUFFER), OF_SIX),
    ROW("order/command-buffer/arguments-set-again", replayed, "Command-Buffers",
        NEED(COMMAND_BUFFER), ONCE, WITH(.same_kernel = true)),
    ROW("order/command-buffer/between-events", replayed, "Command-Buffers", NEED(COMMAND_BUFFER),
        ONCE, WITH(.listed = true)),
    { .name = "order/every-shape",
      .kernel = "steps.cl",
      .entry = "reverse",
      .body = in_any_shape,
      .spec = "OpenCL API 3.0, Command-Queues",
      .needs = NEED(C12),
      .shapes = SHAPES_UNIFORM,
      .sizes = EVERY_CLASS },
    CHILDREN("order/children/after-parent", "after_parent"),
    CHILDREN("order/children/by-events", "by_events"),
    CHILDREN("order/children/by-marker", "by_marker"),
    CHILDREN("order/children/local-memory", "with_local_memory"),
};

const struct family order_family = { .tests = tests, .count = COUNT(tests) };
