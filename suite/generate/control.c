/* The generator's blocks, branches and jumps. */
#include "suite/generate/generator.h"

#define DEEPEST 4

_Static_assert(NODE_RETURN == 32, "it is the one jump that pick_of cannot rule out");

static void add_statements(struct generator *g, node_id block, unsigned count);

node_id fill_block(struct generator *g, node_id block)
{
    size_t first_name = g->scope.name_count;

    g->scope.depth++;
    add_statements(g, block, 1 + below(g, g->scope.together ? 4 : 3));
    if (chance(g, OBSERVES_BLOCK))
        add_observations(g, block, first_name);
    return block;
}

/* With `together`, the whole group takes the jump; otherwise only a jump that leaves no barrier
 * behind may be taken. Returns whether a jump was added. */
static bool add_jump(struct generator *g, node_id block, bool taken)
{
    const struct scope *s = &g->scope;
    const enum kind kind = pick_of(g, DIST_JUMP,
                                   (unsigned)s->breaks.exists << NODE_BREAK |
                                       (unsigned)s->continues.exists << NODE_CONTINUE |
                                       (unsigned)s->gotos.exists << NODE_GOTO);
    const struct target *target = kind == NODE_BREAK      ? &s->breaks
                                  : kind == NODE_CONTINUE ? &s->continues
                                  : kind == NODE_GOTO     ? &s->gotos
                                                          : &s->returns;

    if (taken && target->together && !s->together)
        return false;
    node_id result = kind == NODE_RETURN && !s->in_kernel ? make_number(g, false, 1) : 0;
    if (taken && kind == NODE_RETURN && s->in_kernel)
        add_output(g, block);
    if (taken && target->together && kind == NODE_CONTINUE)
        settle(g, block, *target->uses);
    else if (taken && target->together)
        *target->uses |= g->uses;
    append_child(g->tree, block, add_naming(g->tree, kind, target->label, result));
    return true;
}

node_id add_if(struct generator *g, node_id block, node_id condition)
{
    return append_node(g->tree, block, (struct node){ .kind = NODE_IF }, condition,
                       add_block(g->tree, 0));
}

/* Where the group stays together, only one arm runs, and the other's uses do not count. */
static void add_branch(struct generator *g, node_id block, bool uniform, bool jumps)
{
    const struct scope outer = g->scope;
    node_id branch = add_if(g, block, make_condition(g, uniform)),
            then = tree_child(g->tree, branch, 1);
    use_set before = g->uses;

    g->scope.together &= uniform;
    const struct scope inner = g->scope;
    if (!jumps || chance(g, WORK_BEFORE_JUMP))
        fill_block(g, then);
    if (jumps && !add_jump(g, then, true))
        add_update(g, then);
    use_set after = g->uses;
    g->scope = inner;
    g->uses = inner.together ? before : after;
    if (!jumps && chance(g, ELSE_ARM))
        append_child(g->tree, branch, fill_block(g, add_block(g->tree, 0)));
    g->uses |= after;
    g->scope = outer;
}

static void add_untaken_exit(struct generator *g, node_id block)
{
    node_id branch = add_if(g, block, make_never(g, chance(g, UNIFORM_NEVER)));

    add_jump(g, tree_child(g->tree, branch, 1), false);
}

static void add_switch(struct generator *g, node_id block)
{
    const bool uniform = !has(g, WITH_ITEM_BRANCHES) || chance(g, UNIFORM_SWITCH);
    const struct scope outer = g->scope;
    unsigned count = 2 + below(g, 3), otherwise = below(g, 2 * (size_t)count);
    node_id node = add_operator(g->tree, NODE_SWITCH, 0, make_below(g, uniform, count + 1));
    use_set before = g->uses, after = before;

    append_child(g->tree, block, node);
    for (unsigned i = 0; i < count; i++) {
        node_id label = add_node(
            g->tree, (struct node){ .kind = NODE_CASE, .op = i == otherwise, .value = i }, 0, 0);
        g->scope = outer;
        g->scope.together &= uniform;
        g->scope.breaks = (struct target){ true, g->scope.together, &after, 0 };
        append_child(g->tree, node, fill_block(g, label));
        after |= g->uses;
        if (!chance(g, FALLS_THROUGH)) {
            append_child(g->tree, label, add_operator(g->tree, NODE_BREAK, 0, 0));
            g->uses = g->scope.together ? 0 : g->uses;
        }
        g->uses |= before;
    }
    g->uses = after;
    g->scope = outer;
}

void add_parting(struct generator *g, node_id block, enum kind jump)
{
    g->scope.together = false;
    g->scope.keeps_to_itself |= jump == NODE_CONTINUE;
    node_id branch = add_if(g, block, make_condition(g, false));
    append_child(g->tree, tree_child(g->tree, branch, 1), add_operator(g->tree, jump, 0, 0));
    add_statements(g, block, 1 + below(g, 2));
}

static void add_labelled(struct generator *g, node_id block)
{
    const struct scope outer = g->scope;
    const unsigned label = add_variable(g->tree, (struct variable){ .form = FORM_LABEL });
    const node_id body = add_block(g->tree, 0);
    use_set after = 0;

    g->scope.together &= chance(g, UNIFORM_GOTO);
    g->scope.gotos = (struct target){ true, g->scope.together, &after, label };
    g->scope.depth++;
    add_statements(g, body, below(g, 3));
    add_branch(g, body, g->scope.together, true);
    fill_block(g, body);
    append_child(g->tree, block, add_naming(g->tree, NODE_LABELLED, label, body));
    g->uses |= after;
    g->scope = outer;
}

/* A statement may need all items of the group to be at it, or need them not to be; and it may hold
 * a block, run that several times, or run it many times. */
enum { TOGETHER = 1, APART = 2, NESTS = 4, REPEATS = 8, LONG = 16 };

static const unsigned traits[STATEMENT_COUNT] = {
#define STATEMENT(name, its_traits, call) [name] = (its_traits),
#include "suite/generate/statements_table.h"
};

/* A bit for each statement that may come here. */
static uint32_t fitting_statements(const struct generator *g)
{
    const struct scope *s = &g->scope;
    const unsigned unfit =
        (s->together ? APART : TOGETHER) |
        (s->depth >= DEEPEST || g->statements_left <= 0 ? NESTS : 0U) |
        (s->rounds >= MOST_ROUNDS ? REPEATS : 0U) |
        (s->rounds > MOST_ROUNDS / 8 || g->long_count >= MOST_LONG_STATEMENTS ? LONG : 0U);
    uint32_t fitting = 0;

    for (enum statement which = 0; which < STATEMENT_COUNT; which++)
        fitting |= traits[which] & unfit ? 0 : 1U << which;
    return fitting;
}

static void add_statements(struct generator *g, node_id block, unsigned count)
{
    for (; count > 0; count = g->statements_left > 0 ? count - 1 : 0) {
        const enum statement which = pick_of(g, DIST_STATEMENT, fitting_statements(g));

        g->statements_left = g->tree->node_count > MOST_NODES / 2 ? 0 : g->statements_left - 1;
#define STATEMENT(name, traits, call)                                                              \
    if (which == (name))                                                                           \
        (call);
#include "suite/generate/statements_table.h"
    }
}

void add_kernel(struct generator *g, bool barriers)
{
    use_set unused = 0;

    g->scope = (struct scope){ .together = barriers, .rounds = 1 };
    node_id kernel = begin_function(g, true, &unused), body = tree_child(g->tree, kernel, 1);
    if (has(g, WITH_STRUCT_ARGUMENT))
        add_parameter(
            g, kernel,
            (struct variable){ .form = FORM_STRUCT, .type = U32, .count = pick(g, DIST_LAYOUT) },
            false);
    for (unsigned count = 1 + below(g, 4); count > 0; count--)
        add_declaration(g, body);
    add_first_values(g, body);
    add_statements(g, body, UINT32_MAX);
    if (barriers && chance(g, LAST_BARRIER))
        add_barrier(g, body, 0);
    if (has(g, WITH_ITEM_EXITS) && chance(g, PARTING)) {
        g->scope.returns.together = false;
        add_parting(g, body, NODE_RETURN);
    }
    add_painting(g, body);
    add_last_observations(g, body);
    append_child(g->tree, g->tree->root, kernel);
    g->scope = (struct scope){ 0 };
}
