#include "suite/cli/options.h"
#include "suite/gen/generate.h"
#include "suite/report/header_file.h"
#include "suite/report/hunt_reporter.h"
#include "suite/run/interrupt.h"

/* A generated kernel runs for milliseconds, and a hang is paid for several times. */
#define FUZZ_TIMEOUT 20

/* Each as a file for `try`. */
static int print_kernels(const struct hunt *hunt)
{
    const struct device *device = hunt->survey->devices;
    uint64_t seed;

    for (uint64_t index = 0; !interrupted() && hunt_seed(hunt, index, &seed); index++) {
        struct shape shape;
        struct tree *tree = generate(seed, device, &shape);
        struct generated *kernel = generated_make(tree, &shape);
        struct description *d =
            describe(&kernel->test, &shape, seed, NULL, (struct draw_list){ 0 });
        char *options = build_options(&kernel->test, device, &shape, hunt->settings->build_options);
        char *text = header_file_text(d, kernel->outside.source, options);

        if (d->skip)
            fatal("a bug of clcheck, at seed %" PRIu64 ": %s", seed, d->skip);
        printf("%s\n/* That was seed %" PRIu64 " on %s. */\n", text, seed, device->id);
        free(text);
        free(options);
        description_free(d);
        generated_free(kernel);
    }
    return EXIT_EXPECTED;
}

static struct survey find_screen(const struct options *options)
{
    struct settings settings = options->settings;
    const char *selector = options->screen;

    if (!selector)
        return (struct survey){ 0 };
    settings.selectors = (struct string_list){ &selector, 1 };
    struct survey survey = survey_devices(&settings);
    if (survey.count != 1 || !survey.devices->cpu)
        fatal("--screen '%s': it must match one device, and that a CPU", selector);
    return survey;
}

static int fuzz(struct options *options)
{
    struct settings *settings = &options->settings;
    struct journal journal = { 0 };

    if (settings->shard_count && !options->seed_given)
        fatal("--shard needs --seed, so that all shards have the same");
    if (options->dry_run && !options->count)
        fatal("--dry-run needs --count, the number of kernels to print");
    if (options->out && !options->dry_run)
        journal = journal_open(options->out, false);
    settings->timeout = options->timeout_given ? settings->timeout : FUZZ_TIMEOUT;
    settings->in_process = false;
    interrupt_catch();

    struct survey survey = survey_devices(settings), screen = find_screen(options);
    const struct hunt hunt = {
        .settings = settings,
        .survey = &survey,
        .screen = screen.devices,
        .count = options->count ? options->count : UINT64_MAX,
        .seconds = options->count && !options->time_given ? (double)INFINITY : options->time,
    };
    int status =
        options->dry_run ? print_kernels(&hunt) : report_hunt(&hunt, journal, options->out);
    survey_free(&screen);
    survey_free(&survey);
    return status;
}

const struct command fuzz_command = {
    .name = "fuzz",
    .operands = "",
    .summary =
        "Run random race-free kernels, and reduce those that fail.\n"
        "It runs for --time, or for --count kernels on each device. With --out, each distinct\n"
        "finding gets a directory there. Exit status 1 on a finding. --timeout is 20 here, and\n"
        "--dry-run prints the first device's kernels.",
    .options =
        "device icd seed fail-fast build-options jobs timeout wrapper dry-run shard out time "
        "count screen ",
    .run = fuzz,
};
