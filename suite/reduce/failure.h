/* A failing case, with all that it takes to make it fail again. */
#ifndef REDUCE_FAILURE_H
#define REDUCE_FAILURE_H

#include "suite/exec/rerun.h"

/* How often a single case is run before it is taken to pass, since its failure may be a race. */
#define TRIES_FOR_RACE 30

struct failure {
    struct job job; /* it owns `forced.draws` */
    struct result result;
    unsigned failed, tries; /* how often the case failed when it was repeated */
    /* Where it fails only after other launches of its process: other cases, or runs of itself. */
    struct history earlier;
    unsigned own_runs;
};

/* For `run_again`: until any failure comes, but at most so often. */
struct rerun until_failure(unsigned tries);
bool needs_history(const struct failure *failure);
/* Runs a case near the failure, as often as its rate asks for, and after its history in a new
 * worker if it needs that. The answer is as `result_or_skip` gives it. */
struct result run_like(struct session *session, const struct failure *like, const struct job *job);
/* Finds out in new workers which of the cases before the failure it needs, if any. */
void isolate(struct session *session, struct failure *failure, const struct history *before,
             double deadline);
void measure_rate(struct session *session, struct failure *failure);
void failure_free(struct failure *failure);

/* ---- shrink.c ---- */
/* Makes a failing case as small as it goes while it fails in the same way. It lowers the shape and
 * the draws and has the body describe the case anew, so each case on the way is a valid one. */
struct shrinker {
    struct failure *failure;
    struct session *session;
    const struct user_input *user;
    double deadline;
    void (*progress)(const struct failure *failure);
};

/* Returns whether it finished before the deadline. */
bool shrink(struct shrinker *s);

#endif
