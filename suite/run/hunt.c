#include "suite/run/hunt.h"

#include "suite/core/files.h"
#include "suite/core/random.h"
#include "suite/gen/generate.h"
#include "suite/gen/reduce.h"
#include "suite/run/interrupt.h"

#include <pthread.h>

/* The longest that a thread stays with one device while others wait for their turn. */
#define TURN_SECONDS 30.0
/* For kernels of the device of --screen, which are only to be seen to end. */
#define SCREEN_SECONDS 10.0

struct ground {
    const struct device *device;
    uint64_t next;
    bool given_up;
    atomic_bool hung;
};

struct party {
    const struct hunt *hunt;
    const struct hunt_listener *listener;
    double deadline;
    pthread_mutex_t lock; /* guards all that follows, and the listener */
    struct ground *grounds;
    size_t turn;
    uint64_t *seen; /* the keys of the findings */
    size_t seen_count;
    unsigned reducing;
    bool stopping;
};

bool hunt_seed(const struct hunt *hunt, uint64_t index, uint64_t *seed)
{
    const struct settings *s = hunt->settings;

    index = s->shard_count ? index * s->shard_count + s->shard - 1 : index;
    *seed = s->seed + index;
    return index < hunt->count;
}

static bool has_work(const struct party *p, const struct ground *ground, uint64_t *seed)
{
    return !p->stopping && !ground->given_up && !ground->hung && !interrupted() &&
           now() < p->deadline && hunt_seed(p->hunt, ground->next, seed);
}

static struct ground *next_ground(struct party *p)
{
    struct ground *ground = NULL;
    uint64_t seed;

    pthread_mutex_lock(&p->lock);
    for (size_t i = 0; !ground && i < p->hunt->survey->count; i++) {
        struct ground *next = &p->grounds[p->turn++ % p->hunt->survey->count];
        ground = has_work(p, next, &seed) ? next : NULL;
    }
    pthread_mutex_unlock(&p->lock);
    return ground;
}

static bool next_seed(struct party *p, struct ground *ground, uint64_t *seed)
{
    pthread_mutex_lock(&p->lock);
    bool found = has_work(p, ground, seed);
    ground->next += found;
    pthread_mutex_unlock(&p->lock);
    return found;
}

/* Takes the message. With `ground`, that device is given up. */
static void notify(struct party *p, struct ground *ground, char *message)
{
    pthread_mutex_lock(&p->lock);
    if (!ground || !ground->given_up)
        p->listener->notice(p->listener->data, message, ground);
    if (ground)
        ground->given_up = true;
    pthread_mutex_unlock(&p->lock);
    free(message);
}

/* Returns whether it was seen before. */
static bool look_up(struct party *p, uint64_t key, bool add)
{
    bool seen = false;

    pthread_mutex_lock(&p->lock);
    for (size_t i = 0; i < p->seen_count; i++)
        seen |= p->seen[i] == key;
    if (!seen && add)
        APPEND(p->seen, p->seen_count, key);
    pthread_mutex_unlock(&p->lock);
    return seen;
}

static uint64_t key_of(const struct device *device, const struct result *result, uint64_t kind)
{
    uint64_t hash =
        hash_string(hash_string(hash_string(0, device->platform), device->name), device->driver);

    return hash_number(hash_number(hash, result->status), kind) & UINT32_MAX;
}

static void count_reduction(struct party *p, bool begins)
{
    pthread_mutex_lock(&p->lock);
    p->reducing = begins ? p->reducing + 1 : p->reducing - 1;
    pthread_mutex_unlock(&p->lock);
}

static void name_result(struct result *result, uint64_t key)
{
    free(result->test);
    result->test = format_string("fuzz/%s-%08" PRIx64, status_names[result->status], key);
}

/* What the driver itself complains of tells findings apart before any reduction. */
static void investigate(struct party *p, struct lane *lane, const struct generated *kernel,
                        struct result *result)
{
    uint64_t complaint = complaint_of(result), key = key_of(lane->device, result, complaint);

    if (complaint && look_up(p, key, false)) {
        name_result(result, key);
        return;
    }
    p->listener->failing(p->listener->data, result);
    count_reduction(p, true);
    struct finding finding =
        triage(lane, kernel, result, MIN(now() + REDUCTION_SECONDS, p->deadline + GRACE_SECONDS));
    if (!finding.recurs && !interrupted())
        result_set(
            result, result->status,
            "%s\nIt did not fail so in a new worker: it comes and goes, or an earlier kernel "
            "did the harm.",
            result->message);
    if (finding.recurs) {
        key = complaint ? key : key_of(lane->device, result, tree_outline(finding.kernel->tree));
        name_result(result, key);
        name_result(&finding.result, key);
        snprintf(finding.kernel->name, sizeof finding.kernel->name, "%s", result->test);
        result_set(result, result->status, "%s\nReduced, as the finding %s, at local %s: %s",
                   result->message, base_name(result->test),
                   spell_local(&finding.kernel->shape).text, finding.result.message);
        if (!look_up(p, key, true))
            p->listener->finding(p->listener->data, lane, &finding, result->replay);
    }
    count_reduction(p, false);
    finding_free(&finding);
}

static void conclude(struct party *p, struct lane *lane, const struct generated *kernel,
                     struct result *result)
{
    char *options = replay_options(&lane->settings);

    result->device = copy_string(lane->device->id);
    result->replay = format_string("clcheck fuzz --device %s --seed %" PRIu64 " --count 1%s%s%s",
                                   result->device, result->seed, lane->screen ? " --screen " : "",
                                   lane->screen ? lane->screen->id : "", options);
    free(options);
    if (result->status == STATUS_SKIP && starts_with(result->message, INVALID_KERNEL)) {
        notify(p, NULL,
               format_string("a bug of clcheck, not of the driver: %s\n  replay: %s",
                             result->message, result->replay));
    }
    result->expected = !status_is_failure(result->status);
    if (!result->expected)
        investigate(p, lane, kernel, result);
    pthread_mutex_lock(&p->lock);
    p->listener->result(p->listener->data, result);
    p->stopping |= lane->settings.fail_fast && !result->expected;
    pthread_mutex_unlock(&p->lock);
}

static void report_hang(struct party *p, struct ground *ground, struct lane *lane)
{
    if (lane->hanger)
        notify(p, ground,
               format_string("device %s hung, and is given no more kernels. It ran:\n%s",
                             lane->device->id, lane->hanger));
    free(lane->hanger);
    lane->hanger = NULL;
}

static void try_seed(struct party *p, struct ground *ground, struct lane *lane, uint64_t seed)
{
    struct shape shape;
    struct tree *tree = generate(seed, lane->device, &shape);
    struct generated *kernel = generated_make(tree, &shape);
    struct result result;
    enum outcome outcome = lane_run(lane, kernel, seed, lane->screen ? SCREEN_SECONDS : 0, &result);

    if (outcome == OUTCOME_LOST)
        notify(p, ground,
               format_string("device %s%s is lost: it cannot run a trivial kernel: %s",
                             lane->device->id, lane->screen ? " or its screen" : "",
                             result.message));
    report_hang(p, ground, lane);
    if (outcome == OUTCOME_RESULT)
        conclude(p, lane, kernel, &result);
    report_hang(p, ground, lane);
    result_free(&result);
    generated_free(kernel);
}

static void tick(void *data)
{
    struct party *p = data;

    pthread_mutex_lock(&p->lock);
    p->listener->progress(p->listener->data, p->reducing);
    pthread_mutex_unlock(&p->lock);
}

static void *run_hunter(void *data)
{
    struct party *p = data;
    size_t devices = p->hunt->survey->count;
    double turn =
        devices > 1 ? MIN(p->hunt->seconds / (double)devices, TURN_SECONDS) : (double)INFINITY;

    for (struct ground *ground; (ground = next_ground(p));) {
        struct lane lane = { .device = ground->device,
                             .screen = ground->device->cpu ? NULL : p->hunt->screen,
                             .hung = &ground->hung,
                             .settings = *p->hunt->settings,
                             .tick = tick,
                             .data = p };
        uint64_t seed;

        for (double end = now() + turn; now() < end && next_seed(p, ground, &seed);)
            try_seed(p, ground, &lane, seed);
        lane_reset(&lane);
    }
    return NULL;
}

static bool conclude_hunt(struct party *p)
{
    bool complete = !interrupted() && !p->stopping;

    for (const struct ground *g = p->grounds; g < p->grounds + p->hunt->survey->count; g++) {
        uint64_t seed;
        bool left_out = !g->next && hunt_seed(p->hunt, 0, &seed);

        if (complete && left_out)
            notify(p, NULL,
                   format_string("time ran out before device %s had a turn", g->device->id));
        complete &= !g->given_up && !left_out;
    }
    return complete;
}

bool hunt_run(const struct hunt *hunt, const struct hunt_listener *listener)
{
    struct party p = { .hunt = hunt,
                       .listener = listener,
                       .deadline = now() + hunt->seconds,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .grounds = allocate(hunt->survey->count, sizeof *p.grounds) };
    size_t count = (size_t)hunt->settings->jobs;
    pthread_t *threads = allocate(count, sizeof *threads);

    for (size_t d = 0; d < hunt->survey->count; d++)
        p.grounds[d].device = &hunt->survey->devices[d];
    for (size_t i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, run_hunter, &p) != 0)
            fatal("cannot start %zu threads; lower --jobs", count);
    for (size_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);

    bool complete = conclude_hunt(&p);
    free(threads);
    free(p.grounds);
    free(p.seen);
    return complete;
}
