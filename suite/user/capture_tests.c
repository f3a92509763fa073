#include "suite/user/capture_tests.h"

#include "suite/base/includes.h"
#include "suite/case/source.h"
#include "suite/user/capture_memory.h"
#include "suite/user/header_tests.h"

static bool is_of_type(const struct captured *c, const char *type)
{
    return same_string(json_get_string(c->entry, "type"), type);
}

/* NULL for a launch that was skipped. */
static const json_t *program_of(const struct captured *c)
{
    if (is_of_type(c, "launch"))
        return json_object_get(c->capture->programs, json_get_string(c->entry, "program"));
    return is_of_type(c, "program") ? c->entry : NULL;
}

static const json_t *device_of(const struct captured *c)
{
    return json_object_get(c->capture->devices, json_get_string(c->entry, "device"));
}

static const json_t *unit_of(const struct captured *c, size_t index)
{
    return json_array_get(json_object_get(program_of(c), "units"), index);
}

static bool has_form(const struct captured *c, const char *form)
{
    return same_string(json_get_string(program_of(c), "form"), form);
}

/* ---- Programs. A unit's `file` is its number, but that of the first is the capture's name. ----
 */

static const json_t *unit_named(const struct test *test, const char *file)
{
    return unit_of(test->parameters, file == test->kernel ? 0 : (size_t)strtoul(file, NULL, 10));
}

struct lookup {
    const struct capture *capture;
    const json_t *includes;
    const char *path; /* of the unit, which had none when it was captured */
};

static bool is_text(const json_t *value, const char *text)
{
    char *own = text_of_json(value);
    const bool same = same_string(own, text);

    free(own);
    return same;
}

static struct included find_captured(void *data, const char *from, const char *name)
{
    const struct lookup *l = data;
    const json_t *entry;
    size_t i;

    json_array_foreach(l->includes, i, entry)
        if (is_text(json_object_get(entry, "from"), strcmp(from, l->path) == 0 ? "" : from) &&
            is_text(json_object_get(entry, "name"), name))
            return (
                struct included){ text_of_json(json_object_get(entry, "path")),
                                  stored_bytes(l->capture, json_object_get(entry, "bytes")).data };
    return (struct included){ 0 };
}

static struct text module(const struct test *test, const char *file)
{
    const struct captured *c = test->parameters;
    return stored_bytes(c->capture, json_object_get(unit_named(test, file), "bytes"));
}

static char *source(const struct test *test, const char *file, struct string_list kernels)
{
    const struct captured *c = test->parameters;
    const json_t *unit = unit_named(test, file);

    (void)kernels;
    if (!unit)
        return copy_string("");
    struct text bytes = module(test, file);
    char *path = stored_path(c->capture, json_object_get(unit, "bytes")), *problem = NULL;
    struct lookup lookup = { c->capture, json_object_get(unit, "includes"), path };
    char *text = has_form(c, "source")
                     ? inline_includes(path, bytes.data, find_captured, &lookup, &problem)
                     : source_for_module(has_form(c, "spirv") ? "SPIR-V" : "A binary", &bytes);

    if (problem)
        fatal("%s", problem);
    text_free(&bytes);
    free(path);
    return text;
}

static char *show(const struct test *test)
{
    return source(test, test->kernel, (struct string_list){ 0 });
}

/* The included files are within the source, and their directories may not be on this machine. */
static char *options_of(const json_t *unit)
{
    char *given = text_of_json(json_object_get(unit, "options")),
         *kept = options_without(given, "-I");

    free(given);
    return kept;
}

static void add_units(struct trial *t, const struct captured *c)
{
    for (size_t i = 0; unit_of(c, i) && unit_of(c, 1); i++) {
        if (i)
            trial_add_unit(t, 0, case_keep(t->draft->c, format_string("%zu", i)));
        trial_set_unit(
            t, 0,
            (struct trial_unit){ .options = case_keep(t->draft->c, options_of(unit_of(c, i))),
                                 .in_library = json_get_flag(unit_of(c, i), "library") });
    }
}

/* ---- The row ---- */

static struct shape only_shape(const struct test *test)
{
    const struct captured *c = test->parameters;
    const struct shape shape = captured_shape(c->entry);

    return shape.dims ? shape : shape_1d(1, 1);
}

static void body(struct trial *t)
{
    const struct captured *c = t->test->parameters;
    const struct shape own = only_shape(t->test);
    const bool has_answers = !c->options->against && !(t->test->flags & TEST_UNANSWERED);

    add_units(t, c);
    if (!is_of_type(c, "launch"))
        return;
    if (has_answers &&
        (hash_shape(0, &own) != hash_shape(0, &t->shape) || own.automatic != t->shape.automatic)) {
        skip_case(t, "the captured outputs are those of another shape; --against has them for any");
        return;
    }
    describe_captured_launch(t, c->capture, c->entry, has_answers ? c->options : NULL);
    if (!has_answers)
        return;
    char *peer = format_string("the capture on %s %s", json_get_string(device_of(c), "platform"),
                               json_get_string(device_of(c), "driver"));
    t->draft->c->oracle.peer = case_keep(t->draft->c, clean_line(peer));
    free(peer);
}

static char *refusal(const struct test *test, const struct device *device)
{
    const struct captured *c = test->parameters;
    const json_t *status = json_object_get(json_object_get(c->entry, "after"), "status");

    if (is_of_type(c, "skipped"))
        return format_string(
            "not captured, nor are later launches like it: %s",
            json_get_string(c->entry, "reason") ? json_get_string(c->entry, "reason") : "");
    if (status)
        return format_string("the driver refused the launch when it was captured, with the code "
                             "%" JSON_INTEGER_FORMAT,
                             json_integer_value(status));
    if (is_of_type(c, "launch") && !captured_shape(c->entry).dims)
        return copy_string("the limits are 1 to 16777216 items in all, and 65536 in a group");
    if (has_form(c, "binary") &&
        !(same_string(json_get_string(device_of(c), "name"), device->name) &&
          same_string(json_get_string(device_of(c), "driver"), device->driver)))
        return copy_string("its program is a binary for another device or driver; capture the "
                           "program with its own cache turned off");
    return NULL;
}

/* Doubles and halves need no pragma. */
static bool may_use(const char *source, const char *extension)
{
    return strstr(source, extension) ||
           (strcmp(extension, "cl_khr_fp64") == 0 && source_has_name(source, "double")) ||
           (strcmp(extension, "cl_khr_fp16") == 0 && source_has_name(source, "half")) ||
           (strstr(extension, "subgroup") && strstr(source, "sub_group_")) ||
           (strstr(extension, "work_group_collective") && strstr(source, "work_group_")) ||
           (strstr(extension, "c_atomic_") && strstr(source, "atomic_"));
}

static char *excuse(const struct test *test, const struct device *device)
{
    const struct captured *c = test->parameters;
    char *had = copy_string(json_get_string(device_of(c), "extensions")), *cursor = had,
         *text = show(test), *lack = NULL;

    for (const char *word; !lack && (word = next_word(&cursor));)
        if (!has_word(device->extensions, word) && !has_word(device->features, word) &&
            may_use(text, word))
            lack = copy_string(word);
    free(text);
    free(had);
    return lack;
}

bool captured_has_row(const struct captured *c)
{
    const json_t *status = json_object_get(c->entry, "status");

    /* Programs try builds that may rightly fail, so only another device can tell. */
    if (is_of_type(c, "program"))
        return !status || (json_integer_value(status) && c->options->against);
    return json_get_string(c->entry, "kernel");
}

struct test captured_row(struct captured *c)
{
    static const struct provider provider = { .source = source,
                                              .show = show,
                                              .refusal = refusal,
                                              .excuse = excuse,
                                              .module = module,
                                              .only_shape = only_shape };
    const bool is_module = has_form(c, "spirv") || has_form(c, "binary"),
               lacks_answers = is_of_type(c, "launch") &&
                               !json_object_get(json_object_get(c->entry, "after"), "memory");

    c->build_options = options_of(unit_of(c, 0));
    return (struct test){ .defines = unit_of(c, 1) ? NULL : c->build_options,
                          .spec =
                              c->options->against ? SPEC_OF_PEER : "the outputs that were captured",
                          .body = body,
                          .needs = is_module ? 0 : needs_of_options(c->build_options),
                          .shapes = SHAPES_ALL | SHAPE_AUTO,
                          .flags = TEST_CAPTURED | TEST_OWN_OPTIONS |
                                   (is_module ? TEST_BRINGS_MODULE : 0) |
                                   (lacks_answers ? TEST_UNANSWERED : 0),
                          .own_route = !is_module             ? ROUTE_SOURCE
                                       : has_form(c, "spirv") ? ROUTE_SPIRV
                                                              : ROUTE_BINARY,
                          .parameters = c,
                          .provider = &provider };
}
