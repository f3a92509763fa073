#include "reference/atomic.h"
#include "reference/scan.h"
#include "suite/tests/families.h"

enum { C11 = 1, SHARED = 2, HOT = 4, BY_SUB_GROUP = 8 };

#define MOST_CELLS 64
/* Steps of all items in one launch of a contended test. */
#define CONTENDED_STEPS 12000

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
    unsigned variant = t->test->variant;
    size_t n = t->shape.items, rows = rows_of(type);
    uint32_t most = (uint32_t)(variant & HOT ? 1 : MIN(t->shape.group_items, MOST_CELLS));
    uint32_t cells = variant & BY_SUB_GROUP ? most : draw(t, "cells", 1, most);
    uint32_t stride = (variant & SHARED) && draw(t, "shared", 0, 1) ? 0 : cells;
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
    if (variant & BY_SUB_GROUP)
        updated_freely(t, "targets");
    fact(t, "c11", variant & C11);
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
    fact(t, "c11", t->test->variant & C11);
    CHECK_WITH(t, "reference/atomic.c", check_atomic_contention);
}

#define ROW(name_, entry_, body_, ...)                                                             \
    {                                                                                              \
        .name = "atomic/" name_, .kernel = "atomic/each_operation.cl", .entry = entry_,            \
        .body = body_, __VA_ARGS__                                                                 \
    }

/* Each takes the last part of a name, a variant, and the fields that a spelling and a type set. */
#define GLOBAL(form, suffix, variant_, ...)                                                        \
    ROW(form "/global/" suffix, "in_global", each_operation, .variant = variant_, __VA_ARGS__)
#define LOCAL(form, suffix, variant_, ...)                                                         \
    ROW(form "/local/" suffix, "in_local", each_operation, .variant = (variant_)&C11, __VA_ARGS__)
#define GENERIC(form, suffix, ...)                                                                 \
    ROW(form "/generic/" suffix, "in_generic", each_operation, .variant = C11, __VA_ARGS__)
#define BOTH(form, suffix, variant, ...)                                                           \
    GLOBAL(form, suffix, variant, __VA_ARGS__), LOCAL(form, suffix, variant, __VA_ARGS__)
#define HOT_WORD(form, suffix, variant_, ...)                                                      \
    ROW(form "/hot-global/" suffix, "hot_global", each_operation, .variant = (variant_) | HOT,     \
        __VA_ARGS__),                                                                              \
        ROW(form "/hot-local/" suffix, "hot_local", each_operation,                                \
            .variant = ((variant_)&C11) | HOT, __VA_ARGS__)
#define UNUSED(form, suffix, ...)                                                                  \
    ROW(form "/unused-results/" suffix, "unused_results", unused_results, .sizes = 1, __VA_ARGS__)
#define CONTENDED(form, suffix, variant_, ...)                                                     \
    ROW(form "/contended/" suffix, "contended", contended, .variant = variant_,                    \
        .flags = TEST_CONTENDED, .sizes = 1, __VA_ARGS__)

/* Words of 1.x atomics are shared between groups, so those are never built as OpenCL C 2.0. */
#define LEGACY(type_) .type = type_, .spec = SPEC_DEVICE_WIDE_ATOMIC, .shapes = SHAPES_UNIFORM
#define ATOM(type_, needs_)                                                                        \
    .type = type_, .spec = "OpenCL 1.2 Extensions, Atomics", .shapes = SHAPES_UNIFORM,             \
    .needs = needs_, .defines = "-DATOM"
#define WIDTH(type) ((type) == I64 || (type) == U64 || (type) == F64 ? NEED_ATOM64 : 0)
#define MODERN(type_, needs_, defines_)                                                            \
    .type = type_, .spec = SPEC_ATOMIC, .shapes = SHAPES_UNIFORM,                                  \
    .needs = NEED_C20 | WIDTH(type_) | (needs_), .defines = defines_
#define ORDERS(order, load, store, scope)                                                          \
    "-DORDER=memory_order_" order " -DLOAD_ORDER=memory_order_" load                               \
    " -DSTORE_ORDER=memory_order_" store " -DSCOPE=memory_scope_" scope
#define RELAXED(scope) ORDERS("relaxed", "relaxed", "relaxed", scope)
#define ACQUIRE(scope) ORDERS("acquire", "acquire", "relaxed", scope)
#define RELEASE(scope) ORDERS("release", "relaxed", "release", scope)
#define ACQ_REL(scope) ORDERS("acq_rel", "acquire", "release", scope)
#define SEQ_CST(scope) ORDERS("seq_cst", "seq_cst", "seq_cst", scope)
#define NEED_PLAIN (NEED_SEQ_CST | NEED_SCOPE_DEVICE)

#define EVERY_SPACE(suffix, type)                                                                  \
    BOTH("c11/relaxed/work-group", suffix, C11, MODERN(type, 0, RELAXED("work_group")),            \
         .sizes = 3),                                                                              \
        GENERIC("c11/relaxed/work-group", suffix,                                                  \
                MODERN(type, NEED_GENERIC, RELAXED("work_group")), .sizes = 1)
#define PLAIN(suffix, type)                                                                        \
    BOTH("c11/plain", suffix, C11 | SHARED, MODERN(type, NEED_PLAIN, "-DPLAIN"), .sizes = 1)
#define GROUP_SCOPE(order, suffix, type, needs, defines)                                           \
    BOTH("c11/" order "/work-group", suffix, C11, MODERN(type, needs, defines("work_group")),      \
         .sizes = 1)
#define WIDER_SCOPE(order, scope, suffix, type, needs, defines)                                    \
    GLOBAL("c11/" order "/" scope, suffix, C11 | SHARED, MODERN(type, needs, defines), .sizes = 1)

static const struct test tests[] = {
    BOTH("legacy", "i32", SHARED, LEGACY(I32), .sizes = 8, .flags = TEST_SMOKE),
    HOT_WORD("legacy", "i32", SHARED, LEGACY(I32), .sizes = 2),
    UNUSED("legacy", "i32", LEGACY(I32)),
    CONTENDED("legacy", "i32", 0, LEGACY(I32)),
    GLOBAL("legacy", "u32", SHARED, LEGACY(U32), .sizes = 4),
    LOCAL("legacy", "u32", 0, LEGACY(U32), .sizes = EVERY_CLASS),
    HOT_WORD("legacy", "u32", SHARED, LEGACY(U32), .sizes = 1),
    UNUSED("legacy", "u32", LEGACY(U32)),
    CONTENDED("legacy", "u32", 0, LEGACY(U32)),
    BOTH("legacy", "f32", SHARED, LEGACY(F32), .defines = "-DFLOATING", .sizes = 1),

    BOTH("atom", "i32", SHARED, ATOM(I32, NEED_ATOM32), .sizes = 1),
    BOTH("atom", "u32", SHARED, ATOM(U32, NEED_ATOM32), .sizes = 1),
    CONTENDED("atom", "u32", 0, ATOM(U32, NEED_ATOM32)),
    BOTH("atom", "i64", SHARED, ATOM(I64, NEED_ATOM64), .sizes = 2),
    UNUSED("atom", "i64", ATOM(I64, NEED_ATOM64)),
    CONTENDED("atom", "i64", 0, ATOM(I64, NEED_ATOM64)),
    BOTH("atom", "u64", SHARED, ATOM(U64, NEED_ATOM64), .sizes = 2),
    HOT_WORD("atom", "u64", SHARED, ATOM(U64, NEED_ATOM64), .sizes = 1),

    EVERY_SPACE("i32", I32),
    HOT_WORD("c11/relaxed/work-group", "i32", C11, MODERN(I32, 0, RELAXED("work_group")),
             .sizes = 1),
    UNUSED("c11/relaxed/work-group", "i32", MODERN(I32, 0, RELAXED("work_group"))),
    EVERY_SPACE("u32", U32),
    EVERY_SPACE("i64", I64),
    EVERY_SPACE("u64", U64),
    UNUSED("c11/relaxed/work-group", "u64", MODERN(U64, 0, RELAXED("work_group"))),
    BOTH("c11/relaxed/work-group", "f32", C11, MODERN(F32, 0, RELAXED("work_group") " -DFLOATING"),
         .sizes = 1),
    BOTH("c11/relaxed/work-group", "f64", C11, MODERN(F64, 0, RELAXED("work_group") " -DFLOATING"),
         .sizes = 1),
    GROUP_SCOPE("acquire", "u32", U32, NEED_ACQ_REL, ACQUIRE),
    GROUP_SCOPE("release", "i32", I32, NEED_ACQ_REL, RELEASE),
    GROUP_SCOPE("acq-rel", "i32", I32, NEED_ACQ_REL, ACQ_REL),
    GROUP_SCOPE("seq-cst", "u32", U32, NEED_SEQ_CST, SEQ_CST),
    GLOBAL("c11/relaxed/sub-group", "u32", C11 | BY_SUB_GROUP,
           MODERN(U32, NEED_SUB_GROUPS, RELAXED("sub_group") " -DBY_SUB_GROUP")),

    WIDER_SCOPE("relaxed", "device", "u32", U32, NEED_SCOPE_DEVICE, RELAXED("device")),
    CONTENDED("c11/relaxed/device", "u32", C11, MODERN(U32, NEED_SCOPE_DEVICE, RELAXED("device"))),
    WIDER_SCOPE("acquire", "device", "i32", I32, NEED_SCOPE_DEVICE | NEED_ACQ_REL,
                ACQUIRE("device")),
    WIDER_SCOPE("release", "device", "u32", U32, NEED_SCOPE_DEVICE | NEED_ACQ_REL,
                RELEASE("device")),
    WIDER_SCOPE("acq-rel", "device", "i64", I64, NEED_SCOPE_DEVICE | NEED_ACQ_REL,
                ACQ_REL("device")),
    CONTENDED("c11/acq-rel/device", "i64", C11,
              MODERN(I64, NEED_SCOPE_DEVICE | NEED_ACQ_REL, ACQ_REL("device"))),
    WIDER_SCOPE("seq-cst", "device", "i32", I32, NEED_PLAIN, SEQ_CST("device")),
    CONTENDED("c11/seq-cst/device", "i32", C11, MODERN(I32, NEED_PLAIN, SEQ_CST("device"))),
    WIDER_SCOPE("relaxed", "all-devices", "i32", I32, NEED_SCOPE_ALL_DEVICES,
                RELAXED("all_svm_devices")),
    WIDER_SCOPE("acq-rel", "all-devices", "u32", U32, NEED_SCOPE_ALL_DEVICES | NEED_ACQ_REL,
                ACQ_REL("all_svm_devices")),
    WIDER_SCOPE("seq-cst", "all-devices", "u32", U32,
                NEED_C30 | NEED_SCOPE_ALL_DEVICES | NEED_SEQ_CST, SEQ_CST("all_devices")),

    PLAIN("i32", I32),
    GENERIC("c11/plain", "i32", MODERN(I32, NEED_PLAIN | NEED_GENERIC, "-DPLAIN"), .sizes = 1),
    PLAIN("u32", U32),
    CONTENDED("c11/plain", "u32", C11, MODERN(U32, NEED_PLAIN, "-DPLAIN")),
    PLAIN("i64", I64),
    PLAIN("u64", U64),
    CONTENDED("c11/plain", "u64", C11, MODERN(U64, NEED_PLAIN, "-DPLAIN")),
};

const struct family atomic_family = { tests, COUNT(tests) };
