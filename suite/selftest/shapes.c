#include "suite/base/random.h"
#include "suite/plan/profile.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

START_TEST(groups_cover_every_slot_once)
{
    struct random random = { 3 };

    for (int i = 0; i < 500; i++) {
        struct trial t = { .shape.dims = 1 + (unsigned)random_upto(&random, 2) };
        size_t next = 0;
        bool in_order = true;

        for (unsigned d = 0; d < 3; d++) {
            t.shape.local[d] = 1 + (size_t)random_upto(&random, 4);
            t.shape.global[d] = 1 + (size_t)random_upto(&random, 9);
        }
        shape_complete(&t.shape);
        FOR_EACH_GROUP(g, &t) {
            in_order &=
                g.first == next && shape_find_slot(&t.shape, next + g.items - 1).index == g.index;
            next += g.items;
        }
        ck_assert(in_order && next == t.shape.items);
    }
}
END_TEST

START_TEST(wrong_sizes_are_refused)
{
    static const char *const wrong[] = { "",        "0",       "-1",
                                         "3,",      "4x",      "x4",
                                         "1x2x3x4", "9-3",     "2-",
                                         "2.5",     "big",     "2x2-4x4",
                                         "65537",   "300x300", "99999999999999999999" };

    for (size_t i = 0; i < COUNT(wrong); i++) {
        struct size_list list = { 0 };
        ck_assert_msg(size_list_parse(wrong[i], &list), "'%s' was accepted", wrong[i]);
        free(list.ranges);
    }
}
END_TEST

static const char *const classes[] = { "1",          "2",      "3",         "prime",
                                       "2^n",        "2^n-1",  "2^n+1",     "multiple-1",
                                       "multiple+1", "max",    "max-1",     "2-D",
                                       "3-D",        "offset", "one group", "odd groups" };

static bool is_prime(size_t n)
{
    for (size_t d = 2; d < n; d++)
        if (n % d == 0)
            return false;
    return true;
}

static void note_classes(const struct shape_request *request, bool *seen)
{
    struct shape shape = request_resolve(request, 1);
    size_t n = request->local.exact.dims == 1 ? shape.local[0] : 0;
    struct spelling spelled = spell_local_size(&request->local);
    const char *const found[] = {
        spelled.text,
        n > 3 && is_prime(n) ? "prime" : NULL,
        n > 3 && !(n & (n - 1)) ? "2^n" : NULL,
        n > 3 && !(n & (n + 1)) ? "2^n-1" : NULL,
        n > 3 && !((n - 1) & (n - 2)) ? "2^n+1" : NULL,
        shape.dims == 2   ? "2-D"
        : shape.dims == 3 ? "3-D"
                          : NULL,
        shape_has_offset(&shape) ? "offset" : NULL,
        shape.groups == 1  ? "one group"
        : shape.groups % 2 ? "odd groups"
                           : NULL,
    };

    for (size_t c = 0; c < COUNT(classes); c++)
        for (size_t i = 0; i < COUNT(found); i++)
            seen[c] |= same_string(classes[c], found[i]);
}

/* In the other families, an item's result does not depend on its group. */
static bool is_about_shapes(const struct test *test)
{
    return !(test->flags & TEST_HAS_RELAXED_BOUNDS) && !starts_with(test->name, "image/") &&
           !starts_with(test->name, "builtin/") && !starts_with(test->name, "spirv/");
}

START_TEST(each_family_meets_every_class_of_shape)
{
    const struct shape_options options = { .profile = PROFILE_DEFAULT };
    bool seen[COUNT(classes)] = { false };

    for (size_t i = 0; i < built_in_catalogue()->count; i++) {
        const struct test *test = &built_in_catalogue()->tests[i],
                          *next = i + 1 < built_in_catalogue()->count ? test + 1 : NULL;
        struct request_list list = profile_shapes(test, &options, 256);
        size_t length = strcspn(test->name, "/");

        ck_assert_uint_gt(list.count, 0);
        for (size_t r = 0; r < list.count && !(test->flags & TEST_ONLY_IN_FULL); r++)
            note_classes(&list.requests[r], seen);
        free(list.requests);
        if (next && strncmp(test->name, next->name, length + 1) == 0)
            continue;
        for (size_t c = 0; is_about_shapes(test) && c < COUNT(classes); c++)
            ck_assert_msg(seen[c], "%.*s never meets %s", (int)length, test->name, classes[c]);
        memset(seen, 0, sizeof seen);
    }
}
END_TEST

START_TEST(full_has_every_size)
{
    const struct shape_options options = { .profile = PROFILE_FULL };
    struct request_list list =
        profile_shapes(catalogue_find(built_in_catalogue(), "decode/legacy"), &options, 100);

    for (size_t size = 1; size <= 100; size++) {
        bool found = false;
        for (size_t r = 0; r < list.count; r++)
            found |= list.requests[r].local.exact.dims == 1 &&
                     list.requests[r].local.exact.at[0] == size;
        ck_assert(found);
    }
    free(list.requests);
}
END_TEST

START_TEST(no_profile_plans_an_empty_group)
{
    const struct shape_options options = { .profile = (enum profile)_i };

    for (size_t i = 0; i < built_in_catalogue()->count; i++) {
        struct request_list list = profile_shapes(&built_in_catalogue()->tests[i], &options, 4);
        for (size_t r = 0; r < list.count; r++)
            ck_assert_msg(extent_items(&list.requests[r].local.exact) > 0, "%s",
                          built_in_catalogue()->tests[i].name);
        free(list.requests);
    }
}
END_TEST

TEST_GROUP("shapes")
{
    tcase_add_test(group, groups_cover_every_slot_once);
    tcase_add_test(group, wrong_sizes_are_refused);
    tcase_add_test(group, each_family_meets_every_class_of_shape);
    tcase_add_test(group, full_has_every_size);
    tcase_add_loop_test(group, no_profile_plans_an_empty_group, 0, PROFILE_COUNT);
}
