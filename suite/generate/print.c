#include "suite/case/source.h"
#include "suite/generate/functions.h"
#include "suite/generate/printer.h"

const char *const outer_names[OUTER_COUNT] = { "out", "board", "in",   "choices", "sums",
                                               "s",   "a",     "b",    "zero",    "big",
                                               "t",   "flag",  "tally" };

bool tree_has_argument(const struct tree *tree, enum outer variable)
{
    return variable == OUTER_OUT ||
           (variable < OUTER_DECLARED && !is_at_program_scope(tree, variable) &&
            tree_uses(tree, tree->root, variable));
}

bool tree_has_two_units(const struct tree *tree)
{
    return tree->dialect.linked && tree_children(tree, tree->root) > 1;
}

static uint64_t needs_of_variable(const struct tree *tree, unsigned variable)
{
    const struct variable *v = &tree->variables[variable];
    bool wide =
        v->type == I64 || v->type == U64 || (v->form == FORM_STRUCT && v->count == LAYOUT_WIDE);

    if (v->form == FORM_FUNCTION)
        return v->value == LINKAGE_STATIC ? NEED(C12) : 0;
    if (variable == OUTER_DECLARED)
        return v->type == U8 ? 0 : NEED(LOCAL_8K);
    return (wide ? NEED(INT64) : 0) | (v->space == SPACE_GENERIC ? NEED(GENERIC) : 0) |
           (is_at_program_scope(tree, variable) && v->space == SPACE_GLOBAL ? NEED(PROGRAM_SCOPE)
                                                                            : 0);
}

static uint64_t needs_of_node(const struct node *n)
{
    static const uint64_t orders[] = { 0, NEED(ACQ_REL), NEED(SEQ_CST) },
                          joinings[] = { 0, NEED(SUB_GROUPS),
                                         NEED(SUB_GROUPS) | NEED(NON_UNIFORM_ARITHMETIC) };

    switch (n->kind) {
    case NODE_BUILT_IN:
        return built_ins[n->op].needs;
    case NODE_COLLECTIVE:
        return n->op < SUB_GROUP_FIRST ? NEED(COLLECTIVES) : NEED(SUB_GROUPS);
    case NODE_BARRIER:
        return n->op == BARRIER_SUB_GROUP ? NEED(SUB_GROUPS) : 0;
    case NODE_ATOMIC:
        return orders[n->op] | joinings[n->value];
    default:
        return n->type == I64 || n->type == U64 ? NEED(INT64) : 0;
    }
}

uint64_t tree_needs(const struct tree *tree)
{
    uint64_t needs = (tree->dialect.modern ? NEED(C20) : 0) |
                     (tree->dialect.guarded ? NEED(C30) : 0) |
                     (tree_has_two_units(tree) ? NEED(LINKER) : 0);

    for (const struct node *n = tree->nodes + 1; n < tree->nodes + tree->node_count; n++)
        needs |=
            needs_of_node(n) | (names_variable(n->kind) ? needs_of_variable(tree, n->variable) : 0);
    return needs;
}

struct spelling entry_name(size_t index, size_t count)
{
    struct spelling name;

    snprintf(name.text, sizeof name.text, count > 1 ? "fuzz_%zu" : "fuzz", index);
    return name;
}

/* ---- Functions ---- */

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
        say(p, "%s%s%s%s%s %s%s", separator, array ? spaces[outer->space] : "",
            (v == OUTER_IN || v == OUTER_CHOICES) && outer->space == SPACE_GLOBAL ? "const " : "",
            is_atomic_object(p, v) ? "atomic_" : "", type_name(outer->type), array ? "*" : "",
            name_of(p, v).text);
        separator = ", ";
    }
    say(p, "%s", *separator ? "" : "void");
}

static void print_head(struct printer *p, node_id function)
{
    const struct node *n = &p->tree->nodes[function];
    const enum linkage linkage = p->tree->variables[n->variable].value;

    if (n->next)
        say(p, "%suint %s(",
            linkage == LINKAGE_NOT_INLINED                          ? "NOT_INLINED "
            : linkage == LINKAGE_STATIC && !p->tree->dialect.linked ? "static "
                                                                    : "",
            name_of(p, n->variable).text);
    else
        say(p, "kernel void %s%s(", entry_name(0, 1).text, p->suffix);
    print_parameters(p, function, !n->next);
    say(p, ")");
}

static void print_function(struct printer *p, node_id function)
{
    print_head(p, function);
    say(p, "\n{");
    p->depth = 1;
    FOR_EACH_CHILD(parameter, p->tree, p->tree->nodes[function].child)
        if (p->tree->nodes[function].next)
            print_second_write(p, p->tree->nodes[parameter].variable);
    for (unsigned v = OUTER_DECLARED; !p->tree->nodes[function].next && v < OUTER_COUNT; v++) {
        if (tree_uses(p->tree, p->tree->root, v)) {
            say(p, "\n    local %s", is_atomic_object(p, v) ? "atomic_" : "");
            print_declarator(p, v);
            say(p, ";");
        }
    }
    FOR_EACH_CHILD(statement, p->tree, tree_child(p->tree, function, 1))
        print_statement(p, statement);
    say(p, "\n}\n\n");
}

static void print_functions(struct printer *p)
{
    const node_id kernel = tree_kernel(p->tree);
    const bool linked = tree_has_two_units(p->tree);

    say(p, "%s", linked ? "#ifdef SECOND_UNIT\n" : "");
    for (node_id f = p->tree->nodes[p->tree->root].child; f != kernel; f = p->tree->nodes[f].next)
        print_function(p, f);
    say(p, "%s", linked ? "#else\n" : "");
    for (node_id f = p->tree->nodes[p->tree->root].child; linked && f != kernel;
         f = p->tree->nodes[f].next) {
        print_head(p, f);
        say(p, ";\n\n");
    }
    if (is_at_program_scope(p->tree, OUTER_BOARD) &&
        tree_uses(p->tree, p->tree->root, OUTER_BOARD)) {
        say(p, "global ");
        print_declarator(p, OUTER_BOARD);
        say(p, ";\n\n");
    }
    print_function(p, kernel);
    say(p, "%s", linked ? "#endif\n\n" : "");
}

/* ---- What stands before them ---- */

static void print_table(struct printer *p, unsigned variable)
{
    const struct variable *v = &p->tree->variables[variable];

    say(p, "%s%s", tree_has_two_units(p->tree) ? "static " : "", spaces[v->space]);
    print_declarator(p, variable);
    for (unsigned cell = 0; cell < variable_cells(v); cell++) {
        say(p, cell ? ", " : " = { ");
        print_constant(p, cell_type(v, cell), given_value(v, cell));
    }
    say(p, " };\n\n");
}

/* Unless the text has it already. */
static void print_aggregate(struct printer *p, const struct variable *v)
{
    char *opening AUTO_FREE = format_string("%s {", name_of_aggregate(v));

    if (!strstr(text_string(&p->text), opening)) {
        say(p, "%s", opening);
        for (unsigned i = 0; i < variable_members(v); i++) {
            struct member member = variable_member(v, i);
            say(p, " %s %s", type_name(member.type), member.name);
            if (member.count)
                say(p, "[%u]", member.count);
            say(p, ";");
        }
        say(p, " };\n\n");
    }
}

static void print_prelude(struct printer *p, const struct printable *kernels, size_t count)
{
    uint64_t needs = 0;

    for (size_t k = 0; k < count; k++)
        needs |= tree_needs(kernels[k].tree);
    FOR_EACH_CAPABILITY(c, caps_of(needs))
        if (c->extensions && c->language >= 200)
            say(p, "#ifdef %s\n#pragma OPENCL EXTENSION %s : enable\n#endif\n\n", c->extensions,
                c->extensions);
    for (size_t k = 0; k < count; k++) {
        const struct tree *tree = kernels[k].tree;

        for (const struct variable *v = tree->variables; v < tree->variables + tree->variable_count;
             v++)
            if (v->form == FORM_STRUCT || v->form == FORM_UNION)
                print_aggregate(p, v);
    }
}

/* Those of kernels/items.h that the code uses. To be freed. */
static char *macros_for(const char *code)
{
    static const char *const names[] = { "LOCAL_ID", "SLOT", "GROUP_ITEMS", "GROUP_ID",
                                         "NOT_INLINED" };
    struct text user AUTO(text_free) = { 0 };

    text_printf(&user, "%svoid user(void) {", strchr(embedded_text("kernels/items.h"), '#'));
    for (size_t i = 0; i < COUNT(names); i++)
        text_printf(&user, " %s", strstr(code, names[i]) ? names[i] : "");
    text_add(&user, "}\n");
    char *macros = source_only(user.data, (const char *[]){ "user" }, 1);
    *strstr(macros, "void user(") = '\0';
    return macros;
}

char *print_program(const struct printable *kernels, size_t count)
{
    struct printer p = { .facts = allocate(1, sizeof *p.facts) };

    print_prelude(&p, kernels, count);
    for (size_t k = 0; k < count; k++) {
        p.tree = kernels[k].tree;
        p.shape = kernels[k].shape;
        tree_check(p.tree, p.facts);
        snprintf(p.suffix, sizeof p.suffix, "%.20s",
                 entry_name(k, count).text + strlen(entry_name(0, 1).text));
        for (unsigned v = 0; v < p.tree->variable_count; v++)
            if (is_table(p.tree, v))
                print_table(&p, v);
        print_functions(&p);
    }
    char *macros AUTO_FREE = macros_for(text_string(&p.text)), *used = trim(macros),
                 *program = format_string("%s%s%s\n", used, *used ? "\n\n" : "", trim(p.text.data));
    free(p.facts);
    text_free(&p.text);
    return program;
}
