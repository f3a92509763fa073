/* Carries out a plan on several workers at once. It never calls OpenCL. */
#ifndef EXEC_SUPERVISOR_H
#define EXEC_SUPERVISOR_H

#include "suite/plan/plan.h"
#include "suite/plan/settings.h"

enum {
    NOTICE_PROBLEM = 1, /* it makes the exit status 1 */
    NOTICE_LASTING = 2, /* it follows from a result, so it still holds when the run is resumed */
    NOTICE_STALE = 4,   /* about a known failure that is gone */
};

/* Called one at a time, from any thread. */
struct listener {
    /* Before the first case of a task that reaches the device. */
    void (*start)(void *data, const struct task *task);
    /* An unexpected failure, as soon as it is seen. Its `result` follows once it has been run
     * again.
     */
    void (*failing)(void *data, const struct task *task, const struct result *result);
    void (*result)(void *data, const struct task *task, const struct result *result);
    /* After the task's last result, also if the run stops within it. */
    void (*task_done)(void *data, const struct task *task);
    /* About no one case. `device` may be NULL. */
    void (*notice)(void *data, const struct device *device, const char *message, unsigned flags);
    void *data;
};

/* Returns whether every case of the plan got its result. */
bool supervise(const struct plan *plan, const struct settings *settings,
               const struct listener *listener);

#endif
