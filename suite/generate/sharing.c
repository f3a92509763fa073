/* Keeps the generator's accesses to shared arrays from racing. */
#include "suite/generate/generator.h"

static bool is_shared(enum outer array)
{
    return array == OUTER_BOARD || array == OUTER_PASSED || array >= OUTER_DECLARED;
}

use_set use_of(enum outer array, enum use use)
{
    unsigned before = 0;

    for (enum outer other = 0; other < array; other++)
        before += is_shared(other);
    return (use_set)is_shared(array) << (before * USE_COUNT + use);
}

use_set uses_of_array(enum outer array)
{
    return use_of(array, 0) * ((1U << USE_COUNT) - 1);
}

static bool can_race(enum use a, enum use b)
{
    bool both_read = (a == OWN_READ || a == ANY_READ) && (b == OWN_READ || b == ANY_READ);
    return a != b && !both_read && !(a <= OWN_WRITE && b <= OWN_WRITE);
}

bool claim(struct generator *g, use_set uses)
{
    for (enum outer array = OUTER_BOARD; array < OUTER_COUNT; array++) {
        if (!(uses & uses_of_array(array)))
            continue;
        if (g->scope.keeps_to_itself || !(g->ready >> array & 1))
            return false;
        for (enum use a = 0; a < USE_COUNT; a++)
            for (enum use b = 0; b < USE_COUNT; b++)
                if ((uses & use_of(array, a)) && (g->uses & use_of(array, b)) && can_race(a, b))
                    return false;
    }
    g->uses |= uses;
    g->new |= uses;
    return true;
}

bool claim_through(struct generator *g, const struct name *pointer, enum use use)
{
    use_set uses = 0;

    for (enum outer array = OUTER_BOARD; array < OUTER_COUNT; array++)
        uses |= pointer->targets >> array & 1 ? use_of(array, use) : 0;
    return claim(g, uses);
}

void add_barrier(struct generator *g, node_id block, use_set uses)
{
    const use_set global = uses_of_array(OUTER_BOARD);
    unsigned fences = (uses & global ? FENCE_GLOBAL : 0U) | (uses & ~global ? FENCE_LOCAL : 0U);
    enum barrier spelling = g->tree->dialect.modern && chance(g, WORK_GROUP_BARRIER)
                                ? BARRIER_WORK_GROUP
                                : BARRIER_PLAIN;

    if (!fences || chance(g, SECOND_FENCE))
        fences |= pick(g, DIST_FENCE);
    g->uses &= (fences & FENCE_GLOBAL ? 0 : global) | (fences & FENCE_LOCAL ? 0 : ~global);
    append_node(g->tree, block,
                (struct node){ .kind = NODE_BARRIER, .op = spelling, .value = fences }, 0, 0);
}

void settle(struct generator *g, node_id block, use_set allowed)
{
    if (g->uses & ~allowed)
        add_barrier(g, block, g->uses & ~allowed);
}

bool claim_after_barrier(struct generator *g, node_id block, use_set uses)
{
    if (claim(g, uses))
        return true;
    if (g->scope.together)
        add_barrier(g, block, uses);
    return claim(g, uses);
}
