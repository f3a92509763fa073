#include "suite/cli/options.h"
#include "suite/core/files.h"
#include "suite/report/journal.h"
#include "suite/run/interrupt.h"
#include "suite/run/supervisor.h"

struct reporter {
    const struct plan *plan;
    struct console console;
    struct journal journal;
    struct tally *tallies; /* one a unit, empty unless it is running */
};

static void on_result(void *data, const struct unit *unit, const struct result *result)
{
    struct reporter *r = data;

    journal_case(&r->journal, result);
    console_case(&r->console, result);
    tally_add(&r->tallies[unit - r->plan->units], result);
}

static void on_unit_done(void *data, const struct unit *unit)
{
    struct reporter *r = data;
    struct tally *tally = &r->tallies[unit - r->plan->units];

    tally_finish(tally);
    if (tally->cases)
        console_test(&r->console, tally, unit->device, unit->test->spec);
    tally_free(tally);
}

static void on_notice(void *data, const char *message, bool problem)
{
    struct reporter *r = data;

    journal_notice(&r->journal, message, problem);
    console_notice(&r->console, message, problem);
}

static int carry_out(const struct options *options, const struct plan *plan)
{
    struct reporter r = { .plan = plan,
                          .console = console_open(options->format, plan->case_count),
                          .tallies = allocate(plan->unit_count, sizeof *r.tallies) };
    const struct listener listener = { on_result, on_unit_done, on_notice, &r };
    const struct survey *survey = plan->survey;

    if (options->out)
        r.journal = journal_create(options->out, plan);
    console_say(&r.console, "seed %" PRIu64 ", profile %s, %zu cases", plan->settings->seed,
                profile_names[plan->settings->shapes.profile], plan->case_count);
    for (size_t d = 0; d < survey->count; d++)
        console_say(&r.console, "device %s: %s, %s %s", survey->devices[d].id,
                    survey->devices[d].name, survey->devices[d].platform,
                    survey->devices[d].driver);
    for (size_t i = 0; i < survey->problem_count; i++)
        on_notice(&r, survey->problems[i], true);

    bool complete = supervise(plan, &listener);
    journal_close(&r.journal, complete);
    free(r.tallies);
    return console_close(&r.console, complete);
}

static void print_case(const struct unit *unit, const struct planned_case *planned)
{
    const struct shape_request *request = &planned->job.request;
    struct shape shape = request_resolve(request, 1);

    printf("%s on %s: local %s, ", unit->test->name, unit->device->id,
           spell_local_size(&request->local).text);
    if (request_is_symbolic(request) && !request->global.dims)
        printf("%zu groups%s", shape.groups, request->non_uniform ? ", the last one short" : "");
    else
        printf("global %s", spell_sizes(shape.dims, shape.global).text);
    if (shape_has_offset(&shape))
        printf(", offset %s", spell_sizes(shape.dims, shape.offset).text);
    printf(", seed %" PRIu64 "%s\n", planned->job.seed, planned->witness_of ? ", a witness" : "");
}

static int print_plan(const struct plan *plan)
{
    for (size_t u = 0; u < plan->unit_count && !interrupted(); u++) {
        struct case_list cases = unit_cases(plan, &plan->units[u]);
        for (size_t i = 0; i < cases.count && !interrupted(); i++) {
            struct planned_case planned = case_at(&cases, i);
            print_case(&plan->units[u], &planned);
        }
        case_list_free(&cases);
    }
    return plan->survey->problem_count ? EXIT_UNEXPECTED : EXIT_EXPECTED;
}

static void require_one_driver(const struct survey *survey)
{
    for (size_t d = 1; d < survey->count; d++)
        if (!same_string(survey->devices[d].library, survey->devices[0].library))
            fatal("CK_FORK=no loads only one driver; choose it with --device");
}

static int run(struct options *options)
{
    const struct settings *settings = &options->settings;
    /* All that the user gave is checked before any driver is loaded. */
    struct test_list tests = select_tests(settings, false);
    struct known_failures known = known_load(settings->expected);
    struct user_input user = user_input_load(settings->text_file, settings->words);

    user_input_free(&user);
    if (options->out && !options->dry_run)
        journal_check_directory(options->out);
    if (settings->dump_directory && !options->dry_run)
        make_directory(settings->dump_directory);
    /* Nothing could stop a kernel that hangs in this very process but the signal itself. */
    if (!settings->in_process)
        interrupt_catch();

    struct survey survey = survey_devices(settings);
    if (settings->in_process)
        require_one_driver(&survey);
    struct plan plan = plan_make(settings, &tests, &survey, known);
    int status = options->dry_run ? print_plan(&plan) : carry_out(options, &plan);
    plan_free(&plan);
    survey_free(&survey);
    free(tests.tests);
    return status;
}

const struct command run_command = {
    .name = "run",
    .operands = "[PATTERN...]",
    .summary = "Run the tests on the OpenCL devices.\n"
               "A PATTERN is a test's name, a prefix such as scan, or a glob such as '*/f32'.",
    .options = RUN_OPTIONS,
    .run = run,
};
