/* launch/grid: large ids, counts and offsets; one kernel at several shapes; attributes. */
#include "reference/grid.h"
#include "suite/case/shape.h"
#include "suite/tests/families.h"

enum { INVALID_WORK_GROUP_SIZE = -54 };

struct parameters {
    enum grid_view view;
    unsigned bits[2];   /* the ids cross 2 to the power of each */
    unsigned dimension; /* that is large */
};

/* Adds the output of the current launch, which has this shape. */
static void expect_grid(struct trial *t, struct shape shape)
{
    enum grid_view view = PARAMETERS(t)->view;
    struct grid grid = { .dims = shape.dims };

    shape_complete(&shape);
    for (size_t d = 0; d < 3; d++) {
        grid.local[d] = shape.local[d];
        grid.global[d] = shape.global[d];
        grid.offset[d] = shape.offset[d];
    }
    ref_grid(
        view, &grid,
        output_table(t, numbered(t, "out", trial_step(t)), U32, shape.items, grid_labels(view)));
}

static void launch_at(struct trial *t, const char *entry, struct shape shape)
{
    next_launch(t, entry, shape);
    expect_grid(t, shape);
}

static void plain(struct trial *t)
{
    expect_grid(t, t->shape);
}

static bool ids_can_have(struct trial *t, unsigned bits)
{
    if (bits < MIN(trial_limit(t, TRIAL_ADDRESS_BITS), 8 * sizeof(size_t)))
        return true;
    skip_case(t, "needs a size_t of 64 bits, on the device and on the host");
    return false;
}

/* With `across`, the items of this dimension lie on both sides of the power of two, if they are
 * more than one. Otherwise they lie well above it. */
static size_t offset_at(struct trial *t, unsigned bits, size_t items, bool across)
{
    size_t power = (size_t)1 << bits;

    return across ? power - MIN(items, power) / 2
                  : power + power / 256 * draw(t, "above", 1, 100) + 1;
}

static void large_offsets(struct trial *t)
{
    const unsigned *bits = PARAMETERS(t)->bits;

    expect_grid(t, t->shape);
    for (unsigned k = 0; k < 6 && ids_can_have(t, bits[1]); k++) {
        struct shape shape = t->shape;
        unsigned d = k % 3;

        shape.dims = MAX(shape.dims, d + 1);
        shape.global[d] *= 2;
        shape.offset[d] = offset_at(t, bits[k / 3], shape.global[d], (k + t->shape.groups) % 2);
        launch_at(t, t->test->entry, shape);
    }
}

static void offset_in_address(struct trial *t)
{
    const unsigned *bits = PARAMETERS(t)->bits;
    struct shape shape = t->shape;

    for (unsigned k = 0; k < 5 && ids_can_have(t, bits[1]); k++) {
        if (k) {
            shape.offset[0] = offset_at(t, bits[(k - 1) / 2], shape.items, k % 2);
            next_launch(t, t->test->entry, shape);
        }
        uint32_t *out = output_u32(t, numbered(t, "out", k), shape.items);
        argument_u32(t, "start", (uint32_t)shape.offset[0]);
        argument_u32(t, "start_high", (uint32_t)((uint64_t)shape.offset[0] >> 32));
        for (size_t i = 0; i < shape.items; i++)
            out[i] = 3 * (uint32_t)(shape.offset[0] + i) + 1;
    }
}

/* A line of groups along the test's dimension. */
static struct shape line_of(const struct trial *t, size_t local, size_t groups)
{
    unsigned d = PARAMETERS(t)->dimension;
    struct shape shape = { .dims = d + 1, .local = { 1, 1, 1 }, .global = { 1, 1, 1 } };

    shape.local[d] = local;
    shape.global[d] = local * groups;
    return shape;
}

static void many_groups(struct trial *t)
{
    expect_grid(t, t->shape);
    launch_at(t, t->test->entry, line_of(t, t->shape.group_items, 256 + draw(t, "more", 0, 44)));
    launch_at(t, t->test->entry,
              line_of(t, t->shape.group_items, 65537 + draw(t, "far more", 0, 999)));
}

static void long_group(struct trial *t)
{
    expect_grid(t, t->shape);
    launch_at(t, t->test->entry, line_of(t, 260, 2));
}

static void billions(struct trial *t)
{
    const size_t local = 32;
    const uint64_t groups = (UINT64_C(1) << 27) + draw(t, "more", 1, 999), items = groups * local;

    expect_grid(t, t->shape);
    if (!ids_can_have(t, 32))
        return;
    next_launch(t, "last_of_many", line_of(t, local, (size_t)groups));
    uint32_t *out = output_u32(t, "last", 64);
    argument_u32(t, "d", PARAMETERS(t)->dimension);
    for (size_t i = 0; i < 16; i++)
        memcpy(out + 4 * i, (uint32_t[]){ (uint32_t)(items - 1 - i), 1, 1, (uint32_t)(groups - 1) },
               4 * sizeof *out);
}

/* Each shape is like the one before in all but one way. A driver that keeps something of a launch
 * for the next must notice each. */
static void other_shapes(struct trial *t)
{
    static const struct shape shapes[] = {
        { .dims = 2, .local = { 2, 3 }, .global = { 6, 6 } },
        { .dims = 2, .local = { 3, 2 }, .global = { 6, 6 } },
        { .dims = 3, .local = { 3, 2, 1 }, .global = { 6, 6, 1 } },
        { .dims = 3, .local = { 3, 2, 1 }, .global = { 3, 4, 3 } },
        { .dims = 3, .local = { 3, 2, 1 }, .global = { 3, 4, 3 }, .offset = { 0, 0, 5 } },
        { .dims = 3, .local = { 3, 2, 1 }, .global = { 3, 4, 3 }, .offset = { 7, 9, 5 } },
        { .dims = 2, .local = { 3, 2 }, .global = { 3, 4 }, .offset = { 7, 9 } },
        { .dims = 2, .local = { 3, 2 }, .global = { 3, 4 } },
    };

    expect_grid(t, t->shape);
    for (size_t i = 0; i < COUNT(shapes); i++)
        launch_at(t, t->test->entry, shapes[i]);
    launch_at(t, t->test->entry, t->shape);
}

static void driver_chooses(struct trial *t)
{
    expect_grid(t, t->shape);
    launch_at(
        t, t->test->entry,
        (struct shape){ .dims = 2, .global = { 7, 6 }, .offset = { 3, 70001 }, .automatic = true });
    launch_at(t, t->test->entry,
              (struct shape){ .dims = 3, .global = { 1, 5, 3 }, .automatic = true });
}

static void expect_required_size(struct trial *t, size_t x, size_t y, size_t z)
{
    const char *name = numbered(t, "required", trial_step(t));

    memcpy(output(t, name, TRIAL_SIZE_TYPE, 3), (size_t[]){ x, y, z }, 3 * sizeof x);
    drop_argument(t);
    trial_place(t, name, TRIAL_HOST_ONLY);
    trial_query(t, TRIAL_REQUIRED_GROUP_SIZE, name, 0);
}

static const struct shape as_required = { .dims = 3, .local = { 3, 1, 2 }, .global = { 6, 3, 4 } };

static void attributes(struct trial *t)
{
    expect_grid(t, t->shape);
    expect_required_size(t, 0, 0, 0);
    launch_at(t, "required", as_required);
    expect_required_size(t, 3, 1, 2);
    launch_at(t, "required_single", (struct shape){ .dims = 1, .local = { 1 }, .global = { 40 } });
}

/* The sizes have the same product, in another order. The output must stay as it was. */
static void other_than_required(struct trial *t)
{
    expect_grid(t, t->shape);
    next_launch(t, "required",
                (struct shape){ .dims = 3, .local = { 2, 1, 3 }, .global = { 6, 1, 6 } });
    output_u32(t, "untouched", 360);
    trial_expect_status(t, INVALID_WORK_GROUP_SIZE);
}

static void suggested_size(struct trial *t)
{
    struct shape shape = t->shape;

    scratch(t, "first", U32, 3);
    shape.automatic = true;
    next_launch(t, t->test->entry, shape);
    scratch(t, "out", U32, 3);
    input_copy(t, "suggested", TRIAL_SIZE_TYPE, shape.dims, NULL);
    drop_argument(t);
    updated_freely(t, "suggested");
    trial_place(t, "suggested", TRIAL_HOST_ONLY);
    trial_query(t, TRIAL_SUGGESTED_GROUP_SIZE, "suggested", 0);
    CHECK_WITH(t, "reference/grid.c", check_suggested_size);
}

#define IDS "OpenCL C 3.0, Work-Item Functions; OpenCL API 3.0, Executing Kernels"
#define ROW(name_, entry_, body_, spec_, ...)                                                      \
    {                                                                                              \
        .name = name_, .kernel = "launch/grids.cl", .entry = entry_, .body = body_, .spec = spec_, \
        __VA_ARGS__                                                                                \
    }
#define GRID(name, entry, body, ...) ROW(name, entry, body, IDS, .needs = NEED(C12), __VA_ARGS__)
#define OFFSETS(name, entry, body, view_, ...)                                                     \
    GRID(name, entry, body, WITH(.view = view_, .bits = { __VA_ARGS__ }), .min_items = 16,         \
         .max_items = 16, .sizes = 1)
#define LINE(dimension_)                                                                           \
    WITH(.view = GRID_COUNTS, .dimension = dimension_), .shapes = SHAPE_ONE_GROUP, .min_items = 1, \
                                                        .max_items = 1, .sizes = 1
#define SHAPES(name, entry, body, spec)                                                            \
    ROW(name, entry, body, spec, .needs = NEED(C12), WITH(.view = GRID_SHAPE), OF_SIX)
#define ATTRIBUTES "OpenCL C 3.0, Optional Attribute Qualifiers"

static const struct test tests[] = {
    GRID("launch/grid/ids", "only_ids", plain, WITH(.view = GRID_IDS), .shapes = SHAPES_UNIFORM,
         .sizes = EVERY_CLASS),
    OFFSETS("launch/grid/offset/past-16-bits/arithmetic", "id_bits", large_offsets, GRID_BITS, 8,
            16),
    OFFSETS("launch/grid/offset/past-16-bits/branches", "id_tests", large_offsets, GRID_TESTS, 8,
            16),
    OFFSETS("launch/grid/offset/past-31-bits/arithmetic", "id_bits", large_offsets, GRID_BITS, 24,
            31),
    OFFSETS("launch/grid/offset/past-31-bits/branches", "id_tests", large_offsets, GRID_TESTS, 24,
            31),
    OFFSETS("launch/grid/offset/past-31-bits/address", "id_as_index", offset_in_address, GRID_IDS,
            16, 31),
    OFFSETS("launch/grid/offset/past-32-bits/arithmetic", "id_bits", large_offsets, GRID_BITS, 32,
            47),
    OFFSETS("launch/grid/offset/past-32-bits/branches", "id_tests", large_offsets, GRID_TESTS, 32,
            47),
    OFFSETS("launch/grid/offset/past-32-bits/address", "id_as_index", offset_in_address, GRID_IDS,
            32, 47),
    GRID("launch/grid/many-groups/x", "counts", many_groups, LINE(0)),
    GRID("launch/grid/many-groups/y", "counts", many_groups, LINE(1)),
    GRID("launch/grid/many-groups/z", "counts", many_groups, LINE(2)),
    GRID("launch/grid/long-group/y", "counts", long_group, LINE(1)),
    GRID("launch/grid/long-group/z", "counts", long_group, LINE(2)),
    GRID("launch/grid/items-past-32-bits/x", "counts", billions, LINE(0), .flags = TEST_ON_REQUEST),
    GRID("launch/grid/items-past-32-bits/y", "counts", billions, LINE(1), .flags = TEST_ON_REQUEST),
    GRID("launch/grid/items-past-32-bits/z", "counts", billions, LINE(2), .flags = TEST_ON_REQUEST),
    SHAPES("launch/grid/other-shapes", "any_shape", other_shapes, IDS),
    GRID("launch/grid/driver-chooses", "only_ids", driver_chooses, WITH(.view = GRID_IDS),
         .shapes = SHAPE_ONE_GROUP, OF_SIX),
    SHAPES("launch/grid/attributes", "hinted", attributes, ATTRIBUTES),
    SHAPES("launch/grid/other-than-required", "hinted", other_than_required,
           "OpenCL API 3.0, Executing Kernels"),
    ROW("launch/grid/suggested-size", "chosen_size", suggested_size,
        "OpenCL API 3.1, Kernel Object Queries", .needs = NEED(C12) | NEED(SUGGESTED_SIZE),
        .shapes = SHAPES_UNIFORM, .max_items = 64, .sizes = 3),
    ROW("launch/grid/offset/past-31-bits/linear-id", "linear_id", large_offsets, IDS,
        .needs = NEED(C20), WITH(.view = GRID_LINEAR, .bits = { 16, 31 }), OF_SIX),
};

const struct family launch_grids = { .tests = tests, .count = COUNT(tests) };
