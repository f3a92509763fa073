/* A case as a kernel file with a header, which `clcheck try` and piglit run. */
#include "suite/reproduce/reproducer.h"

#include "reference/image.h"
#include "suite/base/files.h"
#include "suite/case/answers.h"
#include "suite/case/device.h"

#define VALUES_A_LINE 12

#define LARGEST_STATED_BUFFER (4 * MEBIBYTE)

static bool can_state_buffer(const struct test_case *c, const struct launch *l,
                             const struct argument *a)
{
    const struct buffer *b = &c->buffers[a->buffer];

    for (const struct argument *other = l->arguments; other < a; other++)
        if (other->kind == ARGUMENT_BUFFER && other->buffer == a->buffer && b->role != ROLE_INPUT)
            return false;
    return !a->offset && !a->bytes && !a->is_store && !b->records.size && !b->packet_bytes &&
           buffer_bytes(b) <= LARGEST_STATED_BUFFER;
}

bool header_can_state(const struct test_case *c)
{
    const struct launch *l =
        c->step_count == 1 && c->steps->kind == STEP_LAUNCH ? &c->steps->launch : NULL;

    if (!l || c->program_count > 1 || c->programs->unit_count > 1 || !case_has_source(c) ||
        c->oracle.checker || c->oracle.lines || strchr(c->programs->units->how.options, '#'))
        return false;
    for (const struct argument *a = l->arguments; a < l->arguments + l->argument_count; a++)
        if (a->kind == ARGUMENT_NO_VALUE || a->kind == ARGUMENT_NULL_OBJECT ||
            (a->kind == ARGUMENT_BUFFER && !can_state_buffer(c, l, a)))
            return false;
    return true;
}

/* A set becomes the least range that has it; or any value, if it has both numbers and NaN. */
static void add_value(struct text *text, const struct value_sets *sets, size_t i)
{
    const enum type type = sets->type;
    const uint64_t want = value_load(type, sets->want, i);
    const struct value_set set = further_set(sets, i);
    uint64_t low = value_rank(type, want), high = low;

    for (unsigned p = 0; p < set.parts; p++) {
        low = MIN(low, value_rank(type, set.low[p]));
        high = MAX(high, value_rank(type, set.high[p]));
    }
    low = value_of_rank(type, low);
    high = value_of_rank(type, high);
    if (value_is_nan(type, want)
            ? set.parts > 0
            : set.nan || (low == set_of_all(type).low[0] && high == set_of_all(type).high[0]))
        text_add(text, "any");
    else if (low == high)
        text_add(text, value_show(type, want).text);
    else
        text_printf(text, "%s..%s", value_show(type, low).text, value_show(type, high).text);
}

static void add_values(struct text *text, size_t count, struct value_sets sets)
{
    for (size_t i = 0; i < count; i++) {
        text_add(text, i && i % VALUES_A_LINE == 0 ? " \\\n    " : " ");
        add_value(text, &sets, i);
    }
}

static void add_buffer_line(struct text *text, const char *key, size_t index,
                            const struct buffer *b, struct value_sets sets)
{
    const struct trial_image *image = b->image;
    const size_t channels = image ? image_pixel_bytes(image) / type_size(b->type) : 0;

    if (image)
        text_printf(text, "%s: %zu image %s%.0zu", key, index, type_name(b->type),
                    channels > 1 ? channels : 0);
    else
        text_printf(text, "%s: %zu buffer %s[%zu]", key, index, type_name(b->type), b->count);
    add_values(text, b->count, sets);
    if (image)
        text_printf(text,
                    " \\\n    image_type %s image_width %" PRIu32 " image_height %" PRIu32
                    " image_%s %" PRIu32 " image_channel_order %s image_channel_data_type %s",
                    image_types[image->type].name, image->size[0], image->size[1],
                    image_types[image->type].layered ? "array_size" : "depth", image->size[2],
                    channel_orders[image->order].constant.spelling,
                    channel_types[image->channel_type].constant.spelling);
    text_add(text, "\n");
}

static void add_argument_lines(struct text *text, const struct test_case *c, size_t index)
{
    const struct argument *a = &c->steps[0].launch.arguments[index];

    const struct value_sets value = { .type = a->value.type, .want = a->value.before };

    if (a->kind == ARGUMENT_BUFFER) {
        const struct buffer *b = &c->buffers[a->buffer];

        add_buffer_line(text, "arg_in", index, b,
                        (struct value_sets){ .type = b->type, .want = b->initial });
        if (b->role != ROLE_FREE && !(b->image && b->image->access == TRIAL_READ_ONLY))
            add_buffer_line(text, "arg_out", index, b, sets_of(b));
    } else if (a->kind == ARGUMENT_SAMPLER) {
        text_printf(text,
                    "arg_in: %zu sampler normalized_coords %d addressing_mode %s filter_mode %s\n",
                    index, a->sampler.normalized,
                    addressing_modes[a->sampler.addressing].spelling + strlen("ADDRESS_"),
                    a->sampler.linear ? "LINEAR" : "NEAREST");
    } else if (a->kind == ARGUMENT_LOCAL) {
        text_printf(text, "arg_in: %zu buffer uchar[%zu] NULL\n", index, a->bytes);
    } else if (a->value.count > 1) {
        text_printf(text, "arg_in: %zu struct { %s[%zu]", index, type_name(a->value.type),
                    a->value.count);
        add_values(text, a->value.count, value);
        text_add(text, " }\n");
    } else {
        text_printf(text, "arg_in: %zu %s", index, type_name(a->value.type));
        add_values(text, 1, value);
        text_add(text, "\n");
    }
}

/* A header that asks for at least 3.0 is built as 3.1 where the device has that, and still runs
 * where it has not. */
static void add_options(struct text *text, const char *options)
{
    static const char newest[] = "-cl-std=CL3.1";
    const bool is_newest = starts_with(options, newest);
    char *line AUTO_FREE = clean_line(options + (is_newest ? strlen(newest) : 0));

    if (is_newest)
        text_add(text, "clc_version_min: 30\n");
    if (*line)
        text_printf(text, "build_options: %s\n", trim(line));
}

char *header_file_text(const struct test_case *c, const char *source, const char *options)
{
    const struct shape *s = &c->shape;
    const size_t *const sizes[] = { s->global, s->local, s->offset };
    static const char *const keys[] = { "global_size", "local_size", "global_offset" };
    char *features AUTO_FREE = names_stating(c->needs);
    struct text text = { 0 };

    text_add(&text, "/*!\n[config]\n");
    add_options(&text, options);
    if (c->programs->unit_count > 1)
        text_printf(&text, "second_unit: %s\n", c->programs->units[1].how.options);
    if (*features)
        text_printf(&text, "require_device_extensions:%s\n", features);
    text_printf(&text, "\n[test]\nname: %s\nkernel_name: %s\ndimensions: %u\n", base_name(c->name),
                c->steps[0].launch.entry, s->dims);
    for (size_t k = 0; k < COUNT(keys) - !shape_has_offset(s); k++)
        if (sizes[k] != s->local || !s->automatic)
            text_printf(&text, "%s: %zu %zu %zu\n", keys[k], sizes[k][0], sizes[k][1], sizes[k][2]);
    for (size_t i = 0; i < c->steps[0].launch.argument_count; i++)
        add_argument_lines(&text, c, i);
    text_add(&text, "!*/\n\n");
    const size_t start = text.length;
    text_add(&text, source);
    /* A header that the source has already becomes a plain comment. */
    for (char *at = text.data + start; (at = strstr(at, "/*!"));)
        at[2] = ' ';
    return text_take(&text);
}
