#include "suite/base/interrupt.h"
#include "suite/cli/options.h"
#include "suite/exec/offline.h"
#include "suite/generate/generate.h"
#include "suite/report/hunt_reporter.h"

#include <dirent.h>
#include <unistd.h>

/* A generated kernel runs for milliseconds, and a hang is paid for several times. */
#define FUZZ_TIMEOUT 20

static int print_kernels(const struct hunt *hunt)
{
    const struct device *device = hunt->survey->devices;
    uint64_t seed;

    for (uint64_t index = 0; !interrupted() && hunt_seed(hunt, index, &seed); index++) {
        struct shape shape;
        struct tree *tree = generate(seed, device, &shape);
        struct generated *kernel = generated_make(tree, &shape);
        const char *problem = generated_answer(kernel)->skip;

        if (problem)
            fatal("a bug of clcheck, at seed %" PRIu64 ": %s", seed, problem);
        char *text = kernel_file_text(kernel, device, &hunt->settings->cases);
        printf("%s\n/* That was seed %" PRIu64 " on %s. */\n", text, seed, device->id);
        free(text);
        generated_free(kernel);
    }
    return EXIT_EXPECTED;
}

/* `all` gets the survey that the device is part of. */
static const struct device *find_screen(const struct options *options, struct survey *all)
{
    struct settings settings = options->settings;
    const char *selector = options->screen;
    const struct device *found = NULL;
    size_t count = 0;

    if (!selector)
        return NULL;
    settings.selectors.count = 0;
    *all = survey_devices(&settings);
    for (const struct device *d = all->devices; d < all->devices + all->count; d++) {
        if (device_is_selected(d, &(struct string_list){ &selector, 1 })) {
            found = d;
            count++;
        }
    }
    if (count != 1 || !found->cpu)
        fatal("--screen '%s': it must match one device, and that a CPU; see 'clcheck devices'",
              selector);
    return found;
}

static struct journal open_output(const char *out)
{
    DIR *directory = out ? opendir(out) : NULL;

    for (const struct dirent *entry; directory && (entry = readdir(directory));) {
        char *path = format_string("%s/%s/" FINDING_FILE, out, entry->d_name);
        if (entry->d_name[0] != '.' && access(path, F_OK) == 0)
            fatal("%s is an earlier finding; name another directory with --out", path);
        free(path);
    }
    if (directory)
        closedir(directory);
    return journal_open(out, false);
}

static int carry_out(const struct hunt *hunt, struct journal journal)
{
    struct hunt_reporter *reporter = hunt_reporter_open(hunt, journal);
    const struct hunt_listener listener = hunt_reporter_listener(reporter);

    return hunt_reporter_close(reporter, hunt_run(hunt, &listener));
}

static int fuzz(struct options *options)
{
    struct settings *settings = &options->settings;
    struct journal journal = { 0 };

    if (options->dry_run && !options->count)
        fatal("--dry-run needs --count, the number of kernels to print");
    if (!options->dry_run)
        require_compiler(settings);
    if (!options->dry_run)
        journal = open_output(options->out);
    settings->timeout = option_given(options, "timeout") ? settings->timeout : FUZZ_TIMEOUT;
    settings->build_timeout =
        option_given(options, "build-timeout") ? settings->build_timeout : settings->timeout;
    settings->in_process = false;
    interrupt_catch();

    struct survey survey = survey_devices(settings), all = { 0 };
    const struct hunt hunt = {
        .settings = settings,
        .survey = &survey,
        .screen = find_screen(options, &all),
        .count = options->count ? options->count : UINT64_MAX,
        .seconds =
            options->count && !option_given(options, "time") ? (double)INFINITY : options->time,
        .out = options->out,
    };
    if (!options->dry_run)
        prove_compiler(settings, &survey);
    int status = options->dry_run ? print_kernels(&hunt) : carry_out(&hunt, journal);
    survey_free(&all);
    survey_free(&survey);
    return status;
}

const struct command fuzz_command = {
    .name = "fuzz",
    .operands = "",
    .summary =
        "Run random race-free kernels, and reduce those that fail.\n"
        "It runs for --time, or for --count kernels on each device. With --out, each distinct\n"
        "finding gets a directory there. Exit status 1 on a finding. --dry-run prints the first\n"
        "device's kernels.",
    .options =
        "device icd seed fail-fast build-options jobs timeout wrapper dry-run shard out time "
        "count screen via compiler assume build-timeout label bisect",
    .run = fuzz,
};
