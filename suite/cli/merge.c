#include "suite/cli/options.h"
#include "suite/report/reports.h"
#include "suite/report/results.h"

static int merge(struct options *options)
{
    if (!options->settings.plan.patterns.count || !options->out)
        fatal("'merge' needs the directories to join, and --out");

    struct console console = console_open(options->console, 0);
    struct results results AUTO(results_free) =
        merge_results(options->settings.plan.patterns, options->out);

    console.brief = !options->console.verbose;
    FOR_EACH_COLUMN(c, &results)
        FOR_EACH_ROW(row, c)
            if (row->tally.cases)
                console_test(&console, row, c, spec_of(&results, row->test));
    FOR_EACH_NOTICE(n, &results)
        console_notice(&console, n->message, n->problem);
    console_accuracy(&console, &results);
    console_groups(&console, &results, options->out);
    return console_close(&console, &results);
}

static const struct option_help helps[] = {
    { "out", "write the joined results and their reports there" },
    { 0 },
};

const struct command merge_command = {
    .name = "merge",
    .operands = "DIR... --out DIR",
    .summary = "Join the results of shards or machines, and write their reports.\n"
               "What is missing or doubled is named, and makes the exit status 1.",
    .options = "out format quiet verbose",
    .helps = helps,
    .run = merge,
};
