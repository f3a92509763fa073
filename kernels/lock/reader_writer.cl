/* A group's lock that one writer or any number of readers may hold, in rounds. Every waiting item
 * tries once a round, and takes back what it did only after a barrier. A writer needs the word to
 * be 0; a reader counts itself in, and holds the lock if no writer was there first. */
#include "items.h"

#define WRITER 0x40000000u

/* An item with a gift above 0 is a writer. `turns` gets the round in which it held the lock,
 * plus 1. */
kernel void reader_writer(global const uint *gifts, global const uint *arrivals, global uint *turns,
                          global uint *seen, global uint *values, uint rounds)
{
    local uint lock, value;
    uint at = SLOT, gift = gifts[at], turn = 0, last_seen = 0;

    if (LOCAL_ID == 0)
        lock = value = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint round = 0; round < rounds; round++) {
        bool waiting = !turn && round >= arrivals[at];
        bool won =
            waiting && (gift ? atomic_cmpxchg(&lock, 0u, WRITER) == 0 : atomic_inc(&lock) < WRITER);
        if (won) {
            turn = round + 1;
            last_seen = value;
            if (gift)
                value = 31 * value + gift;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (waiting && !gift)
            atomic_dec(&lock);
        else if (won)
            atomic_and(&lock, ~WRITER);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    turns[at] = turn;
    seen[at] = last_seen;
    if (LOCAL_ID == 0)
        values[GROUP_ID] = value;
}
