/* What the driver said and where it died. The guess at a cause only sorts failures for a reader;
 * the place of a death is also evidence in a second look at a failure. */
#ifndef RESULT_LIKELY_CAUSE_H
#define RESULT_LIKELY_CAUSE_H

#include "suite/result/result.h"

struct likely_cause {
    uint64_t key; /* equal for failures that seem to share a cause */
    char *words;  /* one line, to be freed */
};

/* How the driver itself failed, in words that stay the same from kernel to kernel and from build to
 * build. Files of known failures hold them. */
struct symptom {
    char *words;  /* to be freed; NULL where the kernel's own code went wrong */
    bool telling; /* they name one place in the driver */
};

struct symptom symptom_of(const struct result *failure);
struct likely_cause likely_cause_of(const struct result *failure);
/* Whether the process died within malloc or its kin, as it does after its heap was overwritten. */
bool died_in_allocator(const struct result *result);
/* Whether it died in a kernel's own code. */
bool died_in_kernel(const struct result *result);

#endif
