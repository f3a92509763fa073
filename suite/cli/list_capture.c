/* `clcheck list CAPTURE`: the launches, under the names that `try` gives them. */
#include "reference/image.h"
#include "suite/cli/options.h"
#include "suite/plan/plan.h"
#include "suite/user/capture_tests.h"
#include "suite/user/header.h"

#define MOST_VALUES_SHOWN 16

static void add_value(struct text *line, const json_t *argument)
{
    struct text value AUTO(text_free) = bytes_of_json(json_object_get(argument, "value"));
    size_t lanes;
    const enum type type = captured_type(argument, &lanes);

    if (type == NO_TYPE || value.length != type_size(type) * (lanes == 3 ? 4 : lanes)) {
        text_printf(line, "%zu bytes", value.length);
        return;
    }
    for (size_t i = 0; i < MIN(lanes, MOST_VALUES_SHOWN); i++)
        text_printf(line, "%s%s", i ? ", " : "",
                    value_show(type, value_load(type, value.data, i)).text);
}

static void add_memory(struct text *line, const json_t *launch, const json_t *argument)
{
    const size_t index = (size_t)json_get_count(argument, "memory");
    const json_t *before = json_array_get(json_object_get(launch, "memory"), index),
                 *after = json_array_get(
                     json_object_get(json_object_get(launch, "after"), "memory"), index);
    struct trial_image image;

    if (captured_image(launch, index, &image))
        text_printf(line, "%s %s image of %" PRIu32 "x%" PRIu32 "x%" PRIu32,
                    channel_orders[image.order].constant.spelling,
                    channel_types[image.channel_type].constant.spelling, image.size[0],
                    image.size[1], image.size[2]);
    else
        text_printf(line, "%s of %zu bytes", json_get_string(before, "kind"), stored_size(before));
    if (json_get_count(argument, "offset"))
        text_printf(line, ", from byte %" PRIu64, json_get_count(argument, "offset"));
    text_add(line, after && !json_equal(before, after) ? ", changed" : "");
}

static char *describe_argument(const json_t *launch, size_t index)
{
    const json_t *argument = json_array_get(json_object_get(launch, "arguments"), index);
    const char *type = json_get_string(argument, "type"), *name = json_get_string(argument, "name");
    struct text line AUTO(text_free) = { 0 };
    struct trial_sampler sampler;

    text_printf(&line, "%zu%s%s%s%s: ", index, type ? " " : "", type ? type : "", name ? " " : "",
                name ? name : "");
    if (json_object_get(argument, "memory"))
        add_memory(&line, launch, argument);
    else if (json_object_get(argument, "value"))
        add_value(&line, argument);
    else if (json_object_get(argument, "local"))
        text_printf(&line, "local memory of %" PRIu64 " bytes", json_get_count(argument, "local"));
    else if (captured_sampler(argument, &sampler))
        text_printf(&line, "%s, %s%s", addressing_modes[sampler.addressing].spelling,
                    sampler.linear ? "linear" : "nearest",
                    sampler.normalized ? ", normalized" : "");
    else
        text_add(&line, json_object_get(argument, "sampler") ? "a sampler" : "NULL");
    return clean_line(line.data);
}

static const json_t *program_of(const struct captured *c)
{
    const char *id =
        json_get_string(c->entry, json_object_get(c->entry, "units") ? "id" : "program");
    return id ? json_object_get(c->capture->programs, id) : NULL;
}

static json_t *launch_to_json(const struct test *test)
{
    static const char *const keys[] = { "kernel", "number", "global", "local", "offset", "reason" };
    const struct captured *c = test->parameters;
    json_t *object = json_pack("{ss s[]}", "name", test->name, "arguments");

    for (size_t i = 0; i < COUNT(keys); i++)
        json_object_set(object, keys[i], json_object_get(c->entry, keys[i]));
    if (program_of(c)) {
        char *file AUTO_FREE = captured_file_name(program_of(c), 0);
        json_set_string(object, "program", file);
    }
    FOR_EACH_ELEMENT(i, argument, json_object_get(c->entry, "arguments")) {
        char *words AUTO_FREE = describe_argument(c->entry, i);
        json_array_append_new(json_object_get(object, "arguments"), json_string(words));
    }
    return object;
}

static void print_launch(const json_t *launch)
{
    static const char *const keys[] = {
        "kernel", "program", "global", "local", "offset", "reason"
    };
    const char *separator = ": ";

    fputs(json_get_string(launch, "name"), stdout);
    for (size_t i = 0; i < COUNT(keys); i++) {
        const char *value = json_get_string(launch, keys[i]);
        char *clean AUTO_FREE = value ? clean_line(value) : NULL;

        if (value)
            printf("%s%s %s", separator, i + 1 < COUNT(keys) ? keys[i] : "not captured:", clean);
        separator = value ? ", " : separator;
    }
    putchar('\n');
    FOR_EACH_ELEMENT(i, argument, json_object_get(launch, "arguments"))
        printf("  %s\n", json_string_value(argument));
}

static void dump_program(const char *directory, const struct capture *capture,
                         const json_t *program)
{
    FOR_EACH_ELEMENT(u, unit, json_object_get(program, "units")) {
        char *name AUTO_FREE = captured_file_name(program, u),
                   *of_options AUTO_FREE = format_string("%s.options", name),
                   *given AUTO_FREE = text_of_json(json_object_get(unit, "options")),
                   *options AUTO_FREE = format_string("%s\n", given ? given : "");
        struct text bytes AUTO(text_free) = { 0 };

        if (has_extension(name, ".cl")) {
            bytes.data = captured_source(capture, program, u);
            bytes.length = strlen(bytes.data);
        } else {
            bytes = stored_bytes(capture, json_object_get(unit, "bytes"));
        }
        write_file(directory, name, bytes.data, bytes.length);
        write_file(directory, of_options, options, strlen(options));
    }
}

int list_capture(struct options *options)
{
    const char *directory = options->settings.dump_directory;

    load_operand_files(options);
    if (options->settings.cases.files.count > 1)
        fatal("'list' takes one capture");
    struct test_list tests AUTO_FREE = select_tests(&options->settings.plan, true);
    json_t *launches = json_array(), *dumped AUTO_DECREF = json_object();

    if (directory)
        make_directory(directory);
    for (size_t i = 0; i < tests.count; i++) {
        const struct captured *c = tests.tests[i]->parameters;
        const json_t *program = directory ? program_of(c) : NULL;

        json_array_append_new(launches, launch_to_json(tests.tests[i]));
        if (!program || json_object_get(dumped, json_get_string(program, "id")))
            continue;
        dump_program(directory, c->capture, program);
        json_object_set_new(dumped, json_get_string(program, "id"), json_true());
    }
    if (options->json) {
        print_json(launches);
        return EXIT_EXPECTED;
    }
    FOR_EACH_ELEMENT(i, launch, launches)
        print_launch(launch);
    json_decref(launches);
    return EXIT_EXPECTED;
}
