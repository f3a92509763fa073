/* The generator's statements that move data. */
#include "suite/generate/generator.h"

static const enum outer item_arrays[] = { OUTER_PASSED, OUTER_DECLARED, OUTER_BOARD };

void add_name(struct generator *g, struct name name)
{
    g->names[g->scope.name_count++] = name;
}

static node_id declare(struct generator *g, node_id block, struct variable variable, node_id first)
{
    struct node node = { .kind = NODE_DECLARE, .variable = add_variable(g->tree, variable) };
    node_id declaration = add_node(g->tree, node, first, 0);

    append_child(g->tree, block, declaration);
    return declaration;
}

static void assign(struct generator *g, node_id block, enum operation op, node_id place,
                   node_id source)
{
    append_child(g->tree, block, add_assignment(g->tree, op, place, source));
}

void add_id_variables(struct generator *g, node_id block)
{
    enum type type = ONE_OF(g, enum type, U32, U32, I32, has(g, WITH_WIDE) ? U64 : U32);

    for (enum id id = 0; id < ID_COUNT; id++) {
        g->scope.ids[id] = 0;
        if (id > ID_GROUP_ITEMS || (has(g, WITH_ID_CALLS) && one_in(g, 2)))
            continue;
        node_id declaration = declare(g, block, (struct variable){ .type = type }, make_id(g, id));
        g->scope.ids[id] = g->tree->nodes[declaration].variable;
    }
}

/* The use is claimed already. One item writes a flag or a tally. */
static void write_shared(struct generator *g, node_id block, enum outer array, enum use use)
{
    node_id place = make_element(g, array, use, false), source = make_number(g, false, 2);

    if (array >= OUTER_FLAG) {
        node_id first = with_constant(g, DO_EQUAL, make_id(g, ID_ITEM), 0),
                then = add_block(g->tree, 0);
        append_child(g->tree, block,
                     add_node(g->tree, (struct node){ .kind = NODE_IF }, first, then));
        block = then;
    }
    assign(g, block, DO_SET, place, source);
}

void add_first_values(struct generator *g, node_id block)
{
    static const struct {
        enum feature feature;
        enum outer array;
    } arrays[] = { { WITH_PASSED, OUTER_PASSED },
                   { WITH_DECLARED, OUTER_DECLARED },
                   { WITH_FLAG, OUTER_FLAG },
                   { WITH_ATOMICS, OUTER_TALLY } };

    g->ready = has(g, WITH_BOARD) ? 1U << OUTER_BOARD : 0;
    for (size_t i = 0; i < COUNT(arrays); i++) {
        if (has(g, arrays[i].feature)) {
            write_shared(g, block, arrays[i].array, OWN_WRITE);
            g->ready |= 1U << arrays[i].array;
            claim(g, use_of(arrays[i].array, OWN_WRITE));
        }
    }
}

static enum type pick_type(struct generator *g)
{
    enum type type = ONE_OF(g, enum type, U32, U32, U8, U16, I8, I16, I32, I32, U64, F32, F32);
    bool allowed = (type >= I32 || has(g, WITH_NARROW)) && (type != U64 || has(g, WITH_WIDE)) &&
                   (!type_is_signed(type) || has(g, WITH_SIGNED)) &&
                   (type != F32 || has(g, WITH_FLOATS));

    return allowed ? type : U32;
}

static node_id make_address(struct generator *g, node_id place)
{
    return add_node(g->tree, (struct node){ .kind = NODE_ADDRESS }, place, 0);
}

/* Only the first `names` are taken, since the variable must outlive the pointer. */
static node_id private_address_among(struct generator *g, size_t names)
{
    const unsigned forms = 1 << FORM_SCALAR | 1 << FORM_ARRAY | 1 << FORM_STRUCT | 1 << FORM_UNION;

    for (int tries = 0; tries < 6; tries++) {
        const struct name *name = pick_name(g, forms, false, true);
        enum type type = NO_TYPE;
        node_id place =
            name && !name->uniform && name < g->names + names ? make_place(g, name, &type) : 0;
        if (type == U32)
            return make_address(g, place);
    }
    return 0;
}

node_id make_private_address(struct generator *g)
{
    return private_address_among(g, g->scope.name_count);
}

/* 0 if there is nothing for this pointer to point to. */
static node_id address_for(struct generator *g, enum space space, unsigned targets, size_t names)
{
    enum outer array = item_arrays[below(g, COUNT(item_arrays))];

    if (space == SPACE_PRIVATE || (space == SPACE_GENERIC && one_in(g, 3)))
        return private_address_among(g, names);
    if (!(targets >> array & 1) && space == SPACE_LOCAL)
        return 0;
    return make_address(g,
                        make_element(g, targets >> array & 1 ? array : OUTER_OUT, OWN_READ, false));
}

static void declare_pointer(struct generator *g, node_id block)
{
    enum space space =
        has(g, WITH_GENERIC) && !one_in(g, 3)
            ? SPACE_GENERIC
            : ONE_OF(g, enum space, SPACE_PRIVATE, SPACE_PRIVATE, SPACE_LOCAL, SPACE_GLOBAL);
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
        declare(g, block, (struct variable){ FORM_POINTER, U32, space, 0, 0 }, address);
    add_name(g,
             (struct name){ .variable = g->tree->nodes[declaration].variable, .targets = targets });
}

void add_declaration(struct generator *g, node_id block)
{
    static const enum feature features[] = {
        [FORM_ARRAY] = WITH_ARRAYS, [FORM_VECTOR] = WITH_VECTORS,   [FORM_STRUCT] = WITH_STRUCTS,
        [FORM_UNION] = WITH_UNIONS, [FORM_POINTER] = WITH_POINTERS,
    };
    enum form form = below(g, COUNT(features));
    struct variable v = { .form = form && has(g, features[form]) ? form : FORM_SCALAR };
    bool uniform = g->scope.together && one_in(g, 4);

    if (v.form == FORM_POINTER) {
        declare_pointer(g, block);
        return;
    }
    v.type = v.form >= FORM_STRUCT ? U32 : pick_type(g);
    if (v.form == FORM_VECTOR && type_is_signed(v.type))
        v.type = U32;
    if (v.form == FORM_ARRAY || v.form == FORM_VECTOR)
        v.count = ONE_OF(g, unsigned, 2, 3, 4, 4, 8);
    node_id declaration = declare(g, block, v, 0);
    for (unsigned cell = 0, cells = one_in(g, 3) ? 1 : variable_cells(&v); cell < cells; cell++)
        append_child(g->tree, declaration,
                     make_value(g, cell_type(&v, cell), uniform, cells == 1 ? 2 : 0));
    add_name(g,
             (struct name){ .variable = g->tree->nodes[declaration].variable, .uniform = uniform });
}

/* A sum of small numbers stays small, since a kernel's steps are limited. */
static enum operation pick_update(struct generator *g, enum type type, enum form form)
{
    if (type == F32 || (type == I32 && form != FORM_UNION))
        return ONE_OF(g, enum operation, DO_SET, DO_ADD, DO_ADD);
    if (type_is_signed(type))
        return DO_SET;
    return ONE_OF(g, enum operation, DO_SET, DO_SET, DO_ADD, DO_ADD, DO_ADD, DO_SUBTRACT, DO_XOR,
                  DO_XOR, DO_MULTIPLY);
}

void add_update(struct generator *g, node_id block)
{
    const struct name *name = pick_name(g, ~0U, false, true);
    enum type type;

    if (!name || !claim_through(g, name, OWN_WRITE))
        return;
    node_id place = make_place(g, name, &type);
    enum operation op = pick_update(g, type, g->tree->variables[name->variable].form);
    assign(g, block, op, place, make_value(g, type, name->uniform, 2));
}

void add_aggregate_copy(struct generator *g, node_id block)
{
    const struct name *to =
        pick_name(g, 1 << FORM_VECTOR | 1 << FORM_STRUCT | 1 << FORM_UNION, false, true);

    if (!to)
        return;
    const struct variable *v = &g->tree->variables[to->variable];
    const struct name *from = pick_name(g, 1U << v->form, to->uniform, false);
    const struct variable *w = &g->tree->variables[from->variable];
    bool vector = v->form == FORM_VECTOR;
    struct node copy = { .kind = NODE_COPY, .variable = to->variable },
                whole = { .kind = NODE_WHOLE,
                          .variable = v->type == w->type && v->count == w->count ? from->variable
                                                                                 : to->variable };

    if (vector && v->type != F32)
        copy.op = pick_update(g, v->type, v->form);
    whole.value = vector ? below(g, v->count) : 0;
    node_id source = vector && one_in(g, 3) ? make_value(g, v->type, to->uniform, 1)
                                            : add_node(g->tree, whole, 0, 0);
    append_child(g->tree, block, add_node(g->tree, copy, source, 0));
}

void add_repointing(struct generator *g, node_id block)
{
    const struct name *name = pick_name(g, 1 << FORM_POINTER, false, true);
    node_id address = name ? address_for(g, g->tree->variables[name->variable].space, name->targets,
                                         (size_t)(name - g->names))
                           : 0;

    if (address)
        append_child(g->tree, block,
                     add_node(g->tree,
                              (struct node){ .kind = NODE_POINT, .variable = name->variable },
                              address, 0));
}

/* OUTER_OUT if no array was written. */
static enum outer write_some_array(struct generator *g, node_id block)
{
    for (int tries = 0; tries < 4; tries++) {
        enum outer array =
            ONE_OF(g, enum outer, OUTER_PASSED, OUTER_DECLARED, OUTER_BOARD, OUTER_FLAG);
        enum use use = array != OUTER_FLAG && one_in(g, 5) ? MIRROR_WRITE : OWN_WRITE;

        if ((g->ready >> array & 1) && claim_after_barrier(g, block, use_of(array, use))) {
            write_shared(g, block, array, use);
            return array;
        }
    }
    return OUTER_OUT;
}

void add_shared_write(struct generator *g, node_id block)
{
    write_some_array(g, block);
}

void add_result(struct generator *g, node_id block, node_id source, bool uniform)
{
    const struct name *name = pick_name(g, 1 << FORM_SCALAR, false, true);
    enum kind kind = g->tree->nodes[source].kind;
    bool apart = kind == NODE_CALL || kind == NODE_COLLECTIVE;

    if (name && !name->uniform && g->tree->variables[name->variable].type == U32 && one_in(g, 2)) {
        assign(g, block, apart ? DO_SET : DO_ADD, add_place(g->tree, name->variable, 0), source);
        return;
    }
    node_id declaration = declare(g, block, (struct variable){ .type = U32 }, apart ? 0 : source);
    unsigned variable = g->tree->nodes[declaration].variable;
    if (apart)
        assign(g, block, DO_SET, add_place(g->tree, variable, 0), source);
    add_name(g, (struct name){ .variable = variable, .uniform = uniform });
}

static node_id read_any(struct generator *g, enum outer array)
{
    return make_read(g, make_element(g, array, ANY_READ, false), g->tree->variables[array].type);
}

void add_exchange(struct generator *g, node_id block)
{
    enum outer array = write_some_array(g, block);

    if (array == OUTER_OUT)
        add_barrier(g, block, 0);
    else if (claim_after_barrier(g, block, use_of(array, ANY_READ)))
        add_result(g, block, read_any(g, array), array == OUTER_FLAG);
}

void add_atomic(struct generator *g, node_id block)
{
    bool local = one_in(g, 2) && claim_after_barrier(g, block, use_of(OUTER_TALLY, ATOMIC_USE));
    enum operation op = g->tree->variables[local ? OUTER_TALLY : OUTER_SUMS].value;
    struct node atomic = { .kind = NODE_ATOMIC,
                           .value = has(g, WITH_SUB_GROUPS) && g->scope.together &&
                                    (op == DO_ADD || op >= DO_MIN) && one_in(g, 2) };
    node_id index = local || (!g->tree->modern && one_in(g, 2)) ? add_constant(g->tree, I32, 0)
                                                                : make_id(g, ID_GROUP);
    node_id place = add_place(g->tree, local ? OUTER_TALLY : OUTER_SUMS, index);

    append_child(g->tree, block, add_node(g->tree, atomic, place, make_number(g, false, 1)));
}

void add_collective(struct generator *g, node_id block)
{
    bool of_sub_group = !has(g, WITH_COLLECTIVES) || (has(g, WITH_SUB_GROUPS) && one_in(g, 3));
    enum collective op = of_sub_group ? ONE_OF(g, enum collective, SUB_GROUP_FIRST, SUB_GROUP_MAX)
                                      : below(g, SUB_GROUP_FIRST);

    if (of_sub_group && one_in(g, 2)) {
        struct node barrier = { .kind = NODE_BARRIER,
                                .op = BARRIER_SUB_GROUP,
                                .value = FENCE_LOCAL };
        append_child(g->tree, block, add_node(g->tree, barrier, 0, 0));
        return;
    }
    node_id operand = op == GROUP_ALL || op == GROUP_ANY ? make_condition(g, false)
                                                         : make_number(g, of_sub_group, 1);
    add_result(g, block,
               add_node(g->tree, (struct node){ .kind = NODE_COLLECTIVE, .op = op }, operand, 0),
               op != GROUP_SUM_UP_TO && op != GROUP_SUM_BEFORE);
}

static void observe(struct generator *g, node_id block, node_id number)
{
    node_id place = make_element(g, OUTER_OUT, OWN_WRITE, false);

    assign(g, block, ONE_OF(g, enum operation, DO_ADD, DO_ADD, DO_XOR), place, number);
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
            node_id place = make_place(g, name, &type), read = make_read(g, place, type);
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
