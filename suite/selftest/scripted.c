#include "suite/selftest/scripted.h"

#include "suite/base/files.h"
#include "suite/exec/backend.h"
#include "suite/report/reporter.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

#include <fcntl.h>
#include <unistd.h>

#define POCL "Portable Computing Language"
/* What a symbolic local size stands for. */
#define SYMBOLIC_ITEMS 32

static const struct scripted_run *playing;
static struct scripted_totals totals;
static double clock_seconds;

struct scripted_worker {
    unsigned number;
    bool empty_cache;
    struct history history;
};

static enum worker_state start(void **worker, const struct worker_setup *setup,
                               const struct settings *settings, struct result *result)
{
    struct scripted_worker *w = *worker = allocate(1, sizeof *w);

    (void)settings, (void)result;
    w->number = ++totals.workers;
    w->empty_cache = setup->cache_directory;
    return WORKER_READY;
}

static enum worker_state act(enum ending_of_case ending, struct result *result)
{
    result->phase = ending <= WRONG           ? PHASE_COMPARE
                    : ending == REFUSED_BUILD ? PHASE_BUILD
                                              : PHASE_LAUNCH;
    if (ending == WRONG)
        result_set(result, CAUSE_WRONG_VALUE, "out[0] is wrong");
    else if (ending == REFUSED_BUILD)
        result_set(result, CAUSE_BUILD_REFUSED, "the build is refused");
    else if (ending == HANG)
        result_set(result, CAUSE_NO_ANSWER, "no answer");
    else if (ending == ABORT || ending == STRAY_ACCESS)
        result_set(result, CAUSE_SIGNAL, "the process ended by a signal");
    if (ending == ABORT || ending == STRAY_ACCESS)
        result->backtrace =
            copy_string(ending == ABORT ? "#0 lower in libdriver.so+0x1" : "#0 ? in 0x1000");
    return ending == DROPPED_LINK                       ? WORKER_UNREACHABLE
           : ending <= WRONG || ending == REFUSED_BUILD ? WORKER_READY
                                                        : WORKER_GONE;
}

static enum worker_state run_case(void *worker, const struct job *job,
                                  const struct test_case *given, double launch_seconds,
                                  struct result *result)
{
    struct scripted_worker *w = worker;

    (void)given, (void)launch_seconds;
    result->shape = request_resolve(&job->request, SYMBOLIC_ITEMS);
    clock_seconds += playing->seconds;

    const struct scene scene = { job->test->name, result->shape.group_items,
                                 job->seed,       ++totals.launches,
                                 w->number,       w->empty_cache,
                                 &w->history };
    const enum worker_state state = act(playing->script(&scene), result);
    history_add(&w->history, job->test, result);
    return state;
}

static char *stop(void *worker, bool *problem)
{
    if (problem)
        *problem = false;
    free(worker);
    return NULL;
}

static const struct backend scripted_backend = { start, run_case, stop };

static struct device make_device(const struct scripted_run *run)
{
    json_t *record =
        json_pack("{ss ss ss ss}", "id", "0:0", "platform", run->version ? POCL : "Acme", "name",
                  "Anvil", "driver", run->version ? run->version : "1");
    struct device device = device_from_json(record);

    json_decref(record);
    device.cpu = !run->gpu;
    device.has = all_caps();
    device.language = 300;
    device.max_group_items = device.max_sizes[0] = device.max_sizes[1] = device.max_sizes[2] = 256;
    return device;
}

/* To be freed. */
static char *expected_option(const struct scripted_run *run)
{
    if (run->entries) {
        char *text =
            format_string("platform: %s\n%s\n", run->version ? POCL : "Acme", run->entries);

        scratch_file("entries", text);
        free(text);
    }
    return run->entries || run->file ? copy_string(scratch_path(run->file ? run->file : "entries"))
                                     : NULL;
}

static int supervise_into_files(struct plan *plan, const struct settings *settings, bool resume)
{
    fflush(stdout);

    const int saved = dup(STDOUT_FILENO),
              console = open(scratch_path("console"), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    dup2(console, STDOUT_FILENO);

    struct reporter *reporter =
        reporter_open(plan, settings, journal_open(scratch_path("o"), resume),
                      (struct console_options){ .verbose = true });
    const struct listener listener = reporter_listener(reporter);
    const int status = reporter_close(reporter, supervise(plan, settings, &listener));
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(saved);
    close(console);
    return status;
}

struct scripted_totals run_scripted(struct scripted_run run)
{
    char *patterns = copy_string(run.tests), *cursor = patterns, *expected = expected_option(&run);
    struct settings settings = { .plan = { .catalogue = built_in_catalogue(),
                                           .shapes.profile = PROFILE_DEFAULT,
                                           .routes = ROUTE_BIT(ROUTE_SOURCE) |
                                                     (run.by_link_too ? ROUTE_BIT(ROUTE_LINK) : 0),
                                           .seed = 7,
                                           .repeat = 1,
                                           .expected = expected },
                                 .jobs = 1,
                                 .timeout = DEFAULT_TIMEOUT,
                                 .build_timeout = DEFAULT_TIMEOUT,
                                 .scripted = &scripted_backend };
    struct device device = make_device(&run);
    const struct survey survey = { .devices = &device, .count = 1 };

    for (const char *pattern; (pattern = next_word(&cursor));)
        list_add_once(&settings.plan.patterns, pattern);
    ck_assert(!run.local || !size_list_parse(run.local, &settings.plan.shapes.local));
    shell("%s", run.resume ? "true" : "rm -rf $D/o");
    playing = &run;
    totals = (struct scripted_totals){ 0 };
    use_scripted_clock(&clock_seconds);

    struct test_list tests = select_tests(&settings.plan, false);
    struct plan plan = plan_make(&settings.plan, &settings.cases, &tests, &survey,
                                 known_load(expected, settings.plan.catalogue));
    totals.status = supervise_into_files(&plan, &settings, run.resume);
    use_scripted_clock(NULL);
    playing = NULL;
    plan_free(&plan);
    device_free(&device);
    free(tests.tests);
    free(settings.plan.patterns.strings);
    free(settings.plan.shapes.local.ranges);
    free(patterns);
    free(expected);
    return totals;
}
