#include "reference/tree.h"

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

bool names_variable(enum kind kind)
{
    return kind == NODE_PLACE || kind == NODE_WHOLE || kind == NODE_CALL || kind == NODE_DECLARE ||
           kind == NODE_POINT || kind == NODE_COPY || kind == NODE_LOOP || kind == NODE_FUNCTION;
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

static const struct member struct_members[] = {
    { "a", U8, 0, 0 },  { "b", U32, 1, 0 }, { "c", I16, 2, 0 },
    { "d", U32, 3, 2 }, { "e", F32, 5, 0 },
};
/* Of one size, so that a store leaves no byte unspecified, and byte order plays no part. */
static const struct member union_members[] = { { "u", U32, 0, 2 }, { "i", I32, 0, 2 } };

unsigned variable_members(const struct variable *v)
{
    switch (v->form) {
    case FORM_VECTOR:
        return v->count;
    case FORM_STRUCT:
        return sizeof struct_members / sizeof *struct_members;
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
        return struct_members[index];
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
