#include "suite/worker/process.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/output.h"
#include "suite/base/self.h"
#include "suite/worker/protocol.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A worker that takes no order for so long is left to the time limit of its answer. */
#define SENDING_SECONDS 300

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

void process_start(struct process *p, const char *library, const struct settings *settings)
{
    char *command = worker_command(library, settings);
    int ends[2];

    socket_pair(ends);
    *p = (struct process){ .channel.socket = ends[0], .output = output_open() };
    /* A wrapper talks to the user on standard error. The worker itself redirects both streams. */
    const int descriptors[] = {
        NO_INPUT, STDERR_FILENO,
        STDERR_FILENO, [WORKER_SOCKET] = ends[1], [WORKER_OUTPUT] = p->output
    };
    p->id = group_start(command, descriptors, COUNT(descriptors));
    close(ends[1]);
    free(command);
}

void process_send(struct process *p, json_t *message)
{
    if (type_of(message) == MESSAGE_RUN)
        output_clear(p->output);
    channel_send_within(&p->channel, message, SENDING_SECONDS);
}

enum wait_event process_wait(struct process *p, struct countdown *limit, json_t **message)
{
    for (bool ended = false; !(*message = channel_take(&p->channel));) {
        struct pollfd polled[] = { { p->channel.socket, POLLIN, 0 },
                                   { interrupt_descriptor(), POLLIN, 0 } };

        poll(polled, COUNT(polled), ended || !limit ? 0 : LOOK_MILLISECONDS);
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
        } else if (!limit || countdown_is_over(limit)) {
            return EVENT_TIMEOUT;
        }
    }
    return EVENT_MESSAGE;
}

struct ending ending_of(struct group_ending ending)
{
    return (struct ending){ ending.by_signal ? BY_SIGNAL : BY_EXIT, ending.number };
}

struct ending process_stop(struct process *p, double grace, char **output)
{
    group_await(p->id, grace, true);
    const struct ending ending = ending_of(group_kill(p->id));
    if (output)
        *output = output_read(p->output, OUTPUT_IN_RECORD);
    close(p->output);
    channel_close(&p->channel);
    *p = (struct process){ 0 };
    return ending;
}

bool ended_from_outside(struct ending ending)
{
    return ending.how == BY_SIGNAL && (ending.number == SIGKILL || ending.number == SIGTERM ||
                                       ending.number == SIGINT || ending.number == SIGHUP);
}

struct spelling spell_ending(struct ending ending)
{
    struct spelling spelling;

    if (ending.how == BY_DROPPED_LINK)
        snprintf(spelling.text, sizeof spelling.text, "the link of --remote dropped");
    else if (ending.how == BY_SIGNAL)
        snprintf(spelling.text, sizeof spelling.text, "ended by signal %d (%s)", ending.number,
                 strsignal(ending.number));
    else
        snprintf(spelling.text, sizeof spelling.text, "exited with status %d", ending.number);
    return spelling;
}
