#include "reference/interpreter/tree_check.h"

#include "reference/image.h"

struct checker {
    const struct tree *tree;
    struct tree_facts *facts;
    const char *problem;
    enum { UNSEEN, VISIBLE, COUNTER, GONE } state[MOST_VARIABLES];
    unsigned loops, switches;
    bool in_kernel;
};

static void require(struct checker *c, bool holds, const char *problem)
{
    if (!holds && !c->problem)
        c->problem = problem;
}

static void require_modern(struct checker *c, bool needed)
{
    require(c, !needed || c->tree->dialect.modern, "something needs OpenCL C 2.0");
}

static void require_reals(struct checker *c, bool needed)
{
    require(c, !needed || c->tree->dialect.reals, "something needs floats that hold any value");
}

static const struct variable *visible(struct checker *c, unsigned variable)
{
    require(c, c->state[variable] == VISIBLE || c->state[variable] == COUNTER,
            "a variable is not in scope");
    return &c->tree->variables[variable];
}

static void declare(struct checker *c, unsigned variable)
{
    require(c, c->state[variable] == UNSEEN, "a variable is declared twice");
    require_modern(c, c->tree->variables[variable].space == SPACE_GENERIC);
    c->state[variable] = VISIBLE;
}

static struct typing check_expression(struct checker *c, node_id node);

static enum type check_value(struct checker *c, node_id node)
{
    struct typing typing = check_expression(c, node);

    require(c, typing.lanes == 1, "a vector stands where a scalar must");
    return typing.type;
}

static bool are_alike(struct typing a, struct typing b)
{
    return a.type == b.type && a.lanes == b.lanes;
}

static void check_whole_number(struct checker *c, node_id node)
{
    require(c, !type_is_float(check_value(c, node)), "a float stands where an integer must");
}

static enum type check_place(struct checker *c, const struct node *n)
{
    struct member member = variable_member(visible(c, n->variable), n->op);

    require(c, !member.count == !n->child, "an index is missing, or has no array");
    require_reals(c, n->variable == OUTER_REALS || n->variable == OUTER_SAMPLES ||
                         n->variable == OUTER_SCALE);
    if (n->child)
        check_whole_number(c, n->child);
    return member.type;
}

static struct typing check_choice(struct checker *c, node_id node)
{
    const struct typing then = check_expression(c, tree_child(c->tree, node, 1)),
                        otherwise = check_expression(c, tree_child(c->tree, node, 2));

    check_whole_number(c, tree_child(c->tree, node, 0));
    if (then.lanes == 1 && otherwise.lanes == 1)
        return (struct typing){ common_type(then.type, otherwise.type), 1 };
    require(c, are_alike(then, otherwise), "two vectors differ in type");
    return then;
}

static struct typing check_operation(struct checker *c, const struct node *n)
{
    const struct typing left = check_expression(c, n->child),
                        right = n->kind == NODE_UNARY
                                    ? left
                                    : check_expression(c, c->tree->nodes[n->child].next);

    require_reals(c, n->op == DO_DIVIDE && (type_is_float(left.type) || type_is_float(right.type)));
    if (left.lanes == 1 && right.lanes == 1)
        return (struct typing){ result_type(n->op, left.type, right.type), 1 };
    require(c, are_alike(left, right), "two vectors differ in type");
    return (struct typing){ lane_result_type(n->op, left.type), left.lanes };
}

static struct typing check_built_in(struct checker *c, node_id node)
{
    const enum built_in function = c->tree->nodes[node].op;
    struct typing operands[MOST_ARGUMENTS] = { 0 };

    for (unsigned i = 0; i < built_in_operands(function); i++)
        operands[i] = check_expression(c, tree_child(c->tree, node, i));
    require_modern(c, function >= FIRST_ECHO || (unsigned)function == INTEGER_CTZ ||
                          (unsigned)function == INTEGER_BIT_REVERSE);
    require_reals(c, function >= FIRST_REAL && function < FIRST_ECHO);
    return built_in_typing(function, operands);
}

static struct typing check_conversion(struct checker *c, const struct node *n)
{
    const struct typing from = check_expression(c, n->child);

    require(c, n->op != CONVERT_SATURATED || !type_is_float(n->type), "a float is saturated");
    require(c, n->op != CONVERT_BITS || type_size(from.type) == type_size(n->type),
            "bits are taken from the wrong type");
    require_reals(c, n->op == CONVERT_BITS && (type_is_float(from.type) || type_is_float(n->type)));
    return (struct typing){ n->type, from.lanes };
}

/* Returns the typing of its colours. */
static struct typing check_pixel(struct checker *c, const struct node *n,
                                 const struct trial_image *image)
{
    require(
        c,
        are_alike(check_expression(c, n->child), (struct typing){ I32, coordinate_lanes(image) }),
        "coordinates have the wrong type");
    require_reals(c, image_colour_type(image) == F32);
    return (struct typing){ image_colour_type(image), 4 };
}

/* Returns a bit for each lane that is chosen. */
static unsigned check_lanes(struct checker *c, uint64_t swizzle, unsigned count, unsigned given)
{
    unsigned chosen = 0;

    for (unsigned i = 0; i < count; i++)
        chosen |= 1U << chosen_lane(swizzle, i);
    require(c, given > 1 && chosen >> given == 0, "a lane is chosen that is not there");
    return chosen;
}

static struct typing typing_of(struct checker *c, node_id node)
{
    const struct node *n = &c->tree->nodes[node];
    const struct variable *v = &c->tree->variables[n->variable];
    struct typing operand;

    switch (n->kind) {
    case NODE_CONSTANT:
        return (struct typing){ n->type, 1 };
    case NODE_ID:
        return (struct typing){ U32, 1 };
    case NODE_PLACE:
        return (struct typing){ check_place(c, n), 1 };
    case NODE_WHOLE:
        return (struct typing){ visible(c, n->variable)->form == FORM_VECTOR ? v->type : NO_TYPE,
                                v->count };
    case NODE_VECTOR:
        FOR_EACH_CHILD(lane, c->tree, node)
            require(c, check_value(c, lane) == n->type, "a lane has the wrong type");
        return (struct typing){ n->type, n->op };
    case NODE_SWIZZLE:
        operand = check_expression(c, n->child);
        check_lanes(c, n->value, n->op, operand.lanes);
        return (struct typing){ operand.type, n->op };
    case NODE_CAST:
        check_value(c, n->child);
        return (struct typing){ n->type, 1 };
    case NODE_CONVERT:
        return check_conversion(c, n);
    case NODE_PIXEL:
        return check_pixel(c, n, &c->tree->picture);
    case NODE_BUILT_IN:
        return check_built_in(c, node);
    case NODE_UNARY:
    case NODE_BINARY:
        return check_operation(c, n);
    case NODE_CHOICE:
        return check_choice(c, node);
    default:
        return (struct typing){ NO_TYPE, 1 };
    }
}

static struct typing check_expression(struct checker *c, node_id node)
{
    c->facts->of[node] = typing_of(c, node);
    require(c, c->facts->of[node].type != NO_TYPE, "an expression has no type");
    require_reals(c, c->facts->of[node].type > F32);
    return c->facts->of[node];
}

static bool is_word_of_atomics(unsigned variable)
{
    return variable == OUTER_SUMS || variable == OUTER_TALLY;
}

static enum type check_target(struct checker *c, node_id node)
{
    const struct node *n = &c->tree->nodes[node];

    require(c,
            n->kind == NODE_PLACE && !is_read_only(c->tree, n->variable) &&
                c->state[n->variable] != COUNTER,
            "something is written that may not be");
    return check_value(c, node);
}

static void check_address(struct checker *c, node_id node, const struct variable *pointer)
{
    const struct node *n = &c->tree->nodes[node];

    require(c, n->kind == NODE_ADDRESS, "a pointer is given a number");
    if (c->problem)
        return;
    const struct variable *to = &c->tree->variables[c->tree->nodes[n->child].variable];
    require(c,
            check_target(c, n->child) == U32 && to->form != FORM_VECTOR &&
                !is_word_of_atomics(c->tree->nodes[n->child].variable),
            "a pointer is given the wrong type");
    require(c, pointer->space == to->space || pointer->space == SPACE_GENERIC,
            "a pointer is given the wrong address space");
}

/* What is given to a struct or a union as a whole. */
static void check_aggregate(struct checker *c, node_id node, const struct variable *to)
{
    const struct node *n = &c->tree->nodes[node];
    const struct variable *from = n->kind == NODE_WHOLE ? visible(c, n->variable) : NULL;

    require(c, from && to->form == from->form && to->count == from->count,
            "a copy is between different types");
}

static void check_initial(struct checker *c, node_id node, const struct variable *v)
{
    if (v->form == FORM_POINTER)
        check_address(c, node, v);
    else if (v->form == FORM_VECTOR)
        require(c, are_alike(check_expression(c, node), (struct typing){ v->type, v->count }),
                "a vector is given another type");
    else
        check_value(c, node);
}

static void check_call(struct checker *c, node_id node)
{
    unsigned variable = c->tree->nodes[node].variable, index = 0;
    node_id function = tree_function(c->tree, variable),
            parameters = tree_child(c->tree, function, 0);

    visible(c, variable);
    require(c, tree_children(c->tree, parameters) == tree_children(c->tree, node),
            "a call has the wrong number of arguments");
    FOR_EACH_CHILD(argument, c->tree, node) {
        const struct node *parameter = &c->tree->nodes[tree_child(c->tree, parameters, index++)];
        const struct variable *v = &c->tree->variables[parameter->variable];
        (v->form == FORM_STRUCT ? check_aggregate : check_initial)(c, argument, v);
    }
    c->facts->meets[node] = c->facts->meets[function];
}

static bool may_overlap(const struct checker *c, const struct node *a, const struct node *b)
{
    return a->kind == NODE_PLACE &&
           (a->variable == b->variable || c->tree->variables[a->variable].form == FORM_POINTER ||
            c->tree->variables[b->variable].form == FORM_POINTER);
}

static bool may_read(const struct checker *c, node_id node, const struct node *place)
{
    bool reads = may_overlap(c, &c->tree->nodes[node], place);

    FOR_EACH_CHILD(child, c->tree, node)
        reads |= may_read(c, child, place);
    return reads;
}

static void check_assignment(struct checker *c, node_id node)
{
    const struct node *n = &c->tree->nodes[node], *target = &c->tree->nodes[n->child],
                      *source = &c->tree->nodes[target->next];
    enum type type = check_target(c, n->child);

    require(c,
            !c->tree->dialect.c11 || !is_word_of_atomics(target->variable) ||
                (target->variable == OUTER_TALLY && n->op == DO_SET),
            "an atomic object is changed by an operator");
    if (source->kind != NODE_CALL && source->kind != NODE_COLLECTIVE) {
        require(c, result_type(n->op, type, check_value(c, target->next)) != NO_TYPE,
                "an assignment's operator does not take its types");
        /* C99 leaves both undefined, in 6.5 and 6.5.16.1. */
        require(c, !may_read(c, target->child, target),
                "an index may read the cell that it selects");
        require(c,
                !may_overlap(c, source, target) || c->facts->of[target->next].type == type ||
                    (c->tree->variables[source->variable].form != FORM_UNION &&
                     c->tree->variables[target->variable].form != FORM_UNION),
                "a cell may be assigned from itself as another type");
        return;
    }
    require(c, n->op == DO_SET && c->tree->variables[target->variable].form == FORM_SCALAR,
            "the order of a call and its target would matter");
    if (source->kind == NODE_CALL) {
        check_call(c, target->next);
    } else {
        bool vote = source->op == GROUP_ALL || source->op == GROUP_ANY;
        require(c, check_value(c, source->child) == (vote ? I32 : U32),
                "a collective is given the wrong type");
        require_modern(c, true);
        c->facts->meets[target->next] = true;
    }
}

static void check_copy(struct checker *c, const struct node *n)
{
    const struct variable *to = visible(c, n->variable);

    require(c, !is_table(c->tree, n->variable), "something is written that may not be");
    if (to->form != FORM_VECTOR) {
        require(c, n->op == DO_SET && (to->form == FORM_STRUCT || to->form == FORM_UNION),
                "a copy is of the wrong kind of variable");
        check_aggregate(c, n->child, to);
        return;
    }
    const struct typing from = check_expression(c, n->child);
    unsigned chosen = 0;

    for (unsigned bits = n->value ? check_lanes(c, n->value, from.lanes, to->count) : 0; bits;
         bits /= 2)
        chosen += bits % 2;
    require(c,
            from.lanes > 1 && lane_result_type(n->op, from.type) == to->type &&
                from.lanes == (n->value ? chosen : to->count),
            "a vector is given another type");
}

static void check_atomic(struct checker *c, node_id node)
{
    const struct node *n = &c->tree->nodes[node];
    const unsigned word = c->tree->nodes[n->child].variable, op = c->tree->variables[word].value;

    check_target(c, n->child);
    require(c, is_word_of_atomics(word), "an atomic is given the wrong word");
    require(c, check_value(c, tree_child(c->tree, node, 1)) == U32,
            "an atomic is given the wrong type");
    require(c, n->value == JOIN_NOT || can_join(op, (enum joining)n->value),
            "a sub-group cannot combine these operands");
    require_modern(c, n->value != JOIN_NOT);
    c->facts->meets[node] = n->value == JOIN_ALL;
}

static void check_statement(struct checker *c, node_id node);

static void end_scope(struct checker *c, node_id block)
{
    FOR_EACH_CHILD(child, c->tree, block)
        if (c->tree->nodes[child].kind == NODE_DECLARE)
            c->state[c->tree->nodes[child].variable] = GONE;
}

static void check_statements_from(struct checker *c, node_id first)
{
    for (node_id node = first; node; node = c->tree->nodes[node].next)
        check_statement(c, node);
}

static void check_loop(struct checker *c, const struct node *n)
{
    check_whole_number(c, n->child);
    declare(c, n->variable);
    c->state[n->variable] = COUNTER;
    c->loops += n->op != LOOP_GOTO;
    check_statement(c, c->tree->nodes[n->child].next);
    c->loops -= n->op != LOOP_GOTO;
    c->state[n->variable] = GONE;
}

static void check_function(struct checker *c, const struct node *n)
{
    c->in_kernel = !n->next;
    check_statements_from(c, c->tree->nodes[n->child].child);
    check_statement(c, c->tree->nodes[n->child].next);
    end_scope(c, n->child);
    declare(c, n->variable);
}

static void check_statement(struct checker *c, node_id node)
{
    const struct node *n = &c->tree->nodes[node];

    switch (n->kind) {
    case NODE_BLOCK:
    case NODE_CASE:
        check_statements_from(c, n->child);
        end_scope(c, node);
        break;
    case NODE_DECLARE:
        FOR_EACH_CHILD(initial, c->tree, node)
            check_initial(c, initial, &c->tree->variables[n->variable]);
        declare(c, n->variable);
        break;
    case NODE_ASSIGN:
        check_assignment(c, node);
        break;
    case NODE_POINT:
        check_address(c, n->child, visible(c, n->variable));
        break;
    case NODE_COPY:
        check_copy(c, n);
        break;
    case NODE_ATOMIC:
        check_atomic(c, node);
        break;
    case NODE_PAINT:
        require(c,
                are_alike(check_pixel(c, n, &c->tree->canvas),
                          check_expression(c, c->tree->nodes[n->child].next)),
                "a colour has the wrong type");
        break;
    case NODE_BARRIER:
        require_modern(c, n->op != BARRIER_PLAIN);
        c->facts->meets[node] = true;
        break;
    case NODE_IF:
    case NODE_SWITCH:
        check_whole_number(c, n->child);
        c->switches += n->kind == NODE_SWITCH;
        check_statements_from(c, c->tree->nodes[n->child].next);
        c->switches -= n->kind == NODE_SWITCH;
        break;
    case NODE_LOOP:
        check_loop(c, n);
        break;
    case NODE_LABELLED:
        declare(c, n->variable);
        check_statement(c, n->child);
        c->state[n->variable] = GONE;
        break;
    case NODE_GOTO:
        visible(c, n->variable);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        require(c, c->loops || (c->switches && n->kind == NODE_BREAK), "a jump has no target");
        break;
    case NODE_RETURN:
        require(c, !n->child == c->in_kernel, "a return does not fit its function");
        if (n->child)
            check_value(c, n->child);
        break;
    case NODE_FUNCTION:
        check_function(c, n);
        break;
    default:
        require(c, false, "an expression stands as a statement");
    }
    FOR_EACH_CHILD(child, c->tree, node)
        c->facts->meets[node] |= c->facts->meets[child];
}

const char *tree_check(const struct tree *tree, struct tree_facts *facts)
{
    struct checker c = { .tree = tree, .facts = facts };

    memset(facts->meets, 0, sizeof facts->meets);
    for (unsigned v = 0; v < tree->variable_count; v++) {
        c.state[v] = v < OUTER_COUNT || is_table(tree, v) ? VISIBLE : UNSEEN;
        require_modern(&c,
                       is_at_program_scope(tree, v) && tree->variables[v].space == SPACE_GLOBAL);
    }
    require_modern(&c, tree->dialect.c11 || tree->dialect.guarded);
    check_statement(&c, tree->root);
    return c.problem;
}
