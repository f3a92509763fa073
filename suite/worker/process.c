#include "suite/worker/process.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/output.h"
#include "suite/base/self.h"
#include "suite/worker/protocol.h"

#include <signal.h>
#include <unistd.h>

/* A worker that takes no request for so long is left to the time limit of its answer. */
#define SENDING_SECONDS 300

/* ocl-icd takes a library for OCL_ICD_VENDORS. The Khronos loader finds no directory there, and
 * reads OCL_ICD_FILENAMES. */
static const char *const loader_variables[] = { "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES" };

static const char *const cache_variables[] = { "XDG_CACHE_HOME",  "POCL_CACHE_DIR",
                                               "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR",
                                               "NEO_CACHE_DIR",   "AMD_COMGR_CACHE_DIR" };

const struct field driver_environment_fields[] = { FIELD(struct driver_environment, library, BYTES),
                                                   FIELD(struct driver_environment, wrapper, BYTES),
                                                   FIELD(struct driver_environment, cache_directory,
                                                         BYTES),
                                                   { 0 } };

void load_only(const char *library)
{
    for (size_t i = 0; library && i < COUNT(loader_variables); i++)
        setenv(loader_variables[i], library, 1);
}

static void anchor(const char *variable)
{
    const char *value = getenv(variable);
    char *path AUTO_FREE = value && *value ? absolute_path(value) : NULL;

    if (path)
        setenv(variable, path, 1);
}

void anchor_directory_variables(void)
{
    for (size_t i = 0; i < COUNT(cache_variables); i++)
        anchor(cache_variables[i]);
    anchor("TMPDIR");
}

static void add_exports(struct text *command, const char *const *variables, size_t count,
                        const char *value)
{
    for (size_t i = 0; value && i < count; i++) {
        text_printf(command, "export %s=", variables[i]);
        text_add_shell_word(command, value);
        text_add(command, "; ");
    }
}

void add_driver_prefix(struct text *command, const struct driver_environment *environment)
{
    add_exports(command, loader_variables, COUNT(loader_variables), environment->library);
    add_exports(command, cache_variables, COUNT(cache_variables), environment->cache_directory);
    text_printf(command, "exec %s ", environment->wrapper ? environment->wrapper : "");
}

void process_start(struct process *p, const struct driver_environment *environment)
{
    char *self AUTO_FREE = self_path();
    struct text command AUTO(text_free) = { 0 };
    int ends[2];

    add_driver_prefix(&command, environment);
    text_add_shell_word(&command, self);
    text_add(&command, " worker");
    socket_pair(ends);
    *p = (struct process){ .channel.socket = ends[0], .output = output_open() };
    /* A wrapper talks to the user on standard error. The worker itself redirects both streams. */
    const int descriptors[] = {
        NO_INPUT, STDERR_FILENO,
        STDERR_FILENO, [WORKER_SOCKET] = ends[1], [WORKER_OUTPUT] = p->output
    };
    p->id = group_start(command.data, descriptors, COUNT(descriptors));
    close(ends[1]);
}

void process_send(struct process *p, json_t *message)
{
    if (message_is(message, "run"))
        output_clear(p->output);
    channel_send_within(&p->channel, message, SENDING_SECONDS);
}

enum wait_event process_wait(struct process *p, struct countdown *limit, json_t **message)
{
    for (bool ended = false; !(*message = channel_take(&p->channel));) {
        const bool is_readable =
            channel_is_readable(&p->channel, ended || !limit ? 0 : LOOK_MILLISECONDS);

        output_trim(p->output);
        if (interrupted())
            return EVENT_INTERRUPTED;
        if (is_readable) {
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

struct group_ending process_stop(struct process *p, double grace, char **output)
{
    group_await(p->id, grace, true);
    const struct group_ending ending = group_kill(p->id);
    if (output)
        *output = output_read(p->output, OUTPUT_IN_RECORD);
    close(p->output);
    channel_close(&p->channel);
    *p = (struct process){ 0 };
    return ending;
}

bool ended_from_outside(struct group_ending ending)
{
    return ending.by_signal && (ending.number == SIGKILL || ending.number == SIGTERM ||
                                ending.number == SIGINT || ending.number == SIGHUP);
}

struct spelling spell_ending(struct group_ending ending)
{
    struct spelling spelling;

    if (ending.by_signal)
        snprintf(spelling.text, sizeof spelling.text, "ended by signal %d (%s)", ending.number,
                 strsignal(ending.number));
    else
        snprintf(spelling.text, sizeof spelling.text, "exited with status %d", ending.number);
    return spelling;
}
