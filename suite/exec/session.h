/* Takes jobs to their verdicts on one device. */
#ifndef EXEC_SESSION_H
#define EXEC_SESSION_H

#include "suite/exec/runner.h"

/* The limit on a launch once the case is known to hang. */
#define HANG_SECONDS 3.0

struct session;

/* Both must outlive the session. */
struct session *session_open(const struct device *device, const struct settings *settings);
/* `launch_seconds`, if above 0, shortens the time limit of the launch phase. The result is always
 * to be freed. */
enum outcome session_run(struct session *session, const struct job *job, double launch_seconds,
                         struct result *result);
/* With --against, gives the job's case the right answers that `session_run` holds it to. */
void session_complete_case(struct session *session, const struct job *job, struct test_case *c);
/* These three are as the runner's. */
void session_renew(struct session *session);
unsigned session_worker(const struct session *session);
char *session_close(struct session *session, bool *problem);
const struct device *session_device(const struct session *session);

#endif
