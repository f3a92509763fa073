/* Several cases as one, so that they take one transfer each way and the device works through them
 * without waiting for the host. */
#ifndef RUNTIME_BATCH_H
#define RUNTIME_BATCH_H

#include "suite/case/case.h"
#include "suite/case/device.h"

/* Of all buffers of a batch, with their guard zones. */
#define BATCH_BYTES ((size_t)16 << 20)

/* It is zeroed at first, and owns its members. */
struct case_batch {
    struct test_case **members;
    size_t count, bytes;
};

/* A member only launches kernels on plain buffers, and has the program of the others. */
bool case_batch_admits(const struct case_batch *batch, const struct test_case *c,
                       const struct device *device);
/* Takes the case. */
void case_batch_add(struct case_batch *batch, struct test_case *c, const struct device *device);
/* A case whose run fills `got` in each member. It borrows from them, and is to be freed. */
struct test_case *case_batch_whole(const struct case_batch *batch);
void case_batch_free(struct case_batch *batch);

#endif
