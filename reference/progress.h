/* The checker for sub-groups that wait for each other. */
#ifndef REFERENCE_PROGRESS_H
#define REFERENCE_PROGRESS_H

#include "reference/checker.h"

/* Every item reports 1; or 0, for a bounded wait that ran out, which is only noted. */
bool check_progress(struct evidence *e);

#endif
