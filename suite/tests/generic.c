#include "reference/generic.h"
#include "suite/tests/families.h"

/* One of the first `count` spaces for each item. Most cases give neighbours different ones. */
static const uint32_t *add_spaces(struct trial *t, uint32_t count)
{
    bool alternate = draw(t, "alternate", 0, 2) != 1;
    uint32_t *spaces = input_within(t, "spaces", U32, t->shape.items, 0, count - 1);

    for (size_t i = 1; alternate && i < t->shape.items; i++)
        spaces[i] = (spaces[i - 1] + 1 + spaces[i] % (count - 1)) % count;
    return spaces;
}

static void atomic_add(struct trial *t)
{
    enum type type = t->test->type;
    const uint32_t *spaces = add_spaces(t, SPACE_PRIVATE);
    const void *in = input(t, "in", type, t->shape.items);
    void *far = counters(t, "global_sums", type, t->shape.groups);
    void *near = output(t, "local_sums", type, t->shape.groups);

    FOR_EACH_GROUP(g, t) {
        uint64_t start = value_load(type, far, g.index);
        value_store(type, far, g.index,
                    ref_sum_in_space(type, start, in, spaces, SPACE_GLOBAL, g.first, g.items));
        value_store(type, near, g.index,
                    ref_sum_in_space(type, 0, in, spaces, SPACE_LOCAL, g.first, g.items));
    }
}

static void change_cell(struct trial *t)
{
    enum type type = t->test->type;
    const uint32_t *spaces = add_spaces(t, SPACE_COUNT);
    const void *in = input(t, "in", type, t->shape.items);

    ref_change_cell(type, output_rows(t, "out", type, "old,global,local,private"), in, spaces,
                    t->shape.items);
    local_memory(t, t->shape.group_items * type_size(type));
}

static void vectors(struct trial *t)
{
    enum type type = t->test->type;
    size_t n = t->shape.items;
    const uint32_t *spaces = add_spaces(t, SPACE_COUNT);
    const void *in = input(t, "in", type, n * VECTOR_ELEMENTS);

    ref_move_vectors(type, output(t, "out", type, n * SPACE_COUNT * VECTOR_ELEMENTS), in, spaces,
                     n);
    local_memory(t, t->shape.group_items * VECTOR_ELEMENTS * type_size(type));
}

static void convert(struct trial *t)
{
    const uint32_t *spaces = add_spaces(t, SPACE_COUNT);
    const uint32_t *in = input_u32(t, "in", t->shape.items);

    ref_read_cell(output_u32(t, "out", t->shape.items), in, spaces, t->shape.items);
    scratch(t, "converts", U32, t->shape.items);
    CHECK_WITH(t, "reference/generic.c", check_conversions);
    scratch(t, "far", U32, t->shape.items);
    local_memory(t, t->shape.group_items * sizeof *in);
}

#define GENERIC(name_, file, entry_, body_, ...)                                                   \
    {                                                                                              \
        .name = name_, .kernel = "generic/" file, .entry = entry_, .body = body_,                  \
        .shapes = SHAPES_ALL, __VA_ARGS__                                                          \
    }
#define ADD(name, entry, type_, needs_, ...)                                                       \
    GENERIC(name, "atomic_add.cl", entry, atomic_add, .spec = SPEC_ATOMIC, .type = type_,          \
            .needs = NEED(GENERIC) | (needs_), __VA_ARGS__)
#define ACCESS(name, entry, type_, ...)                                                            \
    GENERIC(name, "access.cl", entry, change_cell, .spec = SPEC_GENERIC, .type = type_,            \
            .needs = NEED(GENERIC), __VA_ARGS__)
#define CONVERT(name, entry)                                                                       \
    GENERIC(name, "convert.cl", entry, convert, .needs = NEED(GENERIC),                            \
            .spec = "OpenCL C 3.0, Address Space Qualifier Functions")

#define VECTORS(name, type_)                                                                       \
    GENERIC(name, "vectors.cl", "load_and_store", vectors, .type = type_, .needs = NEED(GENERIC),  \
            .sizes = 2, .spec = "OpenCL C 3.0, Vector Data Load and Store Functions")

static const struct test tests[] = {
    ADD("generic/atomic-add/selected/i32", "selected", I32, 0, .flags = TEST_SMOKE),
    ADD("generic/atomic-add/from-table/i32", "from_table", I32, 0, .sizes = 2),
    ADD("generic/atomic-add/selected/i64", "selected", I64, NEED(ATOM64), .sizes = 2),
    ADD("generic/atomic-add/from-table/i64", "from_table", I64, NEED(ATOM64), .sizes = 1),
    ACCESS("generic/access/branch/u32", "by_branch", U32, .sizes = EVERY_CLASS),
    ACCESS("generic/access/calls/u32", "through_calls", U32, .sizes = 2),
    ACCESS("generic/access/barrier/u32", "across_barrier", U32, .sizes = 3),
    ACCESS("generic/access/structs/u32", "through_structs", U32, .sizes = 2),
    ACCESS("generic/access/loop/u32", "through_loop", U32, .sizes = 2),
    ACCESS("generic/access/cast-back/u32", "cast_back", U32, .sizes = 2),
    ACCESS("generic/access/branch/u64", "by_branch", U64, .sizes = 1),
    ACCESS("generic/access/barrier/u64", "across_barrier", U64, .sizes = 1),
    ACCESS("generic/access/branch/u8", "by_branch", U8, .sizes = 1),
    VECTORS("generic/vload-vstore/u8", U8),
    VECTORS("generic/vload-vstore/f32", F32),
    CONVERT("generic/convert/argument", "convert"),
    CONVERT("generic/convert/variable", "convert_variable"),
};

const struct family generic_family = { .tests = tests, .count = COUNT(tests) };
