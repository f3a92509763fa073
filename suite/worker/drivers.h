/* Finds this machine's drivers, and has a worker for each list its devices. */
#ifndef WORKER_DRIVERS_H
#define WORKER_DRIVERS_H

#include "suite/base/json.h"

/* The request has the "icds" of --icd, or none for the installed drivers, a "wrapper" and a
 * "timeout". The answer's "drivers" each have a "library" and the "origin" that named it, unless
 * they are left to the loader; the worker's `ready` message or a "problem"; and its "output". */
json_t *answer_drivers(const json_t *request);

#endif
