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
    cl_mem *retired;
    size_t retired_count;
};

/* To be closed even if this fails. */
bool context_open(struct context *c, const struct device *device, struct result *result);
/* Releases the buffer much later. Oclgrind gives a new buffer the address of a released one, and
 * with it that one's record of what is initialised. */
void context_retire(struct context *c, cl_mem buffer);
void context_close(struct context *c);

#endif
