/* Makes a failing case as small as it goes while it fails in the same way. It lowers the shape and
 * the draws and has the body describe the case anew, so each case on the way is a valid one. */
#include "suite/reduce/failure.h"

#include "suite/base/interrupt.h"
#include "suite/reduce/shapes.h"

/* A smaller shape has other inputs, which may miss the bug by chance. */
#define SEEDS_A_SHAPE 4

/* The draws that the failing case makes. The caller frees `draws`. */
static struct draw_list draws_of(const struct shrinker *s, const struct job *job,
                                 const struct shape *shape)
{
    struct test_case *c AUTO_CASE =
        describe_for(session_device(s->session), job->test, shape, job->seed, s->user, job->forced);
    struct draw_list drawn = c->drawn;

    c->drawn = (struct draw_list){ 0 };
    return drawn;
}

/* Adopts the job if it fails alike. */
static bool attempt(const struct shrinker *s, struct job job)
{
    struct failure *failure = s->failure;

    if (now() > s->deadline || interrupted())
        return false;
    struct result result = run_like(s->session, failure, &job);
    if (!fails_alike(&result, &failure->result)) {
        result_free(&result);
        return false;
    }
    job.forced = draws_of(s, &job, &result.shape);
    failure_free(failure);
    failure->job = job;
    failure->result = result;
    s->progress(failure);
    return true;
}

static bool attempt_shape(void *data, const struct shape *shape)
{
    const struct shrinker *s = data;
    struct job job = s->failure->job;

    job.request = request_for(shape);
    if (shape_refusal(job.test, shape))
        return false;
    for (unsigned i = 0; i < SEEDS_A_SHAPE; i++, job.seed++, job.forced.count = 0)
        if (attempt(s, job))
            return true;
    return false;
}

static bool shrink_draw(const struct shrinker *s, size_t index)
{
    const struct draw was = s->failure->job.forced.draws[index];

    for (uint64_t step = 0; was.low + step < was.value; step += step < 12 ? 1 : step) {
        struct job job = s->failure->job;
        job.forced.draws[index].value = was.low + (uint32_t)step;
        if (attempt(s, job))
            return true;
        job.forced.draws[index] = was;
    }
    return false;
}

bool shrink(struct shrinker *s)
{
    struct failure *failure = s->failure;
    const struct test *test = failure->job.test;

    failure->job.forced = draws_of(s, &failure->job, &failure->result.shape);
    struct job alone = failure->job;
    alone.apart = true;
    /* A user's file was not written to be cut, and may fail to build or crash for that reason. So
     * there only a wrong value shows that the failure is still the same. */
    if (test->provider->companions || failure->result.status == STATUS_FAIL)
        attempt(s, alone);
    for (bool smaller = true; smaller;) {
        while (!test_shape_is_fixed(test) &&
               shrink_shape(failure->result.shape, FINE_STEPS, attempt_shape, s))
            continue;
        smaller = false;
        for (size_t i = 0; failure->result.phase != PHASE_BUILD && i < failure->job.forced.count;
             i++)
            smaller |= shrink_draw(s, i);
    }
    return now() <= s->deadline;
}
