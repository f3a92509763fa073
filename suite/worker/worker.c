#include "suite/worker/worker.h"

#include "suite/base/files.h"
#include "suite/base/output.h"
#include "suite/base/self.h"
#include "suite/base/spread.h"
#include "suite/base/stack.h"
#include "suite/case/answers.h"
#include "suite/result/judge.h"
#include "suite/runtime/batch.h"
#include "suite/tests/catalogue.h"
#include "suite/worker/process.h"
#include "suite/worker/protocol.h"

#include <check.h>
#include <fenv.h>
#include <signal.h>
#include <unistd.h>

/* A contended case is repeated for so long, unless it sees enough interleaving earlier. */
#define CONTENTION_SECONDS 1.0
/* After so many cases in a row whose groups hardly overlapped, that time is cut to a twentieth. */
#define MOST_WITHOUT_OVERLAP 4

struct worker {
    struct worker_setup setup;
    struct runtime *runtime;
    struct user_input user;
    struct target target;
    char *dump_directory;
    int home, scratch;
    bool open;
    unsigned cases_without_overlap;
};

/* A driver may leave files wherever it stands, and a test's own code may look for the user's. It
 * may also leave this thread flushing denormals, which no reference must do. */
static void on_phase(void *data, const struct result *result)
{
    const struct worker *w = data;
    bool ours = result->phase == PHASE_DESCRIBE || result->phase == PHASE_COMPARE;

    leave_if_forked();
    stack_catch_again();
    enter_directory(ours ? w->home : w->scratch);
    if (ours)
        fesetenv(FE_DFL_ENV);
    if (w->setup.in_process)
        return;
    json_t *message = json_pack("{ss ss}", "type", "phase", "phase",
                                phase_names[w->open ? result->phase : PHASE_START]);
    if (w->open && result->phase == PHASE_DESCRIBE && result->shape.dims)
        shape_to_json(&result->shape, message);
    if (result->member)
        json_set_count(message, "member", result->member);
    send_to_supervisor(message);
}

static void on_building(void *data, const struct test_case *c)
{
    const struct worker *w = data;

    enter_directory(case_includes_relatively(c) ? w->home : w->scratch);
}

static void on_compile(void *data, struct test_case *c, struct unit *unit, struct result *result)
{
    const struct worker *w = data;
    const struct compilation compilation = compilation_of(c, unit);

    enter_directory(w->home);
    keep_module(c, unit,
                w->setup.in_process
                    ? compile_offline(&compilation, w->setup.device, w->setup.in_process, result)
                    : ask_for_module(&compilation, result));
    on_building(data, c);
}

/* ---- A case as a Check test ---- */

/* Check passes nothing to a test but a loop index, and a failed assertion leaves it by longjmp. So
 * what the test needs, and what it holds, is here. */
static const int runner_signals[] = { SIGINT, SIGTERM, SIGALRM };
static struct current {
    struct worker *worker;
    const struct job *job;
    struct test_case *c;
    struct result *result;
    char *difference;
    struct sigaction handlers[COUNT(runner_signals)];
} current;

static _Thread_local bool is_in_check;

static void mask_runner_signals(int how)
{
    sigset_t signals;

    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT(runner_signals); i++)
        sigaddset(&signals, runner_signals[i]);
    pthread_sigmask(how, &signals, NULL);
}

/* Check's runner sets handlers of its own, which would signal the whole process group, and ends by
 * undoing any that the driver has set since. */
static void enter_check(void)
{
    leave_if_forked();
    mask_runner_signals(SIG_BLOCK);
    for (size_t i = 0; i < COUNT(runner_signals); i++)
        sigaction(runner_signals[i], NULL, &current.handlers[i]);
    is_in_check = true;
}

static void leave_check(void)
{
    is_in_check = false;
    for (size_t i = 0; i < COUNT(runner_signals); i++)
        sigaction(runner_signals[i], &current.handlers[i], NULL);
    mask_runner_signals(SIG_UNBLOCK);
}

/* Check exits when it cannot write its temporary file, and that is no crash of the driver. */
static void report_exit_in_check(void)
{
    if (!is_in_check)
        return;
    char *said = output_read(current.worker->setup.output, OUTPUT_IN_RECORD);
    fatal("Check cannot use its file in %s. The disk may be full, or the driver may have used a "
          "descriptor that is not its own: %s",
          current.worker->setup.scratch, said ? trim(said) : "it exited");
}

#define ASSERT_IN_CHECK(holds, message)                                                            \
    do {                                                                                           \
        enter_check();                                                                             \
        ck_assert_msg(holds, "%.2000s", message);                                                  \
        leave_check();                                                                             \
    } while (0)

/* Takes what was printed, which may be NULL. */
static void assert_right(const struct worker *w, char *printed, struct result *result)
{
    current.difference =
        judge(current.c, printed ? printed : "", device_is_guarded(w->setup.device), result);
    free(printed); /* a failed assertion leaves by longjmp, which runs no cleanups */
    ASSERT_IN_CHECK(!current.difference, current.difference);
}

/* The oracle sees only what is printed during the steps, and not a build's warnings. */
static void run_and_assert(const struct worker *w, struct result *result)
{
    fflush(stdout);
    size_t earlier = output_size(w->setup.output);
    struct spread *spread =
        result->attempts > 1 && w->setup.device->cpu ? spread_threads(result->attempts) : NULL;
    bool ran = runtime_run(w->runtime, current.c, result);

    unspread_threads(spread);
    if (!ran)
        return;
    enter_phase(w->runtime, result, PHASE_COMPARE);
    fflush(stdout);
    assert_right(
        w, output_read(w->setup.output, MIN(output_size(w->setup.output) - earlier, OUTPUT_KEPT)),
        result);
}

/* A simulator, which runs without guards, has one thread and is slow. */
static bool needs_more_contention(const struct worker *w, const struct result *result)
{
    return result->attempts && !current.job->once && result->cause == CAUSE_NONE &&
           result->interleaving < ENOUGH_INTERLEAVING && w->setup.device->compute_units > 1 &&
           device_is_guarded(w->setup.device);
}

/* The time counts from the end of the first attempt, during which a driver may compile. */
static void run_attempts(struct worker *w, struct result *result)
{
    result->attempts = !!(current.c->flags & TEST_CONTENDED);
    run_and_assert(w, result);

    const double deadline =
        now() + CONTENTION_SECONDS / (w->cases_without_overlap < MOST_WITHOUT_OVERLAP ? 1 : 20);
    while (needs_more_contention(w, result) && now() < deadline) {
        result->attempts++;
        run_and_assert(w, result);
    }
    if (result->interleaving >= LEAST_INTERLEAVING)
        w->cases_without_overlap = 0;
    else if (result->attempts > 1)
        w->cases_without_overlap++;
}

static void allow_refusal(const struct job *job, struct result *result)
{
    if (job->beyond_limit && result->phase == PHASE_LAUNCH && result->status == STATUS_ERROR)
        result_set(result, CAUSE_GROUP_LIMIT, "the launch was refused");
}

static void run_current_case(int iteration)
{
    struct worker *w = current.worker;
    struct result *result = current.result;

    (void)iteration;
    leave_check();
    if (!current.c)
        current.c = describe_job(w->runtime, current.job, &w->target, result);
    struct test_case *c = current.c;
    if (c && admit_and_build(w->runtime, c, &w->target, result) && !current.job->build_only &&
        c->step_count &&
        admit_launches(w->runtime, c, w->setup.device, current.job->beyond_limit, result))
        run_attempts(w, result);
    allow_refusal(current.job, result);
    ASSERT_IN_CHECK(!status_is_failure(result->status), result->message);
    enter_check();
}

static void judge_current_member(int iteration)
{
    (void)iteration;
    leave_check();
    assert_right(current.worker, NULL, current.result);
    enter_check();
}

/* The comparison's outcome reaches the result only through Check. What kept the case from being
 * compared, such as a refused call, is in the result already. */
static void take_verdict(SRunner *runner, struct result *result)
{
    TestResult **verdicts AUTO_FREE = srunner_results(runner);

    if (srunner_ntests_run(runner) != 1)
        fatal("Check did not run %s", result->test);
    if (tr_rtype(verdicts[0]) != CK_PASS && !status_is_failure(result->status))
        result_set(result, current.c->oracle.peer ? CAUSE_DIFFERS : CAUSE_WRONG_VALUE, "%s",
                   tr_msg(verdicts[0]));
}

static void run_under_check(TFun function, struct result *result)
{
    const TTest test = { result->test, function, __FILE__, __LINE__ };
    char *family AUTO_FREE = format_string("%.*s", (int)strcspn(result->test, "/"), result->test);
    Suite *suite = suite_create(family);
    TCase *tcase = tcase_create(result->test);

    tcase_add_test(tcase, &test);
    suite_add_tcase(suite, tcase);

    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    enter_check();
    srunner_run_all(runner, CK_SILENT);
    leave_check();
    take_verdict(runner, result);
    srunner_free(runner);
}

static void run_alone(struct worker *w, const struct job *job, struct test_case *given,
                      struct result *result)
{
    current = (struct current){ .worker = w, .job = job, .c = given, .result = result };
    run_under_check(run_current_case, result);
    if (job->reply == REPLY_OUTPUTS &&
        (result->status == STATUS_PASS || result->cause == CAUSE_DIFFERS))
        *job->reply_to = outputs_to_json(current.c, result->cause == CAUSE_DIFFERS);
    if (job->reply == REPLY_SIGNATURES && result->status == STATUS_PASS)
        *job->reply_to = runtime_signatures(w->runtime);
    case_free(current.c);
    free(current.difference);
    current = (struct current){ 0 };
}

static double milliseconds(double seconds)
{
    return round(seconds * 1e5) / 100;
}

/* ---- A batch ---- */

static void end_batch_as(const struct result *own, struct result *whole)
{
    whole->phase = own->phase;
    whole->member = own->member;
    result_set(whole, own->cause, "%s", own->message);
}

/* Up to one that is skipped or does not fit. If the first is skipped, so is the batch. */
static void admit_members(struct worker *w, const struct job *job, struct case_batch *batch,
                          struct result *whole)
{
    const struct device *device = w->setup.device;

    for (bool admitted = true; admitted && batch->count < job->member_count;) {
        struct job member = job->members[batch->count];
        struct result own AUTO(result_free) = job_result(&member);

        member.apart = job->apart;
        own.member = batch->count;
        struct test_case *c = describe_job(w->runtime, &member, &w->target, &own);
        admitted = c && case_batch_admits(batch, c, device) &&
                   admit_and_build(w->runtime, c, &w->target, &own) &&
                   admit_launches(w->runtime, c, device, job->beyond_limit, &own);
        if (admitted)
            case_batch_add(batch, c, device);
        else
            case_free(c);
        if (status_is_failure(own.status) || (own.status == STATUS_SKIP && !batch->count))
            end_batch_as(&own, whole);
    }
}

static json_t *judge_members(struct worker *w, const struct job *job,
                             const struct case_batch *batch, double seconds_each,
                             struct result *whole)
{
    json_t *results = json_array();

    for (size_t m = 0; m < batch->count; m++) {
        struct result own AUTO(result_free) = job_result(&job->members[m]);
        const double start = now();

        own.member = m;
        own.assumed = caps_and(batch->members[m]->needs, w->setup.device->assumed);
        enter_phase(w->runtime, &own, PHASE_COMPARE);
        current = (struct current){ .worker = w, .c = batch->members[m], .result = &own };
        run_under_check(judge_current_member, &own);
        free(current.difference);
        current = (struct current){ 0 };
        if (status_is_failure(own.status)) {
            end_batch_as(&own, whole);
            break;
        }
        own.member = 0;
        own.ms = milliseconds(seconds_each + now() - start);
        json_array_append_new(results, result_to_json(&own));
    }
    return results;
}

static void run_members(struct worker *w, const struct job *job, struct result *whole)
{
    struct case_batch batch AUTO(case_batch_free) = { 0 };
    const double start = now();

    /* The supervisor describes only one case at a time. */
    if (!job->described_by)
        admit_members(w, job, &batch, whole);
    if (!batch.count || whole->cause != CAUSE_NONE)
        return;
    struct test_case *all AUTO_CASE = case_batch_whole(&batch);
    if (runtime_run(w->runtime, all, whole))
        *job->reply_to =
            judge_members(w, job, &batch, (now() - start) / (double)batch.count, whole);
    allow_refusal(job, whole);
}

/* ---- Any job ---- */

struct result worker_run(struct worker *w, const struct job *job, struct test_case *given)
{
    struct result result = job_result(job);
    double start = now();

    if (w->open)
        output_clear(w->setup.output);
    if (job->member_count)
        run_members(w, job, &result);
    else
        run_alone(w, job, given, &result);
    enter_directory(w->home);
    fflush(stdout);
    if (!result.output)
        result.output = output_read(w->setup.output, OUTPUT_IN_RECORD);
    result.ms = milliseconds(now() - start);
    return result;
}

/* ---- Opening and closing ---- */

static void trivial_body(struct trial *t)
{
    uint32_t in = input_u32(t, "in", 1)[0];
    *output_u32(t, "out", 1) = in + 1;
}

struct test trivial_test(const char *defines)
{
    return (struct test){ .name = "trivial",
                          .kernel = "trivial.cl",
                          .entry = "trivial",
                          .defines = defines,
                          .body = trivial_body,
                          .provider = &embedded_provider };
}

struct job trivial_job(const struct test *trivial, const struct device *device,
                       enum route otherwise)
{
    bool compiles = device_advertises(device, NEED(COMPILER));

    return (struct job){ .test = trivial,
                         .request.local.exact = { 1, { 1 } },
                         .apart = true,
                         .route = compiles ? ROUTE_SOURCE : otherwise };
}

static void run_trivial_kernel(struct worker *w, struct result *result)
{
    char defines[32];

    snprintf(defines, sizeof defines, "-D WORKER=%u", w->setup.number);
    const struct test trivial = trivial_test(defines);
    const struct job job = trivial_job(&trivial, w->setup.device, w->setup.first_route);
    struct result own AUTO(result_free) = worker_run(w, &job, NULL);
    if (own.status != STATUS_PASS)
        result_set(result, own.cause, "%s", own.message);
}

struct worker *worker_open(const struct worker_setup *setup, struct result *result)
{
    /* Check reads these itself. The supervisor has already turned them into the plan. */
    static const char *const variables[] = {
        "CK_RUN_SUITE",     "CK_RUN_CASE",          "CK_INCLUDE_TAGS",      "CK_EXCLUDE_TAGS",
        "CK_LOG_FILE_NAME", "CK_XML_LOG_FILE_NAME", "CK_TAP_LOG_FILE_NAME",
    };
    struct worker *w = allocate(1, sizeof *w);

    for (size_t i = 0; i < COUNT(variables); i++)
        unsetenv(variables[i]);
    anchor_directory_variables();
    /* Check keeps a file there, or else in the working directory, which may be read-only. */
    char *scratch AUTO_FREE = absolute_path(setup->scratch);
    setenv("TEMP", scratch, 1);
    atexit(report_exit_in_check);
    *w = (struct worker){ .setup = *setup,
                          .user = user_input_load(setup->cases),
                          .target = { setup->device, setup->cases, &w->user },
                          .dump_directory =
                              setup->dump_directory ? absolute_path(setup->dump_directory) : NULL,
                          .home = open_directory("."),
                          .scratch = open_directory(setup->scratch) };
    w->runtime = runtime_open(
        setup->device, &(struct runtime_hooks){ on_phase, on_building, on_compile, w }, result);
    enter_directory(w->home);
    if (result->cause == CAUSE_NONE)
        run_trivial_kernel(w, result);
    runtime_dump_to(w->runtime, w->dump_directory);
    w->open = result->cause == CAUSE_NONE;
    if (w->open)
        return w;
    worker_close(w);
    return NULL;
}

void worker_close(struct worker *w)
{
    enter_directory(w->scratch);
    stack_catch_again();
    runtime_close(w->runtime);
    leave_if_forked();
    enter_directory(w->home);
    close(w->scratch);
    close(w->home);
    user_input_free(&w->user);
    free(w->dump_directory);
    free(w);
}
