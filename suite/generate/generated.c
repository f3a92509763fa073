#include "suite/generate/generated.h"

#include "reference/interpreter/interpreter.h"
#include "reference/interpreter/tree_check.h"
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

/* Each member is aligned to its size, and the whole to the largest. */
static void add_struct(struct trial *t, const struct variable *v)
{
    uint8_t *bytes = trial_memory(t, variable_cells(v), sizeof(uint64_t));
    size_t end = 0, alignment = 1;

    for (unsigned cell = 0; cell < variable_cells(v); cell++) {
        const enum type type = cell_type(v, cell);
        const size_t size = type_size(type), index = (end + size - 1) / size;

        value_store(type, bytes, index,
                    value_from_integer(type, value_signed(I64, given_value(v, cell))));
        end = (index + 1) * size;
        alignment = MAX(alignment, size);
    }
    argument(t, "given", U8, (end + alignment - 1) / alignment * alignment, bytes);
}

/* Returns NULL, or why the tree has no certain answer. */
static const char *interpret(struct trial *t, const struct generated *g)
{
    const struct tree *tree = g->tree;
    struct tree_group *groups = trial_memory(t, t->shape.groups, sizeof *groups);
    struct tree_launch launch = {
        groups, t->shape.groups, t->shape.items, t->shape.offset[0], t->shape.global[0], { NULL }
    };

    FOR_EACH_GROUP(group, t)
        groups[group.index] = (struct tree_group){ group.first,
                                                   group.items,
                                                   { group.size[0], group.size[1], group.size[2] },
                                                   group.id[0] * t->shape.local[0] };
    FOR_EACH_CHILD(parameter, tree, tree->nodes[tree_kernel(tree)].child)
        add_struct(t, &tree->variables[tree->nodes[parameter].variable]);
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
    if (!tree->dialect.modern && !shape_is_uniform(&t->shape))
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

    if (t->test->needs & NEED(LINKER)) {
        trial_add_unit(t, 0, t->test->kernel);
        trial_set_unit(t, 0, (struct trial_unit){ .options = SECOND_UNIT_OPTION });
    }
    if (problem) {
        c->skip = case_keep(c, format_string("the generated kernel is invalid: %s", problem));
        c->skip_cause = CAUSE_INVALID_CASE;
    }
}

static char *show(const struct test *test)
{
    return copy_string(generated_program((struct generated *)test->parameters));
}

static const struct provider provider = { .show = show };

struct generated *generated_make(struct tree *tree, const struct shape *shape)
{
    struct generated *g = allocate(1, sizeof *g);
    struct tree_facts *facts AUTO_FREE = allocate(1, sizeof *facts);

    *g = (struct generated){ .tree = tree,
                             .shape = *shape,
                             .batch_size = 1,
                             .name = GENERATED_NAME,
                             .entry = entry_name(0, 1) };
    g->well_formed = !tree_check(tree, facts);
    g->hash = hash_shape(tree_hash(tree), shape);
    bool meets = facts->meets[tree->root];
    g->test = (struct test){ .name = g->name,
                             .kernel = "generated.cl",
                             .entry = g->entry.text,
                             .spec = meets ? "OpenCL C 3.0, Synchronization Functions; " SPEC_OF_C
                                           : SPEC_OF_C,
                             .body = body,
                             .needs = tree_needs(tree),
                             .shapes = SHAPES_ALL,
                             .flags = tree->dialect.guarded ? TEST_FROM_C30 : 0,
                             .parameters = g,
                             .provider = &provider };
    return g;
}

struct generated *generated_copy(const struct generated *g)
{
    return generated_make(tree_copy(g->tree), &g->shape);
}

void generated_free(struct generated *g)
{
    if (!g)
        return;
    case_free(g->answer);
    free(g->program);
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

bool generated_is_valid(struct generated *g)
{
    return g->well_formed && !generated_answer(g)->skip;
}

const char *generated_program(struct generated *g)
{
    if (!g->program)
        g->program = g->well_formed ? print_program(&(struct printable){ g->tree, &g->shape }, 1)
                                    : copy_string("");
    return g->program;
}

bool can_share_program(const struct generated *a, const struct generated *b)
{
    return a->tree->dialect.modern == b->tree->dialect.modern &&
           tree_has_two_units(a->tree) == tree_has_two_units(b->tree);
}

/* A device may count each variable in constant memory as an argument of every kernel. */
bool fit_one_program(struct generated *const *kernels, size_t count, const struct device *device)
{
    size_t tables = 0;
    bool alike = true, has_argument = false;

    for (size_t i = 0; i < count; i++) {
        const struct tree *tree = kernels[i]->tree;

        alike &= can_share_program(kernels[0], kernels[i]);
        has_argument |= tree->variables[OUTER_CHOICES].space == SPACE_CONSTANT;
        for (unsigned v = 0; v < tree->variable_count; v++)
            if (is_table(tree, v) && tree->variables[v].space == SPACE_CONSTANT)
                tables += tree_has_two_units(tree) ? 2 : 1;
    }
    return alike && tables + has_argument <= device->constant_arguments;
}

static void enter(struct generated *g, const char *program, size_t batch_size,
                  struct spelling entry, uint64_t needs)
{
    free(g->program);
    g->program = copy_string(program);
    g->batch_size = batch_size;
    g->entry = entry;
    g->test.needs = needs;
}

/* An offline compiler is told of what any of them needs. */
void generated_join(struct generated *const *kernels, size_t count)
{
    struct printable *all AUTO_FREE = allocate(count, sizeof *all);
    uint64_t needs = 0;

    for (size_t i = 0; i < count; i++) {
        all[i] = (struct printable){ kernels[i]->tree, &kernels[i]->shape };
        needs |= tree_needs(kernels[i]->tree);
    }
    char *program AUTO_FREE = print_program(all, count);
    for (size_t i = 0; i < count; i++)
        enter(kernels[i], program, count, entry_name(i, count), needs);
}

void generated_follow(struct generated *g, struct generated *other)
{
    enter(g, generated_program(other), other->batch_size, other->entry, other->test.needs);
}
