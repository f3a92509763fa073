#include "suite/exec/session.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/output.h"
#include "suite/case/verdict.h"
#include "suite/exec/dialogue.h"

#include <stdatomic.h>
#include <unistd.h>

#define SECONDS_BEYOND_LIMIT 10

struct session {
    const struct device *device;
    const struct settings *settings;
    struct worker_setup setup; /* its scratch directory is made with the first worker */
    char *kept_scratch;        /* with --dump, where that is */
    struct dialogue dialogue;
    unsigned workers_started;
    struct worker *in_process;
    struct job *broken; /* one for each program that does not build as a whole */
    size_t broken_count;
    bool saw_failure; /* of a kernel that ran in this worker's memory, and may have damaged it */
};

struct session *session_open(const struct device *device, const struct settings *settings)
{
    static atomic_uint opened;
    struct session *session = allocate(1, sizeof *session);

    session->device = device;
    session->settings = settings;
    session->dialogue = (struct dialogue){ .device = device, .settings = settings };
    session->setup = (struct worker_setup){ .device = device,
                                            .cases = &settings->cases,
                                            .dump_directory = settings->dump_directory,
                                            .number = opened++,
                                            .output = settings->in_process ? output_open() : -1 };
    return session;
}

const struct device *session_device(const struct session *session)
{
    return session->device;
}

static const struct worker_setup *setup_for(struct session *session, enum route route)
{
    struct worker_setup *setup = &session->setup;

    setup->first_route = route;
    if (!setup->scratch && setup->dump_directory)
        setup->scratch = session->kept_scratch = format_string(
            "%s/%s/worker-%u", setup->dump_directory, session->device->id, setup->number);
    else if (!setup->scratch)
        setup->scratch = make_temporary_directory();
    /* A worker that is killed may have removed it. */
    make_directory(setup->scratch);
    return setup;
}

static void drop_worker(struct session *session)
{
    if (session->in_process)
        worker_close(session->in_process);
    session->in_process = NULL;
    if (session->dialogue.process.id)
        process_stop(&session->dialogue.process, 0, NULL);
}

void session_renew(struct session *session)
{
    if (!session->settings->in_process)
        drop_worker(session);
}

unsigned session_worker(const struct session *session)
{
    return session->dialogue.process.id ? session->workers_started : 0;
}

static bool start_worker(struct session *session, enum route route, struct result *result)
{
    session->workers_started++;
    session->saw_failure = false;
    return dialogue_open(&session->dialogue, setup_for(session, route), result);
}

/* A case that failed may have damaged the worker. Then only a new one can show that the driver
 * itself dies as it releases a context. */
static char *dismiss_worker(struct session *session, bool *problem)
{
    char *complaint = dialogue_close(&session->dialogue, problem);
    struct result result = { 0 };

    if (!*problem || !session->saw_failure)
        return complaint;
    *problem = false;
    if (start_worker(session, session->setup.first_route, &result))
        free(dialogue_close(&session->dialogue, problem));
    result_free(&result);
    return complaint;
}

char *session_close(struct session *session, bool *problem)
{
    char *complaint =
        session->dialogue.process.id && problem ? dismiss_worker(session, problem) : NULL;

    drop_worker(session);
    if (session->setup.output >= 0)
        close(session->setup.output);
    /* Of a kept one, only what a driver has left there is worth keeping. */
    if (session->kept_scratch)
        rmdir(session->kept_scratch);
    else if (session->setup.scratch)
        remove_temporary_directory(session->setup.scratch);
    free(session->kept_scratch);
    free(session->broken);
    free(session);
    return complaint;
}

static bool run_in_worker(struct session *session, const struct job *job,
                          const struct test_case *given, double launch_seconds,
                          struct result *result)
{
    if (!session->dialogue.process.id && !start_worker(session, job->route, result))
        return false;
    dialogue_run(&session->dialogue, job, given, launch_seconds, result);
    return true;
}

static struct module compile_here(void *data, const struct compilation *unit, struct result *result)
{
    const struct session *session = data;
    return compile_offline(unit, session->device, session->settings, result);
}

/* For a debugger: a crash or a hang is this process's own. */
static bool run_in_process(struct session *session, const struct job *job, struct result *result)
{
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);

    dup2(session->setup.output, STDOUT_FILENO);
    load_only(session->device->library);
    if (!session->in_process)
        session->in_process =
            worker_open(setup_for(session, job->route),
                        &(struct worker_hooks){ NULL, { compile_here, session } }, result);
    if (session->in_process) {
        result_free(result);
        *result = worker_run(session->in_process, job, NULL);
    }
    dup2(saved, STDOUT_FILENO);
    close(saved);
    return session->in_process;
}

/* A worker describes the cases of the tests that it can find by name, so that a body that crashes
 * costs one case. Any other case is sent whole. Returns whether the device works. */
static bool dispatch(struct session *session, const struct job *job, double launch_seconds,
                     struct result *result)
{
    const struct settings *settings = session->settings;

    if (settings->in_process)
        return run_in_process(session, job, result);
    if (catalogue_find(settings->plan.catalogue, job->test->name) == job->test)
        return run_in_worker(session, job, NULL, launch_seconds, result);
    if (!admit_shape(job->test, session->device, result))
        return true;
    struct test_case *c =
        job_case(job, &result->shape, &(struct target){ session->device, &settings->cases, NULL });
    bool works = run_in_worker(session, job, c, launch_seconds, result);
    case_free(c);
    return works;
}

static enum outcome run_once(struct session *session, const struct job *job, double launch_seconds,
                             struct result *result)
{
    *result = job_result(job);
    bool started = dispatch(session, job, launch_seconds, result);

    result->apart = job->apart;
    /* After a failed launch or a damaged guard, the next case would be blamed for this one. */
    if (status_is_failure(result->status) &&
        (result->phase == PHASE_LAUNCH || result->phase == PHASE_READ))
        drop_worker(session);
    session->saw_failure |= status_of(result->cause) == STATUS_FAIL && session->device->cpu;
    return interrupted() ? OUTCOME_INTERRUPTED : started ? OUTCOME_RESULT : OUTCOME_LOST;
}

static bool failed_to_build(const struct result *result)
{
    return (status_is_failure(result->status) && result->phase == PHASE_BUILD) ||
           result->cause == CAUSE_TOOLS;
}

/* Whether some test of the same program fails to build on its own. */
static bool find_culprit(struct session *session, const struct job *failed)
{
    const struct catalogue *catalogue = session->settings->plan.catalogue;
    bool found = false;

    for (size_t i = 0; !found && i < catalogue->count; i++) {
        struct job job = {
            .test = &catalogue->tests[i], .route = failed->route, .apart = true, .build_only = true
        };
        struct result result;

        if (!share_program(job.test, failed->test) ||
            (test_needs(job.test) & ~session->device->has))
            continue;
        job.request.local.kind = LOCAL_MULTIPLE;
        job.request.non_uniform = failed->request.non_uniform;
        job.request.groups[0] = job.request.non_uniform ? 2 : 1;
        found = run_once(session, &job, 0, &result) != OUTCOME_RESULT ||
                (failed_to_build(&result) && status_is_failure(result.status));
        result_free(&result);
    }
    return found;
}

/* Whether the job's program has failed to build, so that its kernels are now built one by one. */
static bool splits(const struct session *session, const struct job *job)
{
    for (size_t i = 0; i < session->broken_count; i++)
        if (session->broken[i].route == job->route &&
            share_program(session->broken[i].test, job->test))
            return true;
    return false;
}

static enum outcome run_fairly(struct session *session, const struct job *job,
                               double launch_seconds, struct result *result)
{
    struct job own = *job;

    own.apart |= splits(session, job);
    enum outcome outcome = run_once(session, &own, launch_seconds, result);
    if (outcome != OUTCOME_RESULT || own.apart || !failed_to_build(result) ||
        !test_has_companions(job->test, session->device->has))
        return outcome;

    /* The failure is dropped only if a kernel of the program has it alone, and so is its cause. */
    APPEND(session->broken, session->broken_count, *job);
    if (status_is_failure(result->status) && !find_culprit(session, job)) {
        result_restate(result, result->status, "%s\nEach kernel of %s builds when it is alone.",
                       result->message, job->test->kernel);
        return OUTCOME_RESULT;
    }
    result_free(result);
    own.apart = true;
    return run_once(session, &own, launch_seconds, result);
}

/* A driver may run larger groups than it states, and programs come to rely on that. But it owes
 * nothing there. `result` is the skip, and stays if the launch is refused. */
static enum outcome run_beyond_limit(struct session *session, const struct job *job,
                                     struct result *result)
{
    struct job beyond = *job;
    struct result tried;

    beyond.beyond_limit = true;
    enum outcome outcome = run_fairly(session, &beyond, SECONDS_BEYOND_LIMIT, &tried);
    if (outcome == OUTCOME_RESULT && status_is_failure(tried.status))
        result_restate(&tried, STATUS_NOTE, "%s, and nothing is promised above it: %s",
                       result->message, tried.message);
    if (tried.status == STATUS_SKIP) {
        result_free(&tried);
    } else {
        result_free(result);
        *result = tried;
    }
    return outcome;
}

enum outcome session_run(struct session *session, const struct job *job, double launch_seconds,
                         struct result *result)
{
    enum outcome outcome = run_fairly(session, job, launch_seconds, result);

    if (outcome == OUTCOME_RESULT && result->cause == CAUSE_GROUP_LIMIT &&
        (job->test->flags & TEST_TRIES_BEYOND_LIMIT))
        outcome = run_beyond_limit(session, job, result);
    if (result->status != STATUS_SKIP)
        result->assumed |= test_needs(job->test) & session->device->assumed;
    if (outcome == OUTCOME_RESULT)
        restate_result(job, session->device, &session->settings->cases, result);
    return outcome;
}
