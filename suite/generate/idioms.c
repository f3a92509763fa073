/* The shapes that real kernels have: sums in a loop, tiles and trees in local memory, butterflies,
 * and long straight code. Each works on variables of its own, which the rest of the kernel may use.
 */
#include "suite/generate/generator.h"

#define MOST_STAGES 4
#define STATE_WORDS 4
#define PALETTE 3

static node_id get(struct generator *g, unsigned variable)
{
    return add_place(g->tree, variable, 0);
}

/* It reads no shared memory, so it can stand anywhere between barriers. */
static node_id make_own_value(struct generator *g, enum type type)
{
    const bool kept_to_itself = g->scope.keeps_to_itself;

    g->scope.keeps_to_itself = true;
    const node_id value = type_is_float(type) && chance(g, MASKED)
                              ? read_sample(g, type, make_below(g, false, SAMPLE_COUNT))
                              : make_value(g, type, false, 1);
    g->scope.keeps_to_itself = kept_to_itself;
    return value;
}

static unsigned add_word(struct generator *g, node_id block, enum type type, node_id first)
{
    return g->tree->nodes[append_declaration(g, block, (struct variable){ .type = type }, first)]
        .variable;
}

static unsigned add_state(struct generator *g, node_id block, enum type type)
{
    const unsigned variable = add_word(g, block, type, make_own_value(g, type));

    add_name(g, (struct name){ .variable = variable });
    return variable;
}

static enum type pick_element_type(struct generator *g)
{
    return has(g, WITH_REALS) && chance(g, IDIOM_OF_REALS) ? g->tree->variables[OUTER_SAMPLES].type
                                                           : U32;
}

static node_id join(struct generator *g, enum operation op, enum type type, node_id a, node_id b)
{
    return type_is_float(type) ? join_reals(g, op, (struct typing){ type, 1 }, a, b)
                               : add_binary(g->tree, op, a, b);
}

static node_id multiply_add(struct generator *g, enum type type, bool fused, node_id a, node_id b,
                            node_id c)
{
    if (fused && type_is_float(type))
        return make_call(g, REAL_FMA, (const node_id[]){ a, b, c });
    return join(g, DO_ADD, type, c, join(g, DO_MULTIPLY, type, a, b));
}

/* Takes `term` into the place: by a sum, a product, an extreme, or a sum of products. */
static void accumulate(struct generator *g, node_id block, node_id place, enum type type,
                       node_id term, node_id factor)
{
    const enum operation op = pick_of(g, DIST_ACCUMULATION, factor ? ~0U : ~(1U << DO_SET));
    const node_id old = copy_nodes(g->tree, place);

    if (op == DO_SET)
        append_assignment(g, block, op, place,
                          multiply_add(g, type, chance(g, FUSED), term, factor, old));
    else if (op < DO_MIN)
        append_assignment(g, block, op, place, term);
    else if (type_is_float(type))
        append_assignment(
            g, block, DO_SET, place,
            make_call(g, op == DO_MIN ? REAL_FMIN : REAL_FMAX, (const node_id[]){ old, term }));
    else
        append_assignment(g, block, DO_SET, place, add_binary(g->tree, op, old, term));
}

/* Returns its empty body. */
static node_id add_plain_loop(struct generator *g, node_id block, enum loop form, node_id bound,
                              unsigned *counter)
{
    const node_id body = add_block(g->tree, 0);

    *counter =
        add_variable(g->tree, (struct variable){ .type = chance(g, OTHER_SIGN) ? U32 : I32 });
    append_node(g->tree, block,
                (struct node){ .kind = NODE_LOOP, .op = form, .variable = *counter }, bound, body);
    return body;
}

/* The order of a float's additions is fixed, which a vectoriser would like to change. */
void add_serial_sum(struct generator *g, node_id block)
{
    const enum type type = g->tree->variables[OUTER_SAMPLES].type;
    const unsigned sum = add_state(g, block, type);
    const node_id bound = chance(g, CONSTANT_OPERAND)
                              ? add_constant(g->tree, I32, pick(g, DIST_SWEEP))
                              : with_constant(g, DO_DIVIDE, get(g, OUTER_BIG), 16U << below(g, 2));
    unsigned i;
    const node_id body = add_plain_loop(g, block, LOOP_UP, bound, &i);
    const node_id start = chance(g, CONSTANT_INDEX)
                              ? 0
                              : with_constant(g, DO_AND, make_id(g, ID_ITEM), SAMPLE_COUNT / 2 - 1),
                  term = read_sample(
                      g, type, start ? add_binary(g->tree, DO_ADD, start, get(g, i)) : get(g, i));

    g->long_count++;
    accumulate(g, body, get(g, sum), type, term,
               read_sample(g, type, with_constant(g, DO_ADD, get(g, i), SAMPLE_COUNT / 2)));
}

/* ---- Through local memory ---- */

static node_id local_at(struct generator *g, node_id index)
{
    return add_place(g->tree, OUTER_PASSED, index);
}

static void add_local_barrier(struct generator *g, node_id block)
{
    const use_set uses = g->uses;

    /* It may be in a loop that makes no round, and so is not counted on by what follows. */
    add_barrier(g, block, use_of(OUTER_PASSED, OWN_WRITE));
    g->uses = uses;
}

/* Each of the idioms ends with a barrier, and so leaves no use behind. */
static bool begin_sharing(struct generator *g, node_id block)
{
    if (!g->scope.together || g->scope.keeps_to_itself || !(g->ready >> OUTER_PASSED & 1))
        return false;
    g->long_count++;
    settle(g, block, ~uses_of_array(OUTER_PASSED));
    return true;
}

static void add_own_write(struct generator *g, node_id block, node_id value)
{
    append_assignment(g, block, DO_SET, local_at(g, make_id(g, ID_ITEM)), value);
    add_local_barrier(g, block);
}

/* Each item brings one element of a tile, and then all go through it. */
void add_tiles(struct generator *g, node_id block)
{
    const enum type type = g->tree->variables[OUTER_PASSED].type;
    unsigned tile, j;

    if (!begin_sharing(g, block))
        return;
    const unsigned sum = add_state(g, block, type), factor = add_state(g, block, type);
    const node_id tiles = add_plain_loop(g, block, LOOP_UP, get(g, OUTER_B), &tile),
                  value = make_own_value(g, type);
    add_own_write(g, tiles, join(g, DO_ADD, type, value, add_cast(g->tree, type, get(g, tile))));

    const node_id length = add_constant(g->tree, U32, 4U << below(g, 3)),
                  body = add_plain_loop(
                      g, tiles, LOOP_UP,
                      add_binary(g->tree, DO_MIN, make_id(g, ID_GROUP_ITEMS), length), &j);
    node_id index = get(g, j);
    if (chance(g, OTHER_ITEMS_ELEMENT)) {
        index = add_binary(g->tree, DO_ADD, index, make_id(g, ID_ITEM));
        index = add_binary(g->tree, DO_REMAINDER, index, make_id(g, ID_GROUP_ITEMS));
    }
    accumulate(g, body, get(g, sum), type, local_at(g, index), get(g, factor));
    add_local_barrier(g, tiles);
}

static void add_tree_stage(struct generator *g, node_id block, node_id stride, bool halving)
{
    const node_id item = make_id(g, ID_ITEM),
                  partner = add_binary(g->tree, DO_ADD, copy_nodes(g->tree, item),
                                       copy_nodes(g->tree, stride)),
                  exists = add_binary(g->tree, DO_LESS, copy_nodes(g->tree, partner),
                                      make_id(g, ID_GROUP_ITEMS)),
                  place = local_at(g, copy_nodes(g->tree, item)),
                  works = halving
                              ? add_binary(g->tree, DO_LESS, item, stride)
                              : with_constant(g, DO_EQUAL,
                                              add_binary(g->tree, DO_REMAINDER, item,
                                                         with_constant(g, DO_MULTIPLY, stride, 2)),
                                              0),
                  branch = add_if(g, block, add_binary(g->tree, DO_BOTH, works, exists));

    accumulate(g, tree_child(g->tree, branch, 1), place, g->tree->variables[OUTER_PASSED].type,
               local_at(g, partner), 0);
    add_local_barrier(g, block);
}

/* Its stages are a loop, or are written out. */
void add_tree_reduction(struct generator *g, node_id block)
{
    const enum type type = g->tree->variables[OUTER_PASSED].type;
    const bool halving = chance(g, BACKWARDS_TREE), unrolled = chance(g, UNROLLED);
    const unsigned stages = 2 + below(g, MOST_STAGES - 1);
    unsigned stride;

    if (!begin_sharing(g, block))
        return;
    add_own_write(g, block, make_own_value(g, type));
    for (unsigned i = 0; unrolled && i < stages; i++)
        add_tree_stage(g, block, add_constant(g->tree, I32, 1U << (halving ? stages - 1 - i : i)),
                       halving);
    if (!unrolled) {
        node_id bound = make_id(g, ID_GROUP_ITEMS);

        bound = halving ? with_constant(g, DO_DIVIDE, bound, 2) : bound;
        const node_id body =
            add_plain_loop(g, block, halving ? LOOP_HALVING : LOOP_DOUBLING, bound, &stride);
        add_tree_stage(g, body, get(g, stride), halving);
    }
    add_name(g, (struct name){ .variable = add_word(g, block, type,
                                                    local_at(g, add_constant(g->tree, I32, 0))) });
    add_local_barrier(g, block);
}

/* x, y = x + w y, x - w y. Between the stages y may go to another item, while x and the factor w
 * are held across the barriers. */
void add_butterflies(struct generator *g, node_id block)
{
    const bool exchanges = chance(g, OTHER_ITEMS_ELEMENT) && begin_sharing(g, block),
               meets = !exchanges && g->scope.together && chance(g, LAST_BARRIER),
               fused = chance(g, FUSED);
    const enum type type = exchanges ? g->tree->variables[OUTER_PASSED].type : pick_element_type(g);
    const unsigned x = add_state(g, block, type), y = add_state(g, block, type),
                   w = add_word(g, block, type, make_own_value(g, type));

    g->long_count += !exchanges;
    for (unsigned stage = 0, stages = 2 + below(g, MOST_STAGES - 1); stage < stages; stage++) {
        const node_id minus = add_operator(g->tree, NODE_UNARY, DO_NEGATE, get(g, w));
        const unsigned lower =
            add_word(g, block, type, multiply_add(g, type, fused, minus, get(g, y), get(g, x)));
        node_id next = get(g, lower);

        append_assignment(g, block, DO_SET, get(g, x),
                          multiply_add(g, type, fused, get(g, w), get(g, y), get(g, x)));
        if (exchanges) {
            const node_id partner = with_constant(g, DO_XOR, make_id(g, ID_ITEM), 1U << stage);

            add_own_write(g, block, next);
            next =
                local_at(g, add_binary(g->tree, DO_REMAINDER, partner, make_id(g, ID_GROUP_ITEMS)));
        }
        append_assignment(g, block, DO_SET, get(g, y), next);
        if (exchanges || meets)
            add_local_barrier(g, block);
    }
}

/* ---- Straight code ---- */

struct rounds {
    enum type type;
    unsigned words[STATE_WORDS];
    enum operation palette[PALETTE];
};

static node_id make_mixture(struct generator *g, const struct rounds *r, unsigned depth)
{
    const bool is_real = type_is_float(r->type);

    if (!depth-- || chance(g, EARLY_LEAF))
        return get(g, r->words[below(g, STATE_WORDS)]);
    const enum operation op = r->palette[below(g, PALETTE)];
    const node_id left = make_mixture(g, r, depth);

    if (op == DO_INVERT || op == DO_NEGATE)
        return add_operator(g->tree, NODE_UNARY, op, left);
    if (op == DO_SHIFT_LEFT)
        return make_call(g, (enum built_in)INTEGER_ROTATE,
                         (const node_id[]){ left, add_constant(g->tree, U32, 1 + below(g, 31)) });
    if (op == DO_SHIFT_RIGHT)
        return with_constant(g, op, left, 1 + below(g, 15));
    /* A small factor keeps a float from overflowing. */
    if (op == DO_MULTIPLY)
        return join(g, op, r->type, left,
                    add_constant(g->tree, r->type,
                                 is_real ? given_real(g->tree, r->type, 5, below(g, 100))
                                         : 1 + 2 * below(g, INT32_MAX)));
    const node_id right = make_mixture(g, r, depth);
    return is_real && op >= DO_MIN ? make_call(g, op == DO_MIN ? REAL_FMIN : REAL_FMAX,
                                               (const node_id[]){ left, right })
                                   : join(g, op, r->type, left, right);
}

/* A few words are mixed by a few operations, as in a hash, a filter or a sorting network. Those of
 * ints are the ones that cannot overflow. */
void add_rounds(struct generator *g, node_id block)
{
    const uint32_t of_all = 1U << DO_MIN | 1U << DO_MAX | 1U << DO_NEGATE,
                   of_reals = of_all | 1U << DO_ADD | 1U << DO_SUBTRACT | 1U << DO_MULTIPLY;
    struct rounds r = { .type = has(g, WITH_SIGNED) && chance(g, OTHER_SIGN)
                                    ? I32
                                    : pick_element_type(g) };

    g->long_count++;
    for (unsigned i = 0; i < STATE_WORDS; i++)
        r.words[i] = add_state(g, block, r.type);
    for (unsigned i = 0; i < PALETTE; i++)
        r.palette[i] = pick_of(g, DIST_MIXING,
                               r.type == I32   ? of_all | 1U << DO_INVERT
                               : r.type == U32 ? ~0U
                                               : of_reals);
    for (unsigned i = 0, count = pick(g, DIST_SWEEP); i < count; i++)
        append_assignment(g, block, r.type == U32 && i % 2 ? DO_XOR : DO_ADD,
                          get(g, r.words[i % STATE_WORDS]),
                          r.type == I32 ? with_constant(g, DO_REMAINDER, make_mixture(g, &r, 3), 61)
                                        : make_mixture(g, &r, 2));
}
