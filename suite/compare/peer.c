#include "suite/compare/peer.h"

#include "suite/case/answers.h"
#include "suite/case/view.h"
#include "suite/compare/oclgrind.h"
#include "suite/compare/sampler.h"
#include "suite/exec/survey.h"
#include "suite/result/judge.h"
#include "suite/worker/proxy.h"

struct peer {
    const struct device *tested, *device;
    const struct settings *settings;
    bool gives_answers; /* or else only samples */
    struct runner *runner;
    struct sampler *sampler;
    char *name;
    /* Only a CPU takes every kind of sample, so an installed one helps another device out. */
    struct helper {
        bool is_sought;
        bool has_judged; /* the latest job */
        struct survey installed;
        struct runner *runner; /* NULL if there is none */
        struct sampler *sampler;
    } cpu;
    bool is_race_free;
    /* The latest job, with its run there and the tested device's outputs. A failure is run again
     * and again. */
    json_t *job, *answers, *outputs;
    struct result run;
    bool has_run;
};

/* The tested device stands in for the other with its wrapper, which it may need in order to run. */
static struct peer *open_on(const struct device *other, const struct device *tested,
                            const struct settings *settings, bool is_race_free)
{
    const struct device *device = other ? other : tested;
    const char *options = settings->cases.against_options;
    struct peer *peer = allocate(1, sizeof *peer);
    char *driver AUTO_FREE = driver_name(device),
                 *shown AUTO_FREE = options ? clean_line(options) : NULL;

    *peer =
        (struct peer){ .tested = tested,
                       .device = device,
                       .settings = settings,
                       .gives_answers = other || options,
                       .is_race_free = is_race_free,
                       .runner = runner_open_auxiliary(device, settings,
                                                       !other               ? settings->wrapper
                                                       : is_oclgrind(other) ? ROOMY_OCLGRIND
                                                                            : NULL),
                       .name = options ? format_string("%s with the options '%s'", driver, shown)
                                       : copy_string(driver) };
    peer->sampler = sampler_open((struct sampling){ peer->runner, tested, &settings->cases,
                                                    !peer->gives_answers, is_race_free });
    return peer;
}

struct peer *peer_open(const struct device *tested, const struct settings *settings)
{
    return open_on(settings->peer, tested, settings, false);
}

struct peer *peer_open_for_checked_cases(const struct device *tested,
                                         const struct settings *settings)
{
    return open_on(has_other_device(&settings->cases) ? settings->peer : settings->oclgrind, tested,
                   settings, true);
}

static void forget_job(struct peer *peer)
{
    json_decref(peer->job);
    json_decref(peer->answers);
    json_decref(peer->outputs);
    peer->job = peer->answers = peer->outputs = NULL;
    result_free(&peer->run);
    peer->has_run = false;
    sampler_forget(peer->sampler);
    if (peer->cpu.runner)
        sampler_forget(peer->cpu.sampler);
    peer->cpu.has_judged = false;
}

void peer_close(struct peer *peer)
{
    if (!peer)
        return;
    forget_job(peer);
    sampler_close(peer->sampler);
    runner_close(peer->runner, NULL);
    if (peer->cpu.runner) {
        sampler_close(peer->cpu.sampler);
        runner_close(peer->cpu.runner, NULL);
    }
    survey_free(&peer->cpu.installed);
    free(peer->name);
    free(peer);
}

const char *peer_name(const struct peer *peer)
{
    return peer->name;
}

/* ---- Answers ---- */

static struct test_case *ported(const struct peer *peer, const struct runner *there,
                                const struct test_case *c)
{
    const struct case_options *options = &peer->settings->cases;
    struct test_case *view = case_for_other_device(c, there->device);

    if (options->against_options)
        case_replace_options(view, options->build_options, options->against_options);
    if (is_oclgrind(there->device))
        case_add_options(view, OCLGRIND_OPTIONS);
    return view;
}

/* A compiler may print too, so only a second run shows what the kernel prints. */
static void run_there(struct peer *peer, const struct test_case *c, double launch_seconds)
{
    struct test_case *view AUTO_CASE = ported(peer, peer->runner, c);

    for (unsigned runs = 0; !peer->has_run; runs++) {
        result_free(&peer->run);
        peer->run = runner_run_case(peer->runner, view, &peer->answers, launch_seconds);
        if (is_oclgrind(peer->device))
            check_fatal_error(peer->run.output, &peer->run);
        peer->has_run =
            runs || peer->run.status != STATUS_PASS || !peer->run.output || !case_may_print(c);
    }
}

static void take_answers(const struct peer *peer, struct test_case *c)
{
    outputs_from_json(c, peer->answers);
    FOR_EACH_BUFFER(b, c) {
        if (output_is_open(c, b) && b->got)
            expect_answer(c, b, b->got);
        b->got = NULL;
    }
    c->oracle.peer = case_keep(c, copy_string(peer->name));
}

struct result peer_answer(struct peer *peer, struct test_case *c, double launch_seconds)
{
    forget_job(peer);
    run_there(peer, c, launch_seconds);
    if (peer->run.status == STATUS_PASS)
        take_answers(peer, c);
    return result_copy(&peer->run);
}

static void turn_to(struct peer *peer, const struct job *job, const struct test_case *c)
{
    json_t *key AUTO_DECREF = job_to_json(job);

    shape_to_json(&c->shape, key);
    json_set_count(key, "row", (uintptr_t)job->test);
    json_set_string(key, "via", route_names[ROUTE_SOURCE]);
    json_object_del(key, "apart");
    if (json_equal(key, peer->job))
        return;
    forget_job(peer);
    peer->job = json_incref(key);
}

/* ---- Verdicts ---- */

static bool find_cpu(struct peer *peer)
{
    struct helper *h = &peer->cpu;

    if (!h->is_sought)
        h->installed = survey_quietly(&(struct settings){ .timeout = peer->settings->timeout });
    h->is_sought = true;
    for (size_t i = 0; !h->runner && i < h->installed.count; i++) {
        const struct device *d = &h->installed.devices[i];

        if (!d->cpu || is_oclgrind(d))
            continue;
        h->runner = runner_open_auxiliary(d, peer->settings, NULL);
        h->sampler = sampler_open((struct sampling){
            h->runner, peer->tested, &peer->settings->cases,
            peer->tested->cpu && is_same_device(d, peer->tested), peer->is_race_free });
    }
    return h->runner;
}

/* The difference stands if the CPU cannot run the case. */
static void weigh_on_cpu(struct peer *peer, const struct test_case *c, struct result *result)
{
    struct test_case *view AUTO_CASE = ported(peer, peer->cpu.runner, c);
    struct result second = result_copy(result);

    weigh_difference(peer->cpu.sampler, c, view, &second);
    peer->cpu.has_judged = sampler_has_samples(peer->cpu.sampler);
    result_free(peer->cpu.has_judged ? result : &second);
    if (peer->cpu.has_judged)
        *result = second;
}

/* Outputs that agree cost no more than their comparison. */
static void judge_outputs(struct peer *peer, const struct test_case *c, const json_t *outputs,
                          struct result *result)
{
    struct test_case *judged AUTO_CASE = case_view(c);
    const char *printed = c->oracle.lines || !peer->run.output ? "" : peer->run.output;

    outputs_from_json(judged, outputs);
    judged->oracle.lines = NULL;
    char *difference AUTO_FREE = judge(judged, printed, true, result);
    if (!difference)
        return;
    struct test_case *view AUTO_CASE = ported(peer, peer->runner, c);
    weigh_difference(peer->sampler, judged, view, result);
    if (result->cause == CAUSE_DIFFERS && !peer->device->cpu && find_cpu(peer))
        weigh_on_cpu(peer, judged, result);
    if (result->status != STATUS_FAIL && *printed && case_may_print(c))
        result_set(result, CAUSE_NOT_JUDGED, PRINTING_NOT_COMPARED);
}

struct result peer_judge(struct peer *peer, const struct test_case *c, const json_t *outputs)
{
    struct result result = { 0 };

    judge_outputs(peer, c, outputs, &result);
    return result;
}

bool peer_met_open_values(const struct peer *peer)
{
    return sampler_met_open_values(peer->cpu.has_judged ? peer->cpu.sampler : peer->sampler);
}

void peer_widen(struct peer *peer, struct test_case *c, const json_t *outputs)
{
    struct test_case *view AUTO_CASE =
        ported(peer, peer->cpu.has_judged ? peer->cpu.runner : peer->runner, c);

    outputs_from_json(c, outputs);
    widen_answers(peer->cpu.has_judged ? peer->cpu.sampler : peer->sampler, c, view);
    FOR_EACH_BUFFER(b, c)
        b->got = NULL;
}

void peer_complete(struct peer *peer, const struct job *job, struct test_case *c)
{
    const bool asks = peer->gives_answers && case_has_open_outputs(c);

    turn_to(peer, job, c);
    if (asks)
        run_there(peer, c, 0);
    if (asks && peer->run.status == STATUS_PASS)
        take_answers(peer, c);
    /* The tested device gives no samples of a case that has crashed or hung on it. */
    if (asks ? peer->run.status == STATUS_PASS
             : (job->test->flags & TEST_CAPTURED) && peer->outputs)
        peer_widen(peer, c, peer->outputs);
}

/* `theirs` is NULL if the case runs there. */
static void add_other_outcome(const struct peer *peer, const struct test_case *c,
                              const struct result *theirs, struct result *result)
{
    char *line AUTO_FREE =
        theirs ? format_string("%.*s", (int)strcspn(theirs->message, "\n"), theirs->message) : NULL;

    if (!theirs)
        result_restate(result, result->status, "%s\nIt runs on %s.", result->message, peer->name);
    else if (result->status == STATUS_PASS)
        result_set(result, CAUSE_NOT_JUDGED, "%s gives no answer to compare with: %s", peer->name,
                   line);
    /* Programs try builds that may rightly fail. Only a launch is left unjudged by that. */
    else if (result->cause == CAUSE_BUILD_REFUSED && theirs->cause == CAUSE_BUILD_REFUSED)
        result_set(result, next_launch_step(c, NULL) ? CAUSE_NOT_JUDGED : CAUSE_NOT_APPLICABLE,
                   "it does not build on %s either: %s", peer->name, result->message);
    else
        result_restate(result, result->status, "%s\nIt does not run on %s either: %s",
                       result->message, peer->name, line);
}

void peer_compare(struct peer *peer, const struct job *job, const json_t *outputs,
                  struct result *result)
{
    const bool died = status_is_failure(result->status) && result->status != STATUS_FAIL &&
                      result->phase != PHASE_DESCRIBE && result->phase != PHASE_COMPARE,
               asks = peer->gives_answers && (died || result->status == STATUS_PASS),
               differs_from_capture =
                   result->cause == CAUSE_DIFFERS && outputs && (job->test->flags & TEST_CAPTURED);

    /* What hangs one device may hang the other. */
    if (!(asks || differs_from_capture) || !may_launch(peer->device, hung_device(result)) ||
        !result->shape.dims || (job->test->flags & TEST_MUST_NOT_BUILD))
        return;
    struct test_case *c AUTO_CASE =
        describe_in_supervisor(job, &result->shape, peer->tested, &peer->settings->cases);
    if (asks && !died && !case_has_open_outputs(c))
        return;
    turn_to(peer, job, c);
    json_decref(peer->outputs);
    peer->outputs = json_incref((json_t *)outputs);
    if (asks)
        run_there(peer, c, 0);
    if (died || peer->run.status != STATUS_PASS) {
        add_other_outcome(peer, c, peer->run.status == STATUS_PASS ? NULL : &peer->run, result);
        return;
    }
    if (asks)
        take_answers(peer, c);
    judge_outputs(peer, c, outputs, result);
}
