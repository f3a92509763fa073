/* Carries out a plan on several workers at once. It never calls OpenCL. */
#ifndef RUN_SUPERVISOR_H
#define RUN_SUPERVISOR_H

#include "suite/run/plan.h"

/* Called one at a time, from any thread. */
struct listener {
    void (*result)(void *data, const struct unit *unit, const struct result *result);
    /* After the unit's last result, also if the run stops within it. */
    void (*unit_done)(void *data, const struct unit *unit);
    /* About the run as a whole. A `problem` makes the exit status 1. */
    void (*notice)(void *data, const char *message, bool problem);
    void *data;
};

/* Returns whether every case of the plan got its result. */
bool supervise(const struct plan *plan, const struct listener *listener);

#endif
