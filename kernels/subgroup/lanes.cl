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

/* A ballot has room for 128 lanes, so the groups are no larger. */
TEAM_KERNEL void ballot(PARAMETERS)
{
    BEGIN;
    uint4 votes = sub_group_ballot(picks[at] % 2 * 256);
    OUT(0) = votes.x, OUT(1) = votes.y, OUT(2) = votes.z, OUT(3) = votes.w;
}

TEAM_KERNEL void ballot_queries(PARAMETERS)
{
    BEGIN;
    uint4 votes = sub_group_ballot(picks[at] % 2 || LANE == a % TEAM_SIZE);
    OUT(0) = sub_group_ballot_bit_count(votes);
    OUT(1) = sub_group_ballot_inclusive_scan(votes);
    OUT(2) = sub_group_ballot_exclusive_scan(votes);
    OUT(3) = sub_group_ballot_find_lsb(votes);
    OUT(4) = sub_group_ballot_find_msb(votes);
    OUT(5) = sub_group_inverse_ballot(votes) != 0;
    OUT(6) = sub_group_ballot_bit_extract(votes, TEAM_SIZE - 1 - LANE) != 0;
    OUT(7) = sub_group_broadcast_first(in[at]);
    OUT(8) = sub_group_non_uniform_broadcast(in[at], a % TEAM_SIZE);
}
