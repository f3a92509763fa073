/* The generator's expressions. Each is defined whatever values its variables hold. */
#include "suite/generate/generator.h"

#define LARGEST_REPEAT 16
#define ALL_FORMS (~0U)

node_id with_constant(struct generator *g, enum operation op, node_id left, unsigned right)
{
    return add_binary(g->tree, op, left, add_constant(g->tree, I32, right));
}

static node_id make_cast(struct generator *g, enum type type, node_id operand)
{
    return add_node(g->tree, (struct node){ .kind = NODE_CAST, .type = type }, operand, 0);
}

node_id make_read(struct generator *g, node_id place, enum type type)
{
    if (type == U64 && one_in(g, 2))
        place = with_constant(g, DO_SHIFT_RIGHT, place, ONE_OF(g, unsigned, 7, 32));
    return type == U32 ? place : make_cast(g, U32, place);
}

static node_id read_scalar(struct generator *g, unsigned variable)
{
    enum type type = g->tree->variables[variable].type;
    node_id place = add_place(g->tree, variable, 0);

    return type == U32 ? place : make_cast(g, U32, place);
}

node_id make_id(struct generator *g, enum id id)
{
    if (g->scope.ids[id] && !(has(g, WITH_ID_CALLS) && one_in(g, 2)))
        return read_scalar(g, g->scope.ids[id]);
    return add_node(g->tree, (struct node){ .kind = NODE_ID, .op = id }, 0, 0);
}

static node_id join_ids(struct generator *g, enum operation op, enum id left, enum id right)
{
    node_id first = make_id(g, left);
    return add_binary(g->tree, op, first, make_id(g, right));
}

const struct name *pick_name(struct generator *g, unsigned forms, bool uniform, bool writable)
{
    const struct name *chosen = NULL;
    unsigned seen = 0;

    for (size_t i = g->scope.first_name; i < g->scope.name_count; i++) {
        const struct name *name = &g->names[i];
        bool fixed = name->constant || (name->uniform && !g->scope.together);

        if ((forms >> g->tree->variables[name->variable].form & 1) && (name->uniform || !uniform) &&
            !(writable && fixed) && one_in(g, ++seen))
            chosen = name;
    }
    return chosen;
}

node_id make_below(struct generator *g, bool uniform, unsigned limit)
{
    node_id number = make_number(g, uniform, one_in(g, 3));

    return limit & (limit - 1) ? with_constant(g, DO_REMAINDER, number, limit)
                               : with_constant(g, DO_AND, number, limit - 1);
}

/* An index is no deeper than this, so that reading an array ends. */
static node_id make_simple(struct generator *g, bool uniform)
{
    const struct name *name = pick_name(g, 1 << FORM_SCALAR, uniform, false);

    if (name && !one_in(g, 3))
        return read_scalar(g, name->variable);
    return uniform || one_in(g, 2) ? add_place(g->tree, ONE_OF(g, unsigned, OUTER_A, OUTER_B), 0)
                                   : make_id(g, ID_ITEM);
}

node_id make_place(struct generator *g, const struct name *name, enum type *type)
{
    const struct variable *v = &g->tree->variables[name->variable];
    unsigned number = below(g, variable_members(v));
    struct member member = variable_member(v, number);
    node_id index = 0;

    if (member.count && one_in(g, 2))
        index = add_constant(g->tree, I32, below(g, member.count));
    else if (member.count)
        index = with_constant(g, DO_REMAINDER, make_simple(g, name->uniform), member.count);
    *type = member.type;
    return add_node(g->tree,
                    (struct node){ .kind = NODE_PLACE, .variable = name->variable, .op = number },
                    index, 0);
}

static node_id make_item_index(struct generator *g, enum use use, bool uniform)
{
    if (use == OWN_READ || use == OWN_WRITE)
        return make_id(g, ID_ITEM);
    if (use == MIRROR_WRITE || (!uniform && one_in(g, 3)))
        return with_constant(g, DO_SUBTRACT, join_ids(g, DO_SUBTRACT, ID_GROUP_ITEMS, ID_ITEM), 1);
    if (one_in(g, 4))
        return add_constant(g->tree, I32, 0);
    node_id any = uniform || one_in(g, 2) ? make_simple(g, uniform)
                                          : with_constant(g, DO_ADD, make_id(g, ID_ITEM), 1);
    return add_binary(g->tree, DO_REMAINDER, any, make_id(g, ID_GROUP_ITEMS));
}

node_id make_element(struct generator *g, enum outer array, enum use use, bool uniform)
{
    if (array == OUTER_FLAG || array == OUTER_TALLY)
        return add_place(g->tree, array, add_constant(g->tree, I32, 0));
    if (array >= OUTER_PASSED)
        return add_place(g->tree, array, make_item_index(g, use, uniform));
    if (use == OWN_READ || use == OWN_WRITE)
        return add_place(g->tree, array, make_id(g, ID_SLOT));
    node_id start = join_ids(g, DO_SUBTRACT, ID_SLOT, ID_ITEM);
    return add_place(g->tree, array,
                     add_binary(g->tree, DO_ADD, start, make_item_index(g, use, uniform)));
}

/* These return 0 if they find nothing to read. */

static node_id read_shared(struct generator *g, bool uniform)
{
    enum outer array =
        ONE_OF(g, enum outer, OUTER_PASSED, OUTER_DECLARED, OUTER_BOARD, OUTER_FLAG, OUTER_TALLY);
    enum use use = uniform || array >= OUTER_FLAG || one_in(g, 2) ? ANY_READ : OWN_READ;

    if (!claim(g, use_of(array, use)))
        return 0;
    return make_read(g, make_element(g, array, use, uniform), g->tree->variables[array].type);
}

static node_id read_variable(struct generator *g, bool uniform)
{
    const struct name *name = pick_name(g, ALL_FORMS, uniform, false);
    enum type type;

    if (!name || !claim_through(g, name, OWN_READ))
        return 0;
    node_id place = make_place(g, name, &type);
    return make_read(g, place, type);
}

static node_id read_uniform(struct generator *g)
{
    switch (below(g, has(g, WITH_HIDDEN_UNIFORMITY) ? 8 : 6)) {
    case 0:
        return add_constant(g->tree, U32, ONE_OF(g, unsigned, 0, 1, 2, 3, 7, 100, UINT32_MAX));
    case 1:
        return make_id(g, ID_GROUP);
    case 2:
        return make_id(g, ONE_OF(g, enum id, ID_GROUP_ITEMS, ID_WIDTH));
    case 3:
        return add_place(g->tree, OUTER_CHOICES, make_id(g, ID_GROUP));
    case 6:
        return make_element(g, OUTER_IN, ANY_READ, true);
    case 7:
        return add_binary(g->tree, DO_AND, make_simple(g, false),
                          add_place(g->tree, OUTER_ZERO, 0));
    default:
        return add_place(g->tree, ONE_OF(g, unsigned, OUTER_A, OUTER_B), 0);
    }
}

static node_id make_leaf(struct generator *g, bool uniform)
{
    node_id leaf = one_in(g, 3) ? read_shared(g, uniform) : 0;

    if (!leaf && !one_in(g, 3))
        leaf = read_variable(g, uniform);
    if (leaf)
        return leaf;
    if (uniform || one_in(g, 3))
        return read_uniform(g);
    if (one_in(g, 3))
        return make_element(g, OUTER_IN, OWN_READ, false);
    return make_id(g, ONE_OF(g, enum id, ID_ITEM, ID_ITEM, ID_ITEM, ID_SLOT, ID_X, ID_Y, ID_Z));
}

/* An int from -64 to 63. */
static node_id make_signed(struct generator *g, bool uniform, unsigned depth)
{
    node_id small = with_constant(g, DO_AND, make_number(g, uniform, depth), 127);
    node_id value = with_constant(g, DO_SUBTRACT, make_cast(g, I32, small), 64);

    if (!one_in(g, 3))
        return value;
    return with_constant(g, ONE_OF(g, enum operation, DO_DIVIDE, DO_REMAINDER, DO_SHIFT_RIGHT),
                         value, 3);
}

static node_id make_comparison(struct generator *g, bool uniform, unsigned depth)
{
    enum operation op =
        ONE_OF(g, enum operation, DO_LESS, DO_LESS, DO_AT_LEAST, DO_GREATER, DO_EQUAL, DO_UNEQUAL);
    node_id left;

    if (!uniform && one_in(g, 3)) {
        left = make_id(g, ID_ITEM);
        return one_in(g, 2) ? with_constant(g, op, left, below(g, 4))
                            : add_binary(g->tree, op, left, make_simple(g, true));
    }
    if (has(g, WITH_SIGNED) && one_in(g, 5))
        return with_constant(g, op, make_signed(g, uniform, depth), 0);
    left = make_number(g, uniform, depth);
    if (one_in(g, 3))
        return add_binary(g->tree, op, left, make_number(g, uniform, 0));
    if (one_in(g, 2))
        left = with_constant(g, DO_AND, left, 3);
    return with_constant(g, op, left, 1 + below(g, 2));
}

static node_id make_operation(struct generator *g, bool uniform, unsigned depth)
{
    enum operation op = ONE_OF(g, enum operation, DO_ADD, DO_ADD, DO_ADD, DO_SUBTRACT, DO_MULTIPLY,
                               DO_MULTIPLY, DO_XOR, DO_XOR, DO_OR, DO_AND, DO_DIVIDE, DO_REMAINDER,
                               DO_SHIFT_LEFT, DO_SHIFT_RIGHT, DO_MIN, DO_MAX, DO_INVERT, DO_SET);
    node_id left = make_number(g, uniform, depth);

    if (op == DO_INVERT)
        return add_node(g->tree, (struct node){ .kind = NODE_UNARY, .op = op }, left, 0);
    if (op == DO_SET) {
        node_id condition = make_comparison(g, uniform, 0),
                choice = add_node(g->tree, (struct node){ .kind = NODE_CHOICE }, condition, left);
        append_child(g->tree, choice, make_number(g, uniform, depth));
        return choice;
    }
    if (op < DO_MIN && one_in(g, op < DO_DIVIDE ? 3 : 2))
        return with_constant(g, op, left, ONE_OF(g, unsigned, 1, 2, 3, 5, 8, 31));
    node_id right = make_number(g, uniform, depth);
    if (op == DO_DIVIDE || op == DO_REMAINDER)
        right = with_constant(g, DO_OR, right, 1);
    return add_binary(g->tree, op, left, right);
}

static node_id repeat_earlier(struct generator *g, bool uniform)
{
    size_t count = g->scope.repeat_count - g->scope.first_repeat;

    if (!has(g, WITH_REPEATS) || !count || !one_in(g, 3))
        return 0;
    const struct repeat *earlier = &g->repeats[g->scope.first_repeat + below(g, count)];
    return (earlier->uniform || !uniform) && claim(g, earlier->uses)
               ? copy_nodes(g->tree, earlier->node)
               : 0;
}

node_id make_number(struct generator *g, bool uniform, unsigned depth)
{
    node_id node = repeat_earlier(g, uniform);
    use_set outer = g->new;

    if (node)
        return node;
    g->new = 0;
    node = depth && !one_in(g, 5) ? make_operation(g, uniform, depth - 1) : make_leaf(g, uniform);
    unsigned size = count_nodes(g->tree, node);
    if (size > 1 && size <= LARGEST_REPEAT && g->scope.repeat_count < MOST_REPEATS)
        g->repeats[g->scope.repeat_count++] = (struct repeat){ node, uniform, g->new };
    g->new |= outer;
    return node;
}

node_id make_never(struct generator *g, bool uniform)
{
    switch (below(g, 3) + !uniform) {
    case 0:
        return add_place(g->tree, OUTER_ZERO, 0);
    case 1:
        return add_binary(g->tree, DO_AND, make_number(g, uniform, 0),
                          add_place(g->tree, OUTER_ZERO, 0));
    case 2:
        return add_binary(g->tree, DO_AT_LEAST, make_id(g, uniform ? ID_GROUP : ID_ITEM),
                          add_place(g->tree, OUTER_BIG, 0));
    default:
        return join_ids(g, DO_AT_LEAST, ID_ITEM, ID_GROUP_ITEMS);
    }
}

static node_id make_not(struct generator *g, node_id operand)
{
    return add_node(g->tree, (struct node){ .kind = NODE_UNARY, .op = DO_NOT }, operand, 0);
}

node_id make_condition(struct generator *g, bool uniform)
{
    if (uniform && has(g, WITH_HIDDEN_UNIFORMITY) && one_in(g, 5))
        return make_not(g, make_never(g, false));
    node_id first = make_comparison(g, uniform, one_in(g, 3));
    if (!one_in(g, 5))
        return first;
    enum operation op = ONE_OF(g, enum operation, DO_BOTH, DO_EITHER);
    return add_binary(g->tree, op, first, make_comparison(g, uniform, 0));
}

node_id make_value(struct generator *g, enum type type, bool uniform, unsigned depth)
{
    if (type_is_signed(type))
        return make_signed(g, uniform, depth && one_in(g, 2));
    node_id number = make_number(g, uniform, depth);
    if (type == U64)
        return with_constant(g, DO_MULTIPLY, make_cast(g, U64, number), 1000000007);
    if (type != F32)
        return number;
    number = make_cast(g, F32, with_constant(g, DO_AND, number, 63));
    return one_in(g, 2) ? number : with_constant(g, DO_MULTIPLY, number, 3);
}
