/* Litmus tests on a device, and what the reports say of their power. */
#include "suite/selftest/selftest.h"

/* What every device with OpenCL C 2.0 or later can run, with every kind of operation. */
#define RELAXED "memory_order_relaxed, memory_scope_work_group"
static const char every_operation[] =
    "OPENCL every\n{ [x] = -5; atomic_int y[2] = { 1000, 7 }; [l] = 3; [e] = 4; }\n"
    "P0@wg 0 (global atomic_int* x, global atomic_int* y, local int* l) {\n"
    "  int a = atomic_fetch_max_explicit(x, -2, " RELAXED ");\n"
    "  *l = *l * a;\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n}\n"
    "P1@wg 0 (global atomic_int* x, global atomic_int* y, local int* l, int* e) {\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  int b = atomic_load_explicit(y + (*l < 0), " RELAXED ");\n"
    "  if (atomic_compare_exchange_strong_explicit(y, e, 1, memory_order_relaxed, " RELAXED "))\n"
    "    b = 0;\n  else\n    *l = b - *e;\n}\n"
    "locations [x; y; e; l; 0:a] exists (1:b=1000)\n";

START_TEST(a_users_file_runs_with_a_twin)
{
    assert_status(skip_if_lacking(shell("$RUN litmus/plain-message/barrier/work-group")), 0);
    scratch_file("Every.LITMUS", every_operation);
    struct ran ran = shell("clcheck try $D/Every.LITMUS --device $DEVICE");

    assert_status(ran, 0);
    assert_has(ran.out, "pass try/every on ");
    assert_has(ran.out, "the forbidden outcome is absent, and its twins showed it ");
    assert_has(ran.out, "outcomes: -2,1000,1000,-993,-5,7=");
}
END_TEST

START_TEST(a_racy_file_gets_no_verdict_and_a_wrong_one_no_run)
{
    scratch_file("racy.litmus",
                 "OPENCL r\n{}\nP0 (int* x) {\n*x = 1; }\nP1 (int* x) {\n*x = 2; }\nexists (x=1)");
    scratch_file("wrong.litmus", "OPENCL w\n{}\nP0 (int* x) {\n*y = 1; }\nexists (x=1)");
    struct ran ran = shell("FAULT=idle-launch clcheck try $D/racy.litmus --device $DEVICE $BROKEN");

    assert_status(ran, 1);
    assert_has(ran.out, "0 failed, 1 not judged");
    assert_has(ran.out, "lines 4 and 6 race under the rules of OpenCL 3.");
    ran = shell("clcheck try $D/wrong.litmus --device $DEVICE");
    assert_status(ran, 2);
    assert_has(ran.err, "wrong.litmus:4: 'y' is no parameter");
}
END_TEST

START_TEST(a_forbidden_outcome_gives_its_text_histogram_axiom_and_reproducer)
{
    static const char *const tests[] = { "litmus/message-passing/acq-rel/device",
                                         "litmus/message-passing/acq-rel/host-first" };

    assert_status(skip_if_lacking(shell("$RUN %s", tests[_i])), 0);
    setenv("FAULT_EDIT", "P1_r1 = atomic_load=>P1_r1 = 0 & atomic_load", 1);
    struct ran ran =
        shell("clcheck repro %s --device $DEVICE --seed 1 --time 0 $BROKEN --out $D/r", tests[_i]);

    assert_status(ran, 0);
    assert_has(ran.out, "shows the failure");
    ran = shell("cat $D/r/REPORT.md");
    assert_has(ran.out, "the forbidden outcome 1,0. It breaks write-read coherence");
    assert_has(ran.out, "exists (1:r0=1 /\\ 1:r1=0)");
    assert_has(ran.out, "    1,0(forbidden)=");
    assert_has(shell("clcheck model $D/r/test.litmus").out, "forbidden race-free");
    assert_status(shell("cd $D/r && cc -Wall -Werror repro.c -lOpenCL && ./a.out"), 0);
}
END_TEST

#define PASSED(test, keys)                                                                         \
    "{\"type\":\"case\",\"test\":\"" test                                                          \
    "\",\"device\":\"0:0\",\"local\":[1],\"global\":[1],\"offset\":[0],\"seed\":\"1\",\"status\":" \
    "\"pass\"," keys "}\n"

START_TEST(a_pass_with_no_power_is_told_from_one_with)
{
    scratch_file("r.jsonl",
                 HEAD("1", "1") PASSED("a/shown", "\"twins\":\"all-relaxed=3000 P0-relaxed=0\"")
                     PASSED("a/shown", "\"twins\":\"all-relaxed=1000\"")
                         PASSED("a/unseen",
                                "\"twins\":\"all-relaxed=0\",\"attempts\":1,\"interleaving\":5000")
                             PASSED("a/met", "\"attempts\":1,\"interleaving\":5000")
                                 PASSED("a/alone", "\"attempts\":9,\"interleaving\":2") END);
    struct ran ran = shell("clcheck merge $D/r.jsonl --out $D/m --verbose");

    assert_status(ran, 0);
    assert_has(ran.out, "the forbidden outcome is absent, and its twins showed it 4000 times");
    assert_has(ran.out, "so this device gave the test no power");
    assert_has(ran.out, "groups interleaved 2 times only");
    assert_has(ran.out, "\n2 tests passed with no power");
    assert_has(shell("cat $D/m/summary.md").out, "2 tests passed with no power");
}
END_TEST

START_TEST(default_has_a_sample_and_a_pattern_reaches_the_rest)
{
    assert_status(shell("test $(clcheck list litmus | wc -l) = 55"), 0);
    assert_status(shell("test $(clcheck list litmus --profile full | wc -l) -ge 1000"), 0);
    ck_assert_str_eq(shell("clcheck list litmus/iriw").out, "litmus/iriw/seq-cst/device\n");
    assert_has(shell("clcheck list litmus/iriw litmus/rwc").out, "litmus/rwc/seq-cst-rmw/device\n");
}
END_TEST

void add_litmus_tests(Suite *suite)
{
    TCase *group = add_group(suite, "litmus");

    tcase_add_test(group, a_users_file_runs_with_a_twin);
    tcase_add_test(group, a_racy_file_gets_no_verdict_and_a_wrong_one_no_run);
    add_samples(group, a_forbidden_outcome_gives_its_text_histogram_axiom_and_reproducer, 2, "0");
    tcase_add_test(group, a_pass_with_no_power_is_told_from_one_with);
    tcase_add_test(group, default_has_a_sample_and_a_pattern_reaches_the_rest);
}
