#include "suite/exec/slot.h"

static void *run_slot(void *data)
{
    struct slot *slot = data;
    struct supervisor *s = slot->s;

    for (const struct task *task; (task = schedule_next(s->schedule, slot->number));) {
        slot_run_task(slot, task);
        pthread_mutex_lock(&s->lock);
        s->listener->task_done(s->listener->data, task);
        pthread_mutex_unlock(&s->lock);
    }
    slot_close(slot);
    return NULL;
}

static void report_gone_tests(struct supervisor *s)
{
    for (size_t d = 0; d < s->plan->survey->count; d++) {
        const struct known_list *list = &s->plan->known_lists[d];
        for (size_t i = 0; i < list->count; i++)
            if (starts_with(list->entries[i]->witness_test, USER_PREFIX) ==
                    (s->plan->cases->files.count > 0) &&
                !catalogue_find(s->plan->options->catalogue, list->entries[i]->witness_test))
                tell_listener(s, &s->plan->survey->devices[d],
                              format_string("stale known failure at %s: there is no test %s",
                                            list->entries[i]->where,
                                            list->entries[i]->witness_test),
                              staleness(s));
    }
}

bool supervise(const struct plan *plan, const struct settings *settings,
               const struct listener *listener)
{
    struct supervisor s = {
        .plan = plan,
        .settings = settings,
        .listener = listener,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .slot_count =
            settings->in_process ? 1 : MAX(MIN((size_t)settings->jobs, plan->task_count), 1),
    };

    s.hung = allocate(plan->survey->count * plan->options->catalogue->count, sizeof *s.hung);
    for (const struct task *task = plan->tasks; task < plan->tasks + plan->task_count; task++) {
        s.results += task->progress.count;
        if (!may_launch(task->device, task->progress.has_hung))
            *hang_flag(&s, task) = true;
    }
    report_gone_tests(&s);
    s.schedule = schedule_open(plan, s.slot_count);
    s.excuses = excuses_open(plan);
    struct slot *slots = allocate(s.slot_count, sizeof *slots);
    for (size_t i = 0; i < s.slot_count; i++) {
        slots[i] = (struct slot){ .s = &s, .number = i };
        if (i && pthread_create(&slots[i].thread, NULL, run_slot, &slots[i]) != 0)
            fatal("cannot start %zu threads; lower --jobs", s.slot_count);
    }
    run_slot(&slots[0]);
    for (size_t i = 1; i < s.slot_count; i++)
        pthread_join(slots[i].thread, NULL);
    free(slots);
    free(s.hung);
    excuses_close(s.excuses);
    schedule_close(s.schedule);
    return s.results == plan->case_count;
}
