/* The generator's loops. */
#include "suite/generate/generator.h"

static unsigned add_counter(struct generator *g)
{
    return add_variable(g->tree, (struct variable){ .type = pick(g, DIST_ID_TYPE) });
}

static void close_loop(struct generator *g, node_id block, enum loop form, unsigned counter,
                       node_id bound, node_id body)
{
    append_node(g->tree, block, (struct node){ .kind = NODE_LOOP, .op = form, .variable = counter },
                bound, body);
}

static node_id make_bound(struct generator *g, enum source source, bool uniform)
{
    switch (source) {
    case FROM_GROUP_SIZE:
        return make_id(g, uniform ? ID_GROUP_ITEMS : ID_ITEM);
    case FROM_CONSTANT:
        return add_constant(g->tree, I32, 1 + below(g, 3));
    case FROM_ARGUMENT:
        return make_argument(g);
    default:
        return make_below(g, uniform, 4);
    }
}

/* Each round begins with no other uses than the first one, or a barrier ends the round before. */
void add_loop(struct generator *g, node_id block, bool uniform)
{
    const struct scope outer = g->scope;
    const enum loop form = pick(g, DIST_LOOP);
    const enum source source =
        pick_of(g, DIST_BOUND,
                form == LOOP_DOUBLING || form == LOOP_HALVING ? ~0U : ~(1U << FROM_GROUP_SIZE));
    const node_id bound = make_bound(g, source, uniform), body = add_block(g->tree, 0);
    const unsigned counter = add_counter(g);
    use_set head = g->uses, after = head;

    g->scope.together &= uniform;
    g->scope.rounds *= source == FROM_GROUP_SIZE ? 8 : 4;
    if (form != LOOP_GOTO) {
        g->scope.breaks = (struct target){ true, g->scope.together, &after, 0 };
        g->scope.continues = (struct target){ true, g->scope.together, &head, 0 };
    }
    add_name(g,
             (struct name){ .variable = counter, .uniform = g->scope.together, .constant = true });
    fill_block(g, body);
    if (g->scope.together) {
        settle(g, body, head);
        if (form != LOOP_GOTO && has(g, WITH_ITEM_CONTINUE) && chance(g, PARTING))
            add_parting(g, body, NODE_CONTINUE);
        g->uses = after;
    }
    close_loop(g, block, form, counter, bound, body);
    g->scope = outer;
}

/* All items make the rounds that have the barriers, and some go on for longer. */
void add_guarded_loop(struct generator *g, node_id block)
{
    const struct scope outer = g->scope;
    const use_set head = g->uses;
    const node_id shared_rounds = make_argument(g), body = add_block(g->tree, 0),
                  bound = add_binary(
                      g->tree, DO_ADD, copy_nodes(g->tree, shared_rounds),
                      with_constant(g, DO_REMAINDER, make_id(g, ID_ITEM), 2 + below(g, 2)));
    const unsigned counter = add_variable(g->tree, (struct variable){ .type = U32 });
    const node_id guard = add_if(
                      g, body,
                      add_binary(g->tree, DO_LESS, add_place(g->tree, counter, 0), shared_rounds)),
                  guarded = tree_child(g->tree, guard, 1);

    g->tree->dialect.guarded = true;
    g->scope.rounds *= 6;
    g->scope.breaks = g->scope.continues = g->scope.gotos = (struct target){ 0 };
    const struct scope inner = g->scope;
    add_name(g, (struct name){ .variable = counter, .uniform = true, .constant = true });
    add_exchange(g, guarded);
    fill_block(g, guarded);
    settle(g, guarded, head);

    g->scope = inner;
    g->scope.together = false;
    g->scope.keeps_to_itself = true;
    add_name(g, (struct name){ .variable = counter, .constant = true });
    if (chance(g, WORK_AFTER_GUARD))
        fill_block(g, body);
    close_loop(g, block, LOOP_UP, counter, bound, body);
    g->uses = head;
    g->scope = outer;
}

static void add_pass(struct generator *g, node_id block, const struct name *array, bool fills)
{
    const struct scope outer = g->scope;
    const unsigned length = g->tree->variables[array->variable].count, counter = add_counter(g);
    const node_id body = add_block(g->tree, 0),
                  bound = fills || chance(g, CONSTANT_OPERAND)
                              ? add_constant(g->tree, I32, length)
                              : add_binary(g->tree, DO_SUBTRACT, add_constant(g->tree, I32, length),
                                           make_below(g, false, 4));
    enum type type;

    g->scope.together = false;
    g->scope.keeps_to_itself = true;
    g->scope.counter = counter;
    g->scope.counter_limit = length;
    add_name(g, (struct name){ .variable = counter, .constant = true });
    if (fills || chance(g, NEW_VARIABLE))
        update(g, body, array);
    if (!fills) {
        node_id place = make_place(g, array, &type);
        if (may_read(g, type))
            add_to_sum(g, body, make_read(g, place, type));
        else
            observe_real(g, body, place, type);
    }
    close_loop(g, block, LOOP_UP, counter, bound, body);
    g->scope = outer;
}

/* Plain loops over a long array: one that fills it, and one that sums it up. */
void add_sweep(struct generator *g, node_id block)
{
    struct variable array = { .form = FORM_ARRAY, .type = pick(g, DIST_TYPE) };

    g->long_count++;
    array.count = pick(g, DIST_SWEEP);
    declare_variable(g, block, array, false);
    const struct name name = g->names[g->scope.name_count - 1];
    add_pass(g, block, &name, true);
    add_pass(g, block, &name, false);
}
