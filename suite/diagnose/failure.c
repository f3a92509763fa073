#include "suite/diagnose/failure.h"

#include "suite/base/interrupt.h"

#define ISOLATING_WORKERS 3

void remember_job(struct earlier_jobs *earlier, const struct test *test,
                  const struct result *result)
{
    if (!test || result->phase != PHASE_COMPARE ||
        (result->status != STATUS_PASS && result->status != STATUS_FAIL))
        return;
    if (earlier->count == MOST_EARLIER)
        memmove(earlier->jobs, earlier->jobs + 1, --earlier->count * sizeof *earlier->jobs);
    earlier->jobs[earlier->count++] = (struct job){ .test = test,
                                                    .request = request_for(&result->shape),
                                                    .seed = result->seed,
                                                    .route = result->route };
}

bool needs_history(const struct failure *failure)
{
    return failure->earlier.count || failure->own_runs;
}

enum outcome run_until_failure(struct session *session, const struct job *job, unsigned tries,
                               double launch_seconds, struct result *result)
{
    for (;; result_free(result)) {
        *result = (struct result){ 0 };
        enum outcome outcome =
            interrupted() ? OUTCOME_INTERRUPTED : session_run(session, job, launch_seconds, result);

        if (outcome != OUTCOME_RESULT || --tries == 0 || status_is_failure(result->status) ||
            result->status == STATUS_SKIP)
            return outcome;
    }
}

/* A case that could not be run says nothing about the failure. */
static struct result run_or_skip(struct session *session, const struct job *job, unsigned tries,
                                 double launch_seconds)
{
    struct result result;

    withhold_unless_result(run_until_failure(session, job, tries, launch_seconds, &result),
                           &result);
    return result;
}

static double launch_limit(const struct failure *like)
{
    return like->result.status == STATUS_TIMEOUT ? HANG_SECONDS
                                                 : 4 * HANG_SECONDS + like->result.ms / 100;
}

static struct result run_once_like(struct session *session, const struct failure *like,
                                   const struct job *job)
{
    if (needs_history(like))
        session_renew(session);
    for (size_t i = 0; i < like->earlier.count; i++) {
        struct job earlier = like->earlier.jobs[i];

        earlier.route = earlier.route == like->job.route ? job->route : earlier.route;
        struct result result = run_or_skip(session, &earlier, 1, 4 * HANG_SECONDS);
        result_free(&result);
    }
    return run_or_skip(session, job, 1 + like->own_runs, launch_limit(like));
}

struct result run_like(struct session *session, const struct failure *like, const struct job *job)
{
    unsigned tries =
        like->failed == like->tries ? 1 : MIN(3 * like->tries / like->failed, PATIENT_TRIES);

    for (;;) {
        struct result result = run_once_like(session, like, job);
        if (--tries == 0 || result.status != STATUS_PASS)
            return result;
        result_free(&result);
    }
}

static bool fails_again(struct session *session, const struct failure *failure)
{
    struct result result = run_once_like(session, failure, &failure->job);
    bool alike = fails_alike(&result, &failure->result);

    result_free(&result);
    return alike;
}

/* The run at which the case first fails in a new worker, or 0. */
static unsigned first_failing_run(struct session *session, const struct failure *failure)
{
    session_renew(session);
    for (unsigned run = 1; run <= PATIENT_TRIES && !interrupted(); run++)
        if (fails_again(session, failure))
            return run;
    return 0;
}

/* Leaves out ever shorter stretches. The last case stays, since the failure does not come alone. */
static void drop_needless_jobs(struct session *session, struct failure *failure, double deadline)
{
    struct earlier_jobs *e = &failure->earlier;

    for (size_t length = e->count / 2; length > 0; length /= 2) {
        for (size_t at = 0; at + length <= e->count && length < e->count && now() < deadline;) {
            const struct earlier_jobs whole = *e;

            e->count -= length;
            memmove(e->jobs + at, whole.jobs + at + length, (e->count - at) * sizeof *e->jobs);
            if (!fails_again(session, failure)) {
                *e = whole;
                at += length;
            }
        }
    }
}

void isolate(struct session *session, struct failure *failure, const struct earlier_jobs *before,
             double deadline)
{
    unsigned first = first_failing_run(session, failure);

    /* One that fails at another run in each worker comes and goes by itself. */
    for (unsigned workers = 1; first != 1 && workers < ISOLATING_WORKERS; workers++)
        if (first_failing_run(session, failure) != first)
            return;
    if (first) {
        failure->own_runs = first - 1;
        return;
    }
    failure->earlier = *before;
    if (before->count && fails_again(session, failure))
        drop_needless_jobs(session, failure, deadline);
    else
        failure->earlier.count = 0;
}

void measure_rate(struct session *session, struct failure *failure)
{
    bool cheap = failure->result.status == STATUS_FAIL && failure->result.phase == PHASE_COMPARE &&
                 !needs_history(failure);
    unsigned tries = cheap ? 20 : failure->result.status == STATUS_TIMEOUT ? 1 : 3;

    for (failure->failed = failure->tries = 1; failure->tries < tries; failure->tries++)
        failure->failed += fails_again(session, failure);
}

void failure_free(struct failure *failure)
{
    free(failure->job.forced.draws);
    result_free(&failure->result);
}
