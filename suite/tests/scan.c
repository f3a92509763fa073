#include "reference/scan.h"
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

#define SCAN(name_, file, entry_, body_, type_, ...)                                               \
    { .name = "scan/" name_, .kernel = "scan/" file, .entry = entry_, .spec = SPEC_BARRIER,        \
      .body = body_, .type = type_, .shapes = SHAPES_ALL, __VA_ARGS__ }

#define HILLIS_STEELE(suffix, type, ...)                                                           \
    SCAN("hillis-steele/global/" suffix, "hillis_steele.cl", "in_global", group_sums, type, .variant = 0, __VA_ARGS__), \
    SCAN("hillis-steele/local/" suffix, "hillis_steele.cl", "in_local", group_sums, type, .variant = 1, __VA_ARGS__), \
    SCAN("hillis-steele/double-buffer/" suffix, "hillis_steele.cl", "double_buffer", group_sums, type, .variant = 2, __VA_ARGS__)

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
};

const struct family scan_family = { tests, COUNT(tests) };
