/* What only sub-groups have. Every lane that a call reads from is within the sub-group and takes
 * part in the call. */
#include "group/collectives.h"

#ifndef BY_TEAM
#define BY_TEAM 0
#endif

TEAM_KERNEL void mapping(PARAMETERS)
{
    BEGIN;
    OUT(0) = in[at];
}

/* A group of the enqueued size has the enqueued number of sub-groups. */
TEAM_KERNEL void enqueued_count(PARAMETERS)
{
    BEGIN;
    bool full = GROUP_ITEMS == FULL_SIZE(0) * FULL_SIZE(1) * FULL_SIZE(2);
    OUT(0) = in[at] + (full && get_enqueued_num_sub_groups() != get_num_sub_groups());
}

/* Each sub-group claims its own part of `s`. With BY_TEAM as 1, their loops differ in length. */
TEAM_KERNEL void exchange(PARAMETERS)
{
    BEGIN;
    local uint used;
    uint start = 0;

    if (LOCAL_ID == 0)
        used = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LANE == 0)
        start = atomic_add(&used, TEAM_SIZE);
    local T *own = s + BROADCAST(start, 0);
    T x = in[at];
    for (uint i = 0; i < (a + TEAM_ID * BY_TEAM) % 4; i++) {
        own[LANE] = x;
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        x = 3 * x + own[TEAM_SIZE - 1 - LANE];
        sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
    }
    OUT(0) = x;
}

TEAM_KERNEL void shuffles(PARAMETERS)
{
    BEGIN;
    uint from = picks[at] % TEAM_SIZE;
    OUT(0) = sub_group_shuffle(in[at], from);
    OUT(1) = sub_group_shuffle_xor(in[at], from ^ LANE);
}

TEAM_KERNEL void shifts(PARAMETERS)
{
    BEGIN;
    OUT(0) = sub_group_shuffle_up(in[at], picks[at] % (LANE + 1));
    OUT(1) = sub_group_shuffle_down(in[at], picks[at] % (TEAM_SIZE - LANE));
}

TEAM_KERNEL void rotations(PARAMETERS)
{
    BEGIN;
    uint largest = get_max_sub_group_size();
    T far = sub_group_rotate(in[at], (int)a), near = 0;

    if (largest >= 4)
        near = sub_group_clustered_rotate(in[at], (int)a, 4);
    OUT(0) = (LANE + a) % largest < TEAM_SIZE ? far : 0;
    OUT(1) = LANE / 4 * 4 + (LANE + a) % 4 < TEAM_SIZE ? near : 0;
}

/* Only the last lane of each vector has the value. */
TEAM_KERNEL void vector_broadcast(PARAMETERS)
{
    BEGIN;
    JOIN(T, 3) three = 0;
    JOIN(T, 16) sixteen = 0;

    three.z = sixteen.sf = in[at];
    OUT(0) = sub_group_broadcast(three, a % TEAM_SIZE).z;
    OUT(1) = sub_group_broadcast(sixteen, TEAM_SIZE - 1).sf;
}
