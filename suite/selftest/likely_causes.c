/* Which failures are reported as one group. */
#include "suite/result/likely_cause.h"
#include "suite/selftest/selftest.h"

static uint64_t key_of(enum cause cause, const char *test, const char *message, const char *output,
                       const char *backtrace)
{
    struct result result = { .test = copy_string(test),
                             .output = copy_string(output),
                             .backtrace = copy_string(backtrace) };

    result_set(&result, cause, "%s", message);
    struct likely_cause likely = likely_cause_of(&result);
    free(likely.words);
    result_free(&result);
    return likely.key;
}

#define ABORTED(function)                                                                          \
    "#0 abort in libc.so.6+0x1\n#1 " function                                                      \
    " in libdriver.so+0x2, a.c:3\n#2 perform in clcheck+0x4"

START_TEST(failures_are_grouped_by_what_the_driver_said_or_where_it_died)
{
    ck_assert(key_of(CAUSE_SIGNAL, "a/b", "m", NULL, ABORTED("f")) ==
              key_of(CAUSE_SIGNAL, "c/d", "m", "noise", ABORTED("f")));
    ck_assert(key_of(CAUSE_SIGNAL, "a/b", "m", NULL, ABORTED("f")) !=
              key_of(CAUSE_SIGNAL, "a/b", "m", NULL, ABORTED("g")));
    ck_assert(key_of(CAUSE_SIGNAL, "a/b", "m", "Assertion `n > 1'", ABORTED("f")) !=
              key_of(CAUSE_SIGNAL, "a/b", "m", "Assertion `n > 2'", ABORTED("f")));
    ck_assert(key_of(CAUSE_BUILD_REFUSED, "a/b", "with -D A\n/tmp/1.cl:3: error: no luck in line 3",
                     NULL, NULL) == key_of(CAUSE_BUILD_REFUSED, "c/d",
                                           "with -D B\n/tmp/2.cl:9: error: no luck in line 9", NULL,
                                           NULL));
    ck_assert(key_of(CAUSE_WRONG_VALUE, "a/b/c", "1", NULL, NULL) ==
              key_of(CAUSE_WRONG_VALUE, "a/b/d", "2", NULL, NULL));
    ck_assert(key_of(CAUSE_WRONG_VALUE, "a/b/c", "1", NULL, NULL) !=
              key_of(CAUSE_WRONG_VALUE, "a/e/c", "1", NULL, NULL));
}
END_TEST

TEST_GROUP("likely_causes")
{
    tcase_add_test(group, failures_are_grouped_by_what_the_driver_said_or_where_it_died);
}
