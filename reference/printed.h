/* What kernels printed, against the lines that they should have. */
#ifndef REFERENCE_PRINTED_H
#define REFERENCE_PRINTED_H

#include "reference/checker.h"

/* Each of `lines` was printed as often as it stands there, in any order. A driver may print too, so
 * a line counts only if its first word begins one of them. If none does, that is only noted: the
 * stream is the driver's choice. */
bool check_lines(struct evidence *e, const char *lines);

#endif
