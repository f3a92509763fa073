/* What the tests of work-groups and of sub-groups share. */
#ifndef TESTS_TEAMS_H
#define TESTS_TEAMS_H

#include "reference/team.h"
#include "suite/tests/families.h"

struct parameters {
    enum team_reference reference;
    /* The rest are facts for check_sub_groups. */
    unsigned rows;
    bool of_mapping, host_asks;
};

/* Adds the arguments that every collective kernel begins with. */
static inline struct team add_team_inputs(struct trial *t)
{
    struct team team = { .type = t->test->type, .row_length = t->shape.items };

    /* Floats may be infinite here, and so are the identities of their minimum and maximum. */
    if (type_is_float(team.type))
        depends_on_rounding(t);
    if (team.type == F16)
        trial_need(t, NEED(HALF_INFINITIES));
    team.in = input(t, "in", team.type, t->shape.items);
    team.summands = input_summands(t, "summands", team.type, t->shape.items, t->shape.group_items);
    team.picks = input_u32(t, "picks", t->shape.items);
    team.a =
        argument_u32(t, "a", draw(t, "a", 0, PARAMETERS(t)->reference == TEAM_in_loop ? 5 : 999));
    return team;
}

#endif
