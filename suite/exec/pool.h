/* The threads of a run or a hunt, and what they tell the reporter. */
#ifndef EXEC_POOL_H
#define EXEC_POOL_H

#include "suite/plan/plan.h"
#include "suite/plan/settings.h"

enum {
    NOTICE_PROBLEM = 1, /* it makes the exit status 1 */
    NOTICE_LASTING = 2, /* it follows from a result, so it still holds when the run is resumed */
    NOTICE_STALE = 4,   /* about a known failure that is gone */
};

/* What is not named for its kind is 0. The `task` of a result is NULL in a hunt. */
struct news {
    enum {
        TASK_BEGUN,    /* before the first case of `task` that reaches the device */
        TASK_DONE,     /* after its last result, also if the run stops within it */
        CASE_FAILING,  /* an unexpected `result`, before it is run again or reduced */
        CASE_DONE,     /* the final `result` */
        NOTICE,        /* a `message` with its `flags`, perhaps about one `device` */
        HUNT_PROGRESS, /* this process has hunted for `seconds`, and has `reductions` under way */
        FINDING_SEEN,  /* the `entry` of a finding on `device`, with its state */
        FINDING_DONE,  /* a new one: the `result` of its reduced `test`, and more in `message` */
    } kind;
    const struct task *task;
    const struct device *device;
    const struct test *test;
    const struct result *result;
    const struct known_entry *entry;
    const char *message;
    unsigned flags, reductions;
    double seconds;
};

struct listener {
    void (*hear)(void *data, const struct news *news); /* from any thread, also at the same time */
    void *data;
};

void tell_listener(const struct listener *listener, struct news news);
/* `device` may be NULL. */
PRINTF_LIKE(4)
void notify(const struct listener *listener, const struct device *device, unsigned flags,
            const char *format, ...);
/* The flags of a notice that the entry is stale. */
unsigned staleness(const struct known_entry *entry);

/* Calls `work` on so many threads at once, of which the caller is number 0, and waits for them. */
void run_on_threads(size_t count, void (*work)(void *data, size_t number), void *data);

/* ---- supervisor.c ---- */
/* Returns whether every case of the plan got its result. */
bool supervise(const struct plan *plan, const struct settings *settings,
               const struct listener *listener);

#endif
