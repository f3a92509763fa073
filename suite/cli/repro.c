#include "suite/cli/repro.h"

#include "suite/base/interrupt.h"
#include "suite/compare/devices.h"
#include "suite/exec/survey.h"
#include "suite/reduce/source.h"
#include "suite/reproduce/bundle.h"

#define DEFAULT_OUT "repro"
#define SECONDS_FOR_SOURCE 600

/* The search for a case that fails, on one device. */
struct search {
    const struct plan *plan;
    const struct task *task;
    struct session *session;
    struct failure failure;
    struct history before; /* in the worker where it failed */
    bool ran;
    bool one_of_many; /* launches of a capture */
};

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

/* Sets `refusal`, if it is given, to why the case is skipped. */
static bool try_case(struct search *s, struct request request, unsigned tries, char **refusal)
{
    struct answer answer AUTO(answer_free) =
        run_again(s->session, request, until_failure(tries)).last;

    interrupt_finish();
    if (!answer.result)
        fatal("%s could not be run on %s: %s", request.job->test->name, s->task->device->id,
              answer.reason);
    s->ran |= answer.result->status != STATUS_SKIP;
    if (answer.result->status == STATUS_SKIP && refusal)
        *refusal = copy_string(answer.result->message);

    const bool fails = answer_fails(&answer);
    if (fails) {
        s->failure = (struct failure){ .job = *request.job, .result = result_copy(answer.result) };
        s->before = *session_history(s->session);
    }
    return fails;
}

static bool try_after_earlier_cases(struct search *s, struct request request,
                                    const struct clues *clues)
{
    const struct history earlier = jobs_before(clues, s->plan->options->catalogue);

    request.after = &earlier;
    request.worker = NEW_WORKER;
    return try_case(s, request, 1, NULL);
}

/* Finds the task's first case that fails. */
static bool find_failure(struct search *s, const struct clues *clues)
{
    struct case_list cases AUTO(case_list_free) = task_cases(s->plan, s->task);
    char *refusal AUTO_FREE =
        test_refusal(s->task->test, s->task->route, s->task->device, s->plan->cases);
    bool found = false;

    for (size_t i = 0; !refusal && !found && i < cases.count; i++) {
        const struct planned_case planned = case_at(&cases, i);
        const struct request request = { .job = &planned.job,
                                         .after = &cases.after,
                                         .worker = cases.after.count ? NEW_WORKER : PRESENT_WORKER,
                                         .launch_seconds = planned.launch_seconds };
        const bool alone = cases.count == 1 && !s->one_of_many;

        found = try_case(s, request, alone ? TRIES_FOR_RACE : 1, alone ? &refusal : NULL) ||
                (clues && !refusal && try_after_earlier_cases(s, request, clues));
    }
    if (refusal && !s->one_of_many)
        printf("skipped on %s: %s\n", s->task->device->id, refusal);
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
    if (test_is_sweep(failure->job.test) && failure->result.status == STATUS_FAIL &&
        failure->result.shape.items > 1)
        fatal("only the sweep's own kernel shows this failure, and a reproducer cannot judge that "
              "without MPFR; --dump writes the kernel: %s",
              failure->result.message);
    if (failure->job.test->flags & TEST_MUST_FAIL)
        fatal("a test with expect_test_fail has no reproducer; remove that line");
}

static void tell(const struct bundle *bundle, enum repro_outcome outcome, const char *output)
{
    printf("wrote %s in %s\n",
           outcome == REPRO_NO_MODULE ? "kernel.cl" : "repro.c, kernel.cl and REPORT.md",
           bundle->directory);
    if (bundle->has_test_file)
        printf("test.cl there is a test for a directory of --tests\n");
    else if (bundle->reduction)
        printf("there is no test.cl, so this is not for a directory of --tests\n");
    if (outcome == REPRO_NO_MODULE)
        printf("the compiler makes no module of it, so there is no repro.c: %s\n", output);
    else if (outcome == REPRO_SHOWN)
        printf("repro.c was compiled and run, and shows the failure:\n%s\n", output);
    else if (outcome == REPRO_UNTRIED)
        printf("repro.c was not tried: %s\n", output);
    else
        complain("repro.c %s:\n%s",
                 outcome == REPRO_BROKEN ? "cannot be built or run"
                 : outcome == REPRO_NO_OVERLAP
                     ? "could not show the failure, since its groups did not overlap"
                     : "does not show the failure",
                 output);
}

/* The case as it was before shrinking is taken only if its program shows what the small one's does
 * not. */
static enum repro_outcome write_bundle(struct bundle *bundle, struct failure *whole)
{
    struct failure *const choices[] = { bundle->failure, whole, bundle->failure };
    enum repro_outcome outcome = REPRO_FAILED;
    char *output AUTO_FREE = NULL;

    for (size_t i = 0;
         i < COUNT(choices) && (outcome == REPRO_FAILED || outcome == REPRO_NO_OVERLAP); i++) {
        free(output);
        bundle->failure = choices[i];
        outcome = bundle_write_program(bundle, &output);
        if (interrupted())
            printf("interrupted: repro.c and kernel.cl in %s hold the smallest case so far, which "
                   "was not tried\n",
                   bundle->directory);
        interrupt_finish();
    }
    bundle->reduction = bundle->failure == whole ? NULL : bundle->reduction;
    if (bundle->failure == whole)
        puts("the small case does not fail in a program of its own; taking the case as it was");
    bundle->has_test_file = bundle->reduction && bundle_write_test(bundle);
    if (outcome != REPRO_NO_MODULE)
        bundle_write_report(bundle, outcome, output);
    interrupt_finish();
    tell(bundle, outcome, output);
    return outcome;
}

static void say(const char *line)
{
    printf("  %s\n", line);
    fflush(stdout);
}

static void check_kernel(struct session *session, struct failure *failure)
{
    if (!failure->result.doubt && !failure->result.checked)
        session_cast_doubt(session, &failure->job, &failure->result);
    if (failure->result.doubt)
        printf("the kernel itself may be at fault:\n%s\n", failure->result.doubt);
    else if (failure->result.checked)
        puts(failure->result.checked);
}

/* `whole` gets the case that the reduction borrows from. NULL for a litmus test. */
static struct reduction *reduce_kernel(const struct options *options, const struct shrinker *s,
                                       struct test_case **whole)
{
    struct failure *failure = s->failure;
    const struct settings *settings = &options->settings;
    const struct device *device = session_device(s->session);

    failure->job.apart |= failure->result.apart;
    *whole = job_case(&failure->job, &failure->result.shape,
                      &(struct target){ device, &settings->cases, s->user });
    if ((*whole)->oracle.litmus)
        return NULL;
    session_complete_case(s->session, &failure->job, *whole);
    check_kernel(s->session, failure);
    struct reduction *reduction = reduce_source(
        &(struct reduction_request){ settings, device, *whole, options->out, s->deadline, say },
        failure);
    puts(reduction_account(reduction));
    return reduction;
}

static double seconds_for(const struct options *options, const struct test *test)
{
    const bool for_source =
        has_other_device(&options->settings.cases) || (test->flags & TEST_CAPTURED);
    return for_source && !option_given(options, "time") ? SECONDS_FOR_SOURCE : options->time;
}

/* To be freed. */
static char *replay_of(const struct options *options, const struct task *task,
                       const struct failure *failure)
{
    struct history before = failure->earlier;
    struct result result = failure->result;

    for (unsigned run = 0; run < failure->own_runs; run++)
        before.jobs[before.count++] = failure->job;
    result.after = history_spell(&before, task->test);

    char *line = replay_line(&options->settings, &failure->job, &result, task->has_built_in_entry);
    free(result.after);
    return line;
}

static int reproduce(const struct options *options, struct search *search)
{
    const struct task *task = search->task;
    struct session *session = search->session;
    struct failure *failure = &search->failure;
    const bool hangs_gpu = !may_launch(task->device, hung_device(&failure->result));
    struct user_input user AUTO(user_input_free) = user_input_load(&options->settings.cases);
    struct shrinker shrinker = { failure, session, &user, now() + seconds_for(options, task->test),
                                 show_progress };
    char *label AUTO_FREE = device_label(task->device),
                *name AUTO_FREE = routed_name(task->test->name, task->route);

    refuse_unfit(failure);
    /* A build that failed before the size was known fails at any. */
    if (!failure->result.shape.dims)
        failure->result.shape =
            request_resolve(&failure->job.request, MAX(task->test->min_items, 2));
    failure->job.request = request_for(&failure->result.shape);
    failure->result.device = copy_string(task->device->id);
    isolate(session, failure, &search->before, shrinker.deadline);
    measure_rate(session, failure);
    char *replay AUTO_FREE = replay_of(options, task, failure);
    printf("%s on %s: %s, in %u of %u tries\n", name, label, status_names[failure->result.status],
           failure->failed, failure->tries);
    if (needs_history(failure))
        printf("it fails only after %zu earlier case%s in its process\n",
               failure->earlier.count + failure->own_runs,
               plural(failure->earlier.count + failure->own_runs));
    show_progress(failure);

    struct failure whole AUTO(failure_free) = *failure;
    whole.result = result_copy(&failure->result);
    if (hangs_gpu)
        puts("not shrinking: each step would hang the device again");
    else if (!shrink(&shrinker))
        puts("out of time for shrinking; --time gives it more");
    struct test_case *unreduced AUTO_CASE = NULL;
    struct reduction *reduction =
        test_is_users(task->test) ? reduce_kernel(options, &shrinker, &unreduced) : NULL;
    struct bundle bundle = { options->out,
                             &options->settings,
                             search->plan,
                             task,
                             session,
                             &user,
                             failure,
                             replay,
                             .reduction = reduction ? reduction_account(reduction) : NULL };
    enum repro_outcome outcome = write_bundle(&bundle, &whole);
    reduction_free(reduction);
    return outcome == REPRO_SHOWN || outcome == REPRO_UNTRIED ? EXIT_EXPECTED : EXIT_UNEXPECTED;
}

/* On another machine, or with other drivers installed, a number may stand for another device. */
static void find_same_platform(struct settings *settings, const struct survey *survey,
                               const struct device *wanted)
{
    for (const struct device *d = survey->devices; d < survey->devices + survey->count; d++)
        if (device_is_selected(d, &settings->selectors) &&
            same_string(d->platform, wanted->platform))
            return;
    settings->selectors.count = 0;
    list_add_once(&settings->selectors, wanted->platform);
}

static bool are_captured(const struct test_list *tests)
{
    for (size_t i = 0; i < tests->count; i++)
        if (!(tests->tests[i]->flags & TEST_CAPTURED))
            return false;
    return true;
}

static int compare_by_gravity(const void *left, const void *right)
{
    const struct search *a = left, *b = right;
    const double first = gravity_of(&a->failure.result), second = gravity_of(&b->failure.result);

    return first != second ? (first < second) - (first > second)
                           : (a->task > b->task) - (a->task < b->task);
}

/* The gravest in which Oclgrind finds no mistake of the kernel's own, or else the gravest of all.
 */
static struct search *choose_failure(struct search *found, size_t count)
{
    qsort(found, count, sizeof *found, compare_by_gravity);
    for (struct search *s = found; count > 1 && s < found + count; s++) {
        session_cast_doubt(s->session, &s->failure.job, &s->failure.result);
        interrupt_finish();
        if (!s->failure.result.doubt)
            return s;
    }
    return found;
}

/* Takes the tasks of one device, which share a worker as the launches of a capture shared a
 * process. Returns -1 if none fails. */
static int reproduce_on(const struct options *options, struct search *search,
                        const struct device *device, const struct clues *clues)
{
    struct search *found AUTO_FREE = NULL;
    size_t count = 0;

    search->session = session_open(device, &options->settings);
    FOR_EACH_TASK(task, search->plan) {
        if (task->device != device || (count && !search->one_of_many))
            continue;
        search->task = task;
        if (find_failure(search, clues))
            APPEND(found, count, *search);
    }
    if (count > 1)
        printf("%zu launches fail on %s; taking the worst\n", count, device->id);
    const int status = count ? reproduce(options, choose_failure(found, count)) : -1;
    while (count)
        failure_free(&found[--count].failure);
    session_close(search->session, NULL);
    return status;
}

/* Takes the first device on which a task fails. Returns -1 if there is none. */
static int reproduce_first(const struct options *options, const struct plan *plan,
                           size_t test_count, const struct clues *clues, bool *ran)
{
    struct search search = { .plan = plan, .one_of_many = test_count > 1 };
    int status = -1;

    for (const struct device *d = plan->survey->devices;
         status < 0 && d < plan->survey->devices + plan->survey->count; d++)
        if (device_is_under_test(d, &options->settings))
            status = reproduce_on(options, &search, d, clues);
    *ran = search.ran;
    return status;
}

int reproduce_test(struct options *options, const struct clues *clues)
{
    struct settings *settings = &options->settings;

    load_operand_files(options);
    if (!settings->cases.files.count)
        check_built_in_options(options);
    struct test_list tests AUTO_FREE = select_tests(&settings->plan, false);
    if (tests.count != 1 && !are_captured(&tests))
        fatal("'repro' takes one test, but %zu match, such as %s", tests.count,
              tests.tests[0]->name);
    bundle_check_directory(options->out);
    require_compiler(settings);
    interrupt_catch();

    /* All devices, since the report tells what the others do. */
    struct settings everywhere = *settings;
    everywhere.selectors.count = 0;
    struct survey survey AUTO(survey_free) = survey_devices(&everywhere);
    if (clues)
        find_same_platform(settings, &survey, clues->device);
    survey_require(&survey, &settings->selectors);
    struct other_devices others AUTO(other_devices_free) = install_second_opinions(settings);
    struct plan plan AUTO(plan_free) = plan_make(&settings->plan, &settings->cases, &tests, &survey,
                                                 known_load(NULL, settings->plan.catalogue));
    bool ran;
    const int status = reproduce_first(options, &plan, tests.count, clues, &ran);

    if (status < 0 && tests.count > 1)
        complain("no launch %s, so nothing was written", ran ? "fails" : "could run");
    else if (status < 0)
        complain("%s %s, so nothing was written", tests.tests[0]->name,
                 ran ? "does not fail" : "could not run");
    return status >= 0 ? status : ran ? EXIT_UNEXPECTED : EXIT_USAGE;
}

static int repro(struct options *options)
{
    const struct string_list *operands = &options->settings.plan.patterns;

    options->out = options->out ? options->out : DEFAULT_OUT;
    if (names_results(operands))
        return reproduce_groups(options);
    return reproduce_test(options, NULL);
}

static const struct option_help helps[] = {
    { "device", "the device that has the failure: P:D, cpu, gpu, or part of a name" },
    { "seed", "the seed of the failing case" },
    { "local", "the local size of the failing case" },
    { "global", "the global size of the failing case" },
    { "offset", "the global offset of the failing case" },
    { "after", "the cases that it needs before it, as its replay line gives them" },
    { "via", "the route of the failing case: source (default), spirv, spirv-opt, binary or link" },
    { "tests", "the directory of your own tests, if the failure is in one" },
    { "jobs", "candidates to try at once while a source is reduced" },
    { "out", "write the reproducer there (default: repro)" },
    { "label", "name this configuration of the driver in the bug report" },
    { "time", "seconds to shrink for (default: 60; of a capture or with --against: 600)" },
    { 0 },
};

const struct command repro_command = {
    .name = "repro",
    .operands = "[FILE...] TEST | CAPTURE | RESULTS_DIR [FILE...]",
    .summary =
        "Shrink a failing case within --time, and write a stand-alone reproducer and a bug "
        "report.\n"
        "Give it a failure's replay line with 'repro' in place of 'run' or 'try'. It writes "
        "repro.c,\n"
        "kernel.cl and REPORT.md into --out (default: repro). Exit status: 0 if repro.c shows the\n"
        "failure, 1 if the case does not fail or repro.c does not show it.\n"
        "Of your own kernel it also reduces the source; of a capture, the launch that is farthest "
        "off.\n"
        "Given the results of a run, it does so for each group of failures, in a directory of its "
        "own.\n"
        "Results may come from anyone, so give their --icd, --wrapper, --compiler, --remote and "
        "files again.",
    .options = "device icd profile seed local global offset build-options text words timeout "
               "wrapper out time via compiler assume build-timeout label expected jobs remote "
               "after tests " COMPARING_OPTIONS,
    .helps = helps,
    .run = repro,
};
