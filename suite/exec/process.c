#include "suite/exec/process.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/output.h"
#include "suite/base/self.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* How often to look at the time, at how much the driver has printed, and whether a silent worker
 * has died while a child of its holds the socket open. */
#define LOOK_MILLISECONDS 10

/* ocl-icd takes a library for OCL_ICD_VENDORS. The Khronos loader finds no directory there, and
 * reads OCL_ICD_FILENAMES. */
static const char *const loader_variables[] = { "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES" };

static const char *const cache_variables[] = { "XDG_CACHE_HOME",  "POCL_CACHE_DIR",
                                               "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR",
                                               "NEO_CACHE_DIR",   "AMD_COMGR_CACHE_DIR" };

void load_only(const char *library)
{
    for (size_t i = 0; library && i < COUNT(loader_variables); i++)
        setenv(loader_variables[i], library, 1);
}

static void anchor(const char *variable)
{
    const char *value = getenv(variable);
    char *path = value && *value ? absolute_path(value) : NULL;

    if (path)
        setenv(variable, path, 1);
    free(path);
}

void anchor_directory_variables(void)
{
    for (size_t i = 0; i < COUNT(cache_variables); i++)
        anchor(cache_variables[i]);
    anchor("TMPDIR");
}

static void add_export(struct text *command, const char *variable, const char *value)
{
    text_printf(command, "export %s=", variable);
    text_add_shell_word(command, value);
    text_add(command, "; ");
}

void add_driver_prefix(struct text *command, const char *library, const struct settings *settings)
{
    for (size_t i = 0; library && i < COUNT(loader_variables); i++)
        add_export(command, loader_variables[i], library);
    for (size_t i = 0; settings->cache_directory && i < COUNT(cache_variables); i++)
        add_export(command, cache_variables[i], settings->cache_directory);
    text_printf(command, "exec %s ", settings->wrapper ? settings->wrapper : "");
}

static char *worker_command(const char *library, const struct settings *settings)
{
    char *self = self_path();
    struct text command = { 0 };

    add_driver_prefix(&command, library, settings);
    text_add_shell_word(&command, self);
    text_add(&command, " worker");
    free(self);
    return text_take(&command);
}

/* Out of the way of the numbers that the worker will use. */
static int moved_up(int descriptor)
{
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, 10);

    close(descriptor);
    return moved;
}

void process_start(struct process *p, const char *library, const struct settings *settings)
{
    char shell[] = "/bin/sh", flag[] = "-c", *command = worker_command(library, settings);
    char *arguments[] = { shell, flag, command, NULL };
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        fatal("cannot create a socket: %s", strerror(errno));
    *p = (struct process){ .channel.socket = ends[0], .output = moved_up(output_open()) };
    int theirs = moved_up(ends[1]);

    /* A wrapper talks to the user on standard error. The worker itself redirects both streams. */
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, theirs, WORKER_SOCKET);
    posix_spawn_file_actions_adddup2(&actions, p->output, WORKER_OUTPUT);
    posix_spawnattr_init(&attributes);
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int error = posix_spawn(&p->id, shell, &actions, &attributes, arguments, environ);
    if (error)
        fatal("cannot start a worker: %s", strerror(error));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(theirs);
    free(command);
}

enum event process_wait(struct process *p, struct countdown *limit, json_t **message)
{
    for (bool ended = false; !(*message = channel_take(&p->channel));) {
        struct pollfd polled[] = { { p->channel.socket, POLLIN, 0 },
                                   { interrupt_descriptor(), POLLIN, 0 } };

        poll(polled, COUNT(polled), ended ? 0 : LOOK_MILLISECONDS);
        output_trim(p->output);
        if (interrupted())
            return EVENT_INTERRUPTED;
        if (polled[0].revents) {
            if (!channel_read(&p->channel))
                return EVENT_ENDED;
        } else if (ended) {
            return EVENT_ENDED;
        } else if (process_has_ended(p->id)) {
            ended = true;
        } else if (countdown_is_over(limit)) {
            return EVENT_TIMEOUT;
        }
    }
    return EVENT_MESSAGE;
}

struct ending process_stop(struct process *p, double grace, char **output)
{
    int status = 0;

    for (struct countdown left = countdown_start(grace);
         grace > 0 && !process_has_ended(p->id) && !countdown_is_over(&left) && !interrupted();)
        poll(NULL, 0, 1);
    kill(-p->id, SIGKILL);
    /* A process that is stuck inside a driver's kernel module may not even die. */
    for (struct countdown left = countdown_start(10);
         !process_has_ended(p->id) && !countdown_is_over(&left);)
        poll(NULL, 0, 1);
    waitpid(p->id, &status, WNOHANG);
    if (output)
        *output = output_read(p->output, OUTPUT_IN_RECORD);
    close(p->output);
    close(p->channel.socket);
    text_free(&p->channel.unread);
    *p = (struct process){ 0 };
    return WIFSIGNALED(status) ? (struct ending){ CAUSE_SIGNAL, WTERMSIG(status) }
                               : (struct ending){ CAUSE_EXIT, WEXITSTATUS(status) };
}

bool ended_from_outside(struct ending ending)
{
    return ending.cause == CAUSE_SIGNAL && (ending.number == SIGKILL || ending.number == SIGTERM ||
                                            ending.number == SIGINT || ending.number == SIGHUP);
}

struct spelling spell_ending(struct ending ending)
{
    struct spelling spelling;

    if (ending.cause == CAUSE_SIGNAL)
        snprintf(spelling.text, sizeof spelling.text, "ended by signal %d (%s)", ending.number,
                 strsignal(ending.number));
    else
        snprintf(spelling.text, sizeof spelling.text, "exited with status %d", ending.number);
    return spelling;
}
