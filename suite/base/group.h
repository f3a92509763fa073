/* A child that leads a process group, so that all that it starts can be ended with it. */
#ifndef BASE_GROUP_H
#define BASE_GROUP_H

#include "suite/base/base.h"

#include <sys/types.h>

enum { NO_INPUT = -1 };

struct group_ending {
    bool by_signal;
    int number; /* of the signal, or else the exit status */
};

/* Both ends are closed in a program that this one starts, unless they are handed to it. */
void socket_pair(int ends[2]);
/* Runs a shell line whose descriptor i is our `descriptors[i]`. */
pid_t group_start(const char *line, const int *descriptors, size_t count);
/* Waits until the leader has ended, for at most `seconds`, or with `hasty` until a signal comes. */
void group_await(pid_t leader, double seconds, bool hasty);
/* Kills all that is left of the group, and says how its leader ended. */
struct group_ending group_kill(pid_t leader);
/* Leaves the child unreaped, so that its number still names its group. */
bool process_has_ended(pid_t child);

#endif
