/* Makes a failing case as small as it goes while it fails in the same way. It lowers the shape and
 * the draws and has the body describe the case anew, so each case on the way is a valid one. */
#ifndef DIAGNOSE_SHRINK_H
#define DIAGNOSE_SHRINK_H

#include "suite/exec/session.h"

struct failure {
    struct job job; /* it owns `forced.draws` */
    struct result result;
    unsigned failed, tries; /* how often the case failed when it was repeated */
};

struct shrinker {
    struct session *session;
    const struct user_input *user;
    double deadline;
    void (*progress)(const struct failure *failure);
};

/* The limit on a launch once the case is known to hang. */
#define HANG_SECONDS 3.0

/* As session_run, again up to `tries` times while the case passes. */
enum outcome run_until_failure(struct session *session, const struct job *job, unsigned tries,
                               double launch_seconds, struct result *result);
/* Runs a case near the failure, as often as its rate asks for. After a signal, or if the device
 * is lost, the case is skipped. */
struct result run_like(struct session *session, const struct failure *like, const struct job *job);
bool fails_alike(const struct result *a, const struct result *b);
void measure_rate(struct session *session, struct failure *failure);
/* Returns whether it finished before the deadline. */
bool shrink(const struct shrinker *s, struct failure *failure);
void failure_free(struct failure *failure);

#endif
