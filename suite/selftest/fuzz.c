/* How the fuzzer tells one crash from another. scenarios/fuzz.bash tests the command. */
#include "suite/result/likely_cause.h"
#include "suite/selftest/selftest.h"

static char *words_for(const char *output)
{
    struct result crash = { .status = STATUS_CRASH,
                            .phase = PHASE_BUILD,
                            .output = copy_string(output) };
    char *words = symptom_of(&crash).words;

    result_free(&crash);
    return words;
}

START_TEST(an_assertion_is_known_by_its_words_and_its_function)
{
    char *words = words_for(
             "noise\nworker: /src/a.cc:12: void pass::run(int): Assertion `Op0 != Op1' failed.\n"),
         *bare = words_for("Assertion `x' failed.");

    ck_assert_str_eq(words, "Assertion `Op0 != Op1' failed. In void pass::run(int)");
    ck_assert_str_eq(bare, "Assertion `x' failed.");
    free(words);
    free(bare);
}
END_TEST

TEST_GROUP("fuzz")
{
    tcase_add_test(group, an_assertion_is_known_by_its_words_and_its_function);
}
