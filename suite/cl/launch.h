/* Runs one description once: buffers with guard zones, the launches, and the reading back. */
#ifndef CL_LAUNCH_H
#define CL_LAUNCH_H

#include "suite/cl/executor.h"
#include "suite/cl/programs.h"

/* Fills each buffer's `got`, or returns false with `result` saying why not. Without `guarded`,
 * there are no guard zones and outputs start undefined. */
bool launch_all(struct context *c, const struct program *program, struct description *d,
                bool guarded, const struct observer *observer, struct result *result);

#endif
