/* Readers and writers of all groups take turns at the same locks, one round a launch. Every waiting
 * item tries once. The winner keeps the lock until its launch ends, and another launch frees it, so
 * the order of the launches is what orders the uses of a record. */
#include "items.h"

#define TAKE memory_order_relaxed
#define GIVE memory_order_relaxed
#define SCOPE memory_scope_device
#define SPACE global
#include "semaphore.h"

kernel void set_up(global semaphore *semaphores, uint locks)
{
    for (uint k = SLOT; k < locks; k += ALL_ITEMS)
        SET_UP(&semaphores[k]);
}

kernel void one_round(global const uint *gifts, global uint *arrivals, global const uint *wanted,
                      global uint *log, global uint *holds, global uint *seen,
                      global record *records, uint locks, uint rounds, uint retry,
                      global semaphore *semaphores, uint round)
{
    uint at = SLOT, mine = wanted[at], unlocked;

    if (round == 0)
        holds[at] = seen[at] = 0;
    if (round >= arrivals[at] && TRY_LOCK(&semaphores[mine])) {
        seen[at] = use_record(&records[mine], gifts[at]);
        log[mine * rounds + round] = at + 1;
        holds[at]++;
        arrivals[at] = retry && !gifts[at] && seen[at] == NOT_WRITTEN ? round + retry : rounds;
    }
}

kernel void unlock(global semaphore *semaphores, uint locks)
{
    for (uint k = SLOT; k < locks; k += ALL_ITEMS)
        UNLOCK(&semaphores[k]);
}
