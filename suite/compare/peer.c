#include "suite/compare/peer.h"

#include "suite/case/answers.h"
#include "suite/case/view.h"
#include "suite/compare/oclgrind.h"
#include "suite/result/judge.h"
#include "suite/worker/proxy.h"

#define VARYING "two runs on %s differ in %s, which is not compared"

struct peer {
    const struct device *tested;
    const struct settings *settings;
    struct runner *runner;
    char *name;
    /* The latest job and its two runs, since a failure is run again and again. */
    json_t *job, *outputs[2];
    struct result runs[2];
};

struct peer *peer_open(const struct device *tested, const struct settings *settings)
{
    struct peer *peer = allocate(1, sizeof *peer);

    *peer =
        (struct peer){ tested, settings,
                       runner_open_auxiliary(settings->peer, settings,
                                             is_oclgrind(settings->peer) ? ROOMY_OCLGRIND : NULL),
                       .name = driver_name(settings->peer) };
    return peer;
}

static void forget_runs(struct peer *peer)
{
    json_decref(peer->job);
    for (size_t i = 0; i < COUNT(peer->runs); i++) {
        result_free(&peer->runs[i]);
        json_decref(peer->outputs[i]);
        peer->outputs[i] = NULL;
    }
}

void peer_close(struct peer *peer)
{
    if (!peer)
        return;
    runner_close(peer->runner, NULL);
    forget_runs(peer);
    free(peer->name);
    free(peer);
}

struct result peer_carry_out(struct peer *peer, const struct test_case *c, json_t **outputs,
                             double launch_seconds)
{
    struct test_case *ported AUTO_CASE = case_for_other_device(c, peer->settings->peer);

    if (is_oclgrind(peer->settings->peer))
        case_add_options(ported, OCLGRIND_OPTIONS);
    struct result result = runner_run_case(peer->runner, ported, outputs, launch_seconds);
    if (is_oclgrind(peer->settings->peer))
        check_fatal_error(result.output, &result);
    return result;
}

/* Returns the run that did not pass, or NULL. */
static const struct result *run_twice(struct peer *peer, const struct job *job,
                                      const struct test_case *c)
{
    json_t *key AUTO_DECREF = job_to_json(job);

    shape_to_json(&c->shape, key);
    json_set_count(key, "row", (uintptr_t)job->test);
    json_set_string(key, "via", route_names[ROUTE_SOURCE]);
    if (!json_equal(key, peer->job)) {
        forget_runs(peer);
        peer->job = json_incref(key);
        peer->runs[0] = peer_carry_out(peer, c, &peer->outputs[0], 0);
        if (peer->runs[0].status == STATUS_PASS)
            peer->runs[1] = peer_carry_out(peer, c, &peer->outputs[1], 0);
    }
    return peer->runs[0].status != STATUS_PASS   ? &peer->runs[0]
           : peer->runs[1].status != STATUS_PASS ? &peer->runs[1]
                                                 : NULL;
}

/* Adds the names of the outputs that vary. */
static void take_answers(const struct peer *peer, struct test_case *c, struct text *varying)
{
    struct test_case *first AUTO_CASE = case_view(c), *second AUTO_CASE = case_view(c);

    outputs_from_json(first, peer->outputs[0]);
    outputs_from_json(second, peer->outputs[1]);
    for (size_t i = 0; i < c->buffer_count; i++) {
        struct buffer *b = &c->buffers[i], answered = *b;

        if (!output_is_open(c, b) || !first->buffers[i].got || !second->buffers[i].got)
            continue;
        expect_answer(c, &answered, first->buffers[i].got, &peer->settings->cases);
        answered.got = second->buffers[i].got;
        if (buffer_is_right(&answered)) {
            answered.got = NULL;
            *b = answered;
        } else {
            text_printf(varying, "%s%s", varying->length ? ", " : "", b->name);
        }
    }
    c->oracle.peer = case_keep(c, copy_string(peer->name));
}

void peer_complete(struct peer *peer, const struct job *job, struct test_case *c)
{
    struct text varying AUTO(text_free) = { 0 };

    if (case_has_open_outputs(c) && !run_twice(peer, job, c))
        take_answers(peer, c, &varying);
}

static void judge_outputs(const struct peer *peer, struct test_case *c, const json_t *outputs,
                          struct result *result)
{
    struct text varying AUTO(text_free) = { 0 };
    /* The second run builds nothing, so no compiler has printed in it. */
    const char *printed = c->oracle.lines ? NULL : peer->runs[1].output;

    take_answers(peer, c, &varying);
    outputs_from_json(c, outputs);
    c->oracle.lines = NULL;
    char *difference AUTO_FREE = judge(c, printed ? printed : "", true, result);
    if (difference && varying.length)
        result_set(result, CAUSE_DIFFERS, "%s\n" VARYING, difference, peer->name, varying.data);
    else if (difference)
        result_set(result, CAUSE_DIFFERS, "%s", difference);
    else if (varying.length)
        result_set(result, CAUSE_VARIES, VARYING, peer->name, varying.data);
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
                      result->phase != PHASE_DESCRIBE && result->phase != PHASE_COMPARE;

    /* What hangs one device may hang the other. */
    if (!(died || result->status == STATUS_PASS) ||
        !may_launch(peer->settings->peer, hung_device(result)) || !result->shape.dims ||
        (job->test->flags & TEST_MUST_NOT_BUILD))
        return;
    struct test_case *c AUTO_CASE =
        describe_in_supervisor(job, &result->shape, peer->tested, &peer->settings->cases);
    if (died || case_has_open_outputs(c)) {
        const struct result *theirs = run_twice(peer, job, c);

        if (died || theirs)
            add_other_outcome(peer, c, theirs, result);
        else
            judge_outputs(peer, c, outputs, result);
    }
}
