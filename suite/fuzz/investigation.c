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
    free(result->device);
    free(result->replay);
    result->device = copy_string(fuzzer->device->id);
    result->replay =
        fuzz_replay_line(fuzzer->hunt->settings, result, fuzzer->target->screen, seeds, count);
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
        batch_run(fuzzer, &finding->batch, finding->result.seed, LONG_TIMEOUT);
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

/* A failure that does not recur cannot be seen to be cured. It is put down only to a finding that
 * comes and goes too, and only if the kernel has since been right every time. */
static const struct known_entry *explain_stray_failure(struct fuzzer *fuzzer,
                                                       const struct generated *kernel,
                                                       struct result *result,
                                                       const struct reruns *since)
{
    const struct constructs has = constructs_of(kernel->tree, &kernel->shape);

    result_remark(result, "It did not fail so in a new worker: it comes and goes, or an earlier "
                          "kernel did the harm.");
    result->may_also = since->others;
    FOR_EACH_BUG(b, &fuzzer->target->avoided)
        if (b->entry.flaky && since->others == 1U << STATUS_PASS &&
            constructs_are_among(&b->entry.needs, &has) && known_covers(&b->entry, result))
            return &b->entry;
    return NULL;
}

static void look_closer(struct fuzzer *fuzzer, const struct batch *batch, struct finding *finding,
                        struct result *result)
{
    struct reruns since = { 0 };

    fuzzer->hunt->reductions++;
    if (confirm(fuzzer, batch, finding, &since)) {
        const bool is_alone_now = batch->count > 1 && finding->batch.count == 1;

        set_replay(fuzzer, &finding->batch, result);
        if (!is_alone_now || !attribute(result, try_cures(fuzzer, finding)))
            reduce_to_cause(fuzzer, finding, result);
    } else if (since.last.result && is_only_slow(result, since.last.result)) {
        take_slow_pass(fuzzer, since.last.result, result);
    } else if (!interrupted()) {
        attribute(result, explain_stray_failure(fuzzer, batch_subject(batch), result, &since));
    }
    fuzzer->hunt->reductions--;
    answer_free(&since.last);
}

void investigate(struct fuzzer *fuzzer, const struct batch *batch, struct result *result)
{
    const struct batch alone = subject_alone(batch);
    struct finding finding AUTO(finding_free) = { .batch = batch_copy(&alone),
                                                  .result = result_copy(result) };

    set_replay(fuzzer, batch, result);
    if (!attribute(result, recognise_by_symptom(fuzzer->target, result))) {
        tell_listener(fuzzer->hunt->listener, (struct news){ CASE_FAILING, .result = result });
        if (batch->count > 1 || !attribute(result, try_cures(fuzzer, &finding)))
            look_closer(fuzzer, batch, &finding, result);
    }
    if (session_may_be_damaged(fuzzer_session(fuzzer)))
        session_renew(fuzzer_session(fuzzer));
}
