/* What the parts of the runtime share: a device, opened for work. */
#ifndef RUNTIME_CONTEXT_H
#define RUNTIME_CONTEXT_H

#include "suite/runtime/call.h"
#include "suite/runtime/runtime.h"

struct context {
    const struct device *device;
    struct runtime_hooks hooks;
    struct variable platform, id, context, queue;
    struct variable batch_buffer; /* from the first batch on */
    struct variable *retired;
    size_t retired_count;
};

void create_context(const struct caller *c, const struct context *context, struct variable *made);
void create_queue(const struct caller *c, const struct context *context, bool out_of_order,
                  struct variable *made);
/* Releases the buffer much later. Oclgrind gives a new buffer the address of a released one, and
 * with it that one's record of what is initialised. */
void retire(const struct caller *c, struct context *context, struct variable *buffer);
void release_retired(const struct caller *c, struct context *context);
void announce_phase(const struct context *context, struct result *result, enum phase phase);

#endif
