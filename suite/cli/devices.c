#include "suite/base/interrupt.h"
#include "suite/cli/options.h"
#include "suite/exec/survey.h"

/* The device, with "runs": the names of tests, and "skips": from a name to the reason. */
static json_t *device_with_tests(const struct device *device, const struct settings *settings)
{
    const struct catalogue *catalogue = settings->plan.catalogue;
    json_t *object = device_to_json(device), *runs = json_array(), *skips = json_object();

    for (size_t i = 0; i < catalogue->count; i++) {
        const struct test *test = &catalogue->tests[i];
        char *missing AUTO_FREE = test_refusal(test, ROUTE_SOURCE, device, &settings->cases);
        if (missing)
            json_set_string(skips, test->name, missing);
        else
            json_array_append_new(runs, json_string(test->name));
    }
    char *untested AUTO_FREE = untested_extensions(device->extensions);
    json_set_string(object, "untested_extensions", untested);
    json_object_set_new(object, "runs", runs);
    json_object_set_new(object, "skips", skips);
    return object;
}

/* With `ids`, each is followed by its id, for --assume. */
static void print_needs(const char *label, struct caps needs, bool ids)
{
    size_t column = (size_t)printf("  %-8s", label);

    FOR_EACH_CAPABILITY(c, needs) {
        char *name AUTO_FREE =
            ids ? format_string("%s [%s]", c->words, c->id) : copy_string(c->words);
        bool first = c == next_capability(needs, NULL);

        if (!first && column + strlen(name) > 96)
            column = (size_t)printf(";\n%10s", "") - 2;
        else if (!first)
            column += (size_t)printf("; ");
        column += (size_t)printf("%s", name);
    }
    puts(caps_empty(needs) ? "nothing" : "");
}

static void print_untested(const struct device *device)
{
    char *untested AUTO_FREE = untested_extensions(device->extensions), *cursor = untested;
    size_t column = *untested ? (size_t)printf("  no test calls these extensions:") : 0;

    for (const char *name; (name = next_word(&cursor));) {
        if (column + strlen(name) > 96)
            column = (size_t)printf("\n%9s", "") - 1;
        column += (size_t)printf(" %s", name);
    }
    if (column)
        putchar('\n');
}

static void print_routes(const struct device *device)
{
    const char *separator = "";

    printf("  routes  ");
    FOR_EACH_ROUTE(route, ALL_ROUTES) {
        if (device_has(device, route_needs(route, false))) {
            printf("%s%s", separator, route_names[route]);
            separator = ", ";
        }
    }
    puts(*separator ? "" : "only binary, with --compiler");
}

static void print_families(const struct device *device, const struct settings *settings)
{
    const struct catalogue *catalogue = settings->plan.catalogue;
    size_t runnable = 0, all = 0;

    printf("  runs   ");
    for (size_t i = 0; i < catalogue->count; i++) {
        const struct test *test = &catalogue->tests[i],
                          *next = i + 1 < catalogue->count ? test + 1 : NULL;
        int length = (int)strcspn(test->name, "/");

        all++;
        char *missing AUTO_FREE = test_refusal(test, ROUTE_SOURCE, device, &settings->cases);
        runnable += !missing;
        if (!next || strncmp(test->name, next->name, (size_t)length + 1) != 0) {
            printf(" %.*s %zu/%zu%s", length, test->name, runnable, all, next ? "," : "\n");
            runnable = all = 0;
        }
    }
}

static void print_device(const struct device *device, const struct settings *settings)
{
    printf("%s  %s\n", device->id, device->name);
    printf("  driver  %s %s (%s)\n", device->platform, device->driver, device->version);
    printf("  limits  %zu items a group, %zu bytes of local memory\n", device->max_group_items,
           device->local_memory);
    char *unusable AUTO_FREE = missing_needs(device, caps_of(0));
    if (unusable)
        printf("  unusable: %s\n", unusable);
    print_needs("has", caps_minus(device->has, device->assumed), false);
    if (!caps_empty(device->assumed))
        print_needs("assumed", device->assumed, true);
    print_needs("lacks", caps_minus(all_caps(), device->has), true);
    print_routes(device);
    print_families(device, settings);
    print_untested(device);
}

static int devices(struct options *options)
{
    interrupt_catch();
    struct survey survey AUTO(survey_free) = survey_devices(&options->settings);
    json_t *array = options->json ? json_array() : NULL;
    int status = survey.problem_count ? EXIT_UNEXPECTED : EXIT_EXPECTED;

    for (size_t i = 0; i < survey.count; i++)
        if (array)
            json_array_append_new(array, device_with_tests(&survey.devices[i], &options->settings));
        else
            print_device(&survey.devices[i], &options->settings);
    if (array)
        print_json(array);
    return status;
}

static const struct option_help helps[] = {
    { "assume", "show the tests as if this capability were advertised, or all; repeatable" },
    { "timeout", "seconds to wait for a driver to list its devices (default: 60)" },
    { "wrapper", "list each driver under this shell command" },
    { 0 },
};

const struct command devices_command = {
    .name = "devices",
    .operands = "",
    .summary =
        "Print the devices, their capabilities, and how many tests each can run.\nThe counts cover "
        "all profiles, and the sweeps of 'accuracy'. With --json, it names each test.",
    .options = "device icd assume timeout wrapper json remote",
    .helps = helps,
    .run = devices,
};
