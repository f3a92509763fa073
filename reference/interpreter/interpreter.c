#include "reference/interpreter/interpreter.h"

#include "reference/checker.h"
#include "reference/image.h"
#include "reference/interpreter/machine.h"

/* Statements that one group may run. */
#define MOST_STEPS 50000

/* Some of a group's items. */
struct crowd {
    bool has[LARGEST_GROUP];
};

#define FOR_EACH_ITEM(i, m, crowd)                                                                 \
    for (size_t i = 0; i < (m)->group.items; i++)                                                  \
        if ((crowd)->has[i])

static size_t crowd_size(const struct machine *m, const struct crowd *crowd)
{
    size_t size = 0;

    FOR_EACH_ITEM(i, m, crowd)
        size++;
    return size;
}

/* Takes from `crowd` the items that leave the statement by a jump. */
static void run(struct machine *m, node_id node, struct crowd *crowd);

static void set(struct machine *m, unsigned variable, unsigned cell, struct number value, size_t i)
{
    const struct variable *v = &m->tree->variables[variable];

    store(m, cell_of(m, variable, i, cell), v->form == FORM_POINTER ? U64 : cell_type(v, cell),
          value, i);
}

/* Cells that get no value are 0. A vector is given one value, which has all its lanes. */
static void declare(struct machine *m, const struct node *n, size_t i)
{
    const struct variable *v = &m->tree->variables[n->variable];
    struct number lanes[MOST_LANES] = { 0 };
    node_id initial = n->child;

    if (v->form == FORM_VECTOR && initial)
        evaluate_lanes(m, initial, i, lanes);
    for (unsigned cell = 0, cells = variable_cells(v); cell < cells; cell++) {
        struct number value = number_of(I32, 0);

        if (n->child && v->form == FORM_VECTOR)
            value = lanes[cell];
        else if (initial)
            value = evaluate(m, initial, i);
        set(m, n->variable, cell, value, i);
        m->cells[cell_of(m, n->variable, i, cell)].written = n->child;
        initial = m->tree->nodes[initial].next;
    }
}

static void assign(struct machine *m, const struct node *n, struct number value, size_t i)
{
    size_t cell = locate(m, n->child, i);
    enum type type = m->facts.of[n->child].type;

    if (n->op != DO_SET)
        value = number_operate(n->op, load(m, cell, type, i), value, &m->alu);
    store(m, cell, type, value, i);
}

/* `n` is the copy, or the declaration of a parameter. */
static void copy(struct machine *m, const struct node *n, node_id source, size_t i)
{
    const struct variable *v = &m->tree->variables[n->variable];
    struct number values[MOST_LANES] = { 0 };

    evaluate_lanes(m, source, i, values);
    for (unsigned c = 0, count = n->value ? m->facts.of[source].lanes : variable_cells(v);
         c < count; c++) {
        unsigned cell = n->value ? chosen_lane(n->value, c) : c;

        if (n->op != DO_SET)
            values[c] = lane_operate(n->op, load(m, cell_of(m, n->variable, i, cell), v->type, i),
                                     values[c], &m->alu);
        set(m, n->variable, cell, values[c], i);
    }
}

static void atomic(struct machine *m, const struct node *n, size_t i)
{
    const struct node *place = &m->tree->nodes[n->child];
    struct number operand = evaluate(m, place->next, i);
    size_t cell = locate(m, n->child, i);

    refuse_unless(m, !n->value || cell == locate(m, n->child, 0), "a sub-group's words differ");
    /* Which item acts for a sub-group is not known, so it counts as nobody's own access. */
    touch(m, cell, ACCESS_ATOMIC, n->value == JOIN_ALL ? LARGEST_GROUP : i);
    m->cells[cell].value = number_operate(m->tree->variables[place->variable].value,
                                          m->cells[cell].value, operand, &m->alu);
}

/* Nothing orders two writes to one pixel, even by one item. */
static void paint(struct machine *m, const struct node *n, size_t i)
{
    const struct trial_image canvas = tree_canvas(m->tree, m->launch->items);
    struct number colour[MOST_LANES] = { 0 };
    int32_t at[3];

    locate_pixel(m, n->child, &canvas, false, i, at);
    evaluate_lanes(m, m->tree->nodes[n->child].next, i, colour);
    for (size_t lane = 0; !m->alu.problem && lane < 4; lane++) {
        const size_t pixel =
            ((size_t)at[2] * canvas.size[1] + (size_t)at[1]) * canvas.size[0] + (size_t)at[0];
        struct number *held = &m->cells[cell_of(m, OUTER_CANVAS, i, 4 * pixel + lane)].value;

        refuse_unless(m, held->type == NO_TYPE, "a pixel is written twice");
        *held = colour[lane];
    }
}

static void call(struct machine *m, const struct node *n, const struct crowd *crowd)
{
    node_id function = tree_function(m->tree, n->variable), argument = n->child;
    struct crowd inside = *crowd;

    FOR_EACH_CHILD(parameter, m->tree, tree_child(m->tree, function, 0)) {
        FOR_EACH_ITEM(i, m, crowd)
            copy(m, &m->tree->nodes[parameter], argument, i);
        argument = m->tree->nodes[argument].next;
    }
    run(m, tree_child(m->tree, function, 1), &inside);
    refuse_unless(m, !crowd_size(m, &inside), "a function ends without a result");
}

static void collective(struct machine *m, const struct node *n)
{
    uint32_t first = 0, sum = 0, least = UINT32_MAX, most = 0;

    for (size_t i = 0; i < m->group.items; i++) {
        uint32_t value = (uint32_t)evaluate(m, n->child, i).bits;
        m->returned[i] = number_of(U32, n->op == GROUP_SUM_BEFORE ? sum : sum + value);
        first = i ? first : value;
        sum += value;
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    refuse_unless(m, n->op < SUB_GROUP_FIRST || least == most, "sub-groups may differ");
    if (n->op == GROUP_SUM_UP_TO || n->op == GROUP_SUM_BEFORE)
        return;
    const uint32_t results[] = {
        [GROUP_SUM] = sum,      [GROUP_MIN] = least,       [GROUP_MAX] = most,
        [GROUP_FIRST] = first,  [GROUP_ALL] = least != 0,  [GROUP_ANY] = most != 0,
        [SUB_GROUP_MAX] = most, [SUB_GROUP_FIRST] = first,
    };
    for (size_t i = 0; i < m->group.items; i++)
        m->returned[i].bits = results[n->op];
}

static void run_assignment(struct machine *m, const struct node *n, const struct crowd *crowd)
{
    node_id source = m->tree->nodes[n->child].next;
    const struct node *s = &m->tree->nodes[source];

    if (s->kind == NODE_CALL)
        call(m, s, crowd);
    else if (s->kind == NODE_COLLECTIVE)
        collective(m, s);
    FOR_EACH_ITEM(i, m, crowd)
        assign(m, n,
               s->kind == NODE_CALL || s->kind == NODE_COLLECTIVE ? m->returned[i]
                                                                  : evaluate(m, source, i),
               i);
}

static bool is_divided(const struct machine *m, const struct crowd *crowd)
{
    size_t size = crowd_size(m, crowd);
    return size > 0 && size < m->group.items;
}

static void run_block(struct machine *m, node_id block, struct crowd *crowd)
{
    bool in_step = m->tree->dialect.in_step && m->facts.meets[block] && block != m->kernel_body;

    FOR_EACH_CHILD(child, m->tree, block) {
        run(m, child, crowd);
        refuse_unless(m, !in_step || !is_divided(m, crowd), "items part ways near a barrier");
    }
}

static void run_if(struct machine *m, node_id node, struct crowd *crowd)
{
    struct crowd then = { 0 };

    FOR_EACH_ITEM(i, m, crowd) {
        then.has[i] = evaluate(m, tree_child(m->tree, node, 0), i).bits;
        crowd->has[i] = !then.has[i];
    }
    run(m, tree_child(m->tree, node, 1), &then);
    if (tree_child(m->tree, node, 2))
        run(m, tree_child(m->tree, node, 2), crowd);
    FOR_EACH_ITEM(i, m, &then)
        crowd->has[i] = true;
}

static node_id case_for(const struct machine *m, node_id first, uint64_t value)
{
    node_id otherwise = 0;

    for (node_id at = first; at; at = m->tree->nodes[at].next) {
        if (m->tree->nodes[at].op)
            otherwise = at;
        else if (m->tree->nodes[at].value == value)
            return at;
    }
    return otherwise;
}

static void run_switch(struct machine *m, node_id node, struct crowd *crowd)
{
    const struct node *n = &m->tree->nodes[node];
    node_id first = m->tree->nodes[n->child].next, entry[LARGEST_GROUP] = { 0 };
    struct crowd inside = { 0 };

    FOR_EACH_ITEM(i, m, crowd) {
        entry[i] = case_for(m, first, evaluate(m, n->child, i).bits);
        refuse_unless(m, !m->facts.meets[node] || entry[i] == entry[0], "a barrier is divergent");
    }
    for (node_id at = first; at; at = m->tree->nodes[at].next) {
        FOR_EACH_ITEM(i, m, crowd)
            inside.has[i] |= entry[i] == at;
        run(m, at, &inside);
    }
    FOR_EACH_ITEM(i, m, crowd)
        crowd->has[i] = !entry[i] || inside.has[i] || m->leaving[i] == NODE_BREAK;
}

/* Starts or moves the counter, and returns whether the body runs. */
static bool goes_round(struct machine *m, const struct node *n, bool first, size_t i)
{
    static const struct {
        enum operation step;
        uint64_t by;
    } steps[] = {
        [LOOP_UP] = { DO_ADD, 1 },
        [LOOP_DOWN] = { DO_SUBTRACT, 1 },
        [LOOP_DOUBLING] = { DO_MULTIPLY, 2 },
        [LOOP_HALVING] = { DO_DIVIDE, 2 },
        [LOOP_WHILE] = { DO_ADD, 0 },
        [LOOP_DO] = { DO_ADD, 1 },
        [LOOP_GOTO] = { DO_ADD, 1 },
    };
    const struct number zero = number_of(I32, 0), one = number_of(I32, 1),
                        by = number_of(I32, steps[n->op].by);
    enum type type = m->tree->variables[n->variable].type;
    size_t cell = cell_of(m, n->variable, i, 0);
    bool falls = n->op == LOOP_DOWN || n->op == LOOP_HALVING;

    if (first)
        store(m, cell, type,
              falls                    ? evaluate(m, n->child, i)
              : n->op == LOOP_DOUBLING ? one
                                       : zero,
              i);
    else
        store(m, cell, type, number_operate(steps[n->op].step, load(m, cell, type, i), by, &m->alu),
              i);
    struct number counter = load(m, cell, type, i);
    if (n->op == LOOP_WHILE)
        store(m, cell, type, number_operate(DO_ADD, counter, one, &m->alu), i);
    if (falls)
        return number_operate(DO_GREATER, counter, zero, &m->alu).bits;
    return (first && n->op == LOOP_DO) ||
           number_operate(DO_LESS, counter, evaluate(m, n->child, i), &m->alu).bits;
}

static void run_loop(struct machine *m, const struct node *n, struct crowd *crowd)
{
    struct crowd inside = *crowd;

    for (bool first = true; !m->alu.problem && crowd_size(m, &inside); first = false) {
        FOR_EACH_ITEM(i, m, &inside)
            inside.has[i] = goes_round(m, n, first, i);
        struct crowd stayed = inside;
        run(m, m->tree->nodes[n->child].next, &stayed);
        FOR_EACH_ITEM(i, m, &inside) {
            enum kind jump = n->op == LOOP_GOTO ? NODE_GOTO : m->leaving[i];

            inside.has[i] = stayed.has[i] || jump == NODE_CONTINUE;
            crowd->has[i] = inside.has[i] || jump == NODE_BREAK;
        }
    }
}

static void run_labelled(struct machine *m, const struct node *n, struct crowd *crowd)
{
    const struct crowd entered = *crowd;

    run(m, n->child, crowd);
    FOR_EACH_ITEM(i, m, &entered)
        crowd->has[i] |= m->leaving[i] == NODE_GOTO && m->label[i] == n->variable;
}

static void run_for_item(struct machine *m, const struct node *n, struct crowd *crowd, size_t i)
{
    switch (n->kind) {
    case NODE_DECLARE:
        declare(m, n, i);
        break;
    case NODE_POINT:
        set(m, n->variable, 0, evaluate(m, n->child, i), i);
        break;
    case NODE_COPY:
        copy(m, n, n->child, i);
        break;
    case NODE_ATOMIC:
        atomic(m, n, i);
        break;
    case NODE_PAINT:
        paint(m, n, i);
        break;
    default:
        if (n->child)
            m->returned[i] = number_convert(evaluate(m, n->child, i), U32, &m->alu);
        m->leaving[i] = n->kind;
        m->label[i] = n->variable;
        crowd->has[i] = false;
    }
}

/* All items must enter whatever holds a barrier, even if none gets as far as the barrier. That
 * satisfies every version of the spec. From 3.0, it is enough that all get to each barrier that any
 * gets to, in the same round of each loop. */
static void run(struct machine *m, node_id node, struct crowd *crowd)
{
    const struct node *n = &m->tree->nodes[node];
    const bool guards = m->tree->dialect.guarded &&
                        (n->kind == NODE_BLOCK || n->kind == NODE_IF || n->kind == NODE_LOOP);

    refuse_unless(m, !m->facts.meets[node] || guards || !is_divided(m, crowd),
                  "a barrier is divergent");
    refuse_unless(m, ++m->steps <= MOST_STEPS, "it runs too long");
    if (m->alu.problem || !crowd_size(m, crowd))
        return;
    switch (n->kind) {
    case NODE_BLOCK:
    case NODE_CASE:
        run_block(m, node, crowd);
        break;
    case NODE_ASSIGN:
        run_assignment(m, n, crowd);
        break;
    case NODE_BARRIER:
        m->epoch[SPACE_LOCAL] += n->op != BARRIER_SUB_GROUP && (n->value & FENCE_LOCAL);
        m->epoch[SPACE_GLOBAL] += n->op != BARRIER_SUB_GROUP && (n->value & FENCE_GLOBAL);
        break;
    case NODE_IF:
        run_if(m, node, crowd);
        break;
    case NODE_SWITCH:
        run_switch(m, node, crowd);
        break;
    case NODE_LOOP:
        run_loop(m, n, crowd);
        break;
    case NODE_LABELLED:
        run_labelled(m, n, crowd);
        break;
    default:
        FOR_EACH_ITEM(i, m, crowd)
            run_for_item(m, n, crowd, i);
    }
}

size_t global_length(const struct tree *tree, enum outer variable, size_t items, size_t groups)
{
    const struct trial_image canvas = tree_canvas(tree, items);

    switch (variable) {
    case OUTER_CHOICES:
    case OUTER_SUMS:
        return groups;
    case OUTER_REALS:
        return REALS_AN_ITEM * items;
    case OUTER_SAMPLES:
        return SAMPLE_COUNT;
    case OUTER_CANVAS:
        return 4 * image_pixel_count(&canvas);
    default:
        return items;
    }
}

/* The first group is a full one. */
static void lay_out(struct machine *m, const struct tree_launch *launch)
{
    size_t total = 1;

    for (unsigned v = 0; v < m->tree->variable_count; v++) {
        m->first[v] = total;
        m->length[v] = v >= OUTER_PICTURE ? variable_cells(&m->tree->variables[v])
                       : launch->globals[v]
                           ? global_length(m->tree, v, launch->items, launch->group_count)
                       : v == OUTER_BOARD ? launch->items
                                          : 0;
        total += m->length[v] * (v < OUTER_COUNT ? 1 : launch->groups[0].items);
    }
    m->cells = checker_memory(total, sizeof *m->cells);
    for (unsigned v = 0; v < OUTER_PICTURE; v++)
        for (size_t i = 0; i < m->length[v]; i++)
            m->cells[m->first[v] + i] =
                (struct cell){ .value =
                                   launch->globals[v] ? launch->globals[v][i] : number_of(U32, 0),
                               .written = launch->globals[v],
                               .space = SPACE_GLOBAL };
}

static void give_values(struct machine *m, unsigned variable)
{
    const struct variable *v = &m->tree->variables[variable];

    for (unsigned cell = 0; cell < variable_cells(v); cell++) {
        const struct cell given = {
            .value = number_of(cell_type(v, cell), given_value(m->tree, v, cell)), .written = true
        };
        for (size_t i = 0; i < m->group.items; i++)
            m->cells[cell_of(m, variable, i, cell)] = given;
    }
}

static void run_group(struct machine *m)
{
    node_id kernel = tree_kernel(m->tree);
    struct crowd all;

    for (unsigned v = OUTER_PASSED; v < OUTER_COUNT; v++) {
        const struct variable *outer = &m->tree->variables[v];
        for (size_t i = 0; i < m->length[v]; i++)
            m->cells[m->first[v] + i] = (struct cell){ .value = number_of(U32, outer->value),
                                                       .written = outer->space == SPACE_PRIVATE,
                                                       .space = outer->space };
    }
    for (unsigned v = 0; v < m->tree->variable_count; v++)
        if (is_table(m->tree, v) || (v == OUTER_SCALE && m->tree->dialect.reals))
            give_values(m, v);
    FOR_EACH_CHILD(parameter, m->tree, m->tree->nodes[kernel].child)
        give_values(m, m->tree->nodes[parameter].variable);
    for (size_t i = 0; i < LARGEST_GROUP; i++)
        all.has[i] = true;
    m->steps = 0;
    m->kernel_body = tree_child(m->tree, kernel, 1);
    run(m, m->kernel_body, &all);
}

const char *ref_interpret(const struct tree *tree, const struct tree_launch *launch)
{
    struct machine *m = checker_memory(1, sizeof *m);

    m->tree = tree;
    m->launch = launch;
    m->alu = (struct alu){ tree->dialect, tree_check(tree, &m->facts) };
    refuse_unless(m, launch->groups[0].items <= LARGEST_GROUP, "the group is too large");
    refuse_unless(m,
                  !is_at_program_scope(tree, OUTER_BOARD) ||
                      launch->items <= tree->variables[OUTER_BOARD].count,
                  "there are too many items for the array at program scope");
    if (!m->alu.problem)
        lay_out(m, launch);
    for (; !m->alu.problem && m->group_index < launch->group_count; m->group_index++) {
        m->group = launch->groups[m->group_index];
        run_group(m);
    }
    for (unsigned v = 0; !m->alu.problem && v < OUTER_PICTURE; v++)
        for (size_t i = 0; launch->globals[v] && i < m->length[v]; i++)
            launch->globals[v][i] = m->cells[m->first[v] + i].value;

    const char *problem = m->alu.problem;
    free(m->cells);
    free(m);
    return problem;
}
