#include "suite/plan/select.h"

#include "suite/case/quick.h"

static bool any_matches(const struct string_list *patterns, const char *name)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (pattern_matches(patterns->strings[i], name))
            return true;
    return false;
}

static void require_matches(const struct catalogue *catalogue, const struct string_list *patterns,
                            const char *what)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (!pattern_matches_any(catalogue, patterns->strings[i]))
            fatal("%sno test matches '%s'; 'clcheck list' names the built-in ones", what,
                  patterns->strings[i]);
}

/* The first of `quick`, `default` and `full` that has the test. */
static enum profile least_profile(const struct test *test)
{
    return test->flags & TEST_ONLY_IN_FULL ? PROFILE_FULL
           : is_in_quick(test)             ? PROFILE_QUICK
                                           : PROFILE_DEFAULT;
}

/* A pattern that matches no test of the profile asks for those of the next one that has any. Each
 * is added to the list of that profile. */
static void lift_patterns(const struct catalogue *catalogue, const struct string_list *patterns,
                          struct string_list lifted[PROFILE_COUNT])
{
    for (size_t i = 0; i < patterns->count; i++) {
        enum profile least = PROFILE_FULL;

        for (const struct test *test = catalogue->tests; test < catalogue->tests + catalogue->count;
             test++)
            if (pattern_matches(patterns->strings[i], test->name))
                least = MIN(least, least_profile(test));
        list_add_once(&lifted[least], patterns->strings[i]);
    }
}

struct test_list select_tests(const struct plan_options *options, bool listing)
{
    const struct catalogue *catalogue = options->catalogue;
    const char *values[] = { getenv("CK_RUN_SUITE"), getenv("CK_RUN_CASE") };
    const struct string_list filters[] = { options->patterns,
                                           { &values[0], values[0] && *values[0] ? 1 : 0 },
                                           { &values[1], values[1] && *values[1] ? 1 : 0 } };
    bool smoke_only = options->shapes.profile == PROFILE_SMOKE, withheld = false;
    /* `smoke` has one size of each test that `default` has. */
    const enum profile profile = smoke_only ? PROFILE_DEFAULT : options->shapes.profile;
    struct string_list lifted[PROFILE_COUNT] = { 0 };
    struct test_list list = { 0 };

    require_matches(catalogue, &options->patterns, "");
    require_matches(catalogue, &filters[1], "CK_RUN_SUITE: ");
    require_matches(catalogue, &filters[2], "CK_RUN_CASE: ");
    require_matches(catalogue, &options->excluded, "--exclude: ");
    for (size_t f = 0; f < COUNT(filters); f++) {
        smoke_only &= filters[f].count == 0 && catalogue->has_smoke;
        lift_patterns(catalogue, &filters[f], lifted);
    }
    for (size_t i = 0; i < catalogue->count; i++) {
        const struct test *test = &catalogue->tests[i];
        bool wanted = !any_matches(&options->excluded, test->name), named = listing;

        for (size_t f = 0; f < COUNT(filters); f++) {
            wanted &= !filters[f].count || any_matches(&filters[f], test->name);
            named |= list_has(&filters[f], test->name);
        }
        if (least_profile(test) > profile)
            wanted &= any_matches(&lifted[least_profile(test)], test->name);
        if (wanted && (test->flags & (TEST_MAY_BLOCK | TEST_ON_REQUEST)) && !named)
            withheld = true;
        else if (wanted && (!smoke_only || (test->flags & TEST_SMOKE)))
            APPEND(list.tests, list.count, test);
    }
    for (size_t p = 0; p < PROFILE_COUNT; p++)
        free(lifted[p].strings);
    if (!list.count)
        fatal("no test is left to run%s",
              withheld
                  ? ": a test that may block, or takes long, runs only when it is named in full"
                  : "");
    return list;
}
