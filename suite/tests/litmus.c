#include "reference/litmus.h"
#include "suite/tests/families.h"

struct parameters {
    enum litmus litmus;
    enum strength strength;
    bool in_local;
    bool shared; /* all groups play the same instances */
};

/* Multiples of every stride. */
#define SHARED_INSTANCES 19968U
#define GROUP_INSTANCES 256U

static void add_cells(struct trial *t, const char *name, size_t sets, size_t instances)
{
    if (PARAMETERS(t)->in_local) {
        local_memory(t, 2 * instances * sizeof(uint32_t));
    } else {
        input_copy(t, name, U32, sets * 2 * instances, NULL);
        updated_freely(t, name);
    }
}

static void litmus(struct trial *t)
{
    bool shared = PARAMETERS(t)->shared;
    size_t sets = shared ? 1 : t->shape.groups, items = t->shape.items / sets;
    /* On a GPU, sides that are 32 or 64 tickets apart fall to items that do not run in lockstep; on
     * a CPU only neighbours overlap. The group count decides, so that every test has both. */
    uint32_t stride = t->shape.groups % 2 ? 32 * draw(t, "stride", 1, 2) : 1;
    uint32_t instances = shared ? SHARED_INSTANCES : GROUP_INSTANCES;
    uint32_t visits = (uint32_t)((2 * (size_t)instances + items - 1) / items);

    input_copy(t, "counters", U32, sets, NULL);
    uint32_t *tickets = updated(t, "counters");
    for (size_t set = 0; set < sets; set++)
        tickets[set] = visits * (uint32_t)items;
    scratch(t, "loaded", U32, sets * 2 * instances);
    scratch(t, "met", U32, sets * instances);
    argument_u32(t, "instances", instances);
    argument_u32(t, "visits", visits);
    argument_u32(t, "stride", stride);
    argument_u32(t, "shared", shared);
    add_cells(t, "cells", sets, instances);
    add_cells(t, "messages", sets, instances);
    fact(t, "litmus", PARAMETERS(t)->litmus);
    fact(t, "strength", PARAMETERS(t)->strength);
    CHECK_WITH(t, "reference/litmus.c", check_litmus);
}

#define ROW(name_, entry_, needs_, defines_, ...)                                                  \
    {                                                                                              \
        .name = name_, .kernel = "litmus/litmus.cl", .entry = entry_, .body = litmus,              \
        .spec = SPEC_ORDERING, .needs = NEED(C20) | (needs_), .defines = defines_,                 \
        .shapes = SHAPES_UNIFORM, __VA_ARGS__                                                      \
    }
#define EIGHT_OR_MORE .sizes = 1, .min_items = 8

/* The places. Each takes a name, an entry, a litmus test, its strength, its orders and their needs.
 */
#define LOCAL(name, entry, litmus_, strength_, orders, needs, ...)                                 \
    ROW(name, entry, needs, orders " -D IN_LOCAL -D SCOPE=memory_scope_work_group",                \
        WITH(.litmus = litmus_, .strength = strength_, .in_local = true), __VA_ARGS__)
#define GROUP(name, entry, litmus_, strength_, orders, needs)                                      \
    ROW(name, entry, needs, orders " -D SCOPE=memory_scope_work_group",                            \
        WITH(.litmus = litmus_, .strength = strength_), EIGHT_OR_MORE)
#define DEVICE(name, entry, litmus_, strength_, orders, needs)                                     \
    ROW(name, entry, (needs) | NEED(SCOPE_DEVICE), orders " -D SCOPE=memory_scope_device",         \
        WITH(.litmus = litmus_, .strength = strength_, .shared = true), .sizes = 1,                \
        .flags = TEST_CONTENDED)
#define ALL_DEVICES(name, entry, litmus_, strength_, orders, needs)                                \
    ROW(name, entry, (needs) | NEED(SCOPE_ALL_DEVICES),                                            \
        orders " -D SCOPE=memory_scope_all_svm_devices",                                           \
        WITH(.litmus = litmus_, .strength = strength_, .shared = true), .sizes = 1,                \
        .flags = TEST_CONTENDED)

#define UNORDERED "-D LOAD_ORDER=memory_order_relaxed -D STORE_ORDER=memory_order_relaxed"
#define BY_ACQ_REL "-D LOAD_ORDER=memory_order_acquire -D STORE_ORDER=memory_order_release"
#define BY_SEQ_CST "-D LOAD_ORDER=memory_order_seq_cst -D STORE_ORDER=memory_order_seq_cst"
#define BY_ACQ_REL_FENCE UNORDERED " -D FENCE_ORDER=memory_order_acq_rel"
#define BY_SEQ_CST_FENCE UNORDERED " -D FENCE_ORDER=memory_order_seq_cst"

/* Store buffering is judged at device scope and above only: earlier texts of the spec promise no
 * single order of sequentially consistent operations within a narrower scope. */
static const struct test tests[] = {
    LOCAL("litmus/read-coherence/relaxed/local", "read_coherence", READ_COHERENCE, RELAXED,
          UNORDERED, 0, .sizes = EVERY_CLASS, .flags = TEST_SMOKE),
    LOCAL("litmus/write-coherence/relaxed/local", "write_coherence", WRITE_COHERENCE, RELAXED,
          UNORDERED, 0, EIGHT_OR_MORE),
    LOCAL("litmus/message-passing/acq-rel/local", "message_passing", MESSAGE_PASSING,
          ACQUIRE_RELEASE, BY_ACQ_REL, NEED(ACQ_REL), EIGHT_OR_MORE),
    LOCAL("litmus/plain-message/acq-rel/local", "plain_message", MESSAGE_PASSING, ACQUIRE_RELEASE,
          BY_ACQ_REL, NEED(ACQ_REL), EIGHT_OR_MORE),
    LOCAL("litmus/load-buffering/acq-rel/local", "load_buffering", LOAD_BUFFERING, ACQUIRE_RELEASE,
          BY_ACQ_REL, NEED(ACQ_REL), EIGHT_OR_MORE),
    LOCAL("litmus/plain-message/acq-rel-fence/local", "plain_message", MESSAGE_PASSING,
          ACQUIRE_RELEASE, BY_ACQ_REL_FENCE, 0, EIGHT_OR_MORE),

    GROUP("litmus/read-coherence/relaxed/work-group", "read_coherence", READ_COHERENCE, RELAXED,
          UNORDERED, 0),
    GROUP("litmus/write-coherence/relaxed/work-group", "write_coherence", WRITE_COHERENCE, RELAXED,
          UNORDERED, 0),
    GROUP("litmus/message-passing/relaxed/work-group", "message_passing", MESSAGE_PASSING, RELAXED,
          UNORDERED, 0),
    GROUP("litmus/plain-message/acq-rel/work-group", "plain_message", MESSAGE_PASSING,
          ACQUIRE_RELEASE, BY_ACQ_REL, NEED(ACQ_REL)),
    GROUP("litmus/load-buffering/acq-rel/work-group", "load_buffering", LOAD_BUFFERING,
          ACQUIRE_RELEASE, BY_ACQ_REL, NEED(ACQ_REL)),
    GROUP("litmus/message-passing/acq-rel-fence/work-group", "message_passing", MESSAGE_PASSING,
          ACQUIRE_RELEASE, BY_ACQ_REL_FENCE, 0),
    GROUP("litmus/load-buffering/acq-rel-fence/work-group", "load_buffering", LOAD_BUFFERING,
          ACQUIRE_RELEASE, BY_ACQ_REL_FENCE, 0),

    DEVICE("litmus/read-coherence/relaxed/device", "read_coherence", READ_COHERENCE, RELAXED,
           UNORDERED, 0),
    DEVICE("litmus/write-coherence/relaxed/device", "write_coherence", WRITE_COHERENCE, RELAXED,
           UNORDERED, 0),
    DEVICE("litmus/message-passing/relaxed/device", "message_passing", MESSAGE_PASSING, RELAXED,
           UNORDERED, 0),
    DEVICE("litmus/store-buffering/relaxed/device", "store_buffering", STORE_BUFFERING, RELAXED,
           UNORDERED, 0),
    DEVICE("litmus/message-passing/acq-rel/device", "message_passing", MESSAGE_PASSING,
           ACQUIRE_RELEASE, BY_ACQ_REL, NEED(ACQ_REL)),
    DEVICE("litmus/plain-message/acq-rel/device", "plain_message", MESSAGE_PASSING, ACQUIRE_RELEASE,
           BY_ACQ_REL, NEED(ACQ_REL)),
    DEVICE("litmus/load-buffering/acq-rel/device", "load_buffering", LOAD_BUFFERING,
           ACQUIRE_RELEASE, BY_ACQ_REL, NEED(ACQ_REL)),
    DEVICE("litmus/message-passing/seq-cst/device", "message_passing", MESSAGE_PASSING, SEQUENTIAL,
           BY_SEQ_CST, NEED(SEQ_CST)),
    DEVICE("litmus/store-buffering/seq-cst/device", "store_buffering", STORE_BUFFERING, SEQUENTIAL,
           BY_SEQ_CST, NEED(SEQ_CST)),
    DEVICE("litmus/load-buffering/seq-cst/device", "load_buffering", LOAD_BUFFERING, SEQUENTIAL,
           BY_SEQ_CST, NEED(SEQ_CST)),
    DEVICE("litmus/message-passing/acq-rel-fence/device", "message_passing", MESSAGE_PASSING,
           ACQUIRE_RELEASE, BY_ACQ_REL_FENCE, NEED(FENCE_DEVICE)),
    DEVICE("litmus/plain-message/acq-rel-fence/device", "plain_message", MESSAGE_PASSING,
           ACQUIRE_RELEASE, BY_ACQ_REL_FENCE, NEED(FENCE_DEVICE)),
    DEVICE("litmus/load-buffering/acq-rel-fence/device", "load_buffering", LOAD_BUFFERING,
           ACQUIRE_RELEASE, BY_ACQ_REL_FENCE, NEED(FENCE_DEVICE)),
    DEVICE("litmus/store-buffering/seq-cst-fence/device", "store_buffering", STORE_BUFFERING,
           SEQUENTIAL, BY_SEQ_CST_FENCE, NEED(FENCE_DEVICE) | NEED(FENCE_SEQ_CST) | NEED(SEQ_CST)),

    ALL_DEVICES("litmus/message-passing/seq-cst/all-devices", "message_passing", MESSAGE_PASSING,
                SEQUENTIAL, BY_SEQ_CST, NEED(SEQ_CST)),
    ALL_DEVICES("litmus/store-buffering/seq-cst/all-devices", "store_buffering", STORE_BUFFERING,
                SEQUENTIAL, BY_SEQ_CST, NEED(SEQ_CST)),
};

const struct family litmus_family = { .tests = tests, .count = COUNT(tests) };
