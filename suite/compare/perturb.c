#include "suite/compare/perturb.h"

#include "reference/math/functions.h"
#include "suite/base/includes.h"
#include "suite/base/random.h"
#include "suite/case/source.h"

#define HELPERS "kernels/compare/perturb.h"
/* A function with no bound is held to that of the half_ functions, and near its zeros to that of
 * the relaxed sine. */
#define WIDEST_ULPS 8192
#define WIDEST_ABSOLUTE 0x1p-11
/* A function that may be that far out is first tried as if it were an ordinary one. */
#define ORDINARY_ULPS 4
/* Of the operand of a relaxed exponential. */
#define LARGEST_EXPONENT 88

/* Text that takes the place of so many characters. Those at one place stay in their order. */
struct edit {
    size_t at, replaced, number;
    char *text;
};

struct rewriter {
    const char *source;
    const struct float_rules *rules;
    json_t *own_functions, *visited, *defined; /* as keys */
    json_t *products; /* the ids of the variables that may hold one, as keys */
    struct text definitions;
    struct edit *edits;
    size_t edit_count;
    unsigned sites, has;
    bool regroups;
};

/* Takes the text. */
static void edit(struct rewriter *r, size_t at, size_t replaced, char *text)
{
    struct edit made = { at, replaced, r->edit_count, NULL };

    made.text = text;
    APPEND(r->edits, r->edit_count, made);
}

static struct arithmetic_type type_of(const json_t *node)
{
    return arithmetic_type_of(node_type(node, "type"));
}

static bool is_float(const json_t *node)
{
    return type_is_float(type_of(node).scalar);
}

static struct spelling spell_type(enum type scalar, size_t lanes)
{
    struct spelling spelling;

    snprintf(spelling.text, sizeof spelling.text, "%s%.0zu", type_name(scalar),
             lanes > 1 ? lanes : 0);
    return spelling;
}

static void define(struct rewriter *r, const char *helper, struct arithmetic_type type)
{
    const enum type bits = type.scalar == F16 ? U16 : type.scalar == F32 ? U32 : U64;
    char *line AUTO_FREE = format_string(
        "CLCHECK_DEFINE_%s(%s, %s, %.0zu, %s)\n", helper, spell_type(type.scalar, type.lanes).text,
        type_name(type.scalar), type.lanes > 1 ? type.lanes : 0, spell_type(bits, type.lanes).text);

    if (!json_object_get(r->defined, line))
        text_add(&r->definitions, line);
    json_object_set_new(r->defined, line, json_true());
}

static bool has_helper(const char *name)
{
    char *definition AUTO_FREE = format_string("#define CLCHECK_DEFINE_%s(", name);
    return strstr(embedded_text(HELPERS), definition);
}

/* The start of a call of that helper, which it has defined. To be freed. */
static char *opening(struct rewriter *r, const char *helper, struct arithmetic_type type)
{
    define(r, "moved", (struct arithmetic_type){ type.scalar, 1 });
    define(r, "moved", type);
    if (has_helper(helper))
        define(r, helper, type);
    return format_string(" clcheck_%s_%s(", helper, spell_type(type.scalar, type.lanes).text);
}

static void visit(struct rewriter *r, const json_t *node, bool may_be_fused);

/* Makes the node the first argument of the helper. Takes the text of the others. */
static void wrap(struct rewriter *r, const json_t *node, const char *helper, char *rest)
{
    const struct span span = node_span(node, r->source);

    edit(r, span.begin, 0, opening(r, helper, type_of(node)));
    visit(r, node, false);
    edit(r, span.end, 0, format_string(", %s)", rest));
    free(rest);
}

static void visit_children(struct rewriter *r, const json_t *node, bool may_be_fused)
{
    FOR_EACH_CHILD(child, node)
        visit(r, child, may_be_fused);
}

/* ---- Operators ---- */

static bool holds(const json_t *node, bool (*is_wanted)(const json_t *node))
{
    bool found = is_wanted(node);

    FOR_EACH_CHILD(child, node)
        found = found || holds(child, is_wanted);
    return found;
}

static bool is_name_of_something(const json_t *node)
{
    return node_is(node, "DeclRefExpr");
}

static bool cannot_be_repeated(const json_t *node)
{
    const char *opcode = json_get_string(node, "opcode"),
               *callee = json_get_string(node_callee(node), "name");

    return node_is(node, "CompoundAssignOperator") ||
           (callee && !starts_with(callee, "get_") && !ends_with(callee, "24")) ||
           (opcode &&
            (has_word("++ -- =", opcode) || (node_is(node, "BinaryOperator") && is_float(node))));
}

/* Without its brackets, conversions and signs. With `whole`, also without its lanes and members. */
static const json_t *core_of(const json_t *node, bool whole)
{
    while (node_is(node, "ParenExpr") || node_is(node, "ImplicitCastExpr") ||
           node_is(node, "UnaryOperator") ||
           (whole && (node_is(node, "ExtVectorElementExpr") || node_is(node, "MemberExpr") ||
                      node_is(node, "ArraySubscriptExpr"))))
        node = node_child(node, 0);
    return node;
}

static const char *variable_of(const json_t *node)
{
    const json_t *variable = json_object_get(core_of(node, true), "referencedDecl");

    return variable && !strchr(node_type(variable, "type"), '*') ? json_get_string(variable, "id")
                                                                 : NULL;
}

static bool is_held_product(const struct rewriter *r, const json_t *node)
{
    const char *variable = variable_of(node);

    return variable && json_object_get(r->products, variable);
}

static bool may_be_product(const struct rewriter *r, const json_t *node)
{
    const json_t *value = core_of(node, false);
    const char *opcode = json_get_string(value, "opcode");

    if (!value || !is_float(value) || node_callee(value))
        return false;
    if (opcode)
        return *opcode == '*';
    if (variable_of(value))
        return is_held_product(r, value);
    FOR_EACH_CHILD(child, value)
        if (may_be_product(r, child))
            return true;
    return false;
}

static void find_products(struct rewriter *r, const json_t *node)
{
    const char *opcode = json_get_string(node, "opcode");
    const bool assigns = same_string(opcode, "="), multiplies = same_string(opcode, "*=");
    const char *id = assigns || multiplies      ? variable_of(node_child(node, 0))
                     : node_is(node, "VarDecl") ? json_get_string(node, "id")
                                                : NULL;

    if (id && may_be_product(r, multiplies ? node : node_child(node, assigns)))
        json_object_set_new(r->products, id, json_true());
    FOR_EACH_CHILD(child, node)
        find_products(r, child);
}

/* A product that a variable holds may be fused with one of its sums, and rounded for another. */
static bool takes_held_product(const struct rewriter *r, const json_t *sum)
{
    FOR_EACH_CHILD(operand, sum)
        if (is_held_product(r, operand))
            return true;
    return false;
}

static float bound_at(const struct rewriter *r, const struct bounds *b, enum type type)
{
    return type == F64   ? b->f64
           : type == F32 ? (r->rules->embedded ? b->embedded_f32 : b->f32)
                         : (r->rules->embedded ? b->embedded_f16 : b->f16);
}

static float usual_ulps(const struct rewriter *r, const struct math_function *f,
                        struct arithmetic_type type)
{
    if ((f->flags & ROUNDED_BY_OPTION) && r->rules->rounded_divide && type.scalar == F32)
        return 0;
    return bound_at(r, &f->bound, type.scalar) +
           (float)type.lanes * bound_at(r, &f->for_each_lane, type.scalar);
}

/* Returns false if the node stays as it is. */
static bool rewrite_operator(struct rewriter *r, const json_t *node, bool may_be_fused)
{
    const bool assigns = node_is(node, "CompoundAssignOperator");
    const char *opcode = json_get_string(node, "opcode");
    const struct arithmetic_type type =
        arithmetic_type_of(node_type(node, assigns ? "computeResultType" : "type"));

    if (!opcode || !strchr("*/+-", *opcode) || !type_is_float(type.scalar) ||
        !holds(node, is_name_of_something) ||
        (assigns && holds(node_child(node, 0), cannot_be_repeated)))
        return false;
    const float strict = *opcode == '/' ? usual_ulps(r, math_function_named("divide"), type)
                                        : (float)(*opcode == '*' ? may_be_fused || assigns
                                                                 : takes_held_product(r, node)),
                loose = MAX(strict, (float)r->regroups);
    if (loose == 0)
        return false;

    const struct span left = node_span(node_child(node, 0), r->source),
                      right = node_span(node_child(node, 1), r->source);
    const size_t at = (size_t)(skip_blanks(r->source + left.end) - r->source);
    char *call AUTO_FREE = opening(r,
                                   *opcode == '*'   ? "product"
                                   : *opcode == '/' ? "quotient"
                                   : *opcode == '+' ? "sum"
                                                    : "difference",
                                   type);
    edit(r, left.begin, 0, copy_string(assigns ? "" : call));
    visit(r, node_child(node, 0), strchr("+-", *opcode));
    edit(r, at, strlen(opcode),
         assigns
             ? format_string("=%s%.*s,", call, (int)(left.end - left.begin), r->source + left.begin)
             : copy_string(","));
    visit(r, node_child(node, 1), strchr("+-", *opcode));
    edit(r, right.end, 0,
         format_string(", CLCHECK_EITHER(%af, %af), CLCHECK_AT(%u))", (double)strict, (double)loose,
                       ++r->sites));
    r->has |= HAS_BOUNDED;
    return true;
}

/* Whether a product that is this node's operand may go on into a sum. Some compilers fuse the two
 * across statements and calls. */
static bool passes_product_on(const json_t *node, bool may_be_fused)
{
    const char *opcode = json_get_string(node, "opcode");

    if (node_is(node, "ParenExpr") || ends_with(json_get_string(node, "kind"), "CastExpr"))
        return may_be_fused && is_float(node);
    if (node_is(node, "BinaryOperator") && same_string(opcode, "="))
        return !strstr(node_type(node_child(node, 0), "type"), "__global");
    return !node_is(node, "BinaryOperator") || has_word("+ - ,", opcode);
}

/* ---- Conversions and variables ---- */

static void rewrite_conversion(struct rewriter *r, const json_t *operand, enum type to)
{
    const double span = ldexp(1, 8 * (int)type_size(to) - type_is_signed(to));

    r->has |= HAS_OPEN;
    wrap(r, operand, "ranged",
         format_string("%af, %af, CLCHECK_AT(0)",
                       type_is_signed(to) ? -span - MAX(1, span / 0x1p23) : -1, span));
}

/* Those with an attribute are left alone, and so is a list in the head of a loop. */
static void rewrite_declarations(struct rewriter *r, const json_t *statement)
{
    const size_t end = node_span(statement, r->source).end;

    FOR_EACH_CHILD(variable, statement) {
        const char *type = node_type(variable, "type"), *name = json_get_string(variable, "name");

        if (!node_is(variable, "VarDecl") || node_child(variable, 0) || !name ||
            !strstr(type, "__private") || strchr(type, '*') || ends_with(type, "_t") ||
            strstr(type, "_t[") || has_word(type, "const"))
            continue;
        if (type_of(variable).scalar)
            edit(r, end, 0,
                 format_string(" %s = (%s)clcheck_anything(CLCHECK_AT(0));", name,
                               type_name(type_of(variable).scalar)));
        else
            edit(r, end, 0,
                 format_string(" clcheck_fill((private uchar *)&%s, sizeof %s, CLCHECK_AT(0));",
                               name, name));
        r->has |= HAS_OPEN;
    }
}

/* ---- Calls ---- */

/* The widest of the floating arguments. */
static struct arithmetic_type operand_type(const json_t *call)
{
    struct arithmetic_type widest = { NO_TYPE, 0 };

    FOR_EACH_CHILD(argument, call)
        if (is_float(argument) && type_of(argument).lanes > widest.lanes)
            widest = type_of(argument);
    return widest;
}

/* For a function that has a helper of its name. */
static void replace_call(struct rewriter *r, const json_t *call, const char *name)
{
    const struct span callee = node_span(node_child(call, 0), r->source);
    char *start = opening(r, name, operand_type(call));

    start[strlen(start) - 1] = '\0';
    edit(r, callee.begin, callee.end - callee.begin, start);
    visit_children(r, call, true);
    edit(r, node_span(call, r->source).end - 1, 0, format_string(", CLCHECK_AT(%u)", ++r->sites));
    r->has |= HAS_BOUNDED;
}

/* Returns false if the function is exact. */
static bool bound_call(struct rewriter *r, const json_t *call, const struct math_function *f)
{
    const struct relaxation *relaxed = &f->relaxed;
    const double usual = (double)usual_ulps(r, f, operand_type(call));
    const bool is_wide = usual >= WIDEST_ULPS - 1,
               is_relaxed = r->rules->unsafe && type_of(call).scalar == F32;
    const bool has_zeros = strstr(f->name, "sin") || strstr(f->name, "cos") ||
                           strstr(f->name, "tan") || strstr(f->name, "log") ||
                           strstr(f->name, "gamma");
    const double loose = is_wide      ? WIDEST_ULPS
                         : is_relaxed ? MAX(relaxed->ulps,
                                            usual + relaxed->ulps_for_each_x * LARGEST_EXPONENT)
                                      : usual,
                 absolute = isinf(usual) && has_zeros ? WIDEST_ABSOLUTE
                            : is_relaxed              ? relaxed->absolute
                                                      : 0;

    if (usual == 0)
        return false;
    const struct span span = node_span(call, r->source);
    edit(r, span.begin, 0, opening(r, "moved", type_of(call)));
    visit_children(r, call, false);
    edit(r, span.end, 0,
         format_string(", CLCHECK_EITHER(%af, %af), CLCHECK_EITHER(0, %af), CLCHECK_AT(%uU))",
                       is_wide ? ORDINARY_ULPS : usual, loose, absolute,
                       (unsigned)hash_string(0, f->name)));
    r->has |= HAS_BOUNDED | (is_wide ? HAS_NATIVE : 0);
    return true;
}

/* Such as "get_image_width(src), CLCHECK_AT(7)". To be freed. */
static char *about_image(struct rewriter *r, const json_t *call, const char *query)
{
    const struct span image = node_span(node_child(call, 1), r->source);

    return format_string("get_image_%s(%.*s), CLCHECK_AT(%u)", query,
                         (int)(image.end - image.begin), r->source + image.begin, ++r->sites);
}

static void rewrite_image_call(struct rewriter *r, const json_t *call, bool reads)
{
    const json_t *last = node_child(call, json_array_size(json_object_get(call, "inner")) - 1);
    const struct span span = node_span(call, r->source);

    if (is_float(call))
        edit(r, span.begin, 0, opening(r, "read", type_of(call)));
    FOR_EACH_CHILD(argument, call) {
        if (reads && argument == node_child(call, 3) && type_of(argument).scalar == F32)
            wrap(r, argument, "place", about_image(r, call, "width"));
        else if (!reads && argument == last && is_float(argument))
            wrap(r, argument, "written", about_image(r, call, "channel_data_type"));
        else
            visit(r, argument, false);
    }
    if (is_float(call)) {
        char *rest AUTO_FREE = about_image(r, call, "channel_data_type");
        edit(r, span.end, 0, format_string(", %s)", rest));
    }
    r->has |= is_float(call) || operand_type(call).scalar ? HAS_BOUNDED | HAS_IMAGES : 0;
}

static void rewrite_call(struct rewriter *r, const json_t *call, const char *name)
{
    const struct math_function *f = math_function_named(name);
    const char *pointer = node_type(node_child(call, 2), "type");
    const bool takes_floats = operand_type(call).scalar;

    r->has |= starts_with(name, "atom") ? HAS_ATOMICS : 0;
    r->has |= strstr(name, "group_scan") || strstr(name, "group_broadcast") ? HAS_PLACES : 0;
    if (starts_with(name, "read_image") || starts_with(name, "write_image"))
        rewrite_image_call(r, call, *name == 'r');
    else if (takes_floats && has_helper(name) && !strstr(pointer, "__global") &&
             !strstr(pointer, "__local"))
        replace_call(r, call, name);
    else if (takes_floats && starts_with(name, "convert_") && !strstr(name, "_sat") &&
             !is_float(call))
        rewrite_conversion(r, node_child(call, 1), type_of(call).scalar);
    else if (!takes_floats || !f || f->spelling || !is_float(call) || !bound_call(r, call, f))
        visit_children(r, call, starts_with(name, "convert_") && is_float(call));
}

/* ---- The whole ---- */

/* What must be a constant expression is left as it is. */
static bool is_constant(const json_t *node)
{
    return node_is(node, "ConstantExpr") || node_is(node, "UnaryExprOrTypeTraitExpr") ||
           (node_is(node, "VarDecl") && (json_object_get(node, "storageClass") ||
                                         strstr(node_type(node, "type"), "sampler_t") ||
                                         (strstr(node_type(node, "type"), "__constant") &&
                                          !strchr(node_type(node, "type"), '*'))));
}

static void visit(struct rewriter *r, const json_t *node, bool may_be_fused)
{
    const char *id = json_get_string(node, "id"),
               *callee = json_get_string(node_callee(node), "name");

    if (!id || !json_get_string(node, "kind") || json_object_get(r->visited, id) ||
        is_constant(node))
        return;
    json_object_set_new(r->visited, id, json_true());
    if (callee && !json_object_get(r->own_functions, callee)) {
        rewrite_call(r, node, callee);
    } else if (same_string(json_get_string(node, "castKind"), "FloatingToIntegral") &&
               type_of(node).scalar && holds(node, is_name_of_something)) {
        rewrite_conversion(r, node_child(node, 0), type_of(node).scalar);
    } else if (node_is(node, "CompoundStmt")) {
        FOR_EACH_CHILD(statement, node) {
            visit(r, statement, true);
            if (node_is(statement, "DeclStmt"))
                rewrite_declarations(r, statement);
        }
    } else if (!(node_is(node, "BinaryOperator") || node_is(node, "CompoundAssignOperator")) ||
               !rewrite_operator(r, node, may_be_fused)) {
        visit_children(r, node, passes_product_on(node, may_be_fused));
    }
}

static bool is_kernel_attribute(const json_t *node)
{
    return ends_with(json_get_string(node, "kind") ? json_get_string(node, "kind") : "",
                     "KernelAttr");
}

static void rewrite_function(struct rewriter *r, const json_t *function, const json_t *body)
{
    if (!holds(function, is_kernel_attribute))
        edit(r, node_span(function, r->source).begin, 0, copy_string("CLCHECK_INLINED "));
    find_products(r, body);
    visit(r, body, true);
}

static int compare_edits(const void *left, const void *right)
{
    const struct edit *a = left, *b = right;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at)
                          : (a->number > b->number) - (a->number < b->number);
}

static char *edited(struct rewriter *r)
{
    struct text text = { 0 };
    size_t at = 0;

    text_add(&text, embedded_text(HELPERS));
    text_add(&text, text_string(&r->definitions));
    FOR_EACH_WORD(
        name, "group_id local_id global_id global_offset work_dim global_linear_id local_linear_id")
        text_printf(&text, "#undef get_%s\n#define get_%s clcheck_%s\n", name, name, name);
    /* Where nothing is inlined, a function that is only `inline` has no code. */
    text_add(&text, "#undef inline\n#define inline\n#define __inline\n");
    if (r->edit_count)
        qsort(r->edits, r->edit_count, sizeof *r->edits, compare_edits);
    for (const struct edit *e = r->edits; e && e < r->edits + r->edit_count; e++) {
        text_add_bytes(&text, r->source + at, e->at - MIN(at, e->at));
        text_add(&text, e->text);
        at = MAX(at, e->at + e->replaced);
        free(e->text);
    }
    text_add(&text, r->source + MIN(at, strlen(r->source)));
    free(r->edits);
    text_free(&r->definitions);
    return text_take(&text);
}

/* The size of a sub-group is the device's choice, and with it the order of a sum. */
static bool may_regroup(const struct float_rules *rules, unsigned has)
{
    return rules->unsafe || (has & HAS_SUB_GROUPS);
}

char *perturbed_source(const char *source, const json_t *tree, const struct float_rules *rules,
                       unsigned *has)
{
    json_t *own_functions AUTO_DECREF = json_object(), *visited AUTO_DECREF = json_object(),
                          *defined AUTO_DECREF = json_object(),
                          *products AUTO_DECREF = json_object();
    const unsigned sub_groups = strstr(source, "sub_group") ? HAS_SUB_GROUPS : 0;
    struct rewriter r = { source,
                          rules,
                          own_functions,
                          visited,
                          defined,
                          .products = products,
                          .regroups = may_regroup(rules, sub_groups) };

    FOR_EACH_CHILD(function, tree)
        FOR_EACH_CHILD(body, function)
            if (node_is(function, "FunctionDecl") && node_is(body, "CompoundStmt"))
                json_object_set(own_functions, json_get_string(function, "name"), body);
    FOR_EACH_CHILD(function, tree)
        FOR_EACH_CHILD(body, function)
            if (node_is(function, "FunctionDecl") && node_is(body, "CompoundStmt"))
                rewrite_function(&r, function, body);
    *has |= r.has | sub_groups | (source_has_name(source, "CLK_FILTER_LINEAR") ? HAS_FILTER : 0) |
            (source_has_name(source, "CLK_NORMALIZED_COORDS_TRUE") ? HAS_NORMALIZED : 0);
    return edited(&r);
}

/* The samples take the liberties that the options give, so the compiler must not take them too. */
char *perturbation_options(const char *own, const struct float_rules *rules, unsigned has,
                           size_t third_offset, bool is_optimised)
{
    char *kept AUTO_FREE =
        options_without(own, "-D -I -Werror -cl-std=CL1 -cl-fast-relaxed-math -cl-unsafe-math "
                             "-cl-finite-math -cl-mad-enable -cl-no-signed-zeros");

    return format_string(
        "%s -w -D CLCHECK_FLUSHES=%d -D CLCHECK_IS_UNSAFE=%d -D CLCHECK_KEEPS_ITEMS=%d "
        "-D CLCHECK_REGROUPS=%d -D CLCHECK_IS_LINEAR=%d -D CLCHECK_IS_NORMALIZED=%d -D "
        "CLCHECK_THIRD_OFFSET=%zu -D "
        "CLCHECK_IS_OPTIMISED=%s",
        kept, !!(rules->flushes & TYPE_BIT(F32)), rules->unsafe, !!(has & KEEPS_ITEMS),
        may_regroup(rules, has), !!(has & HAS_FILTER), !!(has & HAS_NORMALIZED), third_offset,
        is_optimised ? "1" : "0 -cl-opt-disable");
}
