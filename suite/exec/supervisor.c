/* Carries out a plan on several workers at once. It never calls OpenCL. */
#include "suite/exec/slot.h"

/* Workers on one GPU slow each other's start. */
#define BRIEF_TASKS_A_WORKER 2

/* Of the user's tests, a run with --tests has only those of its own directories. */
static bool may_have_test(const struct plan *plan, const char *name)
{
    if (!starts_with(name, USER_PREFIX))
        return !plan->cases->files.count;
    char *tree AUTO_FREE = format_string(
        "%.*s", (int)(strlen(USER_PREFIX) + strcspn(name + strlen(USER_PREFIX), "/")), name);
    return plan->cases->files.count || pattern_matches_any(plan->options->catalogue, tree);
}

static void report_gone_tests(const struct plan *plan, const struct listener *listener)
{
    for (size_t d = 0; d < plan->survey->count; d++)
        FOR_EACH_ENTRY(entry, &plan->known_lists[d])
            if (may_have_test(plan, entry->witness_test) &&
                !catalogue_find(plan->options->catalogue, entry->witness_test))
                notify(listener, &plan->survey->devices[d], staleness(entry),
                       "stale known failure at %s: there is no test %s", entry->where,
                       entry->witness_test);
}

bool supervise(const struct plan *plan, const struct settings *settings,
               const struct listener *listener)
{
    const size_t useful = plan->task_count - plan->brief_count +
                          plan->brief_count / BRIEF_TASKS_A_WORKER,
                 slots = settings->in_process ? 1 : MAX(MIN((size_t)settings->jobs, useful), 1);
    struct supervisor s = { plan,
                            settings,
                            listener,
                            slots,
                            schedule_open(plan, slots,
                                          settings->gpu_jobs ? (size_t)settings->gpu_jobs : slots),
                            .excuses = { .plan = plan, .lock = PTHREAD_MUTEX_INITIALIZER } };

    s.hung = allocate(plan->survey->count * plan->options->catalogue->count, sizeof *s.hung);
    s.budget = budget_of(settings->start, settings->seconds, slots);
    FOR_EACH_TASK(task, plan) {
        s.budget.waiting += task->least_count < task->case_count;
        s.results += task->progress.count;
        if (!may_launch(task->device, task->progress.has_hung))
            *hang_flag(&s, task) = true;
    }
    report_gone_tests(plan, listener);
    run_on_threads(slots, run_slot, &s);
    if (s.budget.missed)
        notify(listener, NULL, 0,
               "--time ran out before the turn of %zu sweep%s; give more, or go on with --resume",
               s.budget.missed, plural(s.budget.missed));
    free(s.hung);
    free(s.excuses.records);
    schedule_close(s.schedule);
    return s.results == plan->case_count;
}
