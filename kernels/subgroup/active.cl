/* Functions that only some lanes call. Items part ways once, and nothing after that depends on
 * their meeting again: so no operand comes from a branch, a ?: or an ||. */
#include "group/collectives.h"

#define ONLY_SOME_LANES(rows)                                                                      \
    BEGIN;                                                                                         \
    for (uint row = 0; row < (rows); row++)                                                        \
        OUT(row) = 0;                                                                              \
    if ((picks[at] + a) % 4 == 0)                                                                  \
    return
#define FACTOR ((T)((1 - (int)(picks[at] >> 3 & 2)) * (1 + (LANE < 4))))
/* True has one bit, which may be any, and differs by lane. */
#define TRUTH(condition) as_int((uint)(condition) << (a + LANE) % 32)
#define PREDICATE TRUTH(picks[at] >> a % 32 & 1)
#define IN_CLUSTERS(size, row, call)                                                               \
    if (get_max_sub_group_size() >= (size))                                                        \
    OUT(row) = call

TEAM_KERNEL void active_ballot(PARAMETERS)
{
    ONLY_SOME_LANES(4);
    uint4 votes = sub_group_ballot(TRUTH(picks[at] % 3 != 0));
    OUT(0) = votes.x, OUT(1) = votes.y, OUT(2) = votes.z, OUT(3) = votes.w;
}

TEAM_KERNEL void active_first(PARAMETERS)
{
    ONLY_SOME_LANES(1);
    OUT(0) = sub_group_broadcast_first(in[at]);
}

TEAM_KERNEL void active_vote(PARAMETERS)
{
    ONLY_SOME_LANES(5);
    int odd_one = LANE == a % TEAM_SIZE;
    /* A narrower comparison would miss the difference. */
    T root = (T)(odd_one << 2 * sizeof(T)), differing = root * root;
    OUT(0) = sub_group_elect() != 0;
    OUT(1) = sub_group_non_uniform_all(TRUTH(!odd_one)) != 0;
    OUT(2) = sub_group_non_uniform_any(TRUTH(odd_one)) != 0;
    OUT(3) = sub_group_non_uniform_all_equal(differing) != 0;
    OUT(4) = sub_group_non_uniform_all_equal((T)(a % 100)) != 0;
}

TEAM_KERNEL void active_arithmetic(PARAMETERS)
{
    ONLY_SOME_LANES(12);
    OUT(0) = sub_group_non_uniform_reduce_add(summands[at]);
    OUT(1) = sub_group_non_uniform_scan_inclusive_add(summands[at]);
    OUT(2) = sub_group_non_uniform_scan_exclusive_add(summands[at]);
    OUT(3) = sub_group_non_uniform_reduce_mul(FACTOR);
    OUT(4) = sub_group_non_uniform_scan_inclusive_mul(FACTOR);
    OUT(5) = sub_group_non_uniform_scan_exclusive_mul(FACTOR);
    OUT(6) = sub_group_non_uniform_reduce_min(in[at]);
    OUT(7) = sub_group_non_uniform_scan_inclusive_min(in[at]);
    OUT(8) = sub_group_non_uniform_scan_exclusive_min(in[at]);
    OUT(9) = sub_group_non_uniform_reduce_max(in[at]);
    OUT(10) = sub_group_non_uniform_scan_inclusive_max(in[at]);
    OUT(11) = sub_group_non_uniform_scan_exclusive_max(in[at]);
}

TEAM_KERNEL void active_bitwise(PARAMETERS)
{
    ONLY_SOME_LANES(9);
    OUT(0) = sub_group_non_uniform_reduce_and(in[at]);
    OUT(1) = sub_group_non_uniform_scan_inclusive_and(in[at]);
    OUT(2) = sub_group_non_uniform_scan_exclusive_and(in[at]);
    OUT(3) = sub_group_non_uniform_reduce_or(in[at]);
    OUT(4) = sub_group_non_uniform_scan_inclusive_or(in[at]);
    OUT(5) = sub_group_non_uniform_scan_exclusive_or(in[at]);
    OUT(6) = sub_group_non_uniform_reduce_xor(in[at]);
    OUT(7) = sub_group_non_uniform_scan_inclusive_xor(in[at]);
    OUT(8) = sub_group_non_uniform_scan_exclusive_xor(in[at]);
}

TEAM_KERNEL void active_logical(PARAMETERS)
{
    ONLY_SOME_LANES(9);
    OUT(0) = sub_group_non_uniform_reduce_logical_and(PREDICATE) != 0;
    OUT(1) = sub_group_non_uniform_scan_inclusive_logical_and(PREDICATE) != 0;
    OUT(2) = sub_group_non_uniform_scan_exclusive_logical_and(PREDICATE) != 0;
    OUT(3) = sub_group_non_uniform_reduce_logical_or(PREDICATE) != 0;
    OUT(4) = sub_group_non_uniform_scan_inclusive_logical_or(PREDICATE) != 0;
    OUT(5) = sub_group_non_uniform_scan_exclusive_logical_or(PREDICATE) != 0;
    OUT(6) = sub_group_non_uniform_reduce_logical_xor(PREDICATE) != 0;
    OUT(7) = sub_group_non_uniform_scan_inclusive_logical_xor(PREDICATE) != 0;
    OUT(8) = sub_group_non_uniform_scan_exclusive_logical_xor(PREDICATE) != 0;
}

TEAM_KERNEL void clustered_arithmetic(PARAMETERS)
{
    ONLY_SOME_LANES(5);
    IN_CLUSTERS(1, 0, sub_group_clustered_reduce_add(summands[at], 1));
    IN_CLUSTERS(2, 1, sub_group_clustered_reduce_add(summands[at], 2));
    IN_CLUSTERS(4, 2, sub_group_clustered_reduce_mul(FACTOR, 4));
    IN_CLUSTERS(4, 3, sub_group_clustered_reduce_min(in[at], 4));
    IN_CLUSTERS(8, 4, sub_group_clustered_reduce_max(in[at], 8));
}

TEAM_KERNEL void clustered_bitwise(PARAMETERS)
{
    ONLY_SOME_LANES(6);
    IN_CLUSTERS(2, 0, sub_group_clustered_reduce_and(in[at], 2));
    IN_CLUSTERS(4, 1, sub_group_clustered_reduce_or(in[at], 4));
    IN_CLUSTERS(8, 2, sub_group_clustered_reduce_xor(in[at], 8));
    IN_CLUSTERS(2, 3, sub_group_clustered_reduce_logical_and(PREDICATE, 2) != 0);
    IN_CLUSTERS(4, 4, sub_group_clustered_reduce_logical_or(PREDICATE, 4) != 0);
    IN_CLUSTERS(4, 5, sub_group_clustered_reduce_logical_xor(PREDICATE, 4) != 0);
}
