#include "reference/scan.h"
#include "reference/algorithms.h"
#include "suite/tests/families.h"

struct parameters {
    unsigned local_arrays;
    enum monoid monoid;
    bool exclusive;
};

static size_t doubling_steps(size_t n)
{
    size_t steps = 0;

    while (((size_t)1 << steps) < n)
        steps++;
    return steps;
}

static void add_local_arrays(struct trial *t)
{
    for (unsigned i = 0; i < PARAMETERS(t)->local_arrays; i++)
        local_memory(t, t->shape.group_items * type_size(t->test->type));
}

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

/* A scan that only uses its operator is right for every input of a length if it is right for the
 * intervals of that length (Chong, Donaldson and Ketema, POPL 2014). */
static void network(struct trial *t)
{
    enum monoid monoid = PARAMETERS(t)->monoid;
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
        ref_scan_monoid(monoid, PARAMETERS(t)->exclusive, out + g.first, in + g.first, g.items);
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

#define SCAN(name_, file, entry_, body_, ...)                                                      \
    {                                                                                              \
        .name = name_, .kernel = "scan/" file, .entry = entry_, .spec = SPEC_BARRIER,              \
        .body = body_, .shapes = SHAPES_ALL, __VA_ARGS__                                           \
    }
#define HILLIS_STEELE(name, entry, type_, ...)                                                     \
    SCAN(name, "hillis_steele.cl", entry, group_sums, .type = type_, __VA_ARGS__)
#define NETWORK(name, entry, ...) SCAN(name, "networks.cl", entry, network, __VA_ARGS__)
#define TREE(name_, entry_, type_, shapes_)                                                        \
    {                                                                                              \
        .name = name_, .kernel = "scan/tree.cl", .entry = entry_, .spec = SPEC_BARRIER,            \
        .body = tree_sum, .type = type_, .shapes = shapes_, .sizes = 2                             \
    }

#define OF_SUM .sizes = 2
#define OF_AFFINE .sizes = 1, .defines = "-D AFFINE"
#define OF_INTERVAL .sizes = 3, .defines = "-D INTERVAL", .max_items = 32768
#define OF_SEGMENTED .sizes = 1, .defines = "-D SEGMENTED"

static const struct test tests[] = {
    HILLIS_STEELE("scan/hillis-steele/global/i32", "in_global", I32, .sizes = 4,
                  .flags = TEST_SMOKE),
    HILLIS_STEELE("scan/hillis-steele/local/i32", "in_local", I32, WITH(.local_arrays = 1),
                  .sizes = 4, .flags = TEST_SMOKE),
    HILLIS_STEELE("scan/hillis-steele/double-buffer/i32", "double_buffer", I32,
                  WITH(.local_arrays = 2), .sizes = 4, .flags = TEST_SMOKE),
    HILLIS_STEELE("scan/hillis-steele/global/u32", "in_global", U32, .sizes = 4),
    HILLIS_STEELE("scan/hillis-steele/local/u32", "in_local", U32, WITH(.local_arrays = 1),
                  .sizes = 4),
    HILLIS_STEELE("scan/hillis-steele/double-buffer/u32", "double_buffer", U32,
                  WITH(.local_arrays = 2), .sizes = 4),
    HILLIS_STEELE("scan/hillis-steele/global/i64", "in_global", I64, .sizes = 2),
    HILLIS_STEELE("scan/hillis-steele/local/i64", "in_local", I64, WITH(.local_arrays = 1),
                  .sizes = 2),
    HILLIS_STEELE("scan/hillis-steele/double-buffer/i64", "double_buffer", I64,
                  WITH(.local_arrays = 2), .sizes = 2),
    HILLIS_STEELE("scan/hillis-steele/global/u64", "in_global", U64, .sizes = 2),
    HILLIS_STEELE("scan/hillis-steele/local/u64", "in_local", U64, WITH(.local_arrays = 1),
                  .sizes = 2),
    HILLIS_STEELE("scan/hillis-steele/double-buffer/u64", "double_buffer", U64,
                  WITH(.local_arrays = 2), .sizes = 2),
    HILLIS_STEELE("scan/hillis-steele/global/f32", "in_global", F32, .sizes = 3),
    HILLIS_STEELE("scan/hillis-steele/local/f32", "in_local", F32, WITH(.local_arrays = 1),
                  .sizes = 3),
    HILLIS_STEELE("scan/hillis-steele/double-buffer/f32", "double_buffer", F32,
                  WITH(.local_arrays = 2), .sizes = 3),
    HILLIS_STEELE("scan/hillis-steele/global/f64", "in_global", F64, .sizes = 2),
    HILLIS_STEELE("scan/hillis-steele/local/f64", "in_local", F64, WITH(.local_arrays = 1),
                  .sizes = 2),
    HILLIS_STEELE("scan/hillis-steele/double-buffer/f64", "double_buffer", F64,
                  WITH(.local_arrays = 2), .sizes = 2),

    SCAN("scan/whole-array/u32", "whole_array.cl", "scan_groups", whole_array, .type = U32,
         .sizes = 3),
    SCAN("scan/whole-array/i64", "whole_array.cl", "scan_groups", whole_array, .type = I64,
         .sizes = 1),
    SCAN("scan/whole-array/f32", "whole_array.cl", "scan_groups", whole_array, .type = F32,
         .sizes = 1),

    NETWORK("scan/hillis-steele/register/sum", "hillis_steele", WITH(.monoid = MONOID_SUM), OF_SUM),
    NETWORK("scan/sklansky/sum", "sklansky", WITH(.monoid = MONOID_SUM), OF_SUM),
    NETWORK("scan/brent-kung/sum", "brent_kung", WITH(.monoid = MONOID_SUM), OF_SUM),
    NETWORK("scan/blelloch/sum", "blelloch", WITH(.monoid = MONOID_SUM, .exclusive = true), OF_SUM),
    NETWORK("scan/hillis-steele/register/affine", "hillis_steele", WITH(.monoid = MONOID_AFFINE),
            OF_AFFINE),
    NETWORK("scan/sklansky/affine", "sklansky", WITH(.monoid = MONOID_AFFINE), OF_AFFINE),
    NETWORK("scan/brent-kung/affine", "brent_kung", WITH(.monoid = MONOID_AFFINE), OF_AFFINE),
    NETWORK("scan/blelloch/affine", "blelloch", WITH(.monoid = MONOID_AFFINE, .exclusive = true),
            OF_AFFINE),
    NETWORK("scan/hillis-steele/register/interval", "hillis_steele",
            WITH(.monoid = MONOID_INTERVAL), OF_INTERVAL),
    NETWORK("scan/sklansky/interval", "sklansky", WITH(.monoid = MONOID_INTERVAL), OF_INTERVAL),
    NETWORK("scan/brent-kung/interval", "brent_kung", WITH(.monoid = MONOID_INTERVAL), OF_INTERVAL),
    NETWORK("scan/blelloch/interval", "blelloch",
            WITH(.monoid = MONOID_INTERVAL, .exclusive = true), OF_INTERVAL),
    NETWORK("scan/hillis-steele/register/segmented", "hillis_steele",
            WITH(.monoid = MONOID_SEGMENTED), OF_SEGMENTED),
    NETWORK("scan/sklansky/segmented", "sklansky", WITH(.monoid = MONOID_SEGMENTED), OF_SEGMENTED),
    NETWORK("scan/brent-kung/segmented", "brent_kung", WITH(.monoid = MONOID_SEGMENTED),
            OF_SEGMENTED),
    NETWORK("scan/blelloch/segmented", "blelloch",
            WITH(.monoid = MONOID_SEGMENTED, .exclusive = true), OF_SEGMENTED),

    SCAN("scan/compaction", "algorithms.cl", "compact", compaction, .sizes = 3),
    SCAN("scan/radix-pass", "algorithms.cl", "radix_pass", radix_pass, .sizes = 3),

    TREE("scan/tree-sum/doubling/i32", "doubling", I32, 0),
    TREE("scan/tree-sum/halving/i32", "halving", I32, 0),
    TREE("scan/tree-sum/doubling-id-calls/i32", "doubling_calls", I32, 0),
    TREE("scan/tree-sum/masked-id-calls/i32", "masked_calls", I32, SHAPE_POWER_OF_TWO),
    TREE("scan/tree-sum/halving-id-calls/i32", "halving_calls", I32, SHAPE_POWER_OF_TWO),
    TREE("scan/tree-sum/doubling/f32", "doubling", F32, 0),
    TREE("scan/tree-sum/halving/f32", "halving", F32, 0),
    TREE("scan/tree-sum/doubling-id-calls/f32", "doubling_calls", F32, 0),
    TREE("scan/tree-sum/masked-id-calls/f32", "masked_calls", F32, SHAPE_POWER_OF_TWO),
    TREE("scan/tree-sum/halving-id-calls/f32", "halving_calls", F32, SHAPE_POWER_OF_TWO),
};

static const char *const only_in_full[] = {
    "scan/hillis-steele/*/u64",
    "scan/hillis-steele/*/f64",
    "scan/whole-array/i64",
    "scan/whole-array/f32",
    NULL,
};

const struct family scan_family = { .tests = tests,
                                    .count = COUNT(tests),
                                    .only_in_full = only_in_full };
