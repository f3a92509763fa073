#include "suite/fuzz/batch.h"

#include "suite/base/bisect.h"
#include "suite/base/interrupt.h"
#include "suite/result/likely_cause.h"

struct generated *batch_subject(const struct batch *batch)
{
    return batch->members[batch->subject].kernel;
}

struct generated *batch_join(const struct batch *batch)
{
    struct generated *kernels[SEEDS_IN_BLOCK];

    for (size_t i = 0; i < batch->count; i++)
        kernels[i] = batch->members[i].kernel;
    generated_join(kernels, batch->count);
    return batch_subject(batch);
}

bool batch_admits(const struct batch *batch, struct generated *kernel, const struct device *device)
{
    struct generated *kernels[SEEDS_IN_BLOCK + 1] = { kernel };

    for (size_t i = 0; i < batch->count; i++)
        kernels[i + 1] = batch->members[i].kernel;
    return fit_one_program(kernels, batch->count + 1, device);
}

struct batch subject_alone(const struct batch *batch)
{
    return (struct batch){ { batch->members[batch->subject] }, .count = 1 };
}

struct answer batch_run(struct fuzzer *fuzzer, const struct batch *batch, uint64_t seed,
                        enum timeout timeout, unsigned launches)
{
    fuzzer_begin_program(fuzzer, batch->count);
    return fuzzer_try(fuzzer, batch_join(batch), seed, timeout, launches);
}

struct batch batch_copy(const struct batch *batch)
{
    struct batch copy = *batch;

    copy.before_count = 0;
    for (size_t i = 0; i < copy.count; i++)
        copy.members[i].kernel = generated_copy(batch->members[i].kernel);
    return copy;
}

void batch_free(struct batch *batch)
{
    for (; batch->count; batch->count--)
        generated_free(batch->members[batch->count - 1].kernel);
}

bool fails_like(const struct result *result, const struct result *like)
{
    if (!status_is_failure(result->status) || !status_is_failure(like->status))
        return like->cause == CAUSE_TOOLS && result->cause == CAUSE_TOOLS;
    struct symptom a AUTO_FREE = symptom_of(result), b AUTO_FREE = symptom_of(like);
    return same_string(a.words, b.words) && (!a.words || fails_alike(result, like));
}

bool is_failure_with_symptom(const struct result *result, const void *like)
{
    return fails_like(result, like);
}

/* A sequence gets fewer, since each run of it builds its program again. That is so that what a
 * driver keeps from earlier launches comes from that sequence alone. */
unsigned launches_for_a_race(const struct generated *g)
{
    return g->tree ? 40 : 5;
}

/* A search for the kernels that a failure needs in its program. */
struct batch_search {
    struct fuzzer *fuzzer;
    const struct batch *all;
    const struct result *like;
    subset subject; /* empty where that may go too */
    struct batch least;
};

static bool still_fails(subset members, void *data)
{
    struct batch_search *s = data;
    struct batch some = { .count = 0 };

    for (size_t i = 0; i < s->all->count; i++) {
        if (s->subject >> i & 1)
            some.subject = some.count;
        if ((members | s->subject) >> i & 1)
            some.members[some.count++] = s->all->members[i];
    }
    struct job job = generated_job(batch_join(&some), s->like->seed, s->fuzzer->target->route);
    job.build_only = failed_to_build(s->like);
    fuzzer_begin_program(s->fuzzer, some.count);

    struct answer answer AUTO(answer_free) =
        fuzzer_repeat(s->fuzzer, (struct request){ .job = &job }, some.count, SHORT_LAUNCH,
                      run_once)
            .last;
    const bool fails = answer.result && fails_like(answer.result, s->like);
    if (fails)
        s->least = some;
    return fails;
}

struct batch least_batch(struct fuzzer *fuzzer, const struct batch *batch,
                         const struct result *like)
{
    const subset subject = failed_to_build(like) ? 0 : (subset)1 << batch->subject;
    struct batch_search s = { fuzzer, batch, like, subject, *batch };

    /* Each half that still hangs would cost a long wait, and a sound kernel alone costs little. */
    if (like->status == STATUS_TIMEOUT && failed_to_build(like))
        for (size_t i = 0; i < batch->count && s.least.count > 1 && !interrupted(); i++)
            still_fails((subset)1 << i, &s);
    if (s.least.count > 1)
        bisect(FIRST_ITEMS(batch->count) & ~subject, still_fails, &s, (double)INFINITY);
    batch_join(&s.least);
    return s.least;
}

size_t run_each(const struct kernel_run *run, struct generated *const *kernels, size_t count)
{
    /* Up to `joined` they are in a program. Up to `refused` they were in one that did not build. */
    for (size_t at = 0, joined = 0, refused = run->apart ? count : 0; at < count;) {
        if (at == joined) {
            for (joined++; at >= refused && joined < count &&
                           fit_one_program(kernels + at, joined + 1 - at, run->fuzzer->device);)
                joined++;
            generated_join(kernels + at, joined - at);
            fuzzer_begin_program(run->fuzzer, joined - at);
        }
        struct answer answer AUTO(answer_free) =
            fuzzer_try(run->fuzzer, kernels[at], run->seed, run->timeout, run->launches);

        if (!answer.result || has_hung(run->fuzzer))
            return SIZE_MAX;
        if (failed_to_build(answer.result) && kernels[at]->batch_size > 1) {
            refused = joined;
            joined = at;
        } else if (run->visit(run->data, at++, answer.result)) {
            return at - 1;
        }
    }
    return count;
}
