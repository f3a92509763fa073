/* --against, and headers as people have them. The other device is the same one, without the faults
 * that its wrapper injects. */
#include "suite/selftest/selftest.h"

#define TRY "cd $D; clcheck try --device $DEVICE --seed 1 "
#define AGAINST TRY "k.cl --against $DEVICE "
#define SUM                                                                                        \
    "kernel void k(global const uint *in, global uint *out) { out[get_global_id(0)] = "            \
    "in[get_global_id(0)] + 5; }\n"
#define HEADER(lines) "/*!\n[test]\nkernel_name: k\nglobal_size: 4\nlocal_size: 2\n" lines "!*/\n"

START_TEST(another_device_gives_the_expected_values)
{
    scratch_file("k.cl",
                 HEADER("arg_in: 0 buffer uint[4] 1 2 3 4\narg_out: 1 buffer uint[4]\n") SUM);
    struct ran ran = shell(TRY "k.cl");

    assert_status(ran, 2);
    assert_has(ran.err, "k.cl:2: an arg_out of this test has no values");
    ran = shell(AGAINST);
    assert_status(ran, 0);
    assert_has(ran.out, ": this device is compared with itself\n");
    assert_status(shell("export FAULT_EDIT='+ 5=>+ 6'; " AGAINST "$BROKEN --out o"), 1);
    const struct result *failure = first_with(cases_in("o"), STATUS_FAIL);
    ck_assert_int_eq(failure->cause, CAUSE_DIFFERS);
    assert_has(failure->message, ": arg1[0]: expected 6, got 7");
    assert_status(shell("export FAULT_EDIT='+ 5=>+ 6'; cd $D; clcheck repro %s --time 0 && cc "
                        "repro/repro.c -lOpenCL && "
                        "grep -q '^# Differs from' repro/REPORT.md",
                        failure->replay + strlen("clcheck try")),
                  0);
    assert_status(shell("env -u FAULT_EDIT $D/a.out"), 0);
}
END_TEST

/* A variable of the program lasts from one run to the next. */
START_TEST(outputs_that_vary_on_the_other_device_are_not_judged)
{
    scratch_file("k.cl", "/*!\n[config]\nbuild_options: -cl-std=CL2.0\n[test]\nkernel_name: "
                         "k\narg_out: 0 buffer uint[1]\narg_out: 1 buffer uint[1]\n!*/\n"
                         "global uint runs;\nkernel void k(global uint *steady, global uint "
                         "*varying) { *steady = 1 + 5; *varying = ++runs; }\n");
    assert_status(skip_if_lacking(shell(AGAINST "--out o")), 1);
    const struct result *result = cases_in("o")->all;
    ck_assert(is_unjudged(result) && !cases_in("o")->complete);
    assert_has(result->message, "differ in arg1");
    assert_has(shell("export FAULT_EDIT='+ 5=>+ 6'; " AGAINST "$BROKEN").out, "FAIL try/k/k");
}
END_TEST

/* The injector mends the kernel on the device under test only. */
static const char *const unanswering[] = { "oops", "for (;;) *p = 1" };

START_TEST(a_launch_that_the_other_device_cannot_run_is_not_judged)
{
    char *source = format_string(
        HEADER("arg_out: 0 buffer uint[4]\n") "kernel void k(volatile global uint *p) { %s; }\n",
        unanswering[_i]);

    scratch_file("k.cl", source);
    scratch_file("sum.cl",
                 HEADER("arg_in: 0 buffer uint[4] 1 2 3 4\narg_out: 1 buffer uint[4]\n") SUM);
    free(source);
    struct ran ran = shell("export FAULT_EDIT='%s=>*p = 2'; " AGAINST "sum.cl --timeout 3 $BROKEN",
                           unanswering[_i]);

    assert_status(ran, 1);
    assert_has(ran.out, "gives no answer to compare with");
    assert_has(ran.out, "1 passed, 0 failed, 1 not judged; the run is incomplete");
}
END_TEST

START_TEST(a_launch_that_prints_is_not_judged)
{
    scratch_file(
        "k.cl",
        HEADER(
            "arg_out: 0 buffer uint[1]\n") "kernel void k(global uint *p) { if (get_global_id(0) "
                                           "== AT) printf(\"%d\\n\", 1 + 5); }\n");
    assert_status(shell(AGAINST "--build-options -DAT=9"), 0);
    struct ran ran =
        shell("export FAULT_EDIT='+ 5=>+ 6'; " AGAINST "--build-options -DAT=0 $BROKEN");

    assert_status(ran, 1);
    assert_has(ran.out, "what it prints is not compared");
}
END_TEST

/* The injector adds the error to each value. */
static const struct {
    const char *declared, *type, *error;
    int status;
} roundings[] = {
    { "float[4]", "float", "2e-6f", 0 },   { "float[4]", "float", "1e-4f", 1 },
    { "double[4]", "double", "1e-15", 0 }, { "double[4]", "double", "1e-9", 1 },
    { "untyped[4]", "float", "2e-6f", 1 },
};

START_TEST(only_floats_of_a_known_type_have_a_tolerance)
{
    char *source = format_string(
        "/*!\n[config]\nbuild_options: -DERROR=0\n%s[test]\nkernel_name: k\nglobal_size: 4\n"
        "arg_out: 0 buffer %s\n!*/\n"
        "kernel void k(global %s *out) { size_t i = get_global_id(0); out[i] = (%s)1.5f + i + "
        "ERROR; }\n",
        *roundings[_i].type == 'd' ? "require_device_extensions: cl_khr_fp64\n" : "",
        roundings[_i].declared, roundings[_i].type, roundings[_i].type);

    scratch_file("k.cl", source);
    free(source);
    assert_status(
        skip_if_lacking(shell("export FAULT_EDIT='+ ERROR=>+ %s'; " AGAINST "$BROKEN --out o",
                              roundings[_i].error)),
        roundings[_i].status);
    ck_assert(cases_in("o")->complete);
}
END_TEST

START_TEST(pocl_goes_by_its_usual_name)
{
    assert_status(
        shell(
            "export FAULT_AS_POCL=9.9; clcheck run decode/legacy --dry-run --device PoCL $BROKEN"),
        0);
}
END_TEST

START_TEST(what_neither_device_builds_is_no_failure)
{
    scratch_file("k.cl", HEADER("arg_out: 0 buffer uint[4]\n") "oops");
    struct ran ran = shell(AGAINST);

    assert_status(ran, 1);
    assert_has(ran.out, "it does not build on");
    assert_has(ran.out, "0 failed, 1 not judged");
}
END_TEST

START_TEST(a_printed_header_runs_as_it_is)
{
    scratch_file(
        "bare.cl",
        "typedef float real;\ntypedef struct { char c; int4 v; } pair;\n"
        "kernel void k(global real *out, constant short2 *in, local int *s, pair p, int n)\n"
        "{ out[get_global_id(0)] = in[get_global_id(0)].y + p.v.w + n; }\n");
    struct ran ran = shell(TRY "bare.cl >k.cl");

    assert_status(ran, 2);
    assert_has(ran.err, "has no header");
    ran = shell("cat $D/bare.cl >>$D/k.cl; cat $D/k.cl; " AGAINST);
    assert_status(ran, 0);
    assert_has(ran.out, "arg_out: 0 buffer float[64]");
    assert_has(ran.out, "arg_in: 1 buffer short2[64]");
    assert_has(ran.out, "arg_in: 2 buffer int[64] NULL");
    assert_has(ran.out, "arg_in: 3 struct { uchar[32]");
}
END_TEST

START_TEST(values_come_from_files_and_structs)
{
    scratch_file(
        "k.cl",
        HEADER(
            "arg_in: 0 buffer uchar[] file \"my in.bin\"\narg_out: 1 buffer uchar[4] FILE out.bin\n"
            "arg_in: 2 struct { char 1, {short 2, int3 3 4 5}, uchar[2] 6 7 }\narg_in: 3 struct "
            "file s.bin\n") "struct s { char a; struct { short b; int3 c; } n; uchar d[2]; "
                            "};\nstruct t { uchar e, f; };\n"
                            "kernel void k(global uchar *in, global uchar *out, struct s s, struct "
                            "t t)\n"
                            "{ out[get_global_id(0)] = in[get_global_id(0)] + s.a + s.n.b + "
                            "s.n.c.z + s.d[1] + t.f - t.e; }\n");
    scratch_file("my in.bin", "ABCD");
    scratch_file("out.bin", "QRST");
    scratch_file("s.bin", "xy");
    assert_status(shell("cd /; clcheck try $D/k.cl --device $DEVICE"), 0);
    scratch_file("out.bin", "QRSU");
    assert_status(shell(TRY "k.cl"), 1);
    scratch_file("out.bin", "QRS");
    assert_has(shell(TRY "k.cl").err, "k.cl:7: out.bin has 3 bytes, and not 4");
}
END_TEST

START_TEST(an_offset_may_be_as_large_as_the_device_allows)
{
    scratch_file(
        "k.cl",
        HEADER("global_offset: 18446744073709551000\narg_out: 0 buffer ulong[1] "
               "18446744073709551000\n") "kernel void k(global ulong *out) { if (get_group_id(0) + "
                                         "get_local_id(0) == 0) *out = get_global_offset(0); }\n");
    if (sizeof(size_t) < 8)
        skip_test("needs a host whose size_t has 64 bits");
    if (strstr(shell(TRY "k.cl --out o").out, "too large for the device's size_t"))
        skip_test("needs a device whose size_t has 64 bits");
    ck_assert_uint_eq(first_with(cases_in("o"), STATUS_PASS)->shape.offset[0],
                      UINT64_C(18446744073709551000));
    assert_has(shell(TRY "k.cl --offset 18446744073709551614").out,
               "too large for the device's size_t");
}
END_TEST

START_TEST(included_files_keep_their_lines)
{
    scratch_file("once.h", "#pragma once\nstruct s { int i; };\n");
    scratch_file("k.cl", "/*!\n[config]\nbuild_options: -I sub\n!*/\n#include <once.h>\n#include "
                         "\"once.h\"\n/*\n#include \"absent.h\"\n*/\n"
                         "#if 0\n#include <once.h>\n#endif\noops\n");
    struct ran ran = shell("mkdir $D/sub; mv $D/once.h $D/sub; " TRY "k.cl");

    assert_status(ran, 1);
    assert_has(ran.out, "k.cl:13:");
    ck_assert_ptr_null(strstr(ran.out, "redefinition"));
}
END_TEST

static const struct {
    const char *line, *complaint;
} mistakes[] = {
    { TRY "k.cl --against nothing", "--against 'nothing' matches no device" },
    { TRY "k.cl --tolerance 2", "expected a share from 0 to 1" },
    { "clcheck repro scan/hillis-steele/local/u32 --against $DEVICE",
      "a built-in test has its reference" },
    { "echo 'no module' >$D/k.spv; " TRY "k.spv", "k.spv is not a SPIR-V module" },
    { "sed -i 's/buffer uint.4. 1/struct { int 1, } /' $D/k.cl; " TRY "k.cl",
      "k.cl:6: '' is not a type" },
    { "sed -i 's/1 2 3 4/file absent/' $D/k.cl; " TRY "k.cl", "k.cl:6: cannot read absent" },
    { "clcheck capture", "needs the command of a program" },
    { "clcheck capture --launch 3-1 true", "expected numbers from 1 up" },
};

START_TEST(a_mistake_is_refused)
{
    scratch_file("k.cl",
                 HEADER("arg_in: 0 buffer uint[4] 1 2 3 4\narg_in: 1 buffer uint[4] repeat 0\n")
                     SUM);
    struct ran ran = shell("%s", mistakes[_i].line);

    assert_status(ran, 2);
    assert_has(ran.err, mistakes[_i].complaint);
}
END_TEST

void add_against_tests(Suite *suite)
{
    TCase *group = add_group(suite, "against");

    tcase_add_test(group, another_device_gives_the_expected_values);
    tcase_add_test(group, outputs_that_vary_on_the_other_device_are_not_judged);
    tcase_add_loop_test(group, a_launch_that_the_other_device_cannot_run_is_not_judged, 0,
                        COUNT(unanswering));
    tcase_add_test(group, a_launch_that_prints_is_not_judged);
    tcase_add_loop_test(group, only_floats_of_a_known_type_have_a_tolerance, 0, COUNT(roundings));
    tcase_add_test(group, pocl_goes_by_its_usual_name);
    tcase_add_test(group, what_neither_device_builds_is_no_failure);
    tcase_add_test(group, a_printed_header_runs_as_it_is);
    tcase_add_test(group, values_come_from_files_and_structs);
    tcase_add_test(group, an_offset_may_be_as_large_as_the_device_allows);
    tcase_add_test(group, included_files_keep_their_lines);
    tcase_add_loop_test(group, a_mistake_is_refused, 0, COUNT(mistakes));
}
