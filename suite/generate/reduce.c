#include "suite/generate/reduce.h"

#include "suite/base/random.h"
#include "suite/generate/edits.h"
#include "suite/generate/nodes.h"

struct reducer {
    struct generated *best;
    fails_function *fails;
    void *data;
    uint64_t *tried;
    size_t tried_count;
    bool stopped;
};

static bool is_new(struct reducer *r, uint64_t hash)
{
    for (size_t i = 0; i < r->tried_count; i++)
        if (r->tried[i] == hash)
            return false;
    APPEND(r->tried, r->tried_count, hash);
    return true;
}

/* Takes the tree. */
static bool attempt(struct reducer *r, struct tree *tree, const struct shape *shape)
{
    struct generated *candidate = generated_make(tree, shape);
    bool worthwhile = !r->stopped && *candidate->source && is_new(r, candidate->hash) &&
                      !generated_answer(candidate)->skip;
    enum answer answer = worthwhile ? r->fails(r->data, candidate) : ANSWER_NO;
    r->stopped |= answer == ANSWER_STOP;
    generated_free(answer == ANSWER_YES ? r->best : candidate);
    if (answer == ANSWER_YES)
        r->best = candidate;
    return answer == ANSWER_YES;
}

static bool attempt_shape(struct reducer *r, size_t local, size_t groups)
{
    const struct shape *was = &r->best->shape, shape = shape_1d(local, local * groups);
    bool awkward = was->dims > 1 || shape_has_offset(was) || !shape_is_uniform(was);

    return (awkward || shape.items < was->items) && attempt(r, tree_compact(r->best->tree), &shape);
}

/* For a failure that needs its dimensions or its offset: one group, and less of it. */
static bool reduce_dimensions(struct reducer *r)
{
    bool smaller = false;

    for (unsigned d = 0; d < r->best->shape.dims; d++) {
        const size_t sizes[] = { r->best->shape.local[d], 1, 2, 3 };

        for (size_t i = 0; i < COUNT(sizes); i++) {
            struct shape shape = r->best->shape;

            shape.global[d] = shape.local[d] = sizes[i];
            shape_complete(&shape);
            smaller |= shape.items < r->best->shape.items &&
                       attempt(r, tree_compact(r->best->tree), &shape);
        }
    }
    return smaller;
}

/* A group of one or two items is a special case in some compilers, so it comes last. */
static bool reduce_shape(struct reducer *r, bool to_the_least)
{
    static const size_t sizes[] = { 1, 2, 3, 4, 8, 16, 32 };
    const struct shape was = r->best->shape;
    bool smaller = attempt_shape(r, was.group_items, 1) || attempt_shape(r, was.group_items, 2) ||
                   attempt_shape(r, was.group_items, was.groups);

    for (size_t i = to_the_least ? 0 : 3; i < COUNT(sizes) && sizes[i] < was.group_items; i++)
        if (attempt_shape(r, sizes[i], r->best->shape.groups))
            return true;
    return smaller || ((was.dims > 1 || shape_has_offset(&was)) && reduce_dimensions(r));
}

/* Nodes are numbered in the order of the source, so an edit leaves those before it in place. */
static bool apply_everywhere(struct reducer *r, edit_function *edit)
{
    struct tree *edited = allocate(1, sizeof *edited);
    bool smaller = false;

    for (node_id node = 1; node < r->best->tree->node_count; node++) {
        for (unsigned variant = 0; !r->stopped && node < r->best->tree->node_count;) {
            *edited = *r->best->tree;
            if (!edit(edited, node, variant))
                break;
            sweep(edited);
            struct tree *tree = tree_compact(edited);
            bool cheaper = tree_cost(tree) < tree_cost(r->best->tree);
            if (!cheaper)
                free(tree);
            bool kept = cheaper && attempt(r, tree, &r->best->shape);
            smaller |= kept;
            /* Runs of statements that were needed are not tried again until the next round. */
            variant = !kept ? variant + 1 : edit == drop_statements ? variant : 0;
        }
    }
    free(edited);
    return smaller;
}

struct generated *reduce(const struct generated *failing, fails_function *fails, void *data,
                         bool *finished)
{
    static edit_function *const coarse[] = { drop_statements, unwrap_statement, inline_call },
                                *const fine[] = { simplify_spelling, simplify_expression,
                                                  simplify_variable, replace_variable,
                                                  drop_parameter };
    struct reducer r = { .best = generated_make(tree_compact(failing->tree), &failing->shape),
                         .fails = fails,
                         .data = data };

    reduce_shape(&r, false);
    for (bool smaller = true; smaller && !r.stopped;) {
        smaller = false;
        for (size_t i = 0; i < COUNT(coarse); i++)
            smaller |= apply_everywhere(&r, coarse[i]);
        if (smaller && r.best->tree->node_count > 150)
            continue;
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
    uint64_t forms = 0;

    for (unsigned v = OUTER_COUNT; v < tree->variable_count; v++)
        forms |= 1U << tree->variables[v].form;
    return hash_outline(forms | 1U << FORM_SCALAR, tree, tree->root);
}
