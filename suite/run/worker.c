#include "suite/run/worker.h"

#include "suite/cl/executor.h"
#include "suite/run/capture.h"
#include "suite/tests/catalogue.h"

#include <check.h>
#include <signal.h>

#define OUTPUT_FOR_CHECKER ((size_t)4 << 20)

struct worker {
    const struct device *device;
    struct executor *executor;
    struct executor_options options;
    struct user_input user;
    const struct channel *channel;
    int capture;
    char *printed;
    bool open;
};

static void journal_phase(void *data, const struct result *result)
{
    const struct worker *w = data;

    if (!w->channel)
        return;
    json_t *message = json_pack("{ss ss}", "type", "phase", "phase",
                                phase_names[w->open ? result->phase : PHASE_START]);
    if (w->open && result->phase == PHASE_DESCRIBE && result->shape.dims)
        shape_to_json(&result->shape, message);
    channel_send(w->channel, message);
}

static const char *printed_so_far(void *data)
{
    struct worker *w = data;

    fflush(stdout);
    free(w->printed);
    w->printed = capture_read(w->capture, OUTPUT_FOR_CHECKER);
    return w->printed ? w->printed : "";
}

struct worker *worker_open(const struct device *device, const struct settings *settings,
                           const struct channel *channel, int capture, struct result *result)
{
    /* Check reads these itself. The supervisor has already turned them into the plan. */
    static const char *const variables[] = {
        "CK_RUN_SUITE",     "CK_RUN_CASE",          "CK_INCLUDE_TAGS",      "CK_EXCLUDE_TAGS",
        "CK_LOG_FILE_NAME", "CK_XML_LOG_FILE_NAME", "CK_TAP_LOG_FILE_NAME",
    };
    struct worker *w = allocate(1, sizeof *w);
    const struct observer observer = { journal_phase, printed_so_far, w };

    for (size_t i = 0; i < COUNT(variables); i++)
        unsetenv(variables[i]);
    w->user = user_input_load(settings->text_file, settings->words);
    w->options = (struct executor_options){ settings->build_options, settings->dump_directory,
                                            &w->user, settings->worker_number };
    w->device = device;
    w->channel = channel;
    w->capture = capture;
    w->executor = executor_open(device, &w->options, &observer, result);
    w->open = w->executor;
    if (w->open)
        return w;
    worker_close(w);
    return NULL;
}

void worker_close(struct worker *w)
{
    if (w->executor)
        executor_close(w->executor);
    user_input_free(&w->user);
    free(w->printed);
    free(w);
}

/* Check passes nothing to a test but a loop index. */
static const int runner_signals[] = { SIGINT, SIGTERM, SIGALRM };
static struct {
    struct worker *worker;
    const struct job *job;
    struct result *result;
    struct sigaction handlers[COUNT(runner_signals)];
} current;

/* A runner's own handlers would signal the whole process group. */
static void restore_handlers(void)
{
    for (size_t i = 0; i < COUNT(runner_signals); i++)
        sigaction(runner_signals[i], &current.handlers[i], NULL);
}

static void run_current_case(int iteration)
{
    struct worker *w = current.worker;
    struct result *result = current.result;
    struct job job = *current.job;
    double start = now();

    (void)iteration;
    if (!job.apart)
        job.companions = program_kernels(job.test, w->device->has);
    capture_clear(w->capture);
    executor_run(w->executor, &job, result);
    free(job.companions.strings);
    fflush(stdout);
    result->output = capture_read(w->capture, OUTPUT_IN_RECORD);
    result->ms = round((now() - start) * 1e5) / 100;
    if (w->channel)
        channel_send(w->channel, result_to_json(result));
    /* Last, since a failure leaves by longjmp. */
    ck_assert_msg(!status_is_failure(result->status), "%.1000s", result->message);
}

struct result worker_run(struct worker *w, const struct job *job)
{
    const char *name = job->test->name;
    const TTest test = { name, run_current_case, __FILE__, __LINE__ };
    char *family = format_string("%.*s", (int)strcspn(name, "/"), name);
    struct result result = job_result(job);
    Suite *suite = suite_create(family);
    TCase *tcase = tcase_create(name);

    current.worker = w;
    current.job = job;
    current.result = &result;
    for (size_t i = 0; i < COUNT(runner_signals); i++)
        sigaction(runner_signals[i], NULL, &current.handlers[i]);
    tcase_add_checked_fixture(tcase, restore_handlers, NULL);
    tcase_add_test(tcase, &test);
    suite_add_tcase(suite, tcase);

    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_SILENT);
    if (srunner_ntests_run(runner) != 1)
        fatal("Check did not run %s", name);
    srunner_free(runner);
    free(family);
    current.result = NULL;
    return result;
}
