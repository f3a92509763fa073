#include "suite/fuzz/fuzzer.h"

#include "suite/base/files.h"

/* In kernels. A program counts as some more. */
#define LOAD_OF_A_WORKER 900
#define LOAD_OF_A_PROGRAM 2
/* For which a build gets the time limit once more. */
#define KERNELS_A_LIMIT 4
#define LONG_TIMEOUT_FACTOR 5
/* For kernels of the device of --screen, which are only to be seen to end. */
#define SCREEN_SECONDS 10.0

static double short_limit(const struct fuzzer *fuzzer)
{
    return HANG_SECONDS * MAX(fuzzer->given->timeout / FUZZ_TIMEOUT, 1);
}

static void set_limits(struct fuzzer *fuzzer, size_t batch, enum timeout timeout)
{
    const double least = timeout == SHORT_LAUNCH_AND_BUILD ? 0 : FUZZ_TIMEOUT;
    const size_t times = timeout == LONG_TIMEOUT ? LONG_TIMEOUT_FACTOR : 1,
                 limits = times + batch / KERNELS_A_LIMIT;

    fuzzer->settings.timeout = limit_of_at_least(fuzzer->given->timeout, least) * (double)times;
    fuzzer->settings.build_timeout =
        limit_of_at_least(fuzzer->given->build_timeout, least) * (double)limits;
    if (timeout == SHORT_LAUNCH_AND_BUILD && batch == 1 &&
        fuzzer->settings.build_timeout > 2 * short_limit(fuzzer))
        fuzzer->settings.build_timeout = 2 * short_limit(fuzzer);
}

struct session *fuzzer_session(struct fuzzer *fuzzer)
{
    if (!fuzzer->session) {
        fuzzer->settings = *fuzzer->given;
        fuzzer->settings.cache_directory = make_temporary_directory();
        fuzzer->session = session_open(fuzzer->device, &fuzzer->settings);
        fuzzer->screen_session =
            fuzzer->screen ? session_open(fuzzer->screen, &fuzzer->settings) : NULL;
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

struct reruns fuzzer_repeat(struct fuzzer *fuzzer, struct request request, size_t batch,
                            enum timeout timeout, struct rerun how)
{
    const struct test *test = request.job->test;
    struct reruns seen = { 0 };

    /* A launch that is given up counts as a hang. */
    timeout = may_launch(fuzzer->device, true) ? timeout : FULL_TIMEOUT;
    fuzzer->tick(fuzzer->data);
    fuzzer_session(fuzzer);
    set_limits(fuzzer, batch, timeout);
    if (fuzzer->screen && !request.job->build_only &&
        !passes_screen(fuzzer, request.job, &seen.last))
        return seen;
    request.launch_seconds = timeout >= SHORT_LAUNCH ? short_limit(fuzzer) : 0;
    request.hung = fuzzer->hung;
    seen = run_again(fuzzer->session, request, how);
    if (*fuzzer->hung &&
        (seen.others & 1U << STATUS_TIMEOUT || (seen.last.result && hung_device(seen.last.result))))
        fuzzer->hanger = test->provider->show(test);
    return seen;
}

struct answer fuzzer_run(struct fuzzer *fuzzer, const struct job *job, size_t batch,
                         enum timeout timeout)
{
    const struct rerun once = { .tries = 1, .is_same = is_any_failure };

    return fuzzer_repeat(fuzzer, (struct request){ .job = job }, batch, timeout, once).last;
}

struct answer fuzzer_try(struct fuzzer *fuzzer, const struct generated *kernel, uint64_t seed,
                         enum timeout timeout)
{
    const struct job job = generated_job(kernel, seed, fuzzer->route);

    return fuzzer_run(fuzzer, &job, kernel->company, timeout);
}
