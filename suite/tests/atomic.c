#include "reference/atomic.h"
#include "reference/scan.h"
#include "suite/tests/families.h"

struct parameters {
    bool shared;       /* groups may share their words */
    bool hot;          /* all items of a group have one word */
    bool by_sub_group; /* each sub-group has a word of its own */
};

#define MOST_CELLS 64
/* Steps of all items in one launch of a contended test. */
#define CONTENDED_STEPS 12000

static bool is_c11(const struct trial *t)
{
    return t->test->needs & NEED(C20);
}

static size_t rows_of(enum type type)
{
    return type_is_float(type) ? 1 : ATOMIC_ROWS;
}

/* A compare-exchange is worth little unless it often finds the value that it expects, or one that
 * differs from it in a single bit. So its words, operands and guesses all come from three such. */
static void crowd_swaps(struct trial *t, void *words, size_t cells, void *operands, void *compares)
{
    enum type type = t->test->type;
    size_t n = t->shape.items;
    uint64_t base = value_load(type, words, ROW_STRONG);
    const uint64_t pool[] = { base, base ^ 1, base ^ (type_mask(type) / 2 + 1) };
    const uint32_t *picks = draw_many(t, "swaps", n + cells, 0, 26);

    for (size_t row = ROW_STRONG; row <= ROW_WEAK_OR_INC; row++) {
        for (size_t i = 0; i < n; i++) {
            value_store(type, compares, i, pool[picks[i] % 3]);
            value_store(type, operands, row * n + i, pool[(picks[i] + 1 + picks[i] / 3 % 2) % 3]);
        }
        for (size_t cell = 0; cell < cells; cell++)
            value_store(type, words, cell * ATOMIC_ROWS + row, pool[picks[n + cell] / 9]);
    }
}

static void each_operation(struct trial *t)
{
    enum type type = t->test->type;
    const struct parameters *p = PARAMETERS(t);
    size_t n = t->shape.items, rows = rows_of(type);
    uint32_t most = (uint32_t)(p->hot ? 1 : MIN(t->shape.group_items, MOST_CELLS));
    uint32_t cells = p->by_sub_group ? most : draw(t, "cells", 1, most);
    uint32_t stride = p->shared && draw(t, "shared", 0, 1) ? 0 : cells;
    size_t all_cells = stride ? t->shape.groups * cells : cells;
    void *words = input(t, "words", type, all_cells * rows);
    uint32_t *targets =
        input_within(t, "targets", U32, n, 0, cells - 1 + draw(t, "some sit out", 0, 1));
    void *operands = input(t, "operands", type, rows * n),
         *compares = input_copy(t, "compares", type, n, NULL);

    targets[n - 1] = MIN(targets[n - 1], cells - 1);
    if (rows > 1)
        crowd_swaps(t, words, all_cells, operands, compares);
    scratch(t, "olds", type, rows * n);
    scratch(t, "successes", U32, n);
    argument_u32(t, "cells", cells);
    argument_u32(t, "stride", stride);
    local_memory(t, cells * rows * type_size(type));
    updated_freely(t, "words");
    if (p->by_sub_group)
        updated_freely(t, "targets");
    fact(t, "c11", is_c11(t));
    CHECK_WITH(t, "reference/atomic.c", check_atomic_cells);
}

static void unused_results(struct trial *t)
{
    enum type type = t->test->type;
    void *words = counters(t, "words", type, 14 * t->shape.groups);
    void *operands = input(t, "operands", type, t->shape.items);

    /* An odd sum makes sure that the first group's words change. */
    if (ref_reduce(OP_ADD, type, operands, 0, shape_group(&t->shape, 0).items) % 2 == 0)
        value_store(type, operands, 0, value_load(type, operands, 0) ^ 1);
    FOR_EACH_GROUP(g, t) {
        ref_atomic_fold(type, words, 14 * g.index, operands, g.first, g.items);
        ref_atomic_fold(type, words, 14 * g.index + 7, operands, g.first, g.items);
    }
}

static void contended(struct trial *t)
{
    enum type type = t->test->type;
    uint32_t steps = draw(t, "steps", 1, 2) * (CONTENDED_STEPS / 2) / (uint32_t)t->shape.items + 1;
    size_t all = steps * t->shape.items;
    void *words = input(t, "words", type, ATOMIC_ROWS);

    value_store(type, words, ROW_MIN, INT32_MAX);
    value_store(type, words, ROW_MAX, 0);
    updated_freely(t, "words");
    scratch(t, "operands", type, ATOMIC_ROWS * all);
    scratch(t, "compares", type, all);
    scratch(t, "olds", type, ATOMIC_ROWS * all);
    scratch(t, "successes", U32, all);
    input_copy(t, "clock", type, 1, NULL);
    value_store(type, updated(t, "clock"), 0, all);
    scratch(t, "tickets", U32, all);
    argument_u32(t, "steps", steps);
    fact(t, "c11", is_c11(t));
    CHECK_WITH(t, "reference/atomic.c", check_atomic_contention);
}

#define ROW(name_, form, type_, ...)                                                               \
    {                                                                                              \
        .name = name_, .kernel = "atomic/each_operation.cl", form, .type = type_,                  \
        .shapes = SHAPES_UNIFORM, __VA_ARGS__                                                      \
    }

#define IN_GLOBAL .entry = "in_global", .body = each_operation
#define IN_LOCAL .entry = "in_local", .body = each_operation
#define IN_GENERIC .entry = "in_generic", .body = each_operation
#define HOT_GLOBAL .entry = "hot_global", .body = each_operation
#define HOT_LOCAL .entry = "hot_local", .body = each_operation
#define UNUSED_RESULTS .entry = "unused_results", .body = unused_results, .sizes = 1
#define CONTENDED .entry = "contended", .body = contended, .flags = TEST_CONTENDED, .sizes = 1

/* Words of 1.x atomics are shared between groups, so those are never built as OpenCL C 2.0. */
#define LEGACY .spec = SPEC_DEVICE_WIDE_ATOMIC
#define ATOM .spec = "OpenCL 1.2 Extensions, Atomics", .defines = "-D ATOM"
#define C11(needs_, defines_)                                                                      \
    .spec = SPEC_ATOMIC, .needs = NEED(C20) | (needs_), .defines = defines_

#define RELAXED_ORDERS                                                                             \
    "-D ORDER=memory_order_relaxed -D LOAD_ORDER=memory_order_relaxed"                             \
    " -D STORE_ORDER=memory_order_relaxed"
#define ACQUIRE_ORDERS                                                                             \
    "-D ORDER=memory_order_acquire -D LOAD_ORDER=memory_order_acquire"                             \
    " -D STORE_ORDER=memory_order_relaxed"
#define RELEASE_ORDERS                                                                             \
    "-D ORDER=memory_order_release -D LOAD_ORDER=memory_order_relaxed"                             \
    " -D STORE_ORDER=memory_order_release"
#define ACQ_REL_ORDERS                                                                             \
    "-D ORDER=memory_order_acq_rel -D LOAD_ORDER=memory_order_acquire"                             \
    " -D STORE_ORDER=memory_order_release"
#define SEQ_CST_ORDERS                                                                             \
    "-D ORDER=memory_order_seq_cst -D LOAD_ORDER=memory_order_seq_cst"                             \
    " -D STORE_ORDER=memory_order_seq_cst"
#define SCOPE(scope) " -D SCOPE=memory_scope_" scope

static const struct test tests[] = {
    ROW("atomic/legacy/global/i32", IN_GLOBAL, I32, LEGACY, WITH(.shared = true), .sizes = 8,
        .flags = TEST_SMOKE),
    ROW("atomic/legacy/local/i32", IN_LOCAL, I32, LEGACY, .sizes = 8, .flags = TEST_SMOKE),
    ROW("atomic/legacy/hot-global/i32", HOT_GLOBAL, I32, LEGACY, WITH(.shared = true, .hot = true),
        .sizes = 2),
    ROW("atomic/legacy/hot-local/i32", HOT_LOCAL, I32, LEGACY, WITH(.hot = true), .sizes = 2),
    ROW("atomic/legacy/unused-results/i32", UNUSED_RESULTS, I32, LEGACY),
    ROW("atomic/legacy/contended/i32", CONTENDED, I32, LEGACY),
    ROW("atomic/legacy/global/u32", IN_GLOBAL, U32, LEGACY, WITH(.shared = true), .sizes = 4),
    ROW("atomic/legacy/local/u32", IN_LOCAL, U32, LEGACY, .sizes = EVERY_CLASS),
    ROW("atomic/legacy/hot-global/u32", HOT_GLOBAL, U32, LEGACY, WITH(.shared = true, .hot = true),
        .sizes = 1),
    ROW("atomic/legacy/hot-local/u32", HOT_LOCAL, U32, LEGACY, WITH(.hot = true), .sizes = 1),
    ROW("atomic/legacy/unused-results/u32", UNUSED_RESULTS, U32, LEGACY),
    ROW("atomic/legacy/contended/u32", CONTENDED, U32, LEGACY),
    ROW("atomic/legacy/global/f32", IN_GLOBAL, F32, LEGACY, .defines = "-D FLOATING",
        WITH(.shared = true), .sizes = 1),
    ROW("atomic/legacy/local/f32", IN_LOCAL, F32, LEGACY, .defines = "-D FLOATING", .sizes = 1),

    ROW("atomic/atom/global/i32", IN_GLOBAL, I32, ATOM, .needs = NEED(ATOM32), WITH(.shared = true),
        .sizes = 1),
    ROW("atomic/atom/local/i32", IN_LOCAL, I32, ATOM, .needs = NEED(ATOM32), .sizes = 1),
    ROW("atomic/atom/global/u32", IN_GLOBAL, U32, ATOM, .needs = NEED(ATOM32), WITH(.shared = true),
        .sizes = 1),
    ROW("atomic/atom/local/u32", IN_LOCAL, U32, ATOM, .needs = NEED(ATOM32), .sizes = 1),
    ROW("atomic/atom/contended/u32", CONTENDED, U32, ATOM, .needs = NEED(ATOM32)),
    ROW("atomic/atom/global/i64", IN_GLOBAL, I64, ATOM, .needs = NEED(ATOM64), WITH(.shared = true),
        .sizes = 2),
    ROW("atomic/atom/local/i64", IN_LOCAL, I64, ATOM, .needs = NEED(ATOM64), .sizes = 2),
    ROW("atomic/atom/unused-results/i64", UNUSED_RESULTS, I64, ATOM, .needs = NEED(ATOM64)),
    ROW("atomic/atom/contended/i64", CONTENDED, I64, ATOM, .needs = NEED(ATOM64)),
    ROW("atomic/atom/global/u64", IN_GLOBAL, U64, ATOM, .needs = NEED(ATOM64), WITH(.shared = true),
        .sizes = 2),
    ROW("atomic/atom/local/u64", IN_LOCAL, U64, ATOM, .needs = NEED(ATOM64), .sizes = 2),
    ROW("atomic/atom/hot-global/u64", HOT_GLOBAL, U64, ATOM, .needs = NEED(ATOM64),
        WITH(.shared = true, .hot = true), .sizes = 1),
    ROW("atomic/atom/hot-local/u64", HOT_LOCAL, U64, ATOM, .needs = NEED(ATOM64), WITH(.hot = true),
        .sizes = 1),

    ROW("atomic/c11/relaxed/work-group/global/i32", IN_GLOBAL, I32,
        C11(0, RELAXED_ORDERS SCOPE("work_group")), .sizes = 3),
    ROW("atomic/c11/relaxed/work-group/local/i32", IN_LOCAL, I32,
        C11(0, RELAXED_ORDERS SCOPE("work_group")), .sizes = 3),
    ROW("atomic/c11/relaxed/work-group/generic/i32", IN_GENERIC, I32,
        C11(NEED(GENERIC), RELAXED_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/relaxed/work-group/hot-global/i32", HOT_GLOBAL, I32,
        C11(0, RELAXED_ORDERS SCOPE("work_group")), WITH(.hot = true), .sizes = 1),
    ROW("atomic/c11/relaxed/work-group/hot-local/i32", HOT_LOCAL, I32,
        C11(0, RELAXED_ORDERS SCOPE("work_group")), WITH(.hot = true), .sizes = 1),
    ROW("atomic/c11/relaxed/work-group/unused-results/i32", UNUSED_RESULTS, I32,
        C11(0, RELAXED_ORDERS SCOPE("work_group"))),
    ROW("atomic/c11/relaxed/work-group/global/u32", IN_GLOBAL, U32,
        C11(0, RELAXED_ORDERS SCOPE("work_group")), .sizes = 3),
    ROW("atomic/c11/relaxed/work-group/local/u32", IN_LOCAL, U32,
        C11(0, RELAXED_ORDERS SCOPE("work_group")), .sizes = 3),
    ROW("atomic/c11/relaxed/work-group/generic/u32", IN_GENERIC, U32,
        C11(NEED(GENERIC), RELAXED_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/relaxed/work-group/global/i64", IN_GLOBAL, I64,
        C11(NEED(ATOM64), RELAXED_ORDERS SCOPE("work_group")), .sizes = 3),
    ROW("atomic/c11/relaxed/work-group/local/i64", IN_LOCAL, I64,
        C11(NEED(ATOM64), RELAXED_ORDERS SCOPE("work_group")), .sizes = 3),
    ROW("atomic/c11/relaxed/work-group/generic/i64", IN_GENERIC, I64,
        C11(NEED(ATOM64) | NEED(GENERIC), RELAXED_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/relaxed/work-group/global/u64", IN_GLOBAL, U64,
        C11(NEED(ATOM64), RELAXED_ORDERS SCOPE("work_group")), .sizes = 3),
    ROW("atomic/c11/relaxed/work-group/local/u64", IN_LOCAL, U64,
        C11(NEED(ATOM64), RELAXED_ORDERS SCOPE("work_group")), .sizes = 3),
    ROW("atomic/c11/relaxed/work-group/generic/u64", IN_GENERIC, U64,
        C11(NEED(ATOM64) | NEED(GENERIC), RELAXED_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/relaxed/work-group/unused-results/u64", UNUSED_RESULTS, U64,
        C11(NEED(ATOM64), RELAXED_ORDERS SCOPE("work_group"))),
    ROW("atomic/c11/relaxed/work-group/global/f32", IN_GLOBAL, F32,
        C11(0, RELAXED_ORDERS SCOPE("work_group") " -D FLOATING"), .sizes = 1),
    ROW("atomic/c11/relaxed/work-group/local/f32", IN_LOCAL, F32,
        C11(0, RELAXED_ORDERS SCOPE("work_group") " -D FLOATING"), .sizes = 1),
    ROW("atomic/c11/relaxed/work-group/global/f64", IN_GLOBAL, F64,
        C11(NEED(ATOM64), RELAXED_ORDERS SCOPE("work_group") " -D FLOATING"), .sizes = 1),
    ROW("atomic/c11/relaxed/work-group/local/f64", IN_LOCAL, F64,
        C11(NEED(ATOM64), RELAXED_ORDERS SCOPE("work_group") " -D FLOATING"), .sizes = 1),
    ROW("atomic/c11/acquire/work-group/global/u32", IN_GLOBAL, U32,
        C11(NEED(ACQ_REL), ACQUIRE_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/acquire/work-group/local/u32", IN_LOCAL, U32,
        C11(NEED(ACQ_REL), ACQUIRE_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/release/work-group/global/i32", IN_GLOBAL, I32,
        C11(NEED(ACQ_REL), RELEASE_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/release/work-group/local/i32", IN_LOCAL, I32,
        C11(NEED(ACQ_REL), RELEASE_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/acq-rel/work-group/global/i32", IN_GLOBAL, I32,
        C11(NEED(ACQ_REL), ACQ_REL_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/acq-rel/work-group/local/i32", IN_LOCAL, I32,
        C11(NEED(ACQ_REL), ACQ_REL_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/seq-cst/work-group/global/u32", IN_GLOBAL, U32,
        C11(NEED(SEQ_CST), SEQ_CST_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/seq-cst/work-group/local/u32", IN_LOCAL, U32,
        C11(NEED(SEQ_CST), SEQ_CST_ORDERS SCOPE("work_group")), .sizes = 1),
    ROW("atomic/c11/relaxed/sub-group/global/u32", IN_GLOBAL, U32,
        C11(NEED(SUB_GROUPS), RELAXED_ORDERS SCOPE("sub_group") " -D BY_SUB_GROUP"),
        WITH(.by_sub_group = true)),

    ROW("atomic/c11/relaxed/device/global/u32", IN_GLOBAL, U32,
        C11(NEED(SCOPE_DEVICE), RELAXED_ORDERS SCOPE("device")), WITH(.shared = true), .sizes = 1),
    ROW("atomic/c11/relaxed/device/contended/u32", CONTENDED, U32,
        C11(NEED(SCOPE_DEVICE), RELAXED_ORDERS SCOPE("device"))),
    ROW("atomic/c11/acquire/device/global/i32", IN_GLOBAL, I32,
        C11(NEED(SCOPE_DEVICE) | NEED(ACQ_REL), ACQUIRE_ORDERS SCOPE("device")),
        WITH(.shared = true), .sizes = 1),
    ROW("atomic/c11/release/device/global/u32", IN_GLOBAL, U32,
        C11(NEED(SCOPE_DEVICE) | NEED(ACQ_REL), RELEASE_ORDERS SCOPE("device")),
        WITH(.shared = true), .sizes = 1),
    ROW("atomic/c11/acq-rel/device/global/i64", IN_GLOBAL, I64,
        C11(NEED(ATOM64) | NEED(SCOPE_DEVICE) | NEED(ACQ_REL), ACQ_REL_ORDERS SCOPE("device")),
        WITH(.shared = true), .sizes = 1),
    ROW("atomic/c11/acq-rel/device/contended/i64", CONTENDED, I64,
        C11(NEED(ATOM64) | NEED(SCOPE_DEVICE) | NEED(ACQ_REL), ACQ_REL_ORDERS SCOPE("device"))),
    ROW("atomic/c11/seq-cst/device/global/i32", IN_GLOBAL, I32,
        C11(NEED(SCOPE_DEVICE) | NEED(SEQ_CST), SEQ_CST_ORDERS SCOPE("device")),
        WITH(.shared = true), .sizes = 1),
    ROW("atomic/c11/seq-cst/device/contended/i32", CONTENDED, I32,
        C11(NEED(SCOPE_DEVICE) | NEED(SEQ_CST), SEQ_CST_ORDERS SCOPE("device"))),
    ROW("atomic/c11/relaxed/all-devices/global/i32", IN_GLOBAL, I32,
        C11(NEED(SCOPE_ALL_DEVICES), RELAXED_ORDERS SCOPE("all_svm_devices")), WITH(.shared = true),
        .sizes = 1),
    ROW("atomic/c11/acq-rel/all-devices/global/u32", IN_GLOBAL, U32,
        C11(NEED(SCOPE_ALL_DEVICES) | NEED(ACQ_REL), ACQ_REL_ORDERS SCOPE("all_svm_devices")),
        WITH(.shared = true), .sizes = 1),
    ROW("atomic/c11/seq-cst/all-devices/global/u32", IN_GLOBAL, U32,
        C11(NEED(C30) | NEED(SCOPE_ALL_DEVICES) | NEED(SEQ_CST),
            SEQ_CST_ORDERS SCOPE("all_devices")),
        WITH(.shared = true), .sizes = 1),

    ROW("atomic/c11/plain/global/i32", IN_GLOBAL, I32,
        C11(NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN"), WITH(.shared = true), .sizes = 1),
    ROW("atomic/c11/plain/local/i32", IN_LOCAL, I32,
        C11(NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN"), .sizes = 1),
    ROW("atomic/c11/plain/generic/i32", IN_GENERIC, I32,
        C11(NEED(SEQ_CST) | NEED(SCOPE_DEVICE) | NEED(GENERIC), "-D PLAIN"), .sizes = 1),
    ROW("atomic/c11/plain/global/u32", IN_GLOBAL, U32,
        C11(NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN"), WITH(.shared = true), .sizes = 1),
    ROW("atomic/c11/plain/local/u32", IN_LOCAL, U32,
        C11(NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN"), .sizes = 1),
    ROW("atomic/c11/plain/contended/u32", CONTENDED, U32,
        C11(NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN")),
    ROW("atomic/c11/plain/global/i64", IN_GLOBAL, I64,
        C11(NEED(ATOM64) | NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN"), WITH(.shared = true),
        .sizes = 1),
    ROW("atomic/c11/plain/local/i64", IN_LOCAL, I64,
        C11(NEED(ATOM64) | NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN"), .sizes = 1),
    ROW("atomic/c11/plain/global/u64", IN_GLOBAL, U64,
        C11(NEED(ATOM64) | NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN"), WITH(.shared = true),
        .sizes = 1),
    ROW("atomic/c11/plain/local/u64", IN_LOCAL, U64,
        C11(NEED(ATOM64) | NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN"), .sizes = 1),
    ROW("atomic/c11/plain/contended/u64", CONTENDED, U64,
        C11(NEED(ATOM64) | NEED(SEQ_CST) | NEED(SCOPE_DEVICE), "-D PLAIN")),
};

static const char *const only_in_full[] = {
    "atomic/legacy/hot-*/u32",
    "atomic/legacy/unused-results/u32",
    "atomic/legacy/contended/u32",
    "atomic/atom/contended/u32",
    "atomic/atom/hot-*/u64",
    "atomic/c11/relaxed/work-group/generic/u??",
    "atomic/c11/relaxed/work-group/unused-results/u64",
    "atomic/c11/acquire/work-group/local/u32",
    "atomic/c11/release/work-group",
    "atomic/c11/acq-rel/work-group/global/i32",
    "atomic/c11/seq-cst/work-group/global/u32",
    "atomic/c11/acquire/device",
    "atomic/c11/acq-rel/all-devices",
    "atomic/c11/plain/local/i??",
    "atomic/c11/plain/global/u32",
    "atomic/c11/plain/contended/u32",
    "atomic/c11/plain/global/u64",
    NULL,
};

const struct family atomic_family = { .tests = tests,
                                      .count = COUNT(tests),
                                      .only_in_full = only_in_full };
