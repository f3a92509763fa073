#include "suite/generate/printer.h"

const char *name_of_aggregate(const struct variable *v)
{
    static const char *const structs[LAYOUT_COUNT] = { "struct record", "struct bytes",
                                                       "struct wide" };
    return v->form == FORM_STRUCT ? structs[v->count] : "union pair";
}

static bool is_in_memory(const struct printer *p, unsigned variable)
{
    return p->tree->dialect.in_memory && variable >= OUTER_COUNT && !is_table(p->tree, variable);
}

/* A compiler may take a variable that is written only once for a name of its value, even if it is
 * volatile. */
void print_second_write(struct printer *p, unsigned variable)
{
    const struct spelling name = name_of(p, variable);

    if (is_in_memory(p, variable) && p->tree->variables[variable].form != FORM_ARRAY)
        say(p, " %s = %s;", name.text, name.text);
}

void print_declarator(struct printer *p, unsigned variable)
{
    const struct variable *v = &p->tree->variables[variable];
    const char *qualifier = is_in_memory(p, variable) ? "volatile " : "";

    say(p, "%s", qualifier);
    if (v->form == FORM_POINTER)
        say(p, "%suint *%s", spaces[v->space], qualifier);
    else if (v->form == FORM_STRUCT || v->form == FORM_UNION)
        say(p, "%s ", name_of_aggregate(v));
    else if (v->form == FORM_VECTOR)
        say(p, "%s%u ", type_name(v->type), v->count);
    else
        say(p, "%s ", type_name(v->type));
    say(p, "%s", name_of(p, variable).text);
    if (v->form == FORM_ARRAY)
        say(p, "[%u]", v->count);
}

static void print_declaration(struct printer *p, node_id node)
{
    const struct node *n = &p->tree->nodes[node];
    const struct variable *v = &p->tree->variables[n->variable];
    bool braced =
        n->child && (v->form == FORM_ARRAY || v->form == FORM_STRUCT || v->form == FORM_UNION);

    print_declarator(p, n->variable);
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

static void print_statements(struct printer *p, node_id block)
{
    FOR_EACH_CHILD(child, p->tree, block)
        print_statement(p, child);
}

static void print_braced(struct printer *p, node_id block)
{
    say(p, "{");
    p->depth++;
    print_statements(p, block);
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

    if (!only || kind == NODE_DECLARE || kind == NODE_IF || kind == NODE_LOOP ||
        kind == NODE_LABELLED) {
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
    /* D is the counter's declaration, I its name, B the bound, S the body and N a new line.
     * T is the statements of the body, and [ and ] indent. */
    static const char *const patterns[] = {
        [LOOP_UP] = "for (D = 0; I < B; I++)S",
        [LOOP_DOWN] = "for (D = B; I > 0; I--)S",
        [LOOP_DOUBLING] = "for (D = 1; I < B; I *= 2)S",
        [LOOP_HALVING] = "for (D = B; I > 0; I /= 2)S",
        [LOOP_WHILE] = "D = 0;Nwhile (I++ < B)S",
        [LOOP_DO] = "D = 0;NdoSNwhile (++I < B);",
        [LOOP_GOTO] = "D = 0;Nagain_I: if (I < B) {[TNI++;Ngoto again_I;]N}",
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
        else if (*at == 'T')
            print_statements(p, p->tree->nodes[n->child].next);
        else if (*at == '[' || *at == ']')
            p->depth = *at == '[' ? p->depth + 1 : p->depth - 1;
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
            say(p, "case %" PRIu64 ":", p->tree->nodes[at].value);
        print_body(p, at);
    }
    begin_line(p);
    say(p, "}");
}

static void print_atomic(struct printer *p, const struct node *n)
{
    static const char *const names[] = { [DO_ADD] = "add", [DO_XOR] = "xor", [DO_OR] = "or",
                                         [DO_AND] = "and", [DO_MIN] = "min", [DO_MAX] = "max" };
    static const char *const orders[] = { "relaxed", "acq_rel", "seq_cst" };
    const struct node *place = &p->tree->nodes[n->child];
    const char *name = names[p->tree->variables[place->variable].value];

    if (n->value == JOIN_ALL) {
        say(p, "{ uint joint = sub_group_reduce_%s(", name);
        print_expression(p, place->next, AS_ARGUMENT);
        say(p, "); if (get_sub_group_local_id() == 0) ");
    }
    say(p, p->tree->dialect.c11 ? "atomic_fetch_%s_explicit(&" : "atomic_%s(&", name);
    print_place(p, place);
    say(p, n->value == JOIN_ACTIVE ? ", sub_group_non_uniform_reduce_%s(" : ", ", name);
    if (n->value == JOIN_ALL)
        say(p, "joint");
    else
        print_expression(p, place->next, AS_ARGUMENT);
    say(p, "%s", n->value == JOIN_ACTIVE ? ")" : "");
    if (p->tree->dialect.c11)
        say(p, ", memory_order_%s, memory_scope_work_group", orders[n->op]);
    say(p, ");%s", n->value == JOIN_ALL ? " }" : "");
}

static void print_assignment(struct printer *p, const struct node *n)
{
    const struct node *place = &p->tree->nodes[n->child];
    const bool atomic = is_atomic_object(p, place->variable);

    say(p, "%s", atomic ? "atomic_init(&" : "");
    print_place(p, place);
    say(p, atomic ? ", " : " %s= ", operators[n->op]);
    print_expression(p, place->next, n->op == DO_SET && !atomic ? AS_VALUE : AS_ARGUMENT);
    say(p, "%s", atomic ? ")" : "");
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
        print_assignment(p, n);
        break;
    case NODE_POINT:
    case NODE_COPY:
        say(p, "%s", name_of(p, n->variable).text);
        if (n->value)
            print_lanes(p, n->value, p->facts->of[n->child].lanes);
        say(p, " %s= ", operators[n->op]);
        print_expression(p, n->child, AS_VALUE);
        break;
    case NODE_LABELLED:
        print_braced(p, n->child);
        begin_line(p);
        say(p, "%s:", name_of(p, n->variable).text);
        break;
    case NODE_GOTO:
        say(p, "goto %s", name_of(p, n->variable).text);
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

void print_statement(struct printer *p, node_id node)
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
        if (n->kind == NODE_DECLARE && n->child)
            print_second_write(p, n->variable);
    }
}
