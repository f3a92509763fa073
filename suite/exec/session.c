#include "suite/exec/session.h"

#include "suite/base/interrupt.h"
#include "suite/result/judge.h"

#define SECONDS_BEYOND_LIMIT 10

struct session {
    const struct device *device;
    const struct settings *settings;
    struct runner *runner;
    struct peer *peer;         /* NULL without the user's own tests */
    struct oclgrind *oclgrind; /* NULL until a kernel is checked */
    struct job *broken;        /* one for each program that does not build as a whole */
    size_t broken_count;
};

struct session *session_open(const struct device *device, const struct settings *settings)
{
    struct session *session = allocate(1, sizeof *session);

    *session =
        (struct session){ .device = device,
                          .settings = settings,
                          .runner = runner_open(device, settings),
                          .peer = settings->second_opinions
                                      ? settings->second_opinions->open_peer(device, settings)
                                      : NULL };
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

const struct history *session_history(const struct session *session)
{
    return &session->runner->history;
}

size_t session_latest_member(const struct session *session)
{
    return session->runner->latest.member;
}

bool session_has_worker(const struct session *session)
{
    return session->runner->worker;
}

bool session_may_be_damaged(const struct session *session)
{
    return session->runner->may_be_damaged;
}

char *session_close(struct session *session, bool *problem)
{
    char *complaint = runner_close(session->runner, problem);

    if (session->peer)
        session->settings->second_opinions->close_peer(session->peer);
    if (session->oclgrind)
        session->settings->second_opinions->close_oclgrind(session->oclgrind);
    free(session->broken);
    free(session);
    return complaint;
}

void session_complete_case(struct session *session, const struct job *job, struct test_case *c)
{
    if (session->peer && test_is_users(job->test))
        session->settings->second_opinions->complete(session->peer, job, c);
}

void session_cast_doubt(struct session *session, const struct job *job, struct result *result)
{
    const struct second_opinions *opinions = session->settings->second_opinions;

    if (!opinions)
        return;
    if (!session->oclgrind)
        session->oclgrind = opinions->open_oclgrind(session->settings);
    opinions->cast_doubt(session->oclgrind, session->device, job, result);
}

enum search { CULPRIT_ABSENT, CULPRIT_FOUND, SEARCH_CUT_OFF };

/* Whether another test of the program may have caused this. Some drivers compile and link a kernel
 * only as they launch it. */
static bool may_be_of_program(const struct test *test, const struct result *result)
{
    return failed_to_build(result) ||
           ((test->flags & TEST_SHARES_KERNEL) &&
            (result->status == STATUS_CRASH || result->status == STATUS_ERROR));
}

static struct company company_of(const struct session *session, const struct job *job)
{
    return (struct company){ session->device->has, job->among_quick };
}

/* Looks for a test of the same program that fails so on its own. */
static enum search find_culprit(struct session *session, const struct request *request)
{
    const struct catalogue *catalogue = session->settings->plan.catalogue;
    const struct job *failed = request->job;
    enum search search = CULPRIT_ABSENT;

    for (size_t i = 0; search == CULPRIT_ABSENT && i < catalogue->count; i++) {
        struct job job = { .test = &catalogue->tests[i],
                           .route = failed->route,
                           .apart = true,
                           .build_only = !(failed->test->flags & TEST_SHARES_KERNEL) };

        if (!share_program(job.test, failed->test) ||
            !is_in_company(job.test, company_of(session, failed)))
            continue;
        job.request.local.kind = LOCAL_MULTIPLE;
        job.request.non_uniform = failed->request.non_uniform;
        job.request.groups[0] = job.request.non_uniform ? 2 : 1;
        struct answer answer AUTO(answer_free) =
            runner_run(session->runner, &(struct request){ &job, .hung = request->hung });
        if (!answer.result)
            search = SEARCH_CUT_OFF;
        else if (answer_fails(&answer) && may_be_of_program(job.test, answer.result))
            search = CULPRIT_FOUND;
    }
    return search;
}

/* Whether the job's program has failed to build, so that its kernels are now built one by one. */
static bool is_built_apart(const struct session *session, const struct job *job)
{
    for (size_t i = 0; i < session->broken_count; i++)
        if (session->broken[i].route == job->route &&
            share_program(session->broken[i].test, job->test))
            return true;
    return false;
}

static struct answer run_isolating_builds(struct session *session, struct request request,
                                          struct job job)
{
    request.job = &job;
    job.apart |= is_built_apart(session, &job);

    struct answer answer = runner_run(session->runner, &request);
    struct result *result = answer.result;
    if (!result || job.apart || !may_be_of_program(job.test, result) ||
        !test_has_companions(job.test, company_of(session, &job)))
        return answer;

    /* The failure is dropped only if a kernel of the program has it alone, and so is its cause. */
    APPEND(session->broken, session->broken_count, job);
    const enum search search =
        answer_fails(&answer) ? find_culprit(session, &request) : CULPRIT_FOUND;
    if (search == CULPRIT_ABSENT)
        result_restate(result, result->status, "%s\nEach kernel of %s builds when it is alone.",
                       result->message, job.test->kernel);
    else if (search == SEARCH_CUT_OFF)
        result_restate(result, result->status, "%s\nAnother kernel of %s may be the cause.",
                       result->message, job.test->kernel);
    if (search != CULPRIT_FOUND)
        return answer;
    answer_free(&answer);
    job.apart = true;
    return runner_run(session->runner, &request);
}

/* A driver may run larger groups than it states, and programs come to rely on that. But it owes
 * nothing there. Takes the skip, which stays if the launch is refused. */
static struct answer run_beyond_limit(struct session *session, struct request request,
                                      struct job job, struct answer skip)
{
    job.beyond_limit = true;
    request.launch_seconds = SECONDS_BEYOND_LIMIT;

    struct answer tried = run_isolating_builds(session, request, job);
    if (answer_fails(&tried))
        result_restate(tried.result, STATUS_NOTE, "%s, and nothing is promised above it: %s",
                       skip.result->message, tried.result->message);
    const bool refused = tried.result && tried.result->status == STATUS_SKIP;
    answer_free(refused ? &tried : &skip);
    return refused ? skip : tried;
}

/* A failure of a sweep becomes that of one run, which a reproducer can hold, if that fails too. */
static void narrow(struct session *session, struct request request, struct job job,
                   struct result *failure)
{
    job.request = request_for(&failure->narrower);
    request.after = NULL;
    request.worker = PRESENT_WORKER;

    struct answer small AUTO(answer_free) = run_isolating_builds(session, request, job);
    if (answer_fails(&small))
        failure->shape = failure->narrower;
    else
        result_remark(failure,
                      "The same call does not fail in a kernel that makes only that call.");
    failure->narrower = (struct shape){ 0 };
}

void session_conclude(const struct session *session, const struct job *job, struct result *result)
{
    if (result->status != STATUS_SKIP)
        result->assumed =
            caps_or(result->assumed, caps_and(test_needs(job->test), session->device->assumed));
    restate_result(job, session->device, &session->settings->cases, result);
}

struct answer session_run(struct session *session, const struct request *request)
{
    const struct job *job = request->job;
    struct job own = *job;
    json_t *outputs AUTO_DECREF = NULL;

    if (request->given)
        return runner_run(session->runner, request);
    const bool compares = session->peer && test_is_users(job->test) &&
                          (has_other_device(&session->settings->cases) ||
                           (job->test->flags & TEST_CAPTURED)),
               was_damaged = session->runner->may_be_damaged;
    own.reply = compares ? REPLY_OUTPUTS : REPLY_NOTHING;
    own.reply_to = job->member_count ? job->reply_to : &outputs;

    struct answer answer = run_isolating_builds(session, *request, own);
    if (answer.result && answer.result->cause == CAUSE_GROUP_LIMIT &&
        (job->test->flags & TEST_TRIES_BEYOND_LIMIT))
        answer = run_beyond_limit(session, *request, own, answer);
    if (answer.result && answer.result->narrower.dims)
        narrow(session, *request, own, answer.result);
    if (answer.result && compares)
        session->settings->second_opinions->compare(session->peer, job, outputs, answer.result);
    if (compares && !was_damaged && !answer_fails(&answer))
        runner_clear_of_damage(session->runner);
    if (!answer.result)
        return answer;
    /* A signal may have cut the other device's run short. */
    if (interrupted() && !answer_fails(&answer)) {
        answer_free(&answer);
        return interruption();
    }
    session_conclude(session, job, answer.result);
    return answer;
}
