/* One thread of the supervisor, which takes a task at a time to its results. */
#ifndef EXEC_SLOT_H
#define EXEC_SLOT_H

#include "suite/exec/excuse.h"
#include "suite/exec/schedule.h"
#include "suite/exec/supervisor.h"

#include <pthread.h>

/* What all slots share. */
struct supervisor {
    const struct plan *plan;
    const struct settings *settings;
    const struct listener *listener;
    struct schedule *schedule;
    struct excuses *excuses;
    atomic_bool *hung; /* for each device, as in a task's context */
    size_t slot_count;
    pthread_mutex_t lock; /* guards all that follows, and the listener */
    bool stopping;
    size_t results;
};

/* It has at most one worker. */
struct slot {
    struct supervisor *s;
    size_t number;
    pthread_t thread;
    struct session *session;
    const struct device *device; /* of the session */
    bool has_sound_work;         /* its worker has run a test that has no known failure */
    bool is_suspect;             /* the latest test may have damaged its worker */
    unsigned tests_rechecked;
};

/* Takes the message. */
void tell_listener(struct supervisor *s, const struct device *device, char *message,
                   unsigned flags);
/* The flags of a notice about a stale entry. */
unsigned staleness(const struct supervisor *s);
/* All routes of a driver end in one back end, so a test's tasks on one device share it. */
atomic_bool *hang_flag(const struct supervisor *s, const struct task *task);

void slot_run_task(struct slot *slot, const struct task *task);
void slot_close(struct slot *slot);

#endif
