#include "suite/exec/batch.h"

/* On a CPU a case costs little beside its build, and a wrong one could damage the others. A test
 * with a known failure is expected to need a rerun. */
static bool may_batch(const struct task *task, const struct case_list *cases)
{
    FOR_EACH_ENTRY(entry, task->known)
        if (known_is_for(entry, task->test->name, task->route))
            return false;
    return !task->device->cpu && !task->has_built_in_entry && !task->progress.strikes &&
           !cases->after.count && !test_is_users(task->test) &&
           !(task->test->flags & (TEST_CONTENDED | TEST_MAY_BLOCK));
}

/* The first case builds the program, and shows most failures. So it runs alone, as a replay does.
 */
void gather_batch(struct batch_run *batch, const struct task *task, const struct case_list *cases,
                  size_t first)
{
    batch->count = 0;
    if (first <= cases->witness_count || !may_batch(task, cases))
        return;
    for (size_t i = first; i < cases->count && batch->count < MOST_IN_A_BATCH; i++) {
        const struct job job = case_at(cases, i).job;

        if (progress_has(&task->progress, i) || request_is_symbolic(&job.request))
            break;
        batch->jobs[batch->count++] = job;
    }
}

/* `member` is the one that the worker had last told of. */
static void blame_suspect(struct batch_run *batch, size_t member)
{
    struct answer *failure = &batch->failure;
    char *remark AUTO_FREE = format_string(
        "That was in a batch of up to %zu cases of the test, from local %s to local %s, which "
        "shared one buffer%s",
        batch->count, spell_local_size(&batch->jobs[0].request.local).text,
        spell_local_size(&batch->jobs[batch->count - 1].request.local).text,
        batch->is_final ? ". They are not run again, so another of them may be the cause." : ".");

    batch->suspect = MIN(MAX(member, batch->settled), batch->count - 1);
    if (!failure->result) {
        char *reason AUTO_FREE = failure->reason;

        failure->reason = format_string("%s\n%s", reason, remark);
        return;
    }
    struct result own AUTO(result_free) = job_result(&batch->jobs[batch->suspect]);
    failure->result->member = 0;
    failure->result->shape = own.shape;
    failure->result->seed = own.seed;
    result_remark(failure->result, remark);
}

void run_batch(struct batch_run *batch, struct session *session, struct request request)
{
    json_t *results AUTO_DECREF = NULL;
    struct job whole = batch->jobs[0];

    whole.members = batch->jobs;
    whole.member_count = batch->count;
    whole.reply_to = &results;
    request.job = &whole;
    batch->failure = session_run(session, &request);
    for (batch->settled = 0; batch->settled < MIN(json_array_size(results), batch->count);) {
        struct result *result = &batch->results[batch->settled];

        if (result_from_json(json_array_get(results, batch->settled), result))
            fatal("a worker has given a malformed result of %s", whole.test->name);
        session_conclude(session, &batch->jobs[batch->settled++], result);
    }
    const struct result *result = batch->failure.result;
    const bool has_lost_link = batch->failure.obstacle == LINK_DROPPED;

    batch->is_final = has_lost_link || *request.hung;
    /* By the cause, since a failure that the specification allows has become a note by now. */
    if (has_lost_link || (result && status_is_failure(status_of(result->cause))))
        blame_suspect(batch, result ? result->member : session_latest_member(session));
    else
        answer_free(&batch->failure);
}
