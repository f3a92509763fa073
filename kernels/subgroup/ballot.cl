/* Ballots in which all lanes take part. A ballot has room for 128 lanes, so the groups are no
 * larger. No operand comes from a branch or an ||, after which the items need not meet again. */
#include "group/collectives.h"

TEAM_KERNEL void ballot(PARAMETERS)
{
    BEGIN;
    uint4 votes = sub_group_ballot(as_int(picks[at] % 2 << (8 + a % 24)));
    OUT(0) = votes.x, OUT(1) = votes.y, OUT(2) = votes.z, OUT(3) = votes.w;
}

#define VOTE                                                                                       \
    BEGIN;                                                                                         \
    uint4 votes = sub_group_ballot(picks[at] % 2 | (LANE == a % TEAM_SIZE))
#define ROW_BIT_COUNT OUT(0) = sub_group_ballot_bit_count(votes)
#define ROW_INCLUSIVE_SCAN OUT(1) = sub_group_ballot_inclusive_scan(votes)
#define ROW_EXCLUSIVE_SCAN OUT(2) = sub_group_ballot_exclusive_scan(votes)
#define ROW_FIND_LSB OUT(3) = sub_group_ballot_find_lsb(votes)
#define ROW_FIND_MSB OUT(4) = sub_group_ballot_find_msb(votes)
#define ROW_INVERSE OUT(5) = sub_group_inverse_ballot(votes) != 0
#define ROW_BIT_EXTRACT OUT(6) = sub_group_ballot_bit_extract(votes, TEAM_SIZE - 1 - LANE) != 0
#define ROW_BROADCAST_FIRST OUT(7) = sub_group_broadcast_first(in[at])
#define ROW_BROADCAST OUT(8) = sub_group_non_uniform_broadcast(in[at], a % TEAM_SIZE)

TEAM_KERNEL void ballot_queries(PARAMETERS)
{
    VOTE;
    ROW_BIT_COUNT;
    ROW_INCLUSIVE_SCAN;
    ROW_EXCLUSIVE_SCAN;
    ROW_FIND_LSB;
    ROW_FIND_MSB;
    ROW_INVERSE;
    ROW_BIT_EXTRACT;
    ROW_BROADCAST_FIRST;
    ROW_BROADCAST;
}

/* The same one by one, so that a function that is missing does not hide the others. */

TEAM_KERNEL void only_bit_count(PARAMETERS)
{
    VOTE;
    ROW_BIT_COUNT;
}

TEAM_KERNEL void only_inclusive_scan(PARAMETERS)
{
    VOTE;
    ROW_INCLUSIVE_SCAN;
}

TEAM_KERNEL void only_exclusive_scan(PARAMETERS)
{
    VOTE;
    ROW_EXCLUSIVE_SCAN;
}

TEAM_KERNEL void only_find_lsb(PARAMETERS)
{
    VOTE;
    ROW_FIND_LSB;
}

TEAM_KERNEL void only_find_msb(PARAMETERS)
{
    VOTE;
    ROW_FIND_MSB;
}

TEAM_KERNEL void only_inverse(PARAMETERS)
{
    VOTE;
    ROW_INVERSE;
}

TEAM_KERNEL void only_bit_extract(PARAMETERS)
{
    VOTE;
    ROW_BIT_EXTRACT;
}

TEAM_KERNEL void only_broadcast_first(PARAMETERS)
{
    BEGIN;
    ROW_BROADCAST_FIRST;
}

TEAM_KERNEL void only_broadcast(PARAMETERS)
{
    BEGIN;
    ROW_BROADCAST;
}

#define MASK(row, mask)                                                                            \
    vstore4(mask, 0, words);                                                                       \
    OUT(row) = words[LANE / 32];                                                                   \
    OUT(5 + row) = popcount(words[0]) + popcount(words[1]) + popcount(words[2]) + popcount(words[3])

TEAM_KERNEL void masks(PARAMETERS)
{
    BEGIN;
    uint words[4];
    MASK(0, get_sub_group_eq_mask());
    MASK(1, get_sub_group_ge_mask());
    MASK(2, get_sub_group_gt_mask());
    MASK(3, get_sub_group_le_mask());
    MASK(4, get_sub_group_lt_mask());
}

/* The bits that count are those of the sub-group's lanes, and there is always a first. */
TEAM_KERNEL void count_of_literal(PARAMETERS)
{
    BEGIN;
    OUT(0) = sub_group_ballot_bit_count((uint4)(1, 0, 0, 0));
}
