/* What the run of a reproducer proves. scenarios/power.bash tests whole reproducers. */
#include "suite/reproduce/verify.h"
#include "suite/selftest/selftest.h"

START_TEST(a_reproducer_whose_groups_did_not_overlap_is_neither_shown_nor_broken)
{
    char *output;

    ck_assert_int_eq(verify_reproducer("int main(void) { return 3; }\n", &(struct device){ 0 },
                                       &(struct settings){ 0 }, false, &output),
                     REPRO_NO_OVERLAP);
    free(output);
}
END_TEST

TEST_GROUP("power")
{
    tcase_add_test(group, a_reproducer_whose_groups_did_not_overlap_is_neither_shown_nor_broken);
}
