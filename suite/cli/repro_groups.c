/* `repro RESULTS_DIR`. Each group is reproduced in a process of its own, so that one that cannot be
 * does not end the rest. */
#include "suite/base/files.h"
#include "suite/base/self.h"
#include "suite/cli/repro.h"
#include "suite/exec/survey.h"
#include "suite/remote/link.h"
#include "suite/report/groups.h"

#include <ctype.h>
#include <sys/stat.h>
#include <unistd.h>

/* If a group's first test does not fail again, others may. */
#define MEMBERS_TRIED 3
#define LONGEST_NAME 80

bool names_results(const struct string_list *operands)
{
    if (!operands->count)
        return false;

    const char *operand = operands->strings[0];
    char *inside AUTO_FREE = format_string("%s/" RESULTS_FILE, operand);
    struct stat status;
    return access(inside, F_OK) == 0 || ends_with(operand, ".jsonl") ||
           (stat(operand, &status) == 0 && S_ISFIFO(status.st_mode));
}

struct recall {
    const struct clues *clues;
    const struct catalogue *catalogue;
    struct history jobs;
    bool found;
};

static void recall_case(void *data, const struct stored_case *c)
{
    struct recall *r = data;
    const struct result *failure = r->clues->failure, *result = c->result;

    if (r->found || strcmp(c->column->device.id, r->clues->device->id) != 0)
        return;
    r->found = same_string(result->test, failure->test) && result->route == failure->route &&
               result->index == failure->index && result->status == failure->status;
    if (!r->found)
        history_add(&r->jobs, catalogue_find(r->catalogue, result->test), result);
}

struct history jobs_before(const struct clues *clues, const struct catalogue *catalogue)
{
    struct recall recall = { .clues = clues, .catalogue = catalogue };
    struct results results AUTO(results_free) =
        results_read(clues->path, false, &(struct case_visitor){ recall_case, &recall });

    return recall.jobs;
}

struct attempt {
    const struct options *given;
    const struct column *column;
    const char *directory;
    struct clues clues;
};

static int run_attempt(void *data)
{
    const struct attempt *a = data;
    struct options options = stored_job_options(a->column, a->clues.failure, a->given);

    options.out = a->directory;
    options.settings.label = a->clues.device->label;
    const int status = reproduce_test(&options, &a->clues);
    link_pool_close(options.settings.links);
    return status;
}

static char *directory_for(const char *out, size_t number, const struct member *member)
{
    char *path = format_string("%s/%zu-%.*s", out, number, LONGEST_NAME, member->row->test);

    for (char *c = path + strlen(out) + 1; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '_' && *c != '.')
            *c = '-';
    return path;
}

static bool may_do_harm(const struct result *failure, const struct device *device)
{
    return failure->cause == CAUSE_RUN_ENDED ||
           !may_launch(device, hung_device(failure) || failure->may_also & 1U << STATUS_TIMEOUT);
}

/* Returns whether it has a reproducer. */
static bool reproduce_group(const struct options *options, const char *path,
                            const struct failure_group *group, size_t number)
{
    bool done = false, written = false;

    for (size_t i = 0; i < MIN(group->count, MEMBERS_TRIED) && !written; i++) {
        const struct member *m = &group->members[i];
        const struct result *failure = &m->part->tally.example;
        char *line AUTO_FREE = stored_replay_line(m->column->record, failure),
                   *directory AUTO_FREE = directory_for(options->out, number, m);
        struct attempt attempt = {
            options, m->column, directory, { path, &m->column->device, failure }
        };

        printf("  %s\n", line);
        if (may_do_harm(failure, &m->column->device))
            puts("  not run, since it may hang the device or the machine again; to take that risk, "
                 "give this line to 'repro'");
        else
            done = run_in_child(run_attempt, &attempt) == EXIT_EXPECTED;
        written = access(directory, F_OK) == 0;
    }
    return done;
}

static void check_request(const struct options *options, const struct failure_groups *groups)
{
    static const char *const of_one_case[] = { "profile", "seed",      "local", "global", "offset",
                                               "via",     "assume",    "text",  "words",  "label",
                                               "against", "tolerance", "after" };

    for (size_t i = 0; i < COUNT(of_one_case); i++)
        if (option_given(options, of_one_case[i]))
            fatal("--%s goes with one test; with results, each failure has its own",
                  of_one_case[i]);
    for (size_t g = 0; g < groups->count; g++) {
        for (size_t i = 0; i < MIN(groups->all[g].count, MEMBERS_TRIED); i++) {
            const struct member *m = &groups->all[g].members[i];
            char *directory AUTO_FREE = directory_for(options->out, g + 1, m);

            if (device_is_selected(&m->column->device, &options->settings.selectors))
                require_consent(m->column, &m->part->tally.example, options);
            refuse_to_overwrite(options->out, base_name(directory));
        }
    }
}

int reproduce_groups(const struct options *options)
{
    const char *operand = options->settings.plan.patterns.strings[0];
    char *path AUTO_FREE = rereadable_path(operand);
    struct results results AUTO(results_free) = results_read(path, false, NULL);
    struct failure_groups groups AUTO(groups_free) = group_failures(&results);
    size_t tried = 0, done = 0;

    if (results.of_fuzz)
        fatal("%s holds results of 'fuzz', which has written a reproducer for each finding beside "
              "them",
              operand);
    check_request(options, &groups);
    for (size_t g = 0; g < groups.count; g++) {
        if (!device_is_selected(&groups.all[g].members->column->device,
                                &options->settings.selectors))
            continue;
        printf("%sgroup %zu of %zu: %s; %s\n", tried++ ? "\n" : "", g + 1, groups.count,
               groups.all[g].cause, groups.all[g].extent);
        done += reproduce_group(options, path, &groups.all[g], g + 1);
    }
    if (tried)
        printf("\n%zu of %zu group%s reproduced in %s\n", done, tried, plural(tried), options->out);
    else
        complain("no test failed unexpectedly in %s%s, so nothing was written", operand,
                 groups.count ? " on that device" : "");
    return tried && done == tried ? EXIT_EXPECTED : EXIT_UNEXPECTED;
}
