#include "suite/report/reporter.h"

static void on_start(void *data, const struct task *task)
{
    struct reporter *r = data;

    journal_start(&r->journal, task);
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
    tally_add(&r->tallies[task - r->plan->tasks], result);
}

static void on_task_done(void *data, const struct task *task)
{
    struct reporter *r = data;
    struct tally *tally = &r->tallies[task - r->plan->tasks];

    tally_finish(tally);
    if (tally->cases)
        console_test(&r->console, tally, task->device, task->test->spec);
    tally_free(tally);
}

static void on_notice(void *data, const char *message, unsigned flags)
{
    struct reporter *r = data;

    journal_notice(&r->journal, message, flags);
    console_notice(&r->console, message, flags & NOTICE_PROBLEM);
}

struct listener reporter_listener(struct reporter *r)
{
    return (struct listener){ on_start, on_result, on_task_done, on_notice, r };
}

static void require_same_run(const struct reporter *r, const struct results *earlier,
                             const json_t *head)
{
    static const char *const keys[][2] = {
        { "id", "devices" },
        { "platform", "devices" },
        { "name", "devices" },
        { "driver", "driver version" },
        { "seed", "seed" },
        { "plan", "tests or options" },
        { "shards", "shard" },
        { "shard_count", "shard" },
        { "options", "options" },
        { "known", "known failures" },
        { "planned", "known failures" },
        { "planned_via", "known failures" },
        { "build", "build of the driver" },
    };
    const json_t *devices = json_object_get(head, "devices");
    const char *differs = earlier->column_count == json_array_size(devices) ? NULL : "devices";

    for (size_t k = 0; k < COUNT(keys); k++) {
        for (size_t c = 0; !differs && c < earlier->column_count; c++) {
            const json_t *then = json_object_get(earlier->columns[c].record, keys[k][0]);
            const json_t *here = json_object_get(json_array_get(devices, c), keys[k][0]);
            if (then != here && !json_equal(then, here))
                differs = keys[k][1];
        }
    }
    if (differs)
        fatal("cannot resume %s: that run differs from this one in its %s", r->journal.path,
              differs);
}

static void take_over(struct reporter *r, struct plan *plan, struct results *earlier)
{
    json_t *notice;
    size_t i;

    for (size_t u = 0; u < plan->task_count; u++) {
        struct task *task = &plan->tasks[u];
        struct row *row = column_row(&earlier->columns[task->device - plan->survey->devices],
                                     task->test->name, task->route);

        task->progress = row->progress;
        r->tallies[u] = row->tally;
        *row = (struct row){ .test = row->test, .name = row->name };
        console_count(&r->console, &r->tallies[u]);
        for (size_t s = 0; s < STATUS_COUNT; s++)
            r->journal.statuses[s] += r->tallies[u].statuses[s];
    }
    console_say(&r->console,
                r->console.cases < plan->case_count
                    ? "going on after %zu cases"
                    : "nothing is left to run: all %zu results are from before",
                r->console.cases);
    r->console.earlier = r->console.cases;
    json_array_foreach(earlier->notices, i, notice)
        if (json_is_true(json_object_get(notice, "lasting")))
            console_notice(&r->console, json_get_string(notice, "message"),
                           json_is_true(json_object_get(notice, "problem")));
}

struct reporter reporter_open(struct plan *plan, const struct settings *settings,
                              struct journal journal, enum format format)
{
    struct reporter r = { plan, console_open(format, plan->case_count), journal,
                          allocate(plan->task_count, sizeof *r.tallies) };
    const struct survey *survey = plan->survey;
    bool resumes = journal.file && !journal_is_empty(&journal);
    struct results earlier =
        resumes ? results_read(journal.path, false, NULL) : (struct results){ 0 };
    json_t *head = run_head(plan, settings);

    if (resumes) {
        require_same_run(&r, &earlier, head);
        journal_resume(&r.journal, &earlier);
    } else {
        journal_write(&r.journal, json_incref(head));
    }
    console_say(&r.console, "seed %" PRIu64 ", profile %s, %zu case%s", plan->options->seed,
                profile_names[plan->options->shapes.profile], plan->case_count,
                plan->case_count == 1 ? "" : "s");
    console_devices(&r.console, survey->devices, survey->count);
    if (resumes)
        take_over(&r, plan, &earlier);
    for (size_t i = 0; i < survey->problem_count; i++)
        on_notice(&r, survey->problems[i], NOTICE_PROBLEM);
    results_free(&earlier);
    json_decref(head);
    return r;
}

int reporter_close(struct reporter *r, bool complete)
{
    /* What an earlier run did of tests that this one never reached. */
    for (size_t u = 0; u < r->plan->task_count; u++)
        on_task_done(r, &r->plan->tasks[u]);
    journal_close(&r->journal, complete);
    free(r->tallies);
    return console_close(&r->console, complete);
}
