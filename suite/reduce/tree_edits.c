#include "suite/reduce/tree_edits.h"

#include "reference/interpreter/tree_check.h"
#include "reference/math/rules.h"
#include "suite/generate/nodes.h"

static bool holds_statements(const struct tree *tree, node_id node)
{
    enum kind kind = tree->nodes[node].kind;

    FOR_EACH_CHILD(function, tree, tree->root)
        if (tree->nodes[function].child == node)
            return false;
    return (kind == NODE_BLOCK && node != tree->root) || kind == NODE_CASE;
}

/* Nodes below this one that name the variable. */
static unsigned mentions(const struct tree *tree, node_id node, unsigned variable)
{
    const struct node *n = &tree->nodes[node];
    unsigned count = names_variable(n->kind) && n->variable == variable;

    FOR_EACH_CHILD(child, tree, node)
        count += mentions(tree, child, variable);
    return count;
}

static bool sweep_below(struct tree *tree, node_id node)
{
    bool statements = holds_statements(tree, node), changed = false;

    for (unsigned i = tree_children(tree, node); i-- > 0;) {
        node_id child = tree_child(tree, node, i);
        const struct node *n = &tree->nodes[child];
        bool defines =
            (statements && n->kind == NODE_DECLARE) || (n->kind == NODE_FUNCTION && n->next);

        changed |= sweep_below(tree, child);
        if ((defines && mentions(tree, tree->root, n->variable) == 1) ||
            (tree->nodes[node].kind == NODE_IF && i == 2 && !n->child)) {
            splice(tree, node, i, 1, 0);
            changed = true;
        }
    }
    return changed;
}

void sweep(struct tree *tree)
{
    while (sweep_below(tree, tree->root))
        continue;
}

/* Runs of statements, the long ones first and each length from the end. Declarations stay, but for
 * those that the sweep finds unused. */
bool drop_statements(struct tree *tree, node_id node, unsigned variant)
{
    bool cases = tree->nodes[node].kind == NODE_SWITCH;
    unsigned count = cases || holds_statements(tree, node) ? tree_children(tree, node) : 0;

    for (unsigned length = count; length > 0; length = length == 1 ? 0 : (length + 2) / 3) {
        unsigned runs = (count + length - 1) / length;
        if (variant >= runs) {
            variant -= runs;
            continue;
        }
        unsigned end = count - variant * length;
        for (unsigned i = end; i-- > 0 && i + length >= end;)
            if (cases ? i > 0 : tree->nodes[tree_child(tree, node, i)].kind != NODE_DECLARE)
                splice(tree, node, i, 1, 0);
        return true;
    }
    return false;
}

/* Puts the block's statements in the place of `node`. */
static void replace_by_statements(struct tree *tree, node_id node, node_id block)
{
    for (node_id parent = 1; parent < node; parent++) {
        unsigned index = 0;
        FOR_EACH_CHILD(child, tree, parent) {
            if (child == node) {
                splice(tree, parent, index, 1, tree->nodes[block].child);
                return;
            }
            index++;
        }
    }
}

static void drop_last_jump(struct tree *tree, node_id block)
{
    unsigned count = tree_children(tree, block);
    enum kind kind = tree->nodes[count ? tree_child(tree, block, count - 1) : 0].kind;

    if (kind == NODE_BREAK || kind == NODE_CONTINUE)
        splice(tree, block, count - 1, 1, 0);
}

/* One arm, one case, or one round of a loop. A case may also become an `if`. */
bool unwrap_statement(struct tree *tree, node_id node, unsigned variant)
{
    struct node *n = &tree->nodes[node];
    node_id part = tree_child(tree, node, 1 + variant / 2);

    if (n->kind == NODE_LABELLED && !variant) {
        replace_by_statements(tree, node, n->child);
        return true;
    }
    if (!part || (n->kind != NODE_IF && n->kind != NODE_LOOP && n->kind != NODE_SWITCH))
        return false;
    if (n->kind != NODE_IF)
        drop_last_jump(tree, part);
    if (n->kind == NODE_LOOP) {
        splice(tree, part, 0, 0,
               add_naming(tree, NODE_DECLARE, n->variable, add_constant(tree, I32, variant)));
    } else if (variant % 2) {
        node_id value = add_constant(tree, I32, tree->nodes[part].value),
                condition = n->kind == NODE_SWITCH ? add_binary(tree, DO_EQUAL, n->child, value)
                            : variant == 1         ? n->child
                                           : add_operator(tree, NODE_UNARY, DO_NOT, n->child);
        tree->nodes[part].kind = NODE_BLOCK;
        replace_node(tree, node, add_node(tree, (struct node){ .kind = NODE_IF }, condition, part));
        return true;
    }
    replace_by_statements(tree, node, part);
    return true;
}

/* `if (c) x += 1;` becomes `x += c;`, so that a wrong condition does not need its branch. */
bool assign_condition(struct tree *tree, node_id node, unsigned variant)
{
    if (variant || tree->nodes[node].kind != NODE_IF)
        return false;
    const node_id first = tree->nodes[tree_child(tree, node, 1)].child;

    if (!first || tree->nodes[first].kind != NODE_ASSIGN)
        return false;
    const node_id place = copy_nodes(tree, tree->nodes[first].child),
                  condition = copy_nodes(tree, tree->nodes[node].child);
    replace_node(tree, node, add_assignment(tree, tree->nodes[first].op, place, condition));
    return true;
}

/* It is valid only where the function has no other caller. */
bool inline_call(struct tree *tree, node_id node, unsigned variant)
{
    node_id place = tree->nodes[node].child, call = tree->nodes[place].next;

    if (variant || tree->nodes[node].kind != NODE_ASSIGN || tree->nodes[call].kind != NODE_CALL)
        return false;
    node_id function = tree_function(tree, tree->nodes[call].variable),
            block = copy_nodes(tree, tree_child(tree, function, 0)),
            argument = tree->nodes[call].child;
    FOR_EACH_CHILD(parameter, tree, block) {
        append_child(tree, parameter, copy_nodes(tree, argument));
        argument = tree->nodes[argument].next;
    }
    FOR_EACH_CHILD(statement, tree, tree_child(tree, function, 1)) {
        bool returns = tree->nodes[statement].kind == NODE_RETURN;
        node_id copy = copy_nodes(tree, returns ? tree->nodes[statement].child : statement);
        append_child(tree, block,
                     returns ? add_assignment(tree, DO_SET, copy_nodes(tree, place), copy) : copy);
    }
    replace_by_statements(tree, node, block);
    return true;
}

bool drop_parameter(struct tree *tree, node_id node, unsigned variant)
{
    const struct node *function = &tree->nodes[node];

    if (function->kind != NODE_FUNCTION || variant >= tree_children(tree, function->child))
        return false;
    splice(tree, function->child, variant, 1, 0);
    for (node_id at = node; at < tree->node_count; at++)
        if (tree->nodes[at].kind == NODE_CALL && tree->nodes[at].variable == function->variable)
            splice(tree, at, variant, 1, 0);
    return true;
}

static node_id use_of_value(struct tree *tree, node_id use, node_id value)
{
    const struct node *n = &tree->nodes[use];
    const struct node lane = { .kind = NODE_SWIZZLE, .op = 1, .value = n->op };

    return n->kind == NODE_PLACE && tree->variables[n->variable].form == FORM_VECTOR
               ? add_node(tree, lane, value, 0)
               : value;
}

/* Each use becomes the first value, or what a pointer first points to. */
bool replace_variable(struct tree *tree, node_id node, unsigned variant)
{
    const struct node *n = &tree->nodes[node];

    if (variant || n->kind != NODE_DECLARE || !n->child)
        return false;
    node_id value =
        tree->nodes[n->child].kind == NODE_ADDRESS ? tree->nodes[n->child].child : n->child;
    if (mentions(tree, tree->root, n->variable) * count_nodes(tree, value) > MOST_NODES / 8)
        return false;
    for (node_id at = tree->node_count; at-- > node;)
        if (tree->nodes[at].variable == n->variable && tree->nodes[at].kind <= NODE_WHOLE)
            replace_node(tree, at, use_of_value(tree, at, copy_nodes(tree, value)));
    return true;
}

/* A plainer statement of its kind, so that one bug ends in one form. */
bool simplify_statement(struct tree *tree, node_id node, unsigned variant)
{
    struct node *n = &tree->nodes[node];
    const node_id source = tree->nodes[n->child].next;
    const bool meets = (n->kind == NODE_ATOMIC && n->value == JOIN_ALL) ||
                       (n->kind == NODE_ASSIGN && tree->nodes[source].kind == NODE_COLLECTIVE);

    if (meets && !variant) {
        *n = (struct node){ .kind = NODE_BARRIER, .value = FENCE_LOCAL, .next = n->next };
    } else if ((n->kind == NODE_ATOMIC || n->kind == NODE_ASSIGN) && variant == meets) {
        node_id slot = add_operator(tree, NODE_ID, ID_SLOT, 0);
        replace_node(tree, node,
                     add_assignment(tree, DO_ADD, add_place(tree, OUTER_OUT, slot), source));
    } else if (n->kind == NODE_ASSIGN && variant == 1 && tree->dialect.reals) {
        node_id slot = add_operator(tree, NODE_ID, ID_SLOT, 0);
        replace_node(tree, node,
                     add_assignment(tree, DO_SET, add_place(tree, OUTER_REALS, slot), source));
    } else if (n->kind >= NODE_GOTO && n->kind < NODE_RETURN && !variant) {
        *n = (struct node){ .kind = NODE_RETURN, .next = n->next };
    } else {
        return false;
    }
    return true;
}

/* Whether the node's type must stay as it is. */
static bool has_typed_parent(const struct tree *tree, node_id node)
{
    for (node_id at = node; at-- > 1;) {
        const struct node *n = &tree->nodes[at];

        FOR_EACH_CHILD(child, tree, at)
            if (child == node)
                return (n->kind >= NODE_VECTOR && n->kind <= NODE_BUILT_IN &&
                        n->kind != NODE_CAST) ||
                       n->kind == NODE_ATOMIC || n->kind == NODE_COLLECTIVE ||
                       n->kind == NODE_PAINT ||
                       (n->kind == NODE_BINARY && (n->op == DO_MIN || n->op == DO_MAX));
    }
    return false;
}

#define TYPED_LEAVES 7

static node_id typed_leaf(struct tree *tree, node_id node, unsigned which)
{
    struct tree_facts *facts AUTO_FREE = allocate(1, sizeof *facts);

    tree_check(tree, facts);
    const struct typing typing = facts->of[node];
    if (typing.type == NO_TYPE ||
        (typing.lanes == 1 && !type_is_float(typing.type) && !has_typed_parent(tree, node)) ||
        (which > 4 && !type_is_float(typing.type)))
        return node;
    if (which < 3)
        return add_literal(tree, typing, which == 2 ? UINT64_MAX : which);
    const enum outer input = which == 3 ? OUTER_B : which == 5 ? OUTER_SCALE : OUTER_SAMPLES;
    const node_id item = add_operator(tree, NODE_ID, ID_ITEM, 0),
                  leaf = which == 4 ? item : add_place(tree, input, which == 6 ? item : 0);
    const enum type type = which == 4 ? U32 : tree->variables[input].type;
    return add_splat(tree, typing, typing.type == type ? leaf : add_cast(tree, typing.type, leaf));
}

/* An operand in its place, or a leaf. */
bool simplify_expression(struct tree *tree, node_id node, unsigned variant)
{
    static const struct node leaves[] = {
        { .kind = NODE_CONSTANT, .type = I32, .value = 1 },
        { .kind = NODE_CONSTANT, .type = I32, .value = 0 },
        { .kind = NODE_ID, .op = ID_ITEM },
        { .kind = NODE_PLACE, .variable = OUTER_B },
        { .kind = NODE_PLACE, .variable = OUTER_ZERO },
    };
    enum kind kind = tree->nodes[node].kind;
    unsigned operands = kind == NODE_PLACE ? 0 : tree_children(tree, node);

    if (kind >= NODE_BLOCK || kind == NODE_ADDRESS ||
        variant >= operands + COUNT(leaves) + TYPED_LEAVES)
        return false;
    if (variant >= operands + COUNT(leaves))
        replace_node(tree, node,
                     typed_leaf(tree, node, variant - operands - (unsigned)COUNT(leaves)));
    else if (variant == 0)
        replace_node(tree, node, add_node(tree, leaves[0], 0, 0));
    else if (variant <= operands)
        replace_node(tree, node, tree_child(tree, node, variant - 1));
    else
        replace_node(tree, node, add_node(tree, leaves[variant - operands], 0, 0));
    return true;
}

static void make_scalar(struct tree *tree, unsigned variable)
{
    tree->variables[variable].form = FORM_SCALAR;
    tree->variables[variable].count = 0;
    for (node_id at = 1; at < tree->node_count; at++) {
        struct node *n = &tree->nodes[at];
        if (n->kind == NODE_PLACE && n->variable == variable)
            n->op = n->child = 0;
    }
}

static bool is_kernel_parameter(const struct tree *tree, node_id node)
{
    return tree->nodes[tree->nodes[tree_kernel(tree)].child].child == node;
}

/* One first value, one cell, the type uint or float; or a first value from the assignment that
 * follows. */
bool simplify_variable(struct tree *tree, node_id node, unsigned variant)
{
    struct node *n = &tree->nodes[node], *next = &tree->nodes[n->next];
    struct variable *v = &tree->variables[n->variable];

    if (n->kind != NODE_DECLARE || v->form == FORM_POINTER || variant > 4 ||
        is_kernel_parameter(tree, node))
        return false;
    if (variant < 2)
        splice(tree, node, 1, MOST_NODES, 0);
    if (variant == 0 && v->form == FORM_VECTOR && n->child)
        n->child = add_operator(tree, NODE_SWIZZLE, 1, n->child);
    if (variant == 0)
        make_scalar(tree, n->variable);
    if (variant == 2 && v->form != FORM_STRUCT && v->form != FORM_UNION)
        v->type = U32;
    if (variant == 4 && type_is_float(v->type))
        v->type = F32;
    if (variant == 3 && next->kind == NODE_ASSIGN) {
        n->child = tree->nodes[next->child].next;
        n->next = next->next;
    }
    return true;
}

/* The least that a device can be asked for: a kernel that needs none of it is the simpler. */
static void simplify_floats(struct tree *tree, unsigned variant)
{
    if (variant != 1)
        tree->dialect.flushes = ALL_FLOATS;
    if (variant != 2)
        tree->dialect.contracts = true;
    tree->dialect.reals &= variant > 0;
}

/* At the root: the whole kernel's settings. */
bool simplify_dialect(struct tree *tree, node_id node, unsigned variant)
{
    enum { OF_FLOATS = 3 };
    bool *const flags[] = { &tree->dialect.modern,    &tree->dialect.c11,
                            &tree->dialect.guarded,   &tree->dialect.linked,
                            &tree->dialect.in_memory, &tree->dialect.by_groups };

    if (node != tree->root || variant >= COUNT(flags) + OF_FLOATS + (size_t)2 * OUTER_COUNT)
        return false;
    if (variant < COUNT(flags)) {
        *flags[variant] = false;
        if (!variant)
            tree->dialect.c11 = tree->dialect.guarded = false;
        return true;
    }
    variant -= (unsigned)COUNT(flags);
    if (variant < OF_FLOATS) {
        simplify_floats(tree, variant);
        return true;
    }
    struct tree *plain AUTO_FREE = tree_new();
    const enum outer outer = (variant - OF_FLOATS) / 2;
    struct variable *v = &tree->variables[outer];

    if ((variant - OF_FLOATS) % 2 == 0)
        *v =
            (struct variable){ v->form, plain->variables[outer].type, plain->variables[outer].space,
                               plain->variables[outer].count, v->value };
    else if (has_seed(outer))
        v->value = 0;
    return true;
}

bool simplify_spelling(struct tree *tree, node_id node, unsigned variant)
{
    struct node *n = &tree->nodes[node];

    if (n->kind == NODE_BARRIER && variant)
        n->value = variant == 1 ? FENCE_LOCAL : FENCE_GLOBAL;
    else if (n->kind == NODE_BARRIER || n->kind == NODE_LOOP || n->kind == NODE_ID ||
             n->kind == NODE_PIXEL)
        n->op = 0;
    else if (n->kind == NODE_ATOMIC)
        n->value = n->op = 0;
    else if (n->kind == NODE_CONVERT)
        n->value = 0;
    else if (n->kind == NODE_VECTOR)
        splice(tree, node, 1, MOST_NODES, 0);
    else if (n->kind == NODE_FUNCTION)
        tree->variables[n->variable].value = 0;
    return variant < (n->kind == NODE_BARRIER ? 3 : 1);
}

static unsigned node_cost(const struct node *n)
{
    switch (n->kind) {
    case NODE_CONSTANT:
        return n->value > 1 && n->value != value_from_integer(n->type, 1) ? 2 : 1;
    case NODE_CONVERT:
        return 3 + (n->value > 0);
    case NODE_PIXEL:
        return 21 + n->op;
    case NODE_ID:
        return n->op == ID_ITEM ? 3 : 4;
    case NODE_PLACE:
        return n->variable == OUTER_OUT || n->variable == OUTER_REALS ? 2
               : n->variable < OUTER_A || n->variable > OUTER_SCALE   ? 5
                                                                      : 3;
    case NODE_BUILT_IN:
    case NODE_GOTO:
    case NODE_BREAK:
    case NODE_CONTINUE:
        return 21;
    case NODE_BARRIER:
        return 20U + (n->op != BARRIER_PLAIN) + (unsigned)n->value;
    case NODE_LOOP:
        return 60 + (n->op != LOOP_UP);
    case NODE_ATOMIC:
        return 30 + n->op + (unsigned)n->value;
    case NODE_SWITCH:
    case NODE_FUNCTION:
        return 100;
    default:
        return n->kind >= NODE_BLOCK ? 20 : 3;
    }
}

unsigned tree_cost(const struct tree *tree)
{
    const struct dialect *d = &tree->dialect;
    unsigned cost = 0U + d->modern + d->c11 + d->guarded + d->linked + d->in_memory + d->by_groups +
                    d->reals + !d->contracts + (d->flushes != ALL_FLOATS);

    for (node_id at = 1; at < tree->node_count; at++)
        cost += node_cost(&tree->nodes[at]);
    cost += 10 * tree_children(tree, tree->nodes[tree_kernel(tree)].child);
    for (unsigned i = 0; i < tree->variable_count; i++) {
        const struct variable *v = &tree->variables[i];
        if (i >= OUTER_COUNT || tree_uses(tree, tree->root, i))
            cost += 1U + (v->form != FORM_SCALAR) + (v->type != U32) + (v->type > F32) +
                    ((has_seed(i) || v->form == FORM_FUNCTION) && v->value) +
                    is_at_program_scope(tree, i) + (v->space == SPACE_CONSTANT);
    }
    return cost;
}
