#include "suite/user/capture_tests.h"

#include "suite/base/includes.h"
#include "suite/case/source.h"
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

static size_t unit_named(const struct test *test, const char *file)
{
    return file == test->kernel ? 0 : (size_t)strtoul(file, NULL, 10);
}

static struct text module(const struct test *test, const char *file)
{
    const struct captured *c = test->parameters;
    return stored_bytes(c->capture, json_object_get(unit_of(c, unit_named(test, file)), "bytes"));
}

static char *source(const struct test *test, const char *file, struct string_list kernels)
{
    const struct captured *c = test->parameters;

    (void)kernels;
    if (!unit_of(c, unit_named(test, file)))
        return copy_string("");
    if (has_form(c, "source"))
        return captured_source(c->capture, program_of(c), unit_named(test, file));
    struct text bytes AUTO(text_free) = module(test, file);
    return source_for_module(has_form(c, "spirv") ? "SPIR-V" : "A binary", &bytes);
}

static char *show(const struct test *test)
{
    return source(test, test->kernel, (struct string_list){ 0 });
}

/* The included files are within the source, and their directories may not be on this machine. */
static char *options_of(const json_t *unit)
{
    char *given AUTO_FREE = text_of_json(json_object_get(unit, "options"));
    return options_without(given, "-I");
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

static void add_constants(struct trial *t, const struct captured *c)
{
    static const enum type types[] = { [1] = U8, [2] = U16, [4] = U32, [8] = U64 };

    FOR_EACH_MEMBER(id, digits, json_object_get(unit_of(c, 0), "constants")) {
        struct text value AUTO(text_free) = bytes_of_json(digits);
        const enum type type = value.length < COUNT(types) ? types[value.length] : NO_TYPE;

        require(t, type != NO_TYPE, "a specialization constant has no size of a scalar");
        trial_specialise(t, 0, (uint32_t)strtoul(id, NULL, 10), type,
                         value_load(type, value.data, 0));
    }
}

/* ---- The row ---- */

static struct shape only_shape(const struct test *test)
{
    const struct captured *c = test->parameters;
    const struct shape shape = captured_shape(c->entry);

    return shape.dims ? shape : shape_1d(1, 1);
}

static bool has_unknown_object(const json_t *launch)
{
    FOR_EACH_ELEMENT(m, memory, json_object_get(launch, "memory"))
        if (captured_kind(memory) == TRIAL_IMAGE &&
            !captured_image(launch, m, &(struct trial_image){ 0 }))
            return true;
    FOR_EACH_ELEMENT(i, argument, json_object_get(launch, "arguments"))
        if (json_object_get(argument, "sampler") &&
            !captured_sampler(argument, &(struct trial_sampler){ 0 }))
            return true;
    return false;
}

char *captured_obstacle(const struct captured *c)
{
    const json_t *status = json_object_get(json_object_get(c->entry, "after"), "status");
    const char *reason = json_get_string(c->entry, "reason");

    if (is_of_type(c, CAPTURE_GAP))
        return format_string("launches may be missing: %s", reason);
    if (is_of_type(c, "skipped"))
        return format_string("not captured: %s", reason ? reason : "");
    if (status)
        return format_string("the driver refused the launch when it was captured, with the code "
                             "%" JSON_INTEGER_FORMAT,
                             json_integer_value(status));
    for (const json_t *l = c->entry; l && is_of_type(c, "launch");
         l = json_object_get(l, "follows")) {
        if (!captured_shape(l).dims)
            return copy_string(
                "the limits are 1 to 2147483647 items in a dimension, and 65536 in a group");
        if (c->capture->has_ended_well &&
            same_string(json_get_string(json_object_get(l, "after"), "lost"), LOST_TO_THE_HOST))
            return copy_string(LOST_TO_THE_HOST);
        if (has_unknown_object(l))
            return copy_string(
                "it takes an image or a sampler of a kind that clcheck does not know");
    }
    for (size_t i = 0; unit_of(c, i) && unit_of(c, 1); i++)
        if (json_object_get(unit_of(c, i), "constants"))
            return copy_string("its program is linked from modules with specialization constants");
    return NULL;
}

/* NULL if the entry can be replayed on the device, or else why not. To be freed. */
static char *obstacle(const struct captured *c, const struct device *device)
{
    if (has_form(c, "binary") &&
        !(same_string(json_get_string(device_of(c), "name"), device->name) &&
          same_string(json_get_string(device_of(c), "driver"), device->driver)))
        return copy_string("its program is a binary for another device or driver; capture the "
                           "program with its own cache turned off");
    return captured_obstacle(c);
}

static void body(struct trial *t)
{
    const struct captured *c = t->test->parameters;
    const struct shape own = only_shape(t->test);
    const bool has_answers = !has_other_device(c->options) && !(t->test->flags & TEST_UNANSWERED);
    const char *reason = case_keep(t->draft->c, obstacle(c, t->draft->device));

    if (reason) {
        leave_unjudged(t, reason);
        return;
    }
    add_units(t, c);
    add_constants(t, c);
    if (!is_of_type(c, "launch"))
        return;
    if (has_answers &&
        (hash_shape(0, &own) != hash_shape(0, &t->shape) || own.automatic != t->shape.automatic)) {
        leave_unjudged(
            t, "the captured outputs are those of another shape; --against has them for any");
        return;
    }
    describe_captured_launch(t, c->capture, c->entry, has_answers);
    if (!has_answers)
        return;
    char *peer AUTO_FREE =
        format_string("the capture on %s %s", json_get_string(device_of(c), "platform"),
                      json_get_string(device_of(c), "driver"));
    t->draft->c->oracle.peer = case_keep(t->draft->c, clean_line(peer));
}

static const json_t *pointers_in(const json_t *line, size_t memory)
{
    const json_t *pointers =
        json_object_get(json_array_get(json_object_get(line, "memory"), memory), "pointers");
    return json_array_size(pointers) ? pointers : json_null();
}

static char *unjudged(const struct test *test)
{
    const struct captured *c = test->parameters;
    const json_t *after = json_object_get(c->entry, "after");

    if ((test->flags & TEST_UNANSWERED) && !has_other_device(c->options))
        return copy_string("it ran to its end, but nothing says what is right; name another device "
                           "with --against");
    for (size_t i = 0; i < json_array_size(json_object_get(c->entry, "memory")); i++)
        if (!json_equal(pointers_in(c->entry, i), pointers_in(after, i)))
            return copy_string("its other outputs are right, but the pointers that it may store "
                               "are not compared");
    return NULL;
}

/* A compiler's error often names a type or a function, and not the extension that brings it. */
static bool speaks_of(const char *error, const char *extension)
{
    return strstr(error, extension) ||
           (strcmp(extension, "cl_khr_fp64") == 0 && strstr(error, "'double")) ||
           (strcmp(extension, "cl_khr_fp16") == 0 && strstr(error, "'half'")) ||
           (ends_with(extension, "_subgroups") && strstr(error, "sub_group_")) ||
           (strstr(extension, "work_group_collective") && strstr(error, "'work_group_")) ||
           (strstr(extension, "c_atomic_order") && strstr(error, "'memory_order_")) ||
           (strstr(extension, "c_atomic_scope") && strstr(error, "'memory_scope_"));
}

/* A refused build is a skip only if its first error is about an extension or a feature that the
 * capturing device has and this one lacks. Returns the name of that, to be freed; or NULL. */
static char *excuse(const struct test *test, const struct device *device, const char *error)
{
    FOR_EACH_WORD(word, json_get_string(device_of(test->parameters), "extensions"))
        if (!has_word(device->extensions, word) && !has_word(device->features, word) &&
            speaks_of(error, word))
            return copy_string(word);
    return NULL;
}

static void add_gap(json_t *gaps, const char *kernel, const char *reason)
{
    if (!json_object_get(gaps, kernel ? kernel : ""))
        json_object_set_new(
            gaps, kernel ? kernel : "",
            json_pack("{ss ss* ss}", "type", CAPTURE_GAP, "kernel", kernel, "reason", reason));
}

/* Each kernel gets its own, so that a pattern which selects its launches selects that too. */
bool add_gaps(struct capture *capture)
{
    const char *reason = capture->damage ? "the capture is cut off" : NULL;
    json_t *gaps AUTO_DECREF = json_object();

    FOR_EACH_ELEMENT(i, entry, capture->entries)
        reason = reason ? reason : json_get_string(entry, "message");
    FOR_EACH_ELEMENT(i, entry, capture->entries)
        if (reason)
            add_gap(gaps, json_get_string(entry, "kernel"), reason);
    if (reason)
        add_gap(gaps, NULL, reason);
    FOR_EACH_MEMBER(kernel, entry, gaps)
        json_array_append(capture->entries, entry);
    return reason;
}

bool captured_has_row(const struct captured *c)
{
    const json_t *status = json_object_get(c->entry, "status");

    /* Programs try builds that may rightly fail, so only another device can tell. */
    if (is_of_type(c, "program"))
        return !status || (json_integer_value(status) && has_other_device(c->options));
    return is_of_type(c, CAPTURE_GAP) || json_get_string(c->entry, "kernel");
}

struct test captured_row(struct captured *c)
{
    static const struct provider provider = { .source = source,
                                              .show = show,
                                              .excuse = excuse,
                                              .unjudged = unjudged,
                                              .module = module,
                                              .only_shape = only_shape };
    const bool is_module = has_form(c, "spirv") || has_form(c, "binary"),
               is_launch = is_of_type(c, "launch") || is_of_type(c, "skipped"),
               lacks_answers = is_of_type(c, "launch") &&
                               !json_object_get(json_object_get(c->entry, "after"), "memory");

    c->build_options = options_of(unit_of(c, 0));
    return (struct test){
        .defines = unit_of(c, 1) ? NULL : c->build_options,
        .spec = has_other_device(c->options) ? SPEC_OF_PEER : "the outputs that were captured",
        .body = body,
        .needs = is_module ? 0 : needs_of_options(c->build_options),
        .shapes = SHAPES_ALL | SHAPE_AUTO,
        .flags = TEST_CAPTURED | TEST_OWN_OPTIONS | (is_module ? TEST_BRINGS_MODULE : 0) |
                 (lacks_answers ? TEST_UNANSWERED : 0) | (is_launch ? TEST_LAUNCH_OF_PROGRAM : 0),
        .own_route = !is_module             ? ROUTE_SOURCE
                     : has_form(c, "spirv") ? ROUTE_SPIRV
                                            : ROUTE_BINARY,
        .parameters = c,
        .provider = &provider
    };
}
