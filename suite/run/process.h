/* A worker process, seen from the supervisor. It leads a process group of its own, and loads only
 * the driver that it is given. */
#ifndef RUN_PROCESS_H
#define RUN_PROCESS_H

#include "suite/run/channel.h"
#include "suite/run/settings.h"

#include <sys/types.h>

/* Where a worker finds its channel and its capture file. */
enum { WORKER_SOCKET = 3, WORKER_CAPTURE = 4 };

struct process {
    pid_t id; /* 0 when there is none */
    struct channel channel;
    int capture;
};

enum event { EVENT_MESSAGE, EVENT_ENDED, EVENT_TIMEOUT, EVENT_INTERRUPTED };

/* `library` may be NULL. */
void process_start(struct process *p, const char *library, const struct settings *settings);
/* Waits for at most `seconds`, or without a limit if that is 0. */
enum event process_wait(struct process *p, double seconds, json_t **message);
/* Gives the worker `grace` seconds to end, then kills its group. Returns how it ended, such as
 * "ended by SIGSEGV", to be freed; and if `output` is given, the last that it printed. */
char *process_stop(struct process *p, double grace, char **output);

/* Makes the loader of this process open only this library. */
void load_only(const char *library);
/* The start of a shell line that runs a program with only this library, under the wrapper. */
void add_driver_prefix(struct text *command, const char *library, const struct settings *settings);

#endif
