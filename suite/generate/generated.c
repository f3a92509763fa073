#include "suite/generate/generated.h"

#include "reference/interpreter.h"
#include "reference/tree_check.h"
#include "suite/base/random.h"
#include "suite/generate/nodes.h"
#include "suite/generate/print.h"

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
    find_buffer(t, outer_names[array])->per_item = array <= OUTER_IN;
    return array == OUTER_IN || array == OUTER_CHOICES ? values : updated(t, outer_names[array]);
}

/* Returns NULL, or why the tree has no certain answer. */
static const char *interpret(struct trial *t, const struct generated *g)
{
    const struct tree *tree = g->tree;
    struct tree_group *groups = trial_memory(t, t->shape.groups, sizeof *groups);
    struct tree_launch launch = { groups, t->shape.groups, t->shape.items, { NULL } };

    FOR_EACH_GROUP(group, t)
        groups[group.index] = (struct tree_group){
            group.first, group.items, { group.size[0], group.size[1], group.size[2] }
        };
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
    if (!g->answer || g->answer->skip || hash_shape(0, &t->shape) != hash_shape(0, &g->shape))
        return ref_interpret(tree, &launch);
    for (size_t i = 0; i < g->answer->buffer_count; i++) {
        const struct buffer *known = &g->answer->buffers[i];
        if (known->want)
            memcpy(t->draft->c->buffers[i].want, known->want, buffer_bytes(known));
    }
    return NULL;
}

static void body(struct trial *t)
{
    const char *problem = interpret(t, t->test->parameters);
    struct test_case *c = t->draft->c;

    if (problem) {
        c->skip = case_keep(c, format_string("the generated kernel is invalid: %s", problem));
        c->skip_cause = CAUSE_INVALID_CASE;
    }
}

static char *show(const struct test *test)
{
    const struct generated *g = test->parameters;
    return copy_string(g->source);
}

static char *source(const struct test *test, const char *file, struct string_list kernels)
{
    (void)file, (void)kernels;
    return show(test);
}

static const struct provider provider = { .source = source, .show = show };

struct generated *generated_make(struct tree *tree, const struct shape *shape)
{
    struct generated *g = allocate(1, sizeof *g);
    struct tree_facts *facts = allocate(1, sizeof *facts);

    *g = (struct generated){ .tree = tree, .shape = *shape, .name = GENERATED_NAME };
    g->source = tree_check(tree, facts) ? copy_string("") : tree_print(tree, shape);
    g->hash = hash_shape(tree_hash(tree), shape);
    snprintf(g->file, sizeof g->file, "%016" PRIx64 ".cl", hash_string(0, g->source));
    bool meets = facts->meets[tree->root];
    g->test = (struct test){ .name = g->name,
                             .kernel = g->file,
                             .entry = GENERATED_ENTRY,
                             .spec = meets ? "OpenCL C 3.0, Synchronization Functions; " SPEC_OF_C
                                           : SPEC_OF_C,
                             .body = body,
                             .needs = tree_needs(tree),
                             .shapes = SHAPES_ALL,
                             .parameters = g,
                             .provider = &provider };
    free(facts);
    return g;
}

void generated_free(struct generated *g)
{
    if (!g)
        return;
    case_free(g->answer);
    free(g->source);
    free(g->tree);
    free(g);
}

struct job generated_job(const struct generated *g, uint64_t seed, enum route route)
{
    return (struct job){
        .test = &g->test, .request = request_for(&g->shape), .seed = seed, .route = route
    };
}

const struct test_case *generated_answer(struct generated *g)
{
    if (!g->answer)
        g->answer = describe(&g->test, &g->shape, 0, NULL, (struct draw_list){ 0 });
    return g->answer;
}
