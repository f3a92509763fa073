/* Every collective, and collectives within control flow that is the same for a whole team. */
#include "collectives.h"

TEAM_KERNEL void arithmetic(PARAMETERS)
{
    BEGIN;
    OUT(0) = REDUCE_ADD(summands[at]);
    OUT(1) = INCLUSIVE_ADD(summands[at]);
    OUT(2) = EXCLUSIVE_ADD(summands[at]);
    OUT(3) = REDUCE_MIN(in[at]);
    OUT(4) = INCLUSIVE_MIN(in[at]);
    OUT(5) = EXCLUSIVE_MIN(in[at]);
    OUT(6) = REDUCE_MAX(in[at]);
    OUT(7) = INCLUSIVE_MAX(in[at]);
    OUT(8) = EXCLUSIVE_MAX(in[at]);
}

TEAM_KERNEL void sums(PARAMETERS)
{
    BEGIN;
    OUT(0) = REDUCE_ADD(summands[at]);
    OUT(1) = INCLUSIVE_ADD(summands[at]);
}

/* From the last lane, and from one that `a` decides. */
TEAM_KERNEL void broadcast(PARAMETERS)
{
    BEGIN;
    for (uint row = 0; row < 2; row++)
        OUT(row) = BROADCAST(in[at], row ? (a * 2654435761u >> 8) % TEAM_SIZE : TEAM_SIZE - 1);
}

/* In rows 2 to 7 one lane alone may differ: the last, the first, and one that `a` picks. */
#define VOTES(own, truth)                                                                          \
    OUT(0) = ALL(own) != 0;                                                                        \
    OUT(1) = ANY(own) != 0;                                                                        \
    for (uint k = 0; k < 3; k++) {                                                                 \
        bool odd_one = (a + k) % 4 && LANE == (k == 0   ? TEAM_SIZE - 1                            \
                                               : k == 1 ? 0                                        \
                                                        : a % TEAM_SIZE);                          \
        OUT(2 + 2 * k) = ALL(odd_one ? 0 : truth) != 0;                                            \
        OUT(3 + 2 * k) = ANY(odd_one ? truth : 0) != 0;                                            \
    }

/* Any value but 0 is true, going in and coming out. */
TEAM_KERNEL void vote(PARAMETERS)
{
    BEGIN;
    VOTES(as_int(picks[at]), (picks[at] ? as_int(picks[at]) : 256))
}

/* A driver may keep only the low bits of a predicate. */
TEAM_KERNEL void vote_by_high_bits(PARAMETERS)
{
    BEGIN;
    int high = as_int(0x10000u << a / 4 % 16);
    VOTES((picks[at] != 0) * high, high)
}

TEAM_KERNEL void vote_by_comparison(PARAMETERS)
{
    BEGIN;
    VOTES(picks[at] != 0, 1)
}

/* The rest are for unsigned types. */

TEAM_KERNEL void back_to_back(PARAMETERS)
{
    BEGIN;
    OUT(0) = REDUCE_MAX(INCLUSIVE_ADD(in[at] + REDUCE_ADD(in[at])) + in[at]);
}

TEAM_KERNEL void in_loop(PARAMETERS)
{
    BEGIN;
    T x = in[at];
    for (uint i = 0; i < a; i++)
        x += INCLUSIVE_ADD(x) + i;
    OUT(0) = x;
}

/* From here on, teams go different ways. */

TEAM_KERNEL void loop_by_team(PARAMETERS)
{
    BEGIN;
    T x = in[at];
    for (uint i = 0; i < (a + TEAM_ID) % 4; i++)
        x += INCLUSIVE_ADD(x) + i;
    OUT(0) = x;
}

TEAM_KERNEL void in_branch(PARAMETERS)
{
    BEGIN;
    T x = in[at];
    if ((TEAM_ID + a) % 2)
        x = REDUCE_ADD(x);
    OUT(0) = x;
}

T total_if(bool wanted, T x)
{
    if (!wanted)
        return x;
    return REDUCE_ADD(x);
}

TEAM_KERNEL void in_function(PARAMETERS)
{
    BEGIN;
    OUT(0) = total_if((TEAM_ID + a) % 2, in[at]);
}

TEAM_KERNEL void after_return(PARAMETERS)
{
    BEGIN;
    OUT(0) = in[at];
    if ((TEAM_ID + a) % 2 == 0)
        return;
    OUT(0) = REDUCE_ADD(in[at]);
}

/* The team's own vote decides. */
TEAM_KERNEL void either_way(PARAMETERS)
{
    BEGIN;
    if (REDUCE_ADD(in[at]) % 2)
        OUT(0) = INCLUSIVE_MAX(in[at]);
    else
        OUT(0) = EXCLUSIVE_ADD(in[at]);
}
