#include "reference/litmus.h"
#include "suite/tests/families.h"

/* The variant is a litmus test, a strength shifted by 4, and these. */
enum { IN_LOCAL = 0x100, SHARED = 0x200 };

/* Multiples of every stride. */
#define SHARED_INSTANCES 19968U
#define GROUP_INSTANCES 256U

static void add_cells(struct trial *t, const char *name, size_t sets, size_t instances)
{
    if (t->test->variant & IN_LOCAL) {
        local_memory(t, 2 * instances * sizeof(uint32_t));
    } else {
        input_copy(t, name, U32, sets * 2 * instances, NULL);
        updated_freely(t, name);
    }
}

static void litmus(struct trial *t)
{
    unsigned variant = t->test->variant;
    bool shared = variant & SHARED;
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
    fact(t, "litmus", variant & 15);
    fact(t, "strength", variant >> 4 & 15);
    CHECK_WITH(t, "reference/litmus.c", check_litmus);
}

#define ROW(name_, entry_, variant_, needs_, defines_, ...)                                        \
    {                                                                                              \
        .name = "litmus/" name_, .kernel = "litmus/litmus.cl", .entry = entry_, .body = litmus,    \
        .spec = SPEC_ORDERING, .variant = variant_, .needs = NEED_C20 | (needs_),                  \
        .defines = defines_, .shapes = SHAPES_UNIFORM, __VA_ARGS__                                 \
    }

/* A place takes a name, an entry, a variant, needs and defines. A strength takes a place and a
 * test. */
#define LOCAL(name, entry, variant, needs, defines)                                                \
    ROW(name "/local", entry, (variant) | IN_LOCAL, (needs) & ~NEED_FENCE_DEVICE,                  \
        defines " -DIN_LOCAL -DSCOPE=memory_scope_work_group", .sizes = 1, .min_items = 8)
#define GROUP(name, entry, variant, needs, defines)                                                \
    ROW(name "/work-group", entry, variant, (needs) & ~NEED_FENCE_DEVICE,                          \
        defines " -DSCOPE=memory_scope_work_group", .sizes = 1, .min_items = 8)
#define DEVICE(name, entry, variant, needs, defines)                                               \
    ROW(name "/device", entry, (variant) | SHARED, (needs) | NEED_SCOPE_DEVICE,                    \
        defines " -DSCOPE=memory_scope_device", .sizes = 1, .flags = TEST_CONTENDED)
#define ALL_DEVICES(name, entry, variant, needs, defines)                                          \
    ROW(name "/all-devices", entry, (variant) | SHARED, (needs) | NEED_SCOPE_ALL_DEVICES,          \
        defines " -DSCOPE=memory_scope_all_svm_devices", .sizes = 1, .flags = TEST_CONTENDED)

#define ORDERS(load, store) "-DLOAD_ORDER=memory_order_" load " -DSTORE_ORDER=memory_order_" store
#define UNORDERED(place, name, entry, litmus)                                                      \
    place(name "/relaxed", entry, litmus, 0, ORDERS("relaxed", "relaxed"))
#define ACQ_REL(place, name, entry, litmus)                                                        \
    place(name "/acq-rel", entry, (litmus) | ACQUIRE_RELEASE << 4, NEED_ACQ_REL,                   \
          ORDERS("acquire", "release"))
#define SEQ_CST(place, name, entry, litmus)                                                        \
    place(name "/seq-cst", entry, (litmus) | SEQUENTIAL << 4, NEED_SEQ_CST,                        \
          ORDERS("seq_cst", "seq_cst"))
#define FENCED(place, name, entry, litmus)                                                         \
    place(name "/acq-rel-fence", entry, (litmus) | ACQUIRE_RELEASE << 4, NEED_FENCE_DEVICE,        \
          ORDERS("relaxed", "relaxed") " -DFENCE_ORDER=memory_order_acq_rel")
#define SEQ_FENCED(place, name, entry, litmus)                                                     \
    place(name "/seq-cst-fence", entry, (litmus) | SEQUENTIAL << 4,                                \
          NEED_FENCE_DEVICE | NEED_FENCE_SEQ_CST | NEED_SEQ_CST,                                   \
          ORDERS("relaxed", "relaxed") " -DFENCE_ORDER=memory_order_seq_cst")

#define MP(strength, place) strength(place, "message-passing", "message_passing", MESSAGE_PASSING)
#define PLAIN_MP(strength, place) strength(place, "plain-message", "plain_message", MESSAGE_PASSING)
#define SB(strength, place) strength(place, "store-buffering", "store_buffering", STORE_BUFFERING)
#define LB(strength, place) strength(place, "load-buffering", "load_buffering", LOAD_BUFFERING)
#define CO_RR(place) UNORDERED(place, "read-coherence", "read_coherence", READ_COHERENCE)
#define CO_WR(place) UNORDERED(place, "write-coherence", "write_coherence", WRITE_COHERENCE)

/* Store buffering is judged at device scope and above only: earlier texts of the spec promise no
 * single order of sequentially consistent operations within a narrower scope. */
static const struct test tests[] = {
    ROW("read-coherence/relaxed/local", "read_coherence", READ_COHERENCE | IN_LOCAL, 0,
        ORDERS("relaxed", "relaxed") " -DIN_LOCAL -DSCOPE=memory_scope_work_group",
        .sizes = EVERY_CLASS, .flags = TEST_SMOKE),
    CO_WR(LOCAL),
    MP(ACQ_REL, LOCAL),
    PLAIN_MP(ACQ_REL, LOCAL),
    LB(ACQ_REL, LOCAL),
    PLAIN_MP(FENCED, LOCAL),
    CO_RR(GROUP),
    CO_WR(GROUP),
    MP(UNORDERED, GROUP),
    PLAIN_MP(ACQ_REL, GROUP),
    LB(ACQ_REL, GROUP),
    MP(FENCED, GROUP),
    LB(FENCED, GROUP),
    CO_RR(DEVICE),
    CO_WR(DEVICE),
    MP(UNORDERED, DEVICE),
    SB(UNORDERED, DEVICE),
    MP(ACQ_REL, DEVICE),
    PLAIN_MP(ACQ_REL, DEVICE),
    LB(ACQ_REL, DEVICE),
    MP(SEQ_CST, DEVICE),
    SB(SEQ_CST, DEVICE),
    LB(SEQ_CST, DEVICE),
    MP(FENCED, DEVICE),
    PLAIN_MP(FENCED, DEVICE),
    LB(FENCED, DEVICE),
    SB(SEQ_FENCED, DEVICE),
    MP(SEQ_CST, ALL_DEVICES),
    SB(SEQ_CST, ALL_DEVICES),
};

const struct family litmus_family = { tests, COUNT(tests) };
