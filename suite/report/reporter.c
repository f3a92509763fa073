#include "suite/report/reporter.h"

struct reporter {
    const struct plan *plan;
    struct console console;
    struct journal journal;
    bool *told; /* for each task */
};

static struct row *row_of(const struct reporter *r, const struct task *task)
{
    return column_row(&r->journal.results.columns[task->device - r->plan->survey->devices],
                      task->test->name, task->route);
}

static void on_start(void *data, const struct task *task)
{
    struct reporter *r = data;

    journal_start(&r->journal, task);
}

static void on_failing(void *data, const struct task *task, const struct result *result)
{
    struct reporter *r = data;

    journal_test(&r->journal, task->test, task->device, r->plan->cases, result);
    journal_failing(&r->journal, result);
}

static void on_result(void *data, const struct task *task, const struct result *result)
{
    struct reporter *r = data;

    journal_test(&r->journal, task->test, task->device, r->plan->cases, result);
    journal_case(&r->journal, result);
    /* If the machine goes down in this test again, the journal must show in which case. */
    if (task->progress.strikes)
        journal_sync(&r->journal);
    console_case(&r->console, result);
}

static void on_task_done(void *data, const struct task *task)
{
    struct reporter *r = data;
    struct row *row = row_of(r, task);

    row_finish(row);
    if (row->tally.cases && !r->told[task - r->plan->tasks])
        console_test(&r->console, row, task->device, task->test->spec);
    r->told[task - r->plan->tasks] = true;
}

static void on_notice(void *data, const struct device *device, const char *message, unsigned flags)
{
    struct reporter *r = data;

    journal_notice(&r->journal, device, message, flags);
    console_notice(&r->console, message, flags & NOTICE_PROBLEM);
}

struct listener reporter_listener(struct reporter *r)
{
    return (struct listener){ on_start, on_failing, on_result, on_task_done, on_notice, r };
}

static void take_over(struct reporter *r, struct plan *plan)
{
    json_t *notice;
    size_t i;

    for (struct task *task = plan->tasks; task < plan->tasks + plan->task_count; task++) {
        const struct row *row = row_of(r, task);

        task->progress = progress_copy(&row->progress);
        r->console.cases += row->tally.cases;
        r->console.failed += row->tally.verdicts[VERDICT_FAIL];
    }
    console_say(&r->console,
                r->console.cases < plan->case_count
                    ? "going on after %zu cases"
                    : "nothing is left to run: all %zu results are from before",
                r->console.cases);
    r->console.earlier = r->console.cases;
    json_array_foreach(r->journal.results.notices, i, notice)
        console_notice(&r->console, json_get_string(notice, "message"),
                       json_get_flag(notice, "problem"));
}

static void name_peer(struct console *console, const struct device *peer,
                      const struct survey *survey)
{
    char *driver = driver_name(peer);
    bool is_tested = false;

    for (size_t d = 0; d < survey->count; d++)
        is_tested |= is_same_device(&survey->devices[d], peer);
    console_say(console, "against %s, %s%s", peer->name, driver,
                is_tested ? ": this device is compared with itself" : "");
    free(driver);
}

/* So that every report, also of merged runs, can count the launches that were checked. */
static void record_launches(json_t *head, const struct catalogue *catalogue)
{
    json_t *tests = json_array(), *record;
    size_t i;

    for (i = 0; i < catalogue->count; i++)
        if (catalogue->tests[i].flags & TEST_LAUNCH_OF_PROGRAM)
            json_array_append_new(tests, json_string(catalogue->tests[i].name));
    json_array_foreach(json_object_get(head, "devices"), i, record)
        if (catalogue->launches_made)
            json_object_set_new(record, "launches",
                                json_pack("{sI sb sO}", "made",
                                          (json_int_t)catalogue->launches_made, "or_more",
                                          catalogue->may_lack_launches, "tests", tests));
    json_decref(tests);
}

struct reporter *reporter_open(struct plan *plan, const struct settings *settings,
                               struct journal journal, struct console_options options)
{
    struct reporter *r = allocate(1, sizeof *r);
    const struct survey *survey = plan->survey;
    bool resumes = journal.file && !journal_is_empty(&journal);
    json_t *head = run_head(plan, settings);

    /* Whoever runs one test wants to see what became of it. */
    options.verbose |= plan->task_count <= survey->count;
    *r = (struct reporter){ plan, console_open(options, plan->case_count), journal,
                            allocate(plan->task_count, sizeof *r->told) };
    record_launches(head, settings->plan.catalogue);
    journal_begin(&r->journal, head, NULL);
    console_say(&r->console, "seed %" PRIu64 ", profile %s, %zu case%s", plan->options->seed,
                profile_names[plan->options->shapes.profile], plan->case_count,
                plural(plan->case_count));
    console_devices(&r->console, survey->devices, survey->count);
    if (settings->peer)
        name_peer(&r->console, settings->peer, survey);
    if (resumes)
        take_over(r, plan);
    for (size_t i = 0; i < survey->problem_count; i++)
        on_notice(r, NULL, survey->problems[i], NOTICE_PROBLEM);
    return r;
}

/* The tasks of a device are in the order of the capture. */
static void name_first_launches(struct reporter *r)
{
    const struct device *named = NULL;

    for (const struct task *task = r->plan->tasks; task < r->plan->tasks + r->plan->task_count;
         task++) {
        if (task->device == named || !(task->test->flags & TEST_CAPTURED) ||
            row_of(r, task)->tally.verdict != VERDICT_FAIL)
            continue;
        console_say(&r->console, "the first launch that differs on %s: %s", task->device->id,
                    task->test->name);
        named = task->device;
    }
}

int reporter_close(struct reporter *r, bool complete)
{
    char *directory = copy_string(r->journal.directory);

    /* What an earlier run did of tests that this one never reached. */
    for (size_t u = 0; u < r->plan->task_count; u++)
        on_task_done(r, &r->plan->tasks[u]);
    name_first_launches(r);
    struct results results = journal_close(&r->journal, complete);
    console_skips(&r->console, &results);
    console_groups(&r->console, &results, directory);
    int status = console_close(&r->console, &results);
    results_free(&results);
    free(directory);
    free(r->told);
    free(r);
    return status;
}
