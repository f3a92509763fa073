/* What a run makes of a link of --remote that drops. scenarios/remote.bash has real links. */
#include "suite/base/command.h"
#include "suite/base/group.h"
#include "suite/selftest/scripted.h"
#include "suite/selftest/selftest.h"
#include "suite/worker/channel.h"

#include <unistd.h>

static enum ending_of_case drops_the_link_once(const struct scene *s)
{
    return s->launch == 1 ? DROPPED_LINK : RIGHT;
}

static enum ending_of_case drops_the_link_when_run_again(const struct scene *s)
{
    return s->launch == 1 ? WRONG : DROPPED_LINK;
}

static enum ending_of_case drops_the_link_at_size_3(const struct scene *s)
{
    return s->local == 3 ? DROPPED_LINK : RIGHT;
}

START_TEST(a_dropped_link_is_never_a_pass_or_an_excuse)
{
    ck_assert_int_eq(RUN(drops_the_link_once, TEST, "2").status, 0);
    ck_assert_int_eq(RUN(drops_the_link_at_size_3, TEST, "2,3").status, 1);
    ck_assert(!cases_in("o")->complete &&
              first_with(cases_in("o"), STATUS_SKIP)->cause == CAUSE_LINK_LOST);
    for (int flaky = 0; flaky < 2; flaky++) {
        RUN(drops_the_link_when_run_again, TEST, "2",
            flaky ? TEST " flaky all local=9 why" : TEST " fail all local=9 why");
        ck_assert(!first_with(cases_in("o"), STATUS_FAIL)->expected);
    }
}
END_TEST

START_TEST(a_case_that_always_cuts_the_link_is_red_and_no_crash)
{
    ck_assert_int_eq(STATUS(drops_the_link_at_size_3, TEST, "2,3", .global = 6), 1);
    const struct cases *cases = cases_in("o");

    ck_assert(!cases->complete && cases->count == 2 && cases->statuses[STATUS_PASS] == 1);
    ck_assert_int_eq(first_with(cases, STATUS_SKIP)->cause, CAUSE_LINK_LOST);
}
END_TEST

static enum ending_of_case starts_only_once(unsigned worker)
{
    return worker == 1 ? RIGHT : DROPPED_LINK;
}

START_TEST(a_machine_that_stays_away_is_lost)
{
    ck_assert_int_eq(STATUS(drops_the_link_once, TEST " " OTHER, "2", .start = starts_only_once),
                     1);
    assert_has(console_of_run(), "did not come back");
    assert_has(console_of_run(), "is lost: the link of --remote dropped");
}
END_TEST

/* More than a socket holds. */
#define BULK 2000000

/* It says much before it takes anything, as a relay does that beats through an upload. */
static _Noreturn void talk_and_then_listen(int socket, const char *bulk)
{
    FILE *input = fdopen(dup(socket), "r"), *output = fdopen(socket, "w");

    if (!input || !output || fputs(bulk, output) < 0 || fflush(output) != 0)
        _exit(EXIT_FAILURE);
    for (int c = 0; c != '\n' && c != EOF;)
        c = getc(input);
    _exit(EXIT_SUCCESS);
}

START_TEST(a_long_message_does_not_wait_for_a_peer_that_waits_for_it)
{
    char *bulk = memset(allocate(BULK + 1, 1), 'x', BULK);
    int ends[2];

    socket_pair(ends);
    const pid_t peer = fork();
    if (peer == 0)
        talk_and_then_listen(ends[1], bulk);
    struct channel channel = { .socket = ends[0] };
    ck_assert(channel_send_within(&channel, json_pack("[s]", bulk), 120));
    ck_assert_int_eq(wait_for_child(peer), 0);
    /* The other end is still open, but now nobody reads it. */
    ck_assert(!channel_send_within(&channel, json_pack("[s]", bulk), 0.05));
    channel_close(&channel);
    close(ends[1]);
    free(bulk);
}
END_TEST

TEST_GROUP("remote")
{
    tcase_add_test(group, a_dropped_link_is_never_a_pass_or_an_excuse);
    tcase_add_test(group, a_case_that_always_cuts_the_link_is_red_and_no_crash);
    tcase_add_test(group, a_machine_that_stays_away_is_lost);
    tcase_add_test(group, a_long_message_does_not_wait_for_a_peer_that_waits_for_it);
}
