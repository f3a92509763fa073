#include "suite/diagnose/hunt.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/random.h"
#include "suite/exec/replay.h"
#include "suite/generate/generate.h"
#include "suite/generate/reduce.h"

#include <pthread.h>

/* The longest that a thread stays with one device while others wait for their turn. */
#define TURN_SECONDS 30.0
/* For kernels of the device of --screen, which are only to be seen to end. */
#define SCREEN_SECONDS 10.0

/* One device, by one route. */
struct hunted {
    const struct device *device;
    enum route route;
    uint64_t next;
    bool given_up;
    atomic_bool *hung; /* of the device */
};

struct campaign {
    const struct hunt *hunt;
    const struct hunt_listener *listener;
    double deadline;
    pthread_mutex_t lock; /* guards all that follows */
    struct hunted *targets;
    size_t target_count, turn;
    uint64_t *seen; /* the keys of the findings */
    size_t seen_count;
    unsigned reducing;
    bool stopping;
};

bool hunt_seed(const struct hunt *hunt, uint64_t index, uint64_t *seed)
{
    const struct plan_options *s = &hunt->settings->plan;

    index = s->shard_count ? index * s->shard_count + s->shard - 1 : index;
    *seed = s->seed + index;
    return index < hunt->count;
}

static bool has_work(const struct campaign *h, const struct hunted *target, uint64_t *seed)
{
    return !h->stopping && !target->given_up && !*target->hung && !interrupted() &&
           now() < h->deadline && hunt_seed(h->hunt, target->next, seed);
}

static struct hunted *next_target(struct campaign *h)
{
    struct hunted *target = NULL;
    uint64_t seed;

    pthread_mutex_lock(&h->lock);
    for (size_t i = 0; !target && i < h->target_count; i++) {
        struct hunted *next = &h->targets[h->turn++ % h->target_count];
        target = has_work(h, next, &seed) ? next : NULL;
    }
    pthread_mutex_unlock(&h->lock);
    return target;
}

static bool next_seed(struct campaign *h, struct hunted *target, uint64_t *seed)
{
    pthread_mutex_lock(&h->lock);
    bool found = has_work(h, target, seed);
    target->next += found;
    pthread_mutex_unlock(&h->lock);
    return found;
}

/* Takes the message. With `target`, that one is given up. */
static void notify(struct campaign *h, struct hunted *target, char *message)
{
    pthread_mutex_lock(&h->lock);
    bool news = !target || !target->given_up;
    if (target)
        target->given_up = true;
    pthread_mutex_unlock(&h->lock);
    if (news)
        h->listener->notice(h->listener->data, message, target);
    free(message);
}

/* Returns whether it was seen before. */
static bool look_up(struct campaign *h, uint64_t key, bool add)
{
    bool seen = false;

    pthread_mutex_lock(&h->lock);
    for (size_t i = 0; i < h->seen_count; i++)
        seen |= h->seen[i] == key;
    if (!seen && add)
        APPEND(h->seen, h->seen_count, key);
    pthread_mutex_unlock(&h->lock);
    return seen;
}

static uint64_t key_of(const struct device *device, const struct result *result, uint64_t kind)
{
    uint64_t hash =
        hash_string(hash_string(hash_string(0, device->platform), device->name), device->driver);

    hash = result->route == ROUTE_SOURCE ? hash : hash_number(hash, result->route);
    return hash_number(hash_number(hash, result->status), kind) & UINT32_MAX;
}

static void count_reduction(struct campaign *h, bool begins)
{
    pthread_mutex_lock(&h->lock);
    h->reducing = begins ? h->reducing + 1 : h->reducing - 1;
    pthread_mutex_unlock(&h->lock);
}

static void name_result(struct result *result, uint64_t key)
{
    free(result->test);
    result->test = format_string("fuzz/%s-%08" PRIx64, status_names[result->status], key);
}

static void publish(const struct campaign *h, struct fuzzer *fuzzer, struct finding *finding,
                    const char *replay)
{
    const char *out = h->hunt->out;
    char *directory = out ? format_string("%s/%s", out, base_name(finding->kernel->name)) : NULL;

    free(finding->result.replay);
    finding->result.replay = copy_string(replay);
    enum proof proof =
        directory ? finding_write(finding, fuzzer, h->hunt->survey, directory) : PROOF_UNTRIED;
    h->listener->finding(h->listener->data, fuzzer->device, finding, directory, proof);
    free(directory);
}

/* What the driver itself complains of tells findings apart before any reduction. */
static void investigate(struct campaign *h, struct fuzzer *fuzzer, const struct generated *kernel,
                        struct result *result)
{
    uint64_t complaint = complaint_of(result), key = key_of(fuzzer->device, result, complaint);

    if (complaint && look_up(h, key, false)) {
        name_result(result, key);
        return;
    }
    h->listener->failing(h->listener->data, result);
    count_reduction(h, true);
    struct finding finding =
        triage(fuzzer, kernel, result, MIN(now() + REDUCTION_SECONDS, h->deadline + GRACE_SECONDS));
    if (!finding.recurs && !interrupted())
        result_remark(result, "It did not fail so in a new worker: it comes and goes, or an "
                              "earlier kernel did the harm.");
    if (finding.recurs) {
        key = complaint ? key : key_of(fuzzer->device, result, tree_outline(finding.kernel->tree));
        name_result(result, key);
        name_result(&finding.result, key);
        snprintf(finding.kernel->name, sizeof finding.kernel->name, "%s", result->test);
        result_restate(result, result->status, "%s\nReduced, as the finding %s, at local %s: %s",
                       result->message, base_name(result->test),
                       spell_local(&finding.kernel->shape).text, finding.result.message);
        if (!look_up(h, key, true))
            publish(h, fuzzer, &finding, result->replay);
    }
    count_reduction(h, false);
    finding_free(&finding);
}

static void conclude(struct campaign *h, struct fuzzer *fuzzer, const struct generated *kernel,
                     struct result *result)
{
    result->device = copy_string(fuzzer->device->id);
    result->replay = fuzz_replay_line(&fuzzer->settings, result, fuzzer->screen);
    if (result->cause == CAUSE_INVALID_CASE)
        notify(h, NULL,
               format_string("a bug of clcheck, not of the driver: %s\n  replay: %s",
                             result->message, result->replay));
    result->expected = !status_is_failure(result->status);
    if (!result->expected)
        investigate(h, fuzzer, kernel, result);
    h->listener->result(h->listener->data, result);
    pthread_mutex_lock(&h->lock);
    h->stopping |= fuzzer->settings.fail_fast && !result->expected;
    pthread_mutex_unlock(&h->lock);
}

static void report_hang(struct campaign *h, struct hunted *target, struct fuzzer *fuzzer)
{
    if (fuzzer->hanger)
        notify(h, target,
               format_string("device %s hung, and is given no more kernels. It ran:\n%s",
                             fuzzer->device->id, fuzzer->hanger));
    free(fuzzer->hanger);
    fuzzer->hanger = NULL;
}

static void try_seed(struct campaign *h, struct hunted *target, struct fuzzer *fuzzer,
                     uint64_t seed)
{
    struct shape shape;
    struct tree *tree = generate(seed, fuzzer->device, &shape);
    struct generated *kernel = generated_make(tree, &shape);
    struct result result;
    enum outcome outcome =
        fuzzer_run(fuzzer, kernel, seed, fuzzer->screen ? SCREEN_SECONDS : 0, &result);

    if (outcome == OUTCOME_LOST)
        notify(h, target,
               format_string("device %s%s is lost: it cannot run a trivial kernel: %s",
                             fuzzer->device->id, fuzzer->screen ? " or its screen" : "",
                             result.message));
    report_hang(h, target, fuzzer);
    if (outcome == OUTCOME_RESULT)
        conclude(h, fuzzer, kernel, &result);
    report_hang(h, target, fuzzer);
    result_free(&result);
    generated_free(kernel);
}

static void tick(void *data)
{
    struct campaign *h = data;

    pthread_mutex_lock(&h->lock);
    unsigned reducing = h->reducing;
    pthread_mutex_unlock(&h->lock);
    h->listener->progress(h->listener->data, reducing);
}

static void *run_hunter(void *data)
{
    struct campaign *h = data;
    size_t targets = h->target_count;
    double turn =
        targets > 1 ? MIN(h->hunt->seconds / (double)targets, TURN_SECONDS) : (double)INFINITY;

    for (struct hunted *target; (target = next_target(h));) {
        struct fuzzer fuzzer = { .device = target->device,
                                 .screen = target->device->cpu ? NULL : h->hunt->screen,
                                 .route = target->route,
                                 .hung = target->hung,
                                 .settings = *h->hunt->settings,
                                 .tick = tick,
                                 .data = h };
        uint64_t seed;

        for (double end = now() + turn; now() < end && next_seed(h, target, &seed);)
            try_seed(h, target, &fuzzer, seed);
        fuzzer_reset(&fuzzer);
    }
    return NULL;
}

static bool conclude_hunt(struct campaign *h)
{
    bool complete = !interrupted() && !h->stopping;

    for (const struct hunted *g = h->targets; g < h->targets + h->target_count; g++) {
        uint64_t seed;
        bool left_out = !g->next && hunt_seed(h->hunt, 0, &seed);

        if (complete && left_out)
            notify(h, NULL,
                   format_string("time ran out before device %s had a turn", g->device->id));
        complete &= !g->given_up && !left_out;
    }
    return complete;
}

static void add_target(struct campaign *h, struct hunted target)
{
    char *missing =
        missing_needs(target.device, route_needs(target.route, h->hunt->settings->cases.compiler));

    if (missing)
        notify(h, NULL,
               format_string("device %s is left out by the route %s, which %s", target.device->id,
                             route_names[target.route], missing));
    else
        APPEND(h->targets, h->target_count, target);
    free(missing);
}

bool hunt_run(const struct hunt *hunt, const struct hunt_listener *listener)
{
    struct campaign h = { .hunt = hunt,
                          .listener = listener,
                          .deadline = now() + hunt->seconds,
                          .lock = PTHREAD_MUTEX_INITIALIZER };
    atomic_bool *hung = allocate(hunt->survey->count, sizeof *hung);
    size_t count = (size_t)hunt->settings->jobs;
    pthread_t *threads = allocate(count, sizeof *threads);

    for (size_t d = 0; d < hunt->survey->count; d++)
        FOR_EACH_ROUTE(route, hunt->settings->plan.routes)
            add_target(&h, (struct hunted){ .device = &hunt->survey->devices[d],
                                            .route = route,
                                            .hung = &hung[d] });
    for (size_t i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, run_hunter, &h) != 0)
            fatal("cannot start %zu threads; lower --jobs", count);
    for (size_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);

    bool complete = conclude_hunt(&h);
    free(hung);
    free(threads);
    free(h.targets);
    free(h.seen);
    return complete;
}
