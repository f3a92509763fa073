#include "suite/base/group.h"

#include "suite/base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <paths.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A process that is stuck inside a driver's kernel module may not even die. */
#define DYING_SECONDS 10

void socket_pair(int ends[2])
{
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        fatal("cannot create a socket: %s", strerror(errno));
}

pid_t group_start(const char *line, const int *descriptors, size_t count)
{
    char shell[] = _PATH_BSHELL, flag[] = "-c",
         *arguments[] = { shell, flag, copy_string(line), NULL };
    int *copies AUTO_FREE = allocate(count, sizeof *copies);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    pid_t leader = 0;

    posix_spawn_file_actions_init(&actions);
    for (size_t i = 0; i < count; i++) {
        /* The copies are out of the way of the numbers that the child will use. */
        copies[i] = descriptors[i] == NO_INPUT ? open("/dev/null", O_RDONLY | O_CLOEXEC)
                                               : fcntl(descriptors[i], F_DUPFD_CLOEXEC, (int)count);
        if (copies[i] < 0)
            fatal("cannot start a process: %s", strerror(errno));
        posix_spawn_file_actions_adddup2(&actions, copies[i], (int)i);
    }
    posix_spawnattr_init(&attributes);
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int error = posix_spawn(&leader, shell, &actions, &attributes, arguments, environ);
    if (error)
        fatal("cannot start %s: %s", shell, strerror(error));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    while (count)
        close(copies[--count]);
    free(arguments[2]);
    return leader;
}

bool process_has_ended(pid_t child)
{
    siginfo_t info = { 0 };
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void group_await(pid_t leader, double seconds, bool hasty)
{
    struct countdown left = countdown_start(seconds);

    while (seconds > 0 && !process_has_ended(leader) && !countdown_is_over(&left) &&
           !(hasty && interrupted()))
        poll(NULL, 0, 1);
}

struct group_ending group_kill(pid_t leader)
{
    int status = 0;

    kill(-leader, SIGKILL);
    group_await(leader, DYING_SECONDS, false);
    waitpid(leader, &status, WNOHANG);
    return WIFSIGNALED(status) ? (struct group_ending){ true, WTERMSIG(status) }
                               : (struct group_ending){ false, WEXITSTATUS(status) };
}
