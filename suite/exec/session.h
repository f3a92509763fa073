/* Takes jobs to their verdicts on one device. */
#ifndef EXEC_SESSION_H
#define EXEC_SESSION_H

#include "suite/exec/runner.h"

struct session;
struct peer;
struct oclgrind;

/* What a session asks of other devices, for the user's own kernels. The device of --against is the
 * peer, and Oclgrind checks a kernel that has failed. suite/compare implements and describes both.
 */
struct second_opinions {
    struct peer *(*open_peer)(const struct device *tested, const struct settings *settings);
    void (*compare)(struct peer *peer, const struct job *job, const json_t *outputs,
                    struct result *result);
    void (*complete)(struct peer *peer, const struct job *job, struct test_case *c);
    void (*close_peer)(struct peer *peer);

    struct oclgrind *(*open_oclgrind)(const struct settings *settings);
    void (*cast_doubt)(struct oclgrind *o, const struct device *tested, const struct job *job,
                       struct result *result);
    void (*close_oclgrind)(struct oclgrind *o);
};

/* Both must outlive the session. */
struct session *session_open(const struct device *device, const struct settings *settings);
/* As runner_run. The case of a job is also built apart from a kernel that does not build, compared
 * with the device of --against, and held to no more than the spec promises. */
struct answer session_run(struct session *session, const struct request *request);
/* The last step of `session_run`, for the results of a batch's members. */
void session_conclude(const struct session *session, const struct job *job, struct result *result);
/* With --against, gives the job's case the right answers that `session_run` holds it to. */
void session_complete_case(struct session *session, const struct job *job, struct test_case *c);
/* For a user's kernel that has failed, or whose outputs vary: sets `doubt` or `checked`. */
void session_cast_doubt(struct session *session, const struct job *job, struct result *result);
/* What the worker of the latest case had run before that one. */
const struct history *session_history(const struct session *session);
/* Which case of its batch the latest request had come to. */
size_t session_latest_member(const struct session *session);
/* These four are as the runner's. */
bool session_has_worker(const struct session *session);
bool session_may_be_damaged(const struct session *session);
void session_renew(struct session *session);
char *session_close(struct session *session, bool *problem);
const struct device *session_device(const struct session *session);

#endif
