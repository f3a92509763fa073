#include "suite/diagnose/fuzzer.h"

#include "suite/base/files.h"

#define BUILDS_A_WORKER 300

struct session *fuzzer_session(struct fuzzer *fuzzer)
{
    if (!fuzzer->session) {
        fuzzer->settings.cache_directory = make_temporary_directory();
        fuzzer->session = session_open(fuzzer->device, &fuzzer->settings);
        fuzzer->screen_session =
            fuzzer->screen ? session_open(fuzzer->screen, &fuzzer->settings) : NULL;
    }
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
    fuzzer->builds = 0;
}

enum outcome fuzzer_run(struct fuzzer *fuzzer, const struct generated *kernel, uint64_t seed,
                        double launch_seconds, struct result *result)
{
    const struct job job = generated_job(kernel, seed, fuzzer->route);
    enum outcome outcome;

    fuzzer->tick(fuzzer->data);
    if (++fuzzer->builds > BUILDS_A_WORKER)
        fuzzer_reset(fuzzer);
    fuzzer_session(fuzzer);
    if (fuzzer->screen) {
        const struct job screening = generated_job(kernel, seed, ROUTE_SOURCE);
        outcome = session_run(fuzzer->screen_session, &screening, launch_seconds, result);
        result->route = job.route;
        if (outcome != OUTCOME_RESULT || result->status == STATUS_SKIP)
            return outcome;
        if (result->phase != PHASE_COMPARE) {
            result_set(result, CAUSE_WITHHELD, "it did not end on the device of --screen");
            return outcome;
        }
        result_free(result);
    }
    if (*fuzzer->hung) {
        *result = job_result(&job);
        result_set(result, CAUSE_WITHHELD, "the device has hung");
        return OUTCOME_RESULT;
    }
    outcome = session_run(fuzzer->session, &job, fuzzer->device->cpu ? launch_seconds : 0, result);
    if (!fuzzer->device->cpu && result->status == STATUS_TIMEOUT && result->phase != PHASE_BUILD) {
        *fuzzer->hung = true;
        fuzzer->hanger = copy_string(kernel->source);
    }
    return outcome;
}
