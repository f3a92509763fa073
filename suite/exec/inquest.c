#include "suite/exec/inquest.h"

#include "suite/case/likely_cause.h"

/* Of a worker's past, the latest cases and the latest failures are kept. */
#define CASES_KEPT 16
#define FAILURES_KEPT 48
/* A failure that comes by chance gets through all these rounds less than once in 400 times. */
#define PROVING_ROUNDS 4
#define SUSPECTS_TRIED 4
#define SUSPECTS_NAMED 4
/* How often a wrong answer is run again, and for how many cases of a test beside its smallest. */
#define REPEATS 3
#define CASES_REPEATED 8
/* A driver that fails every test should not cost a new worker for each. */
#define MOST_RENEWALS 100
/* A witness that fails once in ten tries, or in every other process, is all but sure to be seen. */
#define WITNESS_WORKERS 10
#define WITNESS_TRIES 10
#define WITNESS_SECONDS 10

struct past_case {
    struct job job;
    bool failed, excused;
    bool gave_wrong_answer;
};

/* Only on a CPU does a kernel run in the worker's own memory. */
static bool heap_was_in_reach(const struct session *session, const struct past_case *past,
                              size_t count)
{
    bool wrong = false;

    for (size_t i = 0; i < count; i++)
        wrong |= past[i].gave_wrong_answer;
    return wrong && session_device(session)->cpu;
}

bool inquest_suspects_damage(const struct inquest *q, const struct session *session)
{
    return q->worker == session_worker(session) &&
           heap_was_in_reach(session, q->past, q->past_count);
}

void inquest_clear(struct inquest *q)
{
    free(q->past);
    *q = (struct inquest){ 0 };
}

static void forget_old_cases(struct inquest *q)
{
    size_t failures = 0, kept = 0;

    for (size_t i = 0; i < q->past_count; i++)
        failures += q->past[i].failed;
    for (size_t i = 0; i < q->past_count; i++) {
        bool late_failure = q->past[i].failed && failures-- <= FAILURES_KEPT;
        if (late_failure || i + CASES_KEPT >= q->past_count)
            q->past[kept++] = q->past[i];
    }
    q->past_count = kept;
}

enum outcome inquest_run(struct inquest *q, struct session *session, const struct task *task,
                         const struct planned_case *planned, struct result *result)
{
    if (task != q->task)
        *q = (struct inquest){ .worker = q->worker,
                               .past = q->past,
                               .past_count = q->past_count,
                               .renewals = q->renewals,
                               .task = task };
    if (!q->worker || q->worker != session_worker(session))
        q->past_count = 0;
    enum outcome outcome = session_run(session, &planned->job, planned->launch_seconds, result);
    known_apply(task->known, result);
    q->worker = session_worker(session);
    /* What the specification leaves open can do harm too. A build that was refused has run nothing.
     */
    bool failed = status_is_failure(status_of(result->cause)) && result->phase != PHASE_BUILD;
    if (result->status != STATUS_SKIP) {
        forget_old_cases(q);
        APPEND(q->past, q->past_count,
               (struct past_case){ planned->job, failed, result->expected,
                                   status_of(result->cause) == STATUS_FAIL });
    }
    return outcome;
}

/* ---- Whose failure it is ---- */

/* One failure, and what its worker had run before. */
struct hearing {
    struct session *session;
    const struct planned_case *planned;
    const struct result *failure;
    struct past_case *past;
    size_t past_count;
    bool *hung; /* as in the inquest */
};

static bool is_suspect(const struct past_case *past, const struct test *only)
{
    return past->failed && (!only || past->job.test == only);
}

enum finding { RECURS, STAYS_AWAY, UNDECIDED };

/* Runs the past again in a new worker, and then the case. A failed case that is not to be tried is
 * replaced by the case itself, so that the number of launches stays. */
static enum finding run_past(const struct hearing *h, bool with_suspects, const struct test *only)
{
    enum finding finding = STAYS_AWAY;

    session_renew(h->session);
    for (size_t i = 0; i <= h->past_count && finding == STAYS_AWAY; i++) {
        const struct past_case *past = i < h->past_count ? &h->past[i] : NULL;
        bool own = !past || (past->failed && !(with_suspects && is_suspect(past, only)));
        struct result result;
        enum outcome outcome = session_run(h->session, own ? &h->planned->job : &past->job,
                                           h->planned->launch_seconds, &result);

        *h->hung |= result.status == STATUS_TIMEOUT && !session_device(h->session)->cpu;
        if (outcome != OUTCOME_RESULT || result.cause == CAUSE_LINK_LOST || *h->hung)
            finding = UNDECIDED;
        /* Damaged memory may be found out by any case that follows. */
        else if (own ? fails_alike(&result, h->failure)
                     : result.status == STATUS_CRASH && h->failure->status == STATUS_CRASH)
            finding = RECURS;
        result_free(&result);
    }
    session_renew(h->session);
    return finding;
}

/* The tests of the cases that failed, the latest first. */
static size_t list_suspects(const struct hearing *h, const struct test **tests, size_t most)
{
    size_t count = 0;

    for (size_t i = h->past_count; i-- > 0 && count < most;) {
        size_t at = 0;
        while (at < count && tests[at] != h->past[i].job.test)
            at++;
        if (at == count && h->past[i].failed)
            tests[count++] = h->past[i].job.test;
    }
    return count;
}

/* NULL if it takes several, or an early one. */
static const struct test *find_culprit(const struct hearing *h)
{
    const struct test *tests[SUSPECTS_TRIED];
    size_t count = list_suspects(h, tests, COUNT(tests));

    for (size_t i = 0; i < count; i++)
        if (count == 1 || (!*h->hung && run_past(h, true, tests[i]) == RECURS))
            return tests[i];
    return NULL;
}

static struct harm describe_harm(const struct hearing *h, const struct test *culprit, bool shown)
{
    const struct test *tests[SUSPECTS_NAMED + 1] = { culprit };
    size_t count = culprit ? 1 : list_suspects(h, tests, COUNT(tests));
    const struct result *r = h->failure;
    char *victim = routed_name(r->test, r->route);
    struct text text = { 0 };
    bool excused = true;

    for (size_t i = 0; i < h->past_count; i++)
        excused &= !is_suspect(&h->past[i], culprit) || h->past[i].excused;
    text_printf(&text, "device %s: a%s failure of ", session_device(h->session)->id,
                excused ? " known or allowed" : "n unexpected");
    for (size_t i = 0; i < count; i++)
        text_printf(&text, "%s%s", i ? " or " : "",
                    i < SUSPECTS_NAMED ? tests[i]->name : "another test");
    text_printf(&text, " damaged its worker\n  Later %s got a %s there, at local %s: %.*s\n  %s",
                victim, status_names[r->status], result_local(r).text,
                (int)strcspn(r->message, "\n"), r->message,
                shown ? "In a new worker that happens again after the failure, and not without it."
                      : "It died in the allocator, and does not do so in a new worker.");
    if (r->backtrace)
        text_printf(&text, "\n%s", r->backtrace);
    free(victim);
    return (struct harm){ text_take(&text), excused };
}

/* For a failure that does not come in a new worker. It may just as well come and go, so the earlier
 * failures get the blame only with evidence. */
static struct harm find_harm(const struct hearing *h)
{
    enum finding with = RECURS, without = STAYS_AWAY;

    for (int round = 0; round < PROVING_ROUNDS && with == RECURS && without == STAYS_AWAY; round++)
        if ((with = run_past(h, true, NULL)) == RECURS)
            without = run_past(h, false, NULL);
    if (with == UNDECIDED || without != STAYS_AWAY)
        return (struct harm){ 0 };
    if (with == RECURS)
        return describe_harm(h, find_culprit(h), true);
    return died_in_allocator(h->failure) && heap_was_in_reach(h->session, h->past, h->past_count)
               ? describe_harm(h, NULL, false)
               : (struct harm){ 0 };
}

/* ---- Whether it comes every time ---- */

/* Returns whether the case had another outcome, which is then in `again`. */
static bool differs_again(struct inquest *q, struct session *session,
                          const struct planned_case *planned, struct result *failure,
                          struct result *again)
{
    bool ran = inquest_run(q, session, q->task, planned, again) == OUTCOME_RESULT &&
               again->status != STATUS_SKIP;

    q->hung |= again->status == STATUS_TIMEOUT && !session_device(session)->cpu;
    if (ran && !fails_alike(again, failure))
        return true;
    /* An answer that is wrong in ever new ways may come from memory that is not always mapped. */
    if (ran && failure->status == STATUS_FAIL && !same_string(again->message, failure->message))
        failure->may_also |= 1U << STATUS_CRASH;
    if (ran && !failure->backtrace)
        failure->backtrace = copy_string(again->backtrace);
    result_free(again);
    return false;
}

/* A baseline takes the smallest failure of each status for its witness. */
static bool is_worth_repeating(struct inquest *q, const struct result *r)
{
    bool smallest = !q->smallest[r->status] || r->shape.items < q->smallest[r->status];

    if (smallest)
        q->smallest[r->status] = MAX(r->shape.items, 1);
    return !q->flaky && !(q->task->test->flags & TEST_CONTENDED) &&
           (smallest || (r->phase == PHASE_COMPARE && q->repeated++ < CASES_REPEATED));
}

struct harm inquest_examine(struct inquest *q, struct session *session,
                            const struct planned_case *planned, struct result *result)
{
    bool hung = result->status == STATUS_TIMEOUT, died = hung || result->status == STATUS_CRASH;
    struct planned_case repeat = *planned;
    struct hearing h = {
        session,           &repeat, result, allocate(q->past_count, sizeof *h.past),
        q->past_count - 1, &q->hung
    };
    bool any_failed = false, any_excused = false, differs = false;
    struct harm harm = { 0 };
    struct result again = { 0 };

    memcpy(h.past, q->past, h.past_count * sizeof *h.past);
    for (size_t i = 0; i < h.past_count; i++) {
        any_failed |= h.past[i].failed;
        any_excused |= h.past[i].failed && h.past[i].excused;
    }
    repeat.launch_seconds = hung ? HANG_SECONDS : planned->launch_seconds;
    /* A hang is never launched again on a GPU, and no other phase has a short limit. */
    bool may_repeat = !q->hung && result->cause != CAUSE_NO_MEMORY &&
                      (!hung || (session_device(session)->cpu && result->phase == PHASE_LAUNCH));
    /* A wild pointer may give a wrong answer here and a crash in a new worker, as a replay has one.
     */
    bool first = !q->smallest[result->status] && result->phase != PHASE_BUILD;
    bool renews =
        may_repeat && (died ? any_failed : any_excused || (first && q->renewals++ < MOST_RENEWALS));
    bool in_doubt = renews && any_failed;
    if (renews)
        session_renew(session);
    if (may_repeat && (is_worth_repeating(q, result) || renews || (died && !hung)))
        for (int left = result->phase == PHASE_COMPARE && !died ? REPEATS : 1; left > 0 && !differs;
             left--)
            differs = differs_again(q, session, &repeat, result, &again);
    /* A race is meant to come and go, and is never put down to another test. */
    if (differs && in_doubt && !q->hung && (died || !(q->task->test->flags & TEST_CONTENDED)))
        harm = find_harm(&h);
    if (harm.message) {
        result_free(result);
        *result = again;
    } else if (differs) {
        q->flaky = true;
        result->may_also |= 1U << again.status;
        if (in_doubt)
            result_remark(result,
                          "An earlier case failed in this worker, and may have done the harm.");
        result_free(&again);
    }
    /* A kernel's stray access may just as well land in memory that is there. */
    if (died_in_kernel(result))
        result->may_also |= 1U << STATUS_FAIL;
    free(h.past);
    return harm;
}

/* ---- Whether it is gone ---- */

void inquest_insist(struct inquest *q, struct session *session, const struct planned_case *planned,
                    struct result *result)
{
    double deadline = now() + WITNESS_SECONDS;

    if (planned->witness_of->hangs && !session_device(session)->cpu)
        return;
    for (unsigned tries = 1; tries < WITNESS_WORKERS * WITNESS_TRIES && now() < deadline; tries++) {
        struct result again;

        if (tries % WITNESS_TRIES == 0)
            session_renew(session);
        bool ran = inquest_run(q, session, q->task, planned, &again) == OUTCOME_RESULT;
        if (ran && (status_is_failure(again.status) || again.cause == CAUSE_LINK_LOST)) {
            result_free(result);
            *result = again;
            result->may_also |= 1U << STATUS_PASS;
            return;
        }
        result_free(&again);
        if (!ran)
            return;
    }
}
