/* Runs generated kernels on one device. Drivers keep memory and files for each program that they
 * build, so a lane has a kernel cache of its own, and replaces that and its worker now and then. */
#ifndef RUN_LANE_H
#define RUN_LANE_H

#include "suite/gen/generated.h"
#include "suite/run/link.h"

struct lane {
    const struct device *device;
    const struct device *screen; /* if set, a kernel must first end on this device */
    struct settings settings;
    struct link *link, *screen_link; /* NULL until they are needed */
    void (*tick)(void *data);        /* called before each kernel */
    void *data;
    unsigned builds;
    bool hung; /* a device that is not a CPU did not end a launch, and is given nothing more */
};

/* As link_run. */
enum outcome lane_run(struct lane *lane, const struct generated *kernel, uint64_t seed,
                      double launch_seconds, struct result *result);
struct link *lane_link(struct lane *lane);
/* Releases all that the lane holds. It can be used again. */
void lane_reset(struct lane *lane);

#endif
