/* Runs generated kernels on several workers at once, and finds the cause of each failure. */
#ifndef FUZZ_HUNT_H
#define FUZZ_HUNT_H

#include "suite/exec/pool.h"
#include "suite/fuzz/draw.h"
#include "suite/fuzz/earlier.h"

#include <pthread.h>

/* The names of failures that make a hunt with --since no less green. */
#define OLD_BUG_PREFIX "fuzz/old-"
#define UNDECIDED_NAME "fuzz/undecided"

/* One device, by one route. */
struct fuzz_target {
    const struct device *device; /* NULL if the hunt leaves it out */
    enum route route;
    const struct settings *settings;
    const struct device *drawn_for; /* it has only what the earlier build has too */
    /* Of --since, or NULL. It has only the members above, `hung`, and the counts of its soundings.
     */
    struct fuzz_target *earlier;
    const struct device *screen; /* if set, a kernel must first end on this device */
    /* The user's findings whose witness fails, and the hunt's own. They explain a failure by what
     * the driver says or by its constructs. */
    struct known_bugs bugs;
    struct known_bugs old_bugs; /* that were reduced */
    struct known_bugs avoided;  /* those two, and the user's whose witness has shown nothing */
    struct known_bugs built_in; /* whose witness fails; they explain only by what the driver says */
    struct known_bugs hints;    /* the built-in ones of any version, which name a likely cause */
    struct progress done;       /* before it was resumed, by each seed's distance from the first */
    uint64_t next;              /* among the shard's kernels */
    atomic_size_t passed[CASE_KINDS], excused[CASE_KINDS], undecided;
    struct construct_tally constructs;
    atomic_size_t drawn, stand_ins;
    atomic_bool given_up;
    atomic_bool slow;  /* a sound kernel has come near the time limit */
    atomic_bool *hung; /* as in a request; all routes of a device share it */
};

struct hunt {
    const struct settings *settings;
    const struct survey *survey; /* the devices to hunt on */
    const struct earlier_build *earlier;
    const struct known_failures *known;
    const struct device *screen; /* may be NULL */
    uint64_t count;              /* of kernels for each device and route, over all shards */
    double seconds;              /* from when the witnesses have run */
    const uint64_t *companions;  /* with a count of 1: the seeds of others in its program */
    size_t companion_count;
    const char *out; /* where each finding gets a directory; may be NULL */

    /* ROUTE_COUNT for each device: zeroed, but for what a resumed hunt has done. */
    struct fuzz_target *targets;
    bool may_have_hung; /* before it was resumed; then only CPUs are given kernels */

    /* The rest is set by hunt_run. */
    const struct listener *listener;
    double began, deadline; /* of the search for new kernels */
    atomic_uint reductions;
    atomic_bool stopping;
    /* It guards what follows, each target's `next`, and the names of findings' directories. */
    pthread_mutex_t lock;
    double seconds_on_old_bugs;
};

/* The seed of a shard's kernel of that index; false if the count has no such kernel. */
bool hunt_seed(const struct hunt *hunt, uint64_t index, uint64_t *seed);
/* The device with only what its earlier build has too. */
const struct device *hunt_draws_for(const struct hunt *hunt, size_t device);
void count_for_target(const struct hunt *hunt, struct fuzz_target *target,
                      const struct result *result);
/* Frees the targets. Returns false if it was interrupted, or a device had to be given up. */
bool hunt_run(struct hunt *hunt, const struct listener *listener);

#endif
