#include "suite/base/command.h"

#include "suite/base/group.h"
#include "suite/base/interrupt.h"
#include "suite/base/output.h"

#include <dirent.h>
#include <errno.h>
#include <paths.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int wait_for_child(pid_t child)
{
    int status = 0;

    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int run_command_line(const char *line)
{
    char shell[] = _PATH_BSHELL, flag[] = "-c",
         *arguments[] = { shell, flag, copy_string(line), NULL };
    pid_t child;

    fflush(NULL);
    const int error = posix_spawn(&child, shell, NULL, NULL, arguments, environ);
    if (error)
        fatal("cannot start %s: %s", shell, strerror(error));
    free(arguments[2]);
    return wait_for_child(child);
}

static volatile sig_atomic_t users_program;

/* A terminal has sent its own signals to the whole group already. */
static void pass_signal_on(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (users_program && info->si_code <= 0)
        kill(users_program, number);
}

struct program_ending run_users_program(const struct string_list *words)
{
    static const int numbers[] = { SIGINT, SIGQUIT, SIGTERM, SIGHUP };
    const struct sigaction action = { .sa_sigaction = pass_signal_on,
                                      .sa_flags = SA_SIGINFO | SA_RESTART };
    struct sigaction before[COUNT(numbers)];
    char **arguments AUTO_FREE = memcpy(allocate(words->count + 1, sizeof *arguments),
                                        words->strings, words->count * sizeof *arguments);
    pid_t child = 0;
    int status = 0;

    for (size_t i = 0; i < COUNT(numbers); i++)
        if (sigaction(numbers[i], NULL, &before[i]) == 0 && before[i].sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    signal(SIGXFSZ, SIG_DFL);
    const int error = posix_spawnp(&child, *arguments, NULL, NULL, arguments, environ);
    signal(SIGXFSZ, SIG_IGN);
    users_program = child;
    while (!error && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    users_program = 0;
    for (size_t i = 0; i < COUNT(numbers); i++)
        sigaction(numbers[i], &before[i], NULL);
    if (error)
        return (struct program_ending){ .status = error == ENOENT ? COMMAND_NOT_FOUND
                                                                  : COMMAND_NOT_FOUND - 1,
                                        .error = error };
    return WIFSIGNALED(status) ? (struct program_ending){ .status = 128 + WTERMSIG(status),
                                                          .signal = WTERMSIG(status) }
                               : (struct program_ending){ .status = WEXITSTATUS(status) };
}

/* Without a core dump, which could take the place of the program's. */
void end_as(struct program_ending ending)
{
    if (!ending.signal)
        return;
    fflush(NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    signal(ending.signal, SIG_DFL);
    raise(ending.signal);
}

int run_command_within(const char *line, double seconds, size_t limit, char **printed)
{
    int output = output_open();
    struct countdown countdown = countdown_start(seconds);
    const pid_t child = group_start(line, (int[]){ NO_INPUT, output, output }, 3);

    while (!process_has_ended(child) && !interrupted() && !countdown_is_over(&countdown)) {
        poll(NULL, 0, 2);
        output_trim(output);
    }
    bool ended = process_has_ended(child);
    const struct group_ending ending = group_kill(child);
    char *text AUTO_FREE = output_read(output, limit);
    *printed = copy_string(text ? trim(text) : "");
    close(output);
    return ended ? 128 * ending.by_signal + ending.number : COMMAND_CUT_SHORT;
}

static int by_version(const struct dirent **a, const struct dirent **b)
{
    return compare_versions((*a)->d_name, (*b)->d_name);
}

bool find_on_path(const char *prefix, bool (*visit)(const char *path, void *data), void *data)
{
    char *directories AUTO_FREE = copy_string(getenv("PATH")), *cursor = directories;
    bool found = false;

    for (const char *directory; !found && (directory = next_field(&cursor, ':'));) {
        struct dirent **entries = NULL;

        for (int i = scandir(directory, &entries, NULL, by_version); i-- > 0; free(entries[i])) {
            if (found || !starts_with(entries[i]->d_name, prefix))
                continue;
            char *path AUTO_FREE = format_string("%s/%s", directory, entries[i]->d_name);
            found = access(path, X_OK) == 0 && visit(path, data);
        }
        free(entries);
    }
    return found;
}
