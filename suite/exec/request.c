#include "suite/exec/request.h"

struct answer answer_with(struct result result)
{
    const struct answer answer = { .result = allocate(1, sizeof result) };

    *answer.result = result;
    return answer;
}

struct answer no_answer(enum obstacle obstacle, char *reason)
{
    return (struct answer){ .obstacle = obstacle, .reason = reason };
}

struct answer interruption(void)
{
    return no_answer(INTERRUPTED, copy_string("interrupted"));
}

bool answer_passes(const struct answer *answer)
{
    return answer->result && answer->result->status == STATUS_PASS;
}

bool answer_fails(const struct answer *answer)
{
    return answer->result && status_is_failure(answer->result->status);
}

struct result result_or_skip(struct answer answer, const struct job *job)
{
    struct result result = answer.result ? *answer.result : job_result(job);

    if (!answer.result)
        result_set_owned(&result,
                         answer.obstacle == LINK_DROPPED ? CAUSE_LINK_LOST : CAUSE_NOT_JUDGED,
                         answer.reason);
    free(answer.result);
    return result;
}

void answer_free(struct answer *answer)
{
    if (answer->result)
        result_free(answer->result);
    free(answer->result);
    free(answer->reason);
    *answer = (struct answer){ 0 };
}
