/* The buffers of a case on the device. Each has a guard zone on both sides, unless its kind is a
 * whole buffer. */
#ifndef RUNTIME_MEMORY_H
#define RUNTIME_MEMORY_H

#include "suite/runtime/context.h"

struct block;

struct placement {
    struct block *block;
    size_t offset;
    struct variable inner; /* the sub-buffer that a kernel sees, unless it is shared memory */
};

struct memory {
    const struct caller *c;
    struct context *context;
    struct test_case *tc;
    struct placement *placements; /* one for each buffer */
    struct block *blocks;
    size_t block_count, guard;
};

/* Allocates and fills them. It is to be released whatever happens. */
struct memory memory_create(const struct caller *c, struct context *context, struct test_case *tc);
/* The cl_mem of a buffer; or if it is no object, a pointer this far into it. */
const struct variable *memory_object(const struct memory *m, size_t buffer);
struct operand memory_pointer(const struct memory *m, size_t buffer, size_t offset);
void memory_create_part(const struct memory *m, size_t buffer, size_t offset, size_t bytes,
                        struct variable *made);
/* Fills each buffer's `got`, and looks at the guard zones. */
void memory_read(struct memory *m);
void memory_release(struct memory *m);

#endif
