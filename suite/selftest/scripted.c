#include "suite/selftest/scripted.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/exec/backend.h"
#include "suite/report/reporter.h"
#include "suite/report/results.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#define POCL "Portable Computing Language"
/* What a symbolic local size stands for. */
#define SYMBOLIC_ITEMS 32

static const struct scripted_run *playing;
static double clock_seconds;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the totals and the script */
static struct scripted_totals totals;

/* ---- The worker ---- */

struct scripted_worker {
    unsigned number;
    bool empty_cache;
    struct history history;
};

#define IN_THE_DRIVER "#0 lower in libdriver.so+0x1"

static const struct {
    enum phase phase;
    enum worker_state state;
    enum cause cause;
    const char *message, *backtrace;
} endings[] = {
    [RIGHT] = { PHASE_COMPARE, WORKER_READY, CAUSE_NONE, NULL, NULL },
    [WRONG] = { PHASE_COMPARE, WORKER_READY, CAUSE_WRONG_VALUE, "out[0] is wrong", NULL },
    [REFUSED_BUILD] = { PHASE_BUILD, WORKER_READY, CAUSE_BUILD_REFUSED, "the build is refused",
                        NULL },
    [REFUSED_LAUNCH] = { PHASE_LAUNCH, WORKER_READY, CAUSE_CALL_FAILED, "the launch is refused",
                         NULL },
    [ABORT_IN_BUILD] = { PHASE_BUILD, WORKER_GONE, CAUSE_SIGNAL, "ended by a signal",
                         IN_THE_DRIVER },
    [ABORT] = { PHASE_LAUNCH, WORKER_GONE, CAUSE_SIGNAL, "ended by a signal", IN_THE_DRIVER },
    [STRAY_ACCESS] = { PHASE_LAUNCH, WORKER_GONE, CAUSE_SIGNAL, "ended by a signal",
                       "#0 ? in 0x1000" },
    [HANG] = { PHASE_LAUNCH, WORKER_GONE, CAUSE_NO_ANSWER, "no answer", NULL },
    [HANG_IN_READ] = { PHASE_READ, WORKER_GONE, CAUSE_NO_ANSWER, "no answer", NULL },
    [TOO_LARGE] = { PHASE_BUILD, WORKER_READY, CAUSE_GROUP_LIMIT, "the group is too large", NULL },
    [DROPPED_LINK] = { PHASE_LAUNCH, WORKER_UNREACHABLE, CAUSE_NONE, NULL, NULL },
};

static enum worker_state act(enum ending_of_case ending, struct result *result)
{
    if (ending == POWER_CUT)
        raise(SIGKILL);
    if (ending >= COUNT(endings))
        fatal("clcheck cannot go on");
    result->phase = endings[ending].phase;
    if (endings[ending].message)
        result_set(result, endings[ending].cause, "%s", endings[ending].message);
    result->backtrace = copy_string(endings[ending].backtrace);
    return endings[ending].state;
}

static enum worker_state start(void **worker, const struct worker_setup *setup,
                               const struct settings *settings, struct result *result)
{
    struct scripted_worker *w = *worker = allocate(1, sizeof *w);

    (void)settings;
    pthread_mutex_lock(&lock);
    w->number = ++totals.workers;
    const enum ending_of_case ending = playing->start ? playing->start(w->number) : RIGHT;
    pthread_mutex_unlock(&lock);
    w->empty_cache = setup->cache_directory;
    if (ending == RIGHT)
        return WORKER_READY;
    return act(ending, result) == WORKER_UNREACHABLE ? WORKER_UNREACHABLE : WORKER_GONE;
}

static enum worker_state play(struct scripted_worker *w, const struct job *job, bool in_batch,
                              struct result *result)
{
    result->shape = request_resolve(&job->request, SYMBOLIC_ITEMS);
    pthread_mutex_lock(&lock);
    if (playing->seconds > 0)
        clock_seconds += playing->seconds;

    const struct scene scene = { .test = job->test->name,
                                 .local = result->shape.group_items,
                                 .seed = job->seed,
                                 .launch = ++totals.launches,
                                 .worker = w->number,
                                 .empty_cache = w->empty_cache,
                                 .earlier = &w->history,
                                 .built_alone = job->apart,
                                 .only_built = job->build_only,
                                 .rehearsal = job->once,
                                 .in_batch = in_batch,
                                 .among_quick = job->among_quick };
    const enum ending_of_case ending = playing->script(&scene);
    pthread_mutex_unlock(&lock);

    const enum worker_state state = act(ending, result);
    history_add(&w->history, job->test, result);
    return state;
}

/* As on a real GPU, an error or a crash does not tell which member had it. */
static enum worker_state play_batch(struct scripted_worker *w, const struct job *batch,
                                    struct result *whole)
{
    enum worker_state state = WORKER_READY;

    *batch->reply_to = json_array();
    for (size_t m = 0;
         m < batch->member_count && whole->cause == CAUSE_NONE && state == WORKER_READY; m++) {
        struct result own AUTO(result_free) = job_result(&batch->members[m]);

        state = play(w, &batch->members[m], true, &own);
        whole->phase = own.phase;
        if (own.cause == CAUSE_NONE && state == WORKER_READY) {
            json_array_append_new(*batch->reply_to, result_to_json(&own));
            continue;
        }
        if (own.message)
            result_set(whole, own.cause, "%s", own.message);
        whole->member = own.status == STATUS_ERROR || own.status == STATUS_CRASH ? 0 : m;
        if (own.phase != PHASE_COMPARE)
            json_array_clear(*batch->reply_to);
    }
    return state;
}

static enum worker_state run_case(void *worker, const struct job *job,
                                  const struct test_case *given, double launch_seconds,
                                  struct result *result)
{
    (void)given, (void)launch_seconds;
    return job->member_count ? play_batch(worker, job, result) : play(worker, job, false, result);
}

static char *stop(void *worker, bool *problem)
{
    free(worker);
    if (problem)
        *problem = playing->dies_in_teardown;
    return problem && *problem ? copy_string("a worker died in its teardown") : NULL;
}

static const struct backend scripted_backend = { start, run_case, stop };

/* ---- Files ---- */

/* Sends standard output to a scratch file. Returns what `restore_output` needs. */
static int divert_output(const char *name)
{
    fflush(stdout);

    const int saved = dup(STDOUT_FILENO),
              file = open(scratch_path(name), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    dup2(file, STDOUT_FILENO);
    close(file);
    return saved;
}

static void restore_output(int saved)
{
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(saved);
}

static void remove_reports(void)
{
    unlink(scratch_path("o/junit.xml"));
    unlink(scratch_path("o/report.html"));
    unlink(scratch_path("o/summary.md"));
}

const char *console_of_run(void)
{
    return scratch_text("console");
}

const char *baseline_of_run(void)
{
    const int saved = divert_output("baseline");
    const bool complete = print_baseline(scratch_path("o"));

    restore_output(saved);
    ck_assert(complete);
    return scratch_text("baseline");
}

void cut_run_after(const char *type)
{
    char *key = format_string("\"type\":\"%s\"", type);
    const char *results = scratch_text("o/results.jsonl"), *line = strstr(results, key);

    ck_assert_msg(line, "no line has %s", key);
    ck_assert(truncate(scratch_path("o/results.jsonl"), strchr(line, '\n') + 1 - results) == 0);
    remove_reports();
    free(key);
}

/* ---- The run ---- */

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

static struct settings make_settings(const struct scripted_run *run, const char *expected)
{
    return (struct settings){
        .plan = { .catalogue = built_in_catalogue(),
                  .shapes = { .profile = run->smoke   ? PROFILE_SMOKE
                                         : run->quick ? PROFILE_QUICK
                                                      : PROFILE_DEFAULT,
                              .global = { .dims = run->global > 0, .at = { run->global, 1, 1 } } },
                  .routes =
                      ROUTE_BIT(ROUTE_SOURCE) | (run->by_link_too ? ROUTE_BIT(ROUTE_LINK) : 0),
                  .seed = 7,
                  .repeat = 1,
                  .expected = expected },
        .jobs = run->two_jobs ? 2 : 1,
        .fail_fast = run->fail_fast,
        .timeout = DEFAULT_TIMEOUT,
        .build_timeout = DEFAULT_TIMEOUT,
        .scripted = &scripted_backend,
    };
}

static int supervise_into_files(struct plan *plan, const struct settings *settings)
{
    const struct console_options console = { .format = playing->tap ? FORMAT_TAP : FORMAT_TEXT,
                                             .verbose = true };
    const int saved = divert_output("console");
    struct reporter *reporter =
        reporter_open(plan, settings, journal_open(scratch_path("o"), playing->resume), console);
    const struct listener listener = reporter_listener(reporter);
    const int status = reporter_close(reporter, supervise(plan, settings, &listener));

    restore_output(saved);
    return status;
}

static int supervise_in_child(struct plan *plan, const struct settings *settings)
{
    fflush(NULL);

    const pid_t child = fork();
    if (child == 0) {
        /* A fatal error must leave the scratch directory. What a killed run leaves goes there. */
        forget_temporary_directories();
        setenv("TMPDIR", scratch_path("."), 1);
        _exit(freopen(scratch_path("errors"), "w", stderr) ? supervise_into_files(plan, settings)
                                                           : COMMAND_NOT_FOUND);
    }
    ck_assert_int_gt(child, 0);
    return wait_for_child(child);
}

struct scripted_totals run_scripted(struct scripted_run run)
{
    char *patterns = copy_string(run.tests), *cursor = patterns, *expected = expected_option(&run);
    struct settings settings = make_settings(&run, expected);
    struct device device = make_device(&run);
    const struct survey survey = { .devices = &device, .count = 1 };

    for (const char *pattern; (pattern = next_word(&cursor));)
        list_add_once(&settings.plan.patterns, pattern);
    ck_assert(!run.local || !size_list_parse(run.local, &settings.plan.shapes.local));
    if (!run.resume) {
        unlink(scratch_path("o/results.jsonl"));
        remove_reports();
    }
    playing = &run;
    totals = (struct scripted_totals){ 0 };
    use_scripted_clock(&clock_seconds);

    struct test_list tests = select_tests(&settings.plan, false);
    struct plan plan = plan_make(&settings.plan, &settings.cases, &tests, &survey,
                                 known_load(expected, settings.plan.catalogue));
    totals.status = (run.in_child ? supervise_in_child : supervise_into_files)(&plan, &settings);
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

/* ---- Scripts ---- */

enum ending_of_case always_right(const struct scene *scene)
{
    (void)scene;
    return RIGHT;
}

enum ending_of_case always_wrong(const struct scene *scene)
{
    (void)scene;
    return WRONG;
}

enum ending_of_case always_aborts(const struct scene *scene)
{
    (void)scene;
    return ABORT;
}

enum ending_of_case always_hangs(const struct scene *scene)
{
    (void)scene;
    return HANG;
}

enum ending_of_case strays(const struct scene *scene)
{
    return scene->worker % 2 ? STRAY_ACCESS : WRONG;
}

bool has_run(const struct scene *scene, const char *test)
{
    for (size_t i = 0; i < scene->earlier->count; i++)
        if (same_string(scene->earlier->jobs[i].test->name, test))
            return true;
    return false;
}
