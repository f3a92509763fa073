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

/* ---- build_log.c ---- */
/* Stands in a message for the part of a long log that is left out. */
#define LOG_GAP "\n[...]\n"

/* The line that best says why, from its "error: " on if it has that. It is never a warning, a
 * heading or quoted source. To be freed; NULL if there is none. */
char *reason_in_log(const char *log);
/* The same, for the message of a refused build, whose first line is clcheck's own. */
char *reason_for_refusal(const char *message);
/* Its start, and its reason if that comes later. To be freed. */
char *shortened_log(const char *log);

#endif
