/* launch/memory: the data of a program, and each address space as a kernel sees it. */
#include "reference/memory.h"
#include "reference/query.h"
#include "reference/steps.h"
#include "suite/case/describe.h"
#include "suite/case/provider.h"
#include "suite/tests/largest.h"

struct parameters {
    void (*reference)(uint32_t x, uint32_t *out);
    size_t words; /* that it gives */
    enum type type;
    bool same_buffer;
};

static void looks_up(struct trial *t)
{
    const struct parameters *p = t->test->parameters;
    const uint32_t *in = input_u32(t, "in", t->shape.items);
    uint32_t *out = output_u32(t, "out", p->words * t->shape.items);

    for (size_t i = 0; i < t->shape.items; i++)
        p->reference(in[i], out + p->words * i);
}

/* Each variable of the program may count as a constant argument. */
static void looks_up_constants(struct trial *t)
{
    need_limit(t, TRIAL_CONSTANT_ARGUMENTS, 8, "constant arguments");
    looks_up(t);
}

/* The driver picks the groups for more items than its largest group may have. */
static void much_private_in_any_group(struct trial *t)
{
    t->shape = current_launch(t)->shape = shape_1d(1, 8192);
    current_launch(t)->shape.automatic = true;
    looks_up(t);
}

static void initialised(struct trial *t)
{
    looks_up(t);
    argument_u32(t, "never", 0);
}

static void lasting(struct trial *t)
{
    size_t n = t->shape.items;
    const uint32_t *in = input_u32(t, "in", n);

    next_launch(t, "step_words", t->shape);
    uint32_t k = argument_u32(t, "k", draw(t, "k", 1, 999));
    next_launch(t, "step_words", t->shape);
    keep_arguments(t, 1);
    next_launch(t, "read_back", t->shape);
    uint32_t *out = output_rows(t, "out", U32, "array,struct,through a pointer");
    memcpy(out, in, n * sizeof *in);
    memcpy(out + n, in, n * sizeof *in);
    ref_advance(out, n, k);
    ref_advance(out, n, k);
    for (size_t i = 0; i < n; i++)
        out[2 * n + i] = out[n - 1];
}

static void largest_local(struct trial *t)
{
    size_t words = build_at_limits(t).local_words;
    const uint32_t *in = input_u32(t, "in", t->shape.items);

    ref_mirror_sums(output_u32(t, "out", t->shape.items), in, t->shape.items,
                    (uint32_t)(words / t->shape.items));
}

static void aligned(struct trial *t)
{
    memset(output_u32(t, "remainders", 4 * t->shape.items), 0,
           4 * t->shape.items * sizeof(uint32_t));
}

static void aligned_constants(struct trial *t)
{
    need_limit(t, TRIAL_CONSTANT_ARGUMENTS, 8, "constant arguments");
    aligned(t);
}

static void aligned_arguments(struct trial *t)
{
    aligned(t);
    local_memory(t, draw(t, "first", 1, 63));
    local_memory(t, 64);
    local_memory(t, draw(t, "third", 1, 15));
    local_memory(t, 16);
    input_u32(t, "e", 16);
    input_u32(t, "f", 16);
}

static void sizes_of_types(struct trial *t)
{
    static const uint32_t lanes[] = { 1, 4, 1, 2, 4, 4, 8, 16 };
    uint32_t *out = output_u32(t, "out", 32 * t->shape.items);

    for (size_t i = 0; i < 32; i++)
        out[i] = lanes[i % 8] << i / 8;
    repeat_for_items(t, out, 32 * sizeof *out);
}

static void moves_19(struct trial *t)
{
    enum type type = PARAMETERS(t)->type;
    size_t count = 19 * t->shape.items;
    const void *in = input(t, "in", type, count);

    memcpy(output(t, "out", type, count), in, count * type_size(type));
}

static void aliases(struct trial *t)
{
    uint32_t *x = counters(t, "x", U32, t->shape.items);

    if (PARAMETERS(t)->same_buffer)
        pass_buffer(t, "x");
    else
        argument_u32(t, "zero", 0);
    uint32_t *out = output_u32(t, "out", t->shape.items);
    for (size_t i = 0; i < t->shape.items; i++)
        out[i] = 6 * x[i]++ + 3;
}

#define ROW(name_, file, entry_, body_, spec_, needs_, ...)                                        \
    {                                                                                              \
        .name = name_, .kernel = "launch/" file ".cl", .entry = entry_, .body = body_,             \
        .spec = spec_, .needs = NEED(C12) | (needs_), __VA_ARGS__                                  \
    }
#define SPACES "OpenCL C 3.0, Address Space Qualifiers"
#define ALIGNMENT "OpenCL C 3.0, Alignment of Types"
#define UP_TO_8 .max_items = 8, .sizes = 1
#define CONSTANT(name, file, entry, reference_, words_)                                            \
    ROW(name, file, entry, looks_up_constants, SPACES, 0,                                          \
        WITH(.reference = reference_, .words = words_), ONE_SMALL_SIZE)
#define ALIGNED(name, entry, body, needs)                                                          \
    ROW(name, "memory", entry, body, ALIGNMENT, needs, UP_TO_8)
#define MOVES(name, entry, type_, spec)                                                            \
    ROW(name, "memory", entry, moves_19, spec, 0, WITH(.type = type_), .shapes = SHAPE_ONE_GROUP,  \
        UP_TO_8)
#define LOADS "OpenCL C 3.0, Vector Data Load and Store Functions"
#define ALIASES(name, entry, same)                                                                 \
    ROW(name, "memory", entry, aliases, "OpenCL C 3.0, Aliasing Rules; C99, Type qualifiers", 0,   \
        WITH(.same_buffer = same), UP_TO_8)

static const struct test tests[] = {
    CONSTANT("launch/memory/constant/records", "constants", "of_records", ref_records, 4),
    CONSTANT("launch/memory/constant/in-kernel-scope", "constants", "in_kernel_scope",
             ref_kernel_scope, 4),
    CONSTANT("launch/memory/constant/chosen-table", "constants", "chosen_table", ref_three_tables,
             1),
    CONSTANT("launch/memory/constant/table-of-pointers", "constant_pointers", "table_of_pointers",
             ref_three_tables, 1),
    CONSTANT("launch/memory/constant/ring-of-pointers", "constant_pointers", "ring_of_pointers",
             ref_three_tables, 1),
    ROW("launch/memory/program-scope/lasting", "variables", "fill", lasting, SPACES,
        NEED(PROGRAM_SCOPE), .shapes = SHAPE_ONE_GROUP, ONE_SMALL_SIZE),
    ROW("launch/memory/program-scope/initialised", "variables", "initialised", initialised, SPACES,
        NEED(PROGRAM_SCOPE), WITH(.reference = ref_three_tables, .words = 1), ONE_SMALL_SIZE),
    ROW("launch/memory/program-scope/pointers", "variables", "initialised_pointers", initialised,
        SPACES, NEED(PROGRAM_SCOPE), WITH(.reference = ref_three_tables, .words = 1),
        .shapes = SHAPE_ONE_GROUP, .min_items = 16, ONE_SMALL_SIZE),
    ROW("launch/memory/much-private", "memory", "much_private", looks_up, SPACES, 0,
        WITH(.reference = ref_much_private, .words = 1), .flags = TEST_MAY_BE_REFUSED,
        .shapes = SHAPE_ONE_GROUP, ONE_SMALL_SIZE),
    ROW("launch/memory/much-private-in-any-group", "memory", "much_private",
        much_private_in_any_group, SPACES, 0, WITH(.reference = ref_much_private, .words = 1),
        .flags = TEST_MAY_BE_REFUSED | TEST_OF_ONE_SHAPE),
    ALIGNED("launch/memory/aligned/private", "aligned_private", aligned, 0),
    ALIGNED("launch/memory/aligned/across-barrier", "aligned_across_barrier", aligned, 0),
    ALIGNED("launch/memory/aligned/local", "aligned_local", aligned, 0),
    ALIGNED("launch/memory/aligned/constant", "aligned_constant", aligned_constants, 0),
    ALIGNED("launch/memory/aligned/arguments", "aligned_arguments", aligned_arguments, 0),
    ROW("launch/memory/aligned/private-by-attribute", "memory", "private_by_attribute", aligned,
        "OpenCL C 3.0, Specifying Attributes of Variables", 0, UP_TO_8, .flags = TEST_LEFT_OPEN),
    ROW("launch/memory/aligned/local-by-attribute", "memory", "local_by_attribute", aligned,
        "OpenCL C 3.0, Specifying Attributes of Variables", 0, UP_TO_8, .flags = TEST_LEFT_OPEN),
    ALIGNED("launch/memory/aligned/sizes", "sizes_of_types", sizes_of_types, NEED(INT64)),
    MOVES("launch/memory/unaligned/u8", "unaligned_bytes", U8, LOADS),
    MOVES("launch/memory/unaligned/u16", "unaligned_shorts", U16, LOADS),
    MOVES("launch/memory/unaligned/u32", "unaligned_words", U32, LOADS),
    MOVES("launch/memory/unaligned/struct", "odd_struct", U8, SPACES),
    MOVES("launch/memory/unaligned/packed", "packed_members", U8,
          "OpenCL C 3.0, Specifying Attributes of Types"),
    ALIASES("launch/memory/alias/same-buffer", "same_buffer", true),
    ALIASES("launch/memory/alias/const", "same_buffer_as_const", true),
    ALIASES("launch/memory/alias/bytes", "same_buffer_as_bytes", true),
    ALIASES("launch/memory/alias/restrict", "based_on_restrict", false),
    ALIASES("launch/memory/alias/volatile", "local_and_volatile", false),
    ALIASES("launch/memory/alias/union", "private_union", false),
    ROW("launch/memory/much-local", "largest", "largest_local", largest_local,
        "OpenCL API 3.0, Querying Devices", 0, .shapes = SHAPE_ONE_GROUP, ONE_SMALL_SIZE),
};

const struct family launch_memory = { .tests = tests, .count = COUNT(tests) };
