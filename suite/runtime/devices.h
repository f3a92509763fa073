/* The devices that the loader shows to this process. */
#ifndef RUNTIME_DEVICES_H
#define RUNTIME_DEVICES_H

#include "suite/case/device.h"
#include "suite/runtime/api.h"

/* Sets "platforms" (a count) and "devices" in `listing`. On failure, `result` says why. */
bool list_devices(json_t *listing, struct result *result);
/* The handles of a device that was listed. */
bool find_device(const struct device *device, cl_platform_id *platform, cl_device_id *id,
                 struct result *result);

#endif
