/* Runs generated kernels on several workers at once, and reduces those that fail. */
#ifndef DIAGNOSE_HUNT_H
#define DIAGNOSE_HUNT_H

#include "suite/diagnose/finding.h"
#include "suite/exec/survey.h"

/* How long one finding may be reduced, and how long after the hunt's own time is up. */
#define REDUCTION_SECONDS 600
#define GRACE_SECONDS 120

/* Called from any thread, also at the same time. */
struct hunt_listener {
    /* Of the kernel as it was generated; a failure has the name of its finding, and comes last. */
    void (*result)(void *data, const struct result *result);
    void (*progress)(void *data, unsigned reductions_under_way);
    void (*notice)(void *data, const char *message, bool problem);
    /* Before a failure is reduced, and then if it is a distinct finding. `directory` has its files,
     * or is NULL. */
    void (*failing)(void *data, const struct result *result);
    void (*finding)(void *data, const struct device *device, const struct finding *finding,
                    const char *directory, enum proof proof);
    void *data;
};

struct hunt {
    const struct settings *settings;
    const struct survey *survey; /* the devices to hunt on */
    const struct device *screen; /* may be NULL */
    uint64_t count;              /* of kernels for each device and route, over all shards */
    double seconds;
    const char *out; /* where each finding gets a directory; may be NULL */
};

/* The seed of a shard's kernel of that index; false if the count has no such kernel. */
bool hunt_seed(const struct hunt *hunt, uint64_t index, uint64_t *seed);
/* Returns false if it was interrupted, or a device had to be given up. */
bool hunt_run(const struct hunt *hunt, const struct hunt_listener *listener);

#endif
