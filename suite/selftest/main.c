/* Runs the self-tests, and prints TAP. CK_RUN_SUITE and CK_RUN_CASE select tests of drivers, so the
 * groups here are chosen by the first argument instead. */
#include "suite/selftest/selftest.h"

#include <unistd.h>

static struct registered_group {
    const char *name;
    void (*add_tests)(TCase *group);
} * groups;
static size_t group_count;

void register_group(const char *name, void (*add_tests)(TCase *group))
{
    APPEND(groups, group_count, (struct registered_group){ name, add_tests });
}

/* Check begins a test's name with the file of its last assertion, which is often a helper's, so
 * that is taken out. And it knows no skip, so `skip_test` fails with a mark, which becomes TAP's
 * skip. */
static FILE *filter_output(void)
{
    FILE *filter = /* NOLINTNEXTLINE(cert-env33-c): the command is a constant */
        popen("sed -Eu -e 's/^((not )?ok [0-9]+ - )[^:]*:/\\1/'"
              " -e 's/^not (ok [0-9]+ - [^ ]*): " SKIP_MARK "/\\1 " SKIP_MARK "/'",
              "we");

    if (!filter || dup2(fileno(filter), STDOUT_FILENO) < 0)
        fatal("cannot start sed");
    return filter;
}

static int count_skips(SRunner *runner)
{
    TestResult **failures = srunner_failures(runner);
    int count = 0;

    for (int i = 0; i < srunner_ntests_failed(runner); i++)
        count += starts_with(tr_msg(failures[i]), SKIP_MARK);
    free(failures);
    return count;
}

int main(int argc, char **argv)
{
    if (argc > 2 && same_string(argv[1], "--cases"))
        return print_cases(argv[2], argv + 3);

    Suite *suite = suite_create("selftest");
    unsetenv("CK_RUN_SUITE");
    unsetenv("CK_RUN_CASE");
    unsetenv("CK_FORK");
    /* Some tests run make, which cannot reach the job server of the make that runs them. */
    unsetenv("MAKEFLAGS");
    unsetenv("MAKELEVEL");
    for (size_t i = 0; i < group_count; i++)
        groups[i].add_tests(add_group(suite, groups[i].name));
    add_scenarios(suite);

    FILE *filter = filter_output();
    SRunner *runner = srunner_create(suite);
    srunner_set_tap(runner, "-");
    srunner_run(runner, NULL, argc > 1 ? argv[1] : NULL, CK_SILENT);
    const int ran = srunner_ntests_run(runner), skipped = count_skips(runner),
              failed = srunner_ntests_failed(runner) - skipped;
    srunner_free(runner);
    printf("# %d passed, %d failed, %d skipped\n", ran - failed - skipped, failed, skipped);
    fflush(stdout);
    close(STDOUT_FILENO);
    return pclose(filter) == 0 && ran > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
