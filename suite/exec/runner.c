#include "suite/exec/runner.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/base/output.h"
#include "suite/exec/dialogue.h"

#include <stdatomic.h>
#include <unistd.h>

struct runner {
    const struct device *device;
    const struct settings *settings;
    struct worker_setup setup; /* its scratch directory is made with the first worker */
    char *kept_scratch;        /* with --dump, where that is */
    struct dialogue dialogue;
    unsigned workers_started;
    struct worker *in_process;
    bool saw_failure; /* of a kernel that ran in this worker's memory, and may have damaged it */
};

struct runner *runner_open(const struct device *device, const struct settings *settings)
{
    static atomic_uint opened;
    struct runner *runner = allocate(1, sizeof *runner);

    runner->device = device;
    runner->settings = settings;
    runner->dialogue = (struct dialogue){ .device = device, .settings = settings };
    runner->setup = (struct worker_setup){ .device = device,
                                           .cases = &settings->cases,
                                           .dump_directory = settings->dump_directory,
                                           .number = opened++,
                                           .output = settings->in_process ? output_open() : -1 };
    return runner;
}

static const struct worker_setup *setup_for(struct runner *runner, enum route route)
{
    struct worker_setup *setup = &runner->setup;

    setup->first_route = route;
    if (!setup->scratch && setup->dump_directory)
        setup->scratch = runner->kept_scratch = format_string(
            "%s/%s/worker-%u", setup->dump_directory, runner->device->id, setup->number);
    else if (!setup->scratch)
        setup->scratch = make_temporary_directory();
    /* A worker that is killed may have removed it. */
    make_directory(setup->scratch);
    return setup;
}

static void drop_worker(struct runner *runner)
{
    if (runner->in_process)
        worker_close(runner->in_process);
    runner->in_process = NULL;
    if (runner->dialogue.contact.is_open)
        contact_stop(&runner->dialogue.contact, 0, NULL);
}

void runner_renew(struct runner *runner)
{
    if (!runner->settings->in_process)
        drop_worker(runner);
}

unsigned runner_worker(const struct runner *runner)
{
    return runner->dialogue.contact.is_open ? runner->workers_started : 0;
}

static bool start_worker(struct runner *runner, enum route route, struct result *result)
{
    runner->workers_started++;
    runner->saw_failure = false;
    return dialogue_open(&runner->dialogue, setup_for(runner, route), result);
}

/* A case that failed may have damaged the worker. Then only a new one can show that the driver
 * itself dies as it releases a context. */
static char *dismiss_worker(struct runner *runner, bool *problem)
{
    char *complaint = dialogue_close(&runner->dialogue, problem);
    struct result result = { 0 };

    if (!*problem || !runner->saw_failure)
        return complaint;
    *problem = false;
    if (start_worker(runner, runner->setup.first_route, &result))
        free(dialogue_close(&runner->dialogue, problem));
    result_free(&result);
    return complaint;
}

char *runner_close(struct runner *runner, bool *problem)
{
    char *complaint =
        runner->dialogue.contact.is_open && problem ? dismiss_worker(runner, problem) : NULL;

    drop_worker(runner);
    if (runner->setup.output >= 0)
        close(runner->setup.output);
    /* Of a kept one, only what a driver has left there is worth keeping. */
    if (runner->kept_scratch)
        rmdir(runner->kept_scratch);
    else if (runner->setup.scratch)
        remove_temporary_directory(runner->setup.scratch);
    free(runner->kept_scratch);
    free(runner);
    return complaint;
}

static bool run_in_worker(struct runner *runner, const struct job *job,
                          const struct test_case *given, double launch_seconds,
                          struct result *result)
{
    if (!runner->dialogue.contact.is_open && !start_worker(runner, job->route, result))
        return false;
    dialogue_run(&runner->dialogue, job, given, launch_seconds, result);
    return true;
}

static struct module compile_here(void *data, const struct compilation *unit, struct result *result)
{
    const struct runner *runner = data;
    return compile_offline(unit, runner->device, runner->settings, result);
}

/* For a debugger: a crash or a hang is this process's own. */
static bool run_in_process(struct runner *runner, const struct job *job, struct result *result)
{
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);

    dup2(runner->setup.output, STDOUT_FILENO);
    load_only(runner->device->library);
    if (!runner->in_process)
        runner->in_process =
            worker_open(setup_for(runner, job->route),
                        &(struct worker_hooks){ NULL, { compile_here, runner } }, result);
    if (runner->in_process) {
        result_free(result);
        *result = worker_run(runner->in_process, job, NULL);
    }
    dup2(saved, STDOUT_FILENO);
    close(saved);
    return runner->in_process;
}

/* A worker describes the cases of the tests that it can find by name, so that a body that crashes
 * costs one case. Any other case is sent whole. Returns whether the device works. */
static bool dispatch(struct runner *runner, const struct job *job, double launch_seconds,
                     struct result *result)
{
    const struct settings *settings = runner->settings;

    if (settings->in_process)
        return run_in_process(runner, job, result);
    if (catalogue_find(settings->plan.catalogue, job->test->name) == job->test)
        return run_in_worker(runner, job, NULL, launch_seconds, result);
    if (!admit_shape(job->test, runner->device, result))
        return true;
    struct test_case *c =
        job_case(job, &result->shape, &(struct target){ runner->device, &settings->cases, NULL });
    bool works = run_in_worker(runner, job, c, launch_seconds, result);
    case_free(c);
    return works;
}

static bool attempt(struct runner *runner, const struct job *job, const struct test_case *given,
                    double launch_seconds, struct result *result)
{
    *result = job_result(job);
    return given ? run_in_worker(runner, job, given, launch_seconds, result)
                 : dispatch(runner, job, launch_seconds, result);
}

/* A link that drops gives no result, so the case gets another try. That one is alone, since the
 * case of another worker may be what takes the machine down. */
static bool attempt_far(struct runner *runner, const struct job *job, const struct test_case *given,
                        double launch_seconds, struct result *result)
{
    links_enter(false);
    bool started = attempt(runner, job, given, launch_seconds, result);
    links_leave();
    if (!started || result->cause != CAUSE_LINK_LOST || interrupted())
        return started;

    const char *phase = phase_names[result->phase];
    complain("%s during %s, which is run again", result->message, job->test->name);
    result_free(result);
    links_enter(true);
    started = attempt(runner, job, given, launch_seconds, result);
    links_leave();
    if (!started && result->cause == CAUSE_LINK_LOST)
        result_set(
            result, CAUSE_LINK_LOST,
            "the link of --remote dropped in this case's %s phase, and did not come back. The "
            "case may be what takes the machine down",
            phase);
    else if (result->cause == CAUSE_LINK_LOST)
        result_set(
            result, CAUSE_LINK_LOST,
            "the link of --remote dropped in this case's %s phase, and again in its %s phase while "
            "nothing else ran. The case may be what takes the machine down",
            phase, phase_names[result->phase]);
    else if (result->status == STATUS_PASS)
        result_set(result, CAUSE_NONE,
                   "at the first try, the link of --remote dropped in the %s phase", phase);
    return started || result->cause == CAUSE_LINK_LOST;
}

static enum outcome run(struct runner *runner, const struct job *job, const struct test_case *given,
                        double launch_seconds, struct result *result)
{
    const bool started = runner->device->remote
                             ? attempt_far(runner, job, given, launch_seconds, result)
                             : attempt(runner, job, given, launch_seconds, result);

    result->apart = job->apart;
    /* After a failed launch or a damaged guard, the next case would be blamed for this one. */
    if (status_is_failure(result->status) &&
        (result->phase == PHASE_LAUNCH || result->phase == PHASE_READ))
        drop_worker(runner);
    runner->saw_failure |= status_of(result->cause) == STATUS_FAIL && runner->device->cpu;
    return interrupted() ? OUTCOME_INTERRUPTED : started ? OUTCOME_RESULT : OUTCOME_LOST;
}

enum outcome runner_run(struct runner *runner, const struct job *job, double launch_seconds,
                        struct result *result)
{
    return run(runner, job, NULL, launch_seconds, result);
}

struct result runner_carry_out(struct runner *runner, const struct test_case *c, enum wish wish,
                               double launch_seconds)
{
    const struct test named = { .name = c->name };
    const struct job job = { .test = &named,
                             .request = request_for(&c->shape),
                             .route = c->route,
                             .wish = wish,
                             .once = true };
    struct result result;
    enum outcome outcome = run(runner, &job, c, launch_seconds, &result);

    withhold_unless_result(outcome, &result);
    return result;
}

void withhold_unless_result(enum outcome outcome, struct result *result)
{
    if (outcome == OUTCOME_INTERRUPTED)
        result_set(result, CAUSE_WITHHELD, "interrupted");
    if (outcome == OUTCOME_LOST && result->cause != CAUSE_LINK_LOST)
        result_set(result, CAUSE_WITHHELD, "the device cannot run a trivial kernel: %s",
                   result->message);
}

struct settings helper_settings(const struct settings *settings, const char *wrapper)
{
    return (struct settings){ .plan.catalogue = settings->plan.catalogue,
                              .timeout = settings->timeout,
                              .build_timeout = settings->build_timeout,
                              .wrapper = wrapper,
                              .cache_directory = settings->cache_directory };
}
