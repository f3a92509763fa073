#include "suite/base/interrupt.h"
#include "suite/fuzz/stages.h"

/* The longest that a thread stays with one device while others wait for their turn. */
#define TURN_SECONDS 30.0
/* A hunt has tested too little if so many cases are excused for each one that is checked. */
#define EXCUSED_A_PASS 9
#define FEWEST_TO_JUDGE 4
/* And so has one in which so many failures, and more than one case in a hundred, are undecided. */
#define MOST_UNDECIDED 8

/* A known finding that is to be run again. */
struct witness {
    struct fuzz_target *target;
    const struct known_entry *entry;
};

/* The work that the threads take turns at. */
struct queue {
    struct hunt *hunt;
    struct witness *witnesses;
    size_t witness_count;
    size_t slots, targets; /* in the hunt's array of targets, and in use there */
    atomic_size_t witnesses_taken;
    size_t turn; /* under the hunt's lock */
};

bool hunt_seed(const struct hunt *hunt, uint64_t index, uint64_t *seed)
{
    const struct plan_options *s = &hunt->settings->plan;

    index = s->shard_count ? index * s->shard_count + s->shard - 1 : index;
    *seed = s->seed + index;
    return index < hunt->count;
}

const struct device *hunt_draws_for(const struct hunt *hunt, size_t device)
{
    return hunt->earlier->count ? &hunt->earlier->common[device] : &hunt->survey->devices[device];
}

void count_for_target(const struct hunt *hunt, struct fuzz_target *target,
                      const struct result *result)
{
    const enum case_kind kind = kind_of_seed(hunt->settings, result->seed);

    target->passed[kind] += result->status == STATUS_PASS;
    target->excused[kind] += result->known != NULL;
    target->undecided += same_string(result->test, UNDECIDED_NAME);
}

static bool has_work(const struct hunt *hunt, struct fuzz_target *target, uint64_t *seed)
{
    while (hunt_seed(hunt, target->next, seed) &&
           progress_has(&target->done, (size_t)(*seed - hunt->settings->plan.seed)))
        target->next++;
    return may_go_on(hunt, target) && hunt_seed(hunt, target->next, seed);
}

static struct fuzz_target *next_target(struct queue *q)
{
    struct fuzz_target *target = NULL;
    uint64_t seed;

    pthread_mutex_lock(&q->hunt->lock);
    for (size_t i = 0; !target && i < q->slots; i++) {
        struct fuzz_target *next = &q->hunt->targets[q->turn++ % q->slots];
        target = has_work(q->hunt, next, &seed) ? next : NULL;
    }
    pthread_mutex_unlock(&q->hunt->lock);
    return target;
}

/* Up to the end of a block. A shard has only some seeds of each, and takes as many from several. */
static size_t next_seeds(struct hunt *hunt, struct fuzz_target *target, uint64_t *seeds)
{
    const bool by_blocks = hunt->settings->plan.shard_count <= 1;
    size_t count = 0;

    pthread_mutex_lock(&hunt->lock);
    for (uint64_t seed; count < SEEDS_IN_BLOCK && has_work(hunt, target, &seed) &&
                        !(by_blocks && count && seed / SEEDS_IN_BLOCK != *seeds / SEEDS_IN_BLOCK);
         target->next++)
        seeds[count++] = seed;
    pthread_mutex_unlock(&hunt->lock);
    return count;
}

static void run_witnesses(void *data, size_t thread)
{
    struct queue *q = data;
    struct fuzzer fuzzer = { .hunt = q->hunt };

    (void)thread;
    for (size_t i; (i = q->witnesses_taken++) < q->witness_count;) {
        struct fuzz_target *target = q->witnesses[i].target;

        fuzzer.device = target->device;
        if (fuzzer.target != target)
            fuzzer_close(&fuzzer);
        fuzzer.target = target;
        if (may_go_on(q->hunt, fuzzer.target))
            rerun_witness(&fuzzer, q->witnesses[i].entry);
    }
    fuzzer_close(&fuzzer);
}

static void run_new_kernels(void *data, size_t thread)
{
    struct queue *q = data;
    const double turn = q->targets > 1 ? MIN(q->hunt->seconds / (double)q->targets, TURN_SECONDS)
                                       : (double)INFINITY;

    (void)thread;
    for (struct fuzz_target *target; (target = next_target(q));) {
        struct fuzzer fuzzer = { q->hunt, target, target->device, .began = now() };
        uint64_t seeds[SEEDS_IN_BLOCK];

        for (size_t count;
             now() < fuzzer.began + turn && (count = next_seeds(q->hunt, target, seeds));)
            run_block(&fuzzer, seeds, count);
        fuzzer_close(&fuzzer);
    }
}

/* Returns whether the hunt is still complete with this target. */
static bool sum_up(const struct hunt *hunt, const struct fuzz_target *t, bool complete)
{
    uint64_t seed;
    const bool left_out = !t->next && !t->done.count && hunt_seed(hunt, 0, &seed);

    if (complete && left_out && !t->given_up)
        notify(hunt->listener, NULL, 0, "time ran out before device %s had a turn", t->device->id);
    for (enum case_kind kind = 0; kind < CASE_KINDS; kind++)
        if (t->excused[kind] >= MAX(EXCUSED_A_PASS * t->passed[kind] + 1, FEWEST_TO_JUDGE))
            notify(hunt->listener, NULL, NOTICE_PROBLEM,
                   "most %s on device %s fail for known causes, so a new one could go unseen",
                   case_kind_names[kind], t->device->id);
    for (enum case_kind kind = 0; t->earlier && kind < CASE_KINDS; kind++)
        if (t->excused[kind] &&
            t->earlier->excused[kind] >= FEWEST_TO_JUDGE * (t->earlier->passed[kind] + 1))
            notify(hunt->listener, NULL, NOTICE_PROBLEM,
                   "the earlier build of device %s fails most %s that this build passes, so it "
                   "cannot tell what is old",
                   t->device->id, case_kind_names[kind]);
    if (t->undecided > MAX(MOST_UNDECIDED, (t->passed[KERNELS] + t->passed[SEQUENCES]) / 100))
        notify(hunt->listener, NULL, NOTICE_PROBLEM,
               "%zu failures on device %s did not recur, which is too many to pass over; they may "
               "need what their process did before",
               (size_t)t->undecided, t->device->id);
    if (t->stand_ins)
        notify(hunt->listener, NULL, 0,
               "to avoid known causes on device %s, %zu of %zu kernels were drawn anew",
               t->device->id, (size_t)t->stand_ins, (size_t)t->drawn);
    return complete && !t->given_up && !left_out;
}

static void add_findings(struct queue *q, struct fuzz_target *t,
                         const struct known_failures *built_in)
{
    struct known_list known AUTO_FREE = known_select(q->hunt->known, t->device, OF_FINDINGS),
                            hints AUTO_FREE =
                                known_select(built_in, t->device, OF_FINDINGS | OF_ANY_VERSION);

    /* What is known of a release may still be new since the earlier build. */
    FOR_EACH_ENTRY(entry, &known)
        if ((entry->routes & ROUTE_BIT(t->route)) && !(t->earlier && entry->built_in))
            APPEND(q->witnesses, q->witness_count, (struct witness){ t, entry });
    FOR_EACH_ENTRY(entry, &hints)
        if (entry->routes & ROUTE_BIT(t->route))
            known_bugs_add(&t->hints, entry);
}

static void add_earlier_build(const struct hunt *hunt, size_t device, struct fuzz_target *t)
{
    const struct device *twin = hunt->earlier->twins[device];

    t->earlier = allocate(1, sizeof *t->earlier);
    t->earlier->device = t->earlier->drawn_for = twin;
    t->earlier->route = t->route;
    t->earlier->settings = &hunt->earlier->settings;
    t->earlier->hung = t->hung;
}

static void name_earlier_build(const struct hunt *hunt, size_t device)
{
    const struct device *d = &hunt->survey->devices[device], *twin = hunt->earlier->twins[device];
    char *name AUTO_FREE = driver_name(twin),
               *lacked AUTO_FREE = capability_ids(caps_minus(d->has, twin->has), ", ");

    notify(hunt->listener, NULL, 0, "the earlier build of device %s is %s%s%s", d->id, name,
           *lacked ? "; the hunt leaves out what that lacks: " : "", lacked);
}

/* Returns NULL if the device cannot take the route. */
static struct fuzz_target *open_target(struct hunt *hunt, size_t device, enum route route)
{
    const struct device *d = &hunt->survey->devices[device];
    char *missing AUTO_FREE = missing_needs(
        hunt_draws_for(hunt, device), caps_of(route_needs(route, hunt->settings->cases.compiler)));
    struct fuzz_target *t = &hunt->targets[device * ROUTE_COUNT + route];

    if (missing) {
        notify(hunt->listener, NULL, 0, "device %s is left out by the route %s, which %s", d->id,
               route_names[route], missing);
        return NULL;
    }
    t->device = d;
    t->route = route;
    t->settings = hunt->settings;
    t->drawn_for = hunt_draws_for(hunt, device);
    t->screen = may_launch(d, true) ? NULL : hunt->screen;
    t->given_up = !may_launch(d, hunt->may_have_hung);
    if (t->given_up)
        notify(hunt->listener, NULL, NOTICE_PROBLEM,
               "device %s is given no more kernels, since the hunt died or met a hang before it "
               "was resumed; begin another, with a new seed",
               d->id);
    return t;
}

bool hunt_run(struct hunt *hunt, const struct listener *listener)
{
    struct known_failures built_in AUTO(known_free) =
        known_load(NULL, hunt->settings->plan.catalogue);
    struct queue q = { hunt, .slots = hunt->survey->count * ROUTE_COUNT };
    atomic_bool *hung AUTO_FREE = allocate(hunt->survey->count, sizeof *hung);

    hunt->listener = listener;
    hunt->deadline = (double)INFINITY;
    pthread_mutex_init(&hunt->lock, NULL);
    for (size_t d = 0; d < hunt->survey->count; d++) {
        if (hunt->earlier->count)
            name_earlier_build(hunt, d);
        FOR_EACH_ROUTE(route, hunt->settings->plan.routes) {
            struct fuzz_target *t = open_target(hunt, d, route);

            if (!t)
                continue;
            t->hung = &hung[d];
            if (hunt->earlier->count)
                add_earlier_build(hunt, d, t);
            add_findings(&q, t, &built_in);
            q.targets++;
        }
    }
    run_on_threads((size_t)hunt->settings->jobs, run_witnesses, &q);
    hunt->began = now();
    hunt->deadline = hunt->began + hunt->seconds;
    run_on_threads((size_t)hunt->settings->jobs, run_new_kernels, &q);
    tell_progress(hunt);

    bool complete = !interrupted() && !hunt->stopping;
    for (struct fuzz_target *t = hunt->targets; t < hunt->targets + q.slots; t++) {
        complete = t->device ? sum_up(hunt, t, complete) : complete;
        known_bugs_free(&t->bugs);
        known_bugs_free(&t->old_bugs);
        known_bugs_free(&t->avoided);
        known_bugs_free(&t->built_in);
        known_bugs_free(&t->hints);
        free(t->done.done);
        free(t->earlier);
    }
    free(q.witnesses);
    free(hunt->targets);
    return complete;
}
