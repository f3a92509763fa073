#include "suite/exec/rerun.h"

#include "suite/base/bisect.h"

const struct rerun run_once = { .tries = 1, .is_same = is_any_failure };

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

    struct answer answer AUTO(answer_free) = session_run(session, &request);
    return answer.result && fails_alike(answer.result, like);
}

/* A search for the earlier cases that a failure needs. */
struct history_search {
    struct session *session;
    struct request request;
    const struct result *like;
    struct history all;
    struct history *needed; /* gets the latest of them that brought the failure */
};

static bool fails_after(subset cases, void *data)
{
    struct history_search *s = data;
    struct history some = { .count = 0 };
    struct request request = s->request;

    for (size_t i = 0; i < s->all.count; i++)
        if (cases >> i & 1)
            some.jobs[some.count++] = s->all.jobs[i];
    request.after = &some;
    if (!fails_in_new_worker(s->session, request, s->like))
        return false;
    *s->needed = some;
    return true;
}

bool shorten_history(struct session *session, struct request request, const struct result *like,
                     struct history *history, double deadline)
{
    struct history_search s = { session, request, like, *history, history };
    size_t foreign = history->count;

    /* The test's own cases are the likeliest, and need no other build. */
    while (foreign && history->jobs[foreign - 1].test == request.job->test)
        foreign--;
    const subset all = FIRST_ITEMS(history->count), own = all & ~FIRST_ITEMS(foreign);
    history->count = 0;
    if (own && fails_after(own, &s))
        bisect(own, fails_after, &s, deadline);
    else if (own != all && fails_after(all, &s))
        bisect(all, fails_after, &s, deadline);
    return history->count;
}
