/* The rows of `clcheck accuracy`: a sweep of each function at each type and width. */
#include "suite/accuracy/sweep.h"
#include "suite/case/provider.h"
#include "suite/math/kernel.h"
#include "suite/tests/families.h"

static const struct recipe *recipe_of(const struct test *test)
{
    return test->parameters;
}

static void sweep(struct trial *t)
{
    describe_sweep(t, recipe_of(t->test));
}

static char *show(const struct test *test)
{
    struct layout layout AUTO_FREE = layout_of(recipe_of(test));
    struct text text = { 0 };

    add_math_prologue(&text, false);
    add_math_kernel(&text, recipe_of(test), &layout);
    return text_take(&text);
}

static struct shape first_run(const struct test *test)
{
    (void)test;
    return shape_of_runs((struct run_id){ 0, 0 }, 1);
}

static size_t count_parts(const struct test *test, const struct device *device,
                          const char *build_options)
{
    const struct space space = space_of(recipe_of(test), device, build_options);

    return part_count(&space, device);
}

static struct shape part(const struct test *test, const struct device *device,
                         const char *build_options, size_t index, size_t focus)
{
    const struct space space = space_of(recipe_of(test), device, build_options);

    return part_shape(&space, device, index, focus);
}

static bool is_brief(const struct test *test, const struct device *device,
                     const char *build_options)
{
    return space_of(recipe_of(test), device, build_options).screening == ON_DEVICE &&
           is_large_gpu(device);
}

static const struct provider provider = { .show = show,
                                          .only_shape = first_run,
                                          .count_parts = count_parts,
                                          .part = part,
                                          .is_brief = is_brief };

static struct test row_of(const struct math_function *f, enum type type, unsigned width)
{
    const struct recipe recipe = { f, type, .ways = WAYS_LOADED, .width = width, .entry = "call" };
    char *name = format_string(SWEEP_PREFIX "%s/%s%s%.0u", f->name, short_type_name(type),
                               width > 1 ? "x" : "", width > 1 ? width : 0);

    return (struct test){
        .name = name,
        .kernel = name,
        .spec = f->means.discrete ? section_of(f) : "OpenCL C 3.0, OpenCL Numerical Compliance",
        .body = sweep,
        .needs = type_needs(type) | (f->flags & FROM_C12 ? NEED(C12) : 0),
        .shapes = SHAPES_UNIFORM,
        .flags = TEST_ON_REQUEST | TEST_ONLY_IN_FULL | TEST_HARMLESS | TEST_HAS_RELAXED_BOUNDS,
        .parameters = memcpy(allocate(1, sizeof recipe), &recipe, sizeof recipe),
        .provider = &provider
    };
}

struct family make_accuracy_family(void)
{
    struct test *rows = NULL;
    size_t count = 0;

    for (const struct math_function *f = math_functions; f < math_functions + math_function_count;
         f++)
        FOR_EACH_FLOAT(type)
            FOR_EACH_WIDTH(width)
                if (has_overload(f, type, width) && !strchr(f->signature, 'u'))
                    APPEND(rows, count, row_of(f, type, width));
    return (struct family){ .tests = rows, .count = count };
}
