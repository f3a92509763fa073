#include "reference/machine.h"

void refuse_unless(struct machine *m, bool holds, const char *problem)
{
    if (!holds && !m->problem)
        m->problem = problem;
}

size_t cell_of(const struct machine *m, unsigned variable, size_t item, size_t cell)
{
    return m->first[variable] + (variable < OUTER_COUNT ? 0 : item * m->length[variable]) + cell;
}

void touch(struct machine *m, size_t cell, enum access access, size_t item)
{
    struct visitor visitor = { m->group_index + 1, (uint32_t)item + 1,
                               m->epoch[m->cells[cell].space] };
    const char *problem = cell_access(&m->cells[cell], access, visitor, m->tree->modern);

    refuse_unless(m, !problem, problem);
}

/* A union's cell is read as another type than it was written as. */
struct number load(struct machine *m, size_t cell, enum type type, size_t item)
{
    uint64_t bits = m->cells[cell].bits;

    touch(m, cell, ACCESS_READ, item);
    if (type == I32 || type == U32)
        bits = type == I32 ? (uint64_t)value_signed(I32, bits & UINT32_MAX) : bits & UINT32_MAX;
    return (struct number){ type, bits };
}

void store(struct machine *m, size_t cell, enum type type, struct number value, size_t item)
{
    touch(m, cell, ACCESS_WRITE, item);
    m->cells[cell].bits = number_convert(value, type, &m->problem).bits;
}

size_t locate(struct machine *m, node_id place, size_t item)
{
    const struct node *n = &m->tree->nodes[place];
    const struct variable *v = &m->tree->variables[n->variable];
    struct member member = variable_member(v, n->op);
    uint64_t index = n->child ? evaluate(m, n->child, item).bits : 0;
    size_t length = v->form == FORM_ARRAY ? m->length[n->variable] : member.count;

    if (n->variable == OUTER_PASSED)
        length = m->group.items;
    refuse_unless(m, !n->child || index < length, "an index is out of bounds");
    if (m->problem)
        return 0;
    size_t cell = cell_of(m, n->variable, item, member.first + (size_t)index);
    if (v->form == FORM_POINTER)
        cell = (size_t)load(m, cell, U64, item).bits;
    return m->problem ? 0 : cell;
}

static size_t id_of(const struct machine *m, enum id id, size_t item)
{
    const size_t *size = m->group.size;

    switch (id) {
    case ID_ITEM:
        return item;
    case ID_SLOT:
        return m->group.first + item;
    case ID_GROUP_ITEMS:
        return m->group.items;
    case ID_GROUP:
        return m->group_index;
    case ID_X:
        return item % size[0];
    case ID_Y:
        return item / size[0] % size[1];
    case ID_Z:
        return item / size[0] / size[1];
    default:
        return size[0];
    }
}

static struct number operate(struct machine *m, const struct node *n, size_t item)
{
    struct number left = evaluate(m, n->child, item), right = left;
    bool decided = (n->op == DO_BOTH && !left.bits) || (n->op == DO_EITHER && left.bits);

    if (n->kind == NODE_BINARY && !decided)
        right = evaluate(m, m->tree->nodes[n->child].next, item);
    return number_operate(n->op, left, right, &m->problem);
}

struct number evaluate(struct machine *m, node_id node, size_t item)
{
    const struct node *n = &m->tree->nodes[node];
    node_id chosen = n->child;

    switch (n->kind) {
    case NODE_CONSTANT:
        return (struct number){ n->type, n->value };
    case NODE_ID:
        return (struct number){ U32, id_of(m, n->op, item) };
    case NODE_PLACE:
        return load(m, locate(m, node, item), m->facts.type[node], item);
    case NODE_ADDRESS:
        return (struct number){ U64, locate(m, n->child, item) };
    case NODE_UNARY:
    case NODE_BINARY:
        return operate(m, n, item);
    default:
        if (n->kind == NODE_CHOICE)
            chosen = tree_child(m->tree, node, evaluate(m, n->child, item).bits ? 1 : 2);
        return number_convert(evaluate(m, chosen, item), m->facts.type[node], &m->problem);
    }
}
