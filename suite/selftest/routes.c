/* The routes to a device, offline compilers, and capabilities that are only assumed. */
#include "suite/selftest/selftest.h"
#include "suite/toolchain/spirv.h"

#define TEST "barrier/branch/argument"
/* A group that fits one vector would run in lockstep, and not miss its barriers. */
#define ONE_CASE " --device $DEVICE --seed 3 --local 129 --global 129 "

/* Those that this device and this machine have. Any other must be refused by name. */
static unsigned usable_routes(void)
{
    unsigned usable = 0;

    FOR_EACH_ROUTE(route, ALL_ROUTES) {
        struct ran ran = shell("clcheck run " TEST ONE_CASE "--via %s", route_names[route]);

        if (ran.status == 0)
            usable |= ROUTE_BIT(route);
        else
            ck_assert_msg(ran.status == 2 && route_is_spirv(route) &&
                              (strstr(ran.out, "needs SPIR-V") || strstr(ran.err, "llvm-spirv-15")),
                          "%s: %.1000s %.1000s", route_names[route], ran.out, ran.err);
    }
    ck_assert_msg(usable == ALL_ROUTES || !getenv("SELFTEST_EVERY_ROUTE"),
                  "a route cannot be had here");
    return usable;
}

static void assert_caught_by_it_alone(enum route broken, unsigned usable)
{
    struct text routes = { 0 };

    FOR_EACH_ROUTE(route, usable)
        text_printf(&routes, " --via %s", route_names[route]);
    assert_status(
        shell("rm -rf $D/o; clcheck run " TEST ONE_CASE "%s $BROKEN --out $D/o", routes.data), 1);
    const struct cases *cases = cases_in("o");
    ck_assert(cases->statuses[STATUS_FAIL] == 1 &&
              cases->statuses[STATUS_PASS] == cases->count - 1);
    ck_assert_int_eq(first_with(cases, STATUS_FAIL)->route, broken);
    assert_status(shell("%s", first_with(cases, STATUS_FAIL)->replay), 1);
    text_free(&routes);
}

START_TEST(a_fault_of_one_route_is_caught_by_that_route_and_reproduced)
{
    const enum route route = (enum route)_i;

    if (route_is_spirv(route))
        require_spirv();
    const unsigned usable = usable_routes();
    char *fault = format_string("%s-loses-%s", route_names[route],
                                route_is_spirv(route) ? "barriers" : "arguments");
    char *options = format_string(ONE_CASE "--via %s", route_names[route]);

    setenv("FAULT", fault, 1);
    assert_caught_by_it_alone(route, usable);
    assert_same_calls("run " TEST, options);
    assert_status(shell("grep -q '| Route | %s |' $D/r/REPORT.md", route_names[route]), 0);
    free(options);
    free(fault);
}
END_TEST

#define TWO_ROUTES                                                                                 \
    "FAULT=link-loses-arguments clcheck run " TEST ONE_CASE "--via source,link $BROKEN "

START_TEST(baselines_diffs_merges_and_reports_know_the_route)
{
    /* Where a buffer's handle has four bytes, the fault takes that away too. */
    const bool crashes = sizeof(void *) == 4;

    assert_status(shell(TWO_ROUTES "--out $D/bad; clcheck baseline $D/bad | tee $D/known"), 0);
    assert_has(shell("cat $D/known").out,
               crashes ? "\n" TEST "@link  crash" : "\n" TEST "@link  fail");
    assert_status(shell(TWO_ROUTES "--expected $D/known"), 0);
    assert_status(shell("sed -i s/@link// $D/known; " TWO_ROUTES "--expected $D/known"), 1);

    struct ran ran =
        shell("clcheck run " TEST ONE_CASE "--via source,link --out $D/good >/dev/null\n"
              "clcheck merge $D/bad --out $D/m >/dev/null; clcheck diff $D/good $D/m");
    assert_has(ran.out, crashes ? "REGRESSION " TEST " via link: pass -> crash"
                                : "REGRESSION " TEST " via link: pass -> fail");
    assert_has(ran.out, "--via link");
    assert_has(ran.out, "1 regressed, 0 lost");
    assert_status(shell("cd $D/m; grep -q 'name=\"" TEST " via link\"' junit.xml && grep -q '" TEST
                        " via link' report.html"),
                  0);
    assert_status(shell("clcheck run " TEST ONE_CASE "--via source --out $D/good --resume"), 2);
}
END_TEST

START_TEST(a_users_file_and_a_generated_kernel_take_any_route)
{
    const char *routes = _i ? "all" : "binary,link";

    if (_i)
        require_spirv();
    assert_status(
        shell("clcheck try $SOURCE/examples/tree-sum.cl --device $DEVICE --via %s --out $D/o",
              routes),
        0);
    ck_assert_uint_eq(cases_in("o")->statuses[STATUS_PASS], cases_in("o")->count);
    assert_status(
        shell(
            "clcheck fuzz --device $DEVICE --seed 50 --count 1 --expected none --via %s --out $D/f",
            routes),
        0);
    ck_assert_uint_eq(cases_in("f")->statuses[STATUS_PASS], *routes == 'a' ? ROUTE_COUNT : 2);
}
END_TEST

START_TEST(without_the_tools_spirv_is_refused)
{
    struct ran ran = shell("PATH=$D $PWD/clcheck run --via spirv-opt");

    assert_status(ran, 2);
    assert_has(ran.err, "llvm-spirv-15");
}
END_TEST

START_TEST(what_the_tools_refuse_is_not_the_drivers_failure)
{
    require_spirv();
    scratch_file("spirv-val", "#!/bin/sh\n! grep -q double_buffer \"$1\"\n");
    assert_status(
        shell("chmod +x $D/spirv-val; PATH=$D:$PATH clcheck run 'scan/hillis-steele/*/u32'" ONE_CASE
              "--via spirv --out $D/o"),
        0);
    const struct cases *cases = cases_in("o");
    ck_assert(cases->statuses[STATUS_PASS] == 2 &&
              first_with(cases, STATUS_SKIP)->cause == CAUSE_TOOLS);
    ck_assert_str_eq(first_with(cases, STATUS_SKIP)->test, "scan/hillis-steele/double-buffer/u32");
}
END_TEST

static const char *flaw_of(uint32_t version, const uint32_t *words, size_t count)
{
    const uint32_t header[] = { 0x07230203, version, 0, 100, 0 };
    struct text module = { 0 };

    text_add_bytes(&module, (const char *)header, sizeof header);
    text_add_bytes(&module, (const char *)words, count * sizeof *words);
    const char *flaw = module_flaw(&module);
    text_free(&module);
    return flaw;
}

START_TEST(a_module_that_a_driver_may_refuse_is_known_as_such)
{
    /* OpConstant %7; then OpGroupNonUniformBroadcast, whose last word is the lane. */
    uint32_t broadcast[] = { 4 << 16 | 43, 1, 7, 3, 6 << 16 | 337, 1, 9, 7, 8, 7 };
    /* OpDecorate %5 LinkageAttributes "_Z1" Import. */
    uint32_t linkage[] = { 5 << 16 | 71, 5, 41, '_' | 'Z' << 8 | '1' << 16, 1 };

    ck_assert_ptr_null(flaw_of(0x10400, broadcast, COUNT(broadcast)));
    broadcast[9] = 8;
    assert_has(flaw_of(0x10400, broadcast, COUNT(broadcast)), "no constant");
    ck_assert_ptr_null(flaw_of(0x10500, broadcast, COUNT(broadcast)));

    assert_has(flaw_of(0x10400, linkage, COUNT(linkage)), "not translated");
    linkage[3] = 'f';
    ck_assert_ptr_null(flaw_of(0x10400, linkage, COUNT(linkage)));
}
END_TEST

START_TEST(a_module_states_a_version_that_the_device_lists)
{
    uint32_t header[] = { 0x07230203, 0x10000, 0, 100, 0 };
    struct text module = { .data = (char *)header, .length = sizeof header };

    state_listed_version(&module, "SPIR-V_1.2 SPIR-V_1.0");
    ck_assert_uint_eq(header[1], 0x10000);
    state_listed_version(&module, "SPIR-V_1.3 SPIR-V_1.2");
    ck_assert_uint_eq(header[1], 0x10200);
    ck_assert(!state_listed_version(&module, "SPIR-V_1.4"));
}
END_TEST

START_TEST(a_wrong_value_is_not_judged_only_where_the_tools_narrow_a_shared_atomic)
{
    static const struct {
        const char *call, *global, *language;
        int failed;
    } kernels[] = {
        { "atomic_inc(x)", "4", "1.2", 0 },    { "atomic_inc(x)", "4", "3.0", 0 },
        { "atomic_inc(x)", "2", "1.2", 1 },    { "s = 0; atomic_inc(&s)", "4", "1.2", 1 },
        { "// atomic_inc(x)", "4", "1.2", 1 },
    };

    require_spirv();
    for (size_t i = 0; i < COUNT(kernels); i++) {
        char *text =
            format_string("/*!\n[config]\nbuild_options: -cl-std=CL%s\n[test]\nkernel_name: "
                          "k\nglobal_size: %s\nlocal_size: 2\n"
                          "arg_in: 0 buffer int[1] 0\narg_out: 0 buffer int[1] 77\n!*/\n"
                          "kernel void other(global int *x) { atomic_dec(x); }\n"
                          "kernel void k(global int *x) { local int s; %s;\n}\n",
                          kernels[i].language, kernels[i].global, kernels[i].call);
        scratch_file("atomic_k.cl", text);
        const struct ran ran = shell("clcheck try $D/atomic_k.cl --device $DEVICE --via spirv");
        assert_status(ran, 1);
        assert_has(ran.out, kernels[i].failed ? ", 1 failed" : "the run is incomplete");
        free(text);
    }
}
END_TEST

/* It gives out what --dump saved of the same source, so it works for any driver. */
static const char compiler[] =
    "#!/bin/sh\n"
    "for word; do case $word in --source=*) in=${word#*=};; --output=*) out=${word#*=};;\n"
    "  --cl-device-info=*) . \"${word#*=}\";; esac; done\n"
    "test \"$1\" = --mode=binary -a \"$CL_DEVICE_ADDRESS_BITS\" -ge 32 || exit 3\n"
    "for saved in \"$D\"/dump/*/*/source.cl; do\n"
    "  cmp -s \"$saved\" \"$in\" && exec cp \"${saved%/*}/binary\" \"$out\"; done\n"
    "grep -q trivial \"$in\" && exec cp \"$D\"/dump/*/try-trivial-*/binary \"$out\"\n"
    "echo 'never seen'; exit 4\n";

START_TEST(the_users_compiler_serves_a_device_that_has_none)
{
    scratch_file("cc", compiler);
    scratch_file("trivial.cl", "/*!\n[config]\n!*/ kernel void trivial(global uint *in, global "
                               "uint *out) { *out = *in + 1; }");
    assert_status(
        shell("chmod +x $D/cc; clcheck try $D/trivial.cl --device $DEVICE --dump $D/dump &&\n"
              "clcheck run decode/legacy" ONE_CASE "--dump $D/dump"),
        0);
    assert_status(shell("FAULT=no-compiler clcheck run decode/legacy scan/compaction" ONE_CASE
                        "--via source,binary --compiler $D/cc $BROKEN --out $D/o"),
                  1);
    const struct cases *cases = cases_in("o");
    ck_assert(cases->statuses[STATUS_SKIP] == 2 && cases->statuses[STATUS_PASS] == 1);
    ck_assert_int_eq(first_with(cases, STATUS_ERROR)->cause, CAUSE_COMPILER_FAILED);
    assert_has(first_with(cases, STATUS_ERROR)->message, "never seen");

    struct ran ran = shell("$RUN decode --via binary --compiler false");
    assert_status(ran, 2);
    assert_has(ran.err, "a trivial kernel cannot be compiled");
}
END_TEST

#define UNADVERTISED                                                                               \
    "FAULT=atomics-not-advertised clcheck run atomic/atom/local/u32" ONE_CASE "$BROKEN "

START_TEST(an_assumed_capability_is_tested_and_said_to_be_assumed)
{
    assert_status(shell(UNADVERTISED), 2);
    struct ran ran = shell("" UNADVERTISED "--assume Atom32 --out $D/o");

    assert_status(ran, 0);
    assert_has(ran.out, "assumed, though not advertised: atom32");
    ck_assert(caps_have(cases_in("o")->all[0].assumed, NEED(ATOM32)));
    assert_status(shell("grep -q 'assumed: atom32' $D/o/junit.xml && grep -q 'assumed: atom32' "
                        "$D/o/report.html"),
                  0);
    assert_has(shell("FAULT_EDIT='olds[=>olds[0 * ' " UNADVERTISED "--assume atom32").out,
               "--assume atom32");
}
END_TEST

void add_route_tests(Suite *suite)
{
    TCase *group = add_group(suite, "routes");

    if (runs_slow_tests()) {
        tcase_add_loop_test(group, a_fault_of_one_route_is_caught_by_that_route_and_reproduced, 0,
                            ROUTE_COUNT);
        tcase_add_loop_test(group, a_users_file_and_a_generated_kernel_take_any_route, 0, 2);
    }
    tcase_add_test(group, baselines_diffs_merges_and_reports_know_the_route);
    tcase_add_test(group, without_the_tools_spirv_is_refused);
    tcase_add_test(group, what_the_tools_refuse_is_not_the_drivers_failure);
    tcase_add_test(group, a_module_that_a_driver_may_refuse_is_known_as_such);
    tcase_add_test(group, a_module_states_a_version_that_the_device_lists);
    tcase_add_test(group, a_wrong_value_is_not_judged_only_where_the_tools_narrow_a_shared_atomic);
    tcase_add_test(group, the_users_compiler_serves_a_device_that_has_none);
    tcase_add_test(group, an_assumed_capability_is_tested_and_said_to_be_assumed);
}
