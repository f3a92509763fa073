/* How a runner starts and drives a worker: as a process, within this process, or in a self-test by
 * a script. */
#ifndef EXEC_BACKEND_H
#define EXEC_BACKEND_H

#include "suite/worker/worker.h"

enum worker_state {
    WORKER_READY,       /* for another case */
    WORKER_GONE,        /* the result says why */
    WORKER_UNREACHABLE, /* its link has dropped; the result has only the last phase */
};

struct backend {
    /* Whatever the state, `worker` gets a handle that `stop` must release. The result is empty. */
    enum worker_state (*start)(void **worker, const struct worker_setup *setup,
                               const struct settings *settings, struct result *result);
    /* Fills in the result, which names the job. `given` and `launch_seconds` are the request's. */
    enum worker_state (*run)(void *worker, const struct job *job, const struct test_case *given,
                             double launch_seconds, struct result *result);
    /* Without `problem`, the worker is killed. With it, the worker is asked to release everything
     * and end. If that goes wrong, this returns what happened, to be freed, and sets whether it
     * should fail the run. */
    char *(*stop)(void *worker, bool *problem);
};

extern const struct backend process_backend, in_process_backend;

#endif
