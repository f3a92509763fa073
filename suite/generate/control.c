/* The generator's blocks, branches, loops, jumps and functions. */
#include "suite/generate/generator.h"

#define DEEPEST 4
#define MOST_ROUNDS 64

static void add_statements(struct generator *g, node_id block, unsigned count);

/* Fills a block within the scope as it is now. Uses go on from one block to the next. */
static node_id fill_block(struct generator *g, node_id block)
{
    size_t first_name = g->scope.name_count;

    g->scope.depth++;
    add_statements(g, block, 1 + below(g, g->scope.together ? 4 : 3));
    if (one_in(g, 2))
        add_observations(g, block, first_name);
    return block;
}

/* With `together`, the whole group takes the jump; otherwise only a jump that leaves no barrier
 * behind may be taken. Returns whether a jump was added. */
static bool add_jump(struct generator *g, node_id block, bool taken)
{
    enum kind kind = ONE_OF(g, enum kind, NODE_BREAK, NODE_CONTINUE, NODE_RETURN);
    const struct scope *s = &g->scope;

    if ((kind == NODE_BREAK && !s->breaks.exists) ||
        (kind == NODE_CONTINUE && !s->continues.exists))
        kind = NODE_RETURN;
    const struct target *target = kind == NODE_BREAK      ? &s->breaks
                                  : kind == NODE_CONTINUE ? &s->continues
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
    append_child(g->tree, block, add_node(g->tree, (struct node){ .kind = kind }, result, 0));
    return true;
}

static node_id add_if(struct generator *g, node_id block, node_id condition)
{
    node_id then = add_block(g->tree, 0),
            branch = add_node(g->tree, (struct node){ .kind = NODE_IF }, condition, then);

    append_child(g->tree, block, branch);
    return branch;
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
    if (!jumps || one_in(g, 2))
        fill_block(g, then);
    if (jumps && !add_jump(g, then, true))
        add_update(g, then);
    use_set after = g->uses;
    g->scope = inner;
    g->uses = inner.together ? before : after;
    if (!jumps && one_in(g, 3))
        append_child(g->tree, branch, fill_block(g, add_block(g->tree, 0)));
    g->uses |= after;
    g->scope = outer;
}

static void add_untaken_exit(struct generator *g, node_id block)
{
    node_id branch = add_if(g, block, make_never(g, one_in(g, 3)));

    add_jump(g, tree_child(g->tree, branch, 1), false);
}

static void add_switch(struct generator *g, node_id block, bool uniform)
{
    const struct scope outer = g->scope;
    unsigned count = 2 + below(g, 3), otherwise = below(g, 2 * (size_t)count);
    node_id node = add_node(g->tree, (struct node){ .kind = NODE_SWITCH },
                            make_below(g, uniform, count + 1), 0);
    use_set before = g->uses, after = before;

    append_child(g->tree, block, node);
    for (unsigned i = 0; i < count; i++) {
        node_id label = add_node(
            g->tree, (struct node){ .kind = NODE_CASE, .op = i == otherwise, .value = i }, 0, 0);
        g->scope = outer;
        g->scope.together &= uniform;
        g->scope.breaks = (struct target){ true, g->scope.together, &after };
        append_child(g->tree, node, fill_block(g, label));
        after |= g->uses;
        if (!one_in(g, 4)) {
            append_child(g->tree, label,
                         add_node(g->tree, (struct node){ .kind = NODE_BREAK }, 0, 0));
            g->uses = g->scope.together ? 0 : g->uses;
        }
        g->uses |= before;
    }
    g->uses = after;
    g->scope = outer;
}

/* Some items skip the rest of the block, which has no barrier. */
static void add_parting(struct generator *g, node_id block, enum kind jump)
{
    g->scope.together = false;
    g->scope.keeps_to_itself |= jump == NODE_CONTINUE;
    node_id branch = add_if(g, block, make_condition(g, false));
    append_child(g->tree, tree_child(g->tree, branch, 1),
                 add_node(g->tree, (struct node){ .kind = jump }, 0, 0));
    add_statements(g, block, 1 + below(g, 2));
}

/* Each round begins with no other uses than the first one, or a barrier ends the round before. */
static void add_loop(struct generator *g, node_id block, bool uniform)
{
    const struct scope outer = g->scope;
    enum loop form = ONE_OF(g, enum loop, LOOP_UP, LOOP_UP, LOOP_UP, LOOP_DOWN, LOOP_DOUBLING,
                            LOOP_HALVING, LOOP_WHILE, LOOP_DO);
    bool by_size = (form == LOOP_DOUBLING || form == LOOP_HALVING) && one_in(g, 2);
    node_id bound = by_size         ? make_id(g, uniform ? ID_GROUP_ITEMS : ID_ITEM)
                    : one_in(g, 5)  ? add_constant(g->tree, I32, 1 + below(g, 3))
                    : !one_in(g, 3) ? make_below(g, uniform, 4)
                                    : add_place(g->tree, ONE_OF(g, unsigned, OUTER_A, OUTER_B), 0);
    unsigned counter =
        add_variable(g->tree, (struct variable){ .type = ONE_OF(g, enum type, U32, I32) });
    node_id body = add_block(g->tree, 0);
    use_set head = g->uses, after = head;

    g->scope.together &= uniform;
    g->scope.rounds *= by_size ? 8 : 4;
    g->scope.breaks = (struct target){ true, g->scope.together, &after };
    g->scope.continues = (struct target){ true, g->scope.together, &head };
    add_name(g,
             (struct name){ .variable = counter, .uniform = g->scope.together, .constant = true });
    fill_block(g, body);
    if (g->scope.together) {
        settle(g, body, head);
        if (has(g, WITH_ITEM_CONTINUE) && one_in(g, 3))
            add_parting(g, body, NODE_CONTINUE);
        g->uses = after;
    }
    append_child(g->tree, block,
                 add_node(g->tree,
                          (struct node){ .kind = NODE_LOOP, .op = form, .variable = counter },
                          bound, body));
    g->scope = outer;
}

/* A function's scope sees nothing of its caller's. */
static node_id begin_function(struct generator *g, bool kernel, use_set *returning)
{
    struct variable name = { .form = FORM_FUNCTION, .value = !kernel && one_in(g, 4) };
    struct node node = { .kind = NODE_FUNCTION, .variable = add_variable(g->tree, name) };
    node_id parameters = add_block(g->tree, 0), body = add_block(g->tree, 0);
    struct scope *s = &g->scope;

    s->first_name = s->name_count;
    s->first_repeat = s->repeat_count;
    s->in_kernel = kernel;
    s->keeps_to_itself = !s->together;
    s->breaks = s->continues = (struct target){ 0 };
    s->returns = (struct target){ .exists = true, .together = s->together };
    s->returns.uses = returning;
    add_id_variables(g, body);
    return add_node(g->tree, node, parameters, body);
}

static void add_parameter(struct generator *g, node_id function, struct variable v, bool uniform)
{
    struct node node = { .kind = NODE_DECLARE, .variable = add_variable(g->tree, v) };

    append_child(g->tree, tree_child(g->tree, function, 0), add_node(g->tree, node, 0, 0));
    add_name(g, (struct name){ .variable = node.variable, .uniform = uniform });
}

/* Its parameters are a number, a number that is uniform if the group is together, and perhaps a
 * pointer. */
static const struct function *add_function(struct generator *g, bool takes_pointer)
{
    const struct scope outer = g->scope;
    struct function f = { .together = outer.together, .before = g->uses };

    g->functions_begun++;
    f.node = begin_function(g, false, &f.after);
    node_id body = tree_child(g->tree, f.node, 1);
    add_parameter(g, f.node, (struct variable){ .type = U32 }, false);
    add_parameter(g, f.node, (struct variable){ .type = U32 }, f.together);
    if (takes_pointer)
        add_parameter(g, f.node,
                      (struct variable){ FORM_POINTER, U32,
                                         has(g, WITH_GENERIC) ? SPACE_GENERIC : SPACE_PRIVATE, 0,
                                         0 },
                      false);
    g->scope.rounds = MAX(g->scope.rounds, MOST_ROUNDS / 4);
    fill_block(g, body);
    append_child(
        g->tree, body,
        add_node(g->tree, (struct node){ .kind = NODE_RETURN }, make_number(g, false, 2), 0));
    append_child(g->tree, g->tree->root, f.node);
    f.after |= g->uses;
    g->uses = f.before;
    g->scope = outer;
    g->functions[g->function_count] = f;
    return &g->functions[g->function_count++];
}

static void add_call(struct generator *g, node_id block)
{
    const struct function *f =
        g->function_count ? &g->functions[below(g, g->function_count)] : NULL;
    node_id address = has(g, WITH_POINTERS) ? make_private_address(g) : 0;

    if (g->functions_begun < MOST_FUNCTIONS && (!f || one_in(g, 2)))
        f = add_function(g, address && one_in(g, 2));
    if (!f || (f->together && !g->scope.together))
        return;
    bool takes_pointer = tree_children(g->tree, tree_child(g->tree, f->node, 0)) == 3;
    if (takes_pointer && !address)
        return;
    if (f->together)
        settle(g, block, f->before);

    bool kept_to_itself = g->scope.keeps_to_itself;
    g->scope.keeps_to_itself = true;
    node_id first = make_number(g, false, 1), second = make_number(g, f->together, 1),
            call = add_node(
                g->tree,
                (struct node){ .kind = NODE_CALL, .variable = g->tree->nodes[f->node].variable },
                first, second);
    g->scope.keeps_to_itself = kept_to_itself;
    append_child(g->tree, call, takes_pointer ? address : 0);
    g->uses = f->together ? f->after : g->uses;
    add_result(g, block, call, false);
}

static void add_plain_barrier(struct generator *g, node_id block)
{
    add_barrier(g, block, 0);
}

static void add_uniform_branch(struct generator *g, node_id block)
{
    add_branch(g, block, true, false);
}

static void add_item_branch(struct generator *g, node_id block)
{
    add_branch(g, block, false, false);
}

static void add_exit(struct generator *g, node_id block)
{
    add_branch(g, block, g->scope.together, true);
}

static void add_uniform_loop(struct generator *g, node_id block)
{
    add_loop(g, block, true);
}

static void add_item_loop(struct generator *g, node_id block)
{
    add_loop(g, block, false);
}

static void add_any_switch(struct generator *g, node_id block)
{
    add_switch(g, block, !has(g, WITH_ITEM_BRANCHES) || one_in(g, 2));
}

enum { TOGETHER = 1, APART = 2, NESTS = 4, REPEATS = 8 };

/* FEATURE_COUNT stands for a statement that every kernel may have. */
static const struct choice {
    void (*add)(struct generator *g, node_id block);
    unsigned weight;
    enum feature feature;
    unsigned traits;
} choices[] = {
    { add_declaration, 10, FEATURE_COUNT, 0 },
    { add_update, 16, FEATURE_COUNT, 0 },
    { add_output, 4, FEATURE_COUNT, 0 },
    { add_aggregate_copy, 4, FEATURE_COUNT, 0 },
    { add_repointing, 4, WITH_POINTERS, 0 },
    { add_shared_write, 5, FEATURE_COUNT, 0 },
    { add_atomic, 4, WITH_ATOMICS, 0 },
    { add_plain_barrier, 12, FEATURE_COUNT, TOGETHER },
    { add_exchange, 8, FEATURE_COUNT, TOGETHER },
    { add_collective, 6, WITH_COLLECTIVES, TOGETHER },
    { add_collective, 3, WITH_SUB_GROUPS, TOGETHER },
    { add_untaken_exit, 5, WITH_UNTAKEN_EXITS, 0 },
    { add_exit, 5, WITH_EXITS, TOGETHER | NESTS },
    { add_exit, 5, WITH_ITEM_EXITS, APART | NESTS },
    { add_uniform_branch, 9, WITH_BRANCHES, NESTS },
    { add_item_branch, 9, WITH_ITEM_BRANCHES, NESTS },
    { add_any_switch, 4, WITH_SWITCH, NESTS },
    { add_uniform_loop, 12, WITH_LOOPS, NESTS | REPEATS },
    { add_item_loop, 6, WITH_ITEM_LOOPS, NESTS | REPEATS },
    { add_call, 6, WITH_CALLS, NESTS | REPEATS },
};

static bool fits(const struct generator *g, const struct choice *c)
{
    const struct scope *s = &g->scope;

    return (c->feature == FEATURE_COUNT || has(g, c->feature)) &&
           !(c->traits & (s->together ? APART : TOGETHER)) &&
           !((c->traits & NESTS) && (s->depth >= DEEPEST || g->statements_left <= 0)) &&
           !((c->traits & REPEATS) && s->rounds >= MOST_ROUNDS);
}

static void add_statements(struct generator *g, node_id block, unsigned count)
{
    for (; count > 0; count = g->statements_left > 0 ? count - 1 : 0) {
        const struct choice *chosen = choices;
        unsigned total = 0;

        for (const struct choice *c = choices; c < choices + COUNT(choices); c++)
            if (fits(g, c) && below(g, total += c->weight) < c->weight)
                chosen = c;
        g->statements_left--;
        chosen->add(g, block);
    }
}

void add_kernel(struct generator *g)
{
    use_set unused = 0;

    g->scope = (struct scope){ .together = true, .rounds = 1 };
    node_id kernel = begin_function(g, true, &unused), body = tree_child(g->tree, kernel, 1);
    for (unsigned count = 1 + below(g, 4); count > 0; count--)
        add_declaration(g, body);
    add_first_values(g, body);
    add_statements(g, body, UINT32_MAX);
    if (one_in(g, 2))
        add_barrier(g, body, 0);
    if (has(g, WITH_ITEM_EXITS) && one_in(g, 3)) {
        g->scope.returns.together = false;
        add_parting(g, body, NODE_RETURN);
    }
    add_last_observations(g, body);
    append_child(g->tree, g->tree->root, kernel);
    g->scope = (struct scope){ 0 };
}
