#include "suite/run/supervisor.h"

#include "suite/run/interrupt.h"
#include "suite/run/link.h"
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
    pthread_t thread;
    struct link *link;
    const struct device *device; /* of the link */
    const struct unit *current, *last;
    bool building; /* no case of `current` has run yet */
};

struct supervisor {
    const struct plan *plan;
    const struct listener *listener;
    pthread_mutex_t lock; /* guards all that follows, and the listener */
    pthread_cond_t changed;
    struct slot *slots;
    size_t slot_count;
    bool *taken;  /* for each unit */
    bool *lost;   /* for each device */
    bool *proven; /* for each device: a case has run on it */
    bool stopping;
    size_t results;
};

static bool *lost_flag(const struct supervisor *s, const struct device *device)
{
    return &s->lost[device - s->plan->survey->devices];
}

static bool compete(const struct device *a, const struct device *b)
{
    return a == b || (a->cpu && b->cpu);
}

/* A test in which an earlier run ended runs alone too, so that no other is suspected with it again.
 */
static bool runs_alone(const struct unit *unit)
{
    return (unit->test->flags & TEST_CONTENDED) || unit->progress.strikes;
}

/* Higher is better; 0 means that the unit must wait. A program is best built by one worker only. */
static int appeal(const struct slot *slot, const struct unit *unit)
{
    bool at_home = slot->device == unit->device, built_elsewhere = false;

    for (size_t i = 0; i < slot->s->slot_count; i++) {
        const struct unit *other = slot->s->slots[i].current;
        if (!other || !(compete(other->device, unit->device) || unit->progress.strikes ||
                        other->progress.strikes))
            continue;
        if (runs_alone(unit) || runs_alone(other))
            return 0;
        if (other->device != unit->device)
            continue;
        /* Two processes that build one program at once can trip over each other in a driver's
         * cache, as with PoCL 5.0. Every new worker builds the trivial kernel. */
        bool shared = share_program(other->test, unit->test);
        if (slot->s->slots[i].building &&
            (shared || !slot->s->proven[unit->device - slot->s->plan->survey->devices]))
            return 0;
        built_elsewhere |= shared;
    }
    if (runs_alone(unit))
        return 1;
    if (at_home && slot->last && share_program(slot->last->test, unit->test))
        return 5;
    return built_elsewhere ? 2 : 3 + at_home;
}

/* Devices that compete are done one after the other, so that workers need not change device. */
static const struct unit *choose(const struct slot *slot, bool *any_left)
{
    const struct supervisor *s = slot->s;
    const struct device *first_cpu = NULL;
    const struct unit *best = NULL;
    int best_appeal = 0;

    *any_left = false;
    for (size_t i = 0; i < s->plan->unit_count; i++) {
        const struct unit *unit = &s->plan->units[i];
        if (s->taken[i] || *lost_flag(s, unit->device))
            continue;
        *any_left = true;
        if (unit->device->cpu && !first_cpu)
            first_cpu = unit->device;
        int value = unit->device->cpu && unit->device != first_cpu ? 0 : appeal(slot, unit);
        if (value > best_appeal) {
            best = unit;
            best_appeal = value;
        }
    }
    return best;
}

static const struct unit *next_unit(struct slot *slot)
{
    struct supervisor *s = slot->s;
    bool any_left = true;

    pthread_mutex_lock(&s->lock);
    if (slot->current)
        s->listener->unit_done(s->listener->data, slot->current);
    slot->last = slot->current;
    slot->current = NULL;
    while (!s->stopping && !interrupted() && !(slot->current = choose(slot, &any_left)) && any_left)
        pthread_cond_wait(&s->changed, &s->lock);
    slot->building = true;
    if (slot->current)
        s->taken[slot->current - s->plan->units] = true;
    pthread_cond_broadcast(&s->changed);
    pthread_mutex_unlock(&s->lock);
    return slot->current;
}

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
    if (!*lost_flag(s, device))
        notify(s,
               format_string("device %s is lost: it cannot run a trivial kernel: %s%s%s", label,
                             why->message, why->output ? "\n" : "", why->output ? why->output : ""),
               NOTICE_PROBLEM);
    *lost_flag(s, device) = true;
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
    if (slot->building && result->status != STATUS_SKIP) {
        slot->building = false;
        s->proven[unit->device - s->plan->survey->devices] = true;
        pthread_cond_broadcast(&s->changed);
    }
    if (witness_of && !witness_of->flaky && result->status == STATUS_PASS)
        notify(s,
               format_string("stale known failure at %s: its witness of %s passes on %s",
                             witness_of->where, result->test, result->device),
               staleness(s) | NOTICE_LASTING);
    s->stopping |= s->plan->settings->fail_fast && !result->expected;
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
            outcome = link_run(link_to(slot, unit->device), &planned.job, planned.launch_seconds,
                               &result);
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

    for (const struct unit *unit; (unit = next_unit(slot));)
        run_unit(slot, unit);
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
        .changed = PTHREAD_COND_INITIALIZER,
        .slot_count =
            plan->settings->in_process ? 1 : MAX(MIN(plan->settings->jobs, plan->unit_count), 1),
        .taken = allocate(plan->unit_count, sizeof(bool)),
        .proven = allocate(plan->survey->count, sizeof(bool)),
        .lost = allocate(plan->survey->count, sizeof(bool)),
    };

    for (size_t u = 0; u < plan->unit_count; u++)
        s.results += plan->units[u].progress.count;
    report_gone_tests(&s);
    s.slots = allocate(s.slot_count, sizeof *s.slots);
    for (size_t i = 0; i < s.slot_count; i++)
        s.slots[i].s = &s;
    for (size_t i = 1; i < s.slot_count; i++)
        if (pthread_create(&s.slots[i].thread, NULL, run_slot, &s.slots[i]) != 0)
            fatal("cannot start %zu threads; lower --jobs", s.slot_count);
    run_slot(&s.slots[0]);
    for (size_t i = 1; i < s.slot_count; i++)
        pthread_join(s.slots[i].thread, NULL);
    free(s.slots);
    free(s.taken);
    free(s.lost);
    free(s.proven);
    return s.results == plan->case_count;
}
