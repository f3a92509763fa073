#include "suite/diagnose/triage.h"

#include "suite/base/interrupt.h"
#include "suite/generate/nodes.h"
#include "suite/generate/reduce.h"

#define CONFIRMING_TRIES 3

struct inquiry {
    struct fuzzer *fuzzer;
    const struct result *like;
    double deadline, launch_seconds;
    struct result last; /* that failed alike */
};

static enum answer fails_again(void *data, const struct generated *candidate)
{
    struct inquiry *q = data;
    struct result result;

    if (now() > q->deadline || *q->fuzzer->hung)
        return ANSWER_STOP;
    enum outcome outcome =
        fuzzer_run(q->fuzzer, candidate, q->like->seed, q->launch_seconds, &result);
    bool alike = outcome == OUTCOME_RESULT && fails_alike(&result, q->like) &&
                 complaint_of(&result) == complaint_of(q->like);

    result_free(alike ? &q->last : &result);
    if (alike)
        q->last = result;
    return alike ? ANSWER_YES : outcome == OUTCOME_RESULT ? ANSWER_NO : ANSWER_STOP;
}

/* An earlier kernel may have damaged the worker, so only a new one can confirm a failure. */
static bool recurs(struct fuzzer *fuzzer, const struct generated *kernel, struct finding *finding)
{
    struct inquiry q = { fuzzer, &finding->result, INFINITY, 0, { 0 } };
    unsigned tries = finding->result.status == STATUS_TIMEOUT ? 1 : CONFIRMING_TRIES;
    enum answer answer = ANSWER_NO;

    fuzzer_reset(fuzzer);
    while (answer == ANSWER_NO && tries--)
        answer = fails_again(&q, kernel);
    if (answer == ANSWER_YES) {
        result_free(&finding->result);
        finding->result = q.last;
    }
    return answer == ANSWER_YES;
}

struct finding triage(struct fuzzer *fuzzer, const struct generated *kernel,
                      const struct result *result, double deadline)
{
    struct finding finding = { .kernel = generated_make(tree_compact(kernel->tree), &kernel->shape),
                               .result = result_copy(result) };
    struct inquiry q = { fuzzer, result, deadline, HANG_SECONDS, { 0 } };

    finding.recurs = *fuzzer->hung || recurs(fuzzer, kernel, &finding);
    if (!finding.recurs || *fuzzer->hung)
        return finding;

    bool finished;
    struct generated *small = reduce(kernel, fails_again, &q, &finished);
    bool holds = small->hash == kernel->hash || recurs(fuzzer, small, &finding);
    /* There is no time to confirm it, but the work is not thrown away. */
    if (!holds && interrupted()) {
        result_free(&finding.result);
        finding.result = result_copy(&q.last);
        holds = true;
        finished = false;
    }
    generated_free(holds ? finding.kernel : small);
    finding.kernel = holds ? small : finding.kernel;
    finding.reduced = holds && finished;
    result_free(&q.last);
    return finding;
}

void finding_free(struct finding *finding)
{
    generated_free(finding->kernel);
    result_free(&finding->result);
}
