#include "suite/cli/options.h"
#include "suite/plan/plan.h"
#include "suite/user/capture_file.h"

static void add_source(json_t *object, const struct test *test)
{
    struct shape shape = shape_1d(1, 1);
    char *source AUTO_FREE = test->provider->show(test);
    const struct device device = { .language = MAX(language_for(test_needs(test)), 300) };
    char *options AUTO_FREE = build_options(test, &device, &shape, NULL);

    json_set_string(object, "source", source);
    json_set_string(object, "options", options);
    json_object_set_new(object, "harmless", json_boolean(test->flags & TEST_HARMLESS));
}

static json_t *test_to_json(const struct test *test, bool with_source)
{
    const struct caps needs = needs_by_route(test, ROUTE_SOURCE, &(struct case_options){ 0 });
    json_t *object = json_pack("{ss ss ss so so sb sb}", "name", test->name, "kernel", test->kernel,
                               "spec", test->spec, "requires", words_to_json(needs), "needs",
                               ids_to_json(needs), "contended", test->flags & TEST_CONTENDED,
                               "on_request", test->flags & (TEST_MAY_BLOCK | TEST_ON_REQUEST));

    if (with_source)
        add_source(object, test);
    return object;
}

static int list(struct options *options)
{
    const struct string_list *operands = &options->settings.plan.patterns;

    if (operands->count && is_capture(*operands->strings))
        return list_capture(options);
    if (options->settings.dump_directory)
        fatal("--dump goes with a capture");
    if (options->source && !options->json)
        fatal("--source goes with --json");
    load_users_tests(options);
    struct test_list tests AUTO_FREE = select_tests(&options->settings.plan, true);
    json_t *array = options->json ? json_array() : NULL;

    for (size_t i = 0; i < tests.count; i++)
        if (array)
            json_array_append_new(array, test_to_json(tests.tests[i], options->source));
        else
            puts(tests.tests[i]->name);
    if (array)
        print_json(array);
    return EXIT_EXPECTED;
}

static const struct option_help helps[] = {
    { "profile", "list the tests of smoke, quick, default or full" },
    { "tests", "list your own tests in this directory too; repeatable" },
    { "dump", "write the source and options of each program of a capture there" },
    { 0 },
};

const struct command list_command = {
    .name = "list",
    .operands = "[CAPTURE] [PATTERN...]",
    .summary =
        "Print the names of the tests.\n"
        "With --json, also what each requires and the section of the spec that it relies on.\n"
        "Of a capture it shows the launches, with their kernels, shapes and arguments.",
    .options = "profile exclude json source dump tests",
    .helps = helps,
    .run = list,
};
