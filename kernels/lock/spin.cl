/* The textbook semaphore: spin until the lock is free, and let a reader wait for the first write.
 * OpenCL promises no item progress while another spins, so this may never end on a correct driver.
 * It spins without a bound only where UNBOUNDED says that a hang does no harm. */
#include "items.h"

#define TAKE memory_order_acquire
#define GIVE memory_order_release
#define SPACE global
#include "semaphore.h"

#ifdef UNBOUNDED
#define PATIENT(spins) true
#else
#define PATIENT(spins) (++spins < 20000)
#endif

kernel void spin(global const uint *gifts, global uint *turns, global uint *seen,
                 global record *records, global semaphore *lock)
{
    uint at = SLOT, turn = 0, last_seen = 0, spins = 0;

    while (!turn && PATIENT(spins)) {
        bool locked;
        while (!(locked = TRY_LOCK(lock)) && PATIENT(spins))
            continue;
        if (!locked)
            break;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        if (gifts[at] || ((volatile global record *)records)->writes) {
            last_seen = use_record(records, gifts[at]);
            turn = records->turns;
        }
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        UNLOCK(lock);
    }
    turns[at] = turn;
    seen[at] = last_seen;
}
