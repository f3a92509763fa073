/* Runs generated kernels on several workers at once, and reduces those that fail. */
#ifndef RUN_HUNT_H
#define RUN_HUNT_H

#include "suite/run/survey.h"
#include "suite/run/triage.h"

/* How long one finding may be reduced, and how long after the hunt's own time is up. */
#define REDUCTION_SECONDS 600
#define GRACE_SECONDS 120

struct hunt_listener {
    /* These three are called one at a time, from any thread. A result is that of the kernel as it
     * was generated; a failure has the name of its finding. */
    void (*result)(void *data, const struct result *result);
    void (*progress)(void *data, unsigned reductions_under_way);
    void (*notice)(void *data, const char *message, bool problem);
    /* These two are called while others go on: before a failure is reduced, and then if it is a
     * distinct finding. Its result comes last. */
    void (*failing)(void *data, const struct result *result);
    void (*finding)(void *data, struct lane *lane, struct finding *finding, const char *replay);
    void *data;
};

struct hunt {
    const struct settings *settings;
    const struct survey *survey; /* the devices to hunt on */
    const struct device *screen; /* may be NULL */
    uint64_t count;              /* of kernels for each device, over all shards */
    double seconds;
};

/* The seed of a shard's kernel of that index; false if the count has no such kernel. */
bool hunt_seed(const struct hunt *hunt, uint64_t index, uint64_t *seed);
/* Returns false if it was interrupted, or a device had to be given up. */
bool hunt_run(const struct hunt *hunt, const struct hunt_listener *listener);

#endif
