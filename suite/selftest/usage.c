/* The command line, as a user meets it. */
#include "suite/selftest/selftest.h"

static const struct {
    const char *line, *complaint;
} mistakes[] = {
    { "mkdir $D/v; OCL_ICD_FILENAMES= OCL_ICD_VENDORS=$D/v clcheck run", "no OpenCL device" },
    { "clcheck frobnicate", "unknown command 'frobnicate'" },
    { "clcheck run sca", "no test matches 'sca'" },
    { "clcheck run --bogus", "unknown option '--bogus'" },
    { "clcheck run --prof smoke", "unknown option '--prof'" },
    { "clcheck run --seed", "--seed needs a value" },
    { "clcheck run --seed -1", "--seed '-1'" },
    { "clcheck run --local 0", "at least 1" },
    { "clcheck run --local 4x4 --global 16", "dimensions" },
    { "clcheck run --global 99999x99999", "the limit is" },
    { "clcheck run --timeout soon", "seconds" },
    { "clcheck run --text $D/absent", "absent: No such file" },
    { "clcheck run --expected $D/absent", "absent: No such file" },
    { "clcheck run --icd $D/absent", "absent: No such file" },
    { "clcheck run --words a,,b", "word 2 is empty" },
    { "clcheck run --words abcdefghijklmnopq", "limit of 16 bytes" },
    { "truncate -s 33M $D/big; clcheck run --text $D/big", "limit of 32 MiB" },
    { "clcheck run --device 'no such'", "matches no device" },
    { "clcheck run scan --exclude scan", "no test is left" },
    { "clcheck run 'lock/block*'", "named in full" },
    { "CK_RUN_SUITE=nope clcheck run", "CK_RUN_SUITE" },
    { "touch $D/file; clcheck run --out $D/file", "not a directory" },
    { "$RUN decode/legacy --local 65536 --global 65536", "nothing ran" },
    { "clcheck run --shard 1/2", "--shard needs --seed" },
    { "clcheck run --shard 3/2 --seed 1", "expected K/N" },
    { "clcheck run --via ptx", "a route is source, spirv" },
    { "clcheck run --assume magic", "There are: all, compiler" },
    { "clcheck run --via link --compiler cc", "--compiler needs --via" },
    { "clcheck fuzz --shard 1/2", "--shard needs --seed" },
    { "clcheck run --quiet --verbose", "exclude each other" },
    { "clcheck run --format markdown", "is for 'diff'" },
    { "clcheck run --label 'two\nlines'", "printable" },
    { "clcheck repro $SOURCE/expected/formats/1/merged --seed 1", "goes with one test" },
    { "gzip <$SOURCE/expected/formats/1/merged/results.jsonl >$D/r.gz; clcheck baseline $D/r.gz",
      "compressed" },
    { "clcheck run --resume", "--resume needs --out" },
    { "clcheck merge $D/absent --out $D/m", "absent/results.jsonl: No such file" },
    { "clcheck diff $D", "two directories" },
    { "mkdir $D/o; ln -s /dev/full $D/o/results.jsonl; $RUN decode --out $D/o", "No space left" },
    { "clcheck list >/dev/full", "No space left" },
};

START_TEST(a_mistake_is_exit_2_with_its_cause)
{
    struct ran ran = shell("%s", mistakes[_i].line);

    assert_status(ran, 2);
    assert_has(ran.err, mistakes[_i].complaint);
}
END_TEST

START_TEST(patterns_select_by_name_prefix_and_glob)
{
    ck_assert_str_eq(shell("clcheck list decode/legacy 'scan/hillis-steele/l*/f32'").out,
                     "scan/hillis-steele/local/f32\ndecode/legacy\n");
    ck_assert_str_eq(shell("CK_RUN_SUITE=decode clcheck list --exclude decode/c11").out,
                     "decode/legacy\n");
    assert_has(shell("clcheck list decode/c11/plain --json").out, "sequentially consistent");
}
END_TEST

START_TEST(shapes_depend_on_neither_the_seed_nor_the_selection)
{
    assert_status(
        shell("$RUN decode/legacy --dry-run | sed 's/, seed.*//' >$D/a; test -s $D/a || exit 9\n"
              "$RUN --seed 8 --dry-run | sed -n '/^decode.legacy/s/, seed.*//p' | cmp - $D/a"),
        0);
}
END_TEST

START_TEST(words_are_counted_in_the_users_text)
{
    struct ran ran =
        shell("printf 'aaaaa that\\0\\377that' >$D/text\n"
              "$RUN count/words --local 1,3 --text $D/text --words that,aaaa,none,' tha'");

    assert_status(ran, 0);
    assert_has(ran.out, "counts: that: 2, aaaa: 2, none: 0,  tha: 1");
    ran = shell(": >$D/text; $RUN count/words decode/legacy --local 3 --text $D/text --words a,bc");
    assert_status(ran, 0);
    assert_has(ran.out, "counts: a: 0, bc: 0");
}
END_TEST

START_TEST(a_dump_holds_source_options_and_log)
{
    assert_status(
        shell("$RUN decode/legacy --local 2 --dump $D/dump --build-options '-DX=1' &&\n"
              "cd $D/dump/*/decode-* && grep -q 'kernel void decode' source.cl &&\n"
              "grep -q -e '-cl-std=CL1.* -DX=1' options.txt && test -e build.log -a -s binary"),
        0);
}
END_TEST

START_TEST(earlier_results_are_never_overwritten)
{
    assert_status(shell("$RUN decode/legacy --local 2 --global 4 --repeat 3 --out $D/o"), 0);
    assert_status(shell("$RUN decode/legacy --local 2 --out $D/o"), 2);
    ck_assert(cases_in("o")->count == 3 && cases_in("o")->all[2].seed == 9);
}
END_TEST

START_TEST(without_forking_the_cases_run_in_one_process)
{
    assert_status(shell("CK_FORK=no $RUN decode/legacy --local 2 --out $D/o"), 0);
    ck_assert_uint_gt(cases_in("o")->statuses[STATUS_PASS], 0);
    assert_status(
        shell("CK_FORK=no FAULT=segfault-in-launch LD_PRELOAD=$INJECTOR $RUN decode/legacy"), 139);
}
END_TEST

START_TEST(the_man_page_has_the_commands_and_options_of_the_help)
{
    assert_status(
        shell("commands=$(clcheck --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p')\n"
              "{ echo \"$commands\"; for c in $commands; do clcheck $c --help; done |\n"
              "  sed -n 's/^  \\(--[a-z-]*\\) \\([^ ]*\\).*/\\1 \\2/p'; } | sed 's/ $//' | sort -u "
              ">$D/help\n"
              "sed -n '/^.SH COMMANDS/,/^.SH EXIT/{/^.TP/{n;s/^.B //;s/\\\\f.//g;s/\\\\//g;p}}' "
              "$SOURCE/docs/clcheck.1 | sort | diff - $D/help && grep -q remote $D/help"),
        0);
}
END_TEST

static const char *const completions[][2] = {
    { "ex", "export\n" },
    { "run --prof", "--profile\n" },
    { "run --via spirv-", "spirv-opt\n" },
    { "run dec", "decode/\n" },
    { "run --quiet decode/le", "decode/legacy\n" },
    { "run --out dec", "\n" },
};

START_TEST(the_shell_completes_commands_options_and_tests)
{
    const struct ran ran =
        shell("bash -c '. \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1))\n"
              "_clcheck clcheck \"${@: -1}\" \"${@: -2:1}\"; echo \"${COMPREPLY[*]}\"' "
              "$SOURCE/scripts/completion.bash clcheck %s",
              completions[_i][0]);

    ck_assert_str_eq(ran.out, completions[_i][1]);
}
END_TEST

START_TEST(full_plans_one_case_of_a_test_that_cannot_run)
{
    assert_status(shell("$RUN decode/legacy --profile full --dry-run >$D/all &&\n"
                        "$RUN $(clcheck devices --device $DEVICE --json | sed -n "
                        "'/\"skips\"/{n;s/.*\"\\(.*\\)\": .*/\\1/p}') "
                        "--profile full --dry-run >$D/one && wc -l $D/all $D/one &&\n"
                        "test $(wc -l <$D/all) -gt 1 -a $(wc -l <$D/one) = 1"),
                  0);
}
END_TEST

void add_usage_tests(Suite *suite)
{
    TCase *group = add_group(suite, "usage");

    tcase_add_loop_test(group, a_mistake_is_exit_2_with_its_cause, 0, COUNT(mistakes));
    tcase_add_test(group, patterns_select_by_name_prefix_and_glob);
    tcase_add_test(group, shapes_depend_on_neither_the_seed_nor_the_selection);
    tcase_add_test(group, words_are_counted_in_the_users_text);
    tcase_add_test(group, a_dump_holds_source_options_and_log);
    tcase_add_test(group, earlier_results_are_never_overwritten);
    tcase_add_test(group, the_man_page_has_the_commands_and_options_of_the_help);
    tcase_add_loop_test(group, the_shell_completes_commands_options_and_tests, 0,
                        COUNT(completions));
    tcase_add_test(group, full_plans_one_case_of_a_test_that_cannot_run);
    tcase_add_test(group, without_forking_the_cases_run_in_one_process);
}
