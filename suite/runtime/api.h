/* The OpenCL API, and the names of its errors. Only this directory calls it. */
#ifndef RUNTIME_API_H
#define RUNTIME_API_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include "suite/result/result.h"

/* True for CL_SUCCESS. Otherwise makes the result an error that names `call`, unless it already has
 * a cause. */
bool cl_ok(cl_int code, const char *call, struct result *result);
bool lacks_memory(cl_int code, const char *call);
const char *cl_error_name(cl_int code);

/* ---- devices.c ---- */
/* Sets "platforms" (a count) and "devices" in `listing`. On failure, `result` says why. */
bool list_devices(json_t *listing, struct result *result);
/* The handles of a device that was listed. */
bool find_device(const struct device *device, cl_platform_id *platform, cl_device_id *id,
                 struct result *result);

#endif
