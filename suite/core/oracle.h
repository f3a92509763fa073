/* Judges what the device left in each buffer's `got`. */
#ifndef CORE_ORACLE_H
#define CORE_ORACLE_H

#include "suite/core/description.h"
#include "suite/core/result.h"

/* Sets the result's status, message, counts, outcomes and interleaving. Without `poisoned`, outputs
 * started undefined, so elements that the reference leaves alone are not compared. */
void judge(const struct description *d, const char *printed, bool poisoned, struct result *result);

#endif
