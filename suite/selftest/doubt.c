/* Whose bug it is. These need Oclgrind. */
#include "suite/selftest/selftest.h"

#define TRY "cd $D; clcheck try --device $DEVICE --seed 1 "
#define DOUBTS "cp $SOURCE/suite/selftest/samples/doubts.cl $D; "

START_TEST(only_a_kernel_with_a_mistake_gets_a_doubt)
{
    /* The fault keeps the mistakes from doing harm on the device. */
    assert_status(shell(DOUBTS "export FAULT=idle-launch; " TRY "doubts.cl $BROKEN --out o"), 1);
    const struct cases *cases = cases_in("o");

    ck_assert_uint_eq(cases->statuses[STATUS_FAIL], 20);
    for (const struct result *r = cases->all; r < cases->all + cases->count; r++) {
        if (!strstr(r->test, "/bad-")) {
            ck_assert_msg(!r->doubt, "%s: %s", r->test, r->doubt);
            assert_has(r->checked, "Oclgrind finds no mistake");
            continue;
        }
        ck_assert_msg(r->doubt, "%s: %s", r->test, r->checked);
        const char *place = strstr(r->doubt, "/* here */");
        assert_has(r->doubt, "/* here */");
        while (place && !starts_with(place, "doubts.cl:"))
            place--;
        assert_has(shell("sed -n %lup $D/doubts.cl",
                         place ? strtoul(place + strlen("doubts.cl:"), NULL, 10) : 1)
                       .out,
                   "/* here */");
    }
}
END_TEST

START_TEST(a_doubt_heads_the_report_and_stops_the_reduction)
{
    struct ran ran = shell(DOUBTS "cd $D; clcheck repro doubts.cl try/doubts/bad-read_past_end "
                                  "--device $DEVICE && sed -n 3p repro/REPORT.md");

    assert_status(ran, 0);
    assert_has(ran.out, "The source was not reduced: a kernel with a mistake");
    assert_has(ran.out, "**The kernel itself may be at fault");
}
END_TEST

START_TEST(what_only_older_compilers_take_is_a_doubt)
{
    scratch_file("k.cl",
                 "/*!\n[config]\n!*/\nkernel void k(global int *p) { global float *q = p; }\n");
    assert_status(shell("export FAULT_EDIT='= p=>= oops'; " TRY "k.cl $BROKEN --out o"), 1);
    assert_has(first_with(cases_in("o"), STATUS_ERROR)->doubt, "k.cl:4: kernel void k");
}
END_TEST

START_TEST(outputs_that_depend_on_the_drivers_choice_are_a_doubt)
{
    scratch_file(
        "k.cl",
        "/*!\n[test]\nkernel_name: k\nglobal_size: 64\narg_out: 0 buffer uint[64]\n!*/\n"
        "kernel void k(global uint *out) { out[get_global_id(0)] = get_local_size(0) + 100; }\n");
    assert_status(
        shell("export FAULT_EDIT='+ 100=>+ 999'; " TRY "k.cl --against oclgrind $BROKEN --out o"),
        1);
    assert_has(first_with(cases_in("o"), STATUS_FAIL)->doubt, "depend on the local size");
}
END_TEST

START_TEST(a_check_that_could_not_run_says_why)
{
    scratch_file("k.cl", "/*!\n[test]\nkernel_name: k\narg_out: 0 buffer int[1] 1\n!*/\n"
                         "#if __OPENCL_VERSION__ < 200\n#error too old\n#endif\nkernel void "
                         "k(global int *p) { *p = 2; }\n");
    assert_has(shell(TRY "k.cl").out,
               "Oclgrind has not checked the kernel: it does not build there: too old");
    assert_has(
        shell("mkdir $D/bin; ln -s $(command -v ld) $(command -v clcheck) $D/bin; PATH=$D/bin; " TRY
              "k.cl")
            .out,
        "it is not installed (Debian: oclgrind)");
}
END_TEST

void add_doubt_tests(Suite *suite)
{
    TCase *group = add_group(suite, "doubt");

    tcase_add_checked_fixture(group, require_oclgrind, NULL);
    tcase_add_test(group, only_a_kernel_with_a_mistake_gets_a_doubt);
    tcase_add_test(group, a_doubt_heads_the_report_and_stops_the_reduction);
    tcase_add_test(group, what_only_older_compilers_take_is_a_doubt);
    tcase_add_test(group, outputs_that_depend_on_the_drivers_choice_are_a_doubt);
    tcase_add_test(group, a_check_that_could_not_run_says_why);
}
