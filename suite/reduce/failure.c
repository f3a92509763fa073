#include "suite/reduce/failure.h"

#define ISOLATING_WORKERS 3

struct rerun until_failure(unsigned tries)
{
    return (struct rerun){ .tries = tries, .is_same = is_any_failure, .until = UNTIL_SAME };
}

bool needs_history(const struct failure *failure)
{
    return failure->earlier.count || failure->own_runs;
}

static struct request request_like(const struct failure *like, const struct job *job)
{
    return (struct request){ .job = job,
                             .launch_seconds = like->result.status == STATUS_TIMEOUT
                                                   ? HANG_SECONDS
                                                   : 4 * HANG_SECONDS + like->result.ms / 100,
                             .may_hang = hung_device(&like->result) };
}

/* Each of the tries is a whole round: the failure's history, and then the job. */
static struct reruns run_rounds(struct session *session, const struct failure *like,
                                const struct job *job, struct rerun how)
{
    struct request request = request_like(like, job);
    struct history earlier = like->earlier;

    for (size_t i = 0; i < earlier.count; i++)
        if (earlier.jobs[i].route == like->job.route)
            earlier.jobs[i].route = job->route;
    if (needs_history(like)) {
        request.after = &earlier;
        request.worker = NEW_WORKER;
        how.tries_a_worker = 1 + like->own_runs;
        how.tries *= how.tries_a_worker;
    }
    return run_again(session, request, how);
}

struct result run_like(struct session *session, const struct failure *like, const struct job *job)
{
    const unsigned tries =
        like->failed == like->tries ? 1 : MIN(3 * like->tries / like->failed, TRIES_FOR_RACE);

    return result_or_skip(run_rounds(session, like, job, until_failure(tries)).last, job);
}

/* The run at which the case first fails in a new worker, or 0. */
static unsigned first_failing_run(struct session *session, const struct failure *failure)
{
    struct request request = request_like(failure, &failure->job);

    request.worker = NEW_WORKER;
    struct reruns seen = run_again(session, request,
                                   (struct rerun){ .tries = TRIES_FOR_RACE,
                                                   .is_same = is_failure_like,
                                                   .like = &failure->result,
                                                   .until = UNTIL_SAME });
    answer_free(&seen.last);
    return seen.first_same;
}

void isolate(struct session *session, struct failure *failure, const struct history *before,
             double deadline)
{
    const unsigned first = first_failing_run(session, failure);

    /* If it first fails at a different run in each worker, it is flaky, and needs no history. */
    for (unsigned workers = 1; first != 1 && workers < ISOLATING_WORKERS; workers++)
        if (first_failing_run(session, failure) != first)
            return;
    if (first) {
        failure->own_runs = first - 1;
        return;
    }
    failure->earlier = *before;
    shorten_history(session, request_like(failure, &failure->job), &failure->result,
                    &failure->earlier, deadline);
}

/* The first try is the one in which the failure was seen. */
void measure_rate(struct session *session, struct failure *failure)
{
    const bool cheap = failure->result.status == STATUS_FAIL &&
                       failure->result.phase == PHASE_COMPARE && !needs_history(failure);
    const struct rerun how = { .tries = cheap ? 19 : 2,
                               .is_same = is_failure_like,
                               .like = &failure->result };
    struct reruns seen = { 0 };

    if (failure->result.status != STATUS_TIMEOUT)
        seen = run_rounds(session, failure, &failure->job, how);
    failure->tries = 1 + seen.tries / (1 + failure->own_runs);
    failure->failed = MIN(1 + seen.same, failure->tries);
    answer_free(&seen.last);
}

void failure_free(struct failure *failure)
{
    free(failure->job.forced.draws);
    result_free(&failure->result);
}
