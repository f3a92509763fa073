/* The one way to ask for a case to be run, and the one kind of answer. */
#ifndef EXEC_REQUEST_H
#define EXEC_REQUEST_H

#include "suite/result/history.h"

#include <stdatomic.h>

/* The limit on a launch once the case is known to hang. */
#define HANG_SECONDS 3.0

enum worker_choice {
    PRESENT_WORKER,
    NEW_WORKER,
    NEW_WORKER_AND_CACHE, /* an empty kernel cache, which lasts as long as the worker */
};

struct request {
    const struct job *job;
    const struct test_case *given; /* the job's case, if it is at hand */
    const struct history
        *after; /* cases to run first, or NULL; only a death among them is reported */
    enum worker_choice worker;
    double launch_seconds; /* above 0 for a shorter limit on the launch */
    bool may_hang;         /* it is like a case that has hung, here or on another device */
    /* Set by a hang that the device must not have again. Every request that shares it then counts
     * as `may_hang`. With NULL, all such requests to one runner share one. */
    atomic_bool *hung;
};

/* Why a case has no result. */
enum obstacle {
    NO_OBSTACLE,
    LINK_DROPPED, /* that of --remote did, twice within the case */
    DEVICE_LOST,  /* it cannot be reached, or cannot run a trivial kernel */
    INTERRUPTED,  /* by a signal */
    MIGHT_HANG,   /* it was not launched, by the rule of `may_launch` */
};

/* It has either a result, or an obstacle and a reason. */
struct answer {
    struct result *result;
    enum obstacle obstacle;
    char *reason;
};

/* Takes the result. */
struct answer answer_with(struct result result);
/* Takes the reason. */
struct answer no_answer(enum obstacle obstacle, char *reason);
/* The answer after a signal. */
struct answer interruption(void);
bool answer_passes(const struct answer *answer);
bool answer_fails(const struct answer *answer);
/* Takes the answer. An obstacle becomes a skip, which makes a run that records it incomplete. */
struct result result_or_skip(struct answer answer, const struct job *job);
void answer_free(struct answer *answer);

#endif
