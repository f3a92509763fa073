/* Litmus tests, very many instances a launch. Each instance has locations of its own, so instances
 * do not race with each other, and the memory model has found no race within one. Where one item
 * plays several threads, or a barrier holds more threads than the test says, that only adds order.
 *
 * `cells` and `words` are one buffer. Within a launch, each word of it is reached by only one. A
 * bit of `weakened` takes the orders and fences out of a thread: that is a twin of the test. */
#include "kernels/litmus/plan.h"
#include "stress.h"

#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define PARAMETERS                                                                                 \
    global const struct litmus_plan *restrict plans, global const int *locations,                  \
        global atomic_int *cells, global int *words, global seen_value *seen, global uint *met,    \
        global atomic_uint *noise, uint number, uint weakened, uint first

/* `locations` has two numbers for each: its initial value, and its row of `seen` or else -1. */
#define INITIAL(location) locations[2 * (location)]
#define ROW_OF(location) locations[2 * (location) + 1]
#define REPORT(row, instance, value) seen[first + (row)*p->instances + (instance)] = AS_SEEN(value)

kernel void prepare(PARAMETERS)
{
    global const struct litmus_plan *p = &plans[number];

    for (uint i = SLOT; i < FIRST_CELL; i += ALL_ITEMS)
        words[i] = 0;
    for (uint i = SLOT; i < p->instances; i += ALL_ITEMS)
        for (uint location = 0; location < p->locations; location++)
            words[CELL(p, location, i)] = INITIAL(location);
}

kernel void gather(PARAMETERS)
{
    global const struct litmus_plan *p = &plans[number];

    for (uint i = SLOT; i < p->instances; i += ALL_ITEMS)
        for (uint location = 0; location < p->locations; location++)
            if (ROW_OF(location) >= 0)
                REPORT(ROW_OF(location), i, words[CELL(p, location, i)]);
}

#define FIXED_SEAT (GROUP_ID * p->shuffle % p->groups)

/* With patience only the first item of a group plays. */
uint take_seat(global const struct litmus_plan *p, global atomic_int *cells)
{
    if (!p->patience)
        return FIXED_SEAT;
    if (LOCAL_ID > 0)
        return p->groups;
    return atomic_fetch_add_explicit(&cells[MOST_PACED_SEATS * PACE_STRIDE], 1,
                                     memory_order_relaxed, WIDEST);
}

/* Returns whether it had to wait, and the next seat came. The two then run at the same time. */
bool keep_pace(global const struct litmus_plan *p, global atomic_int *cells, uint team, uint part,
               uint visit, private uint *patience)
{
    global atomic_int *own = &cells[(team * p->seats + part) * PACE_STRIDE],
                      *next = &cells[(team * p->seats + (part + 1) % p->seats) * PACE_STRIDE];
    uint before = *patience;

    if (!p->patience || visit % p->pace)
        return false;
    atomic_store_explicit(own, (int)visit + 1, memory_order_relaxed, WIDEST);
    while (*patience && atomic_load_explicit(next, memory_order_relaxed, WIDEST) <= (int)visit)
        --*patience;
    /* The one that came last is ahead by the time that the news takes. */
    for (uint delay = *patience == before ? visit / p->pace % 64 * 8 : 0; delay > 0; delay--)
        atomic_load_explicit(own, memory_order_relaxed, WIDEST);
    return *patience && *patience < before;
}

/* Among its team's instances, that which this item plays as the given thread of its part. The
 * lanes form rings of `ring`, which an instance does not leave. */
uint instance_in_team(global const struct litmus_plan *p, uint visit, uint lane, uint ring,
                      uint member)
{
    uint base = lane - lane % ring, size = min(ring, p->lanes - base);

    return visit * p->lanes + base + (lane - base + size - member * p->block % size) % size;
}
