/* Takes jobs to their verdicts on one device. */
#ifndef EXEC_SESSION_H
#define EXEC_SESSION_H

#include "suite/exec/runner.h"

struct session;

/* Both must outlive the session. */
struct session *session_open(const struct device *device, const struct settings *settings);
/* As runner_run. The case of a job is also built apart from a kernel that does not build, compared
 * with the device of --against, and held to no more than the spec promises. */
struct answer session_run(struct session *session, const struct request *request);
/* With --against, gives the job's case the right answers that `session_run` holds it to. */
void session_complete_case(struct session *session, const struct job *job, struct test_case *c);
/* These five are as the runner's. */
const struct history *session_history(const struct session *session);
bool session_has_worker(const struct session *session);
bool session_may_be_damaged(const struct session *session);
void session_renew(struct session *session);
char *session_close(struct session *session, bool *problem);
const struct device *session_device(const struct session *session);

#endif
