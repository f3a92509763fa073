/* Decides whether a known failure excuses a result. That takes evidence from this very run: a
 * witness of the entry fails, or for a flaky entry the failure goes away. Any thread may call. */
#ifndef EXEC_EXCUSE_H
#define EXEC_EXCUSE_H

#include "suite/exec/session.h"
#include "suite/plan/plan.h"

#include <pthread.h>

/* What the run has shown of its entries so far. The owner frees `records`. */
struct excuses {
    const struct plan *plan;
    pthread_mutex_t lock;
    struct evidence_of_entry *records;
    size_t count;
};

/* Where a task's cases run. */
struct task_context {
    struct excuses *excuses;
    struct session *session;
    const struct task *task;
    atomic_bool *hung; /* for each test of the catalogue, the flag of its requests */
};

/* Runs the entry's witnesses in their order, many times if need be, and returns the first failure
 * or else the last answer. `stale` is set if they pass every time. */
struct answer run_witnesses(const struct task_context *context, const struct known_entry *entry,
                            enum worker_choice worker, bool *stale);
/* For a failure that the request has had after these `earlier` cases of its worker: sets `expected`
 * and `known`, and returns the entry. If none counts, it returns NULL, and `remark` tells of those
 * that came near. */
const struct known_entry *excuse(const struct task_context *context, struct request request,
                                 const struct history *earlier, struct result *failure);

#endif
