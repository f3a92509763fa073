/* Runs generated kernels on one device. Drivers keep memory and files for each program that they
 * build, so a lane has a kernel cache of its own, and replaces that and its worker now and then. */
#ifndef RUN_LANE_H
#define RUN_LANE_H

#include "suite/gen/generated.h"
#include "suite/run/link.h"

#include <stdatomic.h>

struct lane {
    const struct device *device;
    const struct device *screen; /* if set, a kernel must first end on this device */
    struct settings settings;
    struct link *link, *screen_link; /* NULL until they are needed */
    void (*tick)(void *data);        /* called before each kernel */
    void *data;
    unsigned builds;
    /* Shared by all lanes of a device that is not a CPU: a launch did not end, so it gets no more.
     */
    atomic_bool *hung;
    char *hanger; /* the source of the kernel that did that in this lane, until it is taken */
};

/* As link_run. On a device that has hung, the case is skipped. */
enum outcome lane_run(struct lane *lane, const struct generated *kernel, uint64_t seed,
                      double launch_seconds, struct result *result);
struct link *lane_link(struct lane *lane);
/* Releases all that the lane holds. It can be used again. */
void lane_reset(struct lane *lane);

#endif
