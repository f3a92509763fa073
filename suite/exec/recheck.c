/* Runs an unexpected failure again, for what its replay line and a baseline need to know: whether
 * it comes every time, and which earlier cases it needs. It never changes the failure's status. */
#include "suite/exec/rerun.h"

/* A wrong answer costs little to repeat, and a death a worker each time. */
#define TRIES_OF_A_WRONG_ANSWER 3
#define TRIES_OF_A_DEATH 2
#define MOST_OTHERS 8
#define SECONDS_FOR_HISTORY 30

static struct rerun rerun_for(const struct result *failure)
{
    const bool cheap = failure->status == STATUS_FAIL && failure->phase == PHASE_COMPARE;

    return (struct rerun){ .tries = cheap                  ? TRIES_OF_A_WRONG_ANSWER
                                    : hung_device(failure) ? 1
                                                           : TRIES_OF_A_DEATH,
                           .is_same = is_failure_like,
                           .like = failure,
                           .until = cheap ? UNTIL_DONE : UNTIL_SAME };
}

/* Returns whether the first try had another outcome. */
static bool repeat(struct session *session, struct request request, struct result *failure)
{
    struct reruns seen = run_again(session, request, rerun_for(failure));
    const struct result *last = seen.last.result;

    failure->may_also |= seen.others;
    failure->recurs = seen.same && request.worker == NEW_WORKER;
    if (last && fails_alike(last, failure)) {
        failure->varies =
            failure->status == STATUS_FAIL && !same_string(last->message, failure->message);
        if (!failure->backtrace)
            failure->backtrace = copy_string(last->backtrace);
    }
    answer_free(&seen.last);
    return seen.tries && seen.first_same != 1;
}

/* A failure that comes by chance may come after any cases, so both runs are made once more. */
static void find_history(struct rechecks *rechecks, struct session *session, struct request request,
                         const struct history *earlier, struct result *failure)
{
    struct history before = history_for(earlier, request.job, false);

    if (!shorten_history(session, request, failure, &before, now() + SECONDS_FOR_HISTORY))
        return;
    failure->recurs = true;
    if (fails_in_new_worker(session, request, failure))
        return;
    request.after = &before;
    if (!fails_in_new_worker(session, request, failure))
        return;
    failure->after = history_spell(&before, request.job->test);
    failure->may_also &= ~(1U << STATUS_PASS);
    rechecks->needs_history = true;
    rechecks->needs_other_tests |= history_for(&before, request.job, true).count < before.count;
}

/* Reports show a test's smallest failure, and a baseline takes it for a witness. How often a
 * failure comes can depend on the case, so until there is a witness, a few others are tried too. */
static bool may_be_witness(struct rechecks *rechecks, const struct result *failure)
{
    size_t *least = &rechecks->smallest[failure->status];
    const size_t items = MAX(failure->shape.items, 1);

    if (*least && items >= *least)
        return !(rechecks->witnessed & 1U << failure->status) && rechecks->others++ < MOST_OTHERS;
    *least = items;
    return true;
}

static void recheck_in_full(struct rechecks *rechecks, struct session *session,
                            struct request request, const struct history *earlier,
                            struct result *failure)
{
    request.worker = NEW_WORKER;
    if (repeat(session, request, failure) && !request.after)
        find_history(rechecks, session, request, earlier, failure);
    rechecks->witnessed |= (unsigned)(failure->recurs && can_be_witness(failure))
                           << failure->status;
}

/* Which of the earlier cases this failure needs is not worth a search, so it names them all. */
static void recheck_cheaply(struct rechecks *rechecks, struct session *session,
                            struct request request, const struct history *earlier,
                            struct result *failure)
{
    if (rechecks->needs_history) {
        const struct history before =
            history_for(earlier, request.job, !rechecks->needs_other_tests);

        failure->after = history_spell(&before, request.job->test);
    }
    request.worker = request.after ? NEW_WORKER : PRESENT_WORKER;
    if (failure->phase == PHASE_COMPARE && rechecks->others++ < MOST_OTHERS)
        repeat(session, request, failure);
}

void recheck(struct rechecks *rechecks, struct session *session, struct request request,
             const struct history *earlier, struct result *failure)
{
    /* Only a launch has a short time limit. */
    if (failure->cause == CAUSE_NO_MEMORY ||
        (failure->status == STATUS_TIMEOUT && failure->phase != PHASE_LAUNCH))
        return;
    if (hung_device(failure))
        request.launch_seconds = HANG_SECONDS;
    if (may_be_witness(rechecks, failure))
        recheck_in_full(rechecks, session, request, earlier, failure);
    else
        recheck_cheaply(rechecks, session, request, earlier, failure);
}
