/* Readers and writers take turns at a group's locks, in rounds. In each round every waiting item
 * tries once, so nobody waits for another's progress. Barriers, and not the lock, order one
 * holder's use of a record before the next one's: the winner unlocks only after a barrier. */
#include "items.h"

#define TAKE memory_order_relaxed
#define GIVE memory_order_relaxed
#ifdef IN_LOCAL
#define SPACE local
#define FENCE CLK_LOCAL_MEM_FENCE
#else
#define SPACE global
#define FENCE CLK_GLOBAL_MEM_FENCE
#endif
#include "semaphore.h"

/* An item waits for lock `wanted` from round `arrival` on. With `retry`, a reader that came before
 * the first write comes back that many rounds later. */
kernel void in_rounds(global const uint *gifts, global const uint *arrivals,
                      global const uint *wanted, global uint *log, global uint *holds,
                      global uint *seen, global record *records, uint locks, uint rounds,
                      uint retry, SPACE semaphore *semaphores, SPACE record *guarded)
{
    uint l = LOCAL_ID, at = SLOT, first = GROUP_ID * locks;
    uint arrival = arrivals[at], mine = wanted[at], held = 0, last_seen = 0, unlocked;

#ifndef IN_LOCAL
    semaphores += first;
    guarded += first;
#endif
    for (uint k = l; k < locks; k += GROUP_ITEMS) {
        SET_UP(&semaphores[k]);
        guarded[k] = (record){ 0, 0, 0 };
    }
    barrier(FENCE);

    for (uint round = 0; round < rounds; round++) {
        bool won = round >= arrival && TRY_LOCK(&semaphores[mine]);
        if (won) {
            last_seen = use_record(&guarded[mine], gifts[at]);
            log[(first + mine) * rounds + round] = at + 1;
            held++;
            arrival = retry && !gifts[at] && last_seen == NOT_WRITTEN ? round + retry : rounds;
#ifdef PRINT
            printf("clcheck: round %u: item %u gave %u and saw %u\n", round, at, gifts[at],
                   last_seen);
#endif
        }
        barrier(FENCE);
        if (won)
            UNLOCK(&semaphores[mine]);
        barrier(FENCE);
    }

    holds[at] = held;
    seen[at] = last_seen;
    for (uint k = l; k < locks; k += GROUP_ITEMS)
        records[first + k] = guarded[k];
}
