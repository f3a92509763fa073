#include "reference/scan.h"
#include "reference/algorithms.h"
#include "suite/tests/families.h"

static size_t doubling_steps(size_t n)
{
    size_t steps = 0;

    while (((size_t)1 << steps) < n)
        steps++;
    return steps;
}

static void add_local_arrays(struct trial *t)
{
    for (unsigned i = 0; i < t->test->variant; i++)
        local_memory(t, t->shape.group_items * type_size(t->test->type));
}

/* The variant is the number of local arrays. */
static void exact_sums(struct trial *t)
{
    enum type type = t->test->type;
    const void *in = input_summands(t, "in", type, t->shape.items, t->shape.group_items);
    void *inclusive = output(t, "inclusive", type, t->shape.items);
    void *exclusive = output(t, "exclusive", type, t->shape.items);

    add_local_arrays(t);
    FOR_EACH_GROUP(g, t) {
        ref_scan_inclusive(OP_ADD, type, inclusive, in, g.first, g.items);
        ref_scan_exclusive(OP_ADD, type, exclusive, in, g.first, g.items);
    }
}

static void rounded_sums(struct trial *t)
{
    enum type type = t->test->type;
    const void *in = input_fractions(t, "in", type, t->shape.items);
    void *inclusive = output(t, "inclusive", type, t->shape.items);
    void *exclusive = output(t, "exclusive", type, t->shape.items);
    double *bound = tolerance(t, "inclusive"), *exclusive_bound = tolerance(t, "exclusive");

    add_local_arrays(t);
    depends_on_rounding(t);
    FOR_EACH_GROUP(g, t) {
        ref_scan_bounded(type, inclusive, bound, in, g.first, g.items, doubling_steps(g.items));
        value_store(type, exclusive, g.first, 0);
        for (size_t i = g.first + 1; i < g.first + g.items; i++) {
            value_store(type, exclusive, i, value_load(type, inclusive, i - 1));
            exclusive_bound[i] = bound[i - 1];
        }
    }
}

static void group_sums(struct trial *t)
{
    if (type_is_float(t->test->type) && draw(t, "fractions", 0, 1))
        rounded_sums(t);
    else
        exact_sums(t);
}

static void whole_array(struct trial *t)
{
    enum type type = t->test->type;
    size_t local_bytes = t->shape.group_items * type_size(type);
    uint32_t items = (uint32_t)t->shape.items;
    uint32_t length = draw(t, "length", 1, items > 100000 ? items : 5 * items + 3);
    uint32_t run = (length + items - 1) / items;
    const void *in = input_summands(t, "in", type, length, length);

    ref_scan_inclusive(OP_ADD, type, output(t, "out", type, length), in, 0, length);
    scratch(t, "totals", type, t->shape.groups);
    local_memory(t, local_bytes);
    argument_u32(t, "run", run);
    argument_u32(t, "length", length);

    next_launch(t, "scan_totals", one_group_of(&t->shape));
    pass_buffer(t, "totals");
    local_memory(t, local_bytes);
    argument_u32(t, "groups", (uint32_t)t->shape.groups);

    next_launch(t, "add_totals", t->shape);
    pass_buffer(t, "out");
    pass_buffer(t, "totals");
    argument_u32(t, "run", run);
    argument_u32(t, "length", length);
}

/* The variant is a monoid, and this flag. */
#define EXCLUSIVE 0x100

/* A scan that only uses its operator is right for every input of a length if it is right for the
 * intervals of that length (Chong, Donaldson and Ketema, POPL 2014). */
static void network(struct trial *t)
{
    enum monoid monoid = t->test->variant & ~(unsigned)EXCLUSIVE;
    uint32_t *in = input_u32(t, "in", t->shape.items), *out = output_u32(t, "out", t->shape.items);
    uint32_t gap = monoid == MONOID_SEGMENTED ? draw(t, "segment", 1, 40) : 1;

    local_memory(t, sizeof *in << doubling_steps(t->shape.group_items));
    FOR_EACH_GROUP(g, t) {
        for (uint32_t i = 0, *x = in + g.first; i < g.items; i++) {
            if (monoid == MONOID_AFFINE) /* an even factor would soon forget what came before */
                x[i] |= 1U << 16;
            else if (monoid == MONOID_INTERVAL)
                x[i] = i << 16 | (i + 1);
            else if (x[i] % gap)
                x[i] &= INT32_MAX;
        }
        ref_scan_monoid(monoid, t->test->variant & EXCLUSIVE, out + g.first, in + g.first, g.items);
    }
}

static void compaction(struct trial *t)
{
    const uint32_t *in = input_u32(t, "in", t->shape.items);
    uint32_t *out = output_u32(t, "out", t->shape.items);

    local_memory(t, t->shape.group_items * sizeof *in);
    uint32_t bit = argument_u32(t, "shift", draw(t, "shift", 0, 31));
    uint32_t *counts = output_u32(t, "counts", t->shape.groups);
    FOR_EACH_GROUP(g, t)
        counts[g.index] = ref_compact(out + g.first, in + g.first, g.items, bit);
}

static void radix_pass(struct trial *t)
{
    const uint32_t *in = input_u32(t, "in", t->shape.items);
    uint32_t *out = output_u32(t, "out", t->shape.items);

    local_memory(t, t->shape.group_items * sizeof *in);
    uint32_t shift = argument_u32(t, "shift", draw(t, "shift", 0, 28));
    uint32_t bits = argument_u32(t, "bits", draw(t, "bits", 1, 4));
    FOR_EACH_GROUP(g, t)
        ref_sort_by_digit(out + g.first, in + g.first, g.items, shift, bits);
}

static void tree_sum(struct trial *t)
{
    enum type type = t->test->type;
    const void *in = input_summands(t, "in", type, t->shape.items, t->shape.group_items);
    void *out = output(t, "out", type, t->shape.groups);

    local_memory(t, t->shape.group_items * type_size(type));
    FOR_EACH_GROUP(g, t)
        value_store(type, out, g.index, ref_reduce(OP_ADD, type, in, g.first, g.items));
}

#define SCAN(name_, file, entry_, body_, type_, ...)                                               \
    {                                                                                              \
        .name = "scan/" name_, .kernel = "scan/" file, .entry = entry_, .spec = SPEC_BARRIER,      \
        .body = body_, .type = type_, .shapes = SHAPES_ALL, __VA_ARGS__                            \
    }

#define HILLIS_STEELE(suffix, type, ...)                                                           \
    SCAN("hillis-steele/global/" suffix, "hillis_steele.cl", "in_global", group_sums, type,        \
         .variant = 0, __VA_ARGS__),                                                               \
        SCAN("hillis-steele/local/" suffix, "hillis_steele.cl", "in_local", group_sums, type,      \
             .variant = 1, __VA_ARGS__),                                                           \
        SCAN("hillis-steele/double-buffer/" suffix, "hillis_steele.cl", "double_buffer",           \
             group_sums, type, .variant = 2, __VA_ARGS__)

#define NETWORKS(suffix, monoid, ...)                                                              \
    SCAN("hillis-steele/register/" suffix, "networks.cl", "hillis_steele", network, NO_TYPE,       \
         .variant = monoid, __VA_ARGS__),                                                          \
        SCAN("sklansky/" suffix, "networks.cl", "sklansky", network, NO_TYPE, .variant = monoid,   \
             __VA_ARGS__),                                                                         \
        SCAN("brent-kung/" suffix, "networks.cl", "brent_kung", network, NO_TYPE,                  \
             .variant = monoid, __VA_ARGS__),                                                      \
        SCAN("blelloch/" suffix, "networks.cl", "blelloch", network, NO_TYPE,                      \
             .variant = (monoid) | EXCLUSIVE, __VA_ARGS__)

#define TREE(name_, entry_, type_, shapes_)                                                        \
    {                                                                                              \
        .name = "scan/tree-sum/" name_, .kernel = "scan/tree.cl", .entry = entry_,                 \
        .spec = SPEC_BARRIER, .body = tree_sum, .type = type_, .shapes = shapes_, .sizes = 2       \
    }
#define TREES(suffix, type)                                                                        \
    TREE("doubling/" suffix, "doubling", type, 0), TREE("halving/" suffix, "halving", type, 0),    \
        TREE("doubling-id-calls/" suffix, "doubling_calls", type, 0),                              \
        TREE("masked-id-calls/" suffix, "masked_calls", type, SHAPE_POWER_OF_TWO),                 \
        TREE("halving-id-calls/" suffix, "halving_calls", type, SHAPE_POWER_OF_TWO)

static const struct test tests[] = {
    HILLIS_STEELE("i32", I32, .sizes = 4, .flags = TEST_SMOKE),
    HILLIS_STEELE("u32", U32, .sizes = 4),
    HILLIS_STEELE("i64", I64, .sizes = 2),
    HILLIS_STEELE("u64", U64, .sizes = 2),
    HILLIS_STEELE("f32", F32, .sizes = 3),
    HILLIS_STEELE("f64", F64, .sizes = 2),
    SCAN("whole-array/u32", "whole_array.cl", "scan_groups", whole_array, U32, .sizes = 3),
    SCAN("whole-array/i64", "whole_array.cl", "scan_groups", whole_array, I64, .sizes = 1),
    SCAN("whole-array/f32", "whole_array.cl", "scan_groups", whole_array, F32, .sizes = 1),
    NETWORKS("sum", MONOID_SUM, .sizes = 2),
    NETWORKS("affine", MONOID_AFFINE, .sizes = 1, .defines = "-DAFFINE"),
    NETWORKS("interval", MONOID_INTERVAL, .sizes = 3, .defines = "-DINTERVAL", .max_items = 32768),
    NETWORKS("segmented", MONOID_SEGMENTED, .sizes = 1, .defines = "-DSEGMENTED"),
    SCAN("compaction", "algorithms.cl", "compact", compaction, NO_TYPE, .sizes = 3),
    SCAN("radix-pass", "algorithms.cl", "radix_pass", radix_pass, NO_TYPE, .sizes = 3),
    TREES("i32", I32),
    TREES("f32", F32),
};

const struct family scan_family = { tests, COUNT(tests) };
