/* How far an earlier run got with one test on one device. A zeroed one has not begun. */
#ifndef PLAN_PROGRESS_H
#define PLAN_PROGRESS_H

#include "suite/base/base.h"

#define MOST_CASES_OF_A_TEST 100000000

struct progress {
    uint8_t *done; /* a bit for each case */
    size_t bytes, count;
    unsigned deaths;  /* unexpected crashes and timeouts */
    bool has_hung;    /* a launch did not end */
    unsigned strikes; /* how often in a row the whole run ended within its next case */
};

static inline bool progress_has(const struct progress *p, size_t index)
{
    return index / 8 < p->bytes && (p->done[index / 8] >> index % 8 & 1);
}

static inline struct progress progress_copy(const struct progress *p)
{
    struct progress copy = *p;

    copy.done = p->bytes ? memcpy(allocate(p->bytes, 1), p->done, p->bytes) : NULL;
    return copy;
}

/* Returns false if it was done already. */
static inline bool progress_mark(struct progress *p, size_t index)
{
    if (progress_has(p, index))
        return false;
    if (index / 8 >= p->bytes) {
        size_t bytes = MAX(2 * p->bytes, index / 8 + 1);
        p->done = reallocate(p->done, bytes, 1);
        memset(p->done + p->bytes, 0, bytes - p->bytes);
        p->bytes = bytes;
    }
    p->done[index / 8] |= (uint8_t)(1U << index % 8);
    p->count++;
    return true;
}

#endif
