#include "suite/fuzz/triage.h"

#include "suite/base/interrupt.h"
#include "suite/reduce/sequence.h"
#include "suite/reduce/tree.h"

#define CONFIRMING_WORKERS 3
#define CONFIRMING_SECONDS 60
/* How often a candidate must fail again, in a reduction that insists. */
#define INSISTING_TRIES 4

bool is_only_slow(const struct result *first, const struct result *again)
{
    return first->status == STATUS_TIMEOUT && again->status == STATUS_PASS &&
           again->ms > FUZZ_TIMEOUT * 1000.0 / 2;
}

static bool is_same_or_slow(const struct result *result, const void *like)
{
    const struct result *first = like;

    return status_is_failure(result->status) ? fails_like(result, first)
                                             : is_only_slow(first, result);
}

bool finding_recurs(struct fuzzer *fuzzer, struct finding *finding, struct reruns *seen)
{
    const struct generated *subject = batch_join(&finding->batch);
    const struct job job = generated_job(subject, finding->result.seed, fuzzer->target->route);
    const unsigned launches = launches_for_a_race(subject);
    struct reruns own =
        fuzzer_repeat(fuzzer, (struct request){ &job, .worker = NEW_WORKER_AND_CACHE },
                      subject->batch_size, FULL_TIMEOUT,
                      (struct rerun){ CONFIRMING_WORKERS * launches, launches, CONFIRMING_SECONDS,
                                      is_same_or_slow, &finding->result, UNTIL_SAME });
    const bool recurs = own.last.result && fails_like(own.last.result, &finding->result);

    if (recurs) {
        result_free(&finding->result);
        finding->result = result_copy(own.last.result);
        finding->flaky |= own.tries > 1;
    }
    answer_free(seen ? &seen->last : &own.last);
    if (seen) {
        own.others |= seen->others;
        *seen = own;
    }
    return recurs;
}

/* The reduction of one kernel of the batch, beside the others as they are. */
struct reduction {
    struct kernel_run run;
    struct batch *batch;
    size_t member;
    struct constructs at_first;
    const struct result *like;
    struct result last; /* that failed alike */
    enum status worst;  /* the costliest that a candidate may still have */
    double deadline;
    bool is_regression;
    bool insists; /* or else a race can be reduced to a form that seldom shows it */
    struct generated *const *candidates; /* that are being run; NULL for the kernel as it is */
};

_Static_assert(STATUS_FAIL < STATUS_CRASH && STATUS_CRASH < STATUS_TIMEOUT, "by their cost");

static bool is_right_on_earlier_build(const struct reduction *q, size_t index)
{
    struct batch batch = *q->batch;

    batch.members[q->member].kernel = q->candidates[index];
    return ask_earlier_build(q->run.fuzzer, &batch, q->run.seed, q->run.launches, NULL) == AGE_NEW;
}

static bool fails_each_time(const struct reduction *q, size_t index)
{
    struct batch batch = *q->batch;
    bool fails = true;

    batch.members[q->member].kernel = q->candidates[index];
    for (unsigned i = 0; fails && i < INSISTING_TRIES; i++) {
        struct answer answer AUTO(answer_free) =
            batch_run(q->run.fuzzer, &batch, q->run.seed, q->run.timeout, q->run.launches);

        fails = answer.result && fails_like(answer.result, q->like);
    }
    return fails;
}

/* A crash costs a worker, and a hang some seconds too. So a reduction that has got away from either
 * does not go back. */
static bool note_failure(void *data, size_t index, const struct result *result)
{
    struct reduction *q = data;
    const bool alike = fails_like(result, q->like) && result->status <= q->worst &&
                       (!q->insists || !q->candidates || fails_each_time(q, index)) &&
                       (!q->is_regression || !q->candidates || is_right_on_earlier_build(q, index));

    if (alike) {
        result_free(&q->last);
        q->last = result_copy(result);
        q->worst = result->ms > HANG_SECONDS * 1000 ? q->worst : result->status;
    }
    return alike;
}

static size_t run_in_batch(struct reduction *q, struct generated *const *candidates, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct batch batch = *q->batch;

        if (!can_share_program(candidates[i], batch.members[q->member].kernel))
            continue;
        batch.members[q->member].kernel = candidates[i];

        struct answer answer AUTO(answer_free) =
            batch_run(q->run.fuzzer, &batch, q->run.seed, q->run.timeout, q->run.launches);
        const size_t found = !answer.result                      ? SIZE_MAX
                             : note_failure(q, i, answer.result) ? i
                                                                 : count;
        if (found != count)
            return found;
    }
    return count;
}

static struct judgement judge_candidates(void *data, struct generated *const *candidates,
                                         size_t count)
{
    struct reduction *q = data;
    struct generated *fair[MOST_CANDIDATES] = { 0 };
    size_t places[MOST_CANDIDATES], fair_count = 0;

    if (now() > q->deadline || has_hung(q->run.fuzzer))
        return (struct judgement){ count, true };
    for (size_t i = 0; i < count; i++) {
        const struct constructs has = generated_constructs(candidates[i]);

        places[fair_count] = i;
        fair[fair_count] = candidates[i];
        fair_count += q->is_regression || !known_bugs_expect_failure(
                                              &q->run.fuzzer->target->avoided, &has, &q->at_first);
    }
    q->candidates = fair;
    const size_t first = q->batch->count > 1 ? run_in_batch(q, fair, fair_count)
                                             : run_each(&q->run, fair, fair_count);
    q->candidates = NULL;
    return (struct judgement){ first < fair_count ? places[first] : count, first == SIZE_MAX };
}

/* Candidates can share a build only if the failure does not need its kernel to be alone. */
static bool shows_in_batch(struct reduction *q)
{
    struct generated *twins[] = { generated_copy(batch_subject(q->batch)),
                                  generated_copy(batch_subject(q->batch)) };
    const bool shows = run_each(&q->run, twins, COUNT(twins)) == 0 && twins[0]->batch_size > 1;

    generated_free(twins[0]);
    generated_free(twins[1]);
    return shows;
}

/* Returns whether it was finished. */
static bool reduce_batch(struct reduction *q)
{
    bool finished = true;

    for (size_t i = 0; finished && i < q->batch->count; i++) {
        struct generated **kernel =
            &q->batch->members[q->member = (q->batch->subject + i) % q->batch->count].kernel;

        q->at_first = generated_constructs(*kernel);
        struct generated *small = ((*kernel)->tree ? reduce_tree : reduce_sequence)(
            *kernel, judge_candidates, q, &finished);
        generated_free(*kernel);
        *kernel = small;
    }
    return finished;
}

/* Returns whether the finding has become what came of it. */
static bool try_reduction(struct reduction *q, struct finding *finding)
{
    struct finding small = { batch_copy(&finding->batch), result_copy(&finding->result),
                             finding->flaky, false, finding->trials };

    q->batch = &small.batch;
    /* A launch that takes long is given up before it shows its wrong value. */
    q->worst = q->like->ms > HANG_SECONDS * 1000 ? STATUS_TIMEOUT : q->like->status;
    small.reduced = reduce_batch(q);
    q->batch = &finding->batch;
    bool holds = finding_recurs(q->run.fuzzer, &small, NULL) &&
                 (!q->is_regression || prove_regression(q->run.fuzzer, &small.batch, &small.result,
                                                        &small.trials, NULL) == AGE_NEW);
    /* There is no time to confirm it, but the work is not thrown away. */
    if (!holds && interrupted() && q->last.test && q->last.status != STATUS_TIMEOUT) {
        result_free(&small.result);
        small.result = result_copy(&q->last);
        small.reduced = false;
        small.trials = finding->trials;
        holds = true;
    }
    finding_free(holds ? finding : &small);
    if (holds)
        *finding = small;
    return holds;
}

void finding_reduce(struct fuzzer *fuzzer, struct finding *finding, double deadline)
{
    struct result like AUTO(result_free) = result_copy(&finding->result);
    struct reduction q = {
        .run = { fuzzer, like.seed,
                 like.status == STATUS_TIMEOUT ? SHORT_LAUNCH_AND_BUILD : SHORT_LAUNCH, false,
                 note_failure, &q,
                 finding->flaky ? launches_for_a_race(batch_subject(&finding->batch)) : 1 },
        .batch = &finding->batch,
        .like = &like,
        .worst = STATUS_TIMEOUT,
        .deadline = deadline,
        .is_regression = finding->trials.count
    };

    q.run.apart = like.phase == PHASE_BUILD || finding->batch.count > 1 ||
                  !batch_subject(&finding->batch)->tree || !shows_in_batch(&q);
    if (!try_reduction(&q, finding) && !interrupted() && now() < deadline) {
        q.run.apart = q.insists = true;
        try_reduction(&q, finding);
    }
    batch_join(&finding->batch);
    result_free(&q.last);
}

void finding_free(struct finding *finding)
{
    batch_free(&finding->batch);
    result_free(&finding->result);
}
