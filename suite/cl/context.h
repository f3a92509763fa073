/* A device, opened for work. */
#ifndef CL_CONTEXT_H
#define CL_CONTEXT_H

#include "suite/cl/api.h"
#include "suite/core/device.h"

struct context {
    const struct device *device;
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
};

/* To be closed even if this fails. */
bool context_open(struct context *c, const struct device *device, struct result *result);
void context_close(struct context *c);

#endif
