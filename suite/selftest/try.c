/* The user's own kernels. */
#include "suite/selftest/selftest.h"

#define TRY "clcheck try --device $DEVICE --seed 7 "
#define EXAMPLES "cp \"${srcdir:-.}\"/examples/*.c* $D; chmod u+w $D/*; cd $D\n"

START_TEST(the_examples_pass)
{
    assert_status(shell(EXAMPLES TRY "mirror.cl mirror.c --local 1,7 && " TRY "tree-sum.cl"), 0);
}
END_TEST

START_TEST(a_wrong_kernel_fails_and_gets_a_reproducer)
{
    struct ran ran =
        shell(EXAMPLES "sed 's/- 1 - l/- 1 - l %% 5/; $a kernel void other(void) {}' mirror.cl "
                       ">'my kernel.cl'\n" TRY "'my kernel.cl' mirror.c --local 4,33 --out o");

    assert_status(ran, 1);
    const char *replay = first_with(cases_in("o"), STATUS_FAIL)->replay;
    assert_has(replay, "clcheck try 'my kernel.cl' mirror.c try/mirror");
    assert_status(shell("cd $D; clcheck repro %s", replay + strlen("clcheck try")), 0);
    assert_status(
        shell("grep -q 'Local size | 6 |' $D/repro/REPORT.md && ! grep other $D/repro/kernel.cl"),
        0);
}
END_TEST

START_TEST(a_tolerance_admits_just_so_much)
{
    assert_status(
        shell(EXAMPLES "sed -i 's/10 0.6 /10.000001 0.6 /' tree-sum.cl; " TRY "tree-sum.cl"), 0);
    assert_status(
        shell(EXAMPLES "sed -i 's/10 0.6 /10.000003 0.6 /' tree-sum.cl; " TRY "tree-sum.cl"), 1);
}
END_TEST

/* The kernel stores +0. */
static const struct {
    const char *type, *values, *options;
    int status;
} zeros[] = {
    { "float", "-0.0", "", 1 },
    { "double", "-0.0", "", 1 },
    { "float", "0.0", "", 0 },
    { "float", "-0.0 tolerance 0 ulp", "", 1 },
    { "float", "-0.0 tolerance 1 ulp", "", 0 },
    { "float", "-0.0", "-cl-no-signed-zeros", 0 },
    { "float3", "repeat -0.0", "", 1 },
};

START_TEST(a_zero_has_its_sign_in_a_run_and_in_an_exported_case)
{
    char *source = format_string(
        "/*!\n[config]\nbuild_options: -w %s\n%s[test]\nkernel_name: k\n"
        "arg_out: 0 buffer %s[1] %s\n!*/\n"
        "kernel void k(global %s *out) { *out = 0; }\n",
        zeros[_i].options, *zeros[_i].type == 'd' ? "require_device_extensions: cl_khr_fp64\n" : "",
        zeros[_i].type, zeros[_i].values, zeros[_i].type);

    scratch_file("k.cl", source);
    free(source);
    assert_status(skip_if_lacking(shell("cd $D; " TRY "k.cl")), zeros[_i].status);
    assert_status(shell("cd $D; clcheck export k.cl --device $DEVICE --out e && "
                        "cc $(find e -name 'try.*.c') -lOpenCL -lm"),
                  0);
    assert_status(shell("$D/a.out"), zeros[_i].status);
}
END_TEST

START_TEST(a_test_that_clcheck_cannot_run_makes_the_run_incomplete)
{
    scratch_file("k.cl", "/*!\n[test]\nkernel_name: k\nglobal_size: 20000000\n!*/ oops");
    struct ran ran = shell(EXAMPLES TRY "tree-sum.cl k.cl");

    assert_status(ran, 1);
    assert_has(ran.out, "0 failed, 1 not judged; the run is incomplete");
}
END_TEST

START_TEST(a_file_as_windows_saves_it_reads_alike)
{
    assert_status(shell(EXAMPLES
                        "{ printf '\\357\\273\\277'; sed 's/$/\\r/; s/^arg_in: /\\tARG_IN :\\t/; "
                        "s/\\[8\\]/ [ 8 ] /' tree-sum.cl; } >dos.cl\n" TRY "dos.cl"),
                  0);
}
END_TEST

START_TEST(a_build_log_has_the_users_own_lines)
{
    scratch_file("part.h", "\n#define ONE 1\n");
    scratch_file("bad.cl", "/*!\n[test]\nkernel_name: k\n!*/\n#include \"part.h\"\nkernel void "
                           "k(void)\n{\n    ONE + oops;\n}\n");
    struct ran ran = shell("cd $D; " TRY "bad.cl");

    assert_status(ran, 1);
    assert_has(ran.out, "bad.cl:8:");
}
END_TEST

START_TEST(expected_failures_and_requirements_are_honoured)
{
    scratch_file("a.cl", "/*!\n[config]\nexpect_build_fail: true\n!*/ oops");
    scratch_file("b.cl", "/*!\n[config]\nexpect_build_fail: true\n!*/ kernel void k(void) {}");
    scratch_file("c.cl", "/*!\n[config]\nrequire_device_extensions: cl_none\n!*/ oops");
    scratch_file("d.cl",
                 "/*!\n[test]\nkernel_name: k\narg_in: 0 sampler normalized_coords 0\n!*/ oops");
    struct ran ran = shell("cd $D; " TRY "a.cl b.cl c.cl d.cl");

    assert_status(ran, 1);
    assert_has(ran.out, "pass try/a/build");
    assert_has(ran.out, "FAIL try/b/build");
    assert_has(ran.out, "needs cl_none");
    assert_has(ran.out, "needs images or samplers");
}
END_TEST

static const struct {
    const char *line, *complaint;
} mistakes[] = {
    { "clcheck try", "needs a file" },
    { "clcheck try absent.cl", "absent.cl: No such file" },
    { "clcheck try mirror.cl", "has no header" },
    { "clcheck try mirror.c", "exactly one .cl file" },
    { "echo 'int x = ;' >x.c; clcheck try mirror.cl x.c", "x.c:1:" },
    { "echo 'int x;' >x.c; clcheck try mirror.cl x.c", "no table of tests" },
    { "CC=no-such-cc clcheck try mirror.cl mirror.c", "needs a C compiler" },
    { "sed -i s/float.8./float[9]/ tree-sum.cl; clcheck try tree-sum.cl",
      "tree-sum.cl:12: expected 9 values" },
    { "clcheck repro scan", "takes one test" },
};

START_TEST(a_mistake_is_exit_2_and_leaves_nothing_behind)
{
    struct ran ran = shell(EXAMPLES "mkdir tmp; export TMPDIR=$D/tmp; %s", mistakes[_i].line);

    assert_status(ran, 2);
    assert_has(ran.err, mistakes[_i].complaint);
    assert_status(shell("rmdir $D/tmp"), 0);
}
END_TEST

void add_try_tests(Suite *suite)
{
    TCase *group = add_group(suite, "try");

    tcase_add_test(group, the_examples_pass);
    tcase_add_test(group, a_wrong_kernel_fails_and_gets_a_reproducer);
    tcase_add_test(group, a_tolerance_admits_just_so_much);
    tcase_add_loop_test(group, a_zero_has_its_sign_in_a_run_and_in_an_exported_case, 0,
                        COUNT(zeros));
    tcase_add_test(group, a_test_that_clcheck_cannot_run_makes_the_run_incomplete);
    tcase_add_test(group, a_file_as_windows_saves_it_reads_alike);
    tcase_add_test(group, a_build_log_has_the_users_own_lines);
    tcase_add_test(group, expected_failures_and_requirements_are_honoured);
    tcase_add_loop_test(group, a_mistake_is_exit_2_and_leaves_nothing_behind, 0, COUNT(mistakes));
}
