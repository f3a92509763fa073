#include "suite/run/lane.h"

#include "suite/core/files.h"

#define BUILDS_A_WORKER 300

struct link *lane_link(struct lane *lane)
{
    if (!lane->link) {
        lane->settings.cache_directory = make_temporary_directory();
        lane->link = link_open(lane->device, &lane->settings);
        lane->screen_link = lane->screen ? link_open(lane->screen, &lane->settings) : NULL;
    }
    return lane->link;
}

void lane_reset(struct lane *lane)
{
    if (!lane->link)
        return;
    link_close(lane->link, NULL);
    if (lane->screen_link)
        link_close(lane->screen_link, NULL);
    remove_temporary_directory(lane->settings.cache_directory);
    lane->link = lane->screen_link = NULL;
    lane->builds = 0;
}

enum outcome lane_run(struct lane *lane, const struct generated *kernel, uint64_t seed,
                      double launch_seconds, struct result *result)
{
    const struct job job = generated_job(kernel, seed);
    enum outcome outcome;

    lane->tick(lane->data);
    if (++lane->builds > BUILDS_A_WORKER)
        lane_reset(lane);
    lane_link(lane);
    if (lane->screen) {
        outcome = link_run(lane->screen_link, &job, launch_seconds, result);
        if (outcome != OUTCOME_RESULT || result->status == STATUS_SKIP)
            return outcome;
        if (result->phase != PHASE_COMPARE) {
            result_set(result, STATUS_SKIP, "it did not end on the device of --screen");
            return outcome;
        }
        result_free(result);
    }
    if (*lane->hung) {
        *result = job_result(&job);
        result_set(result, STATUS_SKIP, "the device has hung");
        return OUTCOME_RESULT;
    }
    outcome = link_run(lane->link, &job, lane->device->cpu ? launch_seconds : 0, result);
    if (!lane->device->cpu && result->status == STATUS_TIMEOUT && result->phase != PHASE_BUILD) {
        *lane->hung = true;
        lane->hanger = copy_string(kernel->outside.source);
    }
    return outcome;
}
