#include "reference/interpreter/tree.h"

node_id tree_child(const struct tree *tree, node_id parent, unsigned index)
{
    node_id child = tree->nodes[parent].child;

    for (; child && index; index--)
        child = tree->nodes[child].next;
    return child;
}

unsigned tree_children(const struct tree *tree, node_id parent)
{
    unsigned count = 0;

    FOR_EACH_CHILD(child, tree, parent)
        count++;
    return count;
}

node_id tree_function(const struct tree *tree, unsigned variable)
{
    FOR_EACH_CHILD(function, tree, tree->root)
        if (tree->nodes[function].variable == variable)
            return function;
    return 0;
}

node_id tree_kernel(const struct tree *tree)
{
    return tree_child(tree, tree->root, tree_children(tree, tree->root) - 1);
}

bool is_table(const struct tree *tree, unsigned variable)
{
    const struct variable *v = &tree->variables[variable];
    return variable >= OUTER_COUNT && v->form != FORM_POINTER && v->space != SPACE_PRIVATE;
}

bool is_at_program_scope(const struct tree *tree, unsigned variable)
{
    return is_table(tree, variable) ||
           (variable == OUTER_BOARD && tree->variables[variable].count > 1);
}

bool can_join(enum operation op, enum joining joining)
{
    return op == DO_MIN || op == DO_MAX ||
           (joining == JOIN_ALL ? op == DO_ADD : op == DO_OR || op == DO_AND);
}

bool names_variable(enum kind kind)
{
    return kind == NODE_PLACE || kind == NODE_WHOLE || kind == NODE_CALL || kind == NODE_DECLARE ||
           kind == NODE_POINT || kind == NODE_COPY || kind == NODE_LOOP || kind == NODE_LABELLED ||
           kind == NODE_GOTO || kind == NODE_FUNCTION;
}

bool tree_uses(const struct tree *tree, node_id node, unsigned variable)
{
    const struct node *n = &tree->nodes[node];

    if (names_variable(n->kind) && n->variable == variable)
        return true;
    if (n->kind == NODE_CALL && tree_uses(tree, tree_function(tree, n->variable), variable))
        return true;
    FOR_EACH_CHILD(child, tree, node)
        if (tree_uses(tree, child, variable))
            return true;
    return false;
}

static const struct {
    unsigned count;
    struct member members[5];
} layouts[LAYOUT_COUNT] = {
    [LAYOUT_RECORD] = { 5,
                        { { "a", U8, 0, 0 },
                          { "b", U32, 1, 0 },
                          { "c", I16, 2, 0 },
                          { "d", U32, 3, 2 },
                          { "e", F32, 5, 0 } } },
    [LAYOUT_BYTES] = { 2, { { "a", U8, 0, 0 }, { "b", I8, 1, 4 } } },
    [LAYOUT_WIDE] = { 5,
                      { { "a", I8, 0, 0 },
                        { "b", U64, 1, 0 },
                        { "c", U16, 2, 3 },
                        { "d", U32, 5, 0 },
                        { "e", I64, 6, 0 } } },
};
/* Of one size, so that a store leaves no byte unspecified, and byte order plays no part. */
static const struct member union_members[] = { { "u", U32, 0, 2 }, { "i", I32, 0, 2 } };

unsigned variable_members(const struct variable *v)
{
    switch (v->form) {
    case FORM_VECTOR:
        return v->count;
    case FORM_STRUCT:
        return layouts[v->count].count;
    case FORM_UNION:
        return sizeof union_members / sizeof *union_members;
    default:
        return 1;
    }
}

struct member variable_member(const struct variable *v, unsigned index)
{
    switch (v->form) {
    case FORM_STRUCT:
        return layouts[v->count].members[index];
    case FORM_UNION:
        return union_members[index];
    default:
        return (struct member){ NULL, v->type, index, v->form == FORM_ARRAY ? v->count : 0 };
    }
}

unsigned variable_cells(const struct variable *v)
{
    struct member last = variable_member(v, variable_members(v) - 1);
    return last.first + (last.count ? last.count : 1);
}

enum type cell_type(const struct variable *v, unsigned cell)
{
    for (unsigned i = 0;; i++) {
        struct member member = variable_member(v, i);
        if (cell == member.first || cell < member.first + member.count)
            return member.type;
    }
}

uint64_t given_value(const struct variable *v, unsigned cell)
{
    const enum type type = cell_type(v, cell);
    uint64_t mixed = (v->value + cell + 1) * UINT64_C(0x9e3779b97f4a7c15);

    mixed = (mixed ^ mixed >> 29) & type_mask(type);
    if (!v->value)
        return cell + 1;
    if (type == I32 || type == F32)
        return mixed % 64;
    return type_is_signed(type) ? (uint64_t)value_signed(type, mixed) : mixed;
}
