#include "suite/report/reporter.h"

#include "suite/generate/generated.h"

#define LOG_SECONDS 30

#define LAUNCHES_RANKED 5

struct reporter {
    const struct settings *settings;
    const struct plan *plan; /* NULL in a hunt */
    pthread_mutex_t lock;    /* guards all that follows */
    struct console console;
    struct journal journal;
    bool *told; /* for each task */
    /* Of a hunt. */
    struct hunt *hunt;
    double last_log, seconds_before, seconds;
    size_t findings, known_failures;
};

static struct column *column_of(const struct reporter *r, const struct device *device)
{
    return results_column(&r->journal.results, device->id);
}

static struct row *row_of(const struct reporter *r, const struct task *task)
{
    return column_row(column_of(r, task->device), task->test->name, task->route);
}

/* ---- News ---- */

static void begin_task(struct reporter *r, const struct task *task)
{
    json_t *line = json_pack("{ss ss ss}", "type", "start", "test", task->test->name, "device",
                             task->device->id);

    json_set_route(line, task->route);
    journal_write(&r->journal, line);
}

static void end_task(struct reporter *r, const struct task *task)
{
    struct row *row = row_of(r, task);

    row_finish(row);
    if (row->tally.cases && !r->told[task - r->plan->tasks])
        console_test(&r->console, row, column_of(r, task->device), task->test->spec);
    r->told[task - r->plan->tasks] = true;
}

static void count_case(struct reporter *r, const struct result *result)
{
    console_case(&r->console, result);
    r->known_failures += result->known != NULL;
    if (!result->expected &&
        (same_string(result->test, KERNEL_NAME) || same_string(result->test, SEQUENCE_NAME)))
        console_say(&r->console, "%s on %s, not reduced: %s\n  replay: %s",
                    status_names[result->status], result->device,
                    result->message ? result->message : "", result->replay ? result->replay : "");
}

static void write_time(struct reporter *r)
{
    journal_write(&r->journal, json_pack("{ss sf}", "type", "hunted", "seconds",
                                         round(r->seconds_before + r->seconds)));
}

static void show_hunt(struct reporter *r, const struct news *n)
{
    struct console *c = &r->console;
    char *line AUTO_FREE = format_string(
        "%.0f s: %zu run, %zu known to fail, %zu failed, %zu distinct, %u more being reduced",
        now() - c->start, c->cases, r->known_failures, c->failed, r->findings, n->reductions);

    r->seconds = n->seconds;
    console_progress(c, line);
    if (now() > r->last_log + LOG_SECONDS) {
        if (!c->terminal)
            console_say(c, "%s", line);
        write_time(r);
        r->last_log = now();
    }
}

static void write_entry(struct reporter *r, const struct news *n)
{
    json_t *line = entry_to_json(n->entry);

    json_set_string(line, "device", n->device->id);
    journal_write(&r->journal, line);
}

static void show_finding(struct reporter *r, const struct news *n)
{
    struct row row = { .name = routed_name(n->result->test, n->result->route) };

    tally_add(&row.tally, n->result);
    console_test(&r->console, &row, column_of(r, n->device), n->test->spec);
    console_say(&r->console, "%s", n->message);
    r->findings++;
    tally_free(&row.tally);
    free(row.name);
}

/* If the machine goes down, the journal must show in which test; in a test that has brought it down
 * before, in which case; and in a hunt, which failure was being reduced. */
static bool must_reach_the_disk(const struct news *n)
{
    return n->kind == TASK_BEGUN || (n->kind == CASE_FAILING && !n->task) ||
           (n->kind == CASE_DONE && n->task && n->task->progress.strikes);
}

/* The lock is let go while a case is described, so that the other threads need not wait. */
static void write_test(struct reporter *r, const struct test *test, const struct device *device,
                       const struct result *result)
{
    json_t *kernel AUTO_DECREF = NULL;

    if (journal_lacks_kernel(&r->journal, test, device, result)) {
        pthread_mutex_unlock(&r->lock);
        kernel = kernel_of_failure(test, device, &r->settings->cases, result);
        pthread_mutex_lock(&r->lock);
    }
    journal_test(&r->journal, test, device, result, kernel);
}

static void hear(void *data, const struct news *n)
{
    struct reporter *r = data;

    pthread_mutex_lock(&r->lock);
    if (n->task && n->result)
        write_test(r, n->task->test, n->task->device, n->result);
    switch (n->kind) {
    case TASK_BEGUN:
        begin_task(r, n->task);
        break;
    case TASK_DONE:
        end_task(r, n->task);
        break;
    case CASE_FAILING:
        journal_failing(&r->journal, n->result);
        break;
    case CASE_DONE:
        journal_case(&r->journal, n->result);
        count_case(r, n->result);
        break;
    case NOTICE:
        journal_notice(&r->journal, n->device, n->message, n->flags);
        console_notice(&r->console, n->message, n->flags & NOTICE_PROBLEM);
        break;
    case HUNT_PROGRESS:
        show_hunt(r, n);
        break;
    case FINDING_SEEN:
        write_entry(r, n);
        break;
    case FINDING_DONE:
        write_test(r, n->test, n->device, n->result);
        show_finding(r, n);
        break;
    }
    if (must_reach_the_disk(n))
        journal_sync(&r->journal);
    pthread_mutex_unlock(&r->lock);
}

struct listener reporter_listener(struct reporter *r)
{
    return (struct listener){ hear, r };
}

/* ---- The start ---- */

static struct reporter *make_reporter(const struct settings *settings, struct journal journal,
                                      struct console console)
{
    struct reporter *r = allocate(1, sizeof *r);

    *r = (struct reporter){ settings, .lock = PTHREAD_MUTEX_INITIALIZER, .console = console,
                            .journal = journal, .last_log = now() };
    return r;
}

static void tell_problems(struct reporter *r, const struct survey *survey)
{
    for (size_t i = 0; i < survey->problem_count; i++)
        hear(r, &(struct news){ NOTICE, .message = survey->problems[i], .flags = NOTICE_PROBLEM });
}

static void resume_run(struct reporter *r, struct plan *plan)
{
    const struct totals before = totals_of(&r->journal.results, NULL);

    FOR_EACH_TASK(task, plan)
        task->progress = progress_copy(&row_of(r, task)->progress);
    r->console.earlier = r->console.cases = before.cases;
    r->console.failed = before.verdicts[VERDICT_FAIL];
    console_say(&r->console,
                before.cases < plan->case_count
                    ? "going on after %zu cases"
                    : "nothing is left to run: all %zu results are from before",
                before.cases);
    FOR_EACH_NOTICE(n, &r->journal.results)
        console_notice(&r->console, n->message, n->problem);
}

static void name_peer(struct console *console, const struct device *peer,
                      const struct survey *survey)
{
    char *driver AUTO_FREE = driver_name(peer);
    bool is_tested = false;

    for (size_t d = 0; d < survey->count; d++)
        is_tested |= is_same_device(&survey->devices[d], peer);
    console_say(console, "against %s, %s%s", peer->name, driver,
                is_tested ? ": this device is compared with itself" : "");
}

/* So that every report, also of merged runs, can count the launches that were checked. */
static void record_launches(json_t *head, const struct catalogue *catalogue)
{
    json_t *tests AUTO_DECREF = json_array(), *record;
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
}

struct reporter *reporter_open(struct plan *plan, const struct settings *settings,
                               struct journal journal, struct console_options options)
{
    const bool resumes = !journal_is_empty(&journal);
    json_t *head = run_head(plan, settings);

    /* Whoever runs one test wants to see what became of it. */
    options.verbose |= plan->task_count <= plan->survey->count;

    struct reporter *r = make_reporter(settings, journal, console_open(options, plan->case_count));
    r->plan = plan;
    r->told = allocate(plan->task_count, sizeof *r->told);
    record_launches(head, settings->plan.catalogue);
    journal_begin(&r->journal, head, NULL);
    console_say(&r->console, "seed %" PRIu64 ", profile %s, %zu case%s", plan->options->seed,
                profile_names[plan->options->shapes.profile], plan->case_count,
                plural(plan->case_count));
    console_devices(&r->console, &r->journal.results);
    if (settings->peer)
        name_peer(&r->console, settings->peer, plan->survey);
    else if (settings->cases.against_options)
        console_say(&r->console, "each device is compared with itself, under other build options");
    if (resumes)
        resume_run(r, plan);
    tell_problems(r, plan->survey);
    return r;
}

static void count_earlier_case(void *data, const struct stored_case *c)
{
    struct reporter *r = data;

    count_case(r, c->result);
    if (c->column->number < r->hunt->survey->count)
        count_for_target(r->hunt,
                         &r->hunt->targets[c->column->number * ROUTE_COUNT + c->result->route],
                         c->result);
}

/* A finding whose kernel has no result may lack its files, so it is left to be found again. */
static void resume_targets(struct reporter *r, const struct column *c, struct fuzz_target *targets)
{
    FOR_EACH_ROUTE(route, ALL_ROUTES)
        targets[route].done = progress_copy(&c->seeds[route]);
    FOR_EACH_FINDING(f, c) {
        struct fuzz_target *target = &targets[entry_route(&f->entry)];

        if ((f->entry.state != FINDING_NEW && !f->entry.is_old) || !find_row(c, f->name))
            continue;
        known_bugs_add(f->entry.is_old ? &target->old_bugs : &target->bugs, &f->entry);
        known_bugs_add(&target->avoided, &f->entry);
        if (f->entry.is_old)
            continue;
        console_say(&r->console, "found before on %s: %s", c->device.id, f->name);
        r->findings++;
    }
}

static json_t *record_of_build(const struct device *d)
{
    return json_pack("{ss ss ss ss}", "platform", d->platform, "name", d->name, "driver", d->driver,
                     "build", d->build);
}

struct reporter *reporter_open_for_hunt(struct hunt *hunt, struct journal journal)
{
    struct reporter *r = make_reporter(
        hunt->settings, journal, console_open((struct console_options){ .verbose = true }, 0));
    const struct results *earlier = &r->journal.results;
    json_t *head = run_head(&(struct plan){ .survey = hunt->survey }, hunt->settings);

    /* How many kernels there will be is not known, so nothing is listed as planned. */
    json_set_string(head, "profile", "fuzz");
    FOR_EACH_ELEMENT(i, record, json_object_get(head, "devices")) {
        json_set_string(record, "command", FUZZ_COMMAND);
        json_object_del(record, "planned");
        if (hunt->earlier->count)
            json_object_set_new(record, "since", record_of_build(hunt->earlier->twins[i]));
    }
    r->hunt = hunt;
    hunt->targets = allocate(hunt->survey->count * ROUTE_COUNT, sizeof *hunt->targets);
    journal_begin(&r->journal, head, &(struct case_visitor){ count_earlier_case, r });
    console_say(&r->console, "seed %" PRIu64, hunt->settings->plan.seed);
    console_devices(&r->console, earlier);
    if (r->console.cases)
        console_say(&r->console, "going on after %zu kernels", r->console.cases);
    FOR_EACH_COLUMN(c, earlier)
        resume_targets(r, c, &hunt->targets[c->number * ROUTE_COUNT]);
    /* The only problem that outlasts a stop is a hang. A kernel that hangs a device other than a
     * CPU may also take the machine down before anything is written. */
    hunt->may_have_hung = earlier->has_died || totals_of(earlier, NULL).problems;
    hunt->seconds -= r->seconds_before = earlier->fuzz_seconds;
    tell_problems(r, hunt->survey);
    return r;
}

/* ---- The end ---- */

static int compare_by_gravity(const void *left, const void *right)
{
    const struct row *const *a = left, *const *b = right;
    const double first = gravity_of(&(*a)->tally.example),
                 second = gravity_of(&(*b)->tally.example);

    return first != second ? (first < second) - (first > second)
                           : compare_versions((*a)->name, (*b)->name);
}

/* The tasks of a device are in the order of the capture. */
static void rank_launches(struct reporter *r, const struct device *device)
{
    const struct row **rows AUTO_FREE = NULL;
    size_t count = 0;

    FOR_EACH_TASK(task, r->plan)
        if (task->device == device && (task->test->flags & TEST_CAPTURED) &&
            row_of(r, task)->tally.verdict == VERDICT_FAIL)
            APPEND(rows, count, row_of(r, task));
    if (!count)
        return;
    console_say(&r->console, "the first launch that differs on %s: %s", device->id, rows[0]->name);
    qsort(rows, count, sizeof(const struct row *), compare_by_gravity);
    for (size_t i = 0; count > 1 && i < MIN(count, LAUNCHES_RANKED); i++) {
        const struct result *failure = &rows[i]->tally.example;
        char *how AUTO_FREE = failure->excess > 0 ? format_string("off by %.3g", failure->excess)
                                                  : copy_string(status_names[failure->status]);

        if (!i)
            console_say(&r->console,
                        "the worst on %s, in units of the tolerance, or of the last place where "
                        "there is none:",
                        device->id);
        console_say(&r->console, "  %zu. %s: %s%s", i + 1, rows[i]->name, how,
                    failure->doubt ? ", with a doubt" : "");
    }
}

static void end_run(struct reporter *r)
{
    /* What an earlier run did of tests that this one never reached. */
    FOR_EACH_TASK(task, r->plan)
        end_task(r, task);
    for (size_t d = 0; d < r->plan->survey->count; d++)
        rank_launches(r, &r->plan->survey->devices[d]);
}

static void end_hunt(struct reporter *r)
{
    write_time(r);
    if (r->findings)
        console_say(&r->console, "%zu distinct finding%s%s", r->findings, plural(r->findings),
                    r->journal.directory ? "" : "; with --out, each gets a reproducer");
}

int reporter_close(struct reporter *r, bool complete)
{
    const char *directory = r->journal.directory;

    if (r->plan)
        end_run(r);
    else
        end_hunt(r);

    struct results results AUTO(results_free) = journal_close(&r->journal, complete);
    console_accuracy(&r->console, &results);
    console_skips(&r->console, &results);
    console_groups(&r->console, &results, directory);
    const int status = console_close(&r->console, &results);
    free(r->told);
    free(r);
    return status;
}
