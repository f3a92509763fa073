#include "suite/exec/excuse.h"

#include "suite/exec/rerun.h"

/* A witness that fails once in ten tries, or in every other process, is all but sure to be seen. */
static const struct rerun insistently = { 100, 10, 10, is_any_failure, NULL, UNTIL_SAME };
/* A failure that comes every other time stays for all of these once in a million. */
#define TRIES_TO_GO_AWAY 20
#define TRIES_IN_A_CACHE 5
#define SECONDS_TO_GO_AWAY 20

/* What the run has shown of one entry on one device by one route. */
struct evidence_of_entry {
    const struct known_entry *entry;
    const struct device *device;
    enum route route;
    const char *objection; /* why it does not count; NULL if it does */
    size_t witness;        /* the one that failed */
};

static void record(const struct task_context *t, const struct known_entry *entry,
                   const char *objection, size_t witness)
{
    pthread_mutex_lock(&t->excuses->lock);
    APPEND(
        t->excuses->records, t->excuses->count,
        (struct evidence_of_entry){ entry, t->task->device, t->task->route, objection, witness });
    pthread_mutex_unlock(&t->excuses->lock);
}

/* The latest one. Its `entry` is NULL if there is none yet. */
static struct evidence_of_entry look_up(const struct task_context *t,
                                        const struct known_entry *entry)
{
    struct excuses *excuses = t->excuses;
    struct evidence_of_entry found = { 0 };

    pthread_mutex_lock(&excuses->lock);
    for (const struct evidence_of_entry *e = excuses->records;
         e < excuses->records + excuses->count; e++)
        if (e->entry == entry && e->device == t->task->device && e->route == t->task->route)
            found = *e;
    pthread_mutex_unlock(&excuses->lock);
    return found;
}

/* ---- Entries with a witness ---- */

/* Empty if the test is gone. */
static struct history witnesses_of(const struct task_context *t, const struct known_entry *entry)
{
    const struct catalogue *catalogue = t->excuses->plan->options->catalogue;
    const struct test *test = catalogue_find(catalogue, entry->witness_test);
    struct history jobs = history_of(&entry->witnesses, catalogue, test, t->task->route);

    jobs.count = test ? jobs.count : 0;
    for (size_t i = 0; i < jobs.count; i++)
        jobs.jobs[i].witness = entry->statuses & 1U << STATUS_ERROR;
    return jobs;
}

/* A witness runs after those before it, since its failure may need them. It may also need the
 * program in which it was seen, so `quick` tries its own after that of `default`. `which` gets the
 * last that ran, and `passed` whether any did. */
static struct answer try_witnesses(const struct task_context *t, const struct known_entry *entry,
                                   struct request request, bool may_insist, size_t *which,
                                   bool *passed)
{
    const struct history all = witnesses_of(t, entry);
    const size_t programs =
        all.count && runs_among_quick(t->excuses->plan->options, all.jobs->test) ? 2 : 1;
    struct history before = all;
    struct reruns seen = { 0 };

    request.after = &before;
    request.launch_seconds = entry->hangs ? t->excuses->plan->options->hang_seconds : 0;
    for (size_t i = 0; i < 2 * programs * all.count && (!i || (seen.last.result && !seen.same));
         i++) {
        const size_t round = i / all.count;
        const bool insists = round >= programs;

        if (insists && (!*passed || !may_insist))
            break;
        before.count = *which = i % all.count;
        before.jobs[*which].among_quick = round % programs == 1;
        request.job = &before.jobs[*which];
        request.hung = t->hung + (request.job->test - t->excuses->plan->options->catalogue->tests);
        answer_free(&seen.last);
        seen = run_again(t->session, request, insists ? insistently : run_once);
        *passed |= seen.others & 1U << STATUS_PASS;
        request.worker = insists || *which + 1 == all.count ? NEW_WORKER : PRESENT_WORKER;
        if (seen.same) {
            seen.last.result->recurs = true;
            seen.last.result->may_also = insists ? 1U << STATUS_PASS : 0;
        }
    }
    return seen.last;
}

struct answer run_witnesses(const struct task_context *t, const struct known_entry *entry,
                            enum worker_choice worker, bool *stale)
{
    size_t which = 0;
    bool passed = false;
    struct answer answer = try_witnesses(t, entry, (struct request){ .worker = worker },
                                         !entry->per_machine, &which, &passed);

    /* Where a witness may pass, only a failure that needs it is worth many tries. */
    *stale = !entry->per_machine && passed && answer.result && !answer_fails(&answer);
    if (*stale)
        record(t, entry, "its witness passes", 0);
    else if (answer.result && known_covers_way(entry, answer.result))
        record(t, entry, NULL, which);
    return answer;
}

static bool is_same_case(const struct job *witness, const struct result *result)
{
    struct result own AUTO(result_free) = job_result(witness);
    return same_string(own.test, result->test) && own.seed == result->seed && own.shape.dims &&
           hash_shape(0, &own.shape) == hash_shape(0, &result->shape);
}

/* For an entry whose witness was not planned, or has not had its turn. */
static void seek_evidence(const struct task_context *t, const struct known_entry *entry,
                          const struct result *failure)
{
    const struct history all = witnesses_of(t, entry);
    const struct request request = { .worker = NEW_WORKER, .may_hang = entry->hangs };
    size_t which = 0;
    bool passed = false;

    if (all.count && is_same_case(all.jobs, failure)) {
        record(t, entry, NULL, 0);
        return;
    }
    struct answer answer AUTO(answer_free) =
        try_witnesses(t, entry, request, true, &which, &passed);
    record(t, entry,
           answer.result && known_covers_way(entry, answer.result) ? NULL
           : answer_fails(&answer)   ? "its witness fails in another way"
           : passed && answer.result ? "its witness passes"
                                     : "its witness could not run",
           which);
}

/* ---- Flaky entries ---- */

static bool is_covered(const struct result *result, const void *entry)
{
    return known_covers_way(entry, result);
}

/* One failure that stays makes the run red, so the entry is not tried for any other. */
static void see_it_go_away(const struct task_context *t, const struct known_entry *entry,
                           struct request request, struct result *failure)
{
    request.worker = NEW_WORKER_AND_CACHE;

    struct reruns seen =
        run_again(t->session, request,
                  (struct rerun){ TRIES_TO_GO_AWAY, TRIES_IN_A_CACHE, SECONDS_TO_GO_AWAY,
                                  is_covered, entry, UNTIL_OTHER });
    failure->may_also |= seen.others;
    if (!answer_passes(&seen.last))
        record(t, entry,
               seen.tries ? "it is flaky, and the failure does not go away in a new worker with an "
                            "empty kernel cache"
                          : "it is flaky, and the case could not run again",
               0);
    answer_free(&seen.last);
}

/* ---- The excuse ---- */

const struct known_entry *excuse(const struct task_context *t, struct request request,
                                 const struct history *earlier, struct result *failure)
{
    const struct known_list *list = t->task->known;
    struct text remark AUTO(text_free) = { 0 };

    /* An entry with a witness comes first, since its evidence serves all of its cases. */
    for (size_t i = 0; i < 2 * list->count; i++) {
        const struct known_entry *entry = list->entries[i < list->count ? i : i - list->count];

        if (entry->flaky != (i >= list->count) || !known_covers(entry, failure))
            continue;
        if (!look_up(t, entry).entry && entry->flaky)
            see_it_go_away(t, entry, request, failure);
        else if (!look_up(t, entry).entry)
            seek_evidence(t, entry, failure);

        const struct evidence_of_entry evidence = look_up(t, entry);
        if (evidence.objection) {
            text_printf(&remark, "the known failure at %s does not count: %s\n", entry->where,
                        evidence.objection);
            continue;
        }
        /* A witness that fails only after others shows that the bug may need earlier cases. */
        const struct history before = history_for(earlier, request.job, true);
        failure->after = evidence.witness ? history_spell(&before, request.job->test) : NULL;
        failure->known = copy_string(entry->reason);
        failure->expected = true;
        return entry;
    }
    const bool none_came_near = !remark.length;
    FOR_EACH_ENTRY(entry, t->task->built_in)
        if (none_came_near && known_covers(entry, failure))
            text_printf(&remark, "already known on version %s: %s\n", entry->version,
                        entry->reason);
    failure->remark = remark.length ? copy_string(trim(remark.data)) : NULL;
    return NULL;
}
