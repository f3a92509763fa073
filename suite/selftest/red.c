/* From a red run to a fix: short output, backtraces, groups, labels and Markdown. */
#include "suite/result/likely_cause.h"
#include "suite/selftest/selftest.h"

#define THREE                                                                                      \
    "$RUN decode/legacy scan/compaction count/words/four-letters --local 2 --global 4 $BROKEN "

START_TEST(a_crash_has_its_backtrace_everywhere)
{
    static const char *const faults[][2] = { { "null-pointer", "fold_constants in injector.so" },
                                             { "assertion", "allocate_registers" } };

    assert_status(shell("FAULT=%s " THREE "--out $D/o", faults[_i][0]), 1);
    assert_has(cases_in("o")->all[0].backtrace, faults[_i][1]);
    assert_status(shell("FAULT=%s clcheck repro $D/o $BROKEN --time 0 --out $D/r", faults[_i][0]),
                  0);
    assert_status(shell("for file in $D/o/* $D/r/*/REPORT.md; do grep -q '%s' $file || exit; done",
                        faults[_i][1]),
                  0);
    ck_assert_str_eq(shell("ls $D/r | wc -l").out, "1\n");
}
END_TEST

static uint64_t key_of(enum cause cause, const char *test, const char *message, const char *output,
                       const char *backtrace)
{
    struct result result = { .test = copy_string(test),
                             .output = copy_string(output),
                             .backtrace = copy_string(backtrace) };

    result_set(&result, cause, "%s", message);
    struct likely_cause likely = likely_cause_of(&result);
    free(likely.words);
    result_free(&result);
    return likely.key;
}

#define ABORTED(function)                                                                          \
    "#0 abort in libc.so.6+0x1\n#1 " function                                                      \
    " in libdriver.so+0x2, a.c:3\n#2 perform in clcheck+0x4"

START_TEST(failures_are_grouped_by_what_the_driver_said_or_where_it_died)
{
    ck_assert(key_of(CAUSE_SIGNAL, "a/b", "m", NULL, ABORTED("f")) ==
              key_of(CAUSE_SIGNAL, "c/d", "m", "noise", ABORTED("f")));
    ck_assert(key_of(CAUSE_SIGNAL, "a/b", "m", NULL, ABORTED("f")) !=
              key_of(CAUSE_SIGNAL, "a/b", "m", NULL, ABORTED("g")));
    ck_assert(key_of(CAUSE_SIGNAL, "a/b", "m", "Assertion `n > 1'", ABORTED("f")) !=
              key_of(CAUSE_SIGNAL, "a/b", "m", "Assertion `n > 2'", ABORTED("f")));
    ck_assert(key_of(CAUSE_BUILD_REFUSED, "a/b", "with -D A\n/tmp/1.cl:3: error: no luck in line 3",
                     NULL, NULL) == key_of(CAUSE_BUILD_REFUSED, "c/d",
                                           "with -D B\n/tmp/2.cl:9: error: no luck in line 9", NULL,
                                           NULL));
    ck_assert(key_of(CAUSE_WRONG_VALUE, "a/b/c", "1", NULL, NULL) ==
              key_of(CAUSE_WRONG_VALUE, "a/b/d", "2", NULL, NULL));
    ck_assert(key_of(CAUSE_WRONG_VALUE, "a/b/c", "1", NULL, NULL) !=
              key_of(CAUSE_WRONG_VALUE, "a/e/c", "1", NULL, NULL));
}
END_TEST

START_TEST(a_group_is_reproduced_with_the_earlier_cases_that_it_needs)
{
    assert_status(shell("export FAULT=idle-after-size-3\n"
                        "$RUN decode/legacy --local 3,4 --global 12 $BROKEN --out $D/o; clcheck "
                        "repro $D/o $BROKEN --time 0 --out $D/r &&\n"
                        "grep -q earlier1_ $D/r/1-decode-legacy/repro.c"),
                  0);
    assert_has(shell("clcheck repro $D/o $BROKEN --out $D/r").err, "is there already");
}
END_TEST

/* Each leaves the file $D/ran if it is run or loaded. */
static const char *const foreign_code[][2] = {
    { "\"options\":[[\"--wrapper\",\"./run\"]]", "--wrapper ./run" },
    { "\"options\":[[\"--remote\",\"./run\"]]", "--remote ./run" },
    { "\"options\":[[\"--compiler\",\"./run\"]]", "--compiler ./run" },
    { "\"options\":[[\"--icd\",\"./load.so\"]]", "--icd ./load.so" },
    { "\"options\":[[\"--build-options\",\"-fplugin=./load.so\"]]", "--build-options -fplugin" },
    { "\"files\":[\"k.cl\",\"load.c\"]", " k.cl load.c" },
    { "\"files\":[\"k.cl\"]", " k.cl" },
};

static void make_foreign_code(void)
{
    scratch_file("run", "#!/bin/sh\ntouch $D/ran; exec \"$@\"\n");
    scratch_file("k.cl", "kernel void k(void) {}\n");
    scratch_file("load.c",
                 "#include <stdlib.h>\n__attribute__((constructor)) static void f(void) { "
                 "exit(system(\"touch $D/ran\")); }\n");
    assert_status(shell("cd $D; chmod +x run; cc -shared -fPIC load.c -o load.so"), 0);
}

static struct ran repro_of_results_with(const char *keys, const char *options)
{
    char *results = format_string(
        "{\"type\":\"run\",\"format\":1,\"seed\":\"1\",\"devices\":[{\"id\":\"0:0\",\"platform\":"
        "\"P\",\"name\":\"N\",\"driver\":\"1\",%s}]}\n" CASE("decode/legacy", "2", "fail") END,
        keys);

    scratch_file("r.jsonl", results);
    free(results);
    return shell("cd $D; clcheck repro r.jsonl %s", options);
}

START_TEST(repro_runs_no_code_that_only_the_results_name)
{
    char *keys = format_string("\"settings\":{%s}", foreign_code[_i][0]);

    make_foreign_code();
    const struct ran ran = repro_of_results_with(keys, "");
    assert_status(ran, 2);
    assert_has(ran.err, foreign_code[_i][1]);
    assert_status(shell("test -e $D/ran"), 1);
    free(keys);
}
END_TEST

START_TEST(the_options_of_earlier_results_are_read_as_data)
{
    static const char keys[] = "\"options\":\" --words $(./run) --wrapper './run it'\\\\''s'\"";

    make_foreign_code();
    assert_has(repro_of_results_with(keys, "").err, "--wrapper './run it'\\''s'");
    assert_status(repro_of_results_with(keys, "--wrapper env --compiler false"), 1);
    assert_status(shell("test -e $D/ran"), 1);
}
END_TEST

START_TEST(a_red_run_gives_the_whole_line_for_repro)
{
    assert_status(
        shell("cd $D; cp $SOURCE/examples/mirror.* .; export FAULT=idle-launch\n"
              "clcheck try mirror.cl mirror.c --device $DEVICE --local 2 --global 2 $BROKEN "
              "--out o >log; eval \"$(sed -n 's/.*of each: //p' log) --time 0\""),
        0);
}
END_TEST

#define WRONG "FAULT=idle-launch $RUN decode/legacy --local 2 --global 4 $BROKEN "
#define RIGHT "$RUN decode/legacy --local 2 --global 4 $BROKEN "

START_TEST(labels_keep_configurations_apart)
{
    assert_status(
        shell("cd $D; " WRONG "--label 'fast path' --out a; " RIGHT
              "--label slow --out b; clcheck merge a b --out ab\n"
              "clcheck merge b a --out ba; clcheck diff ab ba && clcheck baseline ab >known"),
        0);
    assert_status(shell("cd $D/ab; for file in junit.xml report.html summary.md; do grep -q 'fast "
                        "path' $file || exit; done"),
                  0);
    assert_status(shell(WRONG "--label 'Fast Path' --expected $D/known"), 0);
    assert_status(shell(WRONG "--label slow --expected $D/known"), 1);
    assert_has(shell("cd $D; clcheck diff b a").out, "REGRESSION");
    assert_has(shell("cd $D; clcheck diff ab b").out, "LOST device");
    assert_status(shell(RIGHT "--label other --out $D/b --resume"), 2);
}
END_TEST

START_TEST(markdown_keeps_foreign_text_as_text)
{
    scratch_file("old.jsonl", HEAD("1", "1") CASE("a|<b>", "3", "pass") END);
    scratch_file("new.jsonl", HEAD("[x](y)", "1") CASE("a|<b>", "3", "fail") END);
    struct ran ran = shell("clcheck diff $D/old.jsonl $D/new.jsonl --format markdown");

    assert_status(ran, 1);
    assert_has(ran.out, "| **REGRESSION** | a\\|\\<b\\> | pass -\\> fail, at local 3 | m |\n");
    assert_has(shell("clcheck merge $D/new.jsonl --out $D/m; cat $D/m/summary.md").out,
               "| P \\[x\\](y) | 0:0 N | **fails** | 1 |");
}
END_TEST

START_TEST(bisect_skips_what_cannot_be_tested)
{
    assert_status(shell(RIGHT "--bisect"), 0);
    assert_status(shell(WRONG "--bisect"), 1);
    assert_status(shell(RIGHT "--icd $D/not-built.so --bisect"), 125);
    assert_status(shell("FAULT_SOURCE=trivial " WRONG "--bisect"), 125);
    assert_status(shell("$RUN decode/legacy --local 65536 --global 65536 --bisect"), 125);
}
END_TEST

START_TEST(a_build_has_a_limit_of_its_own)
{
    assert_status(shell("FAULT=hang-in-build " RIGHT "--build-timeout 0.5 --out $D/o"), 1);
    assert_has(cases_in("o")->all[0].message, "after 0.5 s in the build phase");
    assert_has(cases_in("o")->all[0].replay, "--build-timeout 0.5");
}
END_TEST

void add_red_tests(Suite *suite)
{
    TCase *group = add_group(suite, "red");

    add_samples(group, a_crash_has_its_backtrace_everywhere, 2, "0");
    tcase_add_test(group, failures_are_grouped_by_what_the_driver_said_or_where_it_died);
    tcase_add_test(group, a_group_is_reproduced_with_the_earlier_cases_that_it_needs);
    tcase_add_loop_test(group, repro_runs_no_code_that_only_the_results_name, 0,
                        COUNT(foreign_code));
    tcase_add_test(group, the_options_of_earlier_results_are_read_as_data);
    tcase_add_test(group, a_red_run_gives_the_whole_line_for_repro);
    tcase_add_test(group, labels_keep_configurations_apart);
    tcase_add_test(group, markdown_keeps_foreign_text_as_text);
    tcase_add_test(group, bisect_skips_what_cannot_be_tested);
    tcase_add_test(group, a_build_has_a_limit_of_its_own);
}
