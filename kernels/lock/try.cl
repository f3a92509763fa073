/* Readers and writers try a lock a bounded number of times. Acquire and release order one holder's
 * use of the record before the next one's, in the lock's own address space. Nobody needs to
 * succeed. */
#include "stress.h"

#define TAKE memory_order_acquire
#define GIVE memory_order_release
#ifdef IN_LOCAL
#define SPACE local
#define FENCE CLK_LOCAL_MEM_FENCE
#else
#define SPACE global
#define FENCE CLK_GLOBAL_MEM_FENCE
#endif
#include "semaphore.h"

/* A holder's turn is its place in the order of holders, from 1; it stays 0 for the others. */
kernel void within_group(global const uint *gifts, global uint *turns, global uint *seen,
                         global record *records, uint tries, SPACE semaphore *lock,
                         SPACE record *guarded)
{
    uint at = SLOT, turn = 0, last_seen = 0, unlocked;

#ifndef IN_LOCAL
    lock += GROUP_ID;
    guarded += GROUP_ID;
#endif
    if (LOCAL_ID == 0) {
        SET_UP(lock);
        *guarded = (record){ 0, 0, 0 };
    }
    barrier(FENCE);

    for (uint i = 0; i < tries; i++) {
        if (!turn && TRY_LOCK(lock)) {
            last_seen = use_record(guarded, gifts[at]);
            turn = guarded->turns;
            UNLOCK(lock);
        }
    }
    turns[at] = turn;
    seen[at] = last_seen;

    barrier(FENCE);
    if (LOCAL_ID == 0)
        records[GROUP_ID] = *guarded;
}

kernel void set_up(global semaphore *lock)
{
    if (SLOT == 0)
        SET_UP(lock);
}

/* Every item of the device has `visits` chances to hold the one lock. */
kernel void across_groups(global const uint *gifts, global uint *turns, global uint *seen,
                          global record *records, uint tries, uint visits, global semaphore *lock,
                          STRESS_PARAMETERS)
{
    if (!WORKS_UNDER_STRESS)
        return;
    for (uint at = SLOT * visits; at < (SLOT + 1) * visits; at++) {
        uint turn = 0, last_seen = 0, unlocked;
        for (uint i = 0; i < tries && !turn; i++) {
            if (TRY_LOCK(lock)) {
                last_seen = use_record(records, gifts[at]);
                turn = records->turns;
                UNLOCK(lock);
            }
        }
        turns[at] = turn;
        seen[at] = last_seen;
    }
}
