#include "suite/report/diff.h"
#include "suite/cli/options.h"

static int diff(struct options *options)
{
    const struct string_list *directories = &options->settings.plan.patterns;

    if (directories->count != 2)
        fatal("'diff' needs two directories of results, the old and the new");
    if (options->console.format == FORMAT_TAP)
        fatal("--format: 'diff' prints text or markdown");

    struct diff d AUTO(diff_free) = diff_runs(directories->strings[0], directories->strings[1]);
    char *text AUTO_FREE =
        options->console.format == FORMAT_MARKDOWN ? diff_markdown(&d) : diff_text(&d);

    fputs(text, stdout);
    if (d.status == EXIT_USAGE)
        complain("nothing ran in %s, so nothing was compared", directories->strings[1]);
    return d.status;
}

static const struct option_help helps[] = {
    { "format", "print text or markdown" },
    { 0 },
};

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD_DIR NEW_DIR",
    .summary =
        "Print the regressions, fixes, and new and lost tests between two runs.\n"
        "The exit status is 1 on a regression, a loss or a new problem, and 2 if nothing ran.",
    .options = "format",
    .helps = helps,
    .run = diff,
};
