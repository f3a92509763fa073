#include "suite/generate/constructs.h"

#include "reference/interpreter/tree_check.h"
#include "suite/generate/functions.h"
#include "suite/generate/print.h"

#include <strings.h>

#define LARGE_OFFSET 32768

_Static_assert(BUILT_IN_CONSTRUCTS == BUILT_IN_COUNT, "each built-in function is a construct");

static const char *name_of_construct(enum construct construct)
{
    static const char *const names[CONSTRUCT_COUNT] = {
        [CONSTRUCT_BATCH] = "company",

#define CONSTRUCT(constant, name) [constant] = (name),
#include "suite/generate/constructs_table.h"
    };

    return names[construct] ? names[construct] : built_ins[construct - CONSTRUCT_BUILT_IN].name;
}

/* A node, and what is around it on the way from the kernel. */
struct site {
    const struct tree *tree;
    const struct tree_facts *facts;
    node_id node, parent;
    bool in_loop, in_branch;
    struct constructs *found;
    enum construct wanted;
    bool *marked; /* for each node, whether it has the wanted one; may be NULL */
};

static void note_typing(struct typing typing, struct constructs *set)
{
    set->has[CONSTRUCT_VECTOR] |= typing.type != NO_TYPE && typing.lanes > 1;
    set->has[CONSTRUCT_FLOAT] |= typing.type == F32;
    set->has[CONSTRUCT_DOUBLE] |= typing.type == F64;
    set->has[CONSTRUCT_HALF] |= typing.type == F16;
    set->has[CONSTRUCT_LONG] |= typing.type == I64 || typing.type == U64;
    set->has[CONSTRUCT_NARROW] |= typing.type != NO_TYPE && typing.type < I32;
}

static void note_variable(const struct site *s, unsigned variable, struct constructs *set)
{
    const struct variable *v = &s->tree->variables[variable];
    const bool is_own = variable >= OUTER_COUNT && !is_table(s->tree, variable);
    const struct node *n = &s->tree->nodes[s->node];

    set->has[CONSTRUCT_TABLE] = is_table(s->tree, variable);
    set->has[CONSTRUCT_PROGRAM_VARIABLE] =
        variable == OUTER_BOARD && is_at_program_scope(s->tree, variable);
    set->has[CONSTRUCT_SHARED_MEMORY] =
        variable == OUTER_BOARD || (variable < OUTER_COUNT && v->space == SPACE_LOCAL);
    set->has[CONSTRUCT_C11_ATOMIC] =
        s->tree->dialect.c11 && (variable == OUTER_SUMS || variable == OUTER_TALLY);
    set->has[CONSTRUCT_HELD_VALUE] =
        is_own && v->form < FORM_FUNCTION && !s->tree->dialect.in_memory;
    set->has[CONSTRUCT_VARIABLE_INDEX] = is_own && n->kind == NODE_PLACE && n->child &&
                                         s->tree->nodes[n->child].kind != NODE_CONSTANT;
    set->has[CONSTRUCT_POINTER] = v->form == FORM_POINTER;
    set->has[CONSTRUCT_AGGREGATE] =
        is_own && (v->form == FORM_ARRAY || v->form == FORM_STRUCT || v->form == FORM_UNION);
    if (is_own && v->form <= FORM_VECTOR)
        note_typing((struct typing){ v->type, v->form == FORM_VECTOR ? v->count : 1 }, set);
}

/* It may be cast, or in a variable that was first given nothing else. */
static bool is_item_id(const struct tree *tree, node_id node)
{
    const struct node *n = &tree->nodes[node];

    for (node_id at = node; n->kind == NODE_PLACE && n->variable >= OUTER_COUNT && at-- > 1;)
        if (tree->nodes[at].kind == NODE_DECLARE && tree->nodes[at].variable == n->variable)
            return tree->nodes[at].child && is_item_id(tree, tree->nodes[at].child);
    if (n->kind == NODE_CAST)
        return is_item_id(tree, n->child);
    return n->kind == NODE_ID &&
           (n->op <= ID_SLOT || (n->op >= ID_X && n->op <= ID_Z) || n->op == ID_GLOBAL);
}

static void note_operation(const struct site *s, const struct node *n, struct constructs *set)
{
    const node_id right = s->tree->nodes[n->child].next;

    set->has[CONSTRUCT_COMPARED_ID] =
        (is_comparison(n->op) || n->op == DO_NOT) &&
        (is_item_id(s->tree, n->child) || (right && is_item_id(s->tree, right)));
    set->has[CONSTRUCT_MIN_MAX] = n->op == DO_MIN || n->op == DO_MAX;
    /* A remainder that keeps an index or a bound in its range cannot be taken out. */
    set->has[CONSTRUCT_DIVISION] =
        n->op == DO_DIVIDE || (n->op == DO_REMAINDER && s->tree->nodes[right].kind == NODE_BINARY);
    set->has[CONSTRUCT_SHIFT] = n->op == DO_SHIFT_LEFT || n->op == DO_SHIFT_RIGHT;
    set->has[CONSTRUCT_COMPLEMENT] =
        n->op == DO_INVERT || (n->op == DO_XOR && s->tree->nodes[right].kind == NODE_CONSTANT &&
                               s->tree->nodes[right].value == UINT32_MAX);
    set->has[CONSTRUCT_NEGATION] = n->op == DO_NEGATE;
    set->has[CONSTRUCT_PRODUCT] = n->op == DO_MULTIPLY;
}

/* For a compiler, each function that all items must get to is a barrier. */
static void note_meeting(const struct site *s, bool of_sub_group, struct constructs *set)
{
    set->has[CONSTRUCT_SUB_GROUP_FUNCTION] = of_sub_group;
    set->has[CONSTRUCT_BARRIER] = true;
    set->has[CONSTRUCT_BARRIER_IN_LOOP] = s->in_loop;
    set->has[CONSTRUCT_BARRIER_IN_BRANCH] = s->in_branch;
    set->has[CONSTRUCT_GUARDED_BARRIER] = s->in_loop && s->tree->dialect.guarded;
}

/* Not the `break` that ends a case, nor the `return` that ends a function. */
static bool is_early_jump(const struct site *s, const struct node *n)
{
    bool ends = n->kind == NODE_BREAK && s->tree->nodes[s->parent].kind == NODE_CASE;

    FOR_EACH_CHILD(function, s->tree, s->tree->root)
        ends |= tree_child(s->tree, function, 1) == s->parent;
    return n->next || !ends;
}

static void note_kind(const struct site *s, const struct node *n, struct constructs *set)
{
    const enum kind kind = n->kind;

    if (kind == NODE_UNARY || kind == NODE_BINARY)
        note_operation(s, n, set);
    if (kind == NODE_COLLECTIVE)
        note_meeting(s, n->op >= SUB_GROUP_FIRST, set);
    if (kind == NODE_BARRIER || (kind == NODE_ATOMIC && n->value == JOIN_ALL))
        note_meeting(s, kind == NODE_ATOMIC || n->op == BARRIER_SUB_GROUP, set);
    set->has[CONSTRUCT_BUILT_IN + ECHO_REDUCE] = kind == NODE_ATOMIC && n->value == JOIN_ACTIVE;
    if (kind == NODE_BUILT_IN)
        set->has[CONSTRUCT_BUILT_IN + n->op] = true;
    set->has[CONSTRUCT_ID_IN_Y_OR_Z] = kind == NODE_ID && (n->op == ID_Y || n->op == ID_Z);
    set->has[CONSTRUCT_WORK_GROUP_FUNCTION] = kind == NODE_COLLECTIVE && n->op < SUB_GROUP_FIRST;
    set->has[CONSTRUCT_ATOMIC] = kind == NODE_ATOMIC;
    set->has[CONSTRUCT_LOOP] = kind == NODE_LOOP;
    set->has[CONSTRUCT_NESTED_LOOP] = kind == NODE_LOOP && s->in_loop;
    set->has[CONSTRUCT_LOOP_IN_BRANCH] = kind == NODE_LOOP && s->in_branch;
    set->has[CONSTRUCT_JUMP] = kind >= NODE_GOTO && kind <= NODE_RETURN && is_early_jump(s, n);
    set->has[CONSTRUCT_POINTER] |= kind == NODE_ADDRESS;
    set->has[CONSTRUCT_SATURATION] = kind == NODE_CONVERT && n->op == CONVERT_SATURATED;
    set->has[CONSTRUCT_NAMED_ROUNDING] = kind == NODE_CONVERT && n->value;
    set->has[CONSTRUCT_IMAGE_READ] = kind == NODE_PIXEL;
    set->has[CONSTRUCT_IMAGE_WRITE] = kind == NODE_PAINT;
    set->has[CONSTRUCT_STRUCT_COPY] =
        kind == NODE_COPY && s->tree->variables[n->variable].form != FORM_VECTOR;
    set->has[CONSTRUCT_CHOICE] = kind == NODE_CHOICE;
    set->has[CONSTRUCT_CALL] = kind == NODE_CALL;
    set->has[CONSTRUCT_BRANCH] = kind == NODE_IF || kind == NODE_SWITCH;
    set->has[CONSTRUCT_SWITCH] = kind == NODE_SWITCH;
}

static struct constructs constructs_at(const struct site *s)
{
    const struct node *n = &s->tree->nodes[s->node];
    const enum kind above = s->tree->nodes[s->parent].kind;
    struct constructs set = { 0 };

    if (names_variable(n->kind))
        note_variable(s, n->variable, &set);
    note_kind(s, n, &set);
    set.has[CONSTRUCT_COMPARED_ID] |=
        (above == NODE_IF || above == NODE_CHOICE || above == NODE_SWITCH || above == NODE_LOOP) &&
        s->tree->nodes[s->parent].child == s->node && is_item_id(s->tree, s->node);
    if (n->kind >= NODE_CALL)
        return set;
    /* An expression cannot do without its operand, so it has that one's type too. */
    note_typing(s->facts->of[s->node], &set);
    FOR_EACH_CHILD(operand, s->tree, s->node)
        note_typing(s->facts->of[operand], &set);
    return set;
}

/* A function is walked once for each call. */
static void walk(struct site s)
{
    const struct node *n = &s.tree->nodes[s.node];
    const struct constructs here = constructs_at(&s);

    for (enum construct c = 0; c < CONSTRUCT_COUNT; c++)
        s.found->has[c] |= here.has[c];
    if (s.marked)
        s.marked[s.node] |= here.has[s.wanted];
    s.parent = s.node;
    s.in_loop |= n->kind == NODE_LOOP;
    s.in_branch |= n->kind == NODE_IF || n->kind == NODE_SWITCH;
    for (s.node = n->child; s.node; s.node = s.tree->nodes[s.node].next)
        walk(s);
    s.node = n->kind == NODE_CALL ? tree_function(s.tree, n->variable) : 0;
    if (s.node)
        walk(s);
}

struct constructs constructs_of(const struct tree *tree, const struct shape *shape)
{
    struct tree_facts *facts AUTO_FREE = allocate(1, sizeof *facts);
    struct constructs found = { 0 };
    bool *has = found.has;

    tree_check(tree, facts);
    walk((struct site){ tree, facts, tree_kernel(tree), .found = &found });
    has[CONSTRUCT_PLAIN_VARIABLE] =
        has[CONSTRUCT_HELD_VALUE] || (has[CONSTRUCT_LOOP] && !tree->dialect.in_memory);
    has[CONSTRUCT_HELD_VALUE] &= has[CONSTRUCT_BARRIER];
    for (const struct node *n = tree->nodes + 1; n < tree->nodes + tree->node_count; n++)
        has[CONSTRUCT_GLOBAL_ID] |= n->kind == NODE_ID && !tree->dialect.by_groups &&
                                    (n->op == ID_GLOBAL || (n->op == ID_SLOT && shape->dims == 1));
    has[CONSTRUCT_VOLATILE] = tree->dialect.in_memory;
    has[CONSTRUCT_SECOND_UNIT] = tree_has_two_units(tree);
    has[CONSTRUCT_STRUCT_ARGUMENT] = tree_children(tree, tree->nodes[tree_kernel(tree)].child);
    has[CONSTRUCT_ONE_ITEM] = shape->group_items == 1;
    has[CONSTRUCT_COLUMN] = shape->group_items > 1 && shape->local[0] == 1;
    has[CONSTRUCT_PARTIAL_GROUP] = !shape_is_uniform(shape);
    has[CONSTRUCT_LARGE_OFFSET] = shape->offset[0] >= LARGE_OFFSET;
    has[CONSTRUCT_OFFSET] = shape_has_offset(shape);
    has[CONSTRUCT_DIMENSIONS] = shape->dims > 1;
    return found;
}

void mark_construct(const struct tree *tree, const struct tree_facts *facts,
                    enum construct construct, bool *marked)
{
    struct constructs found = { 0 };

    walk((struct site){ tree, facts, tree_kernel(tree), .found = &found, construct, marked });
}

size_t constructs_count(const struct constructs *set)
{
    size_t count = 0;

    for (enum construct c = 0; c < CONSTRUCT_COUNT; c++)
        count += set->has[c];
    return count;
}

bool constructs_are_among(const struct constructs *some, const struct constructs *all)
{
    for (enum construct c = 0; c < CONSTRUCT_COUNT; c++)
        if (some->has[c] && !all->has[c])
            return false;
    return constructs_count(some) > 0;
}

char *constructs_spell(const struct constructs *set)
{
    struct text text = { 0 };

    for (enum construct c = 0; c < CONSTRUCT_COUNT; c++)
        if (set->has[c])
            text_printf(&text, "%s%s", text.length ? "+" : "", name_of_construct(c));
    text_add(&text, text.length ? "" : "none");
    return text_take(&text);
}

bool constructs_parse(const char *text, struct constructs *set)
{
    char *copy AUTO_FREE = copy_string(text), *cursor = strcasecmp(text, "none") == 0 ? NULL : copy;
    bool known = true;

    *set = (struct constructs){ 0 };
    for (const char *name; known && (name = next_field(&cursor, '+'));) {
        enum construct c = 0;

        while (c < CONSTRUCT_COUNT && strcasecmp(name, name_of_construct(c)) != 0)
            c++;
        known = c < CONSTRUCT_COUNT;
        if (known)
            set->has[c] = true;
    }
    return known;
}
