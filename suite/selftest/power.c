/* The tests can fail, and a failure can be had again. */
#include "suite/reproduce/verify.h"
#include "suite/selftest/selftest.h"
#include "suite/tests/catalogue.h"

static const struct {
    const char *test, *edit, *message;
} broken_kernels[] = {
    { "scan/hillis-steele/local/i32", "d < n; d *= 2=>2 * d < n; d *= 2", "inclusive[" },
    { "scan/hillis-steele/local/f32", "sums[l] += left=>sums[l] += left * 1.001f", "inclusive[" },
    { "count/words/four-letters", "length - 3=>length - 4", "totals[" },
    { "decode/legacy", "c++;=>c += c != 255;", "message[" },
    { "decode/legacy", "message[g] = c;=>message[g] = message[get_global_size(0)] = c;",
      "past its end" },
    { "lock/rounds/local/atomic-xchg", "atomic_xchg(s, 1u)=>atomic_xchg(s, 0u)", "lock" },
    { "lock/rounds/local/printf", "last_seen);=>5);", "was not printed" },
    { "generic/atomic-add/selected/i32", "? near : far=>? far : far", "sums[" },
    { "barrier/loop/for", "3 * x + s[n - 1 - l]=>3 * x + s[l]", "out[" },
    { "atomic/legacy/local/u32", "atomic_sub(p, v)=>atomic_add(p, v)", "no serial order" },
    { "group/arithmetic/u32", "work_group_reduce_min=>work_group_reduce_max", "out[reduce_min]" },
    { "subgroup/loop", "sub_group_scan_inclusive_add=>sub_group_scan_exclusive_add", "lane" },
    { "litmus/write-coherence/relaxed/local", "P1_r1 = atomic_load=>P1_r1 = 0 & atomic_load",
      "older" },
    { "query/feature/version", "__OPENCL_VERSION__=>NO_SUCH_MACRO", "the macro is defined" },
    { "launch/memory/constant/chosen-table", "40, 50=>41, 51", "out[" },
    { "program/kernels/ranges-of-ids", "= 3 * x[=>= 5 * x[", "x[" },
    { "order/every-shape", "ALL_ITEMS - 1 - SLOT=>SLOT", "[" },
    { "atomic/algorithm/publish/fence", "word < 4=>word < 3", "but not its record" },
    { "atomic/algorithm/look-back-scan/fence", "up_to[tile] = sum=>up_to[tile] = 1", "out[" },
    { "atomic/algorithm/last-arrival/fence", "!= end - first - 1=>!= 0", "sums[" },
    { "atomic/algorithm/last-group/fence", "g < stress->groups=>g < stress->groups - 1", "sums[" },
    { "atomic/algorithm/work-queue/fence", "value = queue[first]=>value = queue[first] + 1",
      "was ready" },
    { "atomic/algorithm/hash-table/fence", "found != 0 && found != key=>found != 0", "one place" },
};

static void require_passing(const char *test)
{
    assert_status(skip_if_lacking(shell("$RUN %s --local 12 --global 12", test)), 0);
}

START_TEST(a_broken_kernel_fails_and_its_replay_line_fails_alike)
{
    require_passing(broken_kernels[_i].test);
    setenv("FAULT_EDIT", broken_kernels[_i].edit, 1);
    assert_status(shell("$RUN %s --local 9,12 --repeat 4 --fail-fast $BROKEN --out $D/o "
                        "--build-options \"-DQUOTED='1'\"",
                        broken_kernels[_i].test),
                  1);
    struct result first = result_copy(first_with(cases_in("o"), STATUS_FAIL));

    assert_has(first.message, broken_kernels[_i].message);
    assert_status(shell("%s --out $D/again", first.replay), 1);
    const struct cases *again = cases_in("again");
    ck_assert_uint_eq(again->count, 1);
    ck_assert_str_eq(again->all[0].message, first.message);
    ck_assert_str_eq(again->all[0].replay, first.replay);
    result_free(&first);
}
END_TEST

/* On the broken driver repro.c must exit 1, and on the real one beneath it 0. */
static void assert_reproduced(const char *arguments)
{
    assert_status(shell("clcheck repro %s --device $DEVICE --seed 7 $BROKEN --out $D/r", arguments),
                  0);
    assert_status(shell("cd $D/r && test -s kernel.cl && test -s REPORT.md && cc -Wall -Werror "
                        "repro.c -lOpenCL"),
                  0);
    assert_status(shell("$D/broken $D/r/a.out"), 1);
    assert_status(shell("$D/r/a.out"), 0);
    assert_status(shell("$D/r/a.out 'no such device'"), 2);
}

START_TEST(a_broken_kernel_gets_a_reproducer)
{
    require_passing(broken_kernels[_i].test);
    char *arguments = format_string("%s --local 9,12 --time 5", broken_kernels[_i].test);

    setenv("FAULT_EDIT", broken_kernels[_i].edit, 1);
    assert_reproduced(arguments);
    free(arguments);
}
END_TEST

START_TEST(a_dying_driver_gets_a_reproducer)
{
    static const char *const faults[] = { "segfault-in-launch", "exit-in-launch", "error-in-build",
                                          "hang-in-launch" };

    setenv("FAULT", faults[_i], 1);
    assert_reproduced("lock/relaunch/retry --local 1 --global 1 --time 0 --timeout 6");
}
END_TEST

START_TEST(a_fault_of_odd_groups_shrinks_to_three_items_or_fewer)
{
    setenv("FAULT", "work-group-barrier-lost-at-odd", 1);
    require_passing("barrier/fence/work-group-barrier");
    assert_reproduced("barrier/fence/work-group-barrier --local 29 --global 87 --offset 5");
    assert_status(
        shell(
            "grep -E 'kernel0, 1, NULL, .size_t.... [13] ., .size_t.... [13] .,' $D/r/repro.c &&\n"
            "test $(grep -c '^kernel' $D/r/kernel.cl) = 1"),
        0);
}
END_TEST

START_TEST(a_reproducer_whose_groups_did_not_overlap_is_neither_shown_nor_broken)
{
    char *output;

    ck_assert_int_eq(verify_reproducer("int main(void) { return 3; }\n", &(struct device){ 0 },
                                       &(struct settings){ 0 }, false, &output),
                     REPRO_NO_OVERLAP);
    free(output);
}
END_TEST

START_TEST(a_case_that_passes_gets_nothing)
{
    struct ran ran =
        shell("clcheck repro decode/legacy --device $DEVICE --local 2 --global 4 --out $D/r");

    assert_status(ran, 1);
    assert_has(ran.err, "does not fail");
    assert_status(shell("test -e $D/r"), 1);
}
END_TEST

START_TEST(launches_that_do_nothing_pass_no_test)
{
    assert_status(shell("FAULT=idle-launch $RUN --local 32 --global 32 $BROKEN --out $D/o"), 1);
    const struct cases *cases = cases_in("o");

    ck_assert(cases->complete && cases->statuses[STATUS_FAIL] > 0);
    for (const struct result *r = cases->all; r < cases->all + cases->count; r++)
        ck_assert_msg(r->status != STATUS_PASS &&
                          (r->status != STATUS_NOTE ||
                           catalogue_find(built_in_catalogue(), r->test)->flags & TEST_LEFT_OPEN),
                      "%s needs no launch", r->test);
}
END_TEST

void add_power_tests(Suite *suite)
{
    TCase *group = add_group(suite, "power");

    add_samples(group, a_broken_kernel_fails_and_its_replay_line_fails_alike, COUNT(broken_kernels),
                "4 11");
    add_samples(group, a_broken_kernel_gets_a_reproducer, COUNT(broken_kernels), "4");
    add_samples(group, a_dying_driver_gets_a_reproducer, 4, "2");
    tcase_add_test(group, a_fault_of_odd_groups_shrinks_to_three_items_or_fewer);
    tcase_add_test(group, a_reproducer_whose_groups_did_not_overlap_is_neither_shown_nor_broken);
    tcase_add_test(group, a_case_that_passes_gets_nothing);
    if (runs_slow_tests())
        tcase_add_test(group, launches_that_do_nothing_pass_no_test);
}
