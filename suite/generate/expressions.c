/* The generator's expressions. Each is defined whatever values its variables hold. */
#include "suite/generate/generator.h"

#define LARGEST_REPEAT 16
#define ALL_FORMS (~0U)

node_id with_constant(struct generator *g, enum operation op, node_id left, unsigned right)
{
    return add_binary(g->tree, op, left, add_constant(g->tree, I32, right));
}

node_id make_read(struct generator *g, node_id place, enum type type)
{
    if (type_is_float(type) && g->tree->dialect.reals)
        return may_read(g, type) ? make_bits_of(g, place, type) : make_argument(g);
    if (type_size(type) == 8 && chance(g, HIGH_BITS))
        place = with_constant(g, DO_SHIFT_RIGHT, place, 1 + pick(g, DIST_ID_SHIFT));
    return type == U32 ? place : add_cast(g->tree, U32, place);
}

static node_id read_scalar(struct generator *g, unsigned variable)
{
    enum type type = g->tree->variables[variable].type;
    node_id place = add_place(g->tree, variable, 0);

    return type_is_float(type) ? make_read(g, place, type)
           : type == U32       ? place
                               : add_cast(g->tree, U32, place);
}

node_id make_id(struct generator *g, enum id id)
{
    if (g->scope.ids[id] && !(has(g, WITH_ID_CALLS) && chance(g, ID_CALL)))
        return read_scalar(g, g->scope.ids[id]);
    return add_operator(g->tree, NODE_ID, id, 0);
}

node_id make_argument(struct generator *g)
{
    return add_place(g->tree, OUTER_A + below(g, 2), 0);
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
            !(writable && fixed) && below(g, ++seen) == 0)
            chosen = name;
    }
    return chosen;
}

node_id make_below(struct generator *g, bool uniform, unsigned limit)
{
    node_id number = make_number(g, uniform, chance(g, DEEPER));

    return limit & (limit - 1) ? with_constant(g, DO_REMAINDER, number, limit)
                               : with_constant(g, DO_AND, number, limit - 1);
}

/* An index is no deeper than this, so that reading an array ends. */
static node_id make_simple(struct generator *g, bool uniform)
{
    const struct name *name = pick_name(g, 1 << FORM_SCALAR, uniform, false);

    if (name && chance(g, SCALAR_IN_INDEX))
        return read_scalar(g, name->variable);
    return uniform || chance(g, CONSTANT_INDEX) ? make_argument(g) : make_id(g, ID_ITEM);
}

static node_id make_index(struct generator *g, unsigned count, bool uniform)
{
    const struct scope *s = &g->scope;

    if (s->counter && s->counter_limit <= count && !uniform && chance(g, COUNTER_INDEX)) {
        node_id counter = add_place(g->tree, s->counter, 0);
        return chance(g, BACKWARDS) ? add_binary(g->tree, DO_SUBTRACT,
                                                 add_constant(g->tree, I32, count - 1), counter)
                                    : counter;
    }
    if (chance(g, CONSTANT_INDEX))
        return add_constant(g->tree, I32, below(g, count));
    return with_constant(g, DO_REMAINDER, make_simple(g, uniform), count);
}

node_id make_place(struct generator *g, const struct name *name, enum type *type)
{
    const struct variable *v = &g->tree->variables[name->variable];
    unsigned number = below(g, variable_members(v));
    struct member member = variable_member(v, number);
    node_id index = member.count ? make_index(g, member.count, name->uniform) : 0;

    *type = member.type;
    return add_node(g->tree,
                    (struct node){ .kind = NODE_PLACE, .variable = name->variable, .op = number },
                    index, 0);
}

static node_id make_item_index(struct generator *g, enum use use, bool uniform)
{
    if (use == OWN_READ || use == OWN_WRITE)
        return make_id(g, ID_ITEM);
    const enum source source =
        use == MIRROR_WRITE
            ? FROM_MIRROR
            : pick_of(g, DIST_INDEX, uniform ? 1U << FROM_CONSTANT | 1U << FROM_VARIABLE : ~0U);
    if (source == FROM_MIRROR)
        return with_constant(g, DO_SUBTRACT, join_ids(g, DO_SUBTRACT, ID_GROUP_ITEMS, ID_ITEM), 1);
    if (source == FROM_CONSTANT)
        return add_constant(g->tree, I32, 0);
    node_id any = source == FROM_VARIABLE ? make_simple(g, uniform)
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
    enum outer array = pick(g, DIST_SHARED);
    enum use use =
        uniform || array >= OUTER_FLAG || chance(g, OTHER_ITEMS_ELEMENT) ? ANY_READ : OWN_READ;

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

static unsigned add_table(struct generator *g)
{
    struct variable table = { .form = FORM_STRUCT, .type = U32, .value = 1 + below(g, 1000) };

    table.space =
        has(g, WITH_PROGRAM_SCOPE) && chance(g, GLOBAL_TABLE) ? SPACE_GLOBAL : SPACE_CONSTANT;
    if (chance(g, TABLE_OF_STRUCT)) {
        table.count = pick(g, DIST_LAYOUT);
    } else {
        table.form = FORM_ARRAY;
        table.type = pick(g, DIST_TYPE);
        table.count = pick(g, DIST_ELEMENTS);
    }
    return g->tables[g->table_count++] = add_variable(g->tree, table);
}

static node_id read_table(struct generator *g, bool uniform)
{
    const unsigned which = below(g, MIN(g->table_count + 1, MOST_TABLES));
    const struct name table = { .variable =
                                    which < g->table_count ? g->tables[which] : add_table(g),
                                .uniform = uniform };
    enum type type;
    node_id place = make_place(g, &table, &type);

    return make_read(g, place, type);
}

static node_id read_uniform(struct generator *g)
{
    switch (pick(g, DIST_UNIFORM_LEAF)) {
    case FROM_CONSTANT:
        return add_constant(g->tree, U32, pick(g, DIST_CONSTANT));
    case FROM_ID:
        return make_id(g, pick(g, DIST_UNIFORM_ID));
    case FROM_TABLE:
        return add_place(g->tree, OUTER_CHOICES, make_id(g, ID_GROUP));
    case FROM_INPUT:
        return make_element(g, OUTER_IN, ANY_READ, true);
    case FROM_ZERO:
        return add_binary(g->tree, DO_AND, make_simple(g, false),
                          add_place(g->tree, OUTER_ZERO, 0));
    default:
        return make_argument(g);
    }
}

/* An id as the device gives it, of which a compiler may think that it knows the range. */
static node_id make_bare_id(struct generator *g, bool uniform)
{
    const enum id id = pick(g, uniform ? DIST_UNIFORM_ID : DIST_ITEM_ID);
    node_id bare = add_operator(g->tree, NODE_ID, id, 0);

    return has(g, WITH_WIDE) ? add_cast(g->tree, U64, bare) : bare;
}

static node_id read_source(struct generator *g, enum source source, bool uniform)
{
    node_id id;

    switch (source) {
    case FROM_SHARED:
        return read_shared(g, uniform);
    case FROM_VARIABLE:
        return read_variable(g, uniform);
    case FROM_TABLE:
        return read_table(g, uniform);
    case FROM_INPUT:
        return uniform ? 0 : make_element(g, OUTER_IN, OWN_READ, false);
    case FROM_ID:
        return uniform ? 0 : make_id(g, pick(g, DIST_ITEM_ID));
    case FROM_ID_RANGE:
        id = make_bare_id(g, uniform);
        return add_cast(g->tree, U32, with_constant(g, DO_SHIFT_RIGHT, id, pick(g, DIST_ID_SHIFT)));
    default:
        return read_uniform(g);
    }
}

node_id make_signed(struct generator *g, bool uniform, unsigned depth)
{
    node_id small = with_constant(g, DO_AND, make_number(g, uniform, depth), 127);
    node_id value = with_constant(g, DO_SUBTRACT, add_cast(g->tree, I32, small), 64);
    enum operation op = pick(g, DIST_SIGNED_OPERATION);

    return op == DO_SET ? value : with_constant(g, op, value, 3);
}

node_id make_comparison(struct generator *g, bool uniform, unsigned depth)
{
    const enum operation op = pick(g, DIST_COMPARISON);
    const enum source source = pick_of(g, DIST_CONDITION, uniform ? ~(1U << FROM_ID) : ~0U);
    node_id left;

    if (source == FROM_ID || source == FROM_ID_RANGE) {
        left = source == FROM_ID ? make_id(g, ID_ITEM) : make_bare_id(g, uniform);
        if (!chance(g, CONSTANT_INDEX))
            return add_binary(g->tree, op, left, make_simple(g, true));
        return with_constant(g, op, left, source == FROM_ID ? below(g, 4) : pick(g, DIST_ID_BOUND));
    }
    if (source == FROM_REAL && may_read(g, F32))
        return make_real_comparison(g, (struct typing){ pick_of(g, DIST_TYPE, ALL_FLOATS), 1 },
                                    uniform, depth);
    if (source == FROM_SIGNED)
        return with_constant(g, op, make_signed(g, uniform, depth), 0);
    left = make_number(g, uniform, depth);
    if (source == FROM_NUMBER)
        return add_binary(g->tree, op, left, make_number(g, uniform, 0));
    if (chance(g, MASKED))
        left = with_constant(g, DO_AND, left, 3);
    return with_constant(g, op, left, 1 + below(g, 2));
}

static node_id make_operation(struct generator *g, bool uniform, unsigned depth)
{
    const enum source source = pick(g, DIST_NUMBER);

    if (source == FROM_TYPED)
        return make_number_of_typed(g, uniform);
    if (source == FROM_IMAGE && image_colour_type(&g->tree->picture) != F32)
        return add_cast(g->tree, U32, make_colour(g, 1, uniform));
    const enum operation op = pick(g, DIST_OPERATION);
    node_id left = make_number(g, uniform, depth);
    if (source == FROM_ECHO)
        return make_echo(g, left);
    if (op == DO_INVERT)
        return add_operator(g->tree, NODE_UNARY, op, left);
    if (op == DO_SET) {
        const node_id condition = make_comparison(g, uniform, 0);
        return add_choice(g->tree, condition, left, make_number(g, uniform, depth));
    }
    if (op < DO_MIN && chance(g, CONSTANT_OPERAND))
        return with_constant(g, op, left, pick(g, DIST_OPERAND));
    node_id right = make_number(g, uniform, depth);
    if (op == DO_DIVIDE || op == DO_REMAINDER)
        right = with_constant(g, DO_OR, right, 1);
    return add_binary(g->tree, op, left, right);
}

static node_id repeat_earlier(struct generator *g, bool uniform)
{
    size_t count = g->scope.repeat_count - g->scope.first_repeat;

    if (!has(g, WITH_REPEATS) || !count || !chance(g, REPEAT))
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
    if (depth && !chance(g, EARLY_LEAF))
        node = make_operation(g, uniform, depth - 1);
    while (!node)
        node = read_source(g, pick(g, DIST_LEAF), uniform);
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

node_id make_condition(struct generator *g, bool uniform)
{
    if (uniform && has(g, WITH_HIDDEN_UNIFORMITY) && chance(g, HIDDEN_TRUTH))
        return add_operator(g->tree, NODE_UNARY, DO_NOT, make_never(g, false));
    node_id first = make_comparison(g, uniform, chance(g, DEEPER));
    if (!chance(g, SECOND_CONDITION))
        return first;
    enum operation op = DO_BOTH + below(g, 2);
    return add_binary(g->tree, op, first, make_comparison(g, uniform, 0));
}

node_id make_value(struct generator *g, enum type type, bool uniform, unsigned depth)
{
    if (type_is_float(type) && g->tree->dialect.reals)
        return make_real(g, (struct typing){ type, 1 }, uniform, depth);
    if (type != I32 && type != U32 && type != F32 && chance(g, TYPED_VALUE))
        return make_typed(g, (struct typing){ type, 1 }, uniform, depth > 0);
    if (type_is_signed(type))
        return make_signed(g, uniform, depth && chance(g, DEEPER));
    node_id number = make_number(g, uniform, depth);
    if (type == U64)
        return with_constant(g, DO_MULTIPLY, add_cast(g->tree, U64, number), 1000000007);
    if (type != F32)
        return number;
    number = add_cast(g->tree, F32, with_constant(g, DO_AND, number, 63));
    return chance(g, CONSTANT_OPERAND) ? with_constant(g, DO_MULTIPLY, number, 3) : number;
}
