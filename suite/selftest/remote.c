/* --remote, over links that these tests make of pipes. */
#include "suite/base/group.h"
#include "suite/selftest/selftest.h"
#include "suite/worker/channel.h"

/* The remote end has another working directory, so it finds none of the user's files. It notes its
 * process, and $FILTER can spoil what it sends. */
static const char far_script[] = "#!/bin/bash\n"
                                 "cd /; export TMPDIR=$D/far-tmp; echo $$ >>$D/relays\n"
                                 "test -z \"$FILTER\" || exec > >(eval \"$FILTER\")\n"
                                 "exec clcheck \"$@\"\n";

#define FAR "--remote $D/far "
#define ONE_CASE "$RUN decode/legacy --local 2 --global 4 "
#define CASES(directory)                                                                           \
    "grep '\"type\":\"case\"' " directory                                                          \
    "/results.jsonl | sed 's/,\"ms\".*//; s/ --remote [^\"]*//' | sort"

static void make_far_end(void)
{
    scratch_file("far", far_script);
    assert_status(shell("chmod +x $D/far; mkdir $D/far-tmp"), 0);
}

/* Runs the line twice in $D, the second time with --remote. */
static void assert_same_results(const char *line, int status)
{
    assert_status(shell("cd $D; %s --out here", line), status);
    assert_status(shell("cd $D; %s --out there " FAR, line), status);
    assert_status(shell("cd $D; " CASES("here") " >a; " CASES("there") " | diff a - && test -s a"),
                  0);
    assert_status(shell("test -s $D/relays && rmdir $D/far-tmp"), 0);
}

START_TEST(a_far_run_has_the_results_of_a_near_one)
{
    assert_same_results("$RUN decode/legacy scan/compaction --local 3,max", 0);
}
END_TEST

START_TEST(the_users_text_stays_on_the_host)
{
    scratch_file("text", "that is that");
    assert_same_results("$RUN count/words/any-length --local 3 --text text --words that,is", 0);
    assert_has(json_get_string(cases_in("there")->all->observations, "counts"), "that: 2, is: 1");
}
END_TEST

START_TEST(the_users_checker_runs_on_the_host)
{
    scratch_file("k.cl", "kernel void k(global uint *out) { out[get_global_id(0)] = "
                         "get_local_size(0); }\n");
    scratch_file("k.c", "#include <clcheck.h>\n"
                        "static bool not_three(struct evidence *e) {\n"
                        "    snprintf(e->message, sizeof e->message, \"it is three\");\n"
                        "    return after_u32(e, \"out\")[0] != 3;\n}\n"
                        "static void body(struct trial *t) {\n"
                        "    scratch(t, \"out\", U32, t->shape.items);\n"
                        "    CHECK_WITH(t, \"k.c\", not_three);\n}\n"
                        "CLCHECK_TESTS({ .name = \"k\", .entry = \"k\", .body = body });\n");
    assert_same_results("clcheck try k.cl k.c --device $DEVICE --seed 7 --local 3,max-1", 1);
    assert_has(first_with(cases_in("there"), STATUS_FAIL)->message, "it is three");
    ck_assert_uint_gt(cases_in("there")->statuses[STATUS_PASS], 0);
}
END_TEST

START_TEST(a_far_drivers_death_is_its_own)
{
    assert_status(shell("FAULT=null-pointer " ONE_CASE FAR "$BROKEN --out $D/crash"), 1);
    assert_has(first_with(cases_in("crash"), STATUS_CRASH)->backtrace, "injector.so");
    assert_has(cases_in("crash")->all->replay, "--remote");
    assert_status(
        shell("FAULT=hang-in-build " ONE_CASE FAR "$BROKEN --build-timeout 0.5 --out $D/hang"), 1);
    ck_assert_int_eq(cases_in("hang")->all->status, STATUS_TIMEOUT);
}
END_TEST

/* A machine that goes down may end the worker before the relay. */
static const char *const cuts[] = { "kill -KILL $relay",
                                    "pkill -P $relay; sleep 0.2; kill $relay" };

START_TEST(a_link_that_is_cut_costs_no_case)
{
    const struct ran ran =
        shell("FAULT=slow-launch FAULT_TICKS=6000 FAULT_ONCE=$D/once " ONE_CASE FAR
              "$BROKEN --out $D/o &\n"
              "until test -e $D/once; do kill -0 $! || exit; sleep 0.05; done\n"
              "relay=$(tail -n 1 $D/relays); %s; wait $!",
              cuts[_i]);

    assert_status(ran, 0);
    assert_has(ran.err, "dropped during decode/legacy");
    assert_has(first_with(cases_in("o"), STATUS_PASS)->message, "dropped in the launch phase");
}
END_TEST

START_TEST(a_case_that_always_cuts_the_link_is_red_and_no_crash)
{
    assert_status(shell("FILTER='sed -u \"/describe.*local.:.3/q\"' $RUN decode/legacy --local 2,3 "
                        "--global 6 " FAR "--out $D/o"),
                  1);
    const struct cases *cases = cases_in("o");
    ck_assert(!cases->complete && cases->count == 2 && cases->statuses[STATUS_PASS] == 1);
    ck_assert_int_eq(first_with(cases, STATUS_SKIP)->cause, CAUSE_LINK_LOST);
}
END_TEST

/* Only the search for the kernel that does not build has another local size. */
START_TEST(a_link_that_is_cut_does_not_excuse_a_failed_build)
{
    scratch_file("cut", "sed -u '/describe.*local/{/local.:.3]/!Q1}' || kill -KILL $1\n");
    assert_status(shell("FILTER='sh $D/cut $$' FAULT=error-in-build FAULT_ONCE=$D/once $RUN "
                        "'scan/hillis-steele/*/u32' --local 3 --global 3 --jobs 1 $BROKEN " FAR
                        "--out $D/o"),
                  1);
    const struct result *undecided = first_with(cases_in("o"), STATUS_ERROR);
    assert_has(undecided->message, "Another kernel of");
    assert_has(undecided->message, "CL_BUILD_PROGRAM_FAILURE");
}
END_TEST

/* The answer arrives in pieces, over a longer time than any phase has. */
START_TEST(a_slow_link_is_no_hang)
{
    scratch_file("slow", "while IFS= read -r line; do\n"
                         "    case $line in *type.:.case*) for i in $(seq 40); do printf ' '; "
                         "sleep 0.1; done ;; esac\n"
                         "    printf '%s\\n' \"$line\"\ndone\n");
    assert_status(
        shell(ONE_CASE "&& FILTER='sh $D/slow' " ONE_CASE FAR "--timeout 3 --build-timeout 60"), 0);
}
END_TEST

/* The remote end says much before it takes anything, as a relay does that beats through an upload.
 */
START_TEST(a_long_message_does_not_wait_for_a_peer_that_waits_for_it)
{
    const char *command = "head -c 2000000 /dev/zero; head -n 1 >/dev/null";
    char *bulk = memset(allocate(2000001, 1), 'x', 2000000);
    int ends[2];

    socket_pair(ends);
    const pid_t peer = group_start(command, (int[]){ ends[1], ends[1], ends[1] }, 3);
    struct channel channel = { .socket = ends[0] };
    ck_assert(channel_send_within(&channel, json_pack("[s]", bulk), 30));
    group_await(peer, 30, false);
    group_kill(peer);
    ck_assert(!channel_send_within(&channel, json_pack("[s]", bulk), 0.2));
    channel_close(&channel);
    free(bulk);
}
END_TEST

START_TEST(a_link_that_stalls_is_no_hang)
{
    assert_status(shell("FILTER='sed -u \"/phase.:.build/{p;s/.*/sleep 4/e;d}\"' " ONE_CASE FAR
                        "--build-timeout 2"),
                  0);
}
END_TEST

START_TEST(a_machine_that_stays_away_is_lost)
{
    scratch_file("once", "test -e $D/gone && exit 255\n"
                         "FILTER='sed -u \"/describe/{s|.*|touch $D/gone|e;Q}\"' exec $D/far $1\n");
    const struct ran ran =
        shell("$RUN decode/legacy count/words/any-length --local 2 --global 4 --jobs 1 "
              "--remote 'sh $D/once' --timeout 10 --build-timeout 60");

    assert_status(ran, 1);
    assert_has(ran.out, "did not come back");
    assert_has(ran.out, "is lost: the link of --remote dropped");
}
END_TEST

static const struct {
    const char *line;
    int status;
    const char *said;
} far_ends[] = {
    { "--remote 'printf Welcome; clcheck'", 0, "came before clcheck's greeting: Welcome" },
    { "--remote 'f() { clcheck $1 | sed -u s/source./\\&1/; }; f'", 2, "need the same version" },
    { "--remote 'echo no login; false'", 2,
      "status 1 before clcheck answered, and printed: no login" },
    { "--remote yes", 2, "gave no greeting" },
    { "--remote clcheck --icd absent", 2, "on the machine of --remote: --icd: cannot read absent" },
};

START_TEST(a_strange_far_end_gets_a_clear_message)
{
    const struct ran ran = shell("clcheck devices --device $DEVICE %s", far_ends[_i].line);

    assert_status(ran, far_ends[_i].status);
    assert_has(ran.err, far_ends[_i].said);
}
END_TEST

START_TEST(dumps_and_reproducers_come_to_the_host)
{
    assert_status(shell("cd $D; FAULT=litter " ONE_CASE FAR "$BROKEN --dump dump &&\n"
                        "test -e dump/*/worker-*/litter.dot -a -s dump/*/decode-*/binary"),
                  0);
    const struct ran ran =
        shell("cd $D; FAULT=idle-launch clcheck repro decode/legacy --device "
              "$DEVICE --local 2 --global 4 --time 0 $BROKEN " FAR "&& test -s repro/REPORT.md");
    assert_status(ran, 0);
    assert_has(ran.out, "shows the failure");
}
END_TEST

START_TEST(a_far_hunt_has_the_kernels_of_a_near_one)
{
    assert_same_results("clcheck fuzz --device $DEVICE --seed 3 --count 1 --expected none", 0);
}
END_TEST

void add_remote_tests(Suite *suite)
{
    TCase *group = add_group(suite, "remote");

    tcase_add_checked_fixture(group, make_far_end, NULL);
    tcase_add_test(group, a_far_run_has_the_results_of_a_near_one);
    tcase_add_test(group, the_users_text_stays_on_the_host);
    tcase_add_test(group, the_users_checker_runs_on_the_host);
    tcase_add_test(group, a_far_drivers_death_is_its_own);
    tcase_add_loop_test(group, a_link_that_is_cut_costs_no_case, 0, COUNT(cuts));
    tcase_add_test(group, a_case_that_always_cuts_the_link_is_red_and_no_crash);
    tcase_add_test(group, a_link_that_is_cut_does_not_excuse_a_failed_build);
    tcase_add_test(group, a_long_message_does_not_wait_for_a_peer_that_waits_for_it);
    tcase_add_test(group, a_link_that_stalls_is_no_hang);
    tcase_add_test(group, a_slow_link_is_no_hang);
    add_samples(group, a_machine_that_stays_away_is_lost, 1, "");
    tcase_add_loop_test(group, a_strange_far_end_gets_a_clear_message, 0, COUNT(far_ends));
    tcase_add_test(group, dumps_and_reproducers_come_to_the_host);
    tcase_add_test(group, a_far_hunt_has_the_kernels_of_a_near_one);
}
