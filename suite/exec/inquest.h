/* A second look, by running again, at what one run of a case cannot tell: whether a failure is the
 * case's own, whether it comes every time, and whether a known one is really gone. */
#ifndef EXEC_INQUEST_H
#define EXEC_INQUEST_H

#include "suite/exec/session.h"
#include "suite/plan/plan.h"

struct past_case;

/* A zeroed one has seen nothing. */
struct inquest {
    unsigned worker;        /* as session_worker */
    struct past_case *past; /* what that worker has run */
    size_t past_count;
    unsigned renewals; /* of the worker, only to see a failure again */

    const struct task *task;
    size_t smallest[STATUS_COUNT]; /* the items of its smallest failure that was run again */
    unsigned repeated;             /* how many of its failures were */
    bool flaky;
    bool hung; /* when it was run again, and not on a CPU: that must not happen twice */
};

/* A failure that was not the case's own. */
struct harm {
    char *message; /* NULL if there was none; to be freed */
    bool excused;  /* only known failures can have done it */
};

/* As session_run, and remembers the case. Sets the result's `expected` and `known`. */
enum outcome inquest_run(struct inquest *q, struct session *session, const struct task *task,
                         const struct planned_case *planned, struct result *result);
/* For the unexpected failure that `inquest_run` gave last. Where earlier cases are shown to have
 * done the harm, the result becomes that of the case alone. Nothing else changes its status. */
struct harm inquest_examine(struct inquest *q, struct session *session,
                            const struct planned_case *planned, struct result *result);
/* For a witness that has passed. If it fails in any of many more tries, that is its result. */
void inquest_insist(struct inquest *q, struct session *session, const struct planned_case *planned,
                    struct result *result);
/* Whether a wrong kernel has run in the present worker's memory. */
bool inquest_suspects_damage(const struct inquest *q, const struct session *session);
/* For when the session is closed. */
void inquest_clear(struct inquest *q);

#endif
