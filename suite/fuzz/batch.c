#include "suite/fuzz/batch.h"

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

struct batch batch_copy(const struct batch *batch)
{
    struct batch copy = *batch;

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
    struct symptom a = symptom_of(result), b = symptom_of(like);
    bool same = same_string(a.words, b.words) && (!a.words || fails_alike(result, like));

    free(a.words);
    free(b.words);
    return same;
}

static struct batch without_run(const struct batch *batch, size_t first, size_t length,
                                bool keeps_subject)
{
    struct batch rest = { .count = 0 };

    for (size_t i = 0; i < batch->count; i++) {
        const bool is_subject = keeps_subject && i == batch->subject;

        if (is_subject)
            rest.subject = rest.count;
        if (is_subject || i < first || i >= first + length)
            rest.members[rest.count++] = batch->members[i];
    }
    return rest;
}

static bool still_fails(struct fuzzer *fuzzer, const struct batch *batch, const struct result *like)
{
    struct job job = generated_job(batch_join(batch), like->seed, fuzzer->route);

    job.build_only = failed_to_build(like);
    fuzzer_begin_program(fuzzer, batch->count);

    struct answer answer = fuzzer_run(fuzzer, &job, batch->count, SHORT_LAUNCH);
    const bool fails = answer.result && fails_like(answer.result, like);
    answer_free(&answer);
    return fails;
}

struct batch least_batch(struct fuzzer *fuzzer, const struct batch *batch,
                         const struct result *like)
{
    struct batch least = *batch;

    /* Each half that still hangs would cost a long wait, and a sound kernel alone costs little. */
    for (size_t i = 0; like->status == STATUS_TIMEOUT && failed_to_build(like) && i < least.count &&
                       least.count > 1 && !interrupted();
         i++) {
        const struct batch one = { { least.members[i] }, 1, 0 };

        if (still_fails(fuzzer, &one, like))
            least = one;
    }
    for (size_t length = least.count; length > 1 && !interrupted();) {
        length = (MIN(length, least.count) + 1) / 2;
        for (size_t first = 0; first < least.count && !interrupted();) {
            const struct batch rest = without_run(&least, first, length, !failed_to_build(like));

            if (rest.count && rest.count < least.count && still_fails(fuzzer, &rest, like))
                least = rest;
            else
                first += length;
        }
    }
    batch_join(&least);
    return least;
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
        struct answer answer = fuzzer_try(run->fuzzer, kernels[at], run->seed, run->timeout);
        const bool halts = !answer.result || *run->fuzzer->hung,
                   splits = !halts && failed_to_build(answer.result) && kernels[at]->company > 1,
                   stops = !halts && !splits && run->visit(run->data, at, answer.result);

        answer_free(&answer);
        if (halts || stops)
            return halts ? SIZE_MAX : at;
        if (splits) {
            refused = joined;
            joined = at;
        } else {
            at++;
        }
    }
    return count;
}
