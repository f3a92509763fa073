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

static void blame_suspect(struct batch_run *batch)
{
    struct result *failure = batch->failure.result;

    batch->suspect = MIN(MAX(failure->member, batch->settled), batch->count - 1);
    struct result own AUTO(result_free) = job_result(&batch->jobs[batch->suspect]);
    char *remark AUTO_FREE = format_string(
        "That was in a batch of up to %zu cases of the test, which shared one buffer.",
        batch->count);

    failure->member = 0;
    failure->shape = own.shape;
    failure->seed = own.seed;
    result_remark(failure, remark);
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
    /* What the specification leaves open has become a note by now. */
    if (batch->failure.result && status_is_failure(status_of(batch->failure.result->cause)))
        blame_suspect(batch);
    else
        answer_free(&batch->failure);
}
