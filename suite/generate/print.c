#include "suite/generate/print.h"

#include "suite/case/device.h"
#include "suite/case/source.h"

const char *const outer_names[OUTER_COUNT] = { "out", "board", "in",   "choices", "sums",
                                               "s",   "a",     "b",    "zero",    "big",
                                               "t",   "flag",  "tally" };

static const char *const operators[] = {
    "",    "+",   "-", "*",  "^", "|",  "&",  "/",  "%",  "<<", ">>",
    "min", "max", "<", ">=", ">", "==", "!=", "&&", "||", "!",  "~",
};
static const char *const spaces[] = { "private ", "local ", "global ", "" };

struct printer {
    const struct tree *tree;
    unsigned dims, depth;
    bool plain, needs_items_h;
    struct text text;
};

#define say(p, ...) text_printf(&(p)->text, __VA_ARGS__)

bool tree_has_argument(const struct tree *tree, enum outer variable)
{
    return variable == OUTER_OUT ||
           (variable < OUTER_DECLARED && tree_uses(tree, tree->root, variable));
}

uint64_t tree_needs(const struct tree *tree)
{
    uint64_t needs = tree->modern ? NEED(C20) : 0;

    for (const struct node *n = tree->nodes; n < tree->nodes + tree->node_count; n++) {
        const struct variable *v = &tree->variables[names_variable(n->kind) ? n->variable : 0];
        needs |= n->type == U64 || v->type == U64 ? NEED(INT64) : 0;
        needs |= v->space == SPACE_GENERIC ? NEED(GENERIC) : 0;
        if (n->kind == NODE_COLLECTIVE)
            needs |= n->op < SUB_GROUP_FIRST ? NEED(COLLECTIVES) : NEED(SUB_GROUPS);
        if ((n->kind == NODE_BARRIER && n->op == BARRIER_SUB_GROUP) ||
            (n->kind == NODE_ATOMIC && n->value))
            needs |= NEED(SUB_GROUPS);
    }
    return needs;
}

static struct spelling name_of(const struct printer *p, unsigned variable)
{
    struct spelling name;

    if (variable < OUTER_COUNT)
        snprintf(name.text, sizeof name.text, "%s", outer_names[variable]);
    else
        snprintf(name.text, sizeof name.text, "%c%u", "vvvvvpf"[p->tree->variables[variable].form],
                 variable - OUTER_COUNT);
    return name;
}

/* Where an expression stands. An index or a whole value needs no cast of an id. */
enum position { AS_OPERAND, AS_ARGUMENT, AS_VALUE };

static void print_expression(struct printer *p, node_id node, enum position position);

static void print_id(struct printer *p, enum id id, enum position position)
{
    static const char *const macros[] = { "LOCAL_ID", "SLOT", "GROUP_ITEMS", "GROUP_ID" };
    static const char *const calls[ID_COUNT] = { "local_id(0)", "global_id(0)", "local_size(0)",
                                                 "group_id(0)", "local_id(0)",  "local_id(1)",
                                                 "local_id(2)", "local_size(0)" };

    if (p->plain || id >= COUNT(macros)) {
        say(p, "%sget_%s", position == AS_VALUE ? "" : "(uint)", calls[id]);
    } else {
        say(p, "%s", macros[id]);
        p->needs_items_h = true;
    }
}

static void print_place(struct printer *p, const struct node *n)
{
    const struct variable *v = &p->tree->variables[n->variable];
    struct member member = variable_member(v, n->op);

    say(p, "%s%s", v->form == FORM_POINTER ? "*" : "", name_of(p, n->variable).text);
    if (v->form == FORM_VECTOR)
        say(p, ".s%x", n->op);
    else if (member.name)
        say(p, ".%s", member.name);
    if (n->child) {
        say(p, "[");
        print_expression(p, n->child, AS_VALUE);
        say(p, "]");
    }
}

static void print_call(struct printer *p, node_id node)
{
    const char *separator = "";

    say(p, "%s(", name_of(p, p->tree->nodes[node].variable).text);
    FOR_EACH_CHILD(argument, p->tree, node) {
        say(p, "%s", separator);
        print_expression(p, argument, AS_VALUE);
        separator = ", ";
    }
    for (unsigned v = 0; v < OUTER_COUNT; v++) {
        if (tree_uses(p->tree, tree_function(p->tree, p->tree->nodes[node].variable), v)) {
            say(p, "%s%s", separator, outer_names[v]);
            separator = ", ";
        }
    }
    say(p, ")");
}

static void print_collective(struct printer *p, const struct node *n)
{
    static const char *const names[] = {
        "work_group_reduce_add",
        "work_group_reduce_min",
        "work_group_reduce_max",
        "work_group_scan_inclusive_add",
        "work_group_scan_exclusive_add",
        "work_group_broadcast",
        "work_group_all",
        "work_group_any",
        "sub_group_broadcast",
        "sub_group_reduce_max",
    };
    unsigned ids = n->op == GROUP_FIRST ? p->dims : n->op == SUB_GROUP_FIRST;

    say(p, "%s(", names[n->op]);
    print_expression(p, n->child, AS_ARGUMENT);
    for (unsigned i = 0; i < ids; i++)
        say(p, ", 0");
    say(p, ")%s", n->op == GROUP_ALL || n->op == GROUP_ANY ? " != 0" : "");
}

static void print_operation(struct printer *p, node_id node, enum position position)
{
    const struct node *n = &p->tree->nodes[node];
    bool call = n->kind == NODE_BINARY && (n->op == DO_MIN || n->op == DO_MAX);

    say(p, "%s%s", call ? operators[n->op] : "", call || position == AS_OPERAND ? "(" : "");
    FOR_EACH_CHILD(child, p->tree, node) {
        print_expression(p, child, call ? AS_ARGUMENT : AS_OPERAND);
        if (!p->tree->nodes[child].next)
            break;
        if (n->kind == NODE_CHOICE)
            say(p, child == n->child ? " ? " : " : ");
        else
            say(p, call ? ", " : " %s ", operators[n->op]);
    }
    say(p, "%s", call || position == AS_OPERAND ? ")" : "");
}

static void print_expression(struct printer *p, node_id node, enum position position)
{
    const struct node *n = &p->tree->nodes[node];

    switch (n->kind) {
    case NODE_CONSTANT:
        say(p, "%u%s", n->value, n->type == U32 ? "u" : "");
        break;
    case NODE_ID:
        print_id(p, n->op, position);
        break;
    case NODE_PLACE:
        print_place(p, n);
        break;
    case NODE_WHOLE:
        say(p, "%s%s", name_of(p, n->variable).text, n->value ? ".s" : "");
        for (unsigned lane = 0, lanes = p->tree->variables[n->variable].count;
             n->value && lane < lanes; lane++)
            say(p, "%x", (lane + n->value) % lanes);
        break;
    case NODE_CAST:
        if (n->type != U32 || p->tree->nodes[n->child].kind != NODE_ID)
            say(p, "(%s)", type_name(n->type));
        print_expression(p, n->child, AS_OPERAND);
        break;
    case NODE_ADDRESS:
    case NODE_UNARY:
        say(p, "%s", n->kind == NODE_ADDRESS ? "&" : operators[n->op]);
        print_expression(p, n->child, AS_OPERAND);
        break;
    case NODE_CALL:
        print_call(p, node);
        break;
    case NODE_COLLECTIVE:
        print_collective(p, n);
        break;
    default:
        print_operation(p, node, position);
    }
}

static void print_declarator(struct printer *p, unsigned variable)
{
    const struct variable *v = &p->tree->variables[variable];

    if (v->form == FORM_POINTER)
        say(p, "%suint *", spaces[v->space]);
    else if (v->form == FORM_STRUCT || v->form == FORM_UNION)
        say(p, v->form == FORM_STRUCT ? "struct record " : "union pair ");
    else if (v->form == FORM_VECTOR)
        say(p, "%s%u ", type_name(v->type), v->count);
    else
        say(p, "%s ", type_name(v->type));
    say(p, "%s", name_of(p, variable).text);
    if (v->form == FORM_ARRAY)
        say(p, "[%u]", v->count);
}

static void print_vector(struct printer *p, const struct variable *v, node_id first)
{
    say(p, "(%s%u)(", type_name(v->type), v->count);
    for (node_id lane = first; lane; lane = p->tree->nodes[lane].next) {
        say(p, "%s(%s)", lane == first ? "" : ", ", type_name(v->type));
        print_expression(p, lane, AS_OPERAND);
    }
    say(p, ")");
}

static void print_declaration(struct printer *p, node_id node)
{
    const struct node *n = &p->tree->nodes[node];
    const struct variable *v = &p->tree->variables[n->variable];
    bool braced = n->child && v->form != FORM_SCALAR && v->form != FORM_POINTER;

    print_declarator(p, n->variable);
    if (n->child && v->form == FORM_VECTOR) {
        say(p, " = ");
        print_vector(p, v, n->child);
        return;
    }
    FOR_EACH_CHILD(initial, p->tree, node) {
        say(p, initial != n->child ? ", " : braced ? " = { " : " = ");
        print_expression(p, initial, AS_VALUE);
    }
    say(p, "%s", braced ? " }" : "");
}

static void begin_line(struct printer *p)
{
    say(p, "\n%*s", 4 * (int)p->depth, "");
}

static void print_statement(struct printer *p, node_id node);

static void print_braced(struct printer *p, node_id block)
{
    say(p, "{");
    p->depth++;
    FOR_EACH_CHILD(child, p->tree, block)
        print_statement(p, child);
    p->depth--;
    if (p->tree->nodes[block].child)
        begin_line(p);
    say(p, "}");
}

/* Returns whether it took braces. */
static bool print_body(struct printer *p, node_id block)
{
    node_id only = tree_children(p->tree, block) == 1 ? p->tree->nodes[block].child : 0;
    enum kind kind = p->tree->nodes[only].kind;

    if (!only || kind == NODE_DECLARE || kind == NODE_IF || kind == NODE_LOOP) {
        say(p, " ");
        print_braced(p, block);
        return true;
    }
    p->depth++;
    print_statement(p, only);
    p->depth--;
    return false;
}

static void print_if(struct printer *p, node_id node)
{
    say(p, "if (");
    print_expression(p, tree_child(p->tree, node, 0), AS_VALUE);
    say(p, ")");
    bool braced = print_body(p, tree_child(p->tree, node, 1));
    if (tree_child(p->tree, node, 2)) {
        if (!braced)
            begin_line(p);
        say(p, braced ? " else" : "else");
        print_body(p, tree_child(p->tree, node, 2));
    }
}

static void print_loop(struct printer *p, const struct node *n)
{
    /* D is the counter's declaration, I its name, B the bound, S the body and N a new line. */
    static const char *const patterns[] = {
        [LOOP_UP] = "for (D = 0; I < B; I++)S",
        [LOOP_DOWN] = "for (D = B; I > 0; I--)S",
        [LOOP_DOUBLING] = "for (D = 1; I < B; I *= 2)S",
        [LOOP_HALVING] = "for (D = B; I > 0; I /= 2)S",
        [LOOP_WHILE] = "D = 0;Nwhile (I++ < B)S",
        [LOOP_DO] = "D = 0;NdoSNwhile (++I < B);",
    };

    for (const char *at = patterns[n->op]; *at; at++) {
        if (*at == 'D')
            print_declarator(p, n->variable);
        else if (*at == 'I')
            say(p, "%s", name_of(p, n->variable).text);
        else if (*at == 'B')
            print_expression(p, n->child, AS_OPERAND);
        else if (*at == 'S')
            print_body(p, p->tree->nodes[n->child].next);
        else if (*at == 'N')
            begin_line(p);
        else
            say(p, "%c", *at);
    }
}

static void print_switch(struct printer *p, const struct node *n)
{
    say(p, "switch (");
    print_expression(p, n->child, AS_ARGUMENT);
    say(p, ") {");
    for (node_id at = p->tree->nodes[n->child].next; at; at = p->tree->nodes[at].next) {
        begin_line(p);
        if (p->tree->nodes[at].op)
            say(p, "default:");
        else
            say(p, "case %u:", p->tree->nodes[at].value);
        print_body(p, at);
    }
    begin_line(p);
    say(p, "}");
}

static void print_atomic(struct printer *p, const struct node *n)
{
    static const char *const names[] = { [DO_ADD] = "add", [DO_XOR] = "xor", [DO_OR] = "or",
                                         [DO_AND] = "and", [DO_MIN] = "min", [DO_MAX] = "max" };
    const struct node *place = &p->tree->nodes[n->child];
    const char *name = names[p->tree->variables[place->variable].value];

    if (n->value) {
        say(p, "{ uint joint = sub_group_reduce_%s(", name);
        print_expression(p, place->next, AS_ARGUMENT);
        say(p, "); if (get_sub_group_local_id() == 0) ");
    }
    say(p, "atomic_%s(&", name);
    print_place(p, place);
    say(p, ", %s", n->value ? "joint); }" : "");
    if (!n->value) {
        print_expression(p, place->next, AS_ARGUMENT);
        say(p, ");");
    }
}

/* Without its semicolon. */
static void print_simple_statement(struct printer *p, node_id node)
{
    static const char *const barriers[] = { "barrier", "work_group_barrier", "sub_group_barrier" };
    static const char *const fences[] = { "0", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                                          "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE" };
    const struct node *n = &p->tree->nodes[node];

    switch (n->kind) {
    case NODE_DECLARE:
        print_declaration(p, node);
        break;
    case NODE_ASSIGN:
        print_place(p, &p->tree->nodes[n->child]);
        say(p, " %s= ", operators[n->op]);
        print_expression(p, tree_child(p->tree, node, 1), n->op == DO_SET ? AS_VALUE : AS_ARGUMENT);
        break;
    case NODE_POINT:
    case NODE_COPY:
        say(p, "%s %s= ", name_of(p, n->variable).text, operators[n->op]);
        if (n->kind == NODE_COPY && p->tree->nodes[n->child].kind != NODE_WHOLE)
            print_vector(p, &p->tree->variables[n->variable], n->child);
        else
            print_expression(p, n->child, AS_VALUE);
        break;
    case NODE_BARRIER:
        say(p, "%s(%s)", barriers[n->op], fences[n->value]);
        break;
    default:
        say(p, n->kind == NODE_BREAK ? "break" : n->kind == NODE_CONTINUE ? "continue" : "return");
        if (n->child) {
            say(p, " ");
            print_expression(p, n->child, AS_VALUE);
        }
    }
}

static void print_statement(struct printer *p, node_id node)
{
    const struct node *n = &p->tree->nodes[node];

    begin_line(p);
    switch (n->kind) {
    case NODE_BLOCK:
        print_braced(p, node);
        break;
    case NODE_IF:
        print_if(p, node);
        break;
    case NODE_LOOP:
        print_loop(p, n);
        break;
    case NODE_SWITCH:
        print_switch(p, n);
        break;
    case NODE_ATOMIC:
        print_atomic(p, n);
        break;
    default:
        print_simple_statement(p, node);
        say(p, ";");
    }
}

static void print_parameters(struct printer *p, node_id function, bool kernel)
{
    const char *separator = "";

    FOR_EACH_CHILD(parameter, p->tree, p->tree->nodes[function].child) {
        say(p, "%s", separator);
        print_declarator(p, p->tree->nodes[parameter].variable);
        separator = ", ";
    }
    for (unsigned v = 0; v < OUTER_COUNT; v++) {
        const struct variable *outer = &p->tree->variables[v];
        bool array = outer->form == FORM_ARRAY;

        if (kernel ? !tree_has_argument(p->tree, v) : !tree_uses(p->tree, function, v))
            continue;
        say(p, "%s%s%s%s %s%s", separator, array ? spaces[outer->space] : "",
            v == OUTER_IN || v == OUTER_CHOICES ? "const " : "", type_name(outer->type),
            array ? "*" : "", outer_names[v]);
        separator = ", ";
    }
    say(p, "%s", *separator ? "" : "void");
}

static void print_function(struct printer *p, node_id function)
{
    const struct node *n = &p->tree->nodes[function];
    bool kernel = !n->next, apart = p->tree->variables[n->variable].value;

    p->needs_items_h |= apart;
    say(p, "%s%s %s(", apart ? "NOT_INLINED " : "", kernel ? "kernel void" : "uint",
        kernel ? GENERATED_ENTRY : name_of(p, n->variable).text);
    print_parameters(p, function, kernel);
    say(p, ")\n{");
    p->depth = 1;
    for (unsigned v = OUTER_DECLARED; kernel && v < OUTER_COUNT; v++) {
        if (tree_uses(p->tree, p->tree->root, v)) {
            say(p, "\n    local ");
            print_declarator(p, v);
            say(p, ";");
        }
    }
    FOR_EACH_CHILD(statement, p->tree, tree_child(p->tree, function, 1))
        print_statement(p, statement);
    say(p, "\n}\n%s", kernel ? "" : "\n");
}

static void print_type(struct printer *p, enum form form, const char *name)
{
    for (const struct variable *v = p->tree->variables;
         v < p->tree->variables + p->tree->variable_count; v++) {
        if (v->form != form)
            continue;
        say(p, "%s {", name);
        for (unsigned i = 0; i < variable_members(v); i++) {
            struct member member = variable_member(v, i);
            say(p, " %s %s", type_name(member.type), member.name);
            if (member.count)
                say(p, "[%u]", member.count);
            say(p, ";");
        }
        say(p, " };\n\n");
        return;
    }
}

char *tree_print(const struct tree *tree, const struct shape *shape)
{
    struct printer p = { .tree = tree,
                         .dims = shape->dims,
                         .plain = shape->dims == 1 && !shape_has_offset(shape) };

    if (tree_needs(tree) & NEED(SUB_GROUPS))
        say(&p, "#ifdef cl_khr_subgroups\n"
                "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n\n");
    print_type(&p, FORM_STRUCT, "struct record");
    print_type(&p, FORM_UNION, "union pair");
    FOR_EACH_CHILD(function, tree, tree->root)
        print_function(&p, function);
    if (!p.needs_items_h)
        return text_take(&p.text);

    const char *macros = strchr(embedded_text("kernels/items.h"), '#');
    char *whole = format_string("%s\n%s", macros, p.text.data),
         *used = source_only(whole, (const char *[]){ GENERATED_ENTRY }, 1);
    free(whole);
    text_free(&p.text);
    return used;
}
