/* The supervisor's side of the protocol with a worker process, here or behind a link. It keeps the
 * time of each phase, and turns a worker's death into a result. */
#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/self.h"
#include "suite/case/case.h"
#include "suite/exec/backend.h"
#include "suite/remote/link.h"
#include "suite/worker/protocol.h"
#include "suite/worker/proxy.h"

/* A short --timeout is meant for cases, not for a driver's start. */
#define LEAST_START_SECONDS 30
#define EXIT_SECONDS 10
/* A link that drops while a worker starts costs no case. */
#define MOST_STARTS 8

struct connection {
    const struct device *device;
    const struct settings *settings;
    enum worker_state state;
    struct process process; /* of a local worker */
    struct link *link;      /* to a remote one */
    struct proxy proxy;
    json_t *frames; /* that the worker has reported since it was last sent anything */
};

/* Takes the reference. */
static void send_message(struct connection *c, json_t *message)
{
    json_array_clear(c->frames);
    if (c->device->remote)
        link_send(c->link, message);
    else
        process_send(&c->process, message);
}

static enum wait_event receive(struct connection *c, struct countdown *limit, json_t **message)
{
    const enum wait_event event = c->device->remote ? link_wait(c->link, limit, message)
                                                    : process_wait(&c->process, limit, message);

    if (message_is(*message, "frame") && json_array_size(c->frames) < MOST_FRAMES)
        json_array_append(c->frames, *message);
    return message_is(*message, "ended") ? EVENT_ENDED : event;
}

/* As process_stop. The ending means nothing if the worker turns out to be unreachable. */
static struct group_ending stop_worker(struct connection *c, double grace, char **output)
{
    struct group_ending ending = { 0 };

    if (c->state != WORKER_READY)
        return ending;
    c->state = WORKER_GONE;
    if (!c->device->remote)
        ending = process_stop(&c->process, grace, output);
    else if (!link_stop_worker(c->link, grace, c->settings->dump_directory, &ending, output))
        c->state = WORKER_UNREACHABLE;
    return ending;
}

static double time_limit(const struct settings *settings, enum phase phase, double launch_seconds)
{
    double limit = settings->timeout;

    if (phase == PHASE_BUILD)
        return settings->build_timeout;
    if (phase == PHASE_START)
        return limit > 0
                   ? limit_of_at_least(settings->build_timeout, MAX(limit, LEAST_START_SECONDS))
                   : 0;
    return limit > 0 && launch_seconds > 0 && phase == PHASE_LAUNCH ? MIN(limit, launch_seconds)
                                                                    : limit;
}

static void blame(struct connection *c, enum wait_event event, double limit, struct result *result)
{
    bool ours = result->phase == PHASE_DESCRIBE || result->phase == PHASE_COMPARE;
    const char *hint = ours ? ", which runs the test's own code and not the driver's" : "";
    struct group_ending ending = stop_worker(c, event == EVENT_ENDED, &result->output);

    if (c->state == WORKER_UNREACHABLE)
        return;
    if (event == EVENT_TIMEOUT) {
        result_set(result, CAUSE_NO_ANSWER, "no answer after %g s in the %s phase%s", limit,
                   phase_names[result->phase], hint);
        return;
    }
    result_set(result, ending.by_signal ? CAUSE_SIGNAL : CAUSE_EXIT,
               "the process %s in the %s phase%s", spell_ending(ending).text,
               phase_names[result->phase], hint);
    if (!interrupted())
        result->backtrace = backtrace_of(c->frames);
    if (ended_from_outside(ending)) {
        await_own_signal();
        result_remark(result, "That signal mostly comes from outside, as when memory runs out.");
    }
}

/* Acts on a message that comes before the awaited answer. Returns whether the worker has made
 * progress. */
static bool handle(struct connection *c, const json_t *message, struct result *result)
{
    const int phase = find_name(phase_names, PHASE_COUNT, json_get_string(message, "phase"));

    if (message_is(message, "fatal"))
        fatal("%s", json_get_string(message, "problem"));
    if (message_is(message, "phase") && phase >= 0) {
        result->phase = (enum phase)phase;
        result->member = (size_t)json_get_count(message, "member");
        if (json_object_get(message, "global"))
            shape_from_json(message, &result->shape);
    } else if (message_is(message, "compile")) {
        send_message(c, answer_compile(message, c->device, c->settings));
    } else if (message_is(message, "describe")) {
        send_message(c, answer_describe(&c->proxy, message));
    } else if (message_is(message, "check")) {
        send_message(c, answer_check(&c->proxy, message));
    } else if (message_is(message, "no-memory")) {
        stop_worker(c, 0, NULL);
        result_set(result, CAUSE_NO_MEMORY,
                   "clcheck itself ran out of memory in the %s phase, so the case did not run",
                   phase_names[result->phase]);
    } else {
        return false;
    }
    return true;
}

/* Takes the request. Returns NULL, with the worker gone and the result saying why, if no answer of
 * the type `wanted` comes. */
static json_t *ask_worker(struct connection *c, json_t *request, const char *wanted,
                          double launch_seconds, struct result *result)
{
    send_message(c, request);

    struct countdown countdown =
        countdown_start(time_limit(c->settings, result->phase, launch_seconds));
    for (json_t *message; c->state == WORKER_READY; json_decref(message)) {
        const enum wait_event event = receive(c, &countdown, &message);

        if (message_is(message, wanted))
            return message;
        if (event != EVENT_MESSAGE)
            blame(c, event, time_limit(c->settings, result->phase, launch_seconds), result);
        else if (handle(c, message, result))
            countdown = countdown_start(time_limit(c->settings, result->phase, launch_seconds));
    }
    return NULL;
}

static void start_once(struct connection *c, const struct worker_setup *setup,
                       struct result *result)
{
    const struct driver_environment environment = { c->device->library, c->settings->wrapper,
                                                    setup->cache_directory };

    c->state = WORKER_READY;
    if (c->device->remote) {
        c->link = link_take(c->device->remote, c->settings);
        link_send(c->link,
                  record_write(message_new("start"), driver_environment_fields, &environment));
    } else {
        process_start(&c->process, &environment);
    }

    json_t *answer AUTO_DECREF = ask_worker(c, open_message(setup), "ready", 0, result);
    if (json_get_string(answer, "problem")) {
        result_set(result, CAUSE_CALL_FAILED, "%s", json_get_string(answer, "problem"));
        stop_worker(c, 0, &result->output);
    }
}

static enum worker_state start(void **worker, const struct worker_setup *setup,
                               const struct settings *settings, struct result *result)
{
    struct connection *c = *worker = allocate(1, sizeof *c);

    *c = (struct connection){ setup->device, settings,
                              .proxy = { .device = setup->device, .options = setup->cases },
                              .frames = json_array() };
    require_files_unchanged();
    for (int starts = 1;; starts++) {
        const bool was_replaced = self_was_replaced();

        start_once(c, setup, result);
        /* If our file was replaced meanwhile, this worker may be another program. */
        if (starts == MOST_STARTS || interrupted() ||
            (c->state != WORKER_UNREACHABLE && self_was_replaced() == was_replaced))
            break;
        stop_worker(c, 0, NULL);
        result_free(result);
    }
    require_files_unchanged();
    return c->state;
}

static enum worker_state run(void *worker, const struct job *job, const struct test_case *given,
                             double launch_seconds, struct result *result)
{
    struct connection *c = worker;
    const double began = now();
    struct result sent = { 0 };
    json_t *request = job_to_json(job);

    json_set_string(request, "type", "run");
    if (given)
        json_object_set_new(request, "case", case_to_json(given, !c->device->remote));
    else
        proxy_begin(&c->proxy, job, request);
    json_t *answer AUTO_DECREF = ask_worker(c, request, "case", launch_seconds, result);
    proxy_end(&c->proxy);
    if (!answer) {
        result->ms = round((now() - began) * 1e3);
    } else if (result_from_json(answer, &sent) || !same_string(sent.test, result->test) ||
               sent.seed != result->seed) {
        stop_worker(c, 0, &result->output);
        result_set(result, CAUSE_EXIT, "the process gave an answer that is not of this case");
        result_free(&sent);
    } else {
        result_free(result);
        *result = sent;
        if (job->reply_to)
            *job->reply_to = json_incref(json_object_get(answer, "reply"));
    }
    return c->state;
}

/* What a process does after the driver has released everything is not held against the driver, but
 * a wrapper such as valgrind speaks through the exit status. */
static char *close_worker(struct connection *c, bool *problem)
{
    struct countdown countdown =
        countdown_start(limit_of_at_least(c->settings->timeout, EXIT_SECONDS));
    enum wait_event event = EVENT_MESSAGE;
    json_t *message;

    send_message(c, message_new("close"));
    for (bool closed = false; !closed && event == EVENT_MESSAGE; json_decref(message)) {
        event = receive(c, &countdown, &message);
        closed = message_is(message, "closed");
    }
    const struct group_ending ending =
        stop_worker(c, event == EVENT_TIMEOUT ? 0 : EXIT_SECONDS, NULL);
    const bool released = event == EVENT_MESSAGE;

    *problem = false;
    if (c->state == WORKER_UNREACHABLE || event == EVENT_INTERRUPTED ||
        (released && (interrupted() || ending.number == 0)))
        return NULL;
    *problem = !released || !ending.by_signal;
    char *backtrace AUTO_FREE = backtrace_of(c->frames);
    return format_string("a worker %s %s%s%s",
                         event == EVENT_TIMEOUT ? "hung" : spell_ending(ending).text,
                         released ? "after its last case" : "while the driver released its context",
                         backtrace ? "\n" : "", backtrace ? backtrace : "");
}

static char *stop(void *worker, bool *problem)
{
    struct connection *c AUTO_FREE = worker;
    char *complaint = c->state == WORKER_READY && problem ? close_worker(c, problem) : NULL;

    stop_worker(c, 0, NULL);
    json_decref(c->frames);
    return complaint;
}

const struct backend process_backend = { start, run, stop };
