#include "reference/barrier.h"
#include "reference/reduced.h"
#include "reference/work_items.h"
#include "suite/case/provider.h"
#include "suite/tests/families.h"

struct parameters {
    enum barrier_reference exchange;
    enum reduced reduced;
    unsigned lanes; /* of an element that is copied */
    bool strided;
    bool of_three; /* lanes: the fourth is copied too, but the kernel may spoil it */
    bool of_2_0;   /* the work-item functions that came with OpenCL C 2.0 */
};

static void exchanges_with(struct trial *t, uint32_t a)
{
    size_t n = t->shape.items;
    const uint32_t *in = input_u32(t, "in", n);
    const uint32_t *choices = input_within(t, "choices", U32, t->shape.groups, 0, 5);
    uint32_t *out = memcpy(output_u32(t, "out", n), in, n * sizeof *in);

    local_memory(t, 2 * t->shape.group_items * sizeof *in);
    argument_u32(t, "a", a);
    uint32_t b = argument_u32(t, "b", draw(t, "b", 0, 5));
    argument_u32(t, "zero", 0);
    FOR_EACH_GROUP(g, t)
        ref_barrier(PARAMETERS(t)->exchange,
                    &(struct crew){ out + g.first, (uint32_t)g.items, (uint32_t)g.index,
                                    choices[g.index], a, b });
}

static void exchanges(struct trial *t)
{
    exchanges_with(t, draw(t, "a", 0, 7));
}

/* With no barrier reached at all, the kernel would have nothing to do with its subject. */
static void guarded(struct trial *t)
{
    exchanges_with(t, draw(t, "a", 1, 4));
}

static void long_loop(struct trial *t)
{
    exchanges_with(t, draw(t, "a", 66000, 80000));
}

static void reduced(struct trial *t)
{
    uint32_t *out = counters(t, "out", U32, t->shape.items);

    local_memory(t, t->shape.group_items * sizeof *out);
    uint32_t a = argument_u32(t, "a", draw(t, "a", 1, 3));
    argument_u32(t, "zero", 0);
    FOR_EACH_GROUP(g, t)
        for (uint32_t l = 0; l < g.items; l++)
            out[g.first + l] =
                ref_reduced(PARAMETERS(t)->reduced, out[g.first + l], l, (uint32_t)g.items, a);
}

static void async_copy(struct trial *t)
{
    enum type type = t->test->type;
    size_t lanes = PARAMETERS(t)->lanes, groups = t->shape.groups;
    uint32_t most = PARAMETERS(t)->strided ? 5 : 1;
    uint32_t count = draw(t, "count", 2, (uint32_t)MIN(3 * t->shape.group_items + 2, 700));
    uint32_t in_stride = draw(t, "in_stride", 1, most), out_stride = draw(t, "out_stride", 1, most);
    size_t in_count = groups * count * in_stride * lanes;
    const void *in = type == F32 ? input_within(t, "in", type, in_count, -100000, 100000)
                                 : input(t, "in", type, in_count);
    void *out = output(t, "out", type, groups * count * out_stride * lanes);

    local_memory(t, count * lanes * type_size(type));
    argument_u32(t, "count", count);
    argument_u32(t, "in_stride", in_stride);
    argument_u32(t, "out_stride", out_stride);
    for (size_t g = 0; g < groups; g++)
        ref_copy_strided(type, lanes, out, g * count * out_stride, out_stride, in,
                         g * count * in_stride, in_stride, count);
    double *bound = PARAMETERS(t)->of_three ? tolerance(t, "out") : NULL;
    for (size_t i = 0; bound && i < groups * count; i++)
        bound[4 * i * out_stride + 3] = (double)INFINITY;
}

#define DIMENSION(d)                                                                               \
    ",global_size(" d "),global_id(" d "),local_size(" d "),local_id(" d "),num_groups(" d         \
    "),group_id(" d "),global_offset(" d ")"
#define ENQUEUED(d) ",enqueued_local_size(" d ")"

static void work_items(struct trial *t)
{
    const struct shape *s = &t->shape;
    bool linear = PARAMETERS(t)->of_2_0;
    uint32_t *out = output_rows(t, "out", U32,
                                linear ? "global_linear_id,local_linear_id" ENQUEUED("0")
                                             ENQUEUED("1") ENQUEUED("2")
                                       : "work_dim" DIMENSION("0") DIMENSION("1") DIMENSION("2"));

    argument_u32(t, "zero", 0);
    FOR_EACH_GROUP(g, t) {
        const struct placement p = { s->dims, s->global, s->local, s->offset, g.id, g.size };
        for (size_t item = 0; item < g.items; item++)
            (linear ? ref_linear_ids : ref_work_item)(out + g.first + item, s->items, &p, item);
    }
}

static void beyond(struct trial *t)
{
    bool enqueued = PARAMETERS(t)->of_2_0;
    uint32_t *out = output_rows(
        t, "out", U32,
        enqueued ? "enqueued_local_size"
                 : "global_size,global_id,local_size,local_id,num_groups,group_id,global_offset");

    argument_u32(t, "zero", 0);
    for (size_t i = 0; i < t->shape.items; i++)
        ref_beyond_dimensions(out + i, t->shape.items, enqueued ? 1 : 7);
}

static void any_grouping(struct trial *t)
{
    uint32_t *out = output_rows(t, "out", U32, "the ids add up,all items arrived");

    argument_u32(t, "zero", 0);
    for (size_t i = 0; i < 2 * t->shape.items; i++)
        out[i] = true;
}

#define ROW(name_, file, entry_, body_, ...)                                                       \
    {                                                                                              \
        .name = name_, .kernel = "barrier/" file ".cl", .entry = entry_, .body = body_,            \
        __VA_ARGS__                                                                                \
    }
#define KIND(name, file, entry, reference, ...)                                                    \
    ROW(name, file, entry, exchanges, .spec = SPEC_BARRIER, WITH(.exchange = BARRIER_##reference), \
        __VA_ARGS__)
#define ANY .shapes = SHAPES_ALL, .sizes = 2
#define WIDE .shapes = SHAPES_ALL, .sizes = 4
#define PLAIN_1D .sizes = 2

#define GUARDED(name, entry, ...)                                                                  \
    ROW(name, "guarded", entry, guarded, .spec = SPEC_BARRIER, WITH(.exchange = BARRIER_guarded),  \
        .flags = TEST_FROM_C30, __VA_ARGS__)
#define LONG_LOOP(name, entry, reference)                                                          \
    ROW(name, "long_loops", entry, long_loop, .spec = SPEC_BARRIER,                                \
        WITH(.exchange = BARRIER_##reference), .shapes = SHAPE_ONE_GROUP, .max_items = 4,          \
        .sizes = 1)
#define REDUCED(name, entry, reference, ...)                                                       \
    ROW(name, "reduced", entry, reduced, .spec = SPEC_BARRIER "; C99, Expressions and Statements", \
        WITH(.reduced = reference), __VA_ARGS__)
/* Whole vectors of items, on a driver that makes such. */
#define VECTORS .shapes = SHAPE_POWER_OF_TWO, .min_items = 16, .max_items = 64, .sizes = 1
#define SMALL_GROUP .min_items = 3, .max_items = 32, .sizes = 1
#define ASYNC(name, entry, type_, ...)                                                             \
    ROW(name, "async", entry, async_copy, .spec = "OpenCL C 3.0, Async Copies", .type = type_,     \
        .shapes = SHAPES_ALL, __VA_ARGS__)
#define MODERN .needs = NEED(C20), .sizes = 1
#define BY_SUMS(name, entry)                                                                       \
    KIND(name, "private", entry, counts, .shapes = SHAPES_UNIFORM, .defines = "-D BY_SUMS",        \
         ONE_SMALL_SIZE)
#define WORK_ITEMS(name, entry, body, ...)                                                         \
    ROW(name, "work_items", entry, body, .spec = "OpenCL C 3.0, Work-Item Functions", __VA_ARGS__)

static const struct test tests[] = {
    KIND("barrier/loop/for", "loops", "for_loop", loop, .shapes = SHAPES_ALL, .sizes = EVERY_CLASS,
         .flags = TEST_SMOKE),
    KIND("barrier/loop/count-down", "loops", "count_down", loop, PLAIN_1D),
    KIND("barrier/loop/goto", "loops", "with_goto", loop, ANY),
    KIND("barrier/loop/one-barrier", "loops", "one_barrier", loop, ANY),
    KIND("barrier/loop/zero-trips", "loops", "zero_trips", loop, WIDE),
    KIND("barrier/loop/bound-in-memory", "loops", "while_from_memory", loop_by_choice, ANY),
    KIND("barrier/loop/hidden-bound", "loops", "hidden_bound", loop_by_choice, WIDE),
    KIND("barrier/loop/item-counter", "loops", "item_counter", loop_by_choice, ANY),
    KIND("barrier/loop/do-while", "loops", "do_while", do_while, ANY),
    KIND("barrier/loop/nested", "loops", "nested", nested, WIDE),
    KIND("barrier/loop/break", "loops", "with_break", with_break, WIDE),
    KIND("barrier/loop/return", "loops", "with_return", with_break, ANY),
    KIND("barrier/loop/continue", "loops", "with_continue", with_continue, WIDE),
    KIND("barrier/loop/item-loop-between", "loops", "item_loop_between", item_loop, WIDE),
    KIND("barrier/loop/take-turns", "loops", "take_turns", take_turns, ANY),

    KIND("barrier/branch/none", "branches", "straight", straight, WIDE),
    KIND("barrier/branch/argument", "branches", "by_argument", by_argument, ANY),
    KIND("barrier/branch/group-id", "branches", "by_group_id", by_group_id, WIDE),
    KIND("barrier/branch/local-memory", "branches", "by_local_memory", by_choice, ANY),
    KIND("barrier/branch/hidden-condition", "branches", "hidden_condition", by_choice, ANY),
    KIND("barrier/branch/short-circuit", "branches", "short_circuit", by_choice, ANY),
    KIND("barrier/branch/switch", "branches", "in_switch", in_switch, WIDE),
    KIND("barrier/branch/group-returns", "branches", "group_returns", returns, ANY),
    KIND("barrier/branch/several-exits", "branches", "several_exits", several_exits, PLAIN_1D),
    KIND("barrier/branch/store-after", "branches", "store_after", store_after, ANY),
    KIND("barrier/call/returns", "branches", "function_returns", returns, ANY),
    KIND("barrier/call/nested", "branches", "nested_calls", loop, WIDE),
    KIND("barrier/call/kernel", "branches", "calls_kernel", straight, ANY),

    KIND("barrier/untaken/return-first", "untaken", "return_first", sum_of_first, PLAIN_1D),
    KIND("barrier/untaken/return-in-guard", "untaken", "return_in_guard", sum_of_first, PLAIN_1D,
         .flags = TEST_SMOKE),
    KIND("barrier/untaken/return-in-else", "untaken", "return_in_else", sum_of_first, ANY),
    KIND("barrier/untaken/return-in-item-loop", "untaken", "return_in_item_loop", sum_of_first,
         ANY),
    KIND("barrier/untaken/goto-in-guard", "untaken", "goto_in_guard", sum_of_first, ANY),
    KIND("barrier/untaken/break", "untaken", "break_in_loop", loop, ANY),
    KIND("barrier/untaken/continue", "untaken", "continue_in_loop", loop, ANY),

    GUARDED("barrier/guarded/for", "for_loop", PLAIN_1D),
    GUARDED("barrier/guarded/break", "with_break", ANY),
    GUARDED("barrier/guarded/function", "in_function", ANY),

    KIND("barrier/held/local-argument", "held", "from_local", held, PLAIN_1D),
    KIND("barrier/held/local-variable", "held", "from_variable", held, PLAIN_1D, .max_items = 256,
         .needs = NEED(LOCAL_8K), .flags = TEST_SMOKE),
    KIND("barrier/held/vector", "held", "as_vector", held, ANY, .max_items = 256,
         .needs = NEED(LOCAL_8K)),
    KIND("barrier/held/global", "held", "from_global", held, ANY),
    KIND("barrier/held/one-word", "held", "one_word", held_word, ANY),

    KIND("barrier/private/integers", "private", "integers", counts, WIDE),
    KIND("barrier/private/floats", "private", "floats", counts, ANY),
    KIND("barrier/private/volatiles", "private", "volatiles", counts, ANY),
    KIND("barrier/private/vectors", "private", "vectors", counts, ANY),
    KIND("barrier/private/struct", "private", "in_struct", counts, ANY),
    KIND("barrier/private/array", "private", "in_array", counts, WIDE),
    KIND("barrier/private/large-array", "private", "large_array", counts, ANY),
    KIND("barrier/private/union", "private", "in_union", counts, ANY),
    KIND("barrier/private/pointers", "private", "private_pointers", counts, ANY),
    KIND("barrier/private/chosen-pointer", "private", "chosen_pointer", counts, ANY),
    KIND("barrier/private/outer-pointers", "private", "outer_pointers", counts, ANY),
    KIND("barrier/private/by-value", "private", "by_value", counts, ANY),
    KIND("barrier/private/conditions", "private", "conditions", conditions, WIDE),
    KIND("barrier/private/changed-argument", "private", "changed_argument", changed_argument, ANY),
    BY_SUMS("barrier/private/by-sums/integers", "integers"),
    BY_SUMS("barrier/private/by-sums/floats", "floats"),
    BY_SUMS("barrier/private/by-sums/volatiles", "volatiles"),
    BY_SUMS("barrier/private/by-sums/vectors", "vectors"),
    BY_SUMS("barrier/private/by-sums/struct", "in_struct"),
    BY_SUMS("barrier/private/by-sums/outer-pointers", "outer_pointers"),
    KIND("barrier/private/i64", "private", "wide", counts, .shapes = SHAPES_ALL, .sizes = 1,
         .type = I64),
    KIND("barrier/private/f64", "private", "wide", counts, .shapes = SHAPES_ALL, .sizes = 1,
         .type = F64),

    KIND("barrier/fence/global", "fences", "global_fence", loop, WIDE),
    KIND("barrier/fence/both", "fences", "both_fences", loop, WIDE),
    KIND("barrier/fence/one-after-the-other", "fences", "one_after_the_other", loop, ANY),
    KIND("barrier/fence/mem-fence", "fences", "with_mem_fence", loop, ANY),
    KIND("barrier/fence/read-and-write", "fences", "with_read_and_write_fences", loop, ANY),
    KIND("barrier/fence/in-item-branch", "fences", "fence_in_item_branch", loop, ANY),
    KIND("barrier/fence/work-group-barrier", "fences", "work_group_local", loop, WIDE,
         .needs = NEED(C20)),
    KIND("barrier/fence/work-group-scope", "fences", "work_group_scoped", loop, WIDE,
         .needs = NEED(C20)),
    KIND("barrier/fence/device-scope", "fences", "device_scoped", loop, ANY,
         .needs = NEED(FENCE_DEVICE) | NEED(SCOPE_DEVICE)),

    ROW("barrier/work-items/max-of-id", "reduced", "max_of_id", reduced,
        .spec = "OpenCL C 3.0, Work-Item Functions", WITH(.reduced = ADDS_A), .max_items = 1,
        .sizes = 1),
    REDUCED("barrier/branch/lone-item", "lone_item", ADDS_ONE, .max_items = 1, .sizes = 1),
    REDUCED("barrier/branch/column", "column", ADDS_ONE, .shapes = SHAPE_DIMS | SHAPE_COLUMN,
            .max_items = 32, .sizes = 3),
    REDUCED("barrier/branch/id-on-both-sides", "id_on_both_sides", ADDS_ID_AND_ONE, .sizes = 1),
    REDUCED("barrier/branch/complement-in-guard", "complement_in_guard", FLIPS_BY_A_AND_ID,
            .sizes = 1),
    REDUCED("barrier/loop/in-untaken-branch", "loop_in_untaken_branch", ADDS_ONE, .min_items = 29,
            .max_items = 31, .sizes = 1),
    REDUCED("barrier/private/choice-of-arrays", "choice_of_arrays", ADDS_CHOSEN, VECTORS),
    REDUCED("barrier/private/array-by-item-index", "array_by_item_index", ADDS_INDEXED, VECTORS),
    REDUCED("barrier/private/array-in-untaken-branch", "array_in_untaken_branch", ADDS_ONE, VECTORS,
            .needs = NEED(LOCAL_8K)),
    REDUCED("barrier/loop/sum-of-counter", "sum_of_counter", ADDS_COUNTS, .sizes = 1),
    REDUCED("barrier/private/joined-shifts", "joined_shifts", TRIPLES_AND_ADDS_ONE, .sizes = 1),
    REDUCED("barrier/private/pointer-into-array", "pointer_into_array", ADDS_ID_AND_ONE,
            .sizes = 1),
    REDUCED("barrier/private/struct-copy", "struct_copy", ADDS_ONE, .sizes = 1),
    REDUCED("barrier/private/struct-copy-in-branch", "struct_copy_in_branch", ADDS_ONE, .sizes = 1),
    REDUCED("barrier/branch/value-from-switch", "value_from_switch", ADDS_ONE, SMALL_GROUP),
    REDUCED("barrier/branch/global-id-after", "global_id_after_barrier", ADDS_ID_AND_ONE,
            SMALL_GROUP),
    REDUCED("barrier/loop/update-on-both-sides", "update_on_both_sides_of_loop", ADDS_ONE,
            SMALL_GROUP),
    REDUCED("barrier/loop/even-in-uneven", "even_loop_in_uneven_loop", FLIPS_EACH_ROUND,
            SMALL_GROUP),
    REDUCED("barrier/private/array-without-barrier", "array_without_barrier", ADDS_TWO_OR_ID,
            .min_items = 4, .max_items = 4, .sizes = 1),
    REDUCED("barrier/private/volatile-from-call", "volatile_from_call", ADDS_ONE,
            .needs = NEED(INT64), .min_items = 3, .max_items = 3, .sizes = 1),
    REDUCED("barrier/private/struct-and-its-member", "struct_and_its_member", ADDS_ONE,
            SMALL_GROUP),
    REDUCED("barrier/private/arrays-around-label", "arrays_around_label", ADDS_TO_FIRST_TWO,
            SMALL_GROUP),
    REDUCED("barrier/private/pointer-and-name", "pointer_and_name", ADDS_ONE, SMALL_GROUP),
    REDUCED("barrier/loop/load-in-unentered", "load_in_unentered_loop", ADDS_ONE, .max_items = 1,
            .sizes = 1),
    ROW("barrier/branch/collective-after", "reduced", "collective_after_untaken_barrier", reduced,
        .spec = SPEC_BARRIER "; OpenCL C 3.0, Work-group Collective Functions",
        WITH(.reduced = ADDS_LAST_ID), .defines = "-D COLLECTIVES", .needs = NEED(COLLECTIVES),
        SMALL_GROUP),
    REDUCED("barrier/branch/guarded-remainder", "guarded_remainder", ADDS_ONE, SMALL_GROUP),
    REDUCED("barrier/branch/dead-call", "dead_call", ADDS_ONE, .defines = "-D DEAD_CALL",
            SMALL_GROUP),
    REDUCED("barrier/private/max-of-complement", "max_of_complement", ADDS_COMPLEMENT_OR_A,
            .max_items = 7, .sizes = 1),
    ROW("barrier/branch/ballot-before-switch", "reduced", "ballot_before_switch", reduced,
        .spec = "OpenCL C 3.0, Sub-Group Functions; C99, Expressions and Statements",
        WITH(.reduced = ADDS_ONE), .defines = "-D BALLOT", .needs = NEED(SUB_GROUPS) | NEED(BALLOT),
        SMALL_GROUP),
    /* A build that does not end costs a whole time limit. */
    REDUCED("barrier/loop/three-lanes", "three_lanes_in_loops", ADDS_ONE,
            .defines = "-D THREE_LANES", .flags = TEST_ONLY_IN_FULL, .shapes = SHAPE_ONE_GROUP,
            SMALL_GROUP),

    LONG_LOOP("barrier/long-loop/before", "before_barrier", long_before),
    LONG_LOOP("barrier/long-loop/nested", "nested", long_before),
    LONG_LOOP("barrier/long-loop/after", "after_barrier", long_after),

    ASYNC("barrier/async/plain/u32", "plain", U32, WITH(.lanes = 1), .sizes = 4),
    ASYNC("barrier/async/strided/u32", "strided", U32, WITH(.lanes = 1, .strided = true),
          .sizes = 4),
    ASYNC("barrier/async/several-events/u32", "several_events", U32, WITH(.lanes = 1), .sizes = 2),
    ASYNC("barrier/async/loop/u32", "in_loop", U32, WITH(.lanes = 1), .sizes = 2),
    ASYNC("barrier/async/wait-only/u32", "wait_only", U32, WITH(.lanes = 1), .sizes = 2),
    ASYNC("barrier/async/modern/plain/u32", "plain", U32, WITH(.lanes = 1), .sizes = 1,
          .needs = NEED(C20)),
    ASYNC("barrier/async/modern/strided/u32", "strided", U32, WITH(.lanes = 1, .strided = true),
          .sizes = 1, .needs = NEED(C20)),
    ASYNC("barrier/async/modern/several-events/u32", "several_events", U32, WITH(.lanes = 1),
          MODERN),
    ASYNC("barrier/async/modern/loop/u32", "in_loop", U32, WITH(.lanes = 1), MODERN),
    ASYNC("barrier/async/modern/wait-only/u32", "wait_only", U32, WITH(.lanes = 1), MODERN),
    ASYNC("barrier/async/modern/strided/u8x3", "strided", U8,
          WITH(.lanes = 4, .strided = true, .of_three = true), MODERN,
          .defines = "-D ELEMENT=uchar3"),
    ASYNC("barrier/async/modern/plain/u8x3", "plain", U8, WITH(.lanes = 4, .of_three = true),
          MODERN, .defines = "-D ELEMENT=uchar3"),
    ASYNC("barrier/async/modern/strided/u64x2", "strided", U64, WITH(.lanes = 2, .strided = true),
          MODERN, .defines = "-D ELEMENT=ulong2"),
    ASYNC("barrier/async/strided/f32x3", "strided", F32,
          WITH(.lanes = 4, .strided = true, .of_three = true), .sizes = 1,
          .defines = "-D ELEMENT=float3"),
    ASYNC("barrier/async/prefetch/u16", "prefetched", U16, WITH(.lanes = 1), .sizes = 1),
    ASYNC("barrier/async/plain/u8", "plain", U8, WITH(.lanes = 1), .sizes = 1),
    ASYNC("barrier/async/strided/u8", "strided", U8, WITH(.lanes = 1, .strided = true), .sizes = 1),
    ASYNC("barrier/async/strided/u16x2", "strided", U16, WITH(.lanes = 2, .strided = true),
          .sizes = 1, .defines = "-D ELEMENT=ushort2"),
    ASYNC("barrier/async/plain/u64", "plain", U64, WITH(.lanes = 1), .sizes = 1),
    ASYNC("barrier/async/plain/f32x4", "plain", F32, WITH(.lanes = 4), .sizes = 1,
          .defines = "-D ELEMENT=float4"),
    ASYNC("barrier/async/strided/f32x4", "strided", F32, WITH(.lanes = 4, .strided = true),
          .sizes = 1, .defines = "-D ELEMENT=float4"),

    WORK_ITEMS("barrier/work-items/constant-argument", "by_constant", work_items,
               .shapes = SHAPES_ALL, .sizes = EVERY_CLASS, .flags = TEST_SMOKE),
    WORK_ITEMS("barrier/work-items/variable-argument", "by_variable", work_items,
               .shapes = SHAPES_ALL, .sizes = 7),
    WORK_ITEMS("barrier/work-items/in-function", "in_function", work_items, WIDE),
    WORK_ITEMS("barrier/work-items/unoptimised", "two_calls_deep", work_items, ONE_SMALL_SIZE,
               .defines = "-cl-opt-disable"),
    WORK_ITEMS("barrier/work-items/linear", "linear", work_items, .shapes = SHAPES_ALL, .sizes = 11,
               WITH(.of_2_0 = true), .needs = NEED(C20)),
    WORK_ITEMS("barrier/work-items/beyond/constant", "beyond_by_constant", beyond,
               .flags = TEST_OF_FRONT_END, .shapes = SHAPES_ALL, .sizes = 1),
    WORK_ITEMS("barrier/work-items/beyond/variable", "beyond_by_variable", beyond,
               .flags = TEST_OF_FRONT_END, .shapes = SHAPES_ALL, .sizes = 3),
    WORK_ITEMS("barrier/work-items/beyond/enqueued", "enqueued_beyond", beyond,
               .flags = TEST_OF_FRONT_END, .shapes = SHAPES_ALL, .sizes = 3, WITH(.of_2_0 = true),
               .needs = NEED(C20)),
    WORK_ITEMS("barrier/work-items/any-grouping", "any_grouping", any_grouping,
               .shapes = SHAPES_ALL | SHAPE_AUTO, .sizes = 1),
};

const struct family barrier_family = { .tests = tests, .count = COUNT(tests) };
