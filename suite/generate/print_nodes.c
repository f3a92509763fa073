/* Expressions and statements. Each kind has a pattern: text in which a newline also indents, and $
 * and a letter stand for a part of the node.
 *
 * A small letter takes the first child, or the one whose number follows:
 *     o, a, v  as an operand, an argument or a value     t  as a target
 *     b        as the body of a statement                s  its statements, one level deeper
 * A capital takes a field:
 *     N, D     the variable's name, its declarator       T  the type
 *     O        the operator                              L  the number of lanes, unless it is 1
 *     S        the lanes that are chosen                 F  the built-in function
 *     A, V     all children, as arguments or values      R  the rounding, if it is named
 *     C        the letters for the type of a colour */
#include "reference/image.h"
#include "suite/generate/functions.h"
#include "suite/generate/printer.h"

#include <ctype.h>

/* Where an expression stands. An index or a whole value needs no cast of an id. */
enum position { AS_OPERAND, AS_ARGUMENT, AS_VALUE };

static const char *const operators[] = {
    "",    "+", "-",  "*", "^",  "|",  "&",  "/",  "%", "<<", ">>", "min",
    "max", "<", ">=", ">", "==", "!=", "&&", "||", "!", "~",  "-",
};
const char *const spaces[] = { "private ", "local ", "global ", "", "constant " };

static void print_pattern(struct printer *p, node_id node, const char *pattern);

/* ---- Names and numbers ---- */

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

struct spelling name_of(const struct printer *p, unsigned variable)
{
    const enum form form = p->tree->variables[variable].form;
    const char *suffix =
        form == FORM_FUNCTION || is_at_program_scope(p->tree, variable) ? p->suffix : "";
    struct spelling name;

    if (variable < OUTER_COUNT)
        snprintf(name.text, sizeof name.text, "%s%s", outer_names[variable], suffix);
    else
        snprintf(name.text, sizeof name.text, "%c%u%s",
                 is_table(p->tree, variable) ? 'c' : "vvvvvpfl"[form], variable - OUTER_COUNT,
                 suffix);
    return name;
}

bool is_atomic_object(const struct printer *p, unsigned variable)
{
    return p->tree->dialect.c11 && (variable == OUTER_SUMS || variable == OUTER_TALLY);
}

/* Only a literal that is exact is sure to give its value. */
static void print_real(struct printer *p, enum type type, double value)
{
    const bool is_short = fabs(value) < 1e6 && value * 64 == floor(value * 64);

    if (type == F16 || (type == F64 && !isfinite(value)))
        say(p, "(%s)", type_name(type));
    if (!isfinite(value))
        say(p, "%s", isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY");
    else
        say(p,
            !is_short               ? "%a%s"
            : value == floor(value) ? "%.1f%s"
                                    : "%.12g%s",
            value, type == F64 ? "" : "f");
}

/* No literal is the lowest number of its type. */
void print_constant(struct printer *p, enum type type, uint64_t bits)
{
    const char *suffix = type == U32 ? "u" : type == U64 ? "ul" : type == I64 ? "l" : "";

    if (type_is_float(type))
        print_real(p, type, value_real(type, bits));
    else if ((type == I32 || type == I64) && bits == ~(type_mask(type) / 2))
        say(p, type == I32 ? "INT_MIN" : "LONG_MIN");
    else if (type_is_signed(type))
        say(p, "%" PRId64 "%s", value_signed(I64, bits), suffix);
    else
        say(p, bits > UINT16_MAX ? "0x%" PRIx64 "%s" : "%" PRIu64 "%s", bits, suffix);
}

static void print_id(struct printer *p, enum id id, enum position position)
{
    static const char *const macros[] = { "LOCAL_ID", "SLOT", "GROUP_ITEMS", "GROUP_ID" };
    static const char *const calls[ID_COUNT] = {
        "local_id(0)",  "global_id(0)",     "local_size(0)", "group_id(0)",
        "local_id(0)",  "local_id(1)",      "local_id(2)",   "local_size(0)",
        "global_id(0)", "global_offset(0)", "global_size(0)"
    };
    const char *cast = position == AS_VALUE ? "" : "(uint)";

    if (p->shape->dims > 1 && id < COUNT(macros))
        say(p, "%s", macros[id]);
    else if (p->tree->dialect.by_groups && (id == ID_SLOT || id == ID_GLOBAL))
        say(p, "%s(get_group_id(0) * get_%slocal_size(0) + get_local_id(0)%s)", cast,
            p->tree->dialect.modern ? "enqueued_" : "",
            id == ID_GLOBAL ? " + get_global_offset(0)" : "");
    else if (id == ID_SLOT && shape_has_offset(p->shape))
        say(p, "%s(get_global_id(0) - get_global_offset(0))", cast);
    else
        say(p, "%sget_%s", cast, calls[id]);
}

/* ---- Expressions ---- */

static void print_target(struct printer *p, node_id node)
{
    const struct node *n = &p->tree->nodes[node];
    const struct variable *v = &p->tree->variables[n->variable];
    struct member member = variable_member(v, n->op);

    print_pattern(p, node, v->form == FORM_POINTER ? "*$N" : "$N");
    if (v->form == FORM_VECTOR)
        say(p, ".s%x", n->op);
    else if (member.name)
        say(p, ".%s", member.name);
    print_pattern(p, node, n->child ? "[$v]" : "");
}

/* A function also gets the outer variables that it uses. */
static void print_call(struct printer *p, node_id node)
{
    const char *separator = p->tree->nodes[node].child ? ", " : "";

    print_pattern(p, node, "$N($V");
    for (unsigned v = 0; v < OUTER_COUNT; v++) {
        if (tree_uses(p->tree, tree_function(p->tree, p->tree->nodes[node].variable), v)) {
            say(p, "%s%s", separator, name_of(p, v).text);
            separator = ", ";
        }
    }
    say(p, ")");
}

static const char *collective_pattern(enum collective op, unsigned dims)
{
    static const char *const broadcasts[] = { "work_group_broadcast($a, 0)",
                                              "work_group_broadcast($a, 0, 0)",
                                              "work_group_broadcast($a, 0, 0, 0)" };
    static const char *const others[] = {
        [GROUP_SUM] = "work_group_reduce_add($a)",
        [GROUP_MIN] = "work_group_reduce_min($a)",
        [GROUP_MAX] = "work_group_reduce_max($a)",
        [GROUP_SUM_UP_TO] = "work_group_scan_inclusive_add($a)",
        [GROUP_SUM_BEFORE] = "work_group_scan_exclusive_add($a)",
        [GROUP_ALL] = "work_group_all($a) != 0",
        [GROUP_ANY] = "work_group_any($a) != 0",
        [SUB_GROUP_FIRST] = "sub_group_broadcast($a, 0)",
        [SUB_GROUP_MAX] = "sub_group_reduce_max($a)",
    };

    return op == GROUP_FIRST ? broadcasts[dims - 1] : others[op];
}

static const char *expression_pattern(const struct printer *p, const struct node *n, bool nested)
{
    static const char *const conversions[] = { "convert_$T$L$R($a)", "convert_$T$L_sat$R($a)",
                                               "as_$T$L($a)" };
    const enum kind operand = p->tree->nodes[n->child].kind;

    switch (n->kind) {
    case NODE_WHOLE:
        return "$N";
    case NODE_ADDRESS:
        return "&$o";
    case NODE_VECTOR:
        return "($T$L)($A)";
    case NODE_SWIZZLE:
        return operand == NODE_WHOLE ? "$a$S" : "($a)$S";
    case NODE_CAST: /* every id fits a uint, so it can be cast as it is */
        return operand == NODE_ID ? "($T)$v" : "($T)$o";
    case NODE_CONVERT:
        return conversions[n->op];
    case NODE_PIXEL:
        return n->op ? "read_image$C($N, sampler, $a)" : "read_image$C($N, $a)";
    case NODE_BUILT_IN:
        return n->op < FIRST_ECHO ? "$F($A)" : built_ins[n->op].echo;
    case NODE_COLLECTIVE:
        return collective_pattern(n->op, p->shape->dims);
    case NODE_UNARY:
        return n->op == DO_NEGATE && (operand == NODE_UNARY || operand == NODE_CONSTANT) ? "$O($a)"
                                                                                         : "$O$o";
    case NODE_CHOICE:
        return nested ? "($o ? $o1 : $o2)" : "$o ? $o1 : $o2";
    default:
        return n->op == DO_MIN || n->op == DO_MAX ? "$O($A)" : nested ? "($o $O $o1)" : "$o $O $o1";
    }
}

static void print_expression(struct printer *p, node_id node, enum position position)
{
    const struct node *n = &p->tree->nodes[node];

    if (n->kind == NODE_CONSTANT) {
        print_constant(p, n->type, n->value);
    } else if (n->kind == NODE_ID) {
        print_id(p, n->op, position);
    } else if (n->kind == NODE_PLACE) {
        const bool atomic = is_atomic_object(p, n->variable);

        say(p, "%s", atomic ? "atomic_load_explicit(&" : "");
        print_target(p, node);
        say(p, "%s", atomic ? ", memory_order_relaxed, memory_scope_work_group)" : "");
    } else if (n->kind == NODE_CALL) {
        print_call(p, node);
    } else {
        print_pattern(p, node, expression_pattern(p, n, position == AS_OPERAND));
    }
}

/* ---- Statements ---- */

static void print_indented(struct printer *p, node_id block)
{
    p->depth++;
    FOR_EACH_CHILD(child, p->tree, block)
        print_statement(p, child);
    p->depth--;
}

static void print_braced(struct printer *p, node_id block)
{
    say(p, "{");
    print_indented(p, block);
    print_pattern(p, block, p->tree->nodes[block].child ? "\n}" : "}");
}

static bool needs_braces(const struct printer *p, node_id block)
{
    const enum kind kind = p->tree->nodes[p->tree->nodes[block].child].kind;

    return tree_children(p->tree, block) != 1 || kind == NODE_DECLARE || kind == NODE_IF ||
           kind == NODE_LOOP || kind == NODE_LABELLED;
}

static void print_body(struct printer *p, node_id block)
{
    if (needs_braces(p, block)) {
        say(p, " ");
        print_braced(p, block);
    } else {
        print_indented(p, block);
    }
}

static void print_switch(struct printer *p, node_id node)
{
    print_pattern(p, node, "switch ($a) {");
    for (node_id at = tree_child(p->tree, node, 1); at; at = p->tree->nodes[at].next) {
        print_pattern(p, at, "\n");
        if (p->tree->nodes[at].op)
            say(p, "default:");
        else
            say(p, "case %" PRIu64 ":", p->tree->nodes[at].value);
        print_body(p, at);
    }
    print_pattern(p, node, "\n}");
}

/* To be freed. */
static char *atomic_pattern(const struct printer *p, const struct node *n)
{
    static const char *const names[] = { [DO_ADD] = "add", [DO_XOR] = "xor", [DO_OR] = "or",
                                         [DO_AND] = "and", [DO_MIN] = "min", [DO_MAX] = "max" };
    static const char *const orders[] = { "relaxed", "acq_rel", "seq_cst" };
    const char *name = names[p->tree->variables[p->tree->nodes[n->child].variable].value];
    struct text pattern = { 0 };

    if (n->value == JOIN_ALL)
        text_printf(&pattern,
                    "{ uint joint = sub_group_reduce_%s($a1); if (get_sub_group_local_id() == 0) ",
                    name);
    text_printf(&pattern,
                p->tree->dialect.c11 ? "atomic_fetch_%s_explicit(&$t, " : "atomic_%s(&$t, ", name);
    if (n->value == JOIN_ACTIVE)
        text_printf(&pattern, "sub_group_non_uniform_reduce_%s($a1)", name);
    else
        text_add(&pattern, n->value == JOIN_ALL ? "joint" : "$a1");
    if (p->tree->dialect.c11)
        text_printf(&pattern, ", memory_order_%s, memory_scope_work_group", orders[n->op]);
    text_add(&pattern, n->value == JOIN_ALL ? "); }" : ");");
    return text_take(&pattern);
}

static const char *const loop_patterns[] = {
    [LOOP_UP] = "for ($D = 0; $N < $o; $N++)$b1",
    [LOOP_DOWN] = "for ($D = $o; $N > 0; $N--)$b1",
    [LOOP_DOUBLING] = "for ($D = 1; $N < $o; $N *= 2)$b1",
    [LOOP_HALVING] = "for ($D = $o; $N > 0; $N /= 2)$b1",
    [LOOP_WHILE] = "$D = 0;\nwhile ($N++ < $o)$b1",
    [LOOP_DO] = "$D = 0;\ndo$b1\nwhile (++$N < $o);",
    [LOOP_GOTO] = "$D = 0;\nagain_$N: if ($N < $o) {$s1\n    $N++;\n    goto again_$N;\n}",
};

static const char *statement_pattern(const struct printer *p, node_id node)
{
    const struct node *n = &p->tree->nodes[node];
    const enum form form = p->tree->variables[n->variable].form;

    switch (n->kind) {
    case NODE_DECLARE:
        if (!n->child)
            return "$D;";
        return form == FORM_ARRAY || form == FORM_STRUCT || form == FORM_UNION ? "$D = { $V };"
                                                                               : "$D = $V;";
    case NODE_ASSIGN:
        if (is_atomic_object(p, p->tree->nodes[n->child].variable))
            return "atomic_init(&$t, $a1);";
        return n->op == DO_SET ? "$t = $v1;" : "$t $O= $a1;";
    case NODE_POINT:
    case NODE_COPY:
        return n->value ? "$N$S $O= $v;" : "$N $O= $v;";
    case NODE_IF:
        if (!tree_child(p->tree, node, 2))
            return "if ($v)$b1";
        return needs_braces(p, tree_child(p->tree, node, 1)) ? "if ($v)$b1 else$b2"
                                                             : "if ($v)$b1\nelse$b2";
    case NODE_LOOP:
        return loop_patterns[n->op];
    case NODE_LABELLED:
        return p->tree->nodes[n->child].child ? "{$s\n}\n$N:;" : "{}\n$N:;";
    case NODE_PAINT:
        return "write_image$C($N, $A);";
    case NODE_GOTO:
        return "goto $N;";
    case NODE_RETURN:
        return n->child ? "return $v;" : "return;";
    default:
        return n->kind == NODE_BREAK ? "break;" : "continue;";
    }
}

void print_statement(struct printer *p, node_id node)
{
    static const char *const barriers[] = { "barrier", "work_group_barrier", "sub_group_barrier" };
    static const char *const fences[] = { "0", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                                          "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE" };
    const struct node *n = &p->tree->nodes[node];
    char *atomic AUTO_FREE = n->kind == NODE_ATOMIC ? atomic_pattern(p, n) : NULL;

    print_pattern(p, node, "\n");
    if (n->kind == NODE_BLOCK)
        print_braced(p, node);
    else if (n->kind == NODE_SWITCH)
        print_switch(p, node);
    else if (n->kind == NODE_BARRIER)
        say(p, "%s(%s);", barriers[n->op], fences[n->value]);
    else
        print_pattern(p, node, atomic ? atomic : statement_pattern(p, node));
    if (n->kind == NODE_DECLARE && n->child)
        print_second_write(p, n->variable);
}

/* ---- Patterns ---- */

static void print_child(struct printer *p, node_id child, char letter)
{
    if (letter == 't')
        print_target(p, child);
    else if (letter == 'b')
        print_body(p, child);
    else if (letter == 's')
        print_indented(p, child);
    else
        print_expression(p, child,
                         letter == 'o'   ? AS_OPERAND
                         : letter == 'a' ? AS_ARGUMENT
                                         : AS_VALUE);
}

static void print_field(struct printer *p, node_id node, char letter)
{
    const struct node *n = &p->tree->nodes[node];
    static const char *const roundings[] = { "", "_rte", "_rtz", "_rtp", "_rtn" };
    const enum type colour =
        image_colour_type(n->kind == NODE_PAINT ? &p->tree->canvas : &p->tree->picture);
    const unsigned lanes = p->facts->of[n->kind == NODE_COPY ? n->child : node].lanes;

    if (letter == 'N')
        say(p, "%s", name_of(p, n->variable).text);
    else if (letter == 'D')
        print_declarator(p, n->variable);
    else if (letter == 'T')
        say(p, "%s", type_name(n->type));
    else if (letter == 'O' || letter == 'F')
        say(p, "%s", letter == 'O' ? operators[n->op] : built_ins[n->op].name);
    else if (letter == 'L' && lanes > 1)
        say(p, "%u", lanes);
    else if (letter == 'R')
        say(p, "%s", roundings[n->value]);
    else if (letter == 'C')
        say(p, "%s", colour == F32 ? "f" : colour == I32 ? "i" : "ui");
    for (unsigned lane = 0; letter == 'S' && lane < lanes; lane++)
        say(p, "%s%x", lane ? "" : ".s", chosen_lane(n->value, lane));
    for (node_id at = strchr("AV", letter) ? n->child : 0; at; at = p->tree->nodes[at].next) {
        say(p, "%s", at == n->child ? "" : ", ");
        print_expression(p, at, letter == 'A' ? AS_ARGUMENT : AS_VALUE);
    }
}

static void print_pattern(struct printer *p, node_id node, const char *pattern)
{
    for (const char *at = pattern; *at; at++) {
        if (*at == '\n') {
            say(p, "\n%*s", 4 * (int)p->depth, "");
        } else if (*at != '$') {
            text_add_bytes(&p->text, at, 1);
        } else if (isupper((unsigned char)*++at)) {
            print_field(p, node, *at);
        } else {
            const char letter = *at;
            const unsigned index = isdigit((unsigned char)at[1]) ? (unsigned)(*++at - '0') : 0;

            print_child(p, tree_child(p->tree, node, index), letter);
        }
    }
}
