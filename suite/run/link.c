#include "suite/run/link.h"

#include "suite/core/verdict.h"
#include "suite/run/capture.h"
#include "suite/run/interrupt.h"
#include "suite/run/process.h"
#include "suite/run/worker.h"
#include "suite/tests/catalogue.h"

#include <stdatomic.h>
#include <unistd.h>

/* A short --timeout is meant for cases, not for a driver's start. */
#define LEAST_START_SECONDS 30
#define EXIT_SECONDS 10

struct link {
    const struct device *device;
    const struct settings *settings;
    unsigned number;
    struct process process;
    struct worker *in_process;
    int capture;                /* of the worker in this process */
    const struct test **broken; /* a test of each program that does not build as a whole */
    size_t broken_count;
    bool saw_failure; /* in this worker, whose memory may be damaged since */
};

struct link *link_open(const struct device *device, const struct settings *settings)
{
    static atomic_uint opened;
    struct link *link = allocate(1, sizeof *link);

    link->number = opened++;
    link->device = device;
    link->settings = settings;
    link->capture = settings->in_process ? capture_open() : -1;
    return link;
}

static void drop_worker(struct link *link)
{
    if (link->in_process)
        worker_close(link->in_process);
    link->in_process = NULL;
    if (link->process.id)
        free(process_stop(&link->process, 0, NULL));
}

/* What a process does after the driver has released everything is not held against the driver, but
 * a wrapper such as valgrind speaks through the exit status. */
static char *dismiss_worker(struct link *link, bool *problem)
{
    json_t *message = NULL;

    channel_send(&link->process.channel, json_object());
    enum event event = process_wait(
        &link->process,
        link->settings->timeout > 0 ? MAX(link->settings->timeout, EXIT_SECONDS) : 0, &message);
    char *ending = process_stop(&link->process, event == EVENT_TIMEOUT ? 0 : EXIT_SECONDS, NULL),
         *complaint = NULL;

    json_decref(message);
    *problem = !link->saw_failure && (event != EVENT_MESSAGE || starts_with(ending, "exited"));
    if (event == EVENT_TIMEOUT || event == EVENT_ENDED)
        complaint = format_string("a worker %s while the driver released its context",
                                  event == EVENT_TIMEOUT ? "hung" : ending);
    else if (!interrupted() && strcmp(ending, "exited with status 0") != 0)
        complaint = format_string("a worker %s after its last case", ending);
    free(ending);
    return complaint;
}

char *link_close(struct link *link, bool *problem)
{
    char *complaint = link->process.id && problem ? dismiss_worker(link, problem) : NULL;

    drop_worker(link);
    if (link->capture >= 0)
        close(link->capture);
    free(link->broken);
    free(link);
    return complaint;
}

static double time_limit(const struct link *link, enum phase phase, double launch_seconds)
{
    double limit = link->settings->timeout;

    if (limit > 0 && phase == PHASE_START)
        return MAX(limit, LEAST_START_SECONDS);
    return limit > 0 && launch_seconds > 0 && phase == PHASE_LAUNCH ? MIN(limit, launch_seconds)
                                                                    : limit;
}

static void blame(struct link *link, enum event event, double limit, struct result *result)
{
    bool ours = result->phase == PHASE_DESCRIBE || result->phase == PHASE_COMPARE;
    const char *hint = ours ? ", which runs the test's own code and not the driver's" : "";
    char *ending = process_stop(&link->process, event == EVENT_ENDED, &result->output);

    if (event == EVENT_TIMEOUT)
        result_set(result, STATUS_TIMEOUT, "no answer after %g s in the %s phase%s", limit,
                   phase_names[result->phase], hint);
    else
        result_set(result, STATUS_CRASH, "the process %s in the %s phase%s", ending,
                   phase_names[result->phase], hint);
    if (link->saw_failure)
        result_set(result, result->status,
                   "%s\nAn earlier case failed in this worker, and may have done the harm.",
                   result->message);
    free(ending);
}

/* Follows the worker's journal up to its answer. Returns NULL, with the worker gone and the result
 * saying why, if none comes. */
static json_t *await_answer(struct link *link, double launch_seconds, struct result *result)
{
    for (;;) {
        double limit = time_limit(link, result->phase, launch_seconds);
        json_t *message;
        enum event event = process_wait(&link->process, limit, &message);

        if (event != EVENT_MESSAGE) {
            blame(link, event, limit, result);
            return NULL;
        }
        const char *type = json_get_string(message, "type");
        if (same_string(type, "fatal"))
            fatal("%s", json_get_string(message, "problem"));
        if (type && !same_string(type, "phase"))
            return message;
        int phase = find_name(phase_names, PHASE_COUNT, json_get_string(message, "phase"));
        if (phase >= 0)
            result->phase = (enum phase)phase;
        if (json_object_get(message, "global"))
            shape_from_json(message, &result->shape);
        json_decref(message);
    }
}

static bool start_worker(struct link *link, struct result *result)
{
    process_start(&link->process, link->device->library, link->settings);
    channel_send(&link->process.channel, opening_order(link->device, link->settings, link->number));

    json_t *answer = await_answer(link, 0, result);
    if (json_get_string(answer, "problem")) {
        result_set(result, STATUS_ERROR, "%s", json_get_string(answer, "problem"));
        free(process_stop(&link->process, 0, &result->output));
    }
    json_decref(answer);
    return result->status == STATUS_PASS;
}

static bool run_apart_from_us(struct link *link, const struct job *job, double launch_seconds,
                              struct result *result)
{
    if (!link->process.id && !start_worker(link, result))
        return false;
    double start = now();
    channel_send(&link->process.channel, job_to_json(job));

    json_t *answer = await_answer(link, launch_seconds, result);
    struct result sent;
    if (!answer) {
        result->ms = round((now() - start) * 1e3);
    } else if (result_from_json(answer, &sent)) {
        blame(link, EVENT_ENDED, 0, result);
    } else {
        result_free(result);
        *result = sent;
    }
    json_decref(answer);
    return true;
}

/* For a debugger: a crash or a hang is this process's own. */
static bool run_in_process(struct link *link, const struct job *job, struct result *result)
{
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);

    dup2(link->capture, STDOUT_FILENO);
    load_only(link->device->library);
    if (!link->in_process)
        link->in_process = worker_open(link->device, link->settings, NULL, link->capture, result);
    if (link->in_process) {
        result_free(result);
        *result = worker_run(link->in_process, job);
    }
    dup2(saved, STDOUT_FILENO);
    close(saved);
    return link->in_process;
}

static enum outcome run_once(struct link *link, const struct job *job, double launch_seconds,
                             struct result *result)
{
    *result = job_result(job);
    bool started = link->settings->in_process
                       ? run_in_process(link, job, result)
                       : run_apart_from_us(link, job, launch_seconds, result);

    /* After a failed launch or a damaged guard, the next case would be blamed for this one. */
    if (status_is_failure(result->status) &&
        (result->phase == PHASE_LAUNCH || result->phase == PHASE_READ))
        drop_worker(link);
    link->saw_failure =
        link->process.id && (link->saw_failure || status_is_failure(result->status));
    return interrupted() ? OUTCOME_INTERRUPTED : started ? OUTCOME_RESULT : OUTCOME_LOST;
}

static bool failed_to_build(const struct result *result)
{
    return status_is_failure(result->status) && result->phase == PHASE_BUILD;
}

static bool has_companions(const struct link *link, const struct test *test)
{
    struct string_list kernels = program_kernels(test, link->device->has);

    free(kernels.strings);
    return kernels.count > 1;
}

/* Whether some test of the same program fails to build on its own. */
static bool find_culprit(struct link *link, const struct job *failed)
{
    bool found = false;

    for (size_t i = 0; !found && i < catalogue_count(); i++) {
        struct job job = { .test = catalogue_test(i), .apart = true, .build_only = true };
        struct result result;

        if (!share_program(job.test, failed->test) || (test_needs(job.test) & ~link->device->has))
            continue;
        job.request.local.kind = LOCAL_MULTIPLE;
        job.request.non_uniform = failed->request.non_uniform;
        job.request.groups[0] = job.request.non_uniform ? 2 : 1;
        found = run_once(link, &job, 0, &result) != OUTCOME_RESULT || failed_to_build(&result);
        result_free(&result);
    }
    return found;
}

static enum outcome run_fairly(struct link *link, const struct job *job, double launch_seconds,
                               struct result *result)
{
    struct job own = *job;

    for (size_t i = 0; i < link->broken_count; i++)
        own.apart |= share_program(link->broken[i], job->test);
    enum outcome outcome = run_once(link, &own, launch_seconds, result);
    if (outcome != OUTCOME_RESULT || own.apart || !failed_to_build(result) ||
        !has_companions(link, job->test))
        return outcome;

    /* The failure is dropped only if a test of the program has it alone, and so will report it. */
    APPEND(link->broken, link->broken_count, job->test);
    if (!find_culprit(link, job)) {
        result_set(result, result->status, "%s\nEach kernel of %s builds when it is alone.",
                   result->message, job->test->kernel);
        return OUTCOME_RESULT;
    }
    result_free(result);
    own.apart = true;
    return run_once(link, &own, launch_seconds, result);
}

enum outcome link_run(struct link *link, const struct job *job, double launch_seconds,
                      struct result *result)
{
    enum outcome outcome = run_fairly(link, job, launch_seconds, result);

    if (outcome == OUTCOME_RESULT)
        restate_result(job->test, link->device, link->settings->build_options, result);
    return outcome;
}
