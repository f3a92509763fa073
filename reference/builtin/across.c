#include "reference/builtin/across.h"

/* One team, and one lane of one overload. */
struct crowd {
    const struct array *x, *y;
    const uint32_t *picks;
    enum across meaning;
    enum op op;
    bool logical;
    size_t chosen;
    size_t *items; /* of each lane of the team */
    size_t members, full, group_first;
    size_t start, step; /* of an item's element in an operand */
};

static uint64_t operand_of(const struct crowd *c, const struct array *operand, size_t lane)
{
    const uint64_t bits =
        value_load(operand->type, operand->before, c->start + c->items[lane] * c->step);

    return c->logical ? bits != 0 : bits;
}

static uint64_t folded(const struct crowd *c, size_t first, size_t end)
{
    const enum type type = c->x->type;
    uint64_t sum = c->op == OP_MUL || (c->logical && c->op == OP_AND) ? value_from_integer(type, 1)
                                                                      : value_identity(c->op, type);

    for (size_t lane = first; lane < end && lane < c->members; lane++)
        sum = c->op == OP_MUL && type_is_float(type)
                  ? value_from_real(type, value_real(type, sum) *
                                              value_real(type, operand_of(c, c->x, lane)))
                  : value_combine(c->op, type, sum, operand_of(c, c->x, lane));
    return sum;
}

static size_t source_of(const struct crowd *c, size_t lane)
{
    const size_t pick = c->picks[c->items[lane]];

    switch (c->meaning) {
    case ACROSS_UNIFORM:
        return c->chosen % c->members;
    case ACROSS_FIRST:
        return 0;
    case ACROSS_BELOW:
        return pick % (lane + 1);
    case ACROSS_ABOVE:
        return lane + pick % (c->members - lane);
    case ACROSS_ROTATED:
        return (lane + c->chosen % c->full) % c->full;
    case ACROSS_ROTATED_IN_CLUSTER:
        return lane / CLUSTER_ITEMS * CLUSTER_ITEMS + (lane + c->chosen) % CLUSTER_ITEMS;
    default:
        return pick % c->members;
    }
}

static size_t bits_between(const struct crowd *c, size_t first, size_t end)
{
    size_t count = 0;

    for (size_t bit = first; bit < end; bit++)
        count += value_load(U32, c->x->before, c->start + c->group_first * c->step + bit / 32) >>
                     bit % 32 &
                 1;
    return count;
}

/* Returns false where the result is undefined. */
static bool from_ballot(const struct crowd *c, size_t lane, uint64_t *result)
{
    const size_t picked = c->picks[c->items[lane]] % c->members;

    *result = c->meaning == ACROSS_OWN_BIT      ? bits_between(c, lane, lane + 1)
              : c->meaning == ACROSS_PICKED_BIT ? bits_between(c, picked, picked + 1)
              : c->meaning == ACROSS_BIT_COUNT  ? bits_between(c, 0, c->full)
              : c->meaning == ACROSS_BITS_UP_TO ? bits_between(c, 0, lane + 1)
                                                : bits_between(c, 0, lane);
    if (c->meaning < ACROSS_LOWEST_BIT)
        return true;
    for (size_t i = 0; i < c->full; i++) {
        *result = c->meaning == ACROSS_LOWEST_BIT ? i : c->full - 1 - i;
        if (bits_between(c, (size_t)*result, (size_t)*result + 1))
            return true;
    }
    return false;
}

static bool expected_of(const struct crowd *c, size_t lane, uint64_t *result)
{
    const size_t cluster = lane / CLUSTER_ITEMS * CLUSTER_ITEMS;

    if (c->meaning >= ACROSS_OWN_BIT)
        return c->full <= 128 && from_ballot(c, lane, result);
    if (c->meaning <= ACROSS_CLUSTER) {
        *result = c->meaning == ACROSS_CLUSTER     ? folded(c, cluster, cluster + CLUSTER_ITEMS)
                  : c->meaning == ACROSS_INCLUSIVE ? folded(c, 0, lane + 1)
                  : c->meaning == ACROSS_EXCLUSIVE ? folded(c, 0, lane)
                                                   : folded(c, 0, c->members);
        return c->meaning != ACROSS_CLUSTER || c->full >= CLUSTER_ITEMS;
    }
    if (c->meaning == ACROSS_ALL_EQUAL) {
        *result = 1;
        for (size_t other = 0; other < c->members; other++)
            *result &= value_equal(c->x->type, operand_of(c, c->x, other), operand_of(c, c->x, 0));
        return true;
    }
    const size_t source = source_of(c, lane);
    const bool is_second = (c->meaning == ACROSS_ANY_OR_NEXT && source < lane) ||
                           (c->meaning == ACROSS_ANY_OR_PREVIOUS && source > lane);

    if (source >= c->members ||
        (c->meaning == ACROSS_ROTATED_IN_CLUSTER && c->full < CLUSTER_ITEMS))
        return false;
    *result = operand_of(c, is_second ? c->y : c->x, source);
    return true;
}

/* Drivers differ on whether a ballot's bits count for the lanes that a partial sub-group lacks. */
static bool is_right_for_members(struct crowd c, size_t lane, uint64_t got)
{
    uint64_t want;

    c.full = c.members;
    return c.meaning >= ACROSS_OWN_BIT && (!from_ballot(&c, lane, &want) || want == got);
}

static bool team_is_right(struct evidence *e, struct crowd *c)
{
    const struct array *out = evidence_array(e, "out"), *all = evidence_array(e, "overloads");

    for (const uint32_t *o = all->before; o < (const uint32_t *)all->before + all->count;
         o += ACROSS_FACTS) {
        const size_t lanes = c->meaning >= ACROSS_OWN_BIT ? 1 : o[ACROSS_LANES],
                     step = lanes + (lanes == 3);

        c->step = o[ACROSS_LANES] + (o[ACROSS_LANES] == 3);
        for (size_t i = 0; i < lanes * c->members; i++) {
            const size_t lane = i / lanes,
                         at = o[ACROSS_RESULT_START] + c->items[lane] * step + i % lanes;
            const uint64_t got = value_load(out->type, out->after, at);
            uint64_t want;

            c->start = o[ACROSS_OPERAND_START] + i % lanes;
            if (expected_of(c, lane, &want) && !value_equal(out->type, want, got) &&
                !is_right_for_members(*c, lane, got))
                return wrong(
                    e,
                    "out[%zu], lane %zu of the overload with %zu, in item %zu of a team of %zu: "
                    "expected %s, got %s",
                    at, i % lanes, lanes, lane, c->members, value_show(out->type, want).text,
                    value_show(out->type, got).text);
        }
    }
    return true;
}

/* Finds the items of one team of the group. Returns false unless each lane has exactly one. */
static bool gather(struct crowd *c, const uint32_t *map, size_t end, uint32_t team)
{
    c->members = 0;
    for (size_t i = c->group_first; i < end; i++)
        c->members += map[3 * i] == team;
    for (size_t lane = 0; lane < c->members; lane++) {
        size_t i = c->group_first;

        while (i < end && (map[3 * i] != team || map[3 * i + 1] != lane))
            i++;
        if (i == end)
            return false;
        c->items[lane] = i;
        c->full = map[3 * i + 2];
    }
    return c->members <= c->full;
}

bool check_across(struct evidence *e)
{
    const size_t size = (size_t)evidence_value(e, "group size");
    const uint32_t *map = after_u32(e, "map");
    struct crowd c = { .x = evidence_array(e, "x"),
                       .y = evidence_array(e, "y"),
                       .picks = before_u32(e, "picks"),
                       .meaning = (enum across)evidence_value(e, "meaning"),
                       .op = (enum op)evidence_value(e, "op"),
                       .logical = evidence_value(e, "logical"),
                       .chosen = (size_t)evidence_value(e, "chosen"),
                       .items = checker_memory(size, sizeof(size_t)) };
    bool right = true;

    for (size_t i = 0; right && i < evidence_array(e, "picks")->count; i++) {
        c.group_first = i / size * size;
        if (!gather(&c, map, c.group_first + size, map[3 * i]))
            right = wrong(
                e, "item %zu: the lanes of its sub-group are not numbered from 0 without a gap", i);
        else if (map[3 * i + 1] == 0)
            right = team_is_right(e, &c);
    }
    free(c.items);
    return right;
}
