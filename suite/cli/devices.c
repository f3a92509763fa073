#include "suite/cli/options.h"
#include "suite/run/interrupt.h"
#include "suite/run/survey.h"
#include "suite/tests/catalogue.h"

/* The device, with "runs": the names of tests, and "skips": from a name to the reason. */
static json_t *device_with_tests(const struct device *device)
{
    json_t *object = device_to_json(device), *runs = json_array(), *skips = json_object();

    for (size_t i = 0; i < catalogue_count(); i++) {
        const struct test *test = catalogue_test(i);
        char *missing = test_refusal(test, device);
        if (missing)
            json_set_string(skips, test->name, missing);
        else
            json_array_append_new(runs, json_string(test->name));
        free(missing);
    }
    json_object_set_new(object, "runs", runs);
    json_object_set_new(object, "skips", skips);
    return object;
}

static void print_needs(const char *label, uint64_t needs)
{
    json_t *names = needs_to_json(needs), *name;
    size_t i, column = (size_t)printf("  %-8s", label);

    json_array_foreach(names, i, name) {
        if (i && column + json_string_length(name) > 96)
            column = (size_t)printf(";\n%10s", "") - 2;
        else if (i)
            column += (size_t)printf("; ");
        column += (size_t)printf("%s", json_string_value(name));
    }
    puts(needs ? "" : "nothing");
    json_decref(names);
}

static void print_families(const struct device *device)
{
    size_t runnable = 0, all = 0;

    printf("  runs   ");
    for (size_t i = 0; i < catalogue_count(); i++) {
        const struct test *test = catalogue_test(i), *next = catalogue_test(i + 1);
        int length = (int)strcspn(test->name, "/");

        all++;
        runnable += !(test_needs(test) & ~device->has);
        if (!next || strncmp(test->name, next->name, (size_t)length + 1) != 0) {
            printf(" %.*s %zu/%zu%s", length, test->name, runnable, all, next ? "," : "\n");
            runnable = all = 0;
        }
    }
}

static void print_device(const struct device *device)
{
    uint64_t wanted = 0;

    for (size_t i = 0; i < catalogue_count(); i++)
        wanted |= test_needs(catalogue_test(i));
    printf("%s  %s\n", device->id, device->name);
    printf("  driver  %s %s (%s)\n", device->platform, device->driver, device->version);
    printf("  limits  %zu items a group, %zu bytes of local memory\n", device->max_group_items,
           device->local_memory);
    print_needs("has", device->has);
    print_needs("lacks", wanted & ~device->has);
    print_families(device);
}

static int devices(struct options *options)
{
    interrupt_catch();
    struct survey survey = survey_devices(&options->settings);
    json_t *array = options->json ? json_array() : NULL;
    int status = survey.problem_count ? EXIT_UNEXPECTED : EXIT_EXPECTED;

    for (size_t i = 0; i < survey.count; i++)
        if (array)
            json_array_append_new(array, device_with_tests(&survey.devices[i]));
        else
            print_device(&survey.devices[i]);
    if (array)
        print_json(array);
    survey_free(&survey);
    return status;
}

const struct command devices_command = {
    .name = "devices",
    .operands = "",
    .summary = "Print the devices, their capabilities, and which tests each can run.",
    .options = "device icd timeout wrapper json ",
    .run = devices,
};
