#include "suite/plan/select.h"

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

/* The patterns that match no test of `default`, and so ask for those of `full`. The caller frees
 * `strings`. */
static struct string_list beyond_default(const struct catalogue *catalogue,
                                         const struct string_list *filters, size_t count)
{
    struct string_list beyond = { 0 };

    for (const struct string_list *f = filters; f < filters + count; f++) {
        for (size_t i = 0; i < f->count; i++) {
            const struct test *test = catalogue->tests, *end = test + catalogue->count;

            while (test < end && ((test->flags & TEST_ONLY_IN_FULL) ||
                                  !pattern_matches(f->strings[i], test->name)))
                test++;
            if (test == end)
                list_add_once(&beyond, f->strings[i]);
        }
    }
    return beyond;
}

struct test_list select_tests(const struct plan_options *options, bool listing)
{
    const struct catalogue *catalogue = options->catalogue;
    const char *values[] = { getenv("CK_RUN_SUITE"), getenv("CK_RUN_CASE") };
    const struct string_list filters[] = { options->patterns,
                                           { &values[0], values[0] && *values[0] ? 1 : 0 },
                                           { &values[1], values[1] && *values[1] ? 1 : 0 } };
    bool smoke_only = options->shapes.profile == PROFILE_SMOKE, withheld = false;
    struct string_list beyond AUTO_FREE = beyond_default(catalogue, filters, COUNT(filters));
    struct test_list list = { 0 };

    require_matches(catalogue, &options->patterns, "");
    require_matches(catalogue, &filters[1], "CK_RUN_SUITE: ");
    require_matches(catalogue, &filters[2], "CK_RUN_CASE: ");
    require_matches(catalogue, &options->excluded, "--exclude: ");
    for (size_t f = 0; f < COUNT(filters); f++)
        smoke_only &= filters[f].count == 0 && catalogue->has_smoke;
    for (size_t i = 0; i < catalogue->count; i++) {
        const struct test *test = &catalogue->tests[i];
        bool wanted = !any_matches(&options->excluded, test->name), named = listing;

        for (size_t f = 0; f < COUNT(filters); f++) {
            wanted &= !filters[f].count || any_matches(&filters[f], test->name);
            named |= list_has(&filters[f], test->name);
        }
        if ((test->flags & TEST_ONLY_IN_FULL) && options->shapes.profile != PROFILE_FULL)
            wanted &= any_matches(&beyond, test->name);
        if (wanted && (test->flags & (TEST_MAY_BLOCK | TEST_ON_REQUEST)) && !named)
            withheld = true;
        else if (wanted && (!smoke_only || (test->flags & TEST_SMOKE)))
            APPEND(list.tests, list.count, test);
    }
    if (!list.count)
        fatal("no test is left to run%s",
              withheld
                  ? ": a test that may block, or takes long, runs only when it is named in full"
                  : "");
    return list;
}
