/* Runs generated kernels on several workers at once, and finds the cause of each failure. */
#ifndef FUZZ_HUNT_H
#define FUZZ_HUNT_H

#include "suite/exec/supervisor.h"
#include "suite/exec/survey.h"
#include "suite/fuzz/finding.h"

/* How long one finding may be reduced, and how long after the hunt's own time is up. */
#define REDUCTION_SECONDS 600
#define GRACE_SECONDS 120

/* Called from any thread, also at the same time. */
struct hunt_listener {
    /* Of the kernel as it was generated; a failure has the name of its finding, and comes last. */
    void (*result)(void *data, const struct result *result);
    /* `seconds` have been hunted by this process. */
    void (*progress)(void *data, double seconds, unsigned reductions_under_way);
    void (*notice)(void *data, const char *message, unsigned flags);
    /* Takes a line as entry_to_json gives it. */
    void (*entry)(void *data, const struct device *device, json_t *line);
    /* Before a failure is reduced, and then if it is a new finding. `directory` has its files, or
     * is NULL. */
    void (*failing)(void *data, const struct result *result);
    void (*finding)(void *data, const struct device *device, const struct finding *finding,
                    const struct finding_entry *entry, const char *directory, enum proof proof);
    void *data;
};

/* What a hunt that is resumed has done on one device by one route. */
struct hunt_past {
    struct progress done; /* by the distance of each seed from the first */
    struct finding_entry *entries;
    size_t entry_count;
    size_t passed, excused; /* kernels; the second by a known finding */
};

struct hunt {
    const struct settings *settings;
    const struct survey *survey; /* the devices to hunt on */
    const struct known_failures *known;
    const struct device *screen; /* may be NULL */
    uint64_t count;              /* of kernels for each device and route, over all shards */
    double seconds;              /* from when the witnesses have run */
    const uint64_t *companions;  /* with a count of 1: the seeds of others in its program */
    size_t companion_count;
    const char *out;                       /* where each finding gets a directory; may be NULL */
    struct hunt_past (*past)[ROUTE_COUNT]; /* for each device */
    bool may_have_hung;                    /* in that past; then only CPUs are given kernels */
};

/* The seed of a shard's kernel of that index; false if the count has no such kernel. */
bool hunt_seed(const struct hunt *hunt, uint64_t index, uint64_t *seed);
/* The seed's kernel, or a stand-in that has not all that a known bug needs. The list
 * may be NULL. */
struct seeded_kernel hunt_draw(struct known_bugs *bugs, const struct device *device, uint64_t seed);
/* Returns false if it was interrupted, or a device had to be given up. */
bool hunt_run(const struct hunt *hunt, const struct hunt_listener *listener);

#endif
