/* Carries out a plan on several workers at once. It never calls OpenCL. */
#ifndef RUN_SUPERVISOR_H
#define RUN_SUPERVISOR_H

#include "suite/run/plan.h"

enum {
    NOTICE_PROBLEM = 1, /* it makes the exit status 1 */
    NOTICE_LASTING = 2, /* it follows from a result, so it still holds when the run is resumed */
};

/* Called one at a time, from any thread. */
struct listener {
    /* Before the first case of a unit that reaches the device. */
    void (*start)(void *data, const struct unit *unit);
    void (*result)(void *data, const struct unit *unit, const struct result *result);
    /* After the unit's last result, also if the run stops within it. */
    void (*unit_done)(void *data, const struct unit *unit);
    /* About the run as a whole. */
    void (*notice)(void *data, const char *message, unsigned flags);
    void *data;
};

/* Returns whether every case of the plan got its result. */
bool supervise(const struct plan *plan, const struct listener *listener);

#endif
