/* Makes a failing sequence of host calls as small as it goes. */
#ifndef REDUCE_SEQUENCE_H
#define REDUCE_SEQUENCE_H

#include "suite/reduce/judge.h"

reduce_function reduce_sequence;
/* Without the calls that have it; NULL if none is left. To be freed. */
struct generated *without_calls_that_have(const struct generated *g, enum construct construct);

#endif
