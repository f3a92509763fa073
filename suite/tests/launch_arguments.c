/* launch/argument: how scalars, vectors and pointers reach a kernel. */
#include "reference/arguments.h"
#include "suite/case/describe.h"
#include "suite/tests/largest.h"

struct parameters {
    enum type type;
    size_t count;
    enum trial_manner manner; /* of every other launch */
};

/* Adds an argument of random values, and returns them. A vector of three has room for four. */
static const void *random_argument(struct trial *t, const char *name, enum type type, size_t lanes)
{
    size_t room = lanes == 3 ? 4 : lanes;
    const void *values = draw_values(t, name, type, room);

    argument(t, name, type, room, values);
    return values;
}

static void every_width(struct trial *t)
{
    static const struct {
        const char *name;
        size_t lanes; /* 0 for a char */
    } order[] = { { "one", 1 },      { "gap", 0 },       { "two", 2 },  { "three", 3 },
                  { "sixteen", 16 }, { "other_gap", 0 }, { "four", 4 }, { "eight", 8 } };
    enum type type = PARAMETERS(t)->type;
    char *out = output(t, "out", type, 36 * t->shape.items);
    size_t at = 0;

    if (trial_limit(t, TRIAL_PARAMETER_BYTES) < 64 * type_size(type))
        skip_case(t, "the arguments are larger than the device allows");
    for (size_t i = 0; i < COUNT(order); i++) {
        if (order[i].lanes) {
            memcpy(out + at * type_size(type),
                   random_argument(t, order[i].name, type, order[i].lanes),
                   order[i].lanes * type_size(type));
        } else {
            uint8_t gap = (uint8_t)draw(t, order[i].name, 0, 127);
            argument(t, order[i].name, I8, 1, &gap);
            value_store(type, out, at, value_from_integer(type, gap));
        }
        at += MAX(order[i].lanes, 1);
    }
    repeat_for_items(t, out, at * type_size(type));
}

static void widened(struct trial *t)
{
    static const struct {
        const char *name;
        enum type type;
        size_t lanes;
    } order[] = { { "a", I8, 1 },  { "b", U8, 1 },  { "c", I16, 1 }, { "d", I8, 1 },
                  { "e", I32, 1 }, { "f", U16, 1 }, { "g", U8, 1 },  { "h", I8, 3 },
                  { "i", I16, 1 }, { "j", U16, 3 }, { "k", I8, 1 } };
    uint32_t *out = output(t, "out", I32, 16 * t->shape.items), *at = out;

    for (size_t i = 0; i < COUNT(order); i++) {
        const void *values = random_argument(t, order[i].name, order[i].type, order[i].lanes);
        for (size_t lane = 0; lane < order[i].lanes; lane++)
            at = ref_put_words(at, order[i].type, value_load(order[i].type, values, lane));
    }
    *at = value_less(I32, out[0], out[1]);
    repeat_for_items(t, out, 16 * sizeof *out);
}

static void echo_words(struct trial *t, const uint32_t *words, size_t count)
{
    uint32_t *out = output_u32(t, "out", count * t->shape.items);

    repeat_for_items(t, memcpy(out, words, count * sizeof *out), count * sizeof *out);
}

static void many_values(struct trial *t)
{
    const uint32_t *values = draw_values(t, "values", U32, PARAMETERS(t)->count);

    need_limit(t, TRIAL_PARAMETER_BYTES, 4 * PARAMETERS(t)->count + 16, "bytes of arguments");
    for (size_t i = 0; i < PARAMETERS(t)->count; i++)
        argument_u32(t, numbered(t, "value", i), values[i]);
    echo_words(t, values, PARAMETERS(t)->count);
}

static void many_buffers(struct trial *t)
{
    const uint32_t *values = draw_values(t, "values", U32, PARAMETERS(t)->count);

    need_limit(t, TRIAL_PARAMETER_BYTES, 8 * PARAMETERS(t)->count + 16, "bytes of arguments");
    for (size_t i = 0; i < PARAMETERS(t)->count; i++)
        input_copy(t, numbered(t, "in", i), U32, 2, (uint32_t[]){ 0, values[i] });
    echo_words(t, values, PARAMETERS(t)->count);
}

static void many_constants(struct trial *t)
{
    need_limit(t, TRIAL_CONSTANT_ARGUMENTS, PARAMETERS(t)->count, "constant arguments");
    many_buffers(t);
}

static void largest_argument(struct trial *t)
{
    size_t words = build_at_limits(t).parameter_words;
    const uint32_t *values = random_argument(t, "argument", U32, words);

    memcpy(output_u32(t, "out", words), values, words * sizeof *values);
}

/* Past this size a case only takes longer. */
#define ENOUGH_CONSTANT_BYTES ((size_t)256 << 10)

static void large_constant(struct trial *t)
{
    size_t words = MIN(trial_limit(t, TRIAL_CONSTANT_BYTES), ENOUGH_CONSTANT_BYTES) / 4;
    const uint32_t *table = input_u32(t, "table", words);

    trial_place(t, "table", TRIAL_WHOLE_BUFFER);
    argument_u32(t, "words", (uint32_t)words);
    size_t stride = argument_u32(t, "stride", (uint32_t)(words / t->shape.items));
    uint32_t *out = output_u32(t, "out", t->shape.items);
    for (size_t i = 0; i < t->shape.items; i++)
        out[i] = table[words - 1 - i * stride];
}

/* Each pointer is null, real and null again in turn, so that nothing may linger. */
static void null_pointers(struct trial *t)
{
    size_t n = t->shape.items;
    const uint32_t *in = input_u32(t, "in", n), *word = input_u32(t, "word", 1);

    drop_argument(t);
    drop_argument(t);
    for (uint32_t launch = 0; launch < 4; launch++) {
        bool outer = launch % 2, middle = launch == 2;

        if (launch)
            next_launch(t, t->test->entry, t->shape);
        uint32_t *out = output_u32(t, numbered(t, "out", launch), 4 * n);
        for (size_t i = 0; i < 3; i++)
            if (i == 1 ? middle : outer)
                pass_buffer(t, i == 1 ? "word" : "in");
            else
                pass_null(t, (i + launch / 2 + launch % 2) % 2);
        argument_u32(t, "last", launch + 10);
        for (size_t i = 0; i < n; i++)
            memcpy(out + 4 * i,
                   (uint32_t[]){ outer ? in[i] : 1, middle ? *word : 2, outer ? in[i] : 3,
                                 launch + 10 },
                   4 * sizeof *out);
    }
}

/* A copy of the kernel keeps a null pointer that has replaced a real one. */
static void cloned_null(struct trial *t)
{
    size_t n = t->shape.items;
    const uint32_t *in = input_u32(t, "in", n), *word = input_u32(t, "word", 1);

    drop_argument(t);
    drop_argument(t);
    for (uint32_t launch = 0; launch < 3; launch++) {
        if (launch)
            next_launch(t, t->test->entry, t->shape);
        uint32_t *out = output_u32(t, numbered(t, "out", launch), 4 * n);
        if (launch == 2) {
            trial_set_manner(t, TRIAL_CLONED);
            keep_arguments(t, 4);
        } else {
            launch ? pass_null(t, false) : pass_buffer(t, "in");
            pass_buffer(t, "word");
            pass_buffer(t, "in");
            argument_u32(t, "last", 10);
        }
        for (size_t i = 0; i < n; i++)
            memcpy(out + 4 * i, (uint32_t[]){ launch ? 1 : in[i], *word, in[i], 10 },
                   4 * sizeof *out);
    }
}

static void some_unused(struct trial *t)
{
    size_t n = t->shape.items;

    random_argument(t, "a", U32, 4);
    input_u32(t, "b", 1);
    const uint32_t *first = random_argument(t, "first", U32, 1);
    local_memory(t, 12);
    random_argument(t, "d", I8, 1);
    uint32_t *out = output_u32(t, "out", 3 * n);
    input_u32(t, "e", 1);
    const uint16_t *second = random_argument(t, "second", U16, 1);
    argument(t, "f", F32, 1, &(float){ 1 });
    const uint32_t *in = input_u32(t, "in", n);
    random_argument(t, "g", U32, 8);
    for (size_t i = 0; i < n; i++)
        memcpy(out + 3 * i, (uint32_t[]){ *first, *second, in[i] }, 3 * sizeof *out);
}

/* The arrays grow from one launch to the next, then shrink, and then keep their sizes. */
static void several_locals(struct trial *t)
{
    static const uint32_t runs[] = { 1, 3, 2, 2 };
    static const size_t element_sizes[] = { 1, 16, 2, 64 };
    const uint32_t *in = input_u32(t, "in", t->shape.items);

    for (size_t launch = 0; launch < COUNT(runs); launch++) {
        if (launch) {
            next_launch(t, t->test->entry, t->shape);
            keep_arguments(t, 1);
        }
        uint32_t *out = output_u32(t, numbered(t, "out", launch), t->shape.items);
        argument_u32(t, "run", runs[launch]);
        for (size_t i = 0; i < COUNT(element_sizes); i++)
            if (launch && runs[launch] == runs[launch - 1])
                keep_arguments(t, 1);
            else
                local_memory(t, t->shape.group_items * runs[launch] * element_sizes[i]);
        FOR_EACH_GROUP(g, t)
            ref_several_locals(out + g.first, in + g.first, g.items, runs[launch]);
    }
}

/* The arguments of one_of_each that can be changed, as their words. */
enum { SCALAR, VECTOR, RECORD, BUFFER, CHANGEABLE };
struct setting {
    const uint32_t *of[CHANGEABLE];
};

static const uint32_t *set_anew(struct trial *t, size_t which)
{
    static const char *const names[] = { "scalar", "vector", "record", "in" };
    static const size_t words[] = { 1, 4, 5 };
    const char *name = numbered(t, names[which], trial_step(t));

    return which == BUFFER ? input_u32(t, name, t->shape.items)
                           : random_argument(t, name, U32, words[which]);
}

static void expect_one_of_each(const struct trial *t, uint32_t *x, struct setting s)
{
    FOR_EACH_GROUP(g, t)
        ref_one_of_each(x + g.first, s.of[BUFFER] + g.first, g.items, *s.of[SCALAR], s.of[VECTOR],
                        s.of[RECORD]);
}

/* Behind a gate, so that all are still queued, launches set one argument each. A launch that sets
 * none follows each. */
static void set_again(struct trial *t)
{
    enum trial_manner manner = PARAMETERS(t)->manner;
    uint32_t *x = counters(t, "x", U32, t->shape.items);
    struct setting kernel;

    for (size_t i = 0; i < CHANGEABLE; i++)
        kernel.of[i] = set_anew(t, i);
    local_memory(t, t->shape.group_items * sizeof *x);
    expect_one_of_each(t, x, kernel);
    size_t gate = trial_gate(t);
    for (size_t changed = 0; changed < CHANGEABLE; changed++) {
        struct setting own = kernel;

        next_launch(t, t->test->entry, t->shape);
        trial_set_manner(t, manner);
        if (!changed)
            trial_wait_for(t, gate);
        keep_arguments(t, 1 + changed);
        own.of[changed] = set_anew(t, changed);
        keep_arguments(t, CHANGEABLE - changed);
        expect_one_of_each(t, x, own);
        kernel = manner == TRIAL_CLONED ? kernel : own;
        next_launch(t, t->test->entry, t->shape);
        keep_arguments(t, CHANGEABLE + 2);
        expect_one_of_each(t, x, kernel);
    }
    trial_open_gate(t, gate);
}

#define SETTING "OpenCL API 3.0, Setting Kernel Arguments"
#define LIMITS "OpenCL API 3.0, Querying Devices"
#define ROW(name_, entry_, body_, needs_, ...)                                                     \
    {                                                                                              \
        .name = name_, .kernel = "launch/arguments.cl", .entry = entry_, .body = body_,            \
        .needs = NEED(C12) | (needs_), __VA_ARGS__                                                 \
    }
#define WIDTHS(name, entry, type_, needs)                                                          \
    ROW(name, entry, every_width, needs, .spec = SETTING, WITH(.type = type_), ONE_SMALL_SIZE)
#define MANY(name, entry, body, count_)                                                            \
    ROW(name, entry, body, 0, .spec = LIMITS, WITH(.count = count_), .shapes = SHAPE_ONE_GROUP,    \
        .max_items = 2, .sizes = 1)
#define AGAIN(name, manner_, spec_)                                                                \
    ROW(name, "one_of_each", set_again, 0, .spec = spec_, WITH(.manner = manner_), OF_SIX)

static const struct test tests[] = {
    WIDTHS("launch/argument/widths/i8", "echo_i8", I8, 0),
    WIDTHS("launch/argument/widths/u8", "echo_u8", U8, 0),
    WIDTHS("launch/argument/widths/i16", "echo_i16", I16, 0),
    WIDTHS("launch/argument/widths/u16", "echo_u16", U16, 0),
    WIDTHS("launch/argument/widths/i32", "echo_i32", I32, 0),
    WIDTHS("launch/argument/widths/u32", "echo_u32", U32, 0),
    WIDTHS("launch/argument/widths/i64", "echo_i64", I64, NEED(INT64)),
    WIDTHS("launch/argument/widths/u64", "echo_u64", U64, NEED(INT64)),
    WIDTHS("launch/argument/widths/f16", "echo_f16", F16, NEED(FP16)),
    WIDTHS("launch/argument/widths/f32", "echo_f32", F32, 0),
    WIDTHS("launch/argument/widths/f64", "echo_f64", F64, NEED(FP64)),
    ROW("launch/argument/widened", "widened", widened, 0, .spec = SETTING, ONE_SMALL_SIZE,
        .flags = TEST_SMOKE),
    MANY("launch/argument/many/values", "many_values", many_values, 126),
    MANY("launch/argument/many/buffers", "many_buffers", many_buffers, 36),
    MANY("launch/argument/many/constants", "many_constants", many_constants, 8),
    ROW("launch/argument/large-constant", "large_constant", large_constant, 0, .spec = LIMITS,
        .shapes = SHAPE_ONE_GROUP, ONE_SMALL_SIZE),
    ROW("launch/argument/null", "maybe_null", null_pointers, 0, .spec = SETTING, ONE_SMALL_SIZE),
    ROW("launch/argument/unused", "some_unused", some_unused, 0, .spec = SETTING, ONE_SMALL_SIZE),
    ROW("launch/argument/local", "several_locals", several_locals, 0, .spec = SETTING,
        ONE_SMALL_SIZE),
    AGAIN("launch/argument/set-again", TRIAL_PLAINLY, SETTING),
    AGAIN("launch/argument/overwritten-by-host", TRIAL_FROM_SCRATCH, SETTING),
    AGAIN("launch/argument/cloned", TRIAL_CLONED, "OpenCL API 3.0, Copying Kernel Objects"),
    ROW("launch/argument/cloned-null", "maybe_null", cloned_null, 0,
        .spec = "OpenCL API 3.0, Copying Kernel Objects", ONE_SMALL_SIZE),
    { .name = "launch/argument/largest",
      .kernel = "launch/largest.cl",
      .entry = "largest_argument",
      .body = largest_argument,
      .flags = TEST_MAY_BE_REFUSED,
      .spec = LIMITS,
      .needs = NEED(C12),
      .shapes = SHAPE_ONE_GROUP,
      ONE_SMALL_SIZE },
};

const struct family launch_arguments = { .tests = tests, .count = COUNT(tests) };
