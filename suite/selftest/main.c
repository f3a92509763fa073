/* Runs the self-tests, and prints TAP. CK_RUN_SUITE and CK_RUN_CASE select tests of drivers, so the
 * groups here are chosen by the first argument instead. */
#include "suite/selftest/selftest.h"

int main(int argc, char **argv)
{
    Suite *suite = suite_create("selftest");

    unsetenv("CK_RUN_SUITE");
    unsetenv("CK_RUN_CASE");
    unsetenv("CK_FORK");
    /* Some tests run make, which cannot reach the job server of the make that runs them. */
    unsetenv("MAKEFLAGS");
    unsetenv("MAKELEVEL");
    add_text_tests(suite);
    add_shape_tests(suite);
    add_case_tests(suite);
    add_example_tests(suite);
    add_known_tests(suite);
    add_usage_tests(suite);
    add_supervisor_tests(suite);
    add_power_tests(suite);
    add_header_tests(suite);
    add_try_tests(suite);
    add_results_tests(suite);
    add_rack_tests(suite);
    add_tree_tests(suite);
    add_fuzz_tests(suite);
    add_hunt_tests(suite);
    add_runtime_tests(suite);
    add_route_tests(suite);
    add_unusual_tests(suite);
    add_release_tests(suite);
    add_green_tests(suite);
    add_keeping_tests(suite);
    add_blame_tests(suite);
    add_red_tests(suite);
    add_model_tests(suite);
    add_litmus_tests(suite);
    add_capture_tests(suite);
    add_against_tests(suite);
    add_doubt_tests(suite);
    add_reduction_tests(suite);
    add_remote_tests(suite);
    add_export_tests(suite);

    SRunner *runner = srunner_create(suite);
    srunner_set_tap(runner, "-");
    srunner_run(runner, NULL, argc > 1 ? argv[1] : NULL, CK_SILENT);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
