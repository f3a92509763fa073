#include "suite/exec/rerun.h"

bool is_any_failure(const struct result *result, const void *like)
{
    (void)like;
    return status_is_failure(result->status);
}

bool is_failure_like(const struct result *result, const void *like)
{
    return fails_alike(result, like);
}

struct reruns run_again(struct session *session, struct request request, struct rerun how)
{
    const double deadline = how.seconds > 0 ? now() + how.seconds : (double)INFINITY;
    struct request anew = request, onward = request;
    struct reruns seen = { 0 };

    anew.worker = MAX(request.worker, NEW_WORKER);
    onward.worker = PRESENT_WORKER;
    onward.after = NULL;
    for (bool go_on = true; go_on;) {
        const bool renews = !session_has_worker(session) ||
                            (how.tries_a_worker && seen.tries % how.tries_a_worker == 0);

        answer_free(&seen.last);
        seen.last = session_run(session, !seen.tries ? &request : renews ? &anew : &onward);

        const struct result *result = seen.last.result;
        if (!result || result->status == STATUS_SKIP)
            break;
        const bool same = how.is_same(result, how.like);
        seen.tries++;
        seen.same += same;
        seen.others |= same ? 0 : 1U << result->status;
        if (same && !seen.first_same)
            seen.first_same = seen.tries;
        go_on = seen.tries < how.tries && now() < deadline &&
                how.until != (same ? UNTIL_SAME : UNTIL_OTHER);
    }
    return seen;
}

bool fails_in_new_worker(struct session *session, struct request request, const struct result *like)
{
    request.worker = NEW_WORKER;

    struct answer answer = session_run(session, &request);
    const bool fails = answer.result && fails_alike(answer.result, like);
    answer_free(&answer);
    return fails;
}

/* Takes the stretch out, unless the failure needs it. */
static bool drop_stretch(struct session *session, struct request request, const struct result *like,
                         struct history *history, size_t first, size_t length)
{
    struct history rest = *history;

    rest.count -= length;
    memmove(rest.jobs + first, history->jobs + first + length,
            (rest.count - first) * sizeof *rest.jobs);
    request.after = &rest;
    if (!fails_in_new_worker(session, request, like))
        return false;
    *history = rest;
    return true;
}

bool shorten_history(struct session *session, struct request request, const struct result *like,
                     struct history *history, double deadline)
{
    size_t foreign = history->count;

    /* The test's own cases are the likeliest, and need no other build. */
    while (foreign && history->jobs[foreign - 1].test == request.job->test)
        foreign--;
    if (!(foreign && foreign < history->count &&
          drop_stretch(session, request, like, history, 0, foreign)) &&
        !(history->count && drop_stretch(session, request, like, history, 0, 0))) {
        history->count = 0;
        return false;
    }
    for (size_t length = history->count / 2; length > 0; length /= 2)
        for (size_t at = 0;
             at + length <= history->count && length < history->count && now() < deadline;)
            at += drop_stretch(session, request, like, history, at, length) ? 0 : length;
    return true;
}
