/* From a kernel's failure to a cause, by the cheapest way that gives one. */
#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/fuzz/campaign.h"
#include "suite/fuzz/recognition.h"
#include "suite/plan/replay.h"

void set_replay(const struct fuzz_thread *thread, const struct batch *batch, struct result *result)
{
    uint64_t seeds[SEEDS_IN_BLOCK] = { batch->members[batch->subject].seed };
    size_t count = 1;

    for (size_t i = 0; i < batch->count; i++)
        if (i != batch->subject)
            seeds[count++] = batch->members[i].seed;
    free(result->device);
    free(result->replay);
    result->device = copy_string(thread->target->device->id);
    result->replay =
        fuzz_replay_line(thread->fuzzer.given, result, thread->fuzzer.screen, seeds, count);
}

static void attribute(struct result *result, const struct finding_entry *entry)
{
    free(result->test);
    result->test = copy_string(entry->name);
    result->expected = entry->where;
    result->known = entry->where ? copy_string(entry->reason) : NULL;
}

/* Another device or route may have a finding of the same name. */
static char *claim_directory(struct campaign *h, const char *name)
{
    if (!h->hunt->out)
        return NULL;
    pthread_mutex_lock(&h->lock);
    char *directory = unused_path(h->hunt->out, base_name(name));
    make_directory(directory);
    pthread_mutex_unlock(&h->lock);
    return directory;
}

static void publish(struct fuzz_thread *thread, struct finding *finding,
                    const struct finding_entry *entry, const struct result *original)
{
    struct campaign *h = thread->campaign;
    const struct device *device = thread->target->device;
    char *directory = claim_directory(h, entry->name);

    h->listener->entry(h->listener->data, device,
                       entry_to_json(entry, original->route, FINDING_NEW));
    attribute(&finding->result, entry);
    free(finding->result.replay);
    finding->result.replay = copy_string(original->replay);
    enum proof proof = directory
                           ? finding_write(finding, &thread->fuzzer, h->hunt->survey, directory)
                           : PROOF_UNTRIED;
    h->listener->finding(h->listener->data, device, finding, entry, directory, proof);
    free(directory);
}

/* The time limit was too short for a kernel that is right. */
static void take_slow_pass(struct fuzz_thread *thread, const struct result *pass,
                           struct result *result)
{
    notify(thread->campaign,
           format_string("a kernel is right on device %s, but takes %.0f s\n  replay: %s",
                         result->device, pass->ms / 1000, result->replay),
           NOTICE_LASTING);
    thread->target->slow = true;
    result_free(result);
    *result = result_copy(pass);
}

/* A true hang reduces to a small kernel that still hangs. Where that did not succeed, the compiler
 * may only be slow, also one that works at the launch. If so, the result becomes a pass. */
static bool ends_at_last(struct fuzz_thread *thread, const struct finding *finding,
                         struct result *result)
{
    if (finding->result.status != STATUS_TIMEOUT || finding->reduced ||
        !may_launch(thread->target->device, true) || interrupted())
        return false;
    fuzzer_reset(&thread->fuzzer);

    struct answer last = fuzzer_try(&thread->fuzzer, batch_join(&finding->batch),
                                    finding->result.seed, LONG_TIMEOUT);
    const bool ends = answer_passes(&last);
    if (ends)
        take_slow_pass(thread, last.result, result);
    answer_free(&last);
    return ends;
}

static const struct finding_entry *recognise_by_words(struct fuzz_target *target,
                                                      const struct result *failure)
{
    const struct finding_entry *own = recognise_by_symptom(&target->bugs, failure);

    return own ? own : recognise_by_symptom(&target->built_in, failure);
}

static void name_likely_cause(const struct fuzz_target *target, const struct constructs *needed,
                              struct finding *finding, struct result *result)
{
    const struct finding_entry *like = likely_entry(target->hints, needed, &finding->result);

    if (!like)
        return;
    result->remark = format_string("by its constructs, it may be a form of the known %s, at %s: %s",
                                   like->name, like->where, like->reason);
    finding->result.remark = copy_string(result->remark);
}

/* The reduced kernel may show a cause that could not be seen before, or one that another thread has
 * found meanwhile. */
static const struct finding_entry *reduce_to_cause(struct fuzz_thread *thread,
                                                   struct finding *finding, struct result *result)
{
    struct campaign *h = thread->campaign;
    struct known_bugs *bugs = &thread->target->bugs;
    struct constructs needed = { 0 };
    bool added = false;

    if (thread->target->slow && ends_at_last(thread, finding, result))
        return NULL;
    if (!*thread->fuzzer.hung)
        finding_reduce(&thread->fuzzer, &thread->target->avoided, finding,
                       MIN(now() + REDUCTION_SECONDS, h->deadline + GRACE_SECONDS));
    if (ends_at_last(thread, finding, result))
        return NULL;
    if (!*thread->fuzzer.hung && !interrupted())
        needed = needed_constructs(&thread->fuzzer, finding);
    const struct finding_entry *cause = recognise_by_words(thread->target, &finding->result);
    cause = cause ? cause : recognise_by_constructs(bugs, &needed, &finding->result);

    struct finding_entry entry = entry_for(bugs, finding, &needed);
    struct generated *kernel = batch_join(&finding->batch);
    snprintf(kernel->name, sizeof kernel->name, "%s", entry.name);
    entry.witness = kernel_file_text(kernel, thread->target->device, &thread->fuzzer.given->cases);
    cause = cause ? cause : known_bugs_add(bugs, &entry, &added);
    result_restate(result, result->status, "%s\nReduced, as the finding %s, at local %s: %s",
                   result->message, base_name(cause->name), spell_local(&kernel->shape).text,
                   finding->result.message);
    if (added) {
        known_bugs_add(&thread->target->avoided, cause, NULL);
        name_likely_cause(thread->target, &needed, finding, result);
        publish(thread, finding, cause, result);
    }
    entry_free(&entry);
    return cause;
}

/* An earlier kernel may have damaged the worker, so only a new one can confirm a failure. Returns
 * whether the finding is of one that recurs. */
static bool confirm(struct fuzz_thread *thread, const struct batch *batch, struct finding *finding,
                    struct reruns *other)
{
    struct fuzzer *fuzzer = &thread->fuzzer;

    if (*fuzzer->hung || finding_recurs(fuzzer, finding, other))
        return true;
    if (batch->count == 1 || interrupted())
        return false;
    batch_free(&finding->batch);
    finding->batch = batch_copy(batch);
    if (!finding_recurs(fuzzer, finding, other))
        return false;
    struct batch all = finding->batch, least = least_batch(fuzzer, &all, &finding->result);
    finding->batch = batch_copy(&least);
    batch_free(&all);
    return true;
}

/* What is left of the kernel without the known causes is the better one to reduce. */
static const struct finding_entry *try_cures(struct fuzz_thread *thread, struct finding *finding)
{
    struct generated **kernel = &finding->batch.members[0].kernel, *rest = NULL;
    const struct finding_entry *cause =
        *thread->fuzzer.hung ? NULL
                             : recognise_by_cure(&thread->target->bugs, &thread->fuzzer, *kernel,
                                                 &finding->result, &rest);

    if (rest) {
        generated_free(*kernel);
        *kernel = rest;
    }
    return cause;
}

/* A failure that does not recur cannot be seen to be cured. It is put down only to a finding that
 * comes and goes too, and only if the kernel has since been right every time. */
static const struct finding_entry *explain_stray_failure(struct fuzz_thread *thread,
                                                         const struct generated *kernel,
                                                         struct result *result,
                                                         const struct reruns *since)
{
    const struct constructs has = constructs_of(kernel->tree, &kernel->shape);

    result_remark(result, "It did not fail so in a new worker: it comes and goes, or an earlier "
                          "kernel did the harm.");
    result->may_also = since->others;
    FOR_EACH_BUG(e, &thread->target->avoided)
        if (e->flaky && since->others == 1U << STATUS_PASS &&
            constructs_are_among(&e->needs, &has) && entry_covers(e, result))
            return e;
    return NULL;
}

static const struct finding_entry *look_closer(struct fuzz_thread *thread,
                                               const struct batch *batch, struct finding *finding,
                                               struct result *result)
{
    const struct finding_entry *cause = NULL;
    struct reruns since = { 0 };

    if (confirm(thread, batch, finding, &since)) {
        set_replay(thread, &finding->batch, result);
        cause = batch->count > 1 && finding->batch.count == 1 ? try_cures(thread, finding) : NULL;
        cause = cause ? cause : reduce_to_cause(thread, finding, result);
    } else if (since.last.result && is_only_slow(result, since.last.result)) {
        take_slow_pass(thread, since.last.result, result);
    } else if (!interrupted()) {
        cause = explain_stray_failure(thread, batch_subject(batch), result, &since);
    }
    answer_free(&since.last);
    return cause;
}

void investigate(struct fuzz_thread *thread, const struct batch *batch, struct result *result)
{
    struct campaign *h = thread->campaign;
    const struct batch alone = { { batch->members[batch->subject] }, 1, 0 };
    struct finding finding = { .batch = batch_copy(&alone), .result = result_copy(result) };
    const struct finding_entry *cause = recognise_by_words(thread->target, result);

    set_replay(thread, batch, result);
    if (!cause)
        h->listener->failing(h->listener->data, result);
    if (!cause && batch->count == 1)
        cause = try_cures(thread, &finding);
    if (!cause) {
        h->reducing++;
        cause = look_closer(thread, batch, &finding, result);
        h->reducing--;
    }
    if (cause)
        attribute(result, cause);
    if (session_may_be_damaged(fuzzer_session(&thread->fuzzer)))
        session_renew(fuzzer_session(&thread->fuzzer));
    finding_free(&finding);
}
