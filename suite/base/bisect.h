/* Finds the few items of a list that a failure needs. */
#ifndef BASE_BISECT_H
#define BASE_BISECT_H

#include "suite/base/base.h"

/* Some items of a list of fewer than 64, a bit for each. */
typedef uint64_t subset;
#define FIRST_ITEMS(count) ((UINT64_C(1) << (count)) - 1)

/* Drops ever shorter runs of the items for as long as the rest still fails, and returns what is
 * left. It never tries the empty set. A signal or the deadline ends it early. */
subset bisect(subset items, bool (*still_fails)(subset rest, void *data), void *data,
              double deadline);

#endif
