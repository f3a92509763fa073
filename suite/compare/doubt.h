/* Whose bug it is: a user's kernel that fails runs on Oclgrind, with its checks. */
#ifndef COMPARE_DOUBT_H
#define COMPARE_DOUBT_H

#include "suite/compare/oclgrind.h"

/* A zeroed one has checked nothing. */
struct doubter {
    struct oclgrind *oclgrind;
    json_t *seconds; /* spent on each kernel */
};

/* Sets the `doubt` or the `checked` of a failure that the kernel has a part in, or of a case whose
 * outputs vary. */
void cast_doubt(struct doubter *d, const struct settings *settings, const struct device *device,
                const struct job *job, struct result *failure);
void doubter_close(struct doubter *d);

#endif
