/* image/use: images and samplers in functions, across barriers, in divergent code and in numbers.
 */
#include "reference/image/uses.h"
#include "suite/case/provider.h"
#include "suite/tests/families.h"

/* As in the kernels. */
#define ROW_PIXELS 61
#define PAIRS 8

struct parameters {
    use_reference *reference;
};

static struct trial_image plane_of(uint32_t width, uint32_t height, enum trial_access access)
{
    return (struct trial_image){ TRIAL_2D, TRIAL_RGBA, TRIAL_UNSIGNED_INT32, access,
                                 .size = { width, height, 1 } };
}

/* It has a pixel for each slot. */
static struct trial_image plane_of_slots(const struct trial *t, enum trial_access access)
{
    return plane_of(ROW_PIXELS, (uint32_t)(t->shape.items / ROW_PIXELS + 1), access);
}

static struct plane add_plane(struct trial *t, const char *name, uint32_t width, uint32_t height)
{
    return (struct plane){ trial_input_image(t, name, plane_of(width, height, TRIAL_READ_ONLY)),
                           (int32_t)width, (int32_t)height };
}

static const int32_t *add_places(struct trial *t)
{
    int32_t *places = input_within(t, "places", I32, 2 * t->shape.items, -2, 12);

    /* So that every kernel writes something. */
    places[0] += places[0] == 2;
    return places;
}

static void reads(struct trial *t)
{
    use_reference *reference = PARAMETERS(t)->reference;
    struct readers r = { .first_place = add_places(t) };

    r.a = add_plane(t, "a", draw(t, "width", 1, 11), 7);
    r.b = add_plane(t, "b", 5, draw(t, "height", 1, 11));
    trial_pass_sampler(t, (struct trial_sampler){ .addressing = TRIAL_ADDRESS_CLAMP });

    uint32_t *out = trial_output_image(t, "out", plane_of_slots(t, TRIAL_WRITE_ONLY));
    if (reference == ref_across_barriers)
        local_memory(t, t->shape.group_items * sizeof(uint32_t));
    if (reference == ref_among_unused) {
        trial_pass_sampler(t, (struct trial_sampler){ TRIAL_ADDRESS_REPEAT, true, .linear = true });
        trial_output_image(t, "untouched", plane_of_slots(t, TRIAL_WRITE_ONLY));
        pass_buffer(t, "a");
        trial_pass_sampler(t, (struct trial_sampler){ .addressing = TRIAL_ADDRESS_CLAMP_TO_EDGE });
    }
    FOR_EACH_GROUP(g, t) {
        r.places = r.first_place + 2 * g.first;
        r.items = g.items;
        for (size_t i = 0; i < 4 * g.items; i++)
            reference(&r, i / 4, i % 4, &out[4 * g.first + i]);
    }
}

static void many(struct trial *t)
{
    const int32_t *places = add_places(t);
    struct plane in[PAIRS];
    uint32_t *out[PAIRS];

    if (MIN(trial_limit(t, TRIAL_READ_IMAGES), trial_limit(t, TRIAL_WRITTEN_IMAGES)) < PAIRS) {
        skip_case(t, "needs kernels that read eight images and write eight");
        return;
    }
    for (uint32_t n = 0; n < PAIRS; n++) {
        in[n] = add_plane(t, numbered(t, "in", n), 3 + n, 10 - n);
        argument_u32(t, numbered(t, "k", n), n);
        out[n] = trial_output_image(t, numbered(t, "out", n), plane_of_slots(t, TRIAL_WRITE_ONLY));
    }
    for (uint32_t n = 0; n < PAIRS; n++)
        for (size_t i = 0; i < 4 * t->shape.items; i++)
            out[n][i] =
                ref_at_edge(in[(n + 3) % PAIRS], places[i / 4 * 2], places[i / 4 * 2 + 1], i % 4) +
                n;
}

static uint32_t *add_changing_plane(struct trial *t, const char *name, enum trial_access access)
{
    trial_input_image(t, name, plane_of_slots(t, access));
    return updated(t, name);
}

struct changing {
    const char *name;
    uint32_t *want;
};

static void expect_reversed(struct trial *t, struct changing to, struct changing from)
{
    const uint32_t k =
        argument_u32(t, numbered(t, "k", trial_step(t)), (uint32_t)trial_step(t) + 1);

    for (size_t i = 0; i < 4 * t->shape.items; i++)
        to.want[i] = 3 * from.want[4 * (t->shape.items - 1 - i / 4) + i % 4] + k;
}

static size_t reverse(struct trial *t, struct changing to, struct changing from)
{
    next_launch(t, "reverse", t->shape);
    pass_buffer(t, from.name);
    pass_buffer(t, to.name);
    expect_reversed(t, to, from);
    return trial_step(t);
}

/* The same two arguments get the two images in turn. */
static void chain(struct trial *t)
{
    const struct changing a = { "a", add_changing_plane(t, "a", TRIAL_READ_OR_WRITE) };
    const struct changing b = { "b", add_changing_plane(t, "b", TRIAL_READ_OR_WRITE) };

    expect_reversed(t, b, a);
    reverse(t, a, b);
    reverse(t, b, a);
    reverse(t, a, b);
}

static struct changing add_pixel_row(struct trial *t, const char *name, enum trial_memory_kind kind)
{
    const struct changing row = { name, counters(t, name, U32, 4 * t->shape.items) };

    drop_argument(t);
    trial_place(t, name, kind);
    return row;
}

/* Each command of an image waits in one queue for a launch that a user event holds back in another.
 */
static void between_events(struct trial *t)
{
    const struct changing a = { "a", add_changing_plane(t, "a", TRIAL_READ_OR_WRITE) };
    const struct changing b = { "b", add_changing_plane(t, "b", TRIAL_READ_OR_WRITE) };
    const struct changing host = add_pixel_row(t, "host", TRIAL_HOST_ONLY);
    const struct changing buffer = add_pixel_row(t, "buffer", TRIAL_WHOLE_BUFFER);
    const struct changing kept = add_pixel_row(t, "kept", TRIAL_WHOLE_BUFFER);
    const struct changing filled = { "", draw_values(t, "colour", U32, 4) },
                          copies[][2] = { { host, b },   { buffer, b }, { a, b },
                                          { b, filled }, { b, host },   { b, buffer } };
    const struct trial_box row = { .size = { (uint32_t)t->shape.items, 1, 1 } };
    const size_t held = trial_add_queue(t, false), waiting = trial_add_queue(t, false);

    expect_reversed(t, b, a);
    for (size_t i = 0; i < COUNT(copies); i++) {
        const struct changing to = copies[i][0], from = copies[i][1];

        trial_host_wait(t);
        const size_t gate = trial_gate(t), launch = reverse(t, b, a);
        trial_use_queue(t, held);
        trial_wait_for(t, gate);
        const size_t command = *from.name ? trial_copy_pixels(t, to.name, from.name, &row)
                                          : trial_fill_pixels(t, to.name, &row, from.want, 4);
        trial_use_queue(t, waiting);
        trial_wait_for(t, launch);
        for (size_t lane = 0; lane < 4 * t->shape.items; lane++)
            to.want[lane] = from.want[*from.name ? lane : lane % 4];
        trial_open_gate(t, gate);
        trial_host_wait(t);
        trial_wait_for(t, launch);
        trial_wait_for(t, command);
        /* Later turns overwrite it. */
        trial_copy_pixels(
            t, "kept", "b",
            &(struct trial_box){ .size = { 1, 1, 1 }, .to.origin = { 16 * (uint32_t)i } });
        memcpy(kept.want + 4 * i, b.want, 16);
    }
}

static void exchange(struct trial *t)
{
    const uint32_t *before = trial_input_image(t, "image", plane_of_slots(t, TRIAL_READ_AND_WRITE));
    uint32_t *after = updated(t, "image");
    const uint32_t k = argument_u32(t, "k", draw(t, "k", 1, 99));

    FOR_EACH_GROUP(g, t)
        for (size_t i = 0; i < 4 * g.items; i++)
            after[4 * g.first + i] =
                3 * (3 * before[4 * g.first + (i + 8) % (4 * g.items)] + k) + k;
}

#define ROW(name_, entry_, body_, spec_, needs_, flags_, ...)                                      \
    {                                                                                              \
        .name = "image/use/" name_, .kernel = "image/use.cl", .entry = entry_, .body = body_,      \
        .spec = spec_, .also_needs = needs_, .flags = flags_, __VA_ARGS__                          \
    }
#define READS(name, entry, flags, sizes_)                                                          \
    ROW(name, #entry, reads, "OpenCL C 3.0, Image Read and Write Functions", "images", flags,      \
        WITH(.reference = ref_##entry), .shapes = SHAPES_UNIFORM, .sizes = sizes_)

/* The family is built as the newest OpenCL C, so that a device which has lost the functions of
 * images in 1.2 fails one test for that. */
static const struct test tests[] = {
    READS("as-opencl-c-1.2", in_functions, 0, 1),
    READS("in-functions", in_functions, TEST_IN_NEWEST_C | TEST_SMOKE, 1),
    ROW("without-sampler", "without_sampler", reads, "OpenCL C 3.0, Image Read and Write Functions",
        "images", TEST_IN_NEWEST_C, WITH(.reference = ref_without_sampler),
        .defines = "-D WITHOUT_SAMPLER", .shapes = SHAPES_UNIFORM, .sizes = 1),
    READS("across-barriers", across_barriers, TEST_IN_NEWEST_C, 2),
    READS("divergent", divergent, TEST_IN_NEWEST_C, 1),
    READS("among-unused", among_unused, TEST_IN_NEWEST_C, 1),
    ROW("eight-of-each", "eight_of_each", many, "OpenCL API 3.0, Setting Kernel Arguments",
        "images", TEST_IN_NEWEST_C, .shapes = SHAPES_UNIFORM, .sizes = 1),
    ROW("chain", "reverse", chain, "OpenCL API 3.0, Memory Objects", "images", TEST_IN_NEWEST_C,
        .shapes = SHAPES_UNIFORM, .sizes = 2),
    ROW("between-events", "reverse", between_events, "OpenCL API 3.0, Event Objects", "images",
        TEST_IN_NEWEST_C, .shapes = SHAPE_ONE_GROUP, OF_SIX),
    ROW("exchange", "exchange", exchange,
        "OpenCL C 3.0, Reading and Writing to the Same Image in a Kernel", "read-write-images", 0,
        .shapes = SHAPES_UNIFORM, .sizes = 2),
};

const struct family image_uses = { .tests = tests, .count = COUNT(tests) };
