#include "suite/run/supervisor.h"

#include "suite/run/interrupt.h"
#include "suite/run/link.h"
#include "suite/run/schedule.h"
#include "suite/tests/catalogue.h"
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
    size_t seat;
    pthread_t thread;
    struct link *link;
    const struct device *device; /* of the link */
    struct spelling crowded;     /* the local size at which the current unit had to run alone */
};

struct supervisor {
    const struct plan *plan;
    const struct listener *listener;
    struct schedule *schedule;
    size_t slot_count;
    pthread_mutex_t lock; /* guards all that follows, and the listener */
    bool stopping;
    size_t results;
};

static void notify(struct supervisor *s, char *message, unsigned flags)
{
    s->listener->notice(s->listener->data, message, flags);
    free(message);
}

static unsigned staleness(const struct supervisor *s)
{
    return s->plan->known.built_in ? 0 : NOTICE_PROBLEM;
}

static void lose_device(struct supervisor *s, const struct device *device, const struct result *why)
{
    char *label = device_label(device);

    pthread_mutex_lock(&s->lock);
    if (schedule_drop(s->schedule, device))
        notify(s,
               format_string("device %s is lost: it cannot run a trivial kernel: %s%s%s", label,
                             why->message, why->output ? "\n" : "", why->output ? why->output : ""),
               NOTICE_PROBLEM);
    pthread_mutex_unlock(&s->lock);
    free(label);
}

/* Returns whether to go on. */
static bool deliver(struct slot *slot, const struct unit *unit, const struct planned_case *planned,
                    struct result *result)
{
    struct supervisor *s = slot->s;
    const struct known_entry *witness_of = planned->witness_of;

    result->device = copy_string(unit->device->id);
    const struct known_entry *known = known_find(unit->known, result);
    result->known = known ? copy_string(known->reason) : NULL;
    result->expected = known || !status_is_failure(result->status);
    if (result->status != STATUS_PASS && result->status != STATUS_SKIP)
        result->replay = replay_line(s->plan->settings, &planned->job, result);

    pthread_mutex_lock(&s->lock);
    s->listener->result(s->listener->data, unit, result);
    s->results++;
    if (witness_of && !witness_of->flaky && result->status == STATUS_PASS)
        notify(s,
               format_string("stale known failure at %s: its witness of %s passes on %s",
                             witness_of->where, result->test, result->device),
               staleness(s) | NOTICE_LASTING);
    s->stopping |= s->plan->settings->fail_fast && !result->expected;
    if (s->stopping)
        schedule_drop(s->schedule, NULL);
    bool go_on = !s->stopping && !interrupted();
    pthread_mutex_unlock(&s->lock);
    return go_on;
}

static void close_link(struct slot *slot)
{
    bool problem = false;
    char *complaint = slot->link ? link_close(slot->link, &problem) : NULL;

    if (!complaint)
        return;
    pthread_mutex_lock(&slot->s->lock);
    notify(slot->s, format_string("device %s: %s", slot->device->id, complaint),
           NOTICE_LASTING | (problem ? NOTICE_PROBLEM : 0));
    pthread_mutex_unlock(&slot->s->lock);
    free(complaint);
}

static struct link *link_to(struct slot *slot, const struct device *device)
{
    if (slot->device != device) {
        close_link(slot);
        slot->link = link_open(device, slot->s->plan->settings);
        slot->device = device;
    }
    return slot->link;
}

static enum outcome run_in_turn(struct slot *slot, const struct unit *unit,
                                const struct planned_case *planned, bool alone,
                                struct result *result)
{
    schedule_enter(slot->s->schedule, slot->seat, alone);
    enum outcome outcome =
        link_run(link_to(slot, unit->device), &planned->job, planned->launch_seconds, result);
    schedule_leave(slot->s->schedule, slot->seat);
    if (result->status != STATUS_SKIP)
        schedule_built(slot->s->schedule, slot->seat);
    return outcome;
}

/* A contended case is first rehearsed beside the others, which also gets its compile out of the
 * way. That result stands, unless it is a pass that saw too little interleaving. */
static enum outcome run_case(struct slot *slot, const struct unit *unit,
                             const struct planned_case *planned, struct result *result)
{
    struct spelling size = spell_local_size(&planned->job.request.local);
    bool contended = unit->test->flags & TEST_CONTENDED;

    if (contended && slot->s->slot_count > 1 && strcmp(size.text, slot->crowded.text) != 0) {
        struct planned_case rehearsal = *planned;

        rehearsal.job.once = true;
        enum outcome outcome = run_in_turn(slot, unit, &rehearsal, false, result);
        if (outcome != OUTCOME_RESULT || result->status != STATUS_PASS ||
            result->interleaving >= ENOUGH_INTERLEAVING)
            return outcome;
        result_free(result);
        slot->crowded = size;
    }
    return run_in_turn(slot, unit, planned, contended, result);
}

static void announce(struct supervisor *s, const struct unit *unit)
{
    pthread_mutex_lock(&s->lock);
    s->listener->start(s->listener->data, unit);
    pthread_mutex_unlock(&s->lock);
}

/* NULL if the unit's cases can run, or else why not. To be freed. */
static char *unit_refusal(const struct unit *unit, const struct case_list *cases)
{
    char *missing = test_refusal(unit->test, unit->device);

    if (missing || !cases->withheld)
        return missing;
    return format_string("known to hang this device, so it runs only when named in full: %s",
                         cases->withheld->reason);
}

/* Known deaths give up only the sizes that their entry covers, or they would hide the others. */
struct deaths {
    unsigned unexpected, known;
    const struct known_entry *entry; /* of the known ones */
};

static void count_death(struct deaths *deaths, const struct unit *unit, const struct result *result)
{
    if (result->status != STATUS_CRASH && result->status != STATUS_TIMEOUT)
        return;
    const struct known_entry *entry = known_find(unit->known, result);
    if (entry)
        *deaths = (struct deaths){ deaths->unexpected,
                                   entry == deaths->entry ? deaths->known + 1 : 1, entry };
    else
        deaths->unexpected++;
}

static bool is_given_up(const struct deaths *deaths, const struct planned_case *planned)
{
    return !planned->witness_of &&
           (deaths->unexpected >= MOST_DEATHS ||
            (deaths->known >= MOST_DEATHS && known_covers_job(deaths->entry, &planned->job)));
}

static void run_unit(struct slot *slot, const struct unit *unit)
{
    struct case_list cases = unit_cases(slot->s->plan, unit);
    char *refusal = unit_refusal(unit, &cases);
    struct deaths deaths = { .unexpected = unit->progress.deaths };
    bool go_on = true, condemned = unit->progress.strikes >= MOST_STRIKES;

    if (!refusal && unit->progress.count < cases.count)
        announce(slot->s, unit);
    for (size_t i = 0; go_on && i < cases.count; i++) {
        if (progress_has(&unit->progress, i))
            continue;
        struct planned_case planned = case_at(&cases, i);
        enum outcome outcome = OUTCOME_RESULT;
        struct result result;

        if (condemned) {
            result = job_result(&planned.job);
            result.phase = PHASE_LAUNCH;
            result_set(
                &result, STATUS_CRASH,
                "twice the whole run ended within this case; the machine may have gone down");
            deaths.unexpected += MOST_DEATHS;
            condemned = false;
        } else if (refusal || is_given_up(&deaths, &planned)) {
            result = job_result(&planned.job);
            result_set(&result, STATUS_SKIP, "%s",
                       refusal ? refusal
                               : "the test has crashed or timed out twice on this device");
        } else {
            outcome = run_case(slot, unit, &planned, &result);
        }
        result.index = i;
        count_death(&deaths, unit, &result);
        if (outcome == OUTCOME_LOST)
            lose_device(slot->s, unit->device, &result);
        go_on = outcome == OUTCOME_RESULT && deliver(slot, unit, &planned, &result);
        result_free(&result);
    }
    free(refusal);
    case_list_free(&cases);
}

static void *run_slot(void *data)
{
    struct slot *slot = data;
    struct supervisor *s = slot->s;

    for (const struct unit *unit; (unit = schedule_next(s->schedule, slot->seat));) {
        slot->crowded = (struct spelling){ "" };
        run_unit(slot, unit);
        pthread_mutex_lock(&s->lock);
        s->listener->unit_done(s->listener->data, unit);
        pthread_mutex_unlock(&s->lock);
    }
    close_link(slot);
    return NULL;
}

static void report_gone_tests(struct supervisor *s)
{
    for (size_t d = 0; d < s->plan->survey->count; d++) {
        const struct known_list *list = &s->plan->known_lists[d];
        for (size_t i = 0; i < list->count; i++)
            if (starts_with(list->entries[i]->witness_test, USER_PREFIX) ==
                    (s->plan->settings->files.count > 0) &&
                !catalogue_find(list->entries[i]->witness_test))
                notify(s,
                       format_string("stale known failure at %s: there is no test %s",
                                     list->entries[i]->where, list->entries[i]->witness_test),
                       staleness(s));
    }
}

bool supervise(const struct plan *plan, const struct listener *listener)
{
    struct supervisor s = {
        .plan = plan,
        .listener = listener,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .slot_count =
            plan->settings->in_process ? 1 : MAX(MIN(plan->settings->jobs, plan->unit_count), 1),
    };

    for (size_t u = 0; u < plan->unit_count; u++)
        s.results += plan->units[u].progress.count;
    report_gone_tests(&s);
    s.schedule = schedule_open(plan, s.slot_count);
    struct slot *slots = allocate(s.slot_count, sizeof *slots);
    for (size_t i = 0; i < s.slot_count; i++) {
        slots[i] = (struct slot){ .s = &s, .seat = i };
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
