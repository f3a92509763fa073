#include "suite/run/schedule.h"

#include "suite/run/interrupt.h"
#include "suite/tests/catalogue.h"

#include <pthread.h>

enum presence { AWAY, SHARING, WAITING_ALONE, ALONE };

struct seat {
    const struct unit *current, *last;
    bool building; /* no case of `current` has run yet */
    enum presence presence;
};

struct schedule {
    const struct plan *plan;
    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    struct seat *seats;
    size_t seat_count;
    bool *taken;   /* for each unit */
    bool *dropped; /* for each device */
};

struct schedule *schedule_open(const struct plan *plan, size_t seats)
{
    struct schedule *s = allocate(1, sizeof *s);

    *s = (struct schedule){ .plan = plan,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .changed = PTHREAD_COND_INITIALIZER,
                            .seats = allocate(seats, sizeof *s->seats),
                            .seat_count = seats,
                            .taken = allocate(plan->unit_count, sizeof(bool)),
                            .dropped = allocate(plan->survey->count, sizeof(bool)) };
    return s;
}

void schedule_close(struct schedule *s)
{
    free(s->seats);
    free(s->taken);
    free(s->dropped);
    free(s);
}

static void tell_and_unlock(struct schedule *s)
{
    pthread_cond_broadcast(&s->changed);
    pthread_mutex_unlock(&s->lock);
}

static bool compete(const struct device *a, const struct device *b)
{
    return a == b || (a->cpu && b->cpu);
}

/* Higher is better; 0 means that the unit must wait. A program is best built by one worker only.
 * Contended tests come last, so that they make each other wait and not the rest. A test in which
 * an earlier run ended has the machine to itself, so that no other is suspected with it again. */
static int appeal(const struct schedule *s, const struct seat *seat, const struct unit *unit)
{
    bool at_home = seat->last && seat->last->device == unit->device, built_elsewhere = false;

    for (const struct seat *other = s->seats; other < s->seats + s->seat_count; other++) {
        if (!other->current)
            continue;
        /* Two processes that build one program at once can trip over each other in a driver's
         * cache, as with PoCL 5.0. */
        bool shared = other->current->device == unit->device &&
                      share_program(other->current->test, unit->test);
        if (unit->progress.strikes || other->current->progress.strikes ||
            (shared && other->building))
            return 0;
        built_elsewhere |= shared;
    }
    if (unit->progress.strikes || (unit->test->flags & TEST_CONTENDED))
        return 1;
    if (at_home && share_program(seat->last->test, unit->test))
        return 5;
    return built_elsewhere ? 2 : 3 + at_home;
}

/* Devices that compete are done one after the other, so that workers need not change device. Among
 * equals, the heaviest goes first, so that no long one is left for the end. */
static const struct unit *choose(const struct schedule *s, const struct seat *seat, bool *any_left)
{
    const struct device *first_cpu = NULL;
    const struct unit *best = NULL;
    int best_appeal = 0;

    *any_left = false;
    for (size_t i = 0; i < s->plan->unit_count; i++) {
        const struct unit *unit = &s->plan->units[i];
        if (s->taken[i] || s->dropped[unit->device - s->plan->survey->devices])
            continue;
        *any_left = true;
        if (unit->device->cpu && !first_cpu)
            first_cpu = unit->device;
        int value = unit->device->cpu && unit->device != first_cpu ? 0 : appeal(s, seat, unit);
        if (value > best_appeal ||
            (best && value == best_appeal && s->seat_count > 1 && unit->weight > best->weight)) {
            best = unit;
            best_appeal = value;
        }
    }
    return best;
}

const struct unit *schedule_next(struct schedule *s, size_t seat)
{
    struct seat *own = &s->seats[seat];
    const struct unit *next = NULL;
    bool any_left = true;

    pthread_mutex_lock(&s->lock);
    *own = (struct seat){ .last = own->current, .building = true };
    pthread_cond_broadcast(&s->changed);
    while (!interrupted() && !(next = choose(s, own, &any_left)) && any_left)
        pthread_cond_wait(&s->changed, &s->lock);
    own->current = next;
    if (next)
        s->taken[next - s->plan->units] = true;
    tell_and_unlock(s);
    return next;
}

void schedule_built(struct schedule *s, size_t seat)
{
    /* Only the seat's own thread changes it. */
    if (!s->seats[seat].building)
        return;
    pthread_mutex_lock(&s->lock);
    s->seats[seat].building = false;
    tell_and_unlock(s);
}

/* One that waits to be alone keeps the others from coming in. */
static bool is_in_the_way(const struct schedule *s, const struct seat *own, bool alone)
{
    for (const struct seat *other = s->seats; other < s->seats + s->seat_count; other++)
        if ((other->presence == ALONE || other->presence == (alone ? SHARING : WAITING_ALONE)) &&
            compete(other->current->device, own->current->device))
            return true;
    return false;
}

void schedule_enter(struct schedule *s, size_t seat, bool alone)
{
    struct seat *own = &s->seats[seat];

    pthread_mutex_lock(&s->lock);
    own->presence = alone ? WAITING_ALONE : AWAY;
    while (is_in_the_way(s, own, alone))
        pthread_cond_wait(&s->changed, &s->lock);
    own->presence = alone ? ALONE : SHARING;
    pthread_mutex_unlock(&s->lock);
}

void schedule_leave(struct schedule *s, size_t seat)
{
    pthread_mutex_lock(&s->lock);
    s->seats[seat].presence = AWAY;
    tell_and_unlock(s);
}

bool schedule_drop(struct schedule *s, const struct device *device)
{
    bool news = false;

    pthread_mutex_lock(&s->lock);
    for (size_t d = 0; d < s->plan->survey->count; d++) {
        if (!device || device == &s->plan->survey->devices[d]) {
            news |= !s->dropped[d];
            s->dropped[d] = true;
        }
    }
    tell_and_unlock(s);
    return news;
}
