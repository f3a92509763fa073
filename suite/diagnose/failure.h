/* A failing case, with all that it takes to make it fail again. */
#ifndef DIAGNOSE_FAILURE_H
#define DIAGNOSE_FAILURE_H

#include "suite/exec/session.h"

/* For a single case, which may be a race. */
#define PATIENT_TRIES 30
#define MOST_EARLIER 32

/* Jobs with exact shapes, and no forced draws. */
struct earlier_jobs {
    struct job jobs[MOST_EARLIER];
    size_t count;
};

struct failure {
    struct job job; /* it owns `forced.draws` */
    struct result result;
    unsigned failed, tries; /* how often the case failed when it was repeated */
    /* Where it fails only after other launches of its process: other cases, or runs of itself. */
    struct earlier_jobs earlier;
    unsigned own_runs;
};

/* Adds the case if it ran to its end. The oldest makes room for it. */
void remember_job(struct earlier_jobs *earlier, const struct test *test,
                  const struct result *result);
bool needs_history(const struct failure *failure);

/* As session_run, again up to `tries` times while the case passes. */
enum outcome run_until_failure(struct session *session, const struct job *job, unsigned tries,
                               double launch_seconds, struct result *result);
/* Runs a case near the failure, as often as its rate asks for, and after its history in a new
 * worker if it needs that. After a signal, or if the device is lost, the case is skipped. */
struct result run_like(struct session *session, const struct failure *like, const struct job *job);
/* Finds out in new workers which of the cases before the failure it needs, if any. */
void isolate(struct session *session, struct failure *failure, const struct earlier_jobs *before,
             double deadline);
void measure_rate(struct session *session, struct failure *failure);
void failure_free(struct failure *failure);

#endif
