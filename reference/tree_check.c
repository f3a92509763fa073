#include "reference/tree_check.h"

#include "reference/arithmetic.h"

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
    require(c, !needed || c->tree->modern, "something needs OpenCL C 2.0");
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

static enum type check_value(struct checker *c, node_id node);

static void check_whole_number(struct checker *c, node_id node)
{
    require(c, check_value(c, node) != F32, "a float stands where an integer must");
}

static enum type check_place(struct checker *c, const struct node *n)
{
    struct member member = variable_member(visible(c, n->variable), n->op);

    require(c, !member.count == !n->child, "an index is missing, or has no array");
    if (n->child)
        check_whole_number(c, n->child);
    return member.type;
}

static enum type check_choice(struct checker *c, node_id node)
{
    check_whole_number(c, tree_child(c->tree, node, 0));
    return common_type(check_value(c, tree_child(c->tree, node, 1)),
                       check_value(c, tree_child(c->tree, node, 2)));
}

static enum type check_value(struct checker *c, node_id node)
{
    const struct node *n = &c->tree->nodes[node];
    enum type type = NO_TYPE, left;

    switch (n->kind) {
    case NODE_CONSTANT:
        type = n->type;
        break;
    case NODE_ID:
        type = U32;
        break;
    case NODE_PLACE:
        type = check_place(c, n);
        break;
    case NODE_CAST:
        check_value(c, n->child);
        type = n->type;
        break;
    case NODE_UNARY:
    case NODE_BINARY:
        left = check_value(c, n->child);
        type = result_type(n->op, left,
                           n->kind == NODE_UNARY ? left
                                                 : check_value(c, tree_child(c->tree, node, 1)));
        break;
    case NODE_CHOICE:
        type = check_choice(c, node);
        break;
    default:
        break;
    }
    require(c, type != NO_TYPE, "an expression has no type");
    return c->facts->type[node] = type;
}

static enum type check_target(struct checker *c, node_id node)
{
    const struct node *n = &c->tree->nodes[node];
    bool constant = n->variable == OUTER_IN || n->variable == OUTER_CHOICES ||
                    (n->variable >= OUTER_A && n->variable <= OUTER_BIG);

    require(c, n->kind == NODE_PLACE && !constant && c->state[n->variable] != COUNTER,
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
    require(c, check_target(c, n->child) == U32 && to->form != FORM_VECTOR,
            "a pointer is given the wrong type");
    require(c, pointer->space == to->space || pointer->space == SPACE_GENERIC,
            "a pointer is given the wrong address space");
}

static void check_initial(struct checker *c, node_id node, const struct variable *v)
{
    if (v->form == FORM_POINTER)
        check_address(c, node, v);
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
        check_initial(c, argument, &c->tree->variables[parameter->variable]);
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

    if (source->kind != NODE_CALL && source->kind != NODE_COLLECTIVE) {
        require(c, result_type(n->op, type, check_value(c, target->next)) != NO_TYPE,
                "an assignment's operator does not take its types");
        /* C99 leaves both undefined, in 6.5 and 6.5.16.1. */
        require(c, !may_read(c, target->child, target),
                "an index may read the cell that it selects");
        require(c,
                !may_overlap(c, source, target) || c->facts->type[target->next] == type ||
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
    const struct node *source = &c->tree->nodes[n->child];
    bool vector = to->form == FORM_VECTOR;

    require(c, n->op == DO_SET || (vector && to->type != F32), "an aggregate takes no operator");
    if (source->kind != NODE_WHOLE) {
        check_value(c, n->child);
        require(c, vector, "only a vector takes one number for all its cells");
        return;
    }
    const struct variable *from = visible(c, source->variable);
    require(c,
            (vector || to->form == FORM_STRUCT || to->form == FORM_UNION) &&
                to->form == from->form && to->type == from->type && to->count == from->count,
            "a copy is between different types");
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
    c->loops++;
    check_statement(c, c->tree->nodes[n->child].next);
    c->loops--;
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
        check_target(c, n->child);
        require(c,
                c->tree->nodes[n->child].variable == OUTER_SUMS ||
                    c->tree->nodes[n->child].variable == OUTER_TALLY,
                "an atomic is given the wrong word");
        require(c, check_value(c, tree_child(c->tree, node, 1)) == U32,
                "an atomic is given the wrong type");
        require_modern(c, n->value);
        c->facts->meets[node] = n->value;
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
    for (unsigned v = 0; v < OUTER_COUNT; v++)
        c.state[v] = VISIBLE;
    check_statement(&c, tree->root);
    return c.problem;
}
