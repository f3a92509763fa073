/* Intel's sub-group functions. Every lane that a call reads from is there, and takes part. */
#include "group/collectives.h"

kernel void intel_shuffles(PARAMETERS)
{
    BEGIN;
    uint from = picks[at] % TEAM_SIZE, largest = get_max_sub_group_size();

    OUT(0) = intel_sub_group_shuffle(in[at], from);
    OUT(1) = intel_sub_group_shuffle_xor(in[at], from ^ LANE);
    OUT(2) =
        intel_sub_group_shuffle_down(in[at], summands[at], from + largest * (from < LANE) - LANE);
    OUT(3) =
        intel_sub_group_shuffle_up(summands[at], in[at], LANE + largest * (from > LANE) - from);
}

kernel void intel_arithmetic(PARAMETERS)
{
    BEGIN;
    OUT(0) = intel_sub_group_reduce_add(summands[at]);
    OUT(1) = intel_sub_group_scan_inclusive_add(summands[at]);
    OUT(2) = intel_sub_group_scan_exclusive_add(summands[at]);
    OUT(3) = intel_sub_group_reduce_min(in[at]);
    OUT(4) = intel_sub_group_scan_inclusive_min(in[at]);
    OUT(5) = intel_sub_group_scan_exclusive_min(in[at]);
    OUT(6) = intel_sub_group_reduce_max(in[at]);
    OUT(7) = intel_sub_group_scan_inclusive_max(in[at]);
    OUT(8) = intel_sub_group_scan_exclusive_max(in[at]);
}

kernel void intel_broadcast(PARAMETERS)
{
    BEGIN;
    OUT(0) = intel_sub_group_broadcast(in[at], TEAM_SIZE - 1);
    OUT(1) = intel_sub_group_broadcast(in[at], (a * 2654435761u >> 8) % TEAM_SIZE);
}

/* Each whole sub-group of 8 has 128 elements of its own. It copies the first 120 twice, in blocks
 * of 8, 4, 2 and 1 elements a lane: to `read` with block reads, and to `written` with block writes.
 * SUFFIX is what the functions of this type end in. */

#define READ(n_) JOIN(JOIN(intel_sub_group_block_read, SUFFIX), n_)
#define WRITE(n_) JOIN(JOIN(intel_sub_group_block_write, SUFFIX), n_)
#define BLOCKS(n_, first)                                                                          \
    vstore##n_(READ(n_)(from + first), 0, own);                                                    \
    for (uint k = 0; k < n_; k++)                                                                  \
        read[start + first + 8 * k + LANE] = own[k], own[k] = in[start + first + 8 * k + LANE];    \
    WRITE(n_)(to + first, vload##n_(0, own))
#define ALL_BLOCKS                                                                                 \
    T own[8];                                                                                      \
    BLOCKS(8, 0);                                                                                  \
    BLOCKS(4, 64);                                                                                 \
    BLOCKS(2, 96);                                                                                 \
    read[start + 112 + LANE] = JOIN(intel_sub_group_block_read, SUFFIX)(from + 112);               \
    JOIN(intel_sub_group_block_write, SUFFIX)(to + 112, in[start + 112 + LANE])
#define FIRST_OF_TEAM ((GROUP_ID * get_num_sub_groups() + TEAM_ID) * 128)

TEAM_KERNEL void global_blocks(global const T *in, global T *read, global T *written)
{
    uint start = FIRST_OF_TEAM;
    global const T *from = in + start;
    global T *to = written + start;

    ALL_BLOCKS;
}

/* For groups of at most 32 items. */
TEAM_KERNEL void local_blocks(global const T *in, global T *read, global T *written)
{
    local T s[4 * 256] __attribute__((aligned(16)));
    local T *from = s + 256 * TEAM_ID, *to = from + 128;
    uint start = FIRST_OF_TEAM;

    for (uint i = LANE; i < 120; i += 8)
        from[i] = in[start + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    ALL_BLOCKS;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = LANE; i < 120; i += 8)
        written[start + i] = to[i];
}
