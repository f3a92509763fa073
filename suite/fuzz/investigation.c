/* From a kernel's failure to a cause, by the cheapest way that gives one. */
#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/fuzz/finding.h"
#include "suite/fuzz/recognition.h"
#include "suite/fuzz/stages.h"
#include "suite/plan/replay.h"

/* How long one finding may be reduced, and how long after the hunt's own time is up. */
#define REDUCTION_SECONDS 600
#define GRACE_SECONDS 120

void set_replay(const struct fuzzer *fuzzer, const struct batch *batch, struct result *result)
{
    uint64_t seeds[SEEDS_IN_BLOCK] = { batch->members[batch->subject].seed };
    size_t count = 1;

    for (size_t i = 0; i < batch->count; i++)
        if (i != batch->subject)
            seeds[count++] = batch->members[i].seed;
    /* An old bug is best seen without the earlier build, if the seed then gives the same case. */
    const struct fuzz_target *t = fuzzer->target;
    struct settings settings = *t->settings;
    if (result->known && draws_alike(t->device, t->drawn_for))
        settings.since = NULL;
    free(result->device);
    free(result->replay);
    result->device = copy_string(fuzzer->device->id);
    result->replay = fuzz_replay_line(&settings, result, fuzzer->target->screen, seeds, count);
}

/* Returns whether there is an entry. */
static bool attribute(struct result *result, const struct known_entry *entry)
{
    if (!entry)
        return false;
    free(result->test);
    result->test = copy_string(entry->name);
    result->expected = entry->where;
    result->known = entry->where ? copy_string(entry->reason) : NULL;
    return true;
}

static void add_finding(struct fuzzer *fuzzer, struct finding *finding,
                        const struct known_entry *entry, const struct constructs *needed,
                        struct result *original)
{
    const struct known_entry *like =
        recognise_by_constructs(&fuzzer->target->hints, needed, &finding->result);

    known_bugs_add(&fuzzer->target->avoided, entry);
    if (like) {
        original->remark =
            format_string("by its constructs, it may be a form of the known %s, at %s: %s",
                          like->name, like->where, like->reason);
        finding->result.remark = copy_string(original->remark);
    }
    attribute(&finding->result, entry);
    free(finding->result.device);
    finding->result.device = copy_string(original->device);
    free(finding->result.replay);
    finding->result.replay = copy_string(original->replay);
    publish_finding(fuzzer, finding, entry);
}

/* The time limit was too short for a kernel that is right. */
static void take_slow_pass(struct fuzzer *fuzzer, const struct result *pass, struct result *result)
{
    notify(fuzzer->hunt->listener, NULL, NOTICE_LASTING,
           "a kernel is right on device %s, but takes %.0f s\n  replay: %s", result->device,
           pass->ms / 1000, result->replay);
    fuzzer->target->slow = true;
    result_free(result);
    *result = result_copy(pass);
}

/* A true hang reduces to a small kernel that still hangs. Where that did not succeed, the compiler
 * may only be slow, also one that works at the launch. If so, the result becomes a pass. */
static bool ends_at_last(struct fuzzer *fuzzer, const struct finding *finding,
                         struct result *result)
{
    if (finding->result.status != STATUS_TIMEOUT || finding->reduced ||
        !may_launch(fuzzer->device, true) || interrupted())
        return false;
    fuzzer_reset(fuzzer);

    struct answer last AUTO(answer_free) =
        batch_run(fuzzer, &finding->batch, finding->result.seed, LONG_TIMEOUT, 1);
    const bool ends = answer_passes(&last);
    if (ends)
        take_slow_pass(fuzzer, last.result, result);
    return ends;
}

/* The reduced kernel may show a cause that could not be seen before, or one that another thread has
 * found meanwhile. */
static void reduce_to_cause(struct fuzzer *fuzzer, struct finding *finding, struct result *result)
{
    struct known_bugs *bugs = &fuzzer->target->bugs;
    struct constructs needed = { 0 };

    if (fuzzer->target->slow && ends_at_last(fuzzer, finding, result))
        return;
    if (!has_hung(fuzzer))
        finding_reduce(fuzzer, finding,
                       MIN(now() + REDUCTION_SECONDS, fuzzer->hunt->deadline + GRACE_SECONDS));
    if (ends_at_last(fuzzer, finding, result))
        return;
    if (!has_hung(fuzzer) && !interrupted())
        needed = needed_constructs(fuzzer, finding);
    const struct known_entry *known = recognise_by_symptom(fuzzer->target, &finding->result);
    known = known ? known : recognise_by_constructs(bugs, &needed, &finding->result);

    struct known_entry entry AUTO(entry_free) = entry_for(bugs, finding, &needed);
    struct generated *kernel = batch_join(&finding->batch);
    snprintf(kernel->name, sizeof kernel->name, "%s", entry.name);
    entry.witness = kernel_file_text(kernel, fuzzer->device, &fuzzer->hunt->settings->cases);
    known = known ? known : known_bugs_add(bugs, &entry);
    attribute(result, known ? known : &entry);
    result_restate(result, result->status, "%s\nReduced, as the finding %s, at local %s: %s",
                   result->message, base_name(result->test), spell_local(&kernel->shape).text,
                   finding->result.message);
    if (!known)
        add_finding(fuzzer, finding, &entry, &needed, result);
}

/* An earlier kernel may have damaged the worker, so only a new one can confirm a failure. Returns
 * whether the finding is of one that recurs. */
static bool confirm(struct fuzzer *fuzzer, const struct batch *batch, struct finding *finding,
                    struct reruns *other)
{
    if (has_hung(fuzzer) || finding_recurs(fuzzer, finding, other))
        return true;
    if (batch->count == 1 || interrupted())
        return false;
    batch_free(&finding->batch);
    finding->batch = batch_copy(batch);
    if (!finding_recurs(fuzzer, finding, other))
        return false;
    struct batch all AUTO(batch_free) = finding->batch,
                     least = least_batch(fuzzer, &all, &finding->result);
    finding->batch = batch_copy(&least);
    return true;
}

/* What is left of the kernel without the known causes is the better one to reduce. */
static const struct known_entry *try_cures(struct fuzzer *fuzzer, struct finding *finding)
{
    struct generated **kernel = &finding->batch.members[0].kernel, *rest = NULL;
    const struct known_entry *cause =
        has_hung(fuzzer) ? NULL : recognise_by_cure(fuzzer, *kernel, &finding->result, &rest);

    if (rest) {
        generated_free(*kernel);
        *kernel = rest;
    }
    return cause;
}

/* A failure that does not recur cannot be seen to be cured. It is put down only to a known finding
 * that comes and goes too, and only if the kernel has since been right every time. */
static const struct known_entry *explain_stray_failure(struct fuzzer *fuzzer,
                                                       const struct generated *kernel,
                                                       struct result *result,
                                                       const struct reruns *since)
{
    const struct constructs has = generated_constructs(kernel);

    result_remark(result, "It did not fail so in a new worker: it comes and goes, or an earlier "
                          "kernel did the harm.");
    result->may_also = since->others;
    FOR_EACH_BUG(b, &fuzzer->target->avoided)
        if (b->entry.flaky && !b->entry.is_old && since->others == 1U << STATUS_PASS &&
            constructs_are_among(&b->entry.needs, &has) && known_covers(&b->entry, result))
            return &b->entry;
    return NULL;
}

/* ---- With an earlier build ---- */

/* Returns whether the failure is to be looked into as a new one. */
static bool follow_age(struct fuzzer *fuzzer, const struct batch *batch, enum age age,
                       const char *why, struct result *result)
{
    if (age == AGE_OLD) {
        record_old_bug(fuzzer, batch, result);
    } else if (age == AGE_UNDECIDED) {
        free(result->test);
        result->test = copy_string(UNDECIDED_NAME);
        result->known =
            copy_string("it comes too seldom to show that the earlier build is free of it");
        result->expected = true;
    } else if (age == AGE_UNKNOWN) {
        result_restate(result, result->status,
                       "%s\nNothing shows that the earlier build has it too: %s", result->message,
                       why);
    }
    return age == AGE_NEW || age == AGE_UNKNOWN;
}

static enum age prove(struct fuzzer *fuzzer, struct finding *finding, struct result *result)
{
    char *why AUTO_FREE = NULL;
    struct trials trials;
    const enum age age = prove_regression(fuzzer, &finding->batch, &finding->result, &trials, &why);

    follow_age(fuzzer, &finding->batch, age, why, result);
    if (age == AGE_NEW) {
        char *account AUTO_FREE = regression_account(fuzzer, finding->trials = trials);

        finding->flaky |= trials.flaky;
        result_remark(result, account);
    }
    return age;
}

/* A failure that no new worker shows alone may still need the kernel's other launches. Returns as
 * `investigate`. */
static bool date_stray_failure(struct fuzzer *fuzzer, const struct batch *batch,
                               struct result *result)
{
    char *why AUTO_FREE = NULL;
    struct trials trials;
    const enum age age = batch->before_count
                             ? prove_regression(fuzzer, batch, result, &trials, &why)
                             : AGE_UNDECIDED;

    if (follow_age(fuzzer, batch, age, why, result) && age == AGE_NEW) {
        char *account AUTO_FREE = regression_account(fuzzer, trials);

        result_remark(result, "It does after the kernel's earlier launches, as in its replay.");
        result_remark(result, account);
    }
    return age != AGE_UNKNOWN || !interrupted();
}

/* ---- The whole ---- */

static void tell_failing(const struct fuzzer *fuzzer, const struct result *result)
{
    tell_listener(fuzzer->hunt->listener, (struct news){ CASE_FAILING, .result = result });
}

/* `doubtful` says that it must still be shown to be new. Returns as `investigate`. */
static bool look_closer(struct fuzzer *fuzzer, const struct batch *batch, struct finding *finding,
                        bool doubtful, struct result *result)
{
    struct reruns since = { 0 };
    const bool recurs = confirm(fuzzer, batch, finding, &since);
    struct answer last AUTO(answer_free) = since.last;

    if (!recurs && last.result && is_only_slow(result, last.result)) {
        take_slow_pass(fuzzer, last.result, result);
        return true;
    }
    if (!recurs) {
        if (!interrupted() &&
            !attribute(result,
                       explain_stray_failure(fuzzer, batch_subject(batch), result, &since)) &&
            doubtful && last.result && !has_hung(fuzzer))
            return date_stray_failure(fuzzer, batch, result);
        return !doubtful || !interrupted();
    }
    set_replay(fuzzer, &finding->batch, result);
    if (batch->count > 1 && finding->batch.count == 1 &&
        attribute(result, try_cures(fuzzer, finding)))
        return true;
    const enum age age = doubtful ? prove(fuzzer, finding, result) : AGE_NEW;
    if (age == AGE_OLD || age == AGE_UNDECIDED || (age == AGE_UNKNOWN && interrupted()))
        return age != AGE_UNKNOWN;
    if (doubtful)
        tell_failing(fuzzer, result);
    reduce_to_cause(fuzzer, finding, result);
    return true;
}

static bool find_cause(struct fuzzer *fuzzer, const struct batch *batch, struct result *result)
{
    const struct batch alone = subject_alone(batch);
    struct finding finding AUTO(finding_free) = { .batch = batch_copy(&alone),
                                                  .result = result_copy(result) };
    char *why AUTO_FREE = NULL;
    bool doubtful = false;

    if (fuzzer->target->earlier) {
        const enum age age = ask_earlier_build(fuzzer, &alone, result->seed, 1, &why);

        if (age == AGE_UNKNOWN && interrupted())
            return false;
        if (!follow_age(fuzzer, &alone, age, why, result))
            return true;
        doubtful = age == AGE_NEW;
    }
    if (attribute(result, recognise_by_symptom(fuzzer->target, result)))
        return true;
    if (!doubtful)
        tell_failing(fuzzer, result);
    if (batch->count == 1 && attribute(result, try_cures(fuzzer, &finding)))
        return true;
    fuzzer->hunt->reductions++;
    const bool counts = look_closer(fuzzer, batch, &finding, doubtful, result);
    fuzzer->hunt->reductions--;
    return counts;
}

bool investigate(struct fuzzer *fuzzer, const struct batch *batch, struct result *result)
{
    set_replay(fuzzer, batch, result);

    const bool counts = find_cause(fuzzer, batch, result);
    fuzzer_renew_if_damaged(fuzzer);
    return counts;
}
