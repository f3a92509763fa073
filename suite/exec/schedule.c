#include "suite/exec/schedule.h"

#include "suite/base/interrupt.h"

#include <pthread.h>

/* A GPU starts only a few workers a second. So there, one slot of so many begins with the known
 * failures, while the others still build. */
#define SLOTS_FOR_ONE_THAT_DIES 4

enum presence { AWAY, SHARING, WAITING_ALONE, ALONE };

struct slot {
    const struct task *current, *last;
    bool building; /* no case of `current` has run yet */
    enum presence presence;
};

struct schedule {
    const struct plan *plan;
    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    struct slot *slots;
    size_t slot_count, most_on_a_gpu;
    bool *taken;                  /* for each task */
    const struct slot **builders; /* for each task, the last slot to build its program */
    bool *dropped;                /* for each device */
};

struct schedule *schedule_open(const struct plan *plan, size_t slots, size_t most_on_a_gpu)
{
    struct schedule *s = allocate(1, sizeof *s);

    *s = (struct schedule){ .plan = plan,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .changed = PTHREAD_COND_INITIALIZER,
                            .slots = allocate(slots, sizeof *s->slots),
                            .slot_count = slots,
                            .most_on_a_gpu = MIN(most_on_a_gpu, slots),
                            .taken = allocate(plan->task_count, sizeof(bool)),
                            .builders = allocate(plan->task_count, sizeof(struct slot *)),
                            .dropped = allocate(plan->survey->count, sizeof(bool)) };
    return s;
}

void schedule_close(struct schedule *s)
{
    free(s->slots);
    free(s->taken);
    free(s->builders);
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

/* How good a task is for a slot, from the worst to the best. A program is best built by one worker
 * only, so a slot helps with another's when nothing else is left. On a CPU, contended tests come
 * late, so that they make each other wait and not the rest. Known failures come last, since each
 * ends its worker, and a new one must load the driver's compiler again. Known errors lead them, so
 * that refused builds share one worker. */
enum priority {
    MUST_WAIT,
    BUILT_ELSEWHERE,
    ENDS_ITS_WORKER,
    MAY_END_ITS_WORKER,
    LATE,
    LATE_AND_BUILT_HERE,
    ON_ANOTHER_DEVICE,
    ON_THIS_DEVICE,
    BUILT_HERE,
};

/* What the slots are doing, as far as it bears on the tasks of one program. */
struct traffic {
    uint64_t program;
    bool is_idle, is_closed, has_program;
};

/* A test in which an earlier run ended has the machine to itself, so that no other is suspected
 * with it again. Two processes that build one program at once can trip over each other in a
 * driver's cache, as with PoCL 5.0. */
static struct traffic traffic_for(const struct schedule *s, const struct task *task)
{
    struct traffic traffic = { task->program, .is_idle = true };

    for (const struct slot *other = s->slots; other < s->slots + s->slot_count; other++) {
        if (!other->current)
            continue;
        const bool shared = other->current->program == task->program;

        traffic.is_idle = false;
        traffic.is_closed |= other->current->progress.strikes || (shared && other->building);
        traffic.has_program |= shared;
    }

    return traffic;
}

static enum priority priority(const struct schedule *s, const struct slot *slot,
                              const struct task *task, struct traffic traffic)
{
    const struct slot *builder = s->builders[task - s->plan->tasks];
    const bool at_home = slot->last && slot->last->device == task->device;

    if (traffic.is_closed || (task->progress.strikes && !traffic.is_idle))
        return MUST_WAIT;
    if (task->fate != WORKER_LIVES && !task->device->cpu &&
        (slot - s->slots + 1) % SLOTS_FOR_ONE_THAT_DIES == 0)
        return BUILT_HERE;
    if (task->fate != WORKER_LIVES)
        return task->fate == WORKER_ENDS ? ENDS_ITS_WORKER : MAY_END_ITS_WORKER;
    if (task->progress.strikes)
        return LATE;
    /* It may need the device to itself, so a second worker would be of little help. */
    if ((task->test->flags & TEST_CONTENDED) && builder && builder != slot)
        return MUST_WAIT;
    if ((task->test->flags & TEST_CONTENDED) && task->device->cpu)
        return builder ? LATE_AND_BUILT_HERE : LATE;
    if (at_home && slot->last->program == task->program)
        return BUILT_HERE;
    return traffic.has_program ? BUILT_ELSEWHERE : at_home ? ON_THIS_DEVICE : ON_ANOTHER_DEVICE;
}

/* Devices that compete are done one after the other, so that workers need not change device. Among
 * equals, the heaviest goes first, so that no long one is left for the end. */
static const struct task *choose(const struct schedule *s, const struct slot *slot, bool *any_left)
{
    const struct device *first_cpu = NULL;
    const struct task *best = NULL;
    enum priority best_priority = MUST_WAIT;
    struct traffic traffic = { 0 };

    *any_left = false;
    for (size_t i = 0; i < s->plan->task_count; i++) {
        const struct task *task = &s->plan->tasks[i];
        if (s->taken[i] || s->dropped[task->device - s->plan->survey->devices] ||
            (!task->device->cpu && slot >= s->slots + s->most_on_a_gpu))
            continue;
        *any_left = true;
        if (task->device->cpu && !first_cpu)
            first_cpu = task->device;
        if (task->program != traffic.program)
            traffic = traffic_for(s, task);
        const enum priority value = task->device->cpu && task->device != first_cpu
                                        ? MUST_WAIT
                                        : priority(s, slot, task, traffic);
        if (value > best_priority ||
            (best && value == best_priority && s->slot_count > 1 && task->weight > best->weight)) {
            best = task;
            best_priority = value;
        }
    }
    return best;
}

static void take(struct schedule *s, const struct slot *slot, const struct task *task)
{
    s->taken[task - s->plan->tasks] = true;
    for (size_t i = 0; i < s->plan->task_count; i++)
        if (s->plan->tasks[i].program == task->program)
            s->builders[i] = slot;
}

const struct task *schedule_next(struct schedule *s, size_t slot)
{
    struct slot *own = &s->slots[slot];
    const struct task *next = NULL;
    bool any_left = true;

    pthread_mutex_lock(&s->lock);
    *own = (struct slot){ .last = own->current, .building = true };
    pthread_cond_broadcast(&s->changed);
    while (!interrupted() && !(next = choose(s, own, &any_left)) && any_left)
        pthread_cond_wait(&s->changed, &s->lock);
    own->current = next;
    if (next)
        take(s, own, next);
    tell_and_unlock(s);
    return next;
}

/* One that waits to be alone keeps the others from coming in. On a CPU it also waits for those that
 * are in. Elsewhere they spend most of their time on builds, which would leave the device idle. */
static bool is_in_the_way(const struct schedule *s, const struct slot *own, bool alone)
{
    for (const struct slot *other = s->slots; other < s->slots + s->slot_count; other++)
        if ((other->presence == ALONE ||
             (alone ? other->presence == SHARING && own->current->device->cpu
                    : other->presence == WAITING_ALONE)) &&
            compete(other->current->device, own->current->device))
            return true;
    return false;
}

void schedule_enter(struct schedule *s, size_t slot, bool alone)
{
    struct slot *own = &s->slots[slot];

    pthread_mutex_lock(&s->lock);
    own->presence = alone ? WAITING_ALONE : AWAY;
    while (is_in_the_way(s, own, alone))
        pthread_cond_wait(&s->changed, &s->lock);
    own->presence = alone ? ALONE : SHARING;
    pthread_mutex_unlock(&s->lock);
}

void schedule_leave(struct schedule *s, size_t slot, bool built)
{
    pthread_mutex_lock(&s->lock);
    s->slots[slot].presence = AWAY;
    s->slots[slot].building &= !built;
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
