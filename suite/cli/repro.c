#include "suite/base/interrupt.h"
#include "suite/cli/options.h"
#include "suite/diagnose/bundle.h"
#include "suite/exec/offline.h"
#include "suite/exec/replay.h"
#include "suite/exec/survey.h"
#include "suite/plan/plan.h"

#define DEFAULT_OUT "repro"
/* For a single case, which may be a race. */
#define PATIENT_TRIES 30

/* A step that changes nothing that is shown is not worth a line. */
static void show_progress(const struct failure *failure)
{
    static char last[320];
    const struct shape *shape = &failure->result.shape;
    const char *message = failure->result.message;
    char line[sizeof last];

    snprintf(line, sizeof line, "  local %s, global %s: %.*s", spell_local(shape).text,
             spell_sizes(shape->dims, shape->global).text, (int)MIN(strcspn(message, "\n"), 120),
             message);
    if (strcmp(line, last) != 0)
        puts(memcpy(last, line, sizeof last));
    fflush(stdout);
}

/* Fills `failure` with the task's first case that fails. `ran` is set if any case ran. */
static bool find_failure(const struct plan *plan, const struct task *task, struct session *session,
                         struct failure *failure, bool *ran)
{
    struct case_list cases = task_cases(plan, task);
    char *refusal = test_refusal(task->test, task->route, task->device, plan->cases);
    bool found = false;

    for (size_t i = 0; !refusal && !found && i < cases.count; i++) {
        struct planned_case planned = case_at(&cases, i);
        struct result result;
        enum outcome outcome =
            run_until_failure(session, &planned.job, cases.count == 1 ? PATIENT_TRIES : 1,
                              planned.launch_seconds, &result);

        interrupt_finish();
        if (outcome == OUTCOME_LOST)
            fatal("the device cannot run a trivial kernel: %s", result.message);
        *ran |= result.status != STATUS_SKIP;
        if (result.status == STATUS_SKIP && cases.count == 1)
            refusal = copy_string(result.message);
        found = status_is_failure(result.status);
        if (found)
            *failure = (struct failure){ .job = planned.job, .result = result };
        else
            result_free(&result);
    }
    if (refusal)
        printf("skipped on %s: %s\n", task->device->id, refusal);
    free(refusal);
    case_list_free(&cases);
    return found;
}

static void refuse_unfit(const struct failure *failure)
{
    if (failure->result.phase == PHASE_DESCRIBE ||
        (failure->result.phase == PHASE_COMPARE && failure->result.status != STATUS_FAIL))
        fatal("the failure is in the test's own C code, not in the driver: %s",
              failure->result.message);
    if (failure->result.cause == CAUSE_NO_MEMORY)
        fatal("there is no bug to reproduce: %s", failure->result.message);
    if (failure->job.test->flags & TEST_MUST_FAIL)
        fatal("a test with expect_test_fail has no reproducer; remove that line");
}

static enum proof write_and_tell(const struct bundle *bundle)
{
    char *output;

    interrupt_finish();
    enum proof proof = bundle_write(bundle, &output);
    interrupt_finish();
    printf("wrote %s in %s\n",
           proof == PROOF_NO_MODULE ? "kernel.cl" : "repro.c, kernel.cl and REPORT.md",
           bundle->directory);
    if (proof == PROOF_NO_MODULE)
        printf("the compiler makes no module of it, so there is no repro.c: %s\n", output);
    else if (proof == PROOF_SHOWN)
        printf("repro.c was compiled and run, and shows the failure:\n%s", output);
    else if (proof == PROOF_UNTRIED)
        puts("repro.c was not tried: there is no C compiler, or it would hang the device again");
    else
        complain("repro.c does not show the failure:\n%s", output);
    free(output);
    return proof;
}

static int reproduce(const struct options *options, const struct plan *plan,
                     const struct task *task, struct session *session, struct failure *failure)
{
    struct user_input user =
        user_input_load(options->settings.cases.text_file, options->settings.cases.words);
    const struct shrinker shrinker = { session, &user, now() + options->time, show_progress };
    char *label = device_label(task->device), *name = routed_name(task->test->name, task->route);

    refuse_unfit(failure);
    /* A build that failed before the size was known fails at any. */
    if (!failure->result.shape.dims)
        failure->result.shape =
            request_resolve(&failure->job.request, MAX(task->test->min_items, 2));
    failure->job.request = request_for(&failure->result.shape);
    failure->result.device = copy_string(task->device->id);
    char *replay = replay_line(&options->settings, &failure->job, &failure->result);
    measure_rate(session, failure);
    printf("%s on %s: %s, in %u of %u tries\n", name, label, status_names[failure->result.status],
           failure->failed, failure->tries);
    show_progress(failure);

    struct failure whole = *failure;
    whole.result = result_copy(&failure->result);
    if (failure->result.status == STATUS_TIMEOUT && !task->device->cpu)
        puts("not shrinking: each step would hang the device again");
    else if (!shrink(&shrinker, failure))
        puts("out of time for shrinking; --time gives it more");
    struct bundle bundle = { options->out, &options->settings, plan, task, session, &user, failure,
                             replay,       MAY_LAUNCH_VARIANTS };
    enum proof proof = write_and_tell(&bundle);
    if (proof == PROOF_FAILED) {
        puts("the small case seems to depend on those before it; taking the case as it was");
        bundle.failure = &whole;
        proof = write_and_tell(&bundle);
    }
    failure_free(&whole);
    free(replay);
    free(name);
    free(label);
    user_input_free(&user);
    return proof == PROOF_SHOWN || proof == PROOF_UNTRIED ? EXIT_EXPECTED : EXIT_UNEXPECTED;
}

static int repro(struct options *options)
{
    const struct settings *settings = &options->settings;

    load_operand_files(options);
    struct test_list tests = select_tests(&settings->plan, false);
    if (tests.count != 1)
        fatal("'repro' takes one test, but %zu match, such as %s", tests.count,
              tests.tests[0]->name);
    options->out = options->out ? options->out : DEFAULT_OUT;
    bundle_check_directory(options->out);
    require_compiler(settings);
    interrupt_catch();

    /* All devices, since the report tells what the others do. */
    struct settings everywhere = *settings;
    everywhere.selectors.count = 0;
    struct survey survey = survey_devices(&everywhere);
    survey_require(&survey, &settings->selectors);
    struct plan plan = plan_make(&settings->plan, &settings->cases, &tests, &survey,
                                 known_load(NULL, settings->plan.catalogue));
    int status = -1;
    bool ran = false;

    for (size_t u = 0; status < 0 && u < plan.task_count; u++) {
        struct failure failure;
        if (!device_is_selected(plan.tasks[u].device, &settings->selectors))
            continue;
        struct session *session = session_open(plan.tasks[u].device, settings);
        if (find_failure(&plan, &plan.tasks[u], session, &failure, &ran)) {
            status = reproduce(options, &plan, &plan.tasks[u], session, &failure);
            failure_free(&failure);
        }
        session_close(session, NULL);
    }
    if (status < 0)
        complain("%s %s, so nothing was written", tests.tests[0]->name,
                 ran ? "does not fail" : "could not run");
    plan_free(&plan);
    survey_free(&survey);
    free(tests.tests);
    return status >= 0 ? status : ran ? EXIT_UNEXPECTED : EXIT_USAGE;
}

const struct command repro_command = {
    .name = "repro",
    .operands = "[FILE...] TEST",
    .summary =
        "Shrink a failing case for --time, and write a stand-alone reproducer and a bug report.\n"
        "Give it a failure's replay line with 'repro' in place of 'run' or 'try'. It writes "
        "repro.c,\n"
        "kernel.cl and REPORT.md into --out (default: repro). Exit status: 0 if repro.c shows the\n"
        "failure, 1 if the case does not fail or repro.c does not show it.",
    .options = "device icd profile seed local global offset build-options text words timeout "
               "wrapper out time via compiler assume",
    .run = repro,
};
