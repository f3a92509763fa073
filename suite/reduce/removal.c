/* Takes a construct out of a kernel, and leaves as much else as it can. */
#include "suite/reduce/tree_edits.h"

#include "reference/interpreter/tree_check.h"
#include "suite/generate/nodes.h"
#include "suite/reduce/sequence.h"

struct excision {
    struct tree *tree;
    struct tree_facts facts;
    enum construct construct;
    bool marked[MOST_NODES];
};

static bool is_of_a_type(enum construct c)
{
    return c == CONSTRUCT_VECTOR || c == CONSTRUCT_FLOAT || c == CONSTRUCT_DOUBLE ||
           c == CONSTRUCT_HALF || c == CONSTRUCT_LONG || c == CONSTRUCT_NARROW;
}

/* An operand of its type, through which the values go on flowing; or else the argument `b`. */
static node_id stand_in(struct excision *x, node_id node, bool in_statement)
{
    const struct typing typing = x->facts.of[node];
    const enum kind kind = x->tree->nodes[node].kind;
    const bool any_type_will_do =
        (is_of_a_type(x->construct) && in_statement) || typing.type == NO_TYPE;

    for (node_id at = tree_child(x->tree, node, kind == NODE_CHOICE);
         at && kind != NODE_PLACE && !any_type_will_do && x->construct != CONSTRUCT_COMPARED_ID;
         at = x->tree->nodes[at].next)
        if (x->facts.of[at].type == typing.type && x->facts.of[at].lanes == typing.lanes)
            return at;
    if (typing.lanes > 1 && !(x->construct == CONSTRUCT_VECTOR && in_statement) &&
        typing.type != NO_TYPE)
        return add_literal(x->tree, typing, 1);
    /* What is compared with an id may be an exit that must never be taken. */
    node_id argument = add_place(
        x->tree, x->construct == CONSTRUCT_COMPARED_ID && typing.type == I32 ? OUTER_ZERO : OUTER_B,
        0);
    return any_type_will_do || typing.type == U32 ? argument
                                                  : add_cast(x->tree, typing.type, argument);
}

/* A statement goes with its target, or with the aggregate that it copies; and an argument with its
 * parameter. */
static bool goes_whole(const struct excision *x, node_id node)
{
    const struct node *n = &x->tree->nodes[node];

    if (n->kind == NODE_ASSIGN || n->kind == NODE_ATOMIC ||
        (n->kind == NODE_COPY && x->tree->variables[n->variable].form != FORM_VECTOR))
        return x->marked[node] || x->marked[n->child];
    if (n->kind == NODE_PAINT && is_of_a_type(x->construct))
        return x->marked[n->child] || x->marked[x->tree->nodes[n->child].next];
    if (n->kind == NODE_WHOLE)
        return x->marked[node] && x->tree->variables[n->variable].form != FORM_VECTOR;
    return x->marked[node] && (n->kind >= NODE_BLOCK || n->kind == NODE_ADDRESS);
}

static void excise_below(struct excision *x, node_id parent)
{
    const enum kind kind = x->tree->nodes[parent].kind;

    for (unsigned i = tree_children(x->tree, parent); i-- > 0;) {
        const node_id node = tree_child(x->tree, parent, i);

        if (goes_whole(x, node)) {
            splice(x->tree, parent, i, 1, 0);
            continue;
        }
        excise_below(x, node);
        if (x->marked[node])
            replace_node(x->tree, node, stand_in(x, node, kind >= NODE_CALL));
    }
}

/* Takes the tree, and returns a compact one, which may be malformed. */
static struct tree *excise(struct tree *tree, enum construct construct)
{
    struct excision *x AUTO_FREE = allocate(1, sizeof *x);
    bool is_pointed_to = false;

    x->tree = tree;
    x->construct = construct;
    if (!tree_check(tree, &x->facts))
        mark_construct(tree, &x->facts, construct, x->marked);
    for (node_id at = 1; construct != CONSTRUCT_POINTER && at < tree->node_count; at++) {
        struct node *n = &tree->nodes[at];

        is_pointed_to |= n->kind == NODE_ADDRESS && x->marked[n->child];
        /* A counter is no reason to lose its loop. */
        if (n->kind == NODE_LOOP && is_of_a_type(construct)) {
            tree->variables[n->variable].type = U32;
            x->marked[at] = false;
        }
    }
    if (is_pointed_to) {
        return excise(excise(tree, CONSTRUCT_POINTER), construct);
    }
    excise_below(x, tree->root);
    sweep(tree);
    struct tree *compact = tree_compact(tree);
    free(tree);
    return compact;
}

static void declare_argument(struct tree *tree)
{
    const node_id parameters = tree->nodes[tree_kernel(tree)].child,
                  declaration = tree->nodes[parameters].child;

    tree->nodes[parameters].child = 0;
    append_child(tree, declaration, add_place(tree, OUTER_B, 0));
    splice(tree, tree->nodes[parameters].next, 0, 0, declaration);
}

/* A kernel that was reduced at one shape may have come to write an element that suits no other. */
static void give_items_their_own(struct tree *tree, bool of_shared_arrays)
{
    for (node_id at = tree->node_count; at-- > 1;) {
        const unsigned v = tree->nodes[at].variable;
        const bool is_local = v == OUTER_PASSED || v == OUTER_DECLARED;

        if (tree->nodes[at].kind == NODE_PLACE &&
            (v == OUTER_OUT ||
             (v == OUTER_REALS && tree->nodes[tree->nodes[at].child].kind != NODE_BINARY) ||
             (of_shared_arrays && (is_local || v == OUTER_BOARD))))
            splice(tree, at, 0, 1, add_operator(tree, NODE_ID, is_local ? ID_ITEM : ID_SLOT, 0));
    }
}

/* Returns false for a construct that is none of a shape. */
static bool reshape(struct shape *shape, enum construct construct)
{
    switch (construct) {
    case CONSTRUCT_ONE_ITEM:
    case CONSTRUCT_COLUMN:
        shape->local[0] = 3;
        shape->global[0] *= 3;
        break;
    case CONSTRUCT_PARTIAL_GROUP:
        for (unsigned d = 0; d < shape->dims; d++)
            shape->global[d] = shape_groups_along(shape, d) * shape->local[d];
        break;
    case CONSTRUCT_LARGE_OFFSET:
        shape->offset[0] = 1;
        break;
    case CONSTRUCT_OFFSET:
        memset(shape->offset, 0, sizeof shape->offset);
        break;
    case CONSTRUCT_DIMENSIONS:
        *shape = shape_1d(shape->group_items, shape->group_items * shape->groups);
        break;
    default:
        return false;
    }
    shape_complete(shape);
    return true;
}

/* Returns false for a construct that takes more than another spelling. */
static bool respell(struct tree *tree, enum construct construct)
{
    switch (construct) {
    case CONSTRUCT_BATCH:
        break;
    case CONSTRUCT_HELD_VALUE:
    case CONSTRUCT_PLAIN_VARIABLE:
    case CONSTRUCT_VOLATILE:
        tree->dialect.in_memory = construct != CONSTRUCT_VOLATILE;
        break;
    case CONSTRUCT_GLOBAL_ID:
        tree->dialect.by_groups = true;
        break;
    case CONSTRUCT_SECOND_UNIT:
        tree->dialect.linked = false;
        break;
    case CONSTRUCT_STRUCT_ARGUMENT:
        declare_argument(tree);
        break;
    case CONSTRUCT_PROGRAM_VARIABLE:
        tree->variables[OUTER_BOARD].count = 1;
        break;
    case CONSTRUCT_C11_ATOMIC:
        tree->dialect.c11 = false;
        break;
    case CONSTRUCT_NAMED_ROUNDING:
        for (struct node *n = tree->nodes + 1; n < tree->nodes + tree->node_count; n++)
            n->value = n->kind == NODE_CONVERT ? 0 : n->value;
        break;
    default:
        return false;
    }
    return true;
}

struct generated *without_construct(const struct generated *kernel, enum construct construct)
{
    if (!kernel->tree)
        return without_calls_that_have(kernel, construct);
    struct tree *tree AUTO_FREE = tree_copy(kernel->tree);
    struct shape shape = kernel->shape;

    if (reshape(&shape, construct))
        give_items_their_own(tree, construct == CONSTRUCT_ONE_ITEM);
    else if (!respell(tree, construct))
        tree = excise(tree, construct);
    tree->dialect.guarded &= construct != CONSTRUCT_GUARDED_BARRIER;
    struct generated *g = generated_make(tree_compact(tree), &shape);
    /* Without some barrier, or some first value, the items may no longer share memory. */
    if (g->well_formed && generated_problem(g) && construct != CONSTRUCT_ONE_ITEM) {
        generated_free(g);
        g = generated_make(excise(tree_copy(tree), CONSTRUCT_SHARED_MEMORY), &shape);
    }
    if (!generated_problem(g))
        return g;
    generated_free(g);
    return NULL;
}
