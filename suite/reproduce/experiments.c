#include "suite/reproduce/experiments.h"

#define SURVEY_SECONDS 15
#define INPUTS_A_SIZE 6

static bool may_vary(const struct bundle *b, const struct device *device)
{
    return may_launch(device, bundle_may_hang(b) || b->risk == VARIANTS_MAY_HANG);
}

/* ---- Other sizes ---- */

static bool fails(const struct bundle *b, const struct job *job, bool in_new_worker,
                  struct tally *tally)
{
    if (in_new_worker)
        session_renew(b->session);
    struct result result AUTO(result_free) = run_like(b->session, b->failure, job);
    bool failed = status_is_failure(result.status);

    if (tally)
        tally_add(tally, &result);
    return failed;
}

/* Returns whether the controls hold. In one worker, a size may fail because an earlier one did, or
 * pass because the failure needs a worker that has done nothing yet. */
static bool survey_sizes(const struct bundle *b, bool in_new_workers, struct tally *tally)
{
    static const size_t sizes[] = { 1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33, 64, 65, 256 };
    const struct shape *small = &b->failure->result.shape;
    double deadline = now() + SURVEY_SECONDS;
    struct job failing[COUNT(sizes)];
    size_t count = 0;

    session_renew(b->session);
    tally_add(tally, &b->failure->result);
    for (size_t i = 0; i < COUNT(sizes) && now() < deadline; i++) {
        struct shape shape = *small;
        struct job job = b->failure->job;
        int inputs = INPUTS_A_SIZE;

        shape.local[0] = sizes[i];
        shape.global[0] = MAX(small->global[0] * sizes[i] / small->local[0], 1);
        job.request = request_for(&shape);
        /* The shrunk draws are barely enough at the shrunk size, so fresh ones run too. */
        for (; inputs > 0 && !fails(b, &job, in_new_workers && inputs == INPUTS_A_SIZE, tally);
             inputs--) {
            job.forced.count = 0;
            job.seed++;
        }
        if (inputs)
            failing[count++] = job;
    }
    tally_finish(tally);
    return in_new_workers || needs_history(b->failure) ||
           (fails(b, &b->failure->job, false, NULL) &&
            (count < 2 || fails(b, &failing[1], true, NULL)) &&
            (count < 3 || fails(b, &failing[count - 1], true, NULL)));
}

/* The shrunk case at other local sizes, for as long as that is quick. */
static struct tally try_sizes(const struct bundle *b)
{
    const struct result *failure = &b->failure->result;
    struct tally tally = { 0 };

    if (test_shape_is_fixed(b->failure->job.test) || failure->phase == PHASE_BUILD ||
        failure->shape.automatic || !may_vary(b, b->task->device) || survey_sizes(b, false, &tally))
        return tally;
    tally_free(&tally);
    survey_sizes(b, true, &tally);
    return tally;
}

/* ---- Other builds and devices ---- */

static struct result run_elsewhere(const struct bundle *b, const struct task *task,
                                   const struct settings *settings)
{
    char *refusal AUTO_FREE =
        test_refusal(b->failure->job.test, task->route, task->device, &settings->cases);
    struct job job = b->failure->job;
    struct result result = { 0 };

    /* Its earlier cases are of any test, and are known to end only where they ran. */
    const bool unproven = b->failure->earlier.count && task->device != b->task->device;

    if (refusal || !may_launch(task->device, task->hang || unproven) ||
        !may_vary(b, task->device)) {
        result_set(&result, CAUSE_WITHHELD, "%s",
                   refusal ? refusal : "not tried, since it may hang the device");
        return result;
    }
    job.route = task->route;
    if (job.test->shapes & SHAPE_ABOVE_MAX)
        job.request = (struct shape_request){ .local = { LOCAL_MAX, .adjust = 1 } };
    struct session *session = session_open(task->device, settings);
    /* The first launch may have to compile, which a hang's short limit has no time for. */
    result = result_or_skip(
        session_run(session, &(struct request){ &job, .launch_seconds = 4 * HANG_SECONDS }), &job);
    if (result.status == STATUS_PASS) {
        result_free(&result);
        result = run_like(session, b->failure, &job);
    }
    session_close(session, NULL);
    return result;
}

static struct result run_unoptimised(const struct bundle *b)
{
    struct settings settings = *b->settings;
    char *options AUTO_FREE = format_string(
        "%s -cl-opt-disable", settings.cases.build_options ? settings.cases.build_options : "");

    settings.cases.build_options = trim(options);
    return run_elsewhere(b, b->task, &settings);
}

static struct result run_from_source(const struct bundle *b)
{
    struct task task = *b->task;

    task.route = ROUTE_SOURCE;
    return b->task->route == ROUTE_SOURCE ? result_copy(&b->failure->result)
                                          : run_elsewhere(b, &task, b->settings);
}

struct experiments run_experiments(const struct bundle *b)
{
    struct result control AUTO(result_free) = run_elsewhere(b, b->task, b->settings);
    struct experiments e = { .control_passed = control.status == STATUS_PASS };

    if (!e.control_passed)
        e.sizes = try_sizes(b);
    e.unoptimised = run_unoptimised(b);
    e.from_source = run_from_source(b);
    for (const struct task *task = b->plan->tasks; task < b->plan->tasks + b->plan->task_count;
         task++)
        if (task->device != b->task->device && task->route == b->task->route &&
            task->test == b->task->test)
            APPEND(e.others, e.other_count,
                   (struct other_device){ task->device, run_elsewhere(b, task, b->settings) });
    return e;
}

void experiments_free(struct experiments *e)
{
    while (e->other_count)
        result_free(&e->others[--e->other_count].result);
    free(e->others);
    result_free(&e->from_source);
    result_free(&e->unoptimised);
    tally_free(&e->sizes);
}
