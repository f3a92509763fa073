/* Carries out a plan on several workers at once. It never calls OpenCL. */
#ifndef EXEC_SUPERVISOR_H
#define EXEC_SUPERVISOR_H

#include "suite/exec/pool.h"
#include "suite/plan/settings.h"

/* Returns whether every case of the plan got its result. */
bool supervise(const struct plan *plan, const struct settings *settings,
               const struct listener *listener);

#endif
