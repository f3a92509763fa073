/* launch/struct: structs and unions as arguments. */
#include "reference/arguments.h"
#include "suite/case/describe.h"
#include "suite/tests/families.h"

/* `count` values of one type that lie side by side, from this byte of their argument. */
struct member {
    enum type type;
    size_t offset, count;
};

/* The members are in the order in which the kernel lists them. */
struct layout {
    size_t bytes;
    struct member members[9];
};

struct parameters {
    struct layout arguments[5];
    enum change change;
};

/* Returns the place in `words` after the members. Padding is not zero. */
static uint32_t *add_struct(struct trial *t, const char *name, const struct layout *layout,
                            uint32_t *words)
{
    char *bytes = memset(trial_memory(t, layout->bytes, 1), 0x5a, layout->bytes);

    for (size_t i = 0; i < COUNT(layout->members) && layout->members[i].count; i++) {
        const struct member *m = &layout->members[i];
        const void *values = draw_values(t, numbered(t, name, i), m->type, m->count);

        memcpy(bytes + m->offset, values, m->count * type_size(m->type));
        for (size_t k = 0; k < m->count; k++)
            words = ref_put_words(words, m->type, value_load(m->type, values, k));
    }
    argument(t, name, U8, layout->bytes, bytes);
    return words;
}

static void members(struct trial *t)
{
    static const char *const names[] = { "p", "q", "r", "s", "u" };
    const struct layout *arguments = PARAMETERS(t)->arguments;
    size_t words = 0;

    for (size_t a = 0; a < COUNT(names); a++)
        for (size_t m = 0; m < COUNT(arguments->members); m++)
            words +=
                arguments[a].members[m].count * (type_size(arguments[a].members[m].type) / 8 + 1);
    /* No struct has more than 64 bytes of padding before it. */
    size_t bytes = 16;
    for (size_t a = 0; a < COUNT(names) && arguments[a].bytes; a++)
        bytes += arguments[a].bytes + MIN(arguments[a].bytes, 64);
    if (bytes > 256)
        need_limit(t, TRIAL_PARAMETER_BYTES, bytes, "bytes of arguments");
    uint32_t *out = output_u32(t, "out", words * t->shape.items), *at = out;
    argument_u32(t, "words", (uint32_t)words);
    for (size_t a = 0; a < COUNT(names) && arguments[a].bytes; a++)
        at = add_struct(t, names[a], &arguments[a], at);
    repeat_for_items(t, out, words * sizeof *out);
}

/* The second launch sets no value, and must find it as it was given. */
static void changed(struct trial *t)
{
    size_t n = t->shape.items;
    const uint32_t *in = input_u32(t, "in", n), *given = draw_values(t, "s", U32, 8);
    uint32_t *out = output_u32(t, "out", n);

    argument(t, "s", U32, 8, given);
    for (size_t i = 0; i < n; i++)
        out[i] = ref_changed_words(PARAMETERS(t)->change, given, in[i]);
    next_launch(t, t->test->entry, t->shape);
    keep_arguments(t, 1);
    memcpy(output_u32(t, "again", n), out, n * sizeof *out);
    keep_arguments(t, 1);
}

#define ROW(name_, entry_, body_, needs_, ...)                                                     \
    {                                                                                              \
        .name = name_, .kernel = "launch/structs.cl", .entry = entry_, .body = body_,              \
        .needs = NEED(C12) | (needs_), ONE_SMALL_SIZE, __VA_ARGS__                                 \
    }
#define LAYOUT .spec = "OpenCL API 3.0, Setting Kernel Arguments; OpenCL C 3.0, Alignment of Types"
#define MEMBERS(name, entry, needs, ...)                                                           \
    ROW(name, entry, members, needs, LAYOUT, WITH(.arguments = { __VA_ARGS__ }))
#define CHANGED(name, entry, change_)                                                              \
    ROW(name, entry, changed, 0, WITH(.change = change_),                                          \
        .spec = "OpenCL C 3.0, Address Space Qualifiers; C99, Function calls")

/* clang-format off */
#define A_CHAR { 1, { { I8, 0, 1 } } }
#define TIGHT { 11, { { I8, 0, 1 }, { I32, 1, 1 }, { I16, 5, 1 }, { U32, 7, 1 } } }

static const struct test tests[] = {
    MEMBERS("launch/struct/small", "small", 0,
            A_CHAR, { 3, { { U8, 0, 3 } } }, { 4, { { I16, 0, 1 }, { I8, 2, 1 } } },
            { 7, { { I8, 0, 7 } } }, A_CHAR),
    MEMBERS("launch/struct/floats", "of_floats", 0,
            { 4, { { F32, 0, 1 } } }, { 8, { { F32, 0, 2 } } }, { 12, { { F32, 0, 3 } } },
            { 16, { { I32, 0, 1 }, { F32, 4, 1 }, { I32, 8, 2 } } }, { 4, { { F32, 0, 1 } } }),
    MEMBERS("launch/struct/nested", "nested", 0,
            A_CHAR,
            { 40, { { I8, 0, 1 }, { I16, 4, 1 }, { I32, 8, 2 }, { I8, 16, 1 }, { I16, 20, 1 },
                    { I32, 24, 2 }, { I8, 32, 1 }, { U8, 36, 1 } } },
            { 2, { { I16, 0, 1 } } }),
    MEMBERS("launch/struct/vectors", "of_vectors", 0,
            A_CHAR,
            { 192, { { I8, 0, 1 }, { I32, 16, 3 }, { U8, 32, 3 }, { I16, 36, 2 }, { I8, 128, 1 },
                     { U32, 64, 16 } } }),
    MEMBERS("launch/struct/packed", "packed", 0, A_CHAR, TIGHT, TIGHT),
    ROW("launch/struct/aligned", "aligned", members, 0, LAYOUT, .flags = TEST_LEFT_OPEN | TEST_SIZE_LEFT_OPEN,
        WITH(.arguments = {
            A_CHAR, { 32, { { I8, 0, 1 }, { I32, 16, 1 } } }, { 64, { { I16, 0, 1 } } }, A_CHAR })),
    MEMBERS("launch/struct/unions", "unions", 0, { 12, { { U32, 0, 3 } } }, { 8, { { U8, 0, 8 } } }),
    CHANGED("launch/struct/indexed", "only_indexed", CHANGES_NOTHING),
    CHANGED("launch/struct/changed/one-member", "one_member", CHANGES_ONE_WORD),
    CHANGED("launch/struct/changed/chosen-member", "chosen_member", CHANGES_CHOSEN_WORD),
    CHANGED("launch/struct/changed/across-barrier", "across_barrier", CHANGES_CHOSEN_WORD),
    CHANGED("launch/struct/changed/through-pointer", "through_pointer", CHANGES_EVERY_WORD),
    CHANGED("launch/struct/changed/in-function", "passed_on", CHANGES_IN_A_COPY),
    CHANGED("launch/struct/changed/in-called-kernel", "calls_kernel", CHANGES_IN_A_COPY),
    CHANGED("launch/struct/changed/vector", "vector_member", CHANGES_ONE_WORD),
    ROW("launch/struct/wide-types", "of_wide_types", members, NEED(INT64) | NEED(FP64), LAYOUT,
        .defines = "-D WIDE",
        WITH(.arguments = {
            A_CHAR, { 48, { { I8, 0, 1 }, { I64, 8, 1 }, { I32, 16, 1 }, { U64, 32, 2 } } },
            { 16, { { I64, 0, 1 }, { I32, 8, 1 } } }, { 16, { { F32, 0, 1 }, { F64, 8, 1 } } } })),
};
/* clang-format on */

const struct family launch_structs = { .tests = tests, .count = COUNT(tests) };
