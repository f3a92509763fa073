#include "suite/cli/options.h"
#include "suite/report/results.h"

static int baseline(struct options *options)
{
    const struct string_list *directories = &options->settings.plan.patterns;

    if (directories->count != 1)
        fatal("'baseline' needs one directory of results");
    if (print_baseline(directories->strings[0]))
        return EXIT_EXPECTED;
    complain("the run in %s is incomplete, and so is this baseline", directories->strings[0]);
    return EXIT_UNEXPECTED;
}

const struct command baseline_command = {
    .name = "baseline",
    .operands = "DIR",
    .summary = "Print a known-failures file for these results, to give to --expected.",
    .options = "",
    .run = baseline,
};
