#include "suite/exec/supervisor.h"

#include "suite/base/interrupt.h"
#include "suite/exec/doubt.h"
#include "suite/exec/inquest.h"
#include "suite/exec/replay.h"
#include "suite/exec/schedule.h"
#include "suite/user/user_tests.h"

#include <pthread.h>

/* After this many crashes or timeouts of a test on a device, its other cases there are skipped. */
#define MOST_DEATHS 2
/* Once may be anybody's doing. */
#define MOST_STRIKES 2

struct supervisor;

/* A thread with at most one worker. */
struct slot {
    struct supervisor *s;
    size_t number;
    pthread_t thread;
    struct session *session;
    struct inquest inquest;
    struct doubter doubter;
    const struct device *device; /* of the session */
    struct spelling crowded;     /* the local size at which the current task had to run alone */
};

struct supervisor {
    const struct plan *plan;
    const struct settings *settings;
    const struct listener *listener;
    struct schedule *schedule;
    size_t slot_count;
    pthread_mutex_t lock; /* guards all that follows, and the listener */
    bool stopping;
    size_t results;
};

static void notify(struct supervisor *s, const struct device *device, char *message, unsigned flags)
{
    s->listener->notice(s->listener->data, device, message, flags);
    free(message);
}

static unsigned staleness(const struct supervisor *s)
{
    return NOTICE_STALE | (s->plan->known.built_in ? 0 : NOTICE_PROBLEM);
}

static void lose_device(struct supervisor *s, const struct device *device, const struct result *why)
{
    char *label = device_label(device);

    pthread_mutex_lock(&s->lock);
    if (schedule_drop(s->schedule, device))
        notify(
            s, device,
            format_string("device %s is lost: %s%s%s%s", label,
                          why->cause == CAUSE_LINK_LOST ? "" : "it cannot run a trivial kernel: ",
                          why->message, why->output ? "\n" : "", why->output ? why->output : ""),
            NOTICE_PROBLEM);
    pthread_mutex_unlock(&s->lock);
    free(label);
}

/* Returns whether to go on. */
static bool deliver(struct slot *slot, const struct task *task, const struct planned_case *planned,
                    struct result *result)
{
    struct supervisor *s = slot->s;
    const struct known_entry *witness_of = planned->witness_of;

    result->device = copy_string(task->device->id);
    result->witness = witness_of;
    if ((result->status != STATUS_PASS && result->status != STATUS_SKIP) ||
        result->cause == CAUSE_LINK_LOST)
        result->replay = replay_line(s->settings, &planned->job, result,
                                     task->has_built_in_entry && !s->plan->known.built_in);

    pthread_mutex_lock(&s->lock);
    /* Before the result, or a run that is killed between the two would resume without it. */
    if (witness_of && !witness_of->flaky && result->status == STATUS_PASS) {
        char *name = routed_name(result->test, result->route);
        notify(s, task->device,
               format_string("stale known failure at %s: its witness of %s passes on %s",
                             witness_of->where, name, result->device),
               staleness(s) | NOTICE_LASTING);
        free(name);
    }
    if (result->cause == CAUSE_LINK_LOST)
        notify(s, task->device,
               format_string("%s did not run: %s\n  replay: %s", result->test, result->message,
                             result->replay),
               NOTICE_PROBLEM | NOTICE_LASTING);
    s->listener->result(s->listener->data, task, result);
    s->results++;
    s->stopping |= s->settings->fail_fast && !result->expected;
    if (s->stopping)
        schedule_drop(s->schedule, NULL);
    bool go_on = !s->stopping && !interrupted();
    pthread_mutex_unlock(&s->lock);
    return go_on;
}

static void close_session(struct slot *slot)
{
    bool problem = false;
    char *complaint = slot->session ? session_close(slot->session, &problem) : NULL;

    inquest_clear(&slot->inquest);
    if (!complaint)
        return;
    pthread_mutex_lock(&slot->s->lock);
    notify(slot->s, slot->device, format_string("device %s: %s", slot->device->id, complaint),
           NOTICE_LASTING | (problem ? NOTICE_PROBLEM : 0));
    pthread_mutex_unlock(&slot->s->lock);
    free(complaint);
}

static struct session *session_on(struct slot *slot, const struct device *device)
{
    if (slot->device != device) {
        close_session(slot);
        slot->session = session_open(device, slot->s->settings);
        slot->device = device;
    }
    return slot->session;
}

static void look_again(struct slot *slot, const struct planned_case *planned, struct result *result)
{
    struct supervisor *s = slot->s;

    if (planned->witness_of && !planned->witness_of->flaky && result->status == STATUS_PASS &&
        (staleness(s) & NOTICE_PROBLEM))
        inquest_insist(&slot->inquest, slot->session, planned, result);
    if (result->expected)
        return;
    struct harm harm = inquest_examine(&slot->inquest, slot->session, planned, result);
    pthread_mutex_lock(&s->lock);
    if (harm.message)
        notify(s, slot->device, harm.message, NOTICE_LASTING | (harm.excused ? 0 : NOTICE_PROBLEM));
    pthread_mutex_unlock(&s->lock);
}

static enum outcome run_in_turn(struct slot *slot, const struct task *task,
                                const struct planned_case *planned, bool alone,
                                struct result *result)
{
    schedule_enter(slot->s->schedule, slot->number, alone);
    struct session *session = session_on(slot, task->device);
    const struct known_failures *known = &slot->s->plan->known;

    /* Damage cannot always be shown afterwards, and a run against the user's own baseline must be
     * green every time. The built-in entries are too many to be worth a worker each. */
    if (task != slot->inquest.task && known->count && !known->built_in &&
        inquest_suspects_damage(&slot->inquest, session))
        session_renew(session);
    enum outcome outcome = inquest_run(&slot->inquest, session, task, planned, result);
    if (outcome == OUTCOME_RESULT && !slot->s->settings->in_process)
        look_again(slot, planned, result);
    schedule_leave(slot->s->schedule, slot->number);
    if (result->status != STATUS_SKIP)
        schedule_built(slot->s->schedule, slot->number);
    /* A failure that was seen is kept. A witness whose tries were cut short is not stale yet. */
    return interrupted() && result->expected ? OUTCOME_INTERRUPTED : outcome;
}

/* A contended case is first rehearsed beside the others, which also gets its compile out of the
 * way. That result stands, unless it is a pass that saw too little interleaving. */
static enum outcome run_case(struct slot *slot, const struct task *task,
                             const struct planned_case *planned, struct result *result)
{
    struct spelling size = spell_local_size(&planned->job.request.local);
    bool contended = task->test->flags & TEST_CONTENDED;

    if (contended && slot->s->slot_count > 1 && strcmp(size.text, slot->crowded.text) != 0) {
        struct planned_case rehearsal = *planned;

        rehearsal.job.once = true;
        enum outcome outcome = run_in_turn(slot, task, &rehearsal, false, result);
        if (outcome != OUTCOME_RESULT || result->status != STATUS_PASS ||
            result->interleaving >= ENOUGH_INTERLEAVING)
            return outcome;
        result_free(result);
        slot->crowded = size;
    }
    return run_in_turn(slot, task, planned, contended, result);
}

static void announce(struct supervisor *s, const struct task *task)
{
    pthread_mutex_lock(&s->lock);
    s->listener->start(s->listener->data, task);
    pthread_mutex_unlock(&s->lock);
}

/* NULL if the task's cases can run, or else why not. To be freed. */
static char *task_refusal(const struct plan *plan, const struct task *task,
                          const struct case_list *cases, enum cause *cause)
{
    char *missing = test_refusal(task->test, task->route, task->device, plan->cases);

    *cause = missing ? CAUSE_CAPABILITY : CAUSE_WITHHELD;

    if (missing || !cases->withheld)
        return missing;
    return format_string("known to hang this device, so it runs only when named in full: %s",
                         cases->withheld->reason);
}

/* Known deaths give up only the sizes that their entry covers, or they would hide the others. */
struct deaths {
    unsigned unexpected, known;
    const struct known_entry *entry; /* of the known ones */
    bool has_lost_link;
};

static void count_death(struct deaths *deaths, const struct task *task, const struct result *result)
{
    deaths->has_lost_link |= result->cause == CAUSE_LINK_LOST;
    if (result->status != STATUS_CRASH && result->status != STATUS_TIMEOUT)
        return;
    const struct known_entry *entry = known_find(task->known, result);
    if (entry)
        *deaths =
            (struct deaths){ deaths->unexpected, entry == deaths->entry ? deaths->known + 1 : 1,
                             entry, deaths->has_lost_link };
    else
        deaths->unexpected++;
}

static bool is_given_up(const struct deaths *deaths, const struct planned_case *planned)
{
    return !planned->witness_of &&
           (deaths->unexpected >= MOST_DEATHS || deaths->has_lost_link ||
            (deaths->known >= MOST_DEATHS && known_covers_job(deaths->entry, &planned->job)));
}

/* A race in the driver that crashes at times can damage the worker in a case that passes, too. */
static bool may_leave_damage(const struct task *task)
{
    const struct known_entry *entry = known_for_test(task->known, task->test->name, task->route);
    return entry && entry->flaky && entry->statuses & 1U << STATUS_CRASH;
}

static void run_task(struct slot *slot, const struct task *task)
{
    struct case_list cases = task_cases(slot->s->plan, task);
    enum cause cause;
    char *refusal = task_refusal(slot->s->plan, task, &cases, &cause);
    struct deaths deaths = { .unexpected = task->progress.deaths };
    /* A far device cannot have ended the run. */
    bool go_on = true, condemned = task->progress.strikes >= MOST_STRIKES && !task->device->remote;

    if (!refusal && task->progress.count < cases.count)
        announce(slot->s, task);
    for (size_t i = 0; go_on && i < cases.count; i++) {
        if (progress_has(&task->progress, i))
            continue;
        struct planned_case planned = case_at(&cases, i);
        enum outcome outcome = OUTCOME_RESULT;
        struct result result;

        if (condemned) {
            result = job_result(&planned.job);
            result.phase = PHASE_LAUNCH;
            result_set(
                &result, CAUSE_RUN_ENDED,
                "twice the whole run ended within this case; the machine may have gone down");
            known_apply(task->known, &result);
            deaths.unexpected += MOST_DEATHS;
            condemned = false;
        } else if (refusal || is_given_up(&deaths, &planned)) {
            result = job_result(&planned.job);
            result_set(&result, cause, "%s",
                       refusal ? refusal
                       : deaths.has_lost_link
                           ? "a case of the test has lost the link"
                           : "the test has crashed or timed out twice on this device");
            result.expected = true;
        } else {
            outcome = run_case(slot, task, &planned, &result);
        }
        result.index = i;
        if (outcome == OUTCOME_RESULT && (!result.expected || result.cause == CAUSE_VARIES) &&
            slot->s->settings->cases.files.count)
            cast_doubt(&slot->doubter, slot->s->settings, task->device, &planned.job, &result);
        count_death(&deaths, task, &result);
        if (outcome == OUTCOME_LOST)
            lose_device(slot->s, task->device, &result);
        go_on = outcome == OUTCOME_RESULT && deliver(slot, task, &planned, &result);
        result_free(&result);
    }
    if (!refusal && slot->device == task->device && may_leave_damage(task))
        session_renew(slot->session);
    free(refusal);
    case_list_free(&cases);
}

static void *run_slot(void *data)
{
    struct slot *slot = data;
    struct supervisor *s = slot->s;

    for (const struct task *task; (task = schedule_next(s->schedule, slot->number));) {
        slot->crowded = (struct spelling){ "" };
        run_task(slot, task);
        pthread_mutex_lock(&s->lock);
        s->listener->task_done(s->listener->data, task);
        pthread_mutex_unlock(&s->lock);
    }
    close_session(slot);
    doubter_close(&slot->doubter);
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
                notify(s, &s->plan->survey->devices[d],
                       format_string("stale known failure at %s: there is no test %s",
                                     list->entries[i]->where, list->entries[i]->witness_test),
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

    for (size_t u = 0; u < plan->task_count; u++)
        s.results += plan->tasks[u].progress.count;
    report_gone_tests(&s);
    s.schedule = schedule_open(plan, s.slot_count);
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
    schedule_close(s.schedule);
    return s.results == plan->case_count;
}
