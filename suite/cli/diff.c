#include "suite/report/diff.h"
#include "suite/cli/options.h"

static int diff(struct options *options)
{
    const struct string_list *directories = &options->settings.plan.patterns;

    if (directories->count != 2)
        fatal("'diff' needs two directories of results, the old and the new");
    if (options->console.format == FORMAT_TAP)
        fatal("--format: 'diff' prints text or markdown");

    struct compared_run old = read_for_diff(directories->strings[0]);
    struct compared_run new = read_for_diff(directories->strings[1]);
    if (results_are_of_fuzz(&old.results) != results_are_of_fuzz(&new.results))
        fatal("only one of %s and %s holds results of 'fuzz', so they cannot be compared",
              directories->strings[0], directories->strings[1]);
    struct diff d = diff_runs(&old, &new);
    char *text = options->console.format == FORMAT_MARKDOWN ? diff_markdown(&d) : diff_text(&d);
    int status = d.status;

    fputs(text, stdout);
    if (status == EXIT_USAGE)
        complain("nothing ran in %s, so nothing was compared", directories->strings[1]);
    free(text);
    diff_free(&d);
    compared_run_free(&old);
    compared_run_free(&new);
    return status;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD_DIR NEW_DIR",
    .summary =
        "Print the regressions, fixes, and new and lost tests between two runs.\n"
        "The exit status is 1 on a regression, a loss or a new problem, and 2 if nothing ran.",
    .options = "format",
    .run = diff,
};
