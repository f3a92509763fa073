/* What the driver said and where it died. The guess at a cause only sorts failures for a reader;
 * the place of a death is also evidence in a second look at a failure. */
#ifndef CASE_LIKELY_CAUSE_H
#define CASE_LIKELY_CAUSE_H

#include "suite/case/result.h"

struct likely_cause {
    uint64_t key; /* equal for failures that seem to share a cause */
    char *words;  /* one line, to be freed */
};

struct likely_cause likely_cause_of(const struct result *failure);
/* A hash of the assertion or the error that the driver gave, without its numbers and paths; 0 if it
 * gave none. The names of the findings of `fuzz` rest on it. */
uint64_t complaint_of(const struct result *result);
/* Whether the process died within malloc or its kin, as it does after its heap was overwritten. */
bool died_in_allocator(const struct result *result);
/* Whether it died in a kernel's own code. */
bool died_in_kernel(const struct result *result);

#endif
