/* launch/buffer: what the host and a kernel see of each other's writes, in each kind of buffer. */
#include "suite/tests/chains.h"

struct parameters {
    enum trial_memory_kind kind;
    bool waits; /* the host does, after each launch */
};

/* Between launches the host writes and reads, by commands and by mappings. */
static void back_and_forth(struct trial *t)
{
    struct chain x = idle_chain(t, "x"), read = idle_chain(t, "read"), seen = idle_chain(t, "seen");
    struct chain in = { "in", input_u32(t, "in", t->shape.items) };

    drop_argument(t);
    trial_place(t, "x", PARAMETERS(t)->kind);
    trial_place(t, "in", PARAMETERS(t)->kind);
    trial_place(t, "read", TRIAL_HOST_ONLY);
    trial_place(t, "seen", TRIAL_HOST_ONLY);
    give_chain(t, x);
    copy(t, seen, x);
    trial_set_manner(t, TRIAL_BY_MAPPING);
    combine(t, x, in);
    copy(t, read, x);
    /* A mapping for a write is made in one way at an even step, and in the other at an odd one. */
    if (draw(t, "odd step", 0, 1))
        advance(t, x);
    overwrite(t, x);
    trial_set_manner(t, TRIAL_BY_MAPPING);
    combine(t, x, in);
    read_by_mapping(t, "x");
}

/* A kernel reads it, and so does a copy. The CTS rules that only a constant argument may take it.
 */
static void immutable(struct trial *t)
{
    const struct chain x = idle_chain(t, "x"), y = idle_chain(t, "y"),
                       in = { "in", input_u32(t, "in", t->shape.items) };

    drop_argument(t);
    trial_place(t, "in", TRIAL_IMMUTABLE);
    give_chain(t, x);
    next_launch(t, "combine_constant", t->shape);
    pass_buffer(t, "x");
    pass_buffer(t, "in");
    ref_combine(x.want, in.want, t->shape.items, add_addend(t));
    copy(t, y, in);
    combine(t, y, x);
}

static void next_turn(struct trial *t, const char *entry)
{
    if (PARAMETERS(t)->waits)
        trial_host_wait(t);
    next_launch(t, entry, t->shape);
}

/* Kernels get two parts of a buffer and then the whole of it, and each must see the others' writes.
 * A driver may move data between the parts while earlier launches end, and a race in that takes
 * many rounds to show. */
static void parts(struct trial *t)
{
    size_t n = t->shape.items, step = MAX(trial_limit(t, TRIAL_ALIGNMENT) / 4, 1);
    size_t near = step * draw(t, "gap", 0, 2), far = (near + n + step - 1) / step * step;
    uint32_t *x = counters(t, "x", U32, far + n);

    trial_place(t, "x", PARAMETERS(t)->kind);
    ref_advance(x, n, add_addend(t));
    for (uint32_t rounds = PARAMETERS(t)->waits ? 1 : draw(t, "rounds", 1, 400); rounds > 0;
         rounds--) {
        for (int turn = 0; turn < 2; turn++) {
            size_t to = turn ? near : far, from = turn ? far : near;

            next_turn(t, "combine");
            pass_part(t, "x", to, n);
            pass_part(t, "x", from, n);
            ref_combine(x + to, x + from, n, add_addend(t));
        }
        next_turn(t, "advance");
        pass_buffer(t, "x");
        ref_advance(x, n, add_addend(t));
    }
}

/* The host releases the sub-buffer of a launch at once, and the next command has one that overlaps
 * it. */
static void overlapping_parts(struct trial *t)
{
    const size_t n = t->shape.items;
    uint32_t *x = counters(t, "x", U32, 2 * n);

    drop_argument(t);
    pass_part(t, "x", 0, 2 * n);
    ref_advance(x, n, add_addend(t));
    next_launch(t, "advance", t->shape);
    pass_part(t, "x", 0, n);
    ref_advance(x, n, add_addend(t));
}

/* A fill of each size of pattern, into a range of its own, which a kernel then reads. A pattern is
 * repeated an odd number of times, so that a wider store cannot end with it. */
static void patterns(struct trial *t)
{
    const size_t range = 384, bytes = 8 * range;
    const uint8_t *pattern = draw_values(t, "pattern", U8, 128);
    uint8_t *x = counters(t, "x", U8, bytes);
    uint32_t k = add_addend(t), words[8 * 384 / 4];

    memcpy(words, x, bytes);
    ref_advance(words, t->shape.items, k);
    memcpy(x, words, bytes);
    for (size_t size = 1, first = 0; size <= 128; size *= 2, first += range) {
        size_t count = size * (2 * draw(t, numbered(t, "repeats", size), size < 128,
                                        (uint32_t)(range / size - 2) / 2) +
                               1);

        trial_fill(t, "x", first + size, count, pattern, size);
        for (size_t i = 0; i < count; i++)
            x[first + size + i] = pattern[i % size];
    }
    next_launch(t, "advance", shape_1d(t->shape.items, bytes / 4));
    keep_arguments(t, 2);
    memcpy(words, x, bytes);
    ref_advance(words, COUNT(words), k);
    memcpy(x, words, bytes);
}

static struct strides side_of(const struct trial_box *box, struct trial_box_side side)
{
    size_t row = side.row_pitch ? side.row_pitch : box->size[0],
           slice = side.slice_pitch ? side.slice_pitch : box->size[1] * row;

    return (struct strides){ side.origin[0] + side.origin[1] * row + side.origin[2] * slice, row,
                             slice };
}

/* A box goes from the host to a buffer, from there to another, and back, between launches. In each
 * step one side has pitches of its own, and the other leaves them 0. Only the later half of
 * the transfers block. */
static void boxes(struct trial *t)
{
    enum { WORDS = 96 };
    static const char *const names[] = { "given", "x", "y", "seen" };
    uint32_t *words[COUNT(names)];

    for (size_t i = 0; i < COUNT(names); i++) {
        words[i] = counters(t, names[i], U32, WORDS);
        drop_argument(t);
    }
    trial_place(t, "given", TRIAL_HOST_ONLY);
    trial_place(t, "x", PARAMETERS(t)->kind);
    trial_place(t, "y", PARAMETERS(t)->kind);
    trial_place(t, "seen", TRIAL_HOST_ONLY);
    pass_buffer(t, "x");
    ref_advance(words[1], t->shape.items, add_addend(t));
    for (size_t turn = 0; turn < 12; turn++) {
        size_t from = turn % 3, to = from + 1;
        const struct trial_box_side spaced = { { 3, 1, 1 }, 13, 65 }, tight = { { 0, 0, 2 }, 0, 0 };
        const struct trial_box box = { { draw(t, "width", 1, 10), 3, 2 },
                                       turn % 2 ? spaced : tight,
                                       turn % 2 ? tight : spaced };

        trial_copy_box(t, names[to], names[from], &box);
        trial_set_forms(t, turn < 6 ? TRIAL_WITH_EVENT : TRIAL_BLOCKING);
        ref_copy_box((uint8_t *)words[to], side_of(&box, box.to), (const uint8_t *)words[from],
                     side_of(&box, box.from), box.size);
        if (to == COUNT(names) - 1)
            continue;
        next_launch(t, "advance",
                    shape_1d(t->shape.items, WORDS / t->shape.items * t->shape.items));
        pass_buffer(t, names[to]);
        ref_advance(words[to], WORDS / t->shape.items * t->shape.items, add_addend(t));
    }
}

/* The box has the buffer's last byte, so a whole pitch from its last slice would pass the end. */
static void box_at_the_end(struct trial *t)
{
    static const char *const names[] = { "given", "x", "seen" };
    const struct trial_box_side spaced = { { 0 }, 4, 12 }, tight = { { 0 }, 0, 0 };
    uint32_t *words[COUNT(names)];

    for (size_t i = 0; i < COUNT(names); i++) {
        words[i] = counters(t, names[i], U32, 4);
        drop_argument(t);
        trial_place(t, names[i], i == 1 ? TRIAL_WHOLE_BUFFER : TRIAL_HOST_ONLY);
    }
    give_chain(t, idle_chain(t, "other"));
    for (size_t from = 0; from < 2; from++) {
        const struct trial_box box = { { 4, 1, 2 }, from ? tight : spaced, from ? spaced : tight };

        trial_copy_box(t, names[from + 1], names[from], &box);
        ref_copy_box((uint8_t *)words[from + 1], side_of(&box, box.to),
                     (const uint8_t *)words[from], side_of(&box, box.from), box.size);
    }
}

#define ROW(name_, body_, spec_, ...)                                                              \
    {                                                                                              \
        .name = name_, .kernel = "steps.cl", .entry = "advance", .body = body_,                    \
        .spec = "OpenCL API 3.0, " spec_, .needs = NEED(C12), OF_SIX, __VA_ARGS__                  \
    }
#define MAPS(name, kind_) ROW(name, back_and_forth, "Mapping Buffer Objects", WITH(.kind = kind_))
#define PARTS(name, ...) ROW(name, parts, "Creating Buffer Objects", WITH(.kind = __VA_ARGS__))
#define BOXES(name, kind_)                                                                         \
    ROW(name, boxes, "Reading, Writing and Copying Buffer Objects", WITH(.kind = kind_),           \
        .shapes = SHAPE_ONE_GROUP)

static const struct test tests[] = {
    MAPS("launch/buffer/mapped/plain", TRIAL_WHOLE_BUFFER),
    MAPS("launch/buffer/mapped/host-pointer", TRIAL_WHOLE_HOST_POINTER),
    MAPS("launch/buffer/mapped/host-allocated", TRIAL_WHOLE_HOST_ALLOCATED),
    MAPS("launch/buffer/mapped/sub-buffer", TRIAL_BUFFER),
    MAPS("launch/buffer/mapped/sub-buffer-of-host-pointer", TRIAL_HOST_POINTER),
    PARTS("launch/buffer/parts/plain", TRIAL_WHOLE_BUFFER),
    PARTS("launch/buffer/parts/host-pointer", TRIAL_WHOLE_HOST_POINTER),
    PARTS("launch/buffer/parts/host-allocated", TRIAL_WHOLE_HOST_ALLOCATED),
    PARTS("launch/buffer/awaited-parts/plain", TRIAL_WHOLE_BUFFER, .waits = true),
    PARTS("launch/buffer/awaited-parts/host-pointer", TRIAL_WHOLE_HOST_POINTER, .waits = true),
    PARTS("launch/buffer/awaited-parts/host-allocated", TRIAL_WHOLE_HOST_ALLOCATED, .waits = true),
    ROW("launch/buffer/overlapping-parts", overlapping_parts,
        "Retaining and Releasing Memory Objects", .shapes = SHAPE_ONE_GROUP),
    ROW("launch/buffer/immutable", immutable, "Creating Buffer Objects", .also_needs = "immutable",
        .shapes = SHAPE_ONE_GROUP),
    ROW("launch/buffer/filled", patterns, "Filling Buffer Objects", .shapes = SHAPE_ONE_GROUP),
    BOXES("launch/buffer/boxes/plain", TRIAL_WHOLE_BUFFER),
    BOXES("launch/buffer/boxes/sub-buffer", TRIAL_BUFFER),
    ROW("launch/buffer/box-at-the-end", box_at_the_end,
        "Reading, Writing and Copying Buffer Objects", .shapes = SHAPE_ONE_GROUP),
};

const struct family launch_buffers = { .tests = tests, .count = COUNT(tests) };
