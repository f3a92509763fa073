#include "suite/exec/session.h"

#include "suite/base/interrupt.h"
#include "suite/case/verdict.h"
#include "suite/exec/peer.h"

#define SECONDS_BEYOND_LIMIT 10

struct session {
    const struct device *device;
    const struct settings *settings;
    struct runner *runner;
    struct peer *peer;  /* NULL without --against */
    struct job *broken; /* one for each program that does not build as a whole */
    size_t broken_count;
};

struct session *session_open(const struct device *device, const struct settings *settings)
{
    struct session *session = allocate(1, sizeof *session);

    *session = (struct session){ .device = device,
                                 .settings = settings,
                                 .runner = runner_open(device, settings),
                                 .peer = settings->peer ? peer_open(device, settings) : NULL };
    return session;
}

const struct device *session_device(const struct session *session)
{
    return session->device;
}

void session_renew(struct session *session)
{
    runner_renew(session->runner);
}

unsigned session_worker(const struct session *session)
{
    return runner_worker(session->runner);
}

char *session_close(struct session *session, bool *problem)
{
    char *complaint = runner_close(session->runner, problem);

    peer_close(session->peer);
    free(session->broken);
    free(session);
    return complaint;
}

void session_complete_case(struct session *session, const struct job *job, struct test_case *c)
{
    if (session->peer)
        peer_complete(session->peer, job, c);
}

enum search { CULPRIT_ABSENT, CULPRIT_FOUND, SEARCH_CUT_OFF };

/* Looks for a test of the same program that fails to build on its own. */
static enum search find_culprit(struct session *session, const struct job *failed)
{
    const struct catalogue *catalogue = session->settings->plan.catalogue;
    enum search search = CULPRIT_ABSENT;

    for (size_t i = 0; search == CULPRIT_ABSENT && i < catalogue->count; i++) {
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
        const enum outcome outcome = runner_run(session->runner, &job, 0, &result);
        if (result.cause == CAUSE_LINK_LOST)
            search = SEARCH_CUT_OFF;
        else if (outcome != OUTCOME_RESULT ||
                 (failed_to_build(&result) && status_is_failure(result.status)))
            search = CULPRIT_FOUND;
        result_free(&result);
    }
    return search;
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
    enum outcome outcome = runner_run(session->runner, &own, launch_seconds, result);
    if (outcome != OUTCOME_RESULT || own.apart || !failed_to_build(result) ||
        !test_has_companions(job->test, session->device->has))
        return outcome;

    /* The failure is dropped only if a kernel of the program has it alone, and so is its cause. */
    APPEND(session->broken, session->broken_count, *job);
    const enum search search =
        status_is_failure(result->status) ? find_culprit(session, job) : CULPRIT_FOUND;
    if (search == CULPRIT_ABSENT) {
        result_restate(result, result->status, "%s\nEach kernel of %s builds when it is alone.",
                       result->message, job->test->kernel);
        return OUTCOME_RESULT;
    }
    if (search == SEARCH_CUT_OFF) {
        result_set(result, CAUSE_LINK_LOST,
                   "the link of --remote dropped in the search for the kernel of %s that does not "
                   "build: %s",
                   job->test->kernel, result->message);
        return OUTCOME_RESULT;
    }
    result_free(result);
    own.apart = true;
    return runner_run(session->runner, &own, launch_seconds, result);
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
    if (tried.status == STATUS_SKIP && tried.cause != CAUSE_LINK_LOST) {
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
    struct job own = *job;

    own.wish = session->peer ? WISH_OUTPUTS : WISH_NOTHING;
    enum outcome outcome = run_fairly(session, &own, launch_seconds, result);
    if (outcome == OUTCOME_RESULT && result->cause == CAUSE_GROUP_LIMIT &&
        (job->test->flags & TEST_TRIES_BEYOND_LIMIT))
        outcome = run_beyond_limit(session, &own, result);
    if (outcome == OUTCOME_RESULT && session->peer) {
        peer_compare(session->peer, job, result);
        outcome = interrupted() ? OUTCOME_INTERRUPTED : outcome;
    }
    if (result->status != STATUS_SKIP)
        result->assumed |= test_needs(job->test) & session->device->assumed;
    if (outcome == OUTCOME_RESULT)
        restate_result(job, session->device, &session->settings->cases, result);
    return outcome;
}
