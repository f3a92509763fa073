/* A worker process, seen from the supervisor. It leads a process group of its own, and loads only
 * the driver that it is given. */
#ifndef WORKER_PROCESS_H
#define WORKER_PROCESS_H

#include "suite/base/group.h"
#include "suite/plan/settings.h"
#include "suite/worker/channel.h"

/* Where a worker finds its channel and the file for its output. */
enum { WORKER_SOCKET = 3, WORKER_OUTPUT = 4 };

struct process {
    pid_t id; /* 0 when there is none */
    struct channel channel;
    int output;
};

struct ending {
    enum { BY_EXIT, BY_SIGNAL, BY_DROPPED_LINK } how;
    int number;
};

enum wait_event { EVENT_MESSAGE, EVENT_ENDED, EVENT_TIMEOUT, EVENT_INTERRUPTED };

/* `library` may be NULL. */
void process_start(struct process *p, const char *library, const struct settings *settings);
/* Takes the reference. What the worker has printed is dropped before each case. */
void process_send(struct process *p, json_t *message);
/* With no limit, it does not wait, and EVENT_TIMEOUT means that nothing has happened. */
enum wait_event process_wait(struct process *p, struct countdown *limit, json_t **message);
/* Gives the worker `grace` seconds to end, then kills its group. `output`, if it is given, gets the
 * last that it printed. */
struct ending process_stop(struct process *p, double grace, char **output);
struct ending ending_of(struct group_ending ending);
/* By a signal that no fault raises. */
bool ended_from_outside(struct ending ending);
/* Such as "exited with status 3". */
struct spelling spell_ending(struct ending ending);

/* Makes the loader of this process open only this library. */
void load_only(const char *library);
/* Makes the variables that name directories for a driver hold from any working directory. */
void anchor_directory_variables(void);
/* The start of a shell line that runs a program with only this library, under the wrapper. */
void add_driver_prefix(struct text *command, const char *library, const struct settings *settings);

#endif
