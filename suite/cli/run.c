#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/cli/options.h"
#include "suite/compare/devices.h"
#include "suite/exec/survey.h"
#include "suite/plan/plan.h"
#include "suite/report/reporter.h"
#include "suite/toolchain/offline.h"

static void print_case(const struct task *task, const struct planned_case *planned)
{
    const struct shape_request *request = &planned->job.request;
    struct shape shape = request_resolve(request, 1);

    char *name AUTO_FREE = routed_name(task->test->name, task->route);
    printf("%s on %s: local %s, ", name, task->device->id, spell_local_size(&request->local).text);
    if (request_is_symbolic(request) && !request->global.dims)
        printf("%zu groups%s", shape.groups, request->non_uniform ? ", the last one short" : "");
    else
        printf("global %s", spell_sizes(shape.dims, shape.global).text);
    if (shape_has_offset(&shape))
        printf(", offset %s", spell_sizes(shape.dims, shape.offset).text);
    printf(", seed %" PRIu64 "%s\n", planned->job.seed, planned->is_witness ? ", a witness" : "");
}

static int print_plan(const struct plan *plan)
{
    for (size_t u = 0; u < plan->task_count && !interrupted(); u++) {
        struct case_list cases AUTO(case_list_free) = task_cases(plan, &plan->tasks[u]);
        for (size_t i = 0; i < cases.count && !interrupted(); i++) {
            struct planned_case planned = case_at(&cases, i);
            print_case(&plan->tasks[u], &planned);
        }
    }
    return plan->survey->problem_count ? EXIT_UNEXPECTED : EXIT_EXPECTED;
}

static void require_one_driver(const struct survey *survey)
{
    for (size_t d = 1; d < survey->count; d++)
        if (!same_string(survey->devices[d].library, survey->devices[0].library))
            fatal("CK_FORK=no loads only one driver; choose it with --device");
}

struct journal open_output(struct options *options)
{
    struct journal journal = journal_open(options->out, options->resume);

    if (!journal_is_empty(&journal) && !option_given(options, "seed")) {
        struct results earlier AUTO(results_free) = results_read(options->out, true, NULL);
        json_get_seed(earlier.head, &options->settings.plan.seed);
    }
    return journal;
}

static int run(struct options *options)
{
    const struct settings *settings = &options->settings;

    /* All that the user gave is checked before any driver is loaded. */
    load_users_tests(options);
    struct test_list tests AUTO_FREE = select_tests(&settings->plan, false);
    struct known_failures known = known_load(settings->plan.expected, settings->plan.catalogue);
    struct user_input user AUTO(user_input_free) = user_input_load(&settings->cases);
    struct journal journal = { 0 };

    if (!options->dry_run) {
        require_compiler(settings);
        journal = open_output(options);
        if (settings->dump_directory)
            make_directory(settings->dump_directory);
    }
    uint64_t fingerprint = plan_fingerprint(&settings->plan, &settings->cases, &tests, &user);
    if (settings->plan.shard_count)
        keep_shard(&tests, &settings->plan);
    /* Nothing could stop a kernel that hangs in this very process but the signal itself. */
    if (!settings->in_process)
        interrupt_catch();

    struct survey survey AUTO(survey_free) = survey_devices(settings);
    fit_jobs_to_remote_machine(options);
    struct other_devices others AUTO(other_devices_free) =
        install_second_opinions(&options->settings);
    keep_devices_under_test(&survey, settings);
    if (settings->in_process)
        require_one_driver(&survey);
    if (!options->dry_run)
        check_compiler(settings, &survey);
    struct plan plan AUTO(plan_free) =
        plan_make(&settings->plan, &settings->cases, &tests, &survey, known);
    plan.fingerprint = fingerprint;
    if (options->dry_run)
        return print_plan(&plan);
    struct reporter *reporter = reporter_open(&plan, settings, journal, options->console);
    const struct listener listener = reporter_listener(reporter);
    return reporter_close(reporter, supervise(&plan, settings, &listener));
}

const struct command run_command = {
    .name = "run",
    .operands = "[PATTERN...]",
    .summary = "Run the tests on the OpenCL devices.\n"
               "A PATTERN is a test's name, a prefix such as scan, or a glob such as '*/f32'.",
    .options = RUN_OPTIONS " tests " COMPARING_OPTIONS,
    .run = run,
};
