#include "suite/report/merge.h"
#include "suite/cli/options.h"
#include "suite/report/reports.h"

static int merge(struct options *options)
{
    if (!options->settings.plan.patterns.count || !options->out)
        fatal("'merge' needs the directories to join, and --out");

    struct console console = console_open(options->console, 0);
    struct results results = merge_results(options->settings.plan.patterns, options->out);
    json_t *notice;
    size_t i;

    console.brief = !options->console.verbose;
    for (const struct column *c = results.columns; c < results.columns + results.column_count;
         c++) {
        for (const struct row *row = c->rows; row < c->rows + c->row_count; row++) {
            if (row->tally.cases)
                console_test(&console, row, &c->device, spec_of(&results, row->test));
        }
    }
    json_array_foreach(results.notices, i, notice) {
        char *message = clean_text(json_get_string(notice, "message"),
                                   strlen(json_get_string(notice, "message")));
        console_notice(&console, message, json_is_true(json_object_get(notice, "problem")));
        free(message);
    }
    if (!results_are_of_fuzz(&results))
        console_groups(&console, &results, options->out);
    int status = console_close(&console, &results);
    results_free(&results);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .operands = "DIR... --out DIR",
    .summary = "Join the results of shards or machines, and write their reports.\n"
               "What is missing or doubled is named, and makes the exit status 1.",
    .options = "out format quiet verbose",
    .run = merge,
};
