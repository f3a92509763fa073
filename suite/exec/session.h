/* Runs cases on one device, one at a time, and survives whatever the driver does. It owns a worker,
 * which it starts when needed and replaces when that can no longer be trusted. */
#ifndef EXEC_SESSION_H
#define EXEC_SESSION_H

#include "suite/case/device.h"
#include "suite/exec/settings.h"

/* The limit on a launch once the case is known to hang. */
#define HANG_SECONDS 3.0

enum outcome {
    OUTCOME_RESULT,      /* the case has its status */
    OUTCOME_LOST,        /* the device cannot run a trivial kernel; the result's message says why */
    OUTCOME_INTERRUPTED, /* by a signal */
};

struct session;

/* Both must outlive the session. */
struct session *session_open(const struct device *device, const struct settings *settings);
/* `launch_seconds`, if above 0, shortens the time limit of the launch phase. The result is always
 * to be freed. */
enum outcome session_run(struct session *session, const struct job *job, double launch_seconds,
                         struct result *result);
/* Has the next case run in a new worker. */
void session_renew(struct session *session);
/* A number that tells the present worker from all before it; 0 if there is none. */
unsigned session_worker(const struct session *session);
/* With `problem`, the worker is asked to release everything and end. If that goes wrong, this
 * returns what happened, to be freed, and sets whether it should fail the run. Without, the worker
 * is killed. */
char *session_close(struct session *session, bool *problem);
const struct device *session_device(const struct session *session);

#endif
