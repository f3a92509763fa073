/* The generator's floats, in a kernel where they may hold any value.
 *
 * In a kernel that is WITH_LEEWAY, a float may have several right values, so none reaches an
 * integer. In any other, each step is correctly rounded, and a float's bits may be looked at. */
#include "suite/generate/generator.h"

#define BITS_OF_NAN 7

bool may_read(const struct generator *g, enum type type)
{
    return !type_is_float(type) || !g->tree->dialect.reals || !has(g, WITH_LEEWAY);
}

node_id make_real_literal(struct generator *g, struct typing typing)
{
    static const double plain[] = { 0, -0.0, 1, 1, -1, 2, 0.5, 3, -0.75, 10, 1024 };
    const unsigned index = below(g, 1000);
    const uint64_t bits = chance(g, EDGE_REAL) ? edge_of_reals(g->tree, typing.type, index)
                          : chance(g, PLAIN_REAL)
                              ? value_from_real(typing.type, plain[index % COUNT(plain)])
                              : given_real(g->tree, typing.type, 3 + 2 * (index % 2), index);

    return add_splat(g->tree, typing, add_constant(g->tree, typing.type, bits));
}

static node_id rounded_to(struct generator *g, enum type to, enum converting how, node_id operand)
{
    const node_id conversion = make_conversion(g, how, to, operand);

    g->tree->nodes[conversion].value = chance(g, NAMED_ROUNDING) ? 1 + below(g, DOWNWARD + 1) : 0;
    return conversion;
}

node_id real_as(struct generator *g, struct typing typing, enum type from, node_id operand)
{
    if (from == typing.type)
        return operand;
    return typing.lanes == 1 && chance(g, BY_CAST)
               ? add_cast(g->tree, typing.type, operand)
               : rounded_to(g, typing.type, CONVERT_PLAINLY, operand);
}

node_id join_reals(struct generator *g, enum operation op, struct typing typing, node_id left,
                   node_id right)
{
    const node_id result = add_binary(g->tree, op, left, right);

    /* Only a conversion makes sure that a half is rounded. */
    if (typing.type != F16 || has(g, WITH_LEEWAY))
        return result;
    return typing.lanes == 1 ? add_cast(g->tree, F16, result)
                             : make_conversion(g, CONVERT_PLAINLY, F16, result);
}

node_id read_sample(struct generator *g, enum type type, node_id index)
{
    return real_as(g, (struct typing){ type, 1 }, g->tree->variables[OUTER_SAMPLES].type,
                   add_place(g->tree, OUTER_SAMPLES, index));
}

/* Returns 0 if it finds nothing to read. */
static node_id read_real(struct generator *g, enum type type, bool uniform)
{
    const struct typing scalar = { type, 1 };
    const enum source source = pick(g, DIST_REAL_LEAF);
    const struct name *name = pick_name(g, ~(1U << FORM_POINTER), uniform, false);
    enum type from = g->tree->variables[OUTER_PASSED].type;
    node_id operand;

    switch (source) {
    case FROM_VARIABLE:
        operand = name ? make_place(g, name, &from) : 0;
        return operand && type_is_float(from) ? real_as(g, scalar, from, operand) : 0;
    case FROM_SHARED:
        return type_is_float(from) && claim(g, use_of(OUTER_PASSED, ANY_READ))
                   ? real_as(g, scalar, from, make_element(g, OUTER_PASSED, ANY_READ, uniform))
                   : 0;
    case FROM_INPUT:
        operand = uniform || !chance(g, TYPED_VARIABLE) ? make_number(g, uniform, 0)
                                                        : make_id(g, ID_SLOT);
        operand = with_constant(g, DO_ADD, operand, below(g, SAMPLE_COUNT));
        return read_sample(g, type, with_constant(g, DO_AND, operand, SAMPLE_COUNT - 1));
    case FROM_ARGUMENT:
        return real_as(g, scalar, g->tree->variables[OUTER_SCALE].type,
                       add_place(g->tree, OUTER_SCALE, 0));
    case FROM_ID:
        return uniform ? 0 : real_as(g, scalar, U32, make_id(g, ID_ITEM));
    default:
        return make_real_literal(g, scalar);
    }
}

static node_id make_real_leaf(struct generator *g, struct typing typing, bool uniform)
{
    const struct name *name = pick_name(g, 1 << FORM_VECTOR, uniform, false);
    const enum type from = name ? g->tree->variables[name->variable].type : NO_TYPE;
    node_id leaf = 0;

    if (typing.lanes > 1)
        return name && type_is_float(from) && chance(g, TYPED_VARIABLE)
                   ? real_as(g, typing, from, read_vector(g, name, typing.lanes))
                   : make_vector_literal(g, typing, uniform);
    while (!leaf)
        leaf = read_real(g, typing.type, uniform);
    return leaf;
}

static node_id make_real_call(struct generator *g, struct typing typing, bool uniform,
                              unsigned depth)
{
    enum built_in function = pick(g, DIST_REAL_FUNCTION);
    node_id operands[MOST_ARGUMENTS] = { 0 };

    if (function == REAL_SQRT && typing.type != F64 && !has(g, WITH_LEEWAY))
        function = REAL_FMA;
    for (unsigned i = 0; i < built_in_operands(function); i++)
        operands[i] = i && function == REAL_LDEXP
                          ? add_splat(g->tree, (struct typing){ I32, typing.lanes },
                                      with_constant(g, DO_DIVIDE, make_signed(g, uniform, 0), 8))
                          : make_real(g, typing, uniform, i && !chance(g, DEEPER) ? 0 : depth);
    if (function == REAL_SQRT && chance(g, MASKED))
        operands[0] = make_call(g, REAL_FABS, operands);
    return make_call(g, function, operands);
}

static enum operation pick_real_operation(struct generator *g, enum type type)
{
    return pick_of(g, DIST_REAL_OPERATION,
                   type == F64 || has(g, WITH_LEEWAY) ? ~0U : ~(1U << DO_DIVIDE));
}

/* Such as x + 0, 0 - x or -(x * 0), which algebra would simplify, and is wrong about at a zero or a
 * NaN. A converted id is a zero in the first item. */
static node_id make_near_identity(struct generator *g, struct typing typing)
{
    static const enum operation operations[] = { DO_ADD, DO_SUBTRACT, DO_SUBTRACT, DO_MULTIPLY };
    static const double neutral[] = { 0, 0, -0.0, -1 };
    const enum operation op = operations[below(g, COUNT(operations))];
    node_id x = typing.lanes == 1 && chance(g, MASKED)
                    ? real_as(g, typing, U32, make_id(g, ID_ITEM))
                    : make_real_leaf(g, typing, false);

    x = below(g, 2) ? add_operator(g->tree, NODE_UNARY, DO_NEGATE, x) : x;
    const node_id other = add_real(g->tree, typing, neutral[below(g, COUNT(neutral))]),
                  result = below(g, 2) ? join_reals(g, op, typing, x, other)
                                       : join_reals(g, op, typing, other, x);
    return below(g, 3) ? result : add_operator(g->tree, NODE_UNARY, DO_NEGATE, result);
}

/* An operand may come twice, as in x - x or (y + x) - x, which algebra would simplify. */
static node_id make_real_operation(struct generator *g, struct typing typing, bool uniform,
                                   unsigned depth)
{
    const enum operation op = pick_real_operation(g, typing.type);

    if (!chance(g, SAME_OPERAND)) {
        const node_id left = make_real(g, typing, uniform, depth);
        return join_reals(g, op, typing, left, make_real(g, typing, uniform, depth));
    }
    const node_id twice = make_real_leaf(g, typing, uniform), again = copy_nodes(g->tree, twice);
    if (!chance(g, DEEPER))
        return join_reals(g, op, typing, twice, again);
    const node_id inner = join_reals(g, op, typing, make_real(g, typing, uniform, depth), twice);
    return join_reals(g, pick_real_operation(g, typing.type), typing, inner, again);
}

node_id make_real_comparison(struct generator *g, struct typing typing, bool uniform,
                             unsigned depth)
{
    const node_id left = make_real(g, typing, uniform, depth);

    if (chance(g, CLASSIFIED))
        return make_call(g, pick(g, DIST_REAL_CLASS), (const node_id[MOST_ARGUMENTS]){ left });
    const enum operation op = pick(g, DIST_COMPARISON);
    const node_id truth = add_binary(g->tree, op, left, make_real(g, typing, uniform, 0));
    return typing.lanes == 1 && chance(g, DEEPER) ? add_operator(g->tree, NODE_UNARY, DO_NOT, truth)
                                                  : truth;
}

/* It may be a minimum or a maximum that is written out, which is not fmin or fmax at a NaN. */
static node_id make_real_choice(struct generator *g, struct typing typing, bool uniform,
                                unsigned depth)
{
    const bool of_arms = typing.lanes == 1 && !has(g, WITH_LEEWAY) && chance(g, MASKED);
    const node_id then = make_real(g, typing, uniform, of_arms ? 0 : depth),
                  otherwise = make_real_leaf(g, typing, uniform);
    const node_id first = of_arms ? copy_nodes(g->tree, then) : 0,
                  second = of_arms ? copy_nodes(g->tree, otherwise) : 0;

    return add_choice(g->tree,
                      of_arms ? add_binary(g->tree, pick(g, DIST_COMPARISON), first, second)
                              : make_comparison(g, uniform, 0),
                      then, otherwise);
}

static node_id make_real_conversion(struct generator *g, struct typing typing, bool uniform,
                                    unsigned depth)
{
    const struct typing from = { pick(g, DIST_TYPE), typing.lanes };
    const node_id operand = make_typed(g, from, uniform, depth);

    if (from.type != unsigned_type(typing.type) || !chance(g, OTHER_SIGN))
        return real_as(g, typing, from.type, operand);
    /* Without the top bit of the exponent, the bits are those of a number. */
    const node_id bits = add_binary(g->tree, DO_AND, operand,
                                    add_literal(g->tree, from, ~(sign_bit(from.type) / 2)));
    return make_conversion(g, CONVERT_BITS, typing.type,
                           from.type == U16 && from.lanes == 1 ? add_cast(g->tree, U16, bits)
                                                               : bits);
}

node_id make_real(struct generator *g, struct typing typing, bool uniform, unsigned depth)
{
    if (!depth-- || chance(g, EARLY_LEAF) || g->tree->node_count > MOST_NODES / 2)
        return make_real_leaf(g, typing, uniform);

    const bool has_colours = has(g, WITH_IMAGES) && image_colour_type(&g->tree->picture) == F32;
    switch (pick_of(g, DIST_REAL, has_colours ? ~0U : ~(1U << NODE_PIXEL))) {
    case NODE_BUILT_IN:
        return make_real_call(g, typing, uniform, depth);
    case NODE_UNARY:
        return add_operator(g->tree, NODE_UNARY, DO_NEGATE, make_real(g, typing, uniform, depth));
    case NODE_CONVERT:
        return make_real_conversion(g, typing, uniform, depth);
    case NODE_CHOICE:
        return make_real_choice(g, typing, uniform, depth);
    case NODE_PIXEL:
        return real_as(g, typing, F32, make_colour(g, typing.lanes, uniform));
    default:
        return make_real_operation(g, typing, uniform, depth);
    }
}

node_id integer_of_real(struct generator *g, struct typing from, enum type to, node_id real)
{
    const bool saturates = chance(g, MASKED);
    const double limit = saturates ? -(double)INFINITY : type_is_signed(to) ? -100 : 1;
    node_id operands[MOST_ARGUMENTS] = { real, add_real(g->tree, from, limit) };

    /* Not every version says what a NaN becomes, and fmax leaves none. */
    operands[0] = make_call(g, REAL_FMAX, operands);
    if (saturates)
        return rounded_to(g, to, CONVERT_SATURATED, operands[0]);
    operands[1] = add_real(g->tree, from, 100);
    return real_as(g, (struct typing){ to, from.lanes }, from.type,
                   make_call(g, REAL_FMIN, operands));
}

node_id make_bits_of(struct generator *g, node_id place, enum type type)
{
    const node_id is_nan =
        make_call(g, REAL_ISNAN, (const node_id[MOST_ARGUMENTS]){ copy_nodes(g->tree, place) });
    node_id bits = make_conversion(g, CONVERT_BITS, unsigned_type(type), place);

    if (type == F64)
        bits = with_constant(
            g, DO_SHIFT_RIGHT,
            add_binary(g->tree, DO_MULTIPLY, bits, add_constant(g->tree, U64, SPREADER)), 32);
    return add_choice(g->tree, is_nan, add_constant(g->tree, U32, BITS_OF_NAN),
                      type == F32 ? bits : add_cast(g->tree, U32, bits));
}

/* Once each element of the item has had its turn, further values are added to them. */
void observe_real(struct generator *g, node_id block, node_id real, enum type type)
{
    const unsigned turn = g->reals_observed++;
    const node_id first = with_constant(g, DO_MULTIPLY, make_id(g, ID_SLOT), REALS_AN_ITEM),
                  place = add_place(g->tree, OUTER_REALS,
                                    with_constant(g, DO_ADD, first, turn % REALS_AN_ITEM));
    const struct typing stored = { g->tree->variables[OUTER_REALS].type, 1 };

    append_assignment(g, block, turn < REALS_AN_ITEM ? DO_SET : DO_ADD, place,
                      real_as(g, stored, type, real));
}

/* Floats that go through other work are soon all alike, so these are shown as they come. */
void add_real_output(struct generator *g, node_id block)
{
    for (unsigned count = 1 + below(g, 3); count > 0; count--) {
        const enum type type = chance(g, ONE_REAL_TYPE) ? g->tree->variables[OUTER_REALS].type
                                                        : pick_of(g, DIST_TYPE, ALL_FLOATS);
        const struct typing typing = { type, pick(g, DIST_LANES) };

        if (may_read(g, type) && chance(g, CLASSIFIED)) {
            const enum type whole = pick_of(g, DIST_TYPE, ~ALL_FLOATS);
            const bool converts = chance(g, MASKED);
            node_id number = converts
                                 ? integer_of_real(g, typing, whole, make_real(g, typing, false, 1))
                                 : make_real_comparison(g, typing, false, 1);

            number = typing.lanes > 1 ? make_swizzle(g, number, typing.lanes, 1) : number;
            add_to_sum(g, block, add_cast(g->tree, U32, number));
            continue;
        }
        const node_id real = chance(g, NEAR_IDENTITY) ? make_near_identity(g, typing)
                             : chance(g, MASKED)      ? make_real_call(g, typing, false, 1)
                                                      : make_real(g, typing, false, 2);
        observe_real(g, block, typing.lanes > 1 ? make_swizzle(g, real, typing.lanes, 1) : real,
                     type);
    }
}
