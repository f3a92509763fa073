/* The supervisor's side of the protocol with one worker. It keeps the time of each phase, and turns
 * a worker's death into a result. */
#ifndef EXEC_DIALOGUE_H
#define EXEC_DIALOGUE_H

#include "suite/exec/contact.h"
#include "suite/exec/proxy.h"
#include "suite/exec/worker.h"

struct dialogue {
    const struct device *device;
    const struct settings *settings;
    struct contact contact;
    struct proxy proxy; /* during a case that needs one */
};

/* Starts a worker. If that cannot run a trivial kernel, it is gone and the result says why. */
bool dialogue_open(struct dialogue *d, const struct worker_setup *setup, struct result *result);
/* `given` may be NULL. `launch_seconds` is as for session_run. The worker may be gone afterwards.
 */
void dialogue_run(struct dialogue *d, const struct job *job, const struct test_case *given,
                  double launch_seconds, struct result *result);
/* Asks the worker to release everything and end. Returns NULL, or what went wrong, to be freed. */
char *dialogue_close(struct dialogue *d, bool *problem);

#endif
