#include "suite/core/command.h"

#include "suite/core/base.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int run_command_line(const char *line)
{
    char shell[] = "/bin/sh", flag[] = "-c",
         *arguments[] = { shell, flag, copy_string(line), NULL };
    pid_t child;
    int status = 0;

    fflush(NULL);
    int error = posix_spawn(&child, shell, NULL, NULL, arguments, environ);
    if (error)
        fatal("cannot start %s: %s", shell, strerror(error));
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    free(arguments[2]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
