#include "suite/generate/functions.h"
#include "suite/generate/printer.h"

const char *const operators[] = {
    "",    "+",   "-", "*",  "^", "|",  "&",  "/",  "%",  "<<", ">>",
    "min", "max", "<", ">=", ">", "==", "!=", "&&", "||", "!",  "~",
};
const char *const spaces[] = { "private ", "local ", "global ", "", "constant " };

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

/* No literal is the lowest number of its type. */
void print_constant(struct printer *p, enum type type, uint64_t bits)
{
    const char *suffix = type == U32 ? "u" : type == U64 ? "ul" : type == I64 ? "l" : "";

    if ((type == I32 || type == I64) && bits == ~(type_mask(type) / 2))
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

void print_lanes(struct printer *p, uint64_t swizzle, unsigned count)
{
    say(p, ".s");
    for (unsigned lane = 0; lane < count; lane++)
        say(p, "%x", chosen_lane(swizzle, lane));
}

void print_place(struct printer *p, const struct node *n)
{
    const struct variable *v = &p->tree->variables[n->variable];
    struct member member = variable_member(v, n->op);

    say(p, "%s%s", v->form == FORM_POINTER ? "*" : "", name_of(p, n->variable).text);
    if (v->form == FORM_VECTOR)
        print_lanes(p, n->op, 1);
    else if (member.name)
        say(p, ".%s", member.name);
    if (n->child) {
        say(p, "[");
        print_expression(p, n->child, AS_VALUE);
        say(p, "]");
    }
}

static void print_read(struct printer *p, const struct node *n)
{
    const bool atomic = is_atomic_object(p, n->variable);

    say(p, "%s", atomic ? "atomic_load_explicit(&" : "");
    print_place(p, n);
    say(p, "%s", atomic ? ", memory_order_relaxed, memory_scope_work_group)" : "");
}

static void print_operands(struct printer *p, node_id node)
{
    say(p, "(");
    FOR_EACH_CHILD(operand, p->tree, node) {
        print_expression(p, operand, AS_ARGUMENT);
        say(p, p->tree->nodes[operand].next ? ", " : ")");
    }
}

static void print_built_in(struct printer *p, node_id node)
{
    const struct node *n = &p->tree->nodes[node];

    if (n->op < FIRST_ECHO) {
        say(p, "%s", built_ins[n->op].name);
        print_operands(p, node);
        return;
    }
    for (const char *at = built_ins[n->op].echo; *at; at++) {
        if (*at == '@')
            print_expression(p, n->child, AS_OPERAND);
        else
            say(p, "%c", *at);
    }
}

static void print_conversion(struct printer *p, node_id node)
{
    const struct node *n = &p->tree->nodes[node];

    say(p, "%s_%s", n->op == CONVERT_BITS ? "as" : "convert", type_name(n->type));
    if (p->facts->of[node].lanes > 1)
        say(p, "%u", p->facts->of[node].lanes);
    say(p, "%s", n->op == CONVERT_SATURATED ? "_sat" : "");
    print_operands(p, node);
}

static void print_swizzle(struct printer *p, const struct node *n)
{
    const bool bare = p->tree->nodes[n->child].kind == NODE_WHOLE;

    say(p, "%s", bare ? "" : "(");
    print_expression(p, n->child, AS_ARGUMENT);
    say(p, "%s", bare ? "" : ")");
    print_lanes(p, n->value, n->op);
}

/* Every id fits a uint, so it can be cast as it is. */
static void print_cast(struct printer *p, const struct node *n)
{
    say(p, "(%s)", type_name(n->type));
    print_expression(p, n->child, p->tree->nodes[n->child].kind == NODE_ID ? AS_VALUE : AS_OPERAND);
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
            say(p, "%s%s", separator, name_of(p, v).text);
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
    unsigned ids = n->op == GROUP_FIRST ? p->shape->dims : n->op == SUB_GROUP_FIRST;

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

void print_expression(struct printer *p, node_id node, enum position position)
{
    const struct node *n = &p->tree->nodes[node];

    switch (n->kind) {
    case NODE_CONSTANT:
        print_constant(p, n->type, n->value);
        break;
    case NODE_ID:
        print_id(p, n->op, position);
        break;
    case NODE_PLACE:
        print_read(p, n);
        break;
    case NODE_WHOLE:
        say(p, "%s", name_of(p, n->variable).text);
        break;
    case NODE_VECTOR:
        say(p, "(%s%u)", type_name(n->type), n->op);
        print_operands(p, node);
        break;
    case NODE_SWIZZLE:
        print_swizzle(p, n);
        break;
    case NODE_CAST:
        print_cast(p, n);
        break;
    case NODE_CONVERT:
        print_conversion(p, node);
        break;
    case NODE_BUILT_IN:
        print_built_in(p, node);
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
