#include "suite/base/interrupt.h"
#include "suite/fuzz/campaign.h"

/* The longest that a thread stays with one device while others wait for their turn. */
#define TURN_SECONDS 30.0
#define FEWEST_TO_JUDGE 4

bool hunt_seed(const struct hunt *hunt, uint64_t index, uint64_t *seed)
{
    const struct plan_options *s = &hunt->settings->plan;

    index = s->shard_count ? index * s->shard_count + s->shard - 1 : index;
    *seed = s->seed + index;
    return index < hunt->count;
}

bool may_go_on(const struct campaign *h, const struct fuzz_target *target)
{
    return !h->stopping && !target->given_up && !*target->hung && !interrupted() &&
           now() < h->deadline;
}

static bool has_work(const struct campaign *h, struct fuzz_target *target, uint64_t *seed)
{
    while (hunt_seed(h->hunt, target->next, seed) &&
           progress_has(&target->past->done, (size_t)(*seed - h->hunt->settings->plan.seed)))
        target->next++;
    return may_go_on(h, target) && hunt_seed(h->hunt, target->next, seed);
}

static struct fuzz_target *next_target(struct campaign *h)
{
    struct fuzz_target *target = NULL;
    uint64_t seed;

    pthread_mutex_lock(&h->lock);
    for (size_t i = 0; !target && i < h->target_count; i++) {
        struct fuzz_target *next = &h->targets[h->turn++ % h->target_count];
        target = has_work(h, next, &seed) ? next : NULL;
    }
    pthread_mutex_unlock(&h->lock);
    return target;
}

/* Up to the end of a block. A shard has only some seeds of each, and takes as many from several. */
static size_t next_seeds(struct campaign *h, struct fuzz_target *target, uint64_t *seeds)
{
    const bool by_blocks = h->hunt->settings->plan.shard_count <= 1;
    size_t count = 0;

    pthread_mutex_lock(&h->lock);
    for (uint64_t seed; count < SEEDS_IN_BLOCK && has_work(h, target, &seed) &&
                        !(by_blocks && count && seed / SEEDS_IN_BLOCK != *seeds / SEEDS_IN_BLOCK);
         target->next++)
        seeds[count++] = seed;
    pthread_mutex_unlock(&h->lock);
    return count;
}

void notify(const struct campaign *h, char *message, unsigned flags)
{
    h->listener->notice(h->listener->data, message, flags);
    free(message);
}

bool check_answer(struct fuzz_thread *thread, const struct answer *answer)
{
    struct fuzzer *fuzzer = &thread->fuzzer;

    if (answer->obstacle == DEVICE_LOST && !atomic_exchange(&thread->target->given_up, true))
        notify(thread->campaign,
               format_string("device %s%s is lost: %s", fuzzer->device->id,
                             fuzzer->screen ? " or its screen" : "", answer->reason),
               NOTICE_PROBLEM);
    if (fuzzer->hanger && !atomic_exchange(&thread->target->given_up, true))
        notify(thread->campaign,
               format_string("device %s hung, and is given no more kernels. It ran:\n%s",
                             fuzzer->device->id, fuzzer->hanger),
               NOTICE_PROBLEM | NOTICE_LASTING);
    free(fuzzer->hanger);
    fuzzer->hanger = NULL;
    return answer->result || answer->obstacle == LINK_DROPPED;
}

static void tick(void *data)
{
    struct campaign *h = data;

    h->listener->progress(h->listener->data, h->began > 0 ? now() - h->began : 0, h->reducing);
}

static struct fuzz_thread thread_on(struct campaign *h, struct fuzz_target *target)
{
    return (struct fuzz_thread){
        .campaign = h,
        .target = target,
        .fuzzer = { .device = target->device,
                    .screen = may_launch(target->device, true) ? NULL : h->hunt->screen,
                    .route = target->route,
                    .hung = target->hung,
                    .given = h->hunt->settings,
                    .tick = tick,
                    .data = h },
        .began = now()
    };
}

static void *run_witnesses(void *data)
{
    struct campaign *h = data;
    struct fuzz_thread thread = { 0 };

    for (size_t i; (i = h->witnesses_taken++) < h->witness_count;) {
        if (!thread.target || thread.target != h->witnesses[i].target) {
            fuzzer_reset(&thread.fuzzer);
            thread = thread_on(h, h->witnesses[i].target);
        }
        if (may_go_on(h, thread.target))
            rerun_witness(&thread, h->witnesses[i].entry);
    }
    fuzzer_reset(&thread.fuzzer);
    return NULL;
}

static void *run_thread(void *data)
{
    struct campaign *h = data;
    size_t targets = h->target_count;
    double turn =
        targets > 1 ? MIN(h->hunt->seconds / (double)targets, TURN_SECONDS) : (double)INFINITY;

    for (struct fuzz_target *target; (target = next_target(h));) {
        struct fuzz_thread thread = thread_on(h, target);
        uint64_t seeds[SEEDS_IN_BLOCK];

        for (size_t count; now() < thread.began + turn && (count = next_seeds(h, target, seeds));)
            run_block(&thread, seeds, count);
        fuzzer_reset(&thread.fuzzer);
    }
    return NULL;
}

static void on_all_threads(struct campaign *h, void *(*work)(void *data))
{
    size_t count = (size_t)h->hunt->settings->jobs;
    pthread_t *threads = allocate(count, sizeof *threads);

    for (size_t i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, work, h) != 0)
            fatal("cannot start %zu threads; lower --jobs", count);
    for (size_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}

static bool conclude_hunt(struct campaign *h)
{
    bool complete = !interrupted() && !h->stopping;

    for (const struct fuzz_target *g = h->targets; g < h->targets + h->target_count; g++) {
        uint64_t seed;
        bool left_out = !g->next && !g->past->done.count && hunt_seed(h->hunt, 0, &seed);

        if (complete && left_out && !g->given_up)
            notify(h, format_string("time ran out before device %s had a turn", g->device->id), 0);
        if (g->excused >= MAX(g->passed + 1, FEWEST_TO_JUDGE))
            notify(
                h,
                format_string(
                    "most kernels on device %s fail for known causes, so a new one could go unseen",
                    g->device->id),
                NOTICE_PROBLEM);
        if (g->stand_ins)
            notify(h,
                   format_string(
                       "to avoid known causes on device %s, %zu of %zu kernels were drawn anew",
                       g->device->id, (size_t)g->stand_ins, (size_t)g->drawn),
                   0);
        complete &= !g->given_up && !left_out;
    }
    return complete;
}

/* `targets` has room for it. */
static void add_target(struct campaign *h, size_t device, enum route route, atomic_bool *hung)
{
    const struct device *d = &h->hunt->survey->devices[device];
    char *missing =
        missing_needs(d, caps_of(route_needs(route, h->hunt->settings->cases.compiler)));
    struct fuzz_target *target = &h->targets[h->target_count];

    if (missing) {
        notify(h,
               format_string("device %s is left out by the route %s, which %s", d->id,
                             route_names[route], missing),
               0);
        free(missing);
        return;
    }
    *target = (struct fuzz_target){
        .device = d,
        .route = route,
        .past = &h->hunt->past[device][route],
        .bugs = NO_KNOWN_BUGS,
        .avoided = NO_KNOWN_BUGS,
        .built_in = NO_KNOWN_BUGS,
        .hints = findings_of_any_version(&h->built_in, d, route),
    };
    target->hung = hung;
    target->passed = target->past->passed;
    target->excused = target->past->excused;
    target->given_up = !may_launch(d, h->hunt->may_have_hung);
    if (target->given_up)
        notify(h,
               format_string("device %s is given no more kernels, since the hunt died or met a "
                             "hang before it was resumed; begin another, with a new seed",
                             d->id),
               NOTICE_PROBLEM);
    h->target_count++;
    for (size_t i = 0; i < target->past->entry_count; i++) {
        known_bugs_add(&target->bugs, &target->past->entries[i], NULL);
        known_bugs_add(&target->avoided, &target->past->entries[i], NULL);
    }

    const struct finding_list known = known_findings(h->hunt->known, d, route);
    for (size_t i = 0; i < known.count; i++)
        APPEND(h->witnesses, h->witness_count, (struct witness){ target, known.entries[i] });
    free(known.entries);
}

bool hunt_run(const struct hunt *hunt, const struct hunt_listener *listener)
{
    struct campaign h = { .hunt = hunt,
                          .listener = listener,
                          .built_in = known_load(NULL, hunt->settings->plan.catalogue),
                          .deadline = (double)INFINITY,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .targets =
                              allocate(hunt->survey->count * ROUTE_COUNT, sizeof *h.targets) };
    atomic_bool *hung = allocate(hunt->survey->count, sizeof *hung);

    for (size_t d = 0; d < hunt->survey->count; d++)
        FOR_EACH_ROUTE(route, hunt->settings->plan.routes)
            add_target(&h, d, route, &hung[d]);
    on_all_threads(&h, run_witnesses);
    h.began = now();
    h.deadline = h.began + hunt->seconds;
    on_all_threads(&h, run_thread);
    tick(&h);

    bool complete = conclude_hunt(&h);
    for (size_t i = 0; i < h.target_count; i++) {
        known_bugs_free(&h.targets[i].bugs);
        known_bugs_free(&h.targets[i].avoided);
        known_bugs_free(&h.targets[i].built_in);
        free(h.targets[i].hints.entries);
    }
    known_free(&h.built_in);
    free(hung);
    free(h.witnesses);
    free(h.targets);
    return complete;
}
