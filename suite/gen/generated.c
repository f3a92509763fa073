#include "suite/gen/generated.h"

#include "reference/interpreter.h"
#include "reference/tree_check.h"
#include "suite/core/random.h"
#include "suite/gen/nodes.h"
#include "suite/gen/print.h"

#define SPEC_OF_C "C99, Expressions and Statements"

/* An input depends on its variable and its index alone, so it stays as it is while the tree and the
 * shape shrink. A seed of 0 counts from 1. */
static uint32_t starting_value(enum outer array, unsigned seed, size_t index)
{
    uint64_t mixed = hash_number(hash_number(array, seed), index);

    if (array == OUTER_OUT || array == OUTER_SUMS)
        return 0;
    if (!seed)
        return (uint32_t)index + 1;
    return (uint32_t)(array == OUTER_CHOICES || seed % 2 ? mixed % 7 : mixed);
}

static uint32_t *add_array(struct trial *t, const struct tree *tree, enum outer array)
{
    size_t length = global_length(array, t->shape.items, t->shape.groups);
    uint32_t *values = input_copy(t, outer_names[array], U32, length, NULL);

    for (size_t i = 0; i < length; i++)
        values[i] = starting_value(array, tree->variables[array].value, i);
    t->description->buffers[t->description->buffer_count - 1].per_item = array <= OUTER_IN;
    return array == OUTER_IN || array == OUTER_CHOICES ? values : updated(t, outer_names[array]);
}

static const char *interpret(struct trial *t, const struct tree *tree)
{
    struct tree_group *groups = trial_memory(t, t->shape.groups, sizeof *groups);
    struct tree_launch launch = { groups, t->shape.groups, t->shape.items, { NULL } };

    FOR_EACH_GROUP(g, t)
        groups[g.index] =
            (struct tree_group){ g.first, g.items, { g.size[0], g.size[1], g.size[2] } };
    for (enum outer v = 0; v < OUTER_COUNT; v++) {
        if (!tree_has_argument(tree, v))
            continue;
        if (v < OUTER_PASSED)
            launch.globals[v] = add_array(t, tree, v);
        else if (v == OUTER_PASSED)
            local_memory(t, t->shape.group_items * type_size(tree->variables[v].type));
        else
            argument_u32(t, outer_names[v], tree->variables[v].value);
    }
    if (!tree->modern && !shape_is_uniform(&t->shape))
        return "a partial group needs OpenCL C 2.0";
    return ref_interpret(tree, &launch);
}

static void body(struct trial *t)
{
    const char *problem = interpret(t, t->test->outside->data);

    if (problem) {
        size_t size = sizeof INVALID_KERNEL + strlen(problem);
        char *reason = trial_memory(t, size, 1);
        snprintf(reason, size, INVALID_KERNEL "%s", problem);
        skip_case(t, reason);
    }
}

struct generated *generated_make(struct tree *tree, const struct shape *shape)
{
    struct generated *g = allocate(1, sizeof *g);
    struct tree_facts *facts = allocate(1, sizeof *facts);

    *g = (struct generated){ .tree = tree, .shape = *shape, .name = GENERATED_NAME };
    g->outside = (struct outside){
        .source = tree_check(tree, facts) ? copy_string("") : tree_print(tree, shape),
        .recipe = tree_pack(tree),
        .data = tree,
    };
    g->hash = hash_number(hash_string(0, g->outside.recipe), shape->dims);
    for (unsigned d = 0; d < 3; d++)
        g->hash = hash_number(hash_number(hash_number(g->hash, shape->local[d]), shape->global[d]),
                              shape->offset[d]);
    snprintf(g->file, sizeof g->file, "%016" PRIx64 ".cl", hash_string(0, g->outside.source));
    bool meets = facts->meets[tree->root];
    g->test = (struct test){ .name = g->name,
                             .kernel = g->file,
                             .entry = GENERATED_ENTRY,
                             .spec = meets ? "OpenCL C 3.0, Synchronization Functions; " SPEC_OF_C
                                           : SPEC_OF_C,
                             .body = body,
                             .needs = tree_needs(tree),
                             .shapes = SHAPES_ALL,
                             .outside = &g->outside };
    free(facts);
    return g;
}

struct generated *generated_from_recipe(const char *recipe, const struct shape *shape)
{
    return generated_make(tree_unpack(recipe), shape);
}

void generated_free(struct generated *g)
{
    if (!g)
        return;
    free((void *)g->outside.source);
    free((void *)g->outside.recipe);
    free(g->tree);
    free(g);
}

struct job generated_job(const struct generated *g, uint64_t seed)
{
    return (struct job){ .test = &g->test, .request = request_for(&g->shape), .seed = seed };
}

char *generated_problem(const struct generated *g)
{
    struct description *d = describe(&g->test, &g->shape, 0, NULL, (struct draw_list){ 0 });
    char *problem = copy_string(d->skip);

    description_free(d);
    return problem;
}
