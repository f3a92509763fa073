/* The rows of the family `image` that are made from the tables of types, formats and samplers. */
#include "suite/case/provider.h"
#include "suite/image/bodies.h"
#include "suite/image/launches.h"
#include "suite/tests/catalogue.h"
#include "suite/tests/families.h"

#include <ctype.h>

#define OF_CONVERSIONS "OpenCL C 3.0, Conversion Rules"
#define OF_SAMPLERS "OpenCL C 3.0, Addressing and Filter Modes"
#define OF_TRANSFERS "OpenCL API 3.0, Reading, Writing and Copying Image Objects"
#define OF_BUFFER_COPIES "OpenCL API 3.0, Copying Between Image and Buffer Objects"
#define OF_MAPPINGS "OpenCL API 3.0, Mapping Image Objects"
/* These texts say that the colour is converted as a kernel's is. */
#define OF_FILLS "OpenCL 1.2 and 2.2, Filling Image Objects"
#define OF_CREATION "OpenCL API 3.0, Creating Image Objects"

static const struct image_kind kinds[] = {
    { "2d", TRIAL_2D, false, false },
    { "1d", TRIAL_1D, false, false },
    { "3d", TRIAL_3D, false, false },
    { "1d-array", TRIAL_1D_ARRAY, false, false },
    { "2d-array", TRIAL_2D_ARRAY, false, false },
    { "1d-buffer", TRIAL_1D_BUFFER, false, true },
    { "2d-buffer", TRIAL_2D, false, true },
    { "2d-depth", TRIAL_2D, true, false },
    { "2d-array-depth", TRIAL_2D_ARRAY, true, false },
};

#define FOR_EACH_KIND(k) for (const struct image_kind *k = kinds; (k) < kinds + COUNT(kinds); (k)++)

struct rows {
    struct test *tests;
    size_t count;
};

struct row {
    void (*body)(struct trial *t);
    const char *entry, *spec;
    bool in_default;
    uint64_t needs;
};

/* To be freed. */
static char *defines_of(const struct subject *s)
{
    static const char *const lanes[TRIAL_IMAGE_TYPE_COUNT] = {
        "x", "x", "xz", "xy", "xyzw", "xyzw"
    };
    const struct image_type_row *type = &image_types[s->kind->type];

    return format_string("-D IMAGE=image%ud%s%s_t -D AT=%s -D DIMS=%u%s%s%s", type->dims,
                         type->layered                      ? "_array"
                         : s->kind->type == TRIAL_1D_BUFFER ? "_buffer"
                                                            : "",
                         s->kind->is_depth ? "_depth" : "", lanes[s->kind->type], type->dims,
                         type->layered ? " -D LAYERED" : "", s->kind->is_depth ? " -D DEPTH" : "",
                         s->in_halves ? " -D HALF" : "");
}

static struct caps needs_of(const struct image_kind *kind, struct trial_image image)
{
    image.type = kind->type;
    image.order = kind->is_depth ? TRIAL_DEPTH : image.order;
    return caps_or(image_needs(&image),
                   caps_named(kind->of_buffer && kind->type == TRIAL_2D ? "2d-from-buffer" : NULL));
}

static bool has_one_format(const struct test *test)
{
    return test->body == image_read || test->body == image_write || test->body == image_update ||
           test->body == image_sample_format || test->body == image_fill_format;
}

/* So that a format which is not listed costs no worker. */
static char *refusal(const struct test *test, const struct device *device)
{
    const struct subject *s = test->parameters;
    const struct trial_image image = image_of(s, s->format);

    return has_one_format(test) ? format_refusal(device, &image) : NULL;
}

static struct string_list companions(const struct test *test, struct company company)
{
    const struct catalogue *all = built_in_catalogue();
    struct string_list kernels = { 0 };

    for (const struct test *other = all->tests; other < all->tests + all->count; other++)
        if (other->provider == test->provider)
            add_companion(test, other, company, &kernels);
    return kernels;
}

static const struct provider provider = { .source = built_in_source,
                                          .show = built_in_show,
                                          .checker_source = built_in_checker,
                                          .companions = companions,
                                          .refusal = refusal };

static const char *const on_bytes[] = { "invert_bytes", NULL };

/* A name is in lower case, with - for _. */
PRINTF_LIKE(4)
static void add(struct rows *rows, struct row row, struct subject subject, const char *format, ...)
{
    const struct trial_image image = image_of(&subject, subject.format);
    struct text name = { 0 };
    va_list arguments;

    text_add(&name, "image/");
    va_start(arguments, format);
    text_vprintf(&name, format, arguments);
    va_end(arguments);
    for (char *c = name.data; *c; c++)
        *c = (char)(*c == '_' ? '-' : tolower((unsigned char)*c));
    APPEND(rows->tests, rows->count,
           (struct test){
               .name = text_take(&name),
               .kernel = "image/access.cl",
               .entry = row.entry,
               .defines = defines_of(&subject),
               .spec = row.spec,
               .body = row.body,
               .needs = row.needs | (subject.in_halves ? NEED(FP16) : 0),
               .also_needs = capability_ids(
                   caps_or(needs_of(subject.kind, image),
                           needs_of(subject.other ? subject.other : subject.kind,
                                    (struct trial_image){ .access = TRIAL_READ_ONLY })),
                   " "),
               .flags = TEST_OF_ONE_SHAPE | TEST_IN_NEWEST_C |
                        (has_one_format(&(struct test){ .body = row.body }) ? TEST_HARMLESS : 0) |
                        (row.in_default ? 0 : TEST_ONLY_IN_FULL),
               .parameters = memcpy(allocate(1, sizeof subject), &subject, sizeof subject),
               .provider = &provider,
               .later_entries = row.body == image_share ? on_bytes : NULL });
}

/* ---- Each format ---- */

static void add_access(struct rows *rows, struct subject s, const char *name, bool in_default,
                       bool in_all_ways)
{
    const char *ending = s.in_halves ? "-half" : "";

    add(rows, (struct row){ image_read, "read_pixels", OF_CONVERSIONS, in_default, 0 }, s,
        "read%s/%s", ending, name);
    s.access = TRIAL_WRITE_ONLY;
    add(rows, (struct row){ image_write, "write_pixels", OF_CONVERSIONS, in_default, 0 }, s,
        "write%s/%s", ending, name);
    s.access = TRIAL_READ_AND_WRITE;
    /* A half does not tell all codes of 16 bits apart. */
    if (!s.in_halves || s.format.channel_type == TRIAL_HALF_FLOAT)
        add(rows,
            (struct row){ image_update, "update_pixels",
                          "OpenCL C 3.0, Reading and Writing to the Same Image in a Kernel",
                          in_all_ways, 0 },
            s, "update%s/%s", ending, name);
}

/* `default` has everything in 2-D. In the other types it reads and writes the usual formats, and
 * does the rest with a few. */
static void add_format(struct rows *rows, struct subject s)
{
    const struct trial_image image = image_of(&s, s.format);
    const enum trial_channel_order order = s.format.order;
    const enum trial_channel_type type = s.format.channel_type;
    const bool is_flat = s.kind == kinds || s.kind->is_depth,
               is_usual = (order == TRIAL_R || order == TRIAL_RG || order == TRIAL_RGBA) &&
                          type <= TRIAL_FLOAT,
               in_all_ways =
                   is_flat || (is_usual && order != TRIAL_RG &&
                               (type == TRIAL_UNORM_INT8 || type == TRIAL_FLOAT ||
                                type == TRIAL_SIGNED_INT16 || type == TRIAL_UNSIGNED_INT32));
    char *name AUTO_FREE =
        format_string("%s/%s/%s", s.kind->name, channel_orders[order].constant.spelling,
                      channel_types[type].constant.spelling);

    add_access(rows, s, name, is_flat || is_usual, in_all_ways);
    add(rows, (struct row){ image_fill_format, "leave_alone", OF_FILLS, in_all_ways, 0 }, s,
        "fill/%s", name);
    s.beyond_range = true;
    if (s.kind == kinds && order == TRIAL_RGBA)
        add(rows, (struct row){ image_fill_format, "leave_alone", OF_FILLS, true, 0 }, s,
            "fill-beyond-range/%s", name);
    s.sampler.addressing = TRIAL_ADDRESS_CLAMP;
    s.at_integers = true;
    if (s.kind->type != TRIAL_1D_BUFFER)
        add(rows,
            (struct row){ image_sample_format, sampling_kernel(&s),
                          "OpenCL C 3.0, Determining the Border Color or Value",
                          in_all_ways || type == TRIAL_UNORM_INT8, 0 },
            s, "border/%s", name);
    s.sampler = (struct trial_sampler){ TRIAL_ADDRESS_CLAMP_TO_EDGE, .linear = true };
    s.at_integers = false;
    if (s.kind->type != TRIAL_1D_BUFFER && image_colour_type(&image) == F32)
        add(rows,
            (struct row){ image_sample_format, sampling_kernel(&s), OF_SAMPLERS, in_all_ways, 0 },
            s, "filter/%s", name);
    s.in_halves = true;
    if (order == TRIAL_RGBA && (type <= TRIAL_SNORM_INT16 || type == TRIAL_HALF_FLOAT))
        add_access(rows, s, name, is_flat, false);
}

static void add_formats(struct rows *rows, const struct image_kind *kind)
{
    struct subject s = { .kind = kind };

    for (struct format f = { 0 }; f.order < TRIAL_CHANNEL_ORDER_COUNT; f.order++) {
        for (f.channel_type = 0; f.channel_type < TRIAL_CHANNEL_TYPE_COUNT; f.channel_type++) {
            const struct trial_image image = image_of(&s, s.format = f);

            if (image_is_possible(&image) && (f.order == TRIAL_DEPTH) == kind->is_depth)
                add_format(rows, s);
        }
    }
}

/* ---- Each sampler ---- */

static void add_sampler(struct rows *rows, struct subject s)
{
    const char *addressing = addressing_modes[s.sampler.addressing].spelling + strlen("ADDRESS_");
    char *name AUTO_FREE =
        format_string("%s/%s/%s/%s", s.kind->name, s.sampler.linear ? "linear" : "nearest",
                      s.at_integers          ? "integer"
                      : s.sampler.normalized ? "normalized"
                                             : "unnormalized",
                      addressing);

    add(rows, (struct row){ image_sample, sampling_kernel(&s), OF_SAMPLERS, true, 0 }, s,
        "sampler/host/%s", name);
    s.sampler.by_properties = true;
    if (s.kind == kinds)
        add(rows,
            (struct row){ image_sample, sampling_kernel(&s),
                          "OpenCL API 3.0, Creating Sampler Objects", true, NEED(C20) },
            s, "sampler/properties/%s", name);
    s.sampler.by_properties = false;
    s.in_halves = true;
    if (s.sampler.addressing == TRIAL_ADDRESS_CLAMP && !s.kind->is_depth)
        add(rows,
            (struct row){ image_sample, sampling_kernel(&s), OF_SAMPLERS, s.kind == kinds, 0 }, s,
            "sampler/half/%s", name);
    s.in_halves = false;
    s.own_sampler = true;
    add(rows, (struct row){ image_sample, sampling_kernel(&s), OF_SAMPLERS, s.kind == kinds, 0 }, s,
        "sampler/source/%s", name);
}

static void add_samplers(struct rows *rows, const struct image_kind *kind)
{
    for (enum trial_addressing a = 0; a < TRIAL_ADDRESSING_COUNT; a++) {
        for (int linear = 0; linear < 2; linear++) {
            add_sampler(rows, (struct subject){ kind, .sampler = { a, true, linear, false } });
            if (a < TRIAL_ADDRESS_REPEAT)
                add_sampler(rows, (struct subject){ kind, .sampler = { a, false, linear, false } });
        }
        if (a < TRIAL_ADDRESS_REPEAT)
            add_sampler(rows, (struct subject){ kind, .sampler = { .addressing = a },
                                                .at_integers = true });
    }
    if (image_types[kind->type].layered)
        add(rows,
            (struct row){ image_sample, "sample_at_floats",
                          "OpenCL C 3.0, Selecting an Image From an Image Array", true, 0 },
            (struct subject){ kind, .sampler.addressing = TRIAL_ADDRESS_CLAMP_TO_EDGE,
                              .at_ties = true },
            "layer-at-a-tie/%s", kind->name);
}

/* ---- Each type ---- */

static void add_queries(struct rows *rows, const struct image_kind *kind)
{
    static const char spec[] = "OpenCL C 3.0, Built-in Image Query Functions";

    add(rows, (struct row){ image_query, "query_read", spec, true, 0 },
        (struct subject){ .kind = kind }, "query/%s/read", kind->name);
    add(rows, (struct row){ image_query, "query_written", spec, true, 0 },
        (struct subject){ kind, .access = TRIAL_WRITE_ONLY }, "query/%s/written", kind->name);
    add(rows, (struct row){ image_query, "query_updated", spec, kind == kinds, 0 },
        (struct subject){ kind, .access = TRIAL_READ_AND_WRITE }, "query/%s/updated", kind->name);
    if (kind == kinds)
        add(rows, (struct row){ image_query, "query_read", spec, true, NEED(C20) },
            (struct subject){ .kind = kind }, "query/%s/later-orders", kind->name);
}

/* A body that begins with a read, and the same that begins with a write. */
static void add_both_ways(struct rows *rows, void (*body)(struct trial *t), const char *spec,
                          struct subject s, const char *stem, const char *variant)
{
    add(rows, (struct row){ body, "read_pixels", spec, true, 0 }, s, "%s/%s/%s/read", stem,
        s.kind->name, variant);
    s.access = TRIAL_WRITE_ONLY;
    add(rows, (struct row){ body, "write_pixels", spec, true, 0 }, s, "%s/%s/%s/written", stem,
        s.kind->name, variant);
}

static void add_sizes(struct rows *rows, const struct image_kind *kind)
{
    static const char *const names[] = { "widest", "highest", "deepest", "one-pixel" };

    for (unsigned d = 0; d < COUNT(names); d++)
        if (d == 3 || image_has_dimension(&(struct trial_image){ .type = kind->type }, d))
            add_both_ways(rows, image_extreme, "OpenCL API 3.0, Image Descriptor",
                          (struct subject){ kind, .dimension = d }, "size", names[d]);
}

static void add_transfer(struct rows *rows, struct subject s, const char *spec, const char *in,
                         const char *out)
{
    add(rows, (struct row){ image_copy_in, "read_pixels", spec, true, 0 }, s, "host/%s/%s",
        s.kind->name, in);
    s.access = TRIAL_WRITE_ONLY;
    add(rows, (struct row){ image_copy_out, "write_pixels", spec, true, 0 }, s, "host/%s/%s",
        s.kind->name, out);
}

struct placement {
    const char *name;
    enum trial_memory_kind memory;
};

static void add_placements(struct rows *rows, const struct image_kind *kind)
{
    static const struct placement own[] = { { "copied", TRIAL_IMAGE },
                                            { "host-pointer", TRIAL_IMAGE_HOST_POINTER },
                                            { "host-allocated", TRIAL_IMAGE_HOST_ALLOCATED },
                                            { "written", TRIAL_IMAGE_WRITTEN } },
                                  shared[] = { { "plain", TRIAL_WHOLE_BUFFER },
                                               { "host-pointer", TRIAL_WHOLE_HOST_POINTER },
                                               { "host-allocated", TRIAL_WHOLE_HOST_ALLOCATED } };

    for (size_t i = 0; !kind->of_buffer && i < COUNT(own); i++)
        add_both_ways(rows, image_contents, OF_CREATION,
                      (struct subject){ kind, .memory = own[i].memory }, "contents", own[i].name);
    for (size_t i = 0; kind->of_buffer && i < COUNT(shared); i++)
        add(rows, (struct row){ image_share, "read_pixels", OF_CREATION, true, 0 },
            (struct subject){ kind, .access = TRIAL_READ_OR_WRITE, .memory = shared[i].memory },
            "shared/%s/%s", kind->name, shared[i].name);
    if (kind->type == TRIAL_1D_BUFFER)
        add(rows, (struct row){ image_share, "read_pixels", OF_CREATION, true, 0 },
            (struct subject){ kind, .access = TRIAL_READ_OR_WRITE, .memory = TRIAL_HOST_POINTER },
            "shared/%s/sub-buffer", kind->name);
    if (!kind->of_buffer)
        add_transfer(
            rows, (struct subject){ kind, .memory = TRIAL_IMAGE_HOST_POINTER, .by_mapping = true },
            OF_MAPPINGS, "map-to-write/host-pointer", "map-to-read/host-pointer");
}

static void add_host(struct rows *rows, const struct image_kind *kind)
{
    add_transfer(rows, (struct subject){ .kind = kind }, OF_TRANSFERS, "write", "read");
    if (kind->type == TRIAL_1D_ARRAY)
        add_transfer(rows, (struct subject){ kind, .spaces_layers = true }, OF_TRANSFERS,
                     "write-by-slice-pitch", "read-by-slice-pitch");
    add_transfer(rows, (struct subject){ kind, .memory = TRIAL_WHOLE_BUFFER, .to_buffer = true },
                 OF_BUFFER_COPIES, "from-buffer", "to-buffer");
    add_transfer(rows, (struct subject){ kind, .memory = TRIAL_BUFFER, .to_buffer = true },
                 OF_BUFFER_COPIES, "from-sub-buffer", "to-sub-buffer");
    add_transfer(rows, (struct subject){ kind, .by_mapping = true }, OF_MAPPINGS,
                 "map-to-write/plain", "map-to-read/plain");
    add(rows, (struct row){ image_fill, "read_pixels", OF_FILLS, true, 0 },
        (struct subject){ .kind = kind }, "host/%s/fill", kind->name);
    FOR_EACH_KIND(from)
    if (from->is_depth == kind->is_depth)
        add(rows, (struct row){ image_copy_in, "read_pixels", OF_TRANSFERS, true, 0 },
            (struct subject){ kind, .other = from }, "host/%s/from-image/%s", kind->name,
            from->name);
    add_placements(rows, kind);
}

struct family make_image_family(void)
{
    struct rows rows = { 0 };

    FOR_EACH_KIND(kind)
    {
        add_formats(&rows, kind);
        if (!kind->of_buffer)
            add_samplers(&rows, kind);
        add_queries(&rows, kind);
        add_sizes(&rows, kind);
        add_host(&rows, kind);
    }
    return (struct family){ .tests = rows.tests, .count = rows.count };
}
