#include "suite/reduce/tree.h"

#include "suite/base/random.h"
#include "suite/generate/nodes.h"
#include "suite/reduce/shapes.h"
#include "suite/reduce/tree_edits.h"

#define FEW_CANDIDATES 6

/* Where the edits of one kind have got to. */
struct cursor {
    node_id node;
    unsigned variant;
    uint64_t key; /* if not 0, it stands for this edit of this statement in any kernel */
};

struct reducer {
    struct generated *best;
    judge_function *judge;
    void *data;
    uint64_t *tried;
    size_t tried_count;
    bool stopped;
    size_t least_group; /* in items, of the shapes that are tried */

    struct generated *waiting[MOST_CANDIDATES];
    struct cursor made_at[MOST_CANDIDATES];
    size_t waiting_count;
};

static bool is_new(const struct reducer *r, uint64_t hash)
{
    for (size_t i = 0; i < r->tried_count; i++)
        if (r->tried[i] == hash)
            return false;
    for (size_t i = 0; i < r->waiting_count; i++)
        if (r->waiting[i]->hash == hash)
            return false;
    return true;
}

static bool is_only_for_one_item(const struct generated *g)
{
    struct generated *wider =
        g->shape.group_items == 1 ? without_construct(g, CONSTRUCT_ONE_ITEM) : NULL;

    generated_free(wider);
    return g->shape.group_items == 1 && !wider;
}

/* Takes the candidate, which may be NULL. A kernel stays valid for larger groups, so that it can be
 * seen whether its failure needs a group of one. */
static void propose(struct reducer *r, struct generated *candidate, struct cursor at)
{
    if (candidate && !r->stopped && is_new(r, candidate->hash) && !generated_problem(candidate) &&
        (!is_only_for_one_item(candidate) || is_only_for_one_item(r->best))) {
        r->made_at[r->waiting_count] = at;
        r->waiting[r->waiting_count++] = candidate;
    } else {
        generated_free(candidate);
    }
}

/* Returns whether one of those that wait was kept, and then sets `at` to where it was made. */
static bool decide(struct reducer *r, struct cursor *at)
{
    const size_t count = r->waiting_count;
    const struct judgement verdict =
        count ? r->judge(r->data, r->waiting, count) : (struct judgement){ 0 };

    for (size_t i = 0; i < count; i++) {
        if (i <= verdict.first)
            APPEND(r->tried, r->tried_count, r->waiting[i]->hash);
        if (i < verdict.first && r->made_at[i].key)
            APPEND(r->tried, r->tried_count, r->made_at[i].key);
        generated_free(i == verdict.first ? r->best : r->waiting[i]);
        if (i == verdict.first) {
            r->best = r->waiting[i];
            *at = r->made_at[i];
        }
    }
    r->waiting_count = 0;
    r->stopped |= verdict.stop;
    return verdict.first < count;
}

static bool attempt_shape(void *data, const struct shape *shape)
{
    struct reducer *r = data;
    struct cursor nowhere = { 0 };

    if (shape->group_items >= r->least_group)
        propose(r, generated_make(tree_copy(r->best->tree), shape), nowhere);
    return decide(r, &nowhere);
}

/* A group of very few items is a special case in some compilers, so it comes last. */
static bool reduce_shape(struct reducer *r, bool to_the_least)
{
    r->least_group = to_the_least ? 1 : MIN(r->best->shape.group_items, 4);
    return shrink_shape(r->best->shape, COARSE_STEPS, attempt_shape, r);
}

/* Each construct goes at one stroke. */
static bool remove_constructs(struct reducer *r)
{
    struct constructs has = constructs_of(r->best->tree, &r->best->shape);
    bool smaller = false;

    for (struct cursor at = { 0 }; !r->stopped && at.variant < CONSTRUCT_COUNT; at.variant++) {
        struct generated *candidate =
            has.has[at.variant] ? without_construct(r->best, at.variant) : NULL;

        if (candidate && tree_cost(candidate->tree) < tree_cost(r->best->tree))
            propose(r, candidate, at);
        else
            generated_free(candidate);
        if ((r->waiting_count == FEW_CANDIDATES || at.variant == CONSTRUCT_COUNT - 1) &&
            decide(r, &at)) {
            has = constructs_of(r->best->tree, &r->best->shape);
            smaller = true;
        }
    }
    return smaller;
}

/* An expression that was needed is not tried again while its statement stays as it is. */
static uint64_t key_of_expression(const struct tree *tree, struct cursor at)
{
    node_id first = at.node;

    while (tree->nodes[first].kind < NODE_BLOCK)
        first--;
    uint64_t key = hash_number(hash_number(tree->nodes[first].kind, at.node - first), at.variant);
    for (const struct node *n = &tree->nodes[first + 1];
         n < tree->nodes + tree->node_count && n->kind < NODE_BLOCK; n++)
        key = hash_number(hash_number(hash_number(key, n->kind << 8 | n->op), n->value),
                          MIN(n->variable, OUTER_COUNT));
    return key;
}

/* Proposes the edit at the cursor, and moves that on. */
static void propose_edit(struct reducer *r, edit_function *edit, struct cursor *at)
{
    struct tree *edited AUTO_FREE = tree_copy(r->best->tree);

    at->key = edit == simplify_expression ? key_of_expression(edited, *at) : 0;
    if (at->key && !is_new(r, at->key)) {
        at->variant++;
    } else if (edit(edited, at->node, at->variant)) {
        sweep(edited);
        struct tree *tree = tree_compact(edited);
        if (tree_cost(tree) < tree_cost(r->best->tree))
            propose(r, generated_make(tree, &r->best->shape), *at);
        else
            free(tree);
        at->variant++;
    } else {
        *at = (struct cursor){ .node = at->node + 1 };
    }
}

/* Nodes are numbered in the order of the source, so an edit leaves those before it in place. The
 * candidates after one that is kept are wasted, so there are only many at once where few are kept.
 */
static bool apply_everywhere(struct reducer *r, edit_function *edit)
{
    size_t at_once = FEW_CANDIDATES;
    bool smaller = false;

    for (struct cursor at = { .node = 1 }; !r->stopped && at.node < r->best->tree->node_count;) {
        while (r->waiting_count < at_once && at.node < r->best->tree->node_count)
            propose_edit(r, edit, &at);
        const bool kept = decide(r, &at);
        smaller |= kept;
        at_once = kept ? FEW_CANDIDATES : MOST_CANDIDATES;
        /* Runs of statements that were needed are not tried again until the next round. */
        if (kept && edit != drop_statements)
            at.variant = 0;
    }
    return smaller;
}

struct generated *reduce_tree(const struct generated *failing, judge_function *judge, void *data,
                              bool *finished)
{
    static edit_function *const coarse[] = { drop_statements, unwrap_statement, assign_condition,
                                             inline_call },
                                *const fine[] = { simplify_statement, simplify_dialect,
                                                  simplify_spelling,  simplify_expression,
                                                  simplify_variable,  replace_variable,
                                                  drop_parameter };
    struct reducer r = { .best = generated_copy(failing), .judge = judge, .data = data };

    reduce_shape(&r, false);
    remove_constructs(&r);
    for (bool smaller = true; smaller && !r.stopped;) {
        smaller = false;
        for (size_t i = 0; i < COUNT(coarse); i++)
            smaller |= apply_everywhere(&r, coarse[i]);
        if (smaller && r.best->tree->node_count > 150)
            continue;
        smaller |= remove_constructs(&r);
        for (size_t i = 0; i < COUNT(fine); i++)
            smaller |= apply_everywhere(&r, fine[i]);
        smaller |= reduce_shape(&r, !smaller);
    }
    free(r.tried);
    *finished = !r.stopped;
    return r.best;
}

static uint64_t hash_outline(uint64_t hash, const struct tree *tree, node_id node)
{
    const struct node *n = &tree->nodes[node];
    bool counts = n->kind >= NODE_BARRIER || n->kind == NODE_CALL || n->kind == NODE_COLLECTIVE;

    if (counts)
        hash = hash_number(hash_number(hash, n->kind), n->kind == NODE_COLLECTIVE ? n->op : 0);
    FOR_EACH_CHILD(child, tree, node)
        hash = hash_outline(hash, tree, child);
    return counts ? hash_number(hash, MOST_NODES) : hash;
}

uint64_t tree_outline(const struct tree *tree)
{
    uint64_t used = 0;

    for (const struct node *n = tree->nodes + 1; n < tree->nodes + tree->node_count; n++) {
        used |= n->kind == NODE_UNARY || n->kind == NODE_BINARY ? UINT64_C(1) << n->op : 0;
        used |= n->kind == NODE_ID ? UINT64_C(1) << (32 + n->op) : 0;
    }
    return hash_outline(used, tree, tree->root);
}
