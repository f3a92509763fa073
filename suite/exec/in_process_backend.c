/* CK_FORK=no: the worker is this very process, so that a debugger sees a crash or a hang. */
#include "suite/base/output.h"
#include "suite/case/view.h"
#include "suite/exec/backend.h"
#include "suite/worker/process.h"

#include <unistd.h>

struct own_worker {
    struct worker *worker;
    int output, saved;
};

static void divert_output(struct own_worker *w)
{
    fflush(stdout);
    w->saved = dup(STDOUT_FILENO);
    dup2(w->output, STDOUT_FILENO);
}

static void restore_output(const struct own_worker *w)
{
    dup2(w->saved, STDOUT_FILENO);
    close(w->saved);
}

static enum worker_state start(void **worker, const struct worker_setup *setup,
                               const struct settings *settings, struct result *result)
{
    struct own_worker *w = *worker = allocate(1, sizeof *w);
    struct worker_setup own = *setup;

    own.in_process = settings;
    w->output = own.output = output_open();
    load_only(setup->device->library);
    divert_output(w);
    w->worker = worker_open(&own, result);
    restore_output(w);
    return w->worker ? WORKER_READY : WORKER_GONE;
}

static enum worker_state run(void *worker, const struct job *job, const struct test_case *given,
                             double launch_seconds, struct result *result)
{
    struct own_worker *w = worker;

    (void)launch_seconds;
    result_free(result);
    divert_output(w);
    *result = worker_run(w->worker, job, given ? case_view(given) : NULL);
    restore_output(w);
    return WORKER_READY;
}

/* A death in the driver's teardown is this process's own. */
static char *stop(void *worker, bool *problem)
{
    struct own_worker *w AUTO_FREE = worker;

    if (problem)
        *problem = false;
    if (w->worker)
        worker_close(w->worker);
    close(w->output);
    return NULL;
}

const struct backend in_process_backend = { start, run, stop };
