#include "suite/report/diff.h"
#include "suite/cli/options.h"

static int diff(struct options *options)
{
    const struct string_list *directories = &options->settings.plan.patterns;

    if (directories->count != 2)
        fatal("'diff' needs two directories of results, the old and the new");

    struct results old = results_read(directories->strings[0], false, NULL);
    refuse_fuzz_results(&old, directories->strings[0], "diff");
    struct results new = results_read(directories->strings[1], false, NULL);
    refuse_fuzz_results(&new, directories->strings[1], "diff");
    bool worse = print_diff(&old, &new);
    results_free(&old);
    results_free(&new);
    return worse ? EXIT_UNEXPECTED : EXIT_EXPECTED;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD_DIR NEW_DIR",
    .summary = "Print the regressions, fixes, and new and lost tests between two runs.\n"
               "The exit status is 1 on a regression or a loss.",
    .options = "",
    .run = diff,
};
