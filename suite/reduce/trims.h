/* What C-Vise cannot make smaller, since it sees only the source: the launch, its arguments and its
 * buffers. Also two large cuts of the source that save it much time. */
#ifndef REDUCE_TRIMS_H
#define REDUCE_TRIMS_H

#include "suite/case/view.h"

/* The cases have one unit of source, and all their buffers are open outputs. */
struct trimmer {
    const struct test_case *const *best;
    /* Takes a view of the best case, and makes it the best if it still counts. */
    bool (*attempt)(void *data, struct test_case *candidate);
    void *data;
};

static inline const char *source_of(const struct test_case *c)
{
    return c->programs->units->source;
}

/* Takes the source. */
struct test_case *case_with_source(const struct test_case *c, char *source);

void trim_shape(struct trimmer *t);
/* Expands the macros as the device would, and drops what the launched kernels do not reach. */
void trim_source(const struct trimmer *t, const struct device *device);
void trim_parameters(const struct trimmer *t);
void trim_buffers(const struct trimmer *t);

#endif
