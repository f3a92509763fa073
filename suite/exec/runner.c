#include "suite/exec/runner.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/remote/link.h"
#include "suite/worker/proxy.h"

#include <unistd.h>

static struct runner *set_up(struct runner *runner, const struct device *device,
                             const struct settings *settings)
{
    static atomic_uint opened;

    runner->device = device;
    runner->settings = settings;
    runner->backend = settings->scripted     ? settings->scripted
                      : settings->in_process ? &in_process_backend
                                             : &process_backend;
    runner->setup = (struct worker_setup){ device, &settings->cases, settings->dump_directory,
                                           .number = opened++ };
    return runner;
}

struct runner *runner_open(const struct device *device, const struct settings *settings)
{
    return set_up(allocate(1, sizeof(struct runner)), device, settings);
}

struct runner *runner_open_auxiliary(const struct device *device, const struct settings *settings,
                                     const char *wrapper)
{
    struct runner *runner = allocate(1, sizeof *runner);

    runner->auxiliary = (struct settings){ .timeout = settings->timeout,
                                           .build_timeout = settings->build_timeout,
                                           .wrapper = copy_string(wrapper),
                                           .links = settings->links,
                                           .cache_directory = settings->cache_directory };
    return set_up(runner, device, &runner->auxiliary);
}

/* ---- The worker ---- */

static char *stop_worker(struct runner *runner, bool *problem)
{
    char *complaint = runner->worker ? runner->backend->stop(runner->worker, problem) : NULL;

    if (runner->own_cache)
        remove_temporary_directory(runner->own_cache);
    runner->worker = NULL;
    runner->own_cache = NULL;
    runner->may_be_damaged = false;
    return complaint;
}

/* Returns NULL, or why the device is lost, to be freed. */
static char *start_worker(struct runner *runner, enum route route, bool empty_cache)
{
    struct worker_setup *setup = &runner->setup;
    struct result r AUTO(result_free) = { 0 };

    runner->history.count = 0;
    runner->latest_test = NULL;
    setup->first_route = route;
    if (!setup->scratch)
        setup->scratch = setup->dump_directory
                             ? format_string("%s/%s/worker-%u", setup->dump_directory,
                                             runner->device->id, setup->number)
                             : make_temporary_directory();
    /* A worker that is killed may have removed it. */
    make_directory(setup->scratch);
    runner->own_cache = empty_cache ? make_temporary_directory() : NULL;
    setup->cache_directory = empty_cache ? runner->own_cache : runner->settings->cache_directory;

    const enum worker_state state =
        runner->backend->start(&runner->worker, setup, runner->settings, &r);
    char *why =
        state == WORKER_READY ? NULL
        : state == WORKER_UNREACHABLE
            ? copy_string("the link of --remote dropped")
            : format_string("it cannot run a trivial kernel: %s%s%s", r.message ? r.message : "",
                            r.output ? "\n" : "", r.output ? r.output : "");
    if (why)
        stop_worker(runner, NULL);
    return why;
}

void runner_renew(struct runner *runner)
{
    stop_worker(runner, NULL);
}

void runner_clear_of_damage(struct runner *runner)
{
    runner->may_be_damaged = false;
}

/* A damaged worker may die as it closes through no fault of the driver, so a new one is tried. */
char *runner_close(struct runner *runner, bool *problem)
{
    const bool was_damaged = runner->may_be_damaged;
    char *complaint = stop_worker(runner, problem);

    if (problem && *problem && was_damaged) {
        free(start_worker(runner, runner->setup.first_route, false));
        free(stop_worker(runner, problem));
    }
    /* Among the dumps, it stays if a driver has left something there. */
    if (runner->setup.scratch && runner->setup.dump_directory) {
        rmdir(runner->setup.scratch);
        free((void *)runner->setup.scratch);
    } else if (runner->setup.scratch) {
        remove_temporary_directory(runner->setup.scratch);
    }
    free((void *)runner->auxiliary.wrapper);
    free(runner);
    return complaint;
}

/* ---- One try at a request ---- */

/* A wrong value may be the fault of the SPIR-V tools. */
static void check_tools(const struct runner *runner, const struct job *job,
                        const struct test_case *given, struct result *result)
{
    const struct settings *settings = runner->settings;

    if (result->cause != CAUSE_WRONG_VALUE || settings->cases.compiler ||
        !route_is_spirv(route_taken(job->test, job->route)))
        return;
    struct test_case *own AUTO_CASE =
        given ? NULL
              : describe_in_supervisor(job, &result->shape, runner->device, &settings->cases);
    withhold_for_narrowed_atomics(given ? given : own, runner->device, settings, result);
}

static void remember_members(struct runner *runner, const struct job *batch)
{
    for (size_t i = 0; i < MIN(json_array_size(*batch->reply_to), batch->member_count); i++) {
        struct result passed AUTO(result_free) = job_result(&batch->members[i]);

        passed.phase = PHASE_COMPARE;
        history_add(&runner->history, batch->test, &passed);
    }
}

static struct answer run_in_worker(struct runner *runner, const struct request *request,
                                   const struct job *job, const struct test_case *given)
{
    char *lost = runner->worker
                     ? NULL
                     : start_worker(runner, job->route, request->worker == NEW_WORKER_AND_CACHE);

    if (lost)
        return no_answer(DEVICE_LOST, lost);
    history_add(&runner->history, runner->latest_test, &runner->latest);
    if (job->reply_to) {
        json_decref(*job->reply_to);
        *job->reply_to = NULL;
    }
    struct result result = job_result(job);
    const enum worker_state state =
        runner->backend->run(runner->worker, job, given, request->launch_seconds, &result);
    result.apart = job->apart;
    if (job->member_count)
        remember_members(runner, job);
    else
        check_tools(runner, job, given, &result);
    runner->latest_test = given || job->member_count ? NULL : job->test;
    runner->latest = result;
    runner->may_be_damaged |=
        status_of(result.cause) == STATUS_FAIL && runner->device->cpu &&
        !(result.cause == CAUSE_WRONG_VALUE && (job->test->flags & TEST_HARMLESS));
    /* After a failed launch or a damaged guard, the next case would be blamed for this one. */
    if (state != WORKER_READY || (status_is_failure(result.status) &&
                                  (result.phase == PHASE_LAUNCH || result.phase == PHASE_READ)))
        stop_worker(runner, NULL);
    if (state != WORKER_UNREACHABLE)
        return answer_with(result);
    result_free(&result);
    return no_answer(LINK_DROPPED,
                     format_string("the link of --remote dropped in this case's %s phase",
                                   phase_names[runner->latest.phase]));
}

/* A worker describes the cases of the tests that it can find by name, so that a body that crashes
 * costs one case. Any other case is sent whole. */
static struct answer run_job(struct runner *runner, const struct request *request,
                             const struct job *job, const struct test_case *given)
{
    const struct settings *settings = runner->settings;

    if (given || catalogue_find(settings->plan.catalogue, job->test->name) == job->test)
        return run_in_worker(runner, request, job, given);

    struct result result = job_result(job);
    if (!admit_shape(job->test, runner->device, &result))
        return answer_with(result);
    struct test_case *c AUTO_CASE =
        job_case(job, &result.shape, &(struct target){ runner->device, &settings->cases, NULL });
    result_free(&result);
    return run_in_worker(runner, request, job, c);
}

/* The case cannot run after one that has ended the worker, so that failure becomes its own. */
static void take_over_failure(const struct job *job, struct result *failure)
{
    struct result own = job_result(job);

    result_restate(failure, failure->status, "%s\nThat was in the earlier case %s, at local %s.",
                   failure->message, failure->test, result_local(failure).text);
    free(failure->test);
    failure->test = own.test;
    failure->shape = own.shape;
    failure->seed = own.seed;
    memcpy(failure->size, own.size, sizeof own.size);
}

static struct answer try_request(struct runner *runner, const struct request *request, bool alone)
{
    const size_t earlier = request->after ? request->after->count : 0;
    atomic_bool *hung = request->hung ? request->hung : &runner->hung;
    struct link_pool *links = runner->device->remote ? runner->settings->links : NULL;
    struct answer answer = { 0 };

    link_pool_enter(links, alone);
    if (request->worker != PRESENT_WORKER)
        stop_worker(runner, NULL);
    for (size_t i = 0; i <= earlier && !answer.obstacle; i++) {
        answer_free(&answer);
        if (!may_launch(runner->device, request->may_hang || *hung))
            answer =
                no_answer(MIGHT_HANG, copy_string("not launched, since it may hang the device"));
        else if (!interrupted())
            answer = i < earlier ? run_job(runner, request, &request->after->jobs[i], NULL)
                                 : run_job(runner, request, request->job, request->given);
        if (interrupted()) {
            answer_free(&answer);
            answer = interruption();
        }
        if (answer.result && !may_launch(runner->device, hung_device(answer.result)))
            *hung = true;
        if (i < earlier && answer_fails(&answer) && !runner->worker) {
            take_over_failure(request->job, answer.result);
            break;
        }
    }
    link_pool_leave(links);
    return answer;
}

/* A link that drops gives no result, so the case gets another try. That one is alone, since the
 * case of another worker may be what takes the machine down. */
struct answer runner_run(struct runner *runner, const struct request *request)
{
    struct answer first = try_request(runner, request, false);

    if (first.obstacle != LINK_DROPPED)
        return first;
    complain("the link of --remote dropped during %s, which is run again",
             request->job->test->name);

    const char *phase = phase_names[runner->latest.phase];
    struct answer second = try_request(runner, request, true);
    if (second.obstacle == LINK_DROPPED || second.obstacle == DEVICE_LOST) {
        char *then AUTO_FREE =
            second.obstacle == LINK_DROPPED
                ? format_string("again in its %s phase while nothing else ran",
                                phase_names[runner->latest.phase])
                : format_string("the device did not come back: %s", second.reason);

        answer_free(&second);
        second = no_answer(LINK_DROPPED,
                           format_string("%s, and %s. The case may be what takes the machine down",
                                         first.reason, then));
    } else if (answer_passes(&second)) {
        result_set(second.result, CAUSE_NONE,
                   "at the first try, the link of --remote dropped in the %s phase", phase);
    }
    answer_free(&first);
    return second;
}

struct job job_of_case(const struct test_case *c, json_t **outputs, struct test *name)
{
    *name = (struct test){ .name = c->name };
    return (struct job){ .test = name,
                         .request = request_for(&c->shape),
                         .route = c->route,
                         .reply = outputs ? REPLY_OUTPUTS : REPLY_NOTHING,
                         .reply_to = outputs,
                         .once = true };
}

struct result runner_run_case(struct runner *runner, const struct test_case *c, json_t **outputs,
                              double launch_seconds)
{
    struct test name;
    const struct job job = job_of_case(c, outputs, &name);
    const struct request request = { &job, c, .launch_seconds = launch_seconds };

    return result_or_skip(runner_run(runner, &request), &job);
}
