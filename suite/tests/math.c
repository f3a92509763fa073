/* The rows of the family `math`, one for each recipe. */
#include "suite/case/provider.h"
#include "suite/case/source.h"
#include "suite/math/calls.h"
#include "suite/math/kernel.h"
#include "suite/tests/families.h"

/* Tests that are built alike share a program, up to so many kernels. */
#define PROGRAM_KERNELS 12

static struct test *rows;
static size_t row_count;

static const struct recipe *recipe_of(const struct test *test)
{
    return test->parameters;
}

static void math(struct trial *t)
{
    describe_calls(t, recipe_of(t->test), t->shape, NULL, 0);
}

static char *assemble(const char *file, struct string_list kernels)
{
    struct string_list written AUTO_FREE = { 0 };
    struct text text = { 0 };

    for (const struct test *row = rows; row < rows + row_count; row++) {
        const struct recipe *recipe = recipe_of(row);

        if (strcmp(row->kernel, file) != 0 || !list_has(&kernels, recipe->entry) ||
            list_has(&written, recipe->entry))
            continue;
        struct layout layout AUTO_FREE = layout_of(recipe);
        if (!written.count)
            add_math_prologue(&text, recipe->in_any_shape);
        add_math_kernel(&text, recipe, &layout);
        list_add_once(&written, recipe->entry);
    }
    return text_take(&text);
}

static char *source(const struct test *test, const char *file, struct string_list kernels)
{
    (void)test;
    return source_remembered(file, kernels, assemble);
}

static char *show(const struct test *test)
{
    return assemble(test->kernel,
                    (struct string_list){ &(const char *){ recipe_of(test)->entry }, 1 });
}

static struct string_list companions(const struct test *test, struct company company)
{
    struct string_list kernels = { 0 };

    for (const struct test *other = rows; other < rows + row_count; other++)
        if (other->kernel == test->kernel && is_in_company(other, company))
            list_add_once(&kernels, recipe_of(other)->entry);
    return kernels;
}

static const struct provider provider = { .source = source,
                                          .show = show,
                                          .companions = companions };

static uint64_t needs_of(const struct recipe *recipe, enum type type)
{
    return type == F16 && recipe->through_memory ? 0 : type_needs(type);
}

static struct test row_of(const struct recipe *recipe)
{
    return (struct test){
        .name = recipe->name,
        .defines = recipe->options,
        .spec = recipe->spec,
        .body = math,
        .needs = needs_of(recipe, recipe->type) | needs_of(recipe, recipe->to),
        .also_needs = recipe->needs,
        .shapes = recipe->in_any_shape ? SHAPES_UNIFORM : 0,
        .flags = TEST_HARMLESS | TEST_HAS_RELAXED_BOUNDS |
                 (recipe->in_any_shape ? TEST_SMOKE : TEST_OF_ONE_SHAPE) |
                 (recipe->in_default ? 0 : TEST_ONLY_IN_FULL) |
                 (recipe->is_customary ? TEST_LEFT_OPEN : 0),
        .parameters = recipe,
        .provider = &provider,
    };
}

/* The latest program of tests that are built alike. */
struct open_program {
    const struct test *last;
    size_t kernels;
};

/* Unsafe maths leaves nothing to judge of some formulas. Their tests are skipped, so if they broke
 * a shared program, another test would get the blame. */
static bool shares_program(const struct test *test)
{
    return !recipe_of(test)->kinds || !has_unsafe_math(test->defines);
}

static bool are_built_alike(const struct test *a, const struct test *b)
{
    return shares_program(a) && shares_program(b) &&
           recipe_of(a)->in_default == recipe_of(b)->in_default && a->shapes == b->shapes &&
           (a->needs & NEED(FP16)) == (b->needs & NEED(FP16)) &&
           same_string(a->defines, b->defines) && same_string(a->also_needs, b->also_needs);
}

struct family make_math_family(void)
{
    const struct recipe *recipes = all_math_recipes(&row_count);
    struct open_program *programs AUTO_FREE = NULL;
    size_t program_count = 0, files = 0;

    rows = allocate(row_count, sizeof *rows);
    for (size_t i = 0; i < row_count; i++) {
        size_t p = 0;

        rows[i] = row_of(&recipes[i]);
        while (p < program_count && !are_built_alike(programs[p].last, &rows[i]))
            p++;
        if (p == program_count)
            APPEND(programs, program_count, (struct open_program){ 0 });
        const struct test *last = programs[p].last;
        const bool begins = (!last || recipe_of(last)->entry != recipes[i].entry) &&
                            programs[p].kernels++ % PROGRAM_KERNELS == 0;
        rows[i].kernel =
            !last || begins ? format_string("math/calls-%zu.cl", ++files) : last->kernel;
        programs[p].last = &rows[i];
    }
    return (struct family){ .tests = rows, .count = row_count };
}
