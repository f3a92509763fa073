/* order/svm, order/usm and order/device-address: each kind of memory that has an address, as the
 * host and the kernels take turns with it. */
#include "suite/tests/chains.h"

struct parameters {
    enum trial_memory_kind kind;
    unsigned forms; /* of the launch that follows stored pointers */
};

static struct chain shared_chain(struct trial *t, const char *name, size_t count)
{
    struct chain chain = { name, counters(t, name, U32, count) };

    drop_argument(t);
    trial_place(t, name, PARAMETERS(t)->kind);
    return chain;
}

static void in_turn(struct trial *t)
{
    struct chain x = shared_chain(t, "x", t->shape.items), y = shared_chain(t, "y", t->shape.items),
                 seen = idle_chain(t, "seen");
    const enum trial_manner manner =
        PARAMETERS(t)->kind == TRIAL_USM_DEVICE ? TRIAL_PLAINLY : TRIAL_BY_MAPPING;

    trial_place(t, "seen", TRIAL_HOST_ONLY);
    give_chain(t, x);
    copy(t, seen, x);
    trial_set_manner(t, manner);
    combine(t, y, x);
    if (draw(t, "odd step", 0, 1))
        advance(t, y);
    overwrite(t, x);
    trial_set_manner(t, manner);
    combine(t, y, x);
}

/* Each command of shared memory comes after a launch that is held back, and before another. */
static void behind_gate(struct trial *t, int first_turn, int last_turn)
{
    struct chain x = shared_chain(t, "x", t->shape.items), y = shared_chain(t, "y", t->shape.items),
                 z = shared_chain(t, "z", t->shape.items);
    size_t other = trial_add_queue(t, false);

    give_chain(t, x);
    for (int turn = first_turn; turn <= last_turn; turn++) {
        size_t gate = trial_gate(t), earlier = advance(t, x);

        trial_use_queue(t, 0);
        trial_wait_for(t, gate);
        size_t transfer = turn == 0 ? fill(t, x) : turn == 1 ? overwrite(t, x) : copy(t, z, x);
        trial_use_queue(t, other);
        trial_wait_for(t, earlier);
        combine(t, y, turn == 2 ? z : x);
        trial_use_queue(t, 0);
        trial_wait_for(t, transfer);
        trial_open_gate(t, gate);
    }
}

static void filled(struct trial *t)
{
    behind_gate(t, 0, 0);
}

static void copied(struct trial *t)
{
    behind_gate(t, 1, 2);
}

/* A copy that blocks must still wait for the launch that writes its source. */
static void to_an_allocation(struct trial *t)
{
    struct chain x = shared_chain(t, "x", t->shape.items), y = idle_chain(t, "y");

    trial_place(t, "y", TRIAL_SVM_COARSE);
    give_chain(t, x);
    copy(t, y, x);
    trial_set_forms(t, TRIAL_BLOCKING | TRIAL_WITH_EVENT);
}

/* The same arguments get other places of one allocation in turn. */
static void into_the_middle(struct trial *t)
{
    size_t n = t->shape.items, near = draw(t, "gap", 1, 40), far = near + n;
    struct chain x = shared_chain(t, "x", far + n);

    give_chain(t, x);
    for (int turn = 0; turn < 2; turn++) {
        size_t to = turn ? near : far, from = turn ? far : near;

        next_launch(t, "combine", t->shape);
        pass_part(t, "x", to, n);
        pass_part(t, "x", from, n);
        ref_combine(x.want + to, x.want + from, n, add_addend(t));
    }
    advance(t, x);
}

/* The same argument gets shared memory, a buffer, and shared memory again. */
static void or_a_buffer(struct trial *t)
{
    struct chain x = shared_chain(t, "x", t->shape.items), plain = idle_chain(t, "plain");

    give_chain(t, x);
    advance(t, plain);
    advance(t, x);
}

/* Pointers into the middle of two allocations, in slots of a third. */
struct stored {
    struct chain to, from;
    size_t to_first, from_first;
};

static struct stored begin_stored(struct trial *t)
{
    size_t n = t->shape.items, to_first = draw(t, "to", 0, 40), from_first = draw(t, "from", 1, 40);
    struct stored s = { shared_chain(t, "x", to_first + n), shared_chain(t, "y", from_first + n),
                        to_first, from_first };

    input_copy(t, "slots", U64, 2, NULL);
    updated_freely(t, "slots");
    trial_place(t, "slots", PARAMETERS(t)->kind);
    return s;
}

static void follow(struct trial *t, struct stored s)
{
    const enum trial_memory_kind kind = PARAMETERS(t)->kind;
    const bool of_system = kind == TRIAL_SVM_SYSTEM;

    next_launch(t,
                of_system                                            ? "through_system_slots"
                : PARAMETERS(t)->forms == TRIAL_REACHING_ALL         ? "through_any_slots"
                : kind == TRIAL_DEVICE_ADDRESS                       ? "through_addresses"
                : kind != TRIAL_SVM_COARSE && kind != TRIAL_SVM_FINE ? "through_unified_slots"
                                                                     : "through_slots",
                t->shape);
    trial_set_forms(t, PARAMETERS(t)->forms);
    pass_buffer(t, "slots");
    ref_combine(s.to.want + s.to_first, s.from.want + s.from_first, t->shape.items, add_addend(t));
    if (of_system)
        return;
    trial_reach(t, "x");
    trial_reach(t, "y");
}

static void stored_by_kernel(struct trial *t)
{
    struct stored s = begin_stored(t);

    pass_part(t, "x", s.to_first, t->shape.items);
    pass_part(t, "y", s.from_first, t->shape.items);
    follow(t, s);
}

/* The slots first get the starts of the allocations from a kernel, which the host then replaces. */
static void stored_by_host(struct trial *t)
{
    uint32_t *distances = output_u32(t, "distances", t->shape.items);

    drop_argument(t);
    struct stored s = begin_stored(t);
    pass_buffer(t, "x");
    pass_buffer(t, "y");
    trial_write_address(t, "slots", 0, "x", s.to_first);
    trial_write_address(t, "slots", 1, "y", s.from_first);
    follow(t, s);
    next_launch(t, "distance_of_slot", t->shape);
    pass_buffer(t, "slots");
    pass_buffer(t, "x");
    pass_buffer(t, "distances");
    for (size_t i = 0; i < t->shape.items; i++)
        distances[i] = (uint32_t)s.to_first;
}

/* The tests begin with one kernel and go on with different ones. All are built together. */
static const char *const followers[] = { "distance_of_slot",
                                         "through_slots",
                                         "through_system_slots",
                                         "through_unified_slots",
                                         "through_any_slots",
                                         "through_addresses",
                                         NULL };

#define OF_STEPS .kernel = "steps.cl", .entry = "advance"
#define OF_POINTERS                                                                                \
    .kernel = "order/pointers.cl", .entry = "store_pointers", .later_entries = followers
#define ROW(name_, program, body_, kind_)                                                          \
    {                                                                                              \
        .name = name_, program, .body = body_, .spec = SPEC_SVM,                                   \
        .needs = NEED(C20) | NEED(SVM_##kind_), WITH(.kind = TRIAL_SVM_##kind_),                   \
        .shapes = SHAPE_ONE_GROUP, OF_SIX                                                          \
    }
#define STEPS(name, body, kind) ROW(name, OF_STEPS, body, kind)
#define POINTERS(name, body, kind) ROW(name, OF_POINTERS, body, kind)
#define OTHER(name_, program, body_, spec_, needs_, ...)                                           \
    {                                                                                              \
        .name = name_, program, .body = body_, .spec = spec_, .needs = NEED(C12),                  \
        .also_needs = needs_, WITH(__VA_ARGS__), .shapes = SHAPE_ONE_GROUP, OF_SIX                 \
    }
#define ADDRESSED(stem, spec, needs, kind_)                                                        \
    OTHER(stem "/in-turn", OF_STEPS, in_turn, spec, needs, .kind = kind_),                         \
        OTHER(stem "/filled", OF_STEPS, filled, spec, needs, .kind = kind_),                       \
        OTHER(stem "/copied", OF_STEPS, copied, spec, needs, .kind = kind_),                       \
        OTHER(stem "/into-the-middle", OF_STEPS, into_the_middle, spec, needs, .kind = kind_),     \
        OTHER(stem "/or-a-buffer", OF_STEPS, or_a_buffer, spec, needs, .kind = kind_),             \
        OTHER(stem "/stored-by-host", OF_POINTERS, stored_by_host, spec, needs, .kind = kind_),    \
        OTHER(stem "/stored-by-kernel", OF_POINTERS, stored_by_kernel, spec, needs, .kind = kind_)
#define UNIFIED(name, kind_)                                                                       \
    ADDRESSED("order/usm/" name, SPEC_USM, "usm-" name, kind_),                                    \
        OTHER("order/usm/" name "/reaching-all", OF_POINTERS, stored_by_host, SPEC_USM,            \
              "usm-" name, .kind = kind_, .forms = TRIAL_REACHING_ALL)

static const struct test tests[] = {
    STEPS("order/svm/coarse/in-turn", in_turn, COARSE),
    STEPS("order/svm/coarse/filled", filled, COARSE),
    STEPS("order/svm/coarse/copied", copied, COARSE),
    STEPS("order/svm/coarse/into-the-middle", into_the_middle, COARSE),
    STEPS("order/svm/coarse/or-a-buffer", or_a_buffer, COARSE),
    STEPS("order/svm/fine/in-turn", in_turn, FINE),
    STEPS("order/svm/fine/filled", filled, FINE),
    STEPS("order/svm/fine/copied", copied, FINE),
    STEPS("order/svm/fine/into-the-middle", into_the_middle, FINE),
    STEPS("order/svm/fine/or-a-buffer", or_a_buffer, FINE),
    STEPS("order/svm/system/in-turn", in_turn, SYSTEM),
    STEPS("order/svm/system/filled", filled, SYSTEM),
    STEPS("order/svm/system/copied", copied, SYSTEM),
    STEPS("order/svm/system/to-an-allocation", to_an_allocation, SYSTEM),
    STEPS("order/svm/system/into-the-middle", into_the_middle, SYSTEM),
    STEPS("order/svm/system/or-a-buffer", or_a_buffer, SYSTEM),
    POINTERS("order/svm/coarse/stored-by-host", stored_by_host, COARSE),
    POINTERS("order/svm/coarse/stored-by-kernel", stored_by_kernel, COARSE),
    POINTERS("order/svm/fine/stored-by-host", stored_by_host, FINE),
    POINTERS("order/svm/fine/stored-by-kernel", stored_by_kernel, FINE),
    POINTERS("order/svm/system/stored-by-host", stored_by_host, SYSTEM),
    POINTERS("order/svm/system/stored-by-kernel", stored_by_kernel, SYSTEM),
    UNIFIED("host", TRIAL_USM_HOST),
    UNIFIED("shared", TRIAL_USM_SHARED),
    UNIFIED("device", TRIAL_USM_DEVICE),
    ADDRESSED("order/device-address", "OpenCL extension cl_ext_buffer_device_address",
              "device-address", TRIAL_DEVICE_ADDRESS),
};

const struct family order_svm = { .tests = tests, .count = COUNT(tests) };
