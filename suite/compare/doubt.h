/* Whose bug it is: a user's kernel that fails runs on Oclgrind, with its checks. */
#ifndef COMPARE_DOUBT_H
#define COMPARE_DOUBT_H

#include "suite/compare/oclgrind.h"

/* Sets the `doubt` or the `checked` of a failure that the kernel has a part in, or of a case whose
 * outputs vary. */
void cast_doubt(struct oclgrind *o, const struct device *tested, const struct job *job,
                struct result *failure);

#endif
