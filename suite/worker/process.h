/* A worker process, seen from the supervisor. It leads a process group of its own, and loads only
 * the driver that it is given. */
#ifndef WORKER_PROCESS_H
#define WORKER_PROCESS_H

#include "suite/base/group.h"
#include "suite/base/record.h"
#include "suite/case/shape.h"
#include "suite/worker/channel.h"

/* Where a worker finds its channel and the file for its output. */
enum { WORKER_SOCKET = 3, WORKER_OUTPUT = 4 };

struct process {
    pid_t id; /* 0 when there is none */
    struct channel channel;
    int output;
};

/* How a program that calls a driver is started. Each string may be NULL. */
struct driver_environment {
    const char *library; /* the only one that the loader is to open */
    const char *wrapper, *cache_directory;
};

extern const struct field driver_environment_fields[];

enum wait_event { EVENT_MESSAGE, EVENT_ENDED, EVENT_TIMEOUT, EVENT_INTERRUPTED };

void process_start(struct process *p, const struct driver_environment *environment);
/* Takes the reference. What the worker has printed is dropped before each case. */
void process_send(struct process *p, json_t *message);
/* With no limit, it does not wait, and EVENT_TIMEOUT means that nothing has happened. */
enum wait_event process_wait(struct process *p, struct countdown *limit, json_t **message);
/* Gives the worker `grace` seconds to end, then kills its group. `output`, if it is given, gets the
 * last that it printed. */
struct group_ending process_stop(struct process *p, double grace, char **output);
/* By a signal that no fault raises. */
bool ended_from_outside(struct group_ending ending);
/* Such as "exited with status 3". */
struct spelling spell_ending(struct group_ending ending);

/* Makes the loader of this process open only this library. */
void load_only(const char *library);
/* Makes the variables that name directories for a driver hold from any working directory. */
void anchor_directory_variables(void);
/* The start of a shell line that runs a program in this environment. */
void add_driver_prefix(struct text *command, const struct driver_environment *environment);

#endif
