/* The generator's expressions of any type and any number of lanes. An integer among them may have
 * any value of its type, so signed arithmetic first makes room. */
#include "suite/generate/generator.h"

#define LONGEST_LITERAL 4

static struct typing with_type(struct typing typing, enum type type)
{
    return (struct typing){ type, typing.lanes };
}

static node_id with_literal(struct generator *g, enum operation op, node_id left,
                            struct typing typing, uint64_t right)
{
    return add_binary(
        g->tree, op, left,
        add_literal(g->tree, typing.lanes > 1 ? typing : (struct typing){ I32, 1 }, right));
}

node_id make_conversion(struct generator *g, enum converting how, enum type to, node_id operand)
{
    return add_node(g->tree, (struct node){ .kind = NODE_CONVERT, .type = to, .op = how }, operand,
                    0);
}

static node_id converted(struct generator *g, struct typing from, enum type to, node_id operand)
{
    const bool is_whole = !type_is_float(from.type),
               keeps_bits = is_whole && type_size(from.type) == type_size(to),
               is_exact = is_whole && (!type_is_signed(to) || type_size(to) > type_size(from.type));

    if (from.type == to)
        return operand;
    if (!is_whole && g->tree->dialect.reals)
        return integer_of_real(g, from, to, operand);
    return make_conversion(g,
                           keeps_bits && chance(g, OTHER_SIGN) ? CONVERT_BITS
                           : is_exact && chance(g, OTHER_SIGN) ? CONVERT_PLAINLY
                                                               : CONVERT_SATURATED,
                           to, operand);
}

node_id make_swizzle(struct generator *g, node_id vector, unsigned given, unsigned lanes)
{
    struct node swizzle = { .kind = NODE_SWIZZLE, .op = lanes };

    for (unsigned i = 0; i < lanes; i++)
        swizzle.value |= (uint64_t)below(g, given) << 4 * i;
    return add_node(g->tree, swizzle, vector, 0);
}

static node_id make_scalar_leaf(struct generator *g, enum type type, bool uniform)
{
    const enum type plain = unsigned_type(type);
    const uint64_t top = type_mask(type) / 2 + 1, last_bit = 8 * type_size(type) - 1;
    const uint64_t edges[] = {
        0, 1, 2, 5, top - 1, top, top + 1, UINT64_MAX, UINT64_MAX - 1, last_bit, SPREADER
    };

    if (type_is_float(type))
        return make_real(g, (struct typing){ type, 1 }, uniform, 0);
    if (chance(g, EDGE_VALUE))
        return add_literal(g->tree, (struct typing){ type, 1 }, edges[below(g, COUNT(edges))]);
    node_id number = make_number(g, uniform, 0);
    if (plain == U64)
        number = add_cast(g->tree, U64, number);
    if (chance(g, SPREAD_VALUE))
        number = add_binary(g->tree, DO_MULTIPLY, number,
                            add_literal(g->tree, (struct typing){ MAX(plain, U32), 1 }, SPREADER));
    if (plain < U32)
        number = add_cast(g->tree, plain, number);
    return type == plain ? number : make_conversion(g, CONVERT_BITS, type, number);
}

node_id make_vector_literal(struct generator *g, struct typing typing, bool uniform)
{
    const bool for_all = chance(g, ONE_FOR_ALL_LANES);
    const unsigned lanes = for_all ? typing.lanes : MIN(typing.lanes, LONGEST_LITERAL);
    node_id vector = add_node(
        g->tree, (struct node){ .kind = NODE_VECTOR, .type = typing.type, .op = lanes }, 0, 0);

    for (unsigned i = 0; i < (for_all ? 1 : lanes); i++)
        append_child(g->tree, vector, make_scalar_leaf(g, typing.type, uniform));
    return lanes == typing.lanes ? vector : make_swizzle(g, vector, lanes, typing.lanes);
}

node_id read_vector(struct generator *g, const struct name *name, unsigned lanes)
{
    const unsigned given = g->tree->variables[name->variable].count;
    node_id whole = add_naming(g->tree, NODE_WHOLE, name->variable, 0);

    return given == lanes && !chance(g, SOME_LANES) ? whole : make_swizzle(g, whole, given, lanes);
}

static node_id make_typed_leaf(struct generator *g, struct typing typing, bool uniform)
{
    const unsigned forms = typing.lanes > 1 ? 1 << FORM_VECTOR : ~(1U << FORM_POINTER);
    const struct name *name =
        chance(g, TYPED_VARIABLE) ? pick_name(g, forms, uniform, false) : NULL;
    enum type type;

    if (name && !may_read(g, g->tree->variables[name->variable].type))
        name = NULL;
    if (name && typing.lanes > 1)
        return converted(g, with_type(typing, g->tree->variables[name->variable].type), typing.type,
                         read_vector(g, name, typing.lanes));
    node_id place = name ? make_place(g, name, &type) : 0;
    if (place && type == typing.type)
        return place;
    return typing.lanes > 1 ? make_vector_literal(g, typing, uniform)
                            : make_scalar_leaf(g, typing.type, uniform);
}

/* Whole numbers that are not negative, and small but for what has been added to a variable. */
static node_id make_floats(struct generator *g, struct typing typing, bool uniform, unsigned depth)
{
    const struct name *name = pick_name(g, 1 << FORM_VECTOR, uniform, false);
    const struct typing whole = with_type(typing, U32);

    if (name && g->tree->variables[name->variable].type == F32 && chance(g, TYPED_VARIABLE))
        return read_vector(g, name, typing.lanes);
    node_id floats =
        make_conversion(g, CONVERT_PLAINLY, F32,
                        with_literal(g, DO_AND, make_typed(g, whole, uniform, depth), whole, 63));
    return chance(g, CONSTANT_OPERAND) ? with_literal(g, DO_MULTIPLY, floats, typing, 3) : floats;
}

static node_id make_typed_operation(struct generator *g, struct typing typing, bool uniform,
                                    unsigned depth)
{
    const bool is_signed = type_is_signed(typing.type),
               narrow = typing.type < I32 && typing.lanes == 1;
    const enum operation op =
        pick_of(g, DIST_OPERATION, ~(1U << DO_SET | (is_signed ? 1U << DO_SHIFT_LEFT : 0)));
    node_id left = make_typed(g, typing, uniform, depth), result;

    if (op == DO_INVERT) {
        result = add_operator(g->tree, NODE_UNARY, op, left);
        return narrow ? add_cast(g->tree, typing.type, result) : result;
    }
    node_id right = make_typed(g, typing, uniform, depth);
    if (is_signed && op <= DO_MULTIPLY) {
        size_t room = typing.type == I64 ? 33 : op == DO_MULTIPLY ? 4 * type_size(typing.type) : 1;
        left = with_literal(g, DO_SHIFT_RIGHT, left, typing, room);
        right = with_literal(g, DO_SHIFT_RIGHT, right, typing, room);
    } else if (op == DO_DIVIDE || op == DO_REMAINDER) {
        right = with_literal(
            g, DO_OR, is_signed ? with_literal(g, DO_AND, right, typing, 63) : right, typing, 1);
    } else if (narrow && (op == DO_MULTIPLY || op == DO_SHIFT_LEFT)) {
        left = add_cast(g->tree, U32, left);
    }
    result = add_binary(g->tree, op, left, right);
    return narrow && op != DO_MIN && op != DO_MAX ? add_cast(g->tree, typing.type, result) : result;
}

node_id make_call(struct generator *g, enum built_in function, const node_id *operands)
{
    node_id call = add_operator(g->tree, NODE_BUILT_IN, function, 0);

    for (unsigned i = 0; i < built_in_operands(function); i++)
        append_child(g->tree, call, operands[i]);
    return call;
}

static unsigned pick_function(struct generator *g, struct typing typing)
{
    uint32_t unfit = 0;

    if (type_size(typing.type) != 4)
        unfit |= 1U << INTEGER_MUL24 | 1U << INTEGER_MAD24;
    if (type_size(typing.type) == 1)
        unfit |= 1U << INTEGER_UPSAMPLE;
    if (typing.lanes == 1 || typing.lanes == 3)
        unfit |= 1U << BUILT_IN_SHUFFLE | 1U << BUILT_IN_SHUFFLE2;
    return pick_of(g, DIST_BUILT_IN, ~unfit);
}

/* Brings the operands into the range for which the function is defined. */
static void confine(struct generator *g, unsigned function, struct typing typing, node_id *operands)
{
    const bool is_signed = type_is_signed(typing.type);
    const unsigned room[MOST_ARGUMENTS] = { is_signed ? 20 : 8, is_signed ? 14 : 8,
                                            is_signed ? 2 : 1 };

    if (function == INTEGER_CLAMP) {
        node_id first = copy_nodes(g->tree, operands[1]), second = copy_nodes(g->tree, operands[2]);
        operands[1] = add_binary(g->tree, DO_MIN, operands[1], operands[2]);
        operands[2] = add_binary(g->tree, DO_MAX, first, second);
    }
    for (unsigned i = 0; (function == INTEGER_MUL24 || function == INTEGER_MAD24) &&
                         i < MOST_ARGUMENTS && i < built_in_operands(function);
         i++)
        operands[i] = with_literal(g, DO_SHIFT_RIGHT, operands[i], typing, room[i]);
}

static node_id make_built_in(struct generator *g, struct typing typing, bool uniform,
                             unsigned depth)
{
    const unsigned function = pick_function(g, typing), count = built_in_operands(function);
    const bool shuffles = function == BUILT_IN_SHUFFLE || function == BUILT_IN_SHUFFLE2;
    struct typing of = typing, given[MOST_ARGUMENTS] = { 0 };
    node_id operands[MOST_ARGUMENTS] = { 0 };

    if (function <= INTEGER_ABS_DIFF && chance(g, OTHER_SIGN))
        of.type = signed_type(of.type);
    if (function == INTEGER_MAD_HI)
        of.type = unsigned_type(of.type);
    if (function == INTEGER_UPSAMPLE)
        of.type -= 2;
    if (shuffles)
        of.lanes = 2U << below(g, 3);
    for (unsigned i = 0; i < count; i++) {
        bool is_unsigned = i == count - 1 && (shuffles || function == INTEGER_UPSAMPLE);

        given[i] = is_unsigned ? with_type(typing, unsigned_type(of.type)) : of;
        operands[i] = make_typed(g, given[i], uniform, i ? 0 : depth);
    }
    confine(g, function, of, operands);
    node_id call = make_call(g, function, operands);
    return built_in_typing(function, given).type == typing.type
               ? call
               : make_conversion(g, CONVERT_BITS, typing.type, call);
}

static node_id compare_vectors(struct generator *g, struct typing typing, bool uniform,
                               unsigned depth)
{
    const enum type type = pick_of(g, DIST_TYPE, ~0U);
    const struct typing of = type_size(type) == type_size(typing.type) && may_read(g, type)
                                 ? with_type(typing, type)
                                 : typing;
    node_id mask;

    if (type_is_float(of.type) && g->tree->dialect.reals) {
        mask = make_real_comparison(g, of, uniform, depth);
    } else {
        const enum operation op = pick(g, DIST_COMPARISON);
        const node_id left = make_typed(g, of, uniform, depth);

        mask = add_binary(g->tree, op, left, make_typed(g, of, uniform, 0));
    }

    return type_is_signed(typing.type) ? mask : make_conversion(g, CONVERT_BITS, typing.type, mask);
}

node_id make_typed(struct generator *g, struct typing typing, bool uniform, unsigned depth)
{
    if (type_is_float(typing.type))
        return (g->tree->dialect.reals ? make_real : make_floats)(g, typing, uniform, depth);
    if (!depth-- || g->tree->node_count > MOST_NODES / 2)
        return make_typed_leaf(g, typing, uniform);

    const bool takes_floats = g->tree->dialect.reals ? may_read(g, F32) : typing.lanes > 1;
    struct typing other = with_type(typing, image_colour_type(&g->tree->picture));
    switch (pick_of(g, DIST_TYPED, typing.lanes > 1 ? ~0U : ~(1U << NODE_UNARY))) {
    case NODE_BUILT_IN:
        return make_built_in(g, typing, uniform, depth);
    case NODE_CONVERT:
        other.type = pick_of(g, DIST_TYPE, takes_floats ? ~0U : ~ALL_FLOATS);
        return converted(g, other, typing.type, make_typed(g, other, uniform, depth));
    case NODE_PIXEL:
        return other.type == F32
                   ? make_typed_leaf(g, typing, uniform)
                   : converted(g, other, typing.type, make_colour(g, typing.lanes, uniform));
    case NODE_SWIZZLE:
        other = (struct typing){ typing.type, pick_of(g, DIST_LANES, ~(1U << 1)) };
        return make_swizzle(g, make_typed(g, other, uniform, depth), other.lanes, typing.lanes);
    case NODE_UNARY:
        return compare_vectors(g, typing, uniform, depth);
    case NODE_CHOICE: {
        node_id condition = make_comparison(g, uniform, 0),
                then = make_typed(g, typing, uniform, depth),
                choice = add_choice(g->tree, condition, then, make_typed(g, typing, uniform, 0));
        return typing.lanes == 1 && typing.type < I32 ? add_cast(g->tree, typing.type, choice)
                                                      : choice;
    }
    default:
        return make_typed_operation(g, typing, uniform, depth);
    }
}

node_id make_number_of_typed(struct generator *g, bool uniform)
{
    struct typing typing = { .type = pick_of(g, DIST_TYPE, ~ALL_FLOATS) };

    typing.lanes = pick(g, DIST_LANES);
    node_id value = make_typed(g, typing, uniform, 1 + chance(g, DEEPER));
    if (typing.lanes > 1 && type_is_signed(typing.type) && chance(g, ANY_OR_ALL))
        return add_cast(
            g->tree, U32,
            make_call(g, BUILT_IN_ANY + below(g, 2), (const node_id[MOST_ARGUMENTS]){ value }));
    return make_read(g, typing.lanes > 1 ? make_swizzle(g, value, typing.lanes, 1) : value,
                     typing.type);
}

node_id make_echo(struct generator *g, node_id operand)
{
    const uint32_t function = pick(g, DIST_ECHO);

    return function == NO_ALTERNATIVE
               ? operand
               : make_call(g, function, (const node_id[MOST_ARGUMENTS]){ operand });
}
