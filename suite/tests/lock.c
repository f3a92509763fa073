#include "reference/lock.h"
#include "suite/litmus/stress.h"
#include "suite/tests/families.h"

struct parameters {
    bool in_local; /* the lock and its record */
    bool retry;    /* a loser tries again within its round */
    bool several;  /* locks in a set */
    bool printing;
    bool weak; /* a try may fail for no reason */
};

#define RECORD_WORDS 3
#define MOST_LOCKS 5
#define WAITER_ARGUMENTS 10
/* Attempts at the lock in one launch of a contended test. */
#define CONTENDED_VISITS 30000

/* About half of the items are readers, whose gift is 0. */
static uint32_t *add_gifts(struct trial *t, size_t count)
{
    const uint32_t *writers = draw_many(t, "writers", count, 0, 1);
    uint32_t *gifts = input_within(t, "gifts", U32, count, 1, UINT32_MAX);

    for (size_t i = 0; i < count; i++)
        gifts[i] *= writers[i];
    return gifts;
}

/* The WAITER_ARGUMENTS that rounds and relaunches share. Returns the number of locks in a set. */
static size_t add_waiters(struct trial *t, size_t sets, uint32_t rounds)
{

    uint32_t locks = PARAMETERS(t)->several ? draw(t, "locks", 2, MOST_LOCKS) : 1;

    add_gifts(t, t->shape.items);
    input_within(t, "arrivals", U32, t->shape.items, 0, rounds - 1);
    input_within(t, "wanted", U32, t->shape.items, 0, locks - 1);
    input_copy(t, "log", U32, sets * locks * rounds, NULL);
    updated_freely(t, "log");
    scratch(t, "holds", U32, t->shape.items);
    scratch(t, "seen", U32, t->shape.items);
    input_copy(t, "records", U32, sets * locks * RECORD_WORDS, NULL);
    updated_freely(t, "records");
    argument_u32(t, "locks", locks);
    argument_u32(t, "rounds", rounds);
    argument_u32(t, "retry", PARAMETERS(t)->retry ? draw(t, "retry", 1, 3) : 0);
    return locks;
}

static void add_group_locks(struct trial *t, size_t locks)
{
    if (PARAMETERS(t)->in_local) {
        local_memory(t, locks * sizeof(uint32_t));
        local_memory(t, locks * RECORD_WORDS * sizeof(uint32_t));
    } else {
        scratch(t, "semaphores", U32, t->shape.groups * locks);
        scratch(t, "guarded", U32, t->shape.groups * locks * RECORD_WORDS);
    }
    fact(t, "shared", false);
}

/* A driver may give this memory to the printf buffer of a later case, and must then clear that.
 * Those buffers mostly have 1 MiB, which is also the largest buffer that every device has. */
static void leave_poison_behind(struct trial *t)
{
    static const char *const names[] = { "stress", "noise" };

    for (size_t i = 0; i < COUNT(names); i++) {
        scratch(t, names[i], U32, 200000);
        drop_argument(t);
        trial_place(t, names[i], TRIAL_WHOLE_BUFFER);
    }
}

static void in_rounds(struct trial *t)
{
    /* Twelve lines fit the least printf buffer that the spec allows, of 1 KiB. */
    uint32_t most = PARAMETERS(t)->printing ? 12 : (uint32_t)MIN(t->shape.group_items + 4, 40);

    add_group_locks(t, add_waiters(t, t->shape.groups, draw(t, "rounds", 1, most)));
    if (PARAMETERS(t)->printing) {
        leave_poison_behind(t);
        CHECK_WITH(t, "reference/lock.c", check_lock_printed);
    } else {
        CHECK_WITH(t, "reference/lock.c", check_lock_rounds);
    }
}

static void by_relaunch(struct trial *t)
{
    uint32_t rounds = draw(t, "rounds", 1, 10);

    scratch(t, "semaphores", U32, MOST_LOCKS);
    argument_u32(t, "count", MOST_LOCKS);
    for (uint32_t round = 0; round < rounds; round++) {
        next_launch(t, "one_round", t->shape);
        if (round == 0)
            add_waiters(t, 1, rounds);
        else
            repeat_arguments(t, 1, WAITER_ARGUMENTS);
        pass_buffer(t, "semaphores");
        argument_u32(t, "round", round);
        next_launch(t, "unlock", shape_1d(1, 1));
        repeat_arguments(t, 0, 2);
    }
    updated_freely(t, "arrivals");
    fact(t, "shared", true);
    CHECK_WITH(t, "reference/lock.c", check_lock_rounds);
}

static uint32_t *add_attempts(struct trial *t, size_t attempts, size_t locks, size_t least_holders)
{
    uint32_t *gifts = add_gifts(t, attempts);

    scratch(t, "turns", U32, attempts);
    scratch(t, "seen", U32, attempts);
    input_copy(t, "records", U32, locks * RECORD_WORDS, NULL);
    updated_freely(t, "records");
    fact(t, "least_holders", least_holders);
    CHECK_WITH(t, "reference/lock.c", check_lock_turns);
    return gifts;
}

static void try_within_group(struct trial *t)
{
    add_attempts(t, t->shape.items, t->shape.groups, PARAMETERS(t)->weak ? 0 : 1);
    argument_u32(t, "tries", draw(t, "tries", 1, 20));
    add_group_locks(t, 1);
}

static void try_across_groups(struct trial *t)
{
    uint32_t visits =
        draw(t, "visits", 1, 2) * (CONTENDED_VISITS / 2) / (uint32_t)t->shape.items + 1;

    scratch(t, "lock", U32, 1);
    next_launch(t, "across_groups", t->shape);
    add_attempts(t, t->shape.items * visits, 1, 1);
    argument_u32(t, "tries", draw(t, "tries", 4, 32));
    argument_u32(t, "visits", visits);
    pass_buffer(t, "lock");
    add_stress(t);
    fact(t, "shared", true);
}

static void reader_writer(struct trial *t)
{
    uint32_t rounds = draw(t, "rounds", 1, 24);

    add_gifts(t, t->shape.items);
    input_within(t, "arrivals", U32, t->shape.items, 0, rounds - 1);
    scratch(t, "turns", U32, t->shape.items);
    scratch(t, "seen", U32, t->shape.items);
    scratch(t, "values", U32, t->shape.groups);
    argument_u32(t, "rounds", rounds);
    CHECK_WITH(t, "reference/lock.c", check_reader_writer);
}

static void spin(struct trial *t)
{
    /* With the last item a writer, every reader has something to wait for. */
    add_attempts(t, t->shape.items, 1, t->shape.items)[t->shape.items - 1] |= 1;
    input_copy(t, "lock", U32, 1, NULL);
    updated_freely(t, "lock");
    fact(t, "shared", true);
}

#define ROUNDS(name_, ...)                                                                         \
    {                                                                                              \
        .name = name_, .kernel = "lock/rounds.cl", .entry = "in_rounds", .body = in_rounds,        \
        __VA_ARGS__                                                                                \
    }
#define LEGACY .spec = SPEC_LEGACY_ATOMIC, .shapes = SHAPES_ALL
#define C11 .spec = SPEC_ATOMIC, .shapes = SHAPES_ALL
#define RELAUNCH(name_, ...)                                                                       \
    {                                                                                              \
        .name = name_, .kernel = "lock/relaunch.cl", .entry = "set_up", .body = by_relaunch,       \
        .shapes = SHAPES_UNIFORM, .sizes = 1, __VA_ARGS__                                          \
    }
#define TRY(name_, ...)                                                                            \
    {                                                                                              \
        .name = name_, .kernel = "lock/try.cl", .entry = "within_group", .body = try_within_group, \
        .spec = SPEC_ORDERING, .shapes = SHAPES_ALL, .needs = NEED(ACQ_REL), .sizes = 2,           \
        __VA_ARGS__                                                                                \
    }
#define TRY_DEVICE(name_, needs_, defines_)                                                        \
    {                                                                                              \
        .name = name_, .kernel = "lock/try.cl", .entry = "set_up", .body = try_across_groups,      \
        .spec = SPEC_ORDERING, .defines = defines_ " -D SCOPE=memory_scope_device",                \
        .shapes = SHAPES_UNIFORM, .needs = (needs_) | NEED(SCOPE_DEVICE), .flags = TEST_CONTENDED, \
        .sizes = 1                                                                                 \
    }

static const struct test tests[] = {
    ROUNDS("lock/rounds/local/atomic-xchg", LEGACY, .defines = "-D IN_LOCAL",
           WITH(.in_local = true), .sizes = EVERY_CLASS, .flags = TEST_SMOKE),
    ROUNDS("lock/rounds/local/retry", LEGACY, .defines = "-D IN_LOCAL",
           WITH(.in_local = true, .retry = true), .sizes = 1),
    ROUNDS("lock/rounds/local/several", LEGACY, .defines = "-D IN_LOCAL",
           WITH(.in_local = true, .several = true), .sizes = 1),
    ROUNDS("lock/rounds/local/atom-xchg", LEGACY, .defines = "-D IN_LOCAL -D ATOM_XCHG",
           WITH(.in_local = true), .needs = NEED(ATOM32), .sizes = 1),
    ROUNDS("lock/rounds/local/atomic-cmpxchg", LEGACY, .defines = "-D IN_LOCAL -D CMPXCHG",
           WITH(.in_local = true), .sizes = 1),
    ROUNDS("lock/rounds/local/atomic-flag", C11, .defines = "-D IN_LOCAL -D FLAG",
           WITH(.in_local = true), .needs = NEED(C20), .sizes = 2),
    ROUNDS("lock/rounds/local/printf", .spec = "OpenCL C 3.0, printf",
           .shapes = SHAPES_UNIFORM | SHAPE_ONE_GROUP, .defines = "-D IN_LOCAL -D PRINT",
           WITH(.in_local = true, .printing = true), .needs = NEED(C12)),
    ROUNDS("lock/rounds/global/atomic-xchg", LEGACY),
    ROUNDS("lock/rounds/global/several", LEGACY, WITH(.several = true, .retry = true), .sizes = 1),
    ROUNDS("lock/rounds/global/atom-xchg", LEGACY, .defines = "-D ATOM_XCHG", .needs = NEED(ATOM32),
           .sizes = 1),
    ROUNDS("lock/rounds/global/atomic-flag", C11, .defines = "-D FLAG", .needs = NEED(C20),
           .sizes = 2),
    RELAUNCH("lock/relaunch/atomic-xchg", .spec = SPEC_DEVICE_WIDE_ATOMIC),
    RELAUNCH("lock/relaunch/retry", .spec = SPEC_DEVICE_WIDE_ATOMIC,
             WITH(.retry = true, .several = true)),
    RELAUNCH("lock/relaunch/atom-xchg", .spec = SPEC_DEVICE_WIDE_ATOMIC, .defines = "-D ATOM_XCHG",
             .needs = NEED(ATOM32)),
    RELAUNCH("lock/relaunch/atomic-flag", .spec = SPEC_ATOMIC, .defines = "-D FLAG",
             .needs = NEED(SCOPE_DEVICE)),
    TRY("lock/try/local/atomic-flag", .defines = "-D IN_LOCAL -D FLAG", WITH(.in_local = true)),
    TRY("lock/try/local/exchange", .defines = "-D IN_LOCAL -D EXCHANGE", WITH(.in_local = true)),
    TRY("lock/try/local/compare-exchange-weak",
        .defines = "-D IN_LOCAL -D COMPARE_EXCHANGE=atomic_compare_exchange_weak_explicit",
        WITH(.in_local = true, .weak = true)),
    TRY("lock/try/global/atomic-flag", .defines = "-D FLAG"),
    TRY("lock/try/global/compare-exchange",
        .defines = "-D COMPARE_EXCHANGE=atomic_compare_exchange_strong_explicit"),
    TRY_DEVICE("lock/try/device/atomic-flag", NEED(ACQ_REL), "-D FLAG"),
    TRY_DEVICE("lock/try/device/plain-flag", NEED(SEQ_CST), "-D PLAIN_FLAG"),
    TRY_DEVICE("lock/try/device/exchange", NEED(ACQ_REL), "-D EXCHANGE"),
    TRY_DEVICE("lock/try/device/compare-exchange", NEED(ACQ_REL),
               "-D COMPARE_EXCHANGE=atomic_compare_exchange_strong_explicit"),
    { .name = "lock/reader-writer",
      .kernel = "lock/reader_writer.cl",
      .entry = "reader_writer",
      .body = reader_writer,
      LEGACY },
    { .name = "lock/blocking-spin",
      .kernel = "lock/spin.cl",
      .entry = "spin",
      .body = spin,
      .spec = "OpenCL API 3.0, Execution of Kernel-instances",
      .shapes = SHAPES_UNIFORM,
      .flags = TEST_WAITS | TEST_MAY_BLOCK,
      .max_items = 64,
      .sizes = 1 },
};

const struct family lock_family = { .tests = tests, .count = COUNT(tests) };
