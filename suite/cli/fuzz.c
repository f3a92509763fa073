#include "suite/base/interrupt.h"
#include "suite/cli/options.h"
#include "suite/exec/survey.h"
#include "suite/fuzz/finding.h"
#include "suite/report/reporter.h"
#include "suite/toolchain/offline.h"

/* Each is printed alone. Each of the user's findings is taken to stand. */
static int print_kernels(const struct hunt *hunt)
{
    const struct device *device = hunt->survey->devices;
    struct known_list known AUTO_FREE = known_select(hunt->known, device, OF_FINDINGS);
    struct known_bugs bugs = { (struct known_bug *)NULL };
    const struct drawing drawing = { hunt->settings, hunt_draws_for(hunt, 0), .avoided = &bugs };
    uint64_t seed;

    FOR_EACH_ENTRY(entry, &known)
        if (!entry->built_in && entry->routes & ROUTE_BIT(ROUTE_SOURCE))
            known_bugs_add(&bugs, entry);
    for (uint64_t index = 0; !interrupted() && hunt_seed(hunt, index, &seed); index++) {
        const struct seeded_kernel drawn = draw_case(&drawing, seed, NULL);
        const char *problem = generated_problem(drawn.kernel);

        if (problem)
            fatal("a bug of clcheck, at seed %" PRIu64 ": %s", drawn.seed, problem);
        char *text AUTO_FREE = kernel_file_text(drawn.kernel, device, &hunt->settings->cases);
        printf("%s\n/* That was seed %" PRIu64 " on %s. */\n", text, drawn.seed, device->id);
        generated_free(drawn.kernel);
    }
    known_bugs_free(&bugs);
    return EXIT_EXPECTED;
}

/* `seeds` has room for a block. */
static void read_companions(const struct options *options, uint64_t *seeds)
{
    const struct string_list *given = &options->companions;

    if (given->count && (options->count != 1 || options->dry_run))
        fatal("--with needs --count 1, and does not go with --dry-run");
    if (given->count >= SEEDS_IN_BLOCK)
        fatal("--with: a program has at most %d kernels", SEEDS_IN_BLOCK);
    for (size_t i = 0; i < given->count; i++)
        if (!parse_u64(given->strings[i], &seeds[i]))
            fatal("--with '%s': expected a seed, which is a whole number", given->strings[i]);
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

static void refuse_finding(const char *directory, void *data)
{
    (void)data;
    fatal("%s/" FINDING_FILE " is an earlier finding; name another directory with --out",
          directory);
}

static int fuzz(struct options *options)
{
    struct settings *settings = &options->settings;
    struct journal journal = { 0 };
    uint64_t companions[SEEDS_IN_BLOCK];

    if (options->dry_run && !options->count)
        fatal("--dry-run needs --count, the number of kernels to print");
    if (settings->only && find_name(case_kind_names, CASE_KINDS, settings->only) < 0)
        fatal("--only '%s': expected kernels or sequences", settings->only);
    read_companions(options, companions);
    struct known_failures known AUTO(known_free) =
        known_load(settings->plan.expected, settings->plan.catalogue);
    if (!options->dry_run) {
        require_compiler(settings);
        if (options->out && !options->resume)
            visit_findings(options->out, refuse_finding, NULL);
        journal = open_output(options);
    }
    settings->timeout = option_given(options, "timeout") ? settings->timeout : FUZZ_TIMEOUT;
    settings->build_timeout =
        option_given(options, "build-timeout") ? settings->build_timeout : settings->timeout;
    settings->in_process = false;
    interrupt_catch();

    struct survey survey AUTO(survey_free) = survey_devices(settings),
                         all AUTO(survey_free) = { 0 };
    fit_jobs_to_remote_machine(options);
    struct earlier_build earlier AUTO(earlier_build_free) = earlier_build_open(settings, &survey);
    struct hunt hunt = {
        .earlier = &earlier,
        .known = &known,
        .companions = companions,
        .companion_count = options->companions.count,
        .settings = settings,
        .survey = &survey,
        .screen = find_screen(options, &all),
        .count = options->count ? options->count : UINT64_MAX,
        .seconds =
            options->count && !option_given(options, "time") ? (double)INFINITY : options->time,
        .out = options->out,
    };
    if (options->dry_run)
        return print_kernels(&hunt);
    check_compiler(settings, &survey);
    struct reporter *reporter = reporter_open_for_hunt(&hunt, journal);
    const struct listener listener = reporter_listener(reporter);
    return reporter_close(reporter, hunt_run(&hunt, &listener));
}

static const struct option_help helps[] = {
    { "seed", "the seed of the first case; the others follow it (default: a fresh one)" },
    { "fail-fast", "stop at the first new finding" },
    { "timeout",
      "seconds for one phase of one case; less than 20 counts as 20; 0: no limit (default: 20)" },
    { "dry-run", "print the first device's cases and run nothing" },
    { "shard", "take the K-th of N parts of the seeds; needs --seed" },
    { "resume", "go on with the hunt in --out, if there is one" },
    { "expected", "known findings, or none (default: the built-in ones)" },
    { "out", "write results, reports and a directory for each new finding there" },
    { "jobs", "workers (default: one a processor, up to 16)" },
    { "time", "seconds to hunt for (default: 60)" },
    { 0 },
};

const struct command fuzz_command = {
    .name = "fuzz",
    .operands = "",
    .summary =
        "Run random race-free kernels and sequences of host calls, and reduce those that fail.\n"
        "It runs for --time, or for --count of them on each device. With --out, each new finding\n"
        "gets a directory there. Exit status 1 on a finding that is not known; with --since, only\n"
        "on one that the earlier build does not have. --dry-run prints the first device's cases.",
    .options =
        "device icd seed fail-fast build-options jobs timeout wrapper dry-run shard out time "
        "count screen via compiler assume build-timeout label bisect expected resume with remote "
        "since only",
    .helps = helps,
    .run = fuzz,
};
