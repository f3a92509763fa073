/* A case as a kernel file with a header, which `clcheck try` and piglit run. */
#include "suite/reproduce/reproducer.h"

#include "suite/base/files.h"
#include "suite/case/device.h"

#define VALUES_A_LINE 12

static void add_values(struct text *text, enum type type, size_t count, const void *values)
{
    for (size_t i = 0; i < count; i++)
        text_printf(text, "%s %s", i && i % VALUES_A_LINE == 0 ? " \\\n   " : "",
                    value_show(type, value_load(type, values, i)).text);
    text_add(text, "\n");
}

static void add_buffer_line(struct text *text, const char *key, size_t index,
                            const struct buffer *b, const void *values)
{
    text_printf(text, "%s: %zu buffer %s[%zu]", key, index, type_name(b->type), b->count);
    add_values(text, b->type, b->count, values);
}

static void add_argument_lines(struct text *text, const struct test_case *c, size_t index)
{
    const struct argument *a = &c->steps[0].launch.arguments[index];

    if (a->kind == ARGUMENT_LOCAL) {
        text_printf(text, "arg_in: %zu buffer uchar[%zu] NULL\n", index, a->bytes);
    } else if (a->kind == ARGUMENT_VALUE && a->value.count > 1) {
        text_printf(text, "arg_in: %zu struct { %s[%zu]", index, type_name(a->value.type),
                    a->value.count);
        add_values(text, a->value.type, a->value.count, a->value.before);
        text->length--;
        text_add(text, " }\n");
    } else if (a->kind == ARGUMENT_VALUE) {
        text_printf(text, "arg_in: %zu %s", index, type_name(a->value.type));
        add_values(text, a->value.type, 1, a->value.before);
    } else {
        const struct buffer *b = &c->buffers[a->buffer];
        add_buffer_line(text, "arg_in", index, b, b->initial);
        add_buffer_line(text, "arg_out", index, b, b->role == ROLE_INPUT ? b->initial : b->want);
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
        text_printf(&text, "%s: %zu %zu %zu\n", keys[k], sizes[k][0], sizes[k][1], sizes[k][2]);
    for (size_t i = 0; i < c->steps[0].launch.argument_count; i++)
        add_argument_lines(&text, c, i);
    text_printf(&text, "!*/\n\n%s", source);
    return text_take(&text);
}
