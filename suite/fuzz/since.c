#include "suite/fuzz/since.h"

/* Suppose that both builds fail a trial with the same chance p. Then this build fails and the
 * earlier one passes, six times in a row, with a chance of at most 4^-6. And eleven failures come
 * before the earlier build's first with a chance of at most 2^-11. Together that is below 0.1%. */
#define FAILURES_IN_A_ROW 6
#define FAILURES_IN_ALL 11
/* The trials end once it fails in fewer than one of so many. */
#define TRIALS_A_FAILURE 5
/* Soundings end with so many passes or failures. One pass may be of a kernel that does nothing. */
#define SOUND_PASSES 3
#define SOUND_FAILURES 16

static struct reruns run_trial(struct fuzzer *fuzzer, const struct batch *batch, uint64_t seed,
                               enum worker_choice worker, enum timeout timeout, struct rerun how)
{
    const struct job job = generated_job(batch_join(batch), seed, fuzzer->target->route);

    fuzzer_begin_program(fuzzer, batch->count);
    for (size_t i = 0; i < batch->before_count; i++, worker = PRESENT_WORKER) {
        const struct job before = generated_job(batch->before[i], seed, job.route);
        struct answer answer AUTO(answer_free) =
            fuzzer_repeat(fuzzer, (struct request){ &before, .worker = worker }, batch->count,
                          timeout, run_once)
                .last;
    }
    return fuzzer_repeat(fuzzer, (struct request){ &job, .worker = worker }, batch->count, timeout,
                         how);
}

static bool has_verdict(const struct answer *answer, char **why)
{
    const bool has = answer_passes(answer) || answer_fails(answer);

    if (!has && why)
        *why = copy_string(answer->result ? answer->result->message : answer->reason);
    return has;
}

static enum age try_earlier(struct fuzzer *fuzzer, const struct batch *batch, uint64_t seed,
                            enum worker_choice worker, unsigned launches, char **why)
{
    struct fuzzer *earlier = fuzzer_of_earlier_build(fuzzer);
    struct answer answer AUTO(answer_free) =
        run_trial(earlier, batch, seed, worker, FULL_TIMEOUT,
                  (struct rerun){ launches, .is_same = is_any_failure, .until = UNTIL_SAME })
            .last;

    if (answer.obstacle == DEVICE_LOST && !atomic_exchange(&fuzzer->target->given_up, true))
        notify(fuzzer->hunt->listener, NULL, NOTICE_PROBLEM,
               "the earlier build of device %s is lost: %s", fuzzer->device->id, answer.reason);
    fuzzer_renew_if_damaged(earlier);
    return !has_verdict(&answer, why) ? AGE_UNKNOWN : answer_fails(&answer) ? AGE_OLD : AGE_NEW;
}

enum age ask_earlier_build(struct fuzzer *fuzzer, const struct batch *batch, uint64_t seed,
                           unsigned launches, char **why)
{
    struct batch own AUTO(batch_free) = batch_copy(batch);

    return try_earlier(fuzzer, &own, seed, PRESENT_WORKER, launches, why);
}

void sound_earlier_build(struct fuzzer *fuzzer, const struct batch *batch, uint64_t seed)
{
    struct fuzz_target *earlier = fuzzer->target->earlier;
    const enum case_kind kind = batch_subject(batch)->tree ? KERNELS : SEQUENCES;

    if (earlier->passed[kind] >= SOUND_PASSES || earlier->excused[kind] >= SOUND_FAILURES)
        return;
    const enum age age = ask_earlier_build(fuzzer, batch, seed, 1, NULL);
    earlier->passed[kind] += age == AGE_NEW;
    earlier->excused[kind] += age == AGE_OLD;
}

/* The earlier build's trials are made up whenever this one has failed. */
enum age prove_regression(struct fuzzer *fuzzer, const struct batch *batch,
                          const struct result *like, struct trials *trials, char **why)
{
    const unsigned launches = launches_for_a_race(batch_subject(batch));
    const enum timeout timeout = like->status == STATUS_TIMEOUT ? SHORT_LAUNCH : FULL_TIMEOUT;
    unsigned of_earlier = 0;

    *trials = (struct trials){ 0 };
    while (trials->failures <
           (trials->failures == trials->count ? FAILURES_IN_A_ROW : FAILURES_IN_ALL)) {
        if (trials->count == TRIALS_A_FAILURE * (trials->failures + 1))
            return AGE_UNDECIDED;
        struct reruns seen =
            run_trial(fuzzer, batch, like->seed, NEW_WORKER_AND_CACHE, timeout,
                      (struct rerun){ launches, 0, 0, is_failure_with_symptom, like, UNTIL_SAME });
        const bool ran = has_verdict(&seen.last, why);

        answer_free(&seen.last);
        if (!ran)
            return AGE_UNKNOWN;
        trials->count++;
        trials->failures += seen.same;
        trials->flaky |= seen.first_same != 1;
        for (; seen.same && of_earlier < trials->count; of_earlier++) {
            const enum age age =
                try_earlier(fuzzer, batch, like->seed, NEW_WORKER_AND_CACHE, launches, why);

            if (age != AGE_NEW)
                return age;
        }
    }
    return AGE_NEW;
}

char *regression_account(const struct fuzzer *fuzzer, struct trials trials)
{
    char *name AUTO_FREE = driver_name(fuzzer->target->earlier->device);

    return format_string("It is a regression since %s: this build fails it in %u of %u new "
                         "processes, and the earlier build%s in none of as many (confidence %s).",
                         name, trials.failures, trials.count,
                         fuzzer->target->settings->wrapper ? ", which has no wrapper," : "",
                         CONFIDENCE);
}
