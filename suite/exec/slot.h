/* What the supervisor shares with its threads. */
#ifndef EXEC_SLOT_H
#define EXEC_SLOT_H

#include "suite/exec/budget.h"
#include "suite/exec/excuse.h"
#include "suite/exec/pool.h"
#include "suite/exec/schedule.h"

/* What all slots share. */
struct supervisor {
    const struct plan *plan;
    const struct settings *settings;
    const struct listener *listener;
    size_t slot_count;
    struct schedule *schedule;
    struct excuses excuses;
    struct budget budget;
    atomic_bool *hung; /* for each device, as in a task's context */
    atomic_bool stopping;
    atomic_size_t results;
};

/* One thread, which takes a task at a time to its results. It has at most one worker. */
struct slot {
    struct supervisor *s;
    size_t number;
    struct session *session;
    const struct device *device; /* of the session */
    bool has_sound_work;         /* its worker has run a test that has no known failure */
    bool is_suspect;             /* the latest test may have damaged its worker */
    unsigned tests_rechecked;
};

/* ---- slot.c ---- */
/* Set once the task's test has hung its device. */
atomic_bool *hang_flag(const struct supervisor *s, const struct task *task);
/* The whole life of a thread. `supervisor` is the struct above. */
void run_slot(void *supervisor, size_t number);

#endif
