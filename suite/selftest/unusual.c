/* Extensions that the suite does not know. scenarios/unusual.bash plays whole drivers. */
#include "suite/selftest/selftest.h"

START_TEST(extensions_that_no_test_calls_are_named)
{
    char *untested = untested_extensions("cl_khr_fp64  cl_khr_fp6 cl_khr_icd cl_khr_gl_sharing");

    ck_assert_str_eq(untested, "cl_khr_fp6 cl_khr_gl_sharing");
    free(untested);
}
END_TEST

TEST_GROUP("unusual")
{
    tcase_add_test(group, extensions_that_no_test_calls_are_named);
}
