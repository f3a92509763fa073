/* The devices that the loader shows to this process. */
#ifndef CL_DEVICES_H
#define CL_DEVICES_H

#include "suite/core/device.h"

/* Sets "platforms" (a count) and "devices" in `listing`. On failure, `result` says why. */
bool list_devices(json_t *listing, struct result *result);

#endif
