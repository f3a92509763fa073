/* A failure that the earlier build has too. It is sorted by its likely cause, and makes no hunt
 * red.
 */
#include "suite/base/interrupt.h"
#include "suite/base/random.h"
#include "suite/fuzz/finding.h"
#include "suite/fuzz/recognition.h"
#include "suite/fuzz/stages.h"
#include "suite/result/likely_cause.h"

/* Of the time of all the hunt's workers. */
#define SHARE_OF_REDUCTION 0.1
#define LEAST_SECONDS 8
#define MOST_SECONDS 90

static char *name_by(const char *words)
{
    return format_string(OLD_BUG_PREFIX "%08" PRIx64, hash_string(0, words) & UINT32_MAX);
}

/* Sets them aside, so that other threads cannot spend them too. 0 if too few are left. */
static double take_seconds(struct hunt *hunt)
{
    const double whole =
        isinf(hunt->seconds) || hunt->count < UINT64_MAX ? now() - hunt->began : hunt->seconds;

    pthread_mutex_lock(&hunt->lock);
    const double left = SHARE_OF_REDUCTION * whole * (double)hunt->settings->jobs -
                        hunt->seconds_on_old_bugs,
                 most = MIN(MIN(left, hunt->deadline - now()), MOST_SECONDS),
                 taken = most < LEAST_SECONDS ? 0 : most;
    hunt->seconds_on_old_bugs += taken;
    pthread_mutex_unlock(&hunt->lock);
    return taken;
}

static void settle_seconds(struct hunt *hunt, double deadline)
{
    pthread_mutex_lock(&hunt->lock);
    hunt->seconds_on_old_bugs += now() - deadline;
    pthread_mutex_unlock(&hunt->lock);
}

static void add_entry(struct fuzzer *fuzzer, const struct finding *finding,
                      struct known_entry *entry)
{
    struct fuzz_target *target = fuzzer->target;
    char *needs AUTO_FREE = constructs_spell(&entry->needs), *reason AUTO_FREE = entry->reason,
                *name AUTO_FREE = entry->name;
    struct generated *kernel = batch_join(&finding->batch);

    entry->name = name_by(entry->says ? entry->says : name);
    entry->reason = format_string("%s; a form that is %s has %s", reason,
                                  finding->reduced ? "reduced" : "partly reduced", needs);
    entry->state = FINDING_KNOWN;
    entry->is_old = true;
    snprintf(kernel->name, sizeof kernel->name, "%s", entry->name);
    entry->witness = kernel_file_text(kernel, fuzzer->device, &fuzzer->hunt->settings->cases);
    if (known_bugs_add(&target->old_bugs, entry))
        return;
    known_bugs_add(&target->avoided, entry);
    tell_listener(fuzzer->hunt->listener,
                  (struct news){ FINDING_SEEN, .device = fuzzer->device, .entry = entry });
}

/* Returns whether there was time, and the failure came again. */
static bool reduce_to_entry(struct fuzzer *fuzzer, const struct batch *batch,
                            const struct result *result, struct known_entry *entry)
{
    /* A hang would use up the time with its first candidates. */
    const double seconds = result->status == STATUS_TIMEOUT ? 0 : take_seconds(fuzzer->hunt),
                 deadline = now() + seconds;
    const struct batch alone = subject_alone(batch);
    struct finding finding AUTO(finding_free) = { .batch = batch_copy(&alone),
                                                  .result = result_copy(result) };

    if (seconds == 0)
        return false;
    fuzzer->hunt->reductions++;
    finding_reduce(fuzzer, &finding, deadline);
    const bool shrank =
        !interrupted() && !has_hung(fuzzer) &&
        generated_size(batch_subject(&finding.batch)) < generated_size(batch_subject(batch));
    if (shrank) {
        const struct constructs needed = finding.reduced
                                             ? needed_constructs(fuzzer, &finding)
                                             : generated_constructs(batch_subject(&finding.batch));

        *entry = entry_for(&fuzzer->target->old_bugs, &finding, &needed);
        add_entry(fuzzer, &finding, entry);
    }
    fuzzer->hunt->reductions--;
    settle_seconds(fuzzer->hunt, deadline);
    return shrank;
}

/* By what the driver says; or else by the constructs of the whole case, which is a guess. */
static const struct known_entry *likely_entry(const struct known_bugs *bugs,
                                              const struct generated *g,
                                              const struct result *result, const char *words)
{
    const struct constructs has = generated_constructs(g);

    FOR_EACH_BUG(b, bugs)
        if (words && same_string(b->entry.says, words))
            return &b->entry;
    return words ? NULL : recognise_by_constructs(bugs, &has, result);
}

void record_old_bug(struct fuzzer *fuzzer, const struct batch *batch, struct result *result)
{
    const struct generated *g = batch_subject(batch);
    char *words AUTO_FREE = symptom_of(result).words;
    const struct known_entry *like = likely_entry(&fuzzer->target->old_bugs, g, result, words);
    struct known_entry own AUTO(entry_free) = { 0 };
    const char *cause = words     ? words
                        : g->tree ? "a kernel goes wrong, and was not reduced"
                                  : "a sequence goes wrong, and was not reduced";

    if (!like && reduce_to_entry(fuzzer, batch, result, &own))
        like = &own;
    free(result->test);
    result->test = like ? copy_string(like->name) : name_by(cause);
    result->known = format_string("the earlier build fails too: %s", like ? like->reason : cause);
    result->expected = true;
    set_replay(fuzzer, batch, result);
}
