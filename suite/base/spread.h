/* Puts this process's threads on different processors for a while. On a busy machine the scheduler
 * may otherwise keep them all on the one that is free, where they never run at the same time.
 * Only Linux is asked to. A reproducer that needs this holds a copy, so it uses only the C library.
 */
#ifndef BASE_SPREAD_H
#define BASE_SPREAD_H

#include <stdint.h>

struct spread;

/* Holds each thread to one of the processors that it may use, chosen by the seed. */
struct spread *spread_threads(uint64_t seed);
/* Gives each its processors back. It takes NULL too. */
void unspread_threads(struct spread *spread);

#endif
