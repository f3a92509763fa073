#include "reference/image.h"
#include "reference/math/rules.h"
#include "suite/case/provider.h"
#include "suite/case/source.h"
#include "suite/generate/functions.h"
#include "suite/generate/printer.h"

const char *const outer_names[OUTER_COUNT] = { "out",     "board",   "in",     "choices", "sums",
                                               "reals",   "samples", "canvas", "picture", "s",
                                               "a",       "b",       "zero",   "big",     "scale",
                                               "sampler", "t",       "flag",   "tally" };

static bool is_declared_in_kernel(const struct tree *tree, enum outer variable)
{
    return variable >= OUTER_DECLARED ||
           (variable == OUTER_SAMPLER && tree->variables[variable].count > 1);
}

bool tree_has_argument(const struct tree *tree, enum outer variable)
{
    return variable == OUTER_OUT ||
           (!is_declared_in_kernel(tree, variable) && !is_at_program_scope(tree, variable) &&
            tree_uses(tree, tree->root, variable));
}

bool tree_has_two_units(const struct tree *tree)
{
    return tree->dialect.linked && tree_children(tree, tree->root) > 1;
}

static uint64_t needs_of_variable(const struct tree *tree, unsigned variable)
{
    const struct variable *v = &tree->variables[variable];
    const bool wide = v->form == FORM_STRUCT && v->count == LAYOUT_WIDE;

    if (v->form == FORM_FUNCTION)
        return v->value == LINKAGE_STATIC ? NEED(C12) : 0;
    if (variable == OUTER_DECLARED)
        return v->type == U8 ? 0 : NEED(LOCAL_8K);
    return type_needs(v->type) | (wide ? NEED(INT64) : 0) |
           (v->space == SPACE_GENERIC ? NEED(GENERIC) : 0) |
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
        return type_needs(n->type);
    }
}

static struct caps needs_of_reals(const struct tree *tree, bool has_halves)
{
    const unsigned kept = ~tree->dialect.flushes;
    char *ids AUTO_FREE = format_string(
        "round-to-nearest full-profile %s %s %s", kept & TYPE_BIT(F32) ? "denormals" : "",
        has_halves ? "half-nearest half-infinities" : "",
        has_halves && (kept & TYPE_BIT(F16)) ? "half-denormals" : "");

    return caps_named(ids);
}

struct caps tree_needs(const struct tree *tree)
{
    uint64_t needs = (tree->dialect.modern ? NEED(C20) : 0) |
                     (tree->dialect.guarded ? NEED(C30) : 0) |
                     (tree_has_two_units(tree) ? NEED(LINKER) : 0);

    for (const struct node *n = tree->nodes + 1; n < tree->nodes + tree->node_count; n++)
        needs |=
            needs_of_node(n) | (names_variable(n->kind) ? needs_of_variable(tree, n->variable) : 0);

    struct caps all = caps_of(needs);
    if (tree->dialect.reals)
        all = caps_or(all, needs_of_reals(tree, needs & NEED(FP16)));
    if (tree_uses(tree, tree->root, OUTER_PICTURE))
        all = caps_or(all, image_needs(&tree->picture));
    return tree_uses(tree, tree->root, OUTER_CANVAS) ? caps_or(all, image_needs(&tree->canvas))
                                                     : all;
}

struct spelling entry_name(size_t index, size_t count)
{
    struct spelling name;

    snprintf(name.text, sizeof name.text, count > 1 ? "fuzz_%zu" : "fuzz", index);
    return name;
}

/* ---- Functions ---- */

static void print_outer_parameter(struct printer *p, enum outer variable)
{
    static const char *const images[] = { [TRIAL_1D] = "1d",
                                          [TRIAL_1D_ARRAY] = "1d_array",
                                          [TRIAL_2D] = "2d",
                                          [TRIAL_2D_ARRAY] = "2d_array",
                                          [TRIAL_3D] = "3d" };
    const struct variable *v = &p->tree->variables[variable];

    if (variable == OUTER_PICTURE)
        say(p, "read_only image%s_t ", images[p->tree->picture.type]);
    else if (variable == OUTER_CANVAS)
        say(p, "write_only image%s_t ", images[p->tree->canvas.type]);
    else if (v->form == FORM_ARRAY)
        say(p, "%s%s%s%s *", spaces[v->space],
            is_read_only(p->tree, variable) && v->space == SPACE_GLOBAL ? "const " : "",
            is_atomic_object(p, variable) ? "atomic_" : "", type_name(v->type));
    else
        say(p, "%s ", v->form == FORM_SAMPLER ? "sampler_t" : type_name(v->type));
    say(p, "%s", name_of(p, variable).text);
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
        if (kernel ? !tree_has_argument(p->tree, v) : !tree_uses(p->tree, function, v))
            continue;
        say(p, "%s", separator);
        print_outer_parameter(p, v);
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

static void print_declared(struct printer *p, enum outer variable)
{
    if (variable == OUTER_SAMPLER) {
        say(p,
            "\n    const sampler_t %s = CLK_NORMALIZED_COORDS_FALSE | CLK_%s | CLK_FILTER_NEAREST;",
            outer_names[variable], addressing_modes[p->tree->variables[variable].value].spelling);
        return;
    }
    say(p, "\n    local %s", is_atomic_object(p, variable) ? "atomic_" : "");
    print_declarator(p, variable);
    say(p, ";");
}

static void print_function(struct printer *p, node_id function)
{
    print_head(p, function);
    say(p, "\n{%s", p->tree->dialect.contracts ? "" : "\n#pragma OPENCL FP_CONTRACT OFF");
    p->depth = 1;
    if (p->tree->dialect.in_memory && p->tree->nodes[function].next &&
        tree_children(p->tree, p->tree->nodes[function].child))
        say(p, "\n   ");
    FOR_EACH_CHILD(parameter, p->tree, p->tree->nodes[function].child)
        if (p->tree->nodes[function].next)
            print_second_write(p, p->tree->nodes[parameter].variable);
    for (unsigned v = 0; !p->tree->nodes[function].next && v < OUTER_COUNT; v++)
        if (is_declared_in_kernel(p->tree, v) && tree_uses(p->tree, p->tree->root, v))
            print_declared(p, v);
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
        print_constant(p, cell_type(v, cell), given_value(p->tree, v, cell));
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
    struct caps needs = { 0 };

    for (size_t k = 0; k < count; k++)
        needs = caps_or(needs, tree_needs(kernels[k].tree));
    FOR_EACH_CAPABILITY(c, needs)
        if (c->extensions && !c->in_full_profile)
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
