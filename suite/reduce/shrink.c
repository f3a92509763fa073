#include "suite/reduce/shrink.h"

#include "suite/base/interrupt.h"

/* A smaller shape has other inputs, which may miss the bug by chance. */
#define SEEDS_A_SHAPE 4

/* The draws that the failing case makes. The caller frees `draws`. */
static struct draw_list draws_of(const struct shrinker *s, const struct job *job,
                                 const struct shape *shape)
{
    struct test_case *c =
        describe_for(session_device(s->session), job->test, shape, job->seed, s->user, job->forced);
    struct draw_list drawn = c->drawn;

    c->drawn = (struct draw_list){ 0 };
    case_free(c);
    return drawn;
}

/* Adopts the job if it fails alike. */
static bool attempt(const struct shrinker *s, struct failure *failure, struct job job)
{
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

static bool attempt_shape(const struct shrinker *s, struct failure *failure, struct shape shape)
{
    const struct shape *now_at = &failure->result.shape;
    struct job job = failure->job;

    shape_complete(&shape);
    job.request = request_for(&shape);
    if (shape_refusal(job.test, &shape) ||
        (shape.dims == now_at->dims && shape.items == now_at->items &&
         shape.group_items == now_at->group_items &&
         shape_has_offset(&shape) == shape_has_offset(now_at)))
        return false;
    for (unsigned i = 0; i < SEEDS_A_SHAPE; i++, job.seed++, job.forced.count = 0)
        if (attempt(s, failure, job))
            return true;
    return false;
}

/* Counts up from the smallest, since small is what matters, then doubles, and ends just below `n`.
 */
static size_t next_below(size_t tried, size_t n)
{
    size_t next = tried < 9 ? tried + 1 : tried & (tried - 1) ? 2 * (tried - 1) : tried + 1;
    return next < n ? next : tried + 1 < n && n < 40 ? tried + 1 : 0;
}

static bool shrink_dimension(const struct shrinker *s, struct failure *failure, unsigned d)
{
    const struct shape was = failure->result.shape;
    size_t groups = (was.global[d] + was.local[d] - 1) / was.local[d],
           missing = groups * was.local[d] - was.global[d];
    struct shape shape = was;

    shape.global[d] = groups * was.local[d];
    if (missing && attempt_shape(s, failure, shape))
        return true;
    for (size_t fewer = 0; (fewer = next_below(fewer, groups));) {
        shape.global[d] = fewer * was.local[d] - missing;
        if (attempt_shape(s, failure, shape))
            return true;
    }
    for (size_t local = 0; !was.automatic && (local = next_below(local, was.local[d]));) {
        shape.local[d] = local;
        shape.global[d] = groups * local - (missing ? local / 2 : 0);
        if (attempt_shape(s, failure, shape))
            return true;
    }
    return false;
}

static bool shrink_shape(const struct shrinker *s, struct failure *failure)
{
    struct shape was = failure->result.shape, shape = was;

    memset(shape.offset, 0, sizeof shape.offset);
    if (attempt_shape(s, failure, shape))
        return true;
    shape = shape_1d(was.group_items, was.groups * was.group_items);
    if (was.dims > 1 && !was.automatic && attempt_shape(s, failure, shape))
        return true;
    shape = was;
    shape.dims--;
    if (shape.dims && attempt_shape(s, failure, shape))
        return true;
    for (unsigned d = 0; d < was.dims; d++)
        if (shrink_dimension(s, failure, d))
            return true;
    return false;
}

static bool shrink_draw(const struct shrinker *s, struct failure *failure, size_t index)
{
    const struct draw was = failure->job.forced.draws[index];

    for (uint64_t step = 0; was.low + step < was.value; step += step < 12 ? 1 : step) {
        struct job job = failure->job;
        job.forced.draws[index].value = was.low + (uint32_t)step;
        if (attempt(s, failure, job))
            return true;
        job.forced.draws[index] = was;
    }
    return false;
}

bool shrink(const struct shrinker *s, struct failure *failure)
{
    const struct test *test = failure->job.test;
    bool fixed = test_shape_is_fixed(test);
    failure->job.forced = draws_of(s, &failure->job, &failure->result.shape);
    struct job alone = failure->job;
    alone.apart = true;
    /* Of a file that was never meant to be cut, only a wrong value shows that it still fails in the
     * same way. */
    if (test->provider->companions || failure->result.status == STATUS_FAIL)
        attempt(s, failure, alone);
    for (bool smaller = true; smaller;) {
        while (!fixed && shrink_shape(s, failure))
            continue;
        smaller = false;
        for (size_t i = 0; failure->result.phase != PHASE_BUILD && i < failure->job.forced.count;
             i++)
            smaller |= shrink_draw(s, failure, i);
    }
    return now() <= s->deadline;
}
