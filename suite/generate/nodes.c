#include "suite/generate/nodes.h"

#include "suite/base/random.h"

/* Nodes past the count are never read, and most trees are small. */
struct tree *tree_new(void)
{
    struct tree *tree = reallocate(NULL, 1, sizeof *tree);

    memset(tree, 0, offsetof(struct tree, nodes) + sizeof *tree->nodes);
    for (unsigned v = 0; v < OUTER_COUNT; v++) {
        struct variable outer = { FORM_ARRAY, U32, v < OUTER_PASSED ? SPACE_GLOBAL : SPACE_LOCAL,
                                  .count = 1 };

        if (v >= OUTER_A && v <= OUTER_SAMPLER)
            outer = (struct variable){ FORM_SCALAR, U32, SPACE_PRIVATE, .count = 1 };
        if (v == OUTER_REALS || v == OUTER_SAMPLES || v == OUTER_SCALE)
            outer.type = F32;
        add_variable(tree, outer);
    }
    tree->variables[OUTER_PASSED].count = tree->variables[OUTER_DECLARED].count = LARGEST_GROUP;
    tree->variables[OUTER_CANVAS].form = tree->variables[OUTER_PICTURE].form = FORM_IMAGE;
    tree->variables[OUTER_SAMPLER].form = FORM_SAMPLER;
    tree->picture = tree->canvas =
        (struct trial_image){ TRIAL_2D, TRIAL_RGBA, TRIAL_UNSIGNED_INT32, .size = { 1, 1, 1 } };
    tree->canvas.access = TRIAL_WRITE_ONLY;
    tree->node_count = 1;
    tree->root = add_block(tree, 0);
    return tree;
}

struct tree *tree_copy(const struct tree *tree)
{
    return memcpy(reallocate(NULL, 1, sizeof *tree), tree,
                  offsetof(struct tree, nodes) + tree->node_count * sizeof *tree->nodes);
}

static node_id compact_into(struct tree *to, const struct tree *from, node_id node,
                            unsigned *renamed)
{
    struct node n = from->nodes[node];

    if (names_variable(n.kind) && n.variable >= OUTER_COUNT) {
        if (!renamed[n.variable])
            renamed[n.variable] = add_variable(to, from->variables[n.variable]);
        n.variable = renamed[n.variable];
    }
    node_id copy = add_node(to, n, 0, 0);
    FOR_EACH_CHILD(child, from, node)
        append_child(to, copy, compact_into(to, from, child, renamed));
    return copy;
}

struct tree *tree_compact(const struct tree *tree)
{
    struct tree *compact = tree_new();
    unsigned renamed[MOST_VARIABLES] = { 0 };

    memcpy(compact, tree, offsetof(struct tree, root));
    memcpy(compact->variables, tree->variables, OUTER_COUNT * sizeof *tree->variables);
    FOR_EACH_CHILD(function, tree, tree->root)
        append_child(compact, compact->root, compact_into(compact, tree, function, renamed));
    return compact;
}

unsigned add_variable(struct tree *tree, struct variable variable)
{
    if (tree->variable_count == MOST_VARIABLES)
        fatal("a generated kernel has more than %d variables", MOST_VARIABLES);
    tree->variables[tree->variable_count] = variable;
    return tree->variable_count++;
}

node_id add_node(struct tree *tree, struct node node, node_id first, node_id second)
{
    if (tree->node_count == MOST_NODES)
        fatal("a generated kernel has more than %d nodes", MOST_NODES);
    node_id id = tree->node_count++;

    node.child = node.next = 0;
    tree->nodes[id] = node;
    append_child(tree, id, first);
    append_child(tree, id, second);
    return id;
}

node_id append_node(struct tree *tree, node_id parent, struct node node, node_id first,
                    node_id second)
{
    const node_id id = add_node(tree, node, first, second);

    append_child(tree, parent, id);
    return id;
}

node_id add_operator(struct tree *tree, enum kind kind, unsigned op, node_id child)
{
    return add_node(tree, (struct node){ .kind = kind, .op = op }, child, 0);
}

node_id add_naming(struct tree *tree, enum kind kind, unsigned variable, node_id child)
{
    return add_node(tree, (struct node){ .kind = kind, .variable = variable }, child, 0);
}

node_id add_constant(struct tree *tree, enum type type, uint64_t value)
{
    return add_node(tree, (struct node){ .kind = NODE_CONSTANT, .type = type, .value = value }, 0,
                    0);
}

node_id add_literal(struct tree *tree, struct typing typing, uint64_t bits)
{
    const enum type type = typing.type;

    if (type_is_float(type))
        return add_real(tree, typing, (double)value_signed(I64, bits));
    const node_id literal = add_constant(tree, promoted(type), number_of_bits(type, bits).bits);
    return add_splat(tree, typing,
                     promoted(type) == type ? literal : add_cast(tree, type, literal));
}

node_id add_real(struct tree *tree, struct typing typing, double value)
{
    return add_splat(tree, typing,
                     add_constant(tree, typing.type, value_from_real(typing.type, value)));
}

node_id add_splat(struct tree *tree, struct typing typing, node_id scalar)
{
    const struct node vector = { .kind = NODE_VECTOR, .type = typing.type, .op = typing.lanes };
    return typing.lanes == 1 ? scalar : add_node(tree, vector, scalar, 0);
}

node_id add_cast(struct tree *tree, enum type type, node_id operand)
{
    return add_node(tree, (struct node){ .kind = NODE_CAST, .type = type }, operand, 0);
}

node_id add_place(struct tree *tree, unsigned variable, node_id index)
{
    return add_node(tree, (struct node){ .kind = NODE_PLACE, .variable = variable }, index, 0);
}

node_id add_binary(struct tree *tree, enum operation op, node_id left, node_id right)
{
    return add_node(tree, (struct node){ .kind = NODE_BINARY, .op = op }, left, right);
}

node_id add_choice(struct tree *tree, node_id condition, node_id then, node_id otherwise)
{
    const node_id choice = add_node(tree, (struct node){ .kind = NODE_CHOICE }, condition, then);

    append_child(tree, choice, otherwise);
    return choice;
}

node_id add_assignment(struct tree *tree, enum operation op, node_id place, node_id source)
{
    return add_node(tree, (struct node){ .kind = NODE_ASSIGN, .op = op }, place, source);
}

node_id add_block(struct tree *tree, node_id first)
{
    return add_node(tree, (struct node){ .kind = NODE_BLOCK }, first, 0);
}

node_id copy_nodes(struct tree *tree, node_id node)
{
    node_id copy = add_node(tree, tree->nodes[node], 0, 0);

    FOR_EACH_CHILD(child, tree, node)
        append_child(tree, copy, copy_nodes(tree, child));
    return copy;
}

void append_child(struct tree *tree, node_id parent, node_id child)
{
    if (child)
        tree->nodes[child].next = 0;
    splice(tree, parent, MOST_NODES, 0, child);
}

void splice(struct tree *tree, node_id parent, unsigned index, unsigned count, node_id first)
{
    node_id *link = &tree->nodes[parent].child;

    for (; *link && index; index--)
        link = &tree->nodes[*link].next;
    node_id rest = *link;
    for (; rest && count; count--)
        rest = tree->nodes[rest].next;
    for (*link = first; *link;)
        link = &tree->nodes[*link].next;
    *link = rest;
}

void replace_node(struct tree *tree, node_id node, node_id with)
{
    node_id next = tree->nodes[node].next;

    tree->nodes[node] = tree->nodes[with];
    tree->nodes[node].next = next;
}

unsigned count_nodes(const struct tree *tree, node_id node)
{
    unsigned count = 1;

    FOR_EACH_CHILD(child, tree, node)
        count += count_nodes(tree, child);
    return count;
}

/* A new tree has zeros for its padding. */
uint64_t tree_hash(const struct tree *tree)
{
    uint64_t hash = hash_bytes(tree, offsetof(struct tree, root));

    hash = hash_number(hash,
                       hash_bytes(tree->variables, tree->variable_count * sizeof *tree->variables));
    return hash_number(hash, hash_bytes(tree->nodes, tree->node_count * sizeof *tree->nodes));
}
