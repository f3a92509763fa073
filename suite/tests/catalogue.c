#include "suite/tests/catalogue.h"

#include "suite/case/describe.h"
#include "suite/case/source.h"
#include "suite/tests/families.h"

#include <pthread.h>

static struct family litmus_family, math_family, accuracy_family, image_family, builtin_family;

static const struct family *const families[] = {
    &scan_family,        &count_family,    &decode_family,  &lock_family,       &generic_family,
    &barrier_family,     &atomic_family,   &atomic_floats,  &atomic_algorithms, &group_family,
    &subgroup_family,    &litmus_family,   &query_family,   &launch_arguments,  &launch_structs,
    &launch_grids,       &launch_memory,   &launch_buffers, &launch_printf,     &launch_integers,
    &launch_conversions, &launch_reals,    &program_family, &program_routes,    &order_family,
    &order_svm,          &order_forms,     &order_pipes,    &order_updates,     &spirv_family,
    &math_family,        &accuracy_family, &image_uses,     &image_family,      &builtin_family,
};

static struct catalogue catalogue = { .has_smoke = true };
/* The few whose kernels are files. Every case of them looks among them for its companions. */
static const struct test **embedded_rows;
static size_t embedded_count;

static struct test sample_of(const struct sample *sample)
{
    for (size_t f = 0; f < COUNT(families); f++) {
        const struct test *original = row_named(families[f]->tests, families[f]->count, sample->of);
        if (!original)
            continue;
        struct test copy = *original;
        copy.name = sample->name;
        copy.own_route = sample->route;
        copy.sizes = sample->keeps_sizes ? copy.sizes : 1;
        copy.flags &= ~(unsigned)TEST_SMOKE;
        copy.flags |= sample->in_default ? 0 : TEST_ONLY_IN_FULL;
        return copy;
    }
    fatal("%s is a sample of %s, which is not there", sample->name, sample->of);
}

static void mark_kept_programs(struct test *tests, size_t count)
{
    const struct test *marked = NULL;

    for (const struct test *late = tests; late < tests + count; late++) {
        if (!(late->flags & TEST_CONTENDED) || (late->flags & TEST_ONLY_IN_FULL) ||
            (marked && share_program(marked, late)))
            continue;
        marked = late;
        for (struct test *test = tests; test < tests + count; test++)
            if (!(test->flags & TEST_CONTENDED) && share_program(test, late))
                test->flags |= TEST_KEEPS_PROGRAM;
    }
}

static bool is_about_calls(const struct test *test)
{
    return starts_with(test->name, "launch/") || starts_with(test->name, "program/") ||
           starts_with(test->name, "order/") || starts_with(test->name, "image/");
}

static struct test with_profile(const struct family *family, struct test test)
{
    for (const char *const *pattern = family->only_in_full; pattern && *pattern; pattern++)
        test.flags |= pattern_matches(*pattern, test.name) ? TEST_ONLY_IN_FULL : 0;
    return test;
}

static void gather(void)
{
    struct test *tests = NULL;

    litmus_family = make_litmus_family();
    math_family = make_math_family();
    accuracy_family = make_accuracy_family();
    image_family = make_image_family();
    builtin_family = make_builtin_family();
    for (size_t f = 0; f < COUNT(families); f++) {
        for (size_t i = 0; i < families[f]->count; i++)
            APPEND(tests, catalogue.count, with_profile(families[f], families[f]->tests[i]));
        for (size_t i = 0; i < families[f]->sample_count; i++)
            APPEND(tests, catalogue.count, sample_of(&families[f]->samples[i]));
    }
    for (struct test *test = tests; test < tests + catalogue.count; test++) {
        test->provider = test->provider ? test->provider : &embedded_provider;
        test->flags |= test->flags & (TEST_WAITS | TEST_MAY_BLOCK | TEST_FROM_C30)
                           ? 0
                           : TEST_TRIES_BEYOND_LIMIT;
        test->flags |= is_about_calls(test) ? TEST_VARIES_CALLS : 0;
        if (test->provider == &embedded_provider)
            APPEND(embedded_rows, embedded_count, test);
    }
    mark_kept_programs(tests, catalogue.count);
    catalogue.tests = tests;
    catalogue_index(&catalogue);
}

const struct catalogue *built_in_catalogue(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, gather);
    return &catalogue;
}

static char *assemble(const char *file, struct string_list kernels)
{
    char *path = format_string("kernels/%s", file), *whole = source_assemble(path);
    char *part =
        kernels.count ? source_only(whole, kernels.strings, kernels.count) : copy_string(whole);

    free(whole);
    free(path);
    return part;
}

char *built_in_source(const struct test *test, const char *file, struct string_list kernels)
{
    (void)test;
    return source_remembered(file, kernels, assemble);
}

char *built_in_show(const struct test *test)
{
    const struct user_input user = { 0 };
    struct shape shape = shape_1d(MAX(test->min_items, 1), MAX(test->min_items, 1));
    struct test_case *c = describe(test, &shape, 0, &user, (struct draw_list){ 0 });
    struct string_list kernels = { 0 };

    add_launched_kernels(c, 0, &kernels);
    char *text = built_in_source(test, test->kernel, kernels);
    free(kernels.strings);
    case_free(c);
    return text;
}

char *built_in_checker(const struct test *test, const char *file)
{
    (void)test;
    return format_string("#include \"%s\"\n", file);
}

static struct string_list companions(const struct test *test, struct company company)
{
    struct string_list kernels = { 0 };

    built_in_catalogue();
    for (size_t i = 0; i < embedded_count; i++)
        add_companion(test, embedded_rows[i], company, &kernels);
    return kernels;
}

const struct provider embedded_provider = { .source = built_in_source,
                                            .show = built_in_show,
                                            .checker_source = built_in_checker,
                                            .companions = companions };
