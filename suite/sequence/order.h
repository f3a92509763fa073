/* Makes each call of a sequence follow the earlier ones that it depends on, and no others. So every
 * part of a valid sequence is free of races too. */
#ifndef SEQUENCE_ORDER_H
#define SEQUENCE_ORDER_H

#include "reference/sequence.h"
#include "suite/case/clcheck.h"

/* A bit for each call. */
typedef uint64_t call_set;

/* It starts zeroed, but for its first two members. */
struct order {
    struct trial *t;
    const struct sequence *s;
    size_t queues[QUEUE_COUNT];    /* in the case; 0 until one is needed, and for the first */
    call_set implied[QUEUE_COUNT]; /* what a queue's next command follows by itself */
    call_set issued[QUEUE_COUNT];  /* what is over when the queue is */
    call_set over;                 /* as the host has seen */
    call_set with_earlier[MOST_CALLS];
    size_t steps[MOST_CALLS];
    size_t waits[MOST_CALLS + 1], wait_count; /* of the call that is being made */
    size_t gate, opens_at;                    /* a step, and a call; the second is 0 with no gate */
};

/* The step of the call comes between these two. */
void order_before(struct order *o, size_t call);
void order_after(struct order *o, size_t call);

#endif
