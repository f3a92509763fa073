#include "suite/generate/generated.h"

#include "reference/interpreter/tree_check.h"
#include "suite/base/random.h"
#include "suite/generate/nodes.h"
#include "suite/generate/print.h"
#include "suite/generate/sequences.h"

#define SPEC_OF_C "C99, Expressions and Statements"

static void body(struct trial *t)
{
    const struct generated *g = t->test->parameters;
    const bool is_known = g->outcome && hash_shape(0, &t->shape) == hash_shape(0, &g->shape);
    struct outcome own AUTO(outcome_free) =
        is_known ? (struct outcome){ 0 } : outcome_of(g->tree, &t->shape);
    const struct outcome *outcome = is_known ? g->outcome : &own;
    struct test_case *c = t->draft->c;

    if (outcome->problem) {
        c->skip =
            case_keep(c, format_string("the generated kernel is invalid: %s", outcome->problem));
        c->skip_cause = CAUSE_INVALID_CASE;
        return;
    }
    describe_launch(t, g->tree, outcome);
    if (t->test->needs & NEED(LINKER)) {
        trial_add_unit(t, 0, t->test->kernel);
        trial_set_unit(t, 0, (struct trial_unit){ .options = SECOND_UNIT_OPTION });
    }
}

static char *show(const struct test *test)
{
    return copy_string(generated_program((struct generated *)test->parameters));
}

static const struct provider provider = { .show = show };

static void set_needs(struct generated *g, struct caps needs)
{
    free(g->also_needs);
    g->test.needs = needs.words[0];
    g->test.also_needs = g->also_needs =
        capability_ids(caps_minus(needs, caps_of(g->test.needs)), " ");
}

static const char *spec_of(const struct tree *tree, bool meets)
{
#define WITH_OR_WITHOUT_BARRIERS(others)                                                           \
    {                                                                                              \
        others SPEC_OF_C, "OpenCL C 3.0, Synchronization Functions; " others SPEC_OF_C             \
    }
#define OF_REALS "OpenCL C 3.0, Numerical Compliance; "
#define OF_IMAGES "OpenCL C 3.0, Image Read and Write Functions; "
    static const char *const specs[][2] = { WITH_OR_WITHOUT_BARRIERS(""),
                                            WITH_OR_WITHOUT_BARRIERS(OF_REALS),
                                            WITH_OR_WITHOUT_BARRIERS(OF_IMAGES),
                                            WITH_OR_WITHOUT_BARRIERS(OF_REALS OF_IMAGES) };
    const bool has_images =
        tree_uses(tree, tree->root, OUTER_PICTURE) || tree_uses(tree, tree->root, OUTER_CANVAS);

    return specs[2 * has_images + tree->dialect.reals][meets];
}

struct generated *generated_make(struct tree *tree, const struct shape *shape)
{
    struct generated *g = allocate(1, sizeof *g);
    struct tree_facts *facts AUTO_FREE = allocate(1, sizeof *facts);

    *g = (struct generated){ .tree = tree,
                             .shape = *shape,
                             .batch_size = 1,
                             .name = KERNEL_NAME,
                             .entry = entry_name(0, 1) };
    g->well_formed = !tree_check(tree, facts);
    g->hash = hash_shape(tree_hash(tree), shape);
    g->test = (struct test){ .name = g->name,
                             .kernel = "generated.cl",
                             .entry = g->entry.text,
                             .spec = spec_of(tree, facts->meets[tree->root]),
                             .body = body,
                             .shapes = SHAPES_ALL,
                             .flags = tree->dialect.guarded ? TEST_FROM_C30 : 0,
                             .parameters = g,
                             .provider = &provider };
    set_needs(g, tree_needs(tree));
    return g;
}

struct generated *generated_of_sequence(const struct sequence *s, bool trimmed)
{
    struct generated *g = allocate(1, sizeof *g);

    *g = (struct generated){ .calls = allocate(1, sizeof *g->calls),
                             .trimmed = trimmed,
                             .shape = shape_1d(1, 1),
                             .well_formed = true,
                             .program = sequence_source(s, trimmed),
                             .batch_size = 1,
                             .hash = hash_bytes(s, sizeof *s),
                             .name = SEQUENCE_NAME };
    *g->calls = (struct sequence_test){ *s, g->program };
    g->test = sequence_row(g->calls);
    g->test.name = g->name;
    return g;
}

struct generated *generated_copy(const struct generated *g)
{
    return g->tree ? generated_make(tree_copy(g->tree), &g->shape)
                   : generated_of_sequence(&g->calls->sequence, g->trimmed);
}

void generated_free(struct generated *g)
{
    if (!g)
        return;
    if (g->outcome)
        outcome_free(g->outcome);
    free(g->outcome);
    free(g->also_needs);
    free(g->program);
    free(g->calls);
    free(g->tree);
    free(g);
}

struct job generated_job(const struct generated *g, uint64_t seed, enum route route)
{
    return (struct job){
        .test = &g->test, .request = request_for(&g->shape), .seed = seed, .route = route
    };
}

const char *generated_problem(struct generated *g)
{
    if (!g->tree || !g->well_formed)
        return g->well_formed ? NULL : "it is no valid program";
    if (!g->outcome) {
        g->outcome = allocate(1, sizeof *g->outcome);
        *g->outcome = outcome_of(g->tree, &g->shape);
    }
    return g->outcome->problem;
}

struct constructs generated_constructs(const struct generated *g)
{
    struct constructs all = { 0 };

    if (g->tree)
        return constructs_of(g->tree, &g->shape);
    const struct sequence *s = &g->calls->sequence;
    for (size_t i = 0; i < s->call_count; i++) {
        const struct constructs own = constructs_of_call(s, &s->calls[i]);

        for (enum construct c = 0; c < CONSTRUCT_COUNT; c++)
            all.has[c] |= own.has[c];
    }
    return all;
}

size_t generated_size(const struct generated *g)
{
    return g->tree ? g->tree->node_count : g->calls->sequence.call_count;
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
    return a->tree && b->tree && a->tree->dialect.modern == b->tree->dialect.modern &&
           tree_has_two_units(a->tree) == tree_has_two_units(b->tree);
}

/* A device may count each variable in constant memory as an argument of every kernel. */
bool fit_one_program(struct generated *const *kernels, size_t count, const struct device *device)
{
    size_t tables = 0;
    bool has_argument = false;

    for (size_t i = 0; i < count; i++) {
        const struct tree *tree = kernels[i]->tree;

        if (!can_share_program(kernels[0], kernels[i]))
            return false;
        has_argument |= tree->variables[OUTER_CHOICES].space == SPACE_CONSTANT;
        for (unsigned v = 0; v < tree->variable_count; v++)
            if (is_table(tree, v) && tree->variables[v].space == SPACE_CONSTANT)
                tables += tree_has_two_units(tree) ? 2 : 1;
    }
    return tables + has_argument <= device->constant_arguments;
}

static void enter(struct generated *g, const char *program, size_t batch_size,
                  struct spelling entry, struct caps needs)
{
    free(g->program);
    g->program = copy_string(program);
    g->batch_size = batch_size;
    g->entry = entry;
    set_needs(g, needs);
}

/* An offline compiler is told of what any of them needs. */
void generated_join(struct generated *const *kernels, size_t count)
{
    if (!count || !kernels[0]->tree)
        return;
    struct printable *all AUTO_FREE = allocate(count, sizeof *all);
    struct caps needs = { 0 };

    for (size_t i = 0; i < count; i++) {
        all[i] = (struct printable){ kernels[i]->tree, &kernels[i]->shape };
        needs = caps_or(needs, tree_needs(kernels[i]->tree));
    }
    char *program AUTO_FREE = print_program(all, count);
    for (size_t i = 0; i < count; i++)
        enter(kernels[i], program, count, entry_name(i, count), needs);
}

void generated_follow(struct generated *g, struct generated *other)
{
    enter(g, generated_program(other), other->batch_size, other->entry, test_needs(&other->test));
}
