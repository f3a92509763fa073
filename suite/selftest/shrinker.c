/* The shrinker of shapes, against bugs and shapes that are drawn from a seed. */
#include "suite/base/random.h"
#include "suite/reduce/shapes.h"
#include "suite/selftest/selftest.h"

/* It shows from these sizes up, in the first dimension. */
struct bug {
    size_t local, groups;
    unsigned dims;
    bool needs_offset, needs_short_group;
    unsigned tries;
    bool got_bad_shape;
};

static bool shows(void *data, const struct shape *shape)
{
    struct bug *bug = data;

    bug->tries++;
    bug->got_bad_shape |= !shape->dims || !shape->items || !shape->group_items;
    return shape->dims >= bug->dims && shape->local[0] >= bug->local &&
           shape_groups_along(shape, 0) >= bug->groups &&
           (shape_has_offset(shape) || !bug->needs_offset) &&
           (shape->global[0] % shape->local[0] || !bug->needs_short_group);
}

static struct shape draw_shape(struct random *random)
{
    struct shape shape = { .dims = 1 + (unsigned)random_upto(random, 2) };

    for (unsigned d = 0; d < shape.dims; d++) {
        shape.local[d] = 1 + (size_t)random_upto(random, d ? 3 : 38);
        shape.global[d] = 1 + (size_t)random_upto(random, 20 * shape.local[d]);
        shape.offset[d] = (size_t)random_upto(random, 1);
    }
    shape_complete(&shape);
    return shape;
}

struct search {
    struct bug bug;
    struct shape best;
};

static bool attempt(void *data, const struct shape *shape)
{
    struct search *s = data;
    const bool fails = shows(&s->bug, shape);

    s->best = fails ? *shape : s->best;
    return fails;
}

static struct search draw_search(struct random *random)
{
    struct search s = { .best = draw_shape(random) };

    s.bug.local = 1 + (size_t)random_upto(random, s.best.local[0] - 1);
    s.bug.groups = 1 + (size_t)random_upto(random, shape_groups_along(&s.best, 0) - 1);
    s.bug.dims = 1 + (unsigned)random_upto(random, s.best.dims - 1);
    s.bug.needs_offset = s.best.offset[0] && random_one_in(random, 2);
    s.bug.needs_short_group = s.best.global[0] % s.best.local[0] && random_one_in(random, 2);
    return s;
}

START_TEST(a_shape_keeps_only_what_its_bug_needs)
{
    struct random random = { 1 };

    for (int round = 0; round < 1000; round++) {
        struct search s = draw_search(&random);
        const struct bug bug = s.bug;
        const size_t local = MAX(bug.local, 1U + bug.needs_short_group);

        while (shrink_shape(s.best, FINE_STEPS, attempt, &s))
            ck_assert_uint_lt(s.bug.tries, 1000);
        ck_assert_msg(!s.bug.got_bad_shape && s.best.dims == bug.dims &&
                          s.best.group_items == local && s.best.groups == bug.groups &&
                          shape_has_offset(&s.best) == bug.needs_offset &&
                          shape_is_uniform(&s.best) != bug.needs_short_group,
                      "round %d ends at local %s, global %s", round, spell_local(&s.best).text,
                      spell_sizes(s.best.dims, s.best.global).text);
    }
}
END_TEST

START_TEST(coarse_steps_take_few_tries_and_begin_with_one_group)
{
    struct search s = { { .local = 200, .groups = 1, .dims = 1 }, shape_1d(1024, 1 << 20) };

    ck_assert(shrink_shape(s.best, COARSE_STEPS, attempt, &s));
    ck_assert_uint_eq(s.best.items, 256);
    ck_assert_uint_eq(s.bug.tries, 1 + 10);
}
END_TEST

START_TEST(a_local_size_that_the_driver_picks_stays_so)
{
    struct search s = { { .groups = 3 }, { .dims = 2, .automatic = true, .global = { 30, 20 } } };

    shape_complete(&s.best);
    while (shrink_shape(s.best, FINE_STEPS, attempt, &s))
        ck_assert(s.best.automatic);
    ck_assert_uint_eq(s.best.items, 3);
}
END_TEST

TEST_GROUP("shrinker")
{
    tcase_add_test(group, a_shape_keeps_only_what_its_bug_needs);
    tcase_add_test(group, coarse_steps_take_few_tries_and_begin_with_one_group);
    tcase_add_test(group, a_local_size_that_the_driver_picks_stays_so);
}
