/* The outcomes of litmus tests: the two values that each instance loaded. */
#ifndef REFERENCE_LITMUS_H
#define REFERENCE_LITMUS_H

#include "reference/checker.h"

enum litmus { MESSAGE_PASSING, STORE_BUFFERING, LOAD_BUFFERING, READ_COHERENCE, WRITE_COHERENCE };

/* By the atomics' own orders, or by fences between relaxed ones. */
enum strength { RELAXED, ACQUIRE_RELEASE, SEQUENTIAL };

/* No instance has an outcome that is forbidden for the facts "litmus" and "strength". */
bool check_litmus(struct evidence *e);

#endif
