/* The generator's statements that move data. */
#include "suite/case/clcheck.h"
#include "suite/generate/generator.h"

#define MOST_FIRST_VALUES 8

static const enum outer item_arrays[] = { OUTER_PASSED, OUTER_DECLARED, OUTER_BOARD };

void add_name(struct generator *g, struct name name)
{
    g->names[g->scope.name_count++] = name;
}

node_id append_declaration(struct generator *g, node_id block, struct variable variable,
                           node_id first)
{
    return append_node(
        g->tree, block,
        (struct node){ .kind = NODE_DECLARE, .variable = add_variable(g->tree, variable) }, first,
        0);
}

void append_assignment(struct generator *g, node_id block, enum operation op, node_id place,
                       node_id source)
{
    append_child(g->tree, block, add_assignment(g->tree, op, place, source));
}

void add_id_variables(struct generator *g, node_id block)
{
    enum type type = pick(g, DIST_ID_TYPE);

    for (enum id id = 0; id < ID_COUNT; id++) {
        g->scope.ids[id] = 0;
        if (id > ID_GROUP_ITEMS || (has(g, WITH_ID_CALLS) && chance(g, ID_CALL)))
            continue;
        node_id declaration =
            append_declaration(g, block, (struct variable){ .type = type }, make_id(g, id));
        g->scope.ids[id] = g->tree->nodes[declaration].variable;
    }
}

/* The use is claimed already. One item writes a flag or a tally. */
static void write_shared(struct generator *g, node_id block, enum outer array, enum use use)
{
    const enum type type = g->tree->variables[array].type;
    node_id place = make_element(g, array, use, false),
            source = type_is_float(type) ? make_value(g, type, false, 2) : make_number(g, false, 2);

    if (array >= OUTER_FLAG)
        block = tree_child(g->tree,
                           add_if(g, block, with_constant(g, DO_EQUAL, make_id(g, ID_ITEM), 0)), 1);
    append_assignment(g, block, DO_SET, place, source);
}

void add_first_values(struct generator *g, node_id block)
{
    static const struct {
        enum feature feature;
        enum outer array;
    } arrays[] = { { WITH_PASSED, OUTER_PASSED },
                   { WITH_DECLARED, OUTER_DECLARED },
                   { WITH_FLAG, OUTER_FLAG },
                   { WITH_ATOMICS, OUTER_TALLY },
                   { WITH_BOARD, OUTER_BOARD } };

    for (size_t i = 0; i < COUNT(arrays); i++) {
        const enum outer array = arrays[i].array;
        const bool is_empty = array != OUTER_BOARD || is_at_program_scope(g->tree, array);

        if (!has(g, arrays[i].feature) || (array >= OUTER_FLAG && !g->scope.together))
            continue;
        if (is_empty)
            write_shared(g, block, array, OWN_WRITE);
        g->ready |= 1U << array;
        claim(g, is_empty ? use_of(array, OWN_WRITE) : 0);
    }
}

node_id make_private_address(struct generator *g, size_t names)
{
    const unsigned forms = 1 << FORM_SCALAR | 1 << FORM_ARRAY | 1 << FORM_STRUCT | 1 << FORM_UNION;

    for (int tries = 0; tries < 6; tries++) {
        const struct name *name = pick_name(g, forms, false, true);
        enum type type = NO_TYPE;
        node_id place =
            name && !name->uniform && name < g->names + names ? make_place(g, name, &type) : 0;
        if (type == U32)
            return add_operator(g->tree, NODE_ADDRESS, 0, place);
    }
    return 0;
}

/* 0 if there is nothing for this pointer to point to. */
static node_id address_for(struct generator *g, enum space space, unsigned targets, size_t names)
{
    enum outer array = item_arrays[below(g, COUNT(item_arrays))];

    if (space == SPACE_PRIVATE || (space == SPACE_GENERIC && chance(g, PRIVATE_TARGET)))
        return make_private_address(g, names);
    if (!(targets >> array & 1) && space == SPACE_LOCAL)
        return 0;
    node_id place = make_element(g, targets >> array & 1 ? array : OUTER_OUT, OWN_READ, false);
    if (chance(g, HIDDEN_ALIAS))
        splice(g->tree, place, 0, 1,
               add_binary(g->tree, DO_ADD, copy_nodes(g->tree, g->tree->nodes[place].child),
                          add_place(g->tree, OUTER_ZERO, 0)));
    return add_operator(g->tree, NODE_ADDRESS, 0, place);
}

static void declare_pointer(struct generator *g, node_id block)
{
    enum space space =
        has(g, WITH_GENERIC) && chance(g, GENERIC_POINTER) ? SPACE_GENERIC : pick(g, DIST_SPACE);
    unsigned targets = 0;

    for (size_t i = 0; i < COUNT(item_arrays); i++) {
        const struct variable *array = &g->tree->variables[item_arrays[i]];
        if (array->type == U32 && (array->space == space || space == SPACE_GENERIC))
            targets |= g->ready & 1U << item_arrays[i];
    }
    node_id address = address_for(g, space, targets, g->scope.name_count);
    if (!address)
        return;
    node_id declaration =
        append_declaration(g, block, (struct variable){ FORM_POINTER, U32, space, 0, 0 }, address);
    add_name(g,
             (struct name){ .variable = g->tree->nodes[declaration].variable, .targets = targets });
}

void declare_variable(struct generator *g, node_id block, struct variable v, bool uniform)
{
    const node_id declaration = append_declaration(g, block, v, 0);
    const unsigned cells = variable_cells(&v) > MOST_FIRST_VALUES || chance(g, ONE_FIRST_VALUE)
                               ? 1
                               : variable_cells(&v);

    if (v.form == FORM_VECTOR)
        append_child(g->tree, declaration,
                     make_typed(g, (struct typing){ v.type, v.count }, uniform, chance(g, DEEPER)));
    for (unsigned cell = 0; v.form != FORM_VECTOR && cell < cells; cell++)
        append_child(g->tree, declaration,
                     make_value(g, cell_type(&v, cell), uniform, cells == 1 ? 2 : 0));
    add_name(g,
             (struct name){ .variable = g->tree->nodes[declaration].variable, .uniform = uniform });
}

void add_declaration(struct generator *g, node_id block)
{
    struct variable v = { .form = pick(g, DIST_FORM) };

    if (v.form == FORM_POINTER) {
        declare_pointer(g, block);
        return;
    }
    v.type = v.form >= FORM_STRUCT ? U32 : pick(g, DIST_TYPE);
    v.count = v.form == FORM_ARRAY    ? pick(g, DIST_ELEMENTS)
              : v.form == FORM_VECTOR ? pick_of(g, DIST_LANES, ~(1U << 1))
              : v.form == FORM_STRUCT ? pick(g, DIST_LAYOUT)
                                      : 0;
    declare_variable(g, block, v, g->scope.together && chance(g, UNIFORM_VARIABLE));
}

/* A sum of small numbers stays small, since a kernel's steps are limited. */
static enum operation pick_update(struct generator *g, enum type type, enum form form)
{
    if (type_is_float(type) && g->tree->dialect.reals)
        return pick_of(g, DIST_UPDATE, ~(1U << DO_XOR));
    if (type == F32 || (type == I32 && form != FORM_UNION && form != FORM_VECTOR))
        return pick_of(g, DIST_UPDATE, 1U << DO_SET | 1U << DO_ADD);
    return type_is_signed(type) ? DO_SET : pick(g, DIST_UPDATE);
}

void update(struct generator *g, node_id block, const struct name *name)
{
    enum type type;
    node_id place = make_place(g, name, &type);
    enum operation op = pick_update(g, type, g->tree->variables[name->variable].form);
    node_id value = make_value(g, type, name->uniform, 2);

    /* Two narrow factors are promoted to int, which their product can overflow. */
    append_assignment(g, block, op, place,
                      op == DO_MULTIPLY && type < I32 ? add_cast(g->tree, U32, value) : value);
}

void add_update(struct generator *g, node_id block)
{
    const struct name *name = pick_name(g, ~0U, false, true);

    if (name && claim_through(g, name, OWN_WRITE))
        update(g, block, name);
}

static void add_vector_copy(struct generator *g, node_id block, const struct name *to)
{
    const struct variable *v = &g->tree->variables[to->variable];
    struct node copy = { .kind = NODE_COPY, .variable = to->variable };
    struct typing typing = { v->type, v->count };

    copy.op = v->type == F32 && !g->tree->dialect.reals ? DO_SET : pick_update(g, v->type, v->form);
    if (chance(g, SOME_LANES)) {
        const unsigned first = below(g, v->count);

        typing.lanes = 2 + below(g, MIN(v->count, 4) - 1);
        for (unsigned i = 0; i < typing.lanes; i++)
            copy.value |= (uint64_t)((first + v->count - i) % v->count) << 4 * i;
    }
    append_node(g->tree, block, copy, make_typed(g, typing, to->uniform, 1), 0);
}

void add_aggregate_copy(struct generator *g, node_id block)
{
    const struct name *to =
        pick_name(g, 1 << FORM_VECTOR | 1 << FORM_STRUCT | 1 << FORM_UNION, false, true);

    if (!to)
        return;
    const struct variable *v = &g->tree->variables[to->variable];
    if (v->form == FORM_VECTOR) {
        add_vector_copy(g, block, to);
        return;
    }
    const unsigned from = g->table_count && chance(g, TABLE_OF_STRUCT)
                              ? g->tables[below(g, g->table_count)]
                              : pick_name(g, 1U << v->form, to->uniform, false)->variable;
    const struct variable *w = &g->tree->variables[from];
    const node_id whole = add_naming(
        g->tree, NODE_WHOLE, v->form == w->form && v->count == w->count ? from : to->variable, 0);
    append_child(g->tree, block, add_naming(g->tree, NODE_COPY, to->variable, whole));
}

void add_repointing(struct generator *g, node_id block)
{
    const struct name *name = pick_name(g, 1 << FORM_POINTER, false, true);
    node_id address = name ? address_for(g, g->tree->variables[name->variable].space, name->targets,
                                         (size_t)(name - g->names))
                           : 0;

    if (address)
        append_child(g->tree, block, add_naming(g->tree, NODE_POINT, name->variable, address));
}

enum outer add_shared_write(struct generator *g, node_id block)
{
    for (int tries = 0; tries < 4; tries++) {
        enum outer array = pick_of(g, DIST_SHARED, ~(1U << OUTER_TALLY));
        enum use use = array != OUTER_FLAG && chance(g, MIRROR) ? MIRROR_WRITE : OWN_WRITE;

        if ((g->ready >> array & 1) && claim_after_barrier(g, block, use_of(array, use))) {
            write_shared(g, block, array, use);
            return array;
        }
    }
    return OUTER_OUT;
}

void add_result(struct generator *g, node_id block, node_id source, bool uniform)
{
    const struct name *name = pick_name(g, 1 << FORM_SCALAR, false, true);
    enum kind kind = g->tree->nodes[source].kind;
    bool apart = kind == NODE_CALL || kind == NODE_COLLECTIVE;

    if (name && !name->uniform && g->tree->variables[name->variable].type == U32 &&
        !chance(g, NEW_VARIABLE)) {
        append_assignment(g, block, apart ? DO_SET : DO_ADD, add_place(g->tree, name->variable, 0),
                          source);
        return;
    }
    node_id declaration =
        append_declaration(g, block, (struct variable){ .type = U32 }, apart ? 0 : source);
    unsigned variable = g->tree->nodes[declaration].variable;
    if (apart)
        append_assignment(g, block, DO_SET, add_place(g->tree, variable, 0), source);
    add_name(g, (struct name){ .variable = variable, .uniform = uniform });
}

static node_id read_any(struct generator *g, enum outer array)
{
    return make_read(g, make_element(g, array, ANY_READ, false), g->tree->variables[array].type);
}

void add_exchange(struct generator *g, node_id block)
{
    enum outer array = add_shared_write(g, block);

    if (array == OUTER_OUT)
        add_barrier(g, block, 0);
    else if (!claim_after_barrier(g, block, use_of(array, ANY_READ)))
        return;
    else if (!may_read(g, g->tree->variables[array].type))
        observe_real(g, block, make_element(g, array, ANY_READ, false),
                     g->tree->variables[array].type);
    else
        add_result(g, block, read_any(g, array), array == OUTER_FLAG);
}

static enum joining pick_joining(struct generator *g, enum operation op)
{
    if (has(g, WITH_ACTIVE_ITEMS) && (g->has & NEED(NON_UNIFORM_ARITHMETIC)) &&
        can_join(op, JOIN_ACTIVE) && chance(g, JOINT_ATOMIC))
        return JOIN_ACTIVE;
    return has(g, WITH_SUB_GROUPS) && g->scope.together && can_join(op, JOIN_ALL) &&
                   chance(g, JOINT_ATOMIC)
               ? JOIN_ALL
               : JOIN_NOT;
}

void add_atomic(struct generator *g, node_id block)
{
    bool local =
        chance(g, LOCAL_ATOMIC) && claim_after_barrier(g, block, use_of(OUTER_TALLY, ATOMIC_USE));
    struct node atomic = { .kind = NODE_ATOMIC,
                           .op = g->tree->dialect.c11 ? pick(g, DIST_ORDER) : ATOMIC_RELAXED };

    atomic.value = pick_joining(g, g->tree->variables[local ? OUTER_TALLY : OUTER_SUMS].value);
    node_id index = local || (!g->tree->dialect.modern && chance(g, SHARED_WORD))
                        ? add_constant(g->tree, I32, 0)
                        : make_id(g, ID_GROUP);
    node_id place = add_place(g->tree, local ? OUTER_TALLY : OUTER_SUMS, index);

    append_node(g->tree, block, atomic, place, make_number(g, false, 1));
}

void add_collective(struct generator *g, node_id block)
{
    bool of_sub_group =
        !has(g, WITH_COLLECTIVES) || (has(g, WITH_SUB_GROUPS) && chance(g, SUB_GROUP_COLLECTIVE));
    enum collective op = of_sub_group ? SUB_GROUP_FIRST + below(g, 2) : below(g, SUB_GROUP_FIRST);

    if (of_sub_group && chance(g, SUB_GROUP_BARRIER)) {
        const struct node barrier = { NODE_BARRIER, .op = BARRIER_SUB_GROUP, .value = FENCE_LOCAL };
        append_node(g->tree, block, barrier, 0, 0);
        return;
    }
    node_id operand = op == GROUP_ALL || op == GROUP_ANY ? make_condition(g, false)
                                                         : make_number(g, of_sub_group, 1);
    add_result(g, block, add_operator(g->tree, NODE_COLLECTIVE, op, operand),
               op != GROUP_SUM_UP_TO && op != GROUP_SUM_BEFORE);
}

static void observe(struct generator *g, node_id block, node_id number)
{
    node_id place = make_element(g, OUTER_OUT, OWN_WRITE, false);

    append_assignment(g, block, pick_of(g, DIST_UPDATE, 1U << DO_ADD | 1U << DO_XOR), place,
                      number);
}

void add_to_sum(struct generator *g, node_id block, node_id number)
{
    const struct name *sum = pick_name(g, 1 << FORM_SCALAR, false, true);

    if (sum && !sum->uniform && g->tree->variables[sum->variable].type == U32)
        append_assignment(g, block, pick_of(g, DIST_UPDATE, ~(1U << DO_SET)),
                          add_place(g->tree, sum->variable, 0), number);
    else
        observe(g, block, number);
}

void add_output(struct generator *g, node_id block)
{
    observe(g, block, make_number(g, false, 2));
}

void add_observations(struct generator *g, node_id block, size_t first_name)
{
    for (size_t i = first_name; i < g->scope.name_count; i++) {
        const struct name *name = &g->names[i];
        unsigned cells = variable_cells(&g->tree->variables[name->variable]);
        node_id sum = 0;

        for (unsigned n = 0; n < MIN(cells, 3) && claim_through(g, name, OWN_READ); n++) {
            enum type type;
            const node_id place = make_place(g, name, &type);

            if (type_is_float(type) && g->tree->dialect.reals &&
                (!may_read(g, type) || chance(g, OBSERVED_AS_REAL))) {
                observe_real(g, block, place, type);
                continue;
            }
            const node_id read = make_read(g, place, type);
            sum = sum ? add_binary(g->tree, DO_ADD, with_constant(g, DO_MULTIPLY, sum, 3), read)
                      : read;
        }
        if (sum)
            observe(g, block, sum);
    }
}

void add_last_observations(struct generator *g, node_id block)
{
    if ((g->ready >> OUTER_TALLY & 1) &&
        claim_after_barrier(g, block, use_of(OUTER_TALLY, ANY_READ)))
        observe(g, block, read_any(g, OUTER_TALLY));
    add_observations(g, block, g->scope.first_name);
    add_output(g, block);
}
