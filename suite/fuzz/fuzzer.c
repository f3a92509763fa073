#include "suite/fuzz/fuzzer.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"

/* In kernels. A program counts as some more. */
#define LOAD_OF_A_WORKER 900
#define LOAD_OF_A_PROGRAM 2
/* For which a build gets the time limit once more. */
#define KERNELS_A_LIMIT 4
#define LONG_TIMEOUT_FACTOR 5
/* For kernels of the device of --screen, which are only to be seen to end. */
#define SCREEN_SECONDS 10.0

bool has_hung(const struct fuzzer *fuzzer)
{
    return *fuzzer->target->hung;
}

bool may_go_on(const struct hunt *hunt, const struct fuzz_target *target)
{
    return target->device && !hunt->stopping && !target->given_up && !*target->hung &&
           !interrupted() && now() < hunt->deadline;
}

void tell_progress(const struct hunt *hunt)
{
    tell_listener(hunt->listener,
                  (struct news){ HUNT_PROGRESS, .reductions = hunt->reductions,
                                 .seconds = hunt->began > 0 ? now() - hunt->began : 0 });
}

bool check_answer(struct fuzzer *fuzzer, const struct answer *answer)
{
    if (answer->obstacle == DEVICE_LOST && !atomic_exchange(&fuzzer->target->given_up, true))
        notify(fuzzer->hunt->listener, NULL, NOTICE_PROBLEM, "device %s%s is lost: %s",
               fuzzer->device->id, fuzzer->target->screen ? " or its screen" : "", answer->reason);
    return answer->result || answer->obstacle == LINK_DROPPED;
}

static double short_limit(const struct fuzzer *fuzzer)
{
    return HANG_SECONDS * MAX(fuzzer->hunt->settings->timeout / FUZZ_TIMEOUT, 1);
}

static void set_limits(struct fuzzer *fuzzer, size_t kernels, enum timeout timeout)
{
    const struct settings *given = fuzzer->hunt->settings;
    const double least = timeout == SHORT_LAUNCH_AND_BUILD ? 0 : FUZZ_TIMEOUT;
    const size_t times = timeout == LONG_TIMEOUT ? LONG_TIMEOUT_FACTOR : 1,
                 limits = times + kernels / KERNELS_A_LIMIT;
    struct settings *s = &fuzzer->settings;

    s->timeout = limit_of_at_least(given->timeout, least) * (double)times;
    s->build_timeout = limit_of_at_least(given->build_timeout, least) * (double)limits;
    if (timeout == SHORT_LAUNCH_AND_BUILD && kernels == 1)
        s->build_timeout = MIN(s->build_timeout, 2 * short_limit(fuzzer));
}

struct session *fuzzer_session(struct fuzzer *fuzzer)
{
    if (!fuzzer->session) {
        fuzzer->settings = *fuzzer->target->settings;
        fuzzer->settings.cache_directory = make_temporary_directory();
        fuzzer->session = session_open(fuzzer->device, &fuzzer->settings);
        if (fuzzer->target->screen)
            fuzzer->screen_session = session_open(fuzzer->target->screen, &fuzzer->settings);
    }
    set_limits(fuzzer, 1, FULL_TIMEOUT);
    return fuzzer->session;
}

void fuzzer_reset(struct fuzzer *fuzzer)
{
    if (!fuzzer->session)
        return;
    session_close(fuzzer->session, NULL);
    if (fuzzer->screen_session)
        session_close(fuzzer->screen_session, NULL);
    remove_temporary_directory(fuzzer->settings.cache_directory);
    fuzzer->session = fuzzer->screen_session = NULL;
    fuzzer->load = 0;
}

void fuzzer_close(struct fuzzer *fuzzer)
{
    fuzzer_reset(fuzzer);
    if (fuzzer->earlier)
        fuzzer_reset(fuzzer->earlier);
    free(fuzzer->earlier);
    fuzzer->earlier = NULL;
}

void fuzzer_renew_if_damaged(struct fuzzer *fuzzer)
{
    if (session_may_be_damaged(fuzzer_session(fuzzer)))
        session_renew(fuzzer->session);
}

struct fuzzer *fuzzer_of_earlier_build(struct fuzzer *fuzzer)
{
    struct fuzz_target *target = fuzzer->target->earlier;

    if (!fuzzer->earlier) {
        fuzzer->earlier = allocate(1, sizeof *fuzzer->earlier);
        *fuzzer->earlier = (struct fuzzer){ fuzzer->hunt, target, .device = target->device };
    }
    return fuzzer->earlier;
}

void fuzzer_begin_program(struct fuzzer *fuzzer, size_t kernels)
{
    if (fuzzer->load > LOAD_OF_A_WORKER)
        fuzzer_reset(fuzzer);
    fuzzer->load += LOAD_OF_A_PROGRAM + kernels;
}

/* Returns false if the answer is final. */
static bool passes_screen(struct fuzzer *fuzzer, const struct job *job, struct answer *answer)
{
    struct job screening = *job;

    screening.route = ROUTE_SOURCE;
    *answer = session_run(fuzzer->screen_session,
                          &(struct request){ &screening, .launch_seconds = SCREEN_SECONDS });
    if (!answer->result)
        return false;
    answer->result->route = job->route;
    if (answer->result->status == STATUS_SKIP)
        return false;
    if (answer->result->phase != PHASE_COMPARE) {
        result_set(answer->result, CAUSE_WITHHELD, "it did not end on the device of --screen");
        return false;
    }
    answer_free(answer);
    return true;
}

struct reruns fuzzer_repeat(struct fuzzer *fuzzer, struct request request, size_t kernels,
                            enum timeout timeout, struct rerun how)
{
    const struct test *test = request.job->test;
    struct reruns seen = { 0 };

    /* A launch that is given up counts as a hang. */
    timeout = may_launch(fuzzer->device, true) ? timeout : FULL_TIMEOUT;
    tell_progress(fuzzer->hunt);
    fuzzer_session(fuzzer);
    set_limits(fuzzer, kernels, timeout);
    if (fuzzer->target->screen && !request.job->build_only &&
        !passes_screen(fuzzer, request.job, &seen.last))
        return seen;
    request.launch_seconds = timeout >= SHORT_LAUNCH ? short_limit(fuzzer) : 0;
    request.hung = fuzzer->target->hung;
    seen = run_again(fuzzer->session, request, how);
    const bool hung =
        seen.others & 1U << STATUS_TIMEOUT || (seen.last.result && hung_device(seen.last.result));
    if (hung && has_hung(fuzzer) && !atomic_exchange(&fuzzer->target->given_up, true)) {
        char *source AUTO_FREE = test->provider->show(test);
        notify(fuzzer->hunt->listener, NULL, NOTICE_PROBLEM | NOTICE_LASTING,
               "device %s hung, and is given no more kernels. It ran:\n%s", fuzzer->device->id,
               source);
    }
    return seen;
}

struct answer fuzzer_try(struct fuzzer *fuzzer, const struct generated *kernel, uint64_t seed,
                         enum timeout timeout, unsigned launches)
{
    const struct job job = generated_job(kernel, seed, fuzzer->target->route);

    return fuzzer_repeat(fuzzer, (struct request){ .job = &job }, kernel->batch_size, timeout,
                         (struct rerun){ launches, .is_same = is_any_failure, .until = UNTIL_SAME })
        .last;
}
