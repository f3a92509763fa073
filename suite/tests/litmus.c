/* The rows of the generated litmus tests. `full` has them all, and `default` those named here. */
#include "suite/case/describe.h"
#include "suite/case/provider.h"
#include "suite/case/source.h"
#include "suite/litmus/harness.h"
#include "suite/litmus/kernel.h"
#include "suite/litmus/parse.h"
#include "suite/litmus/recipes.h"
#include "suite/tests/catalogue.h"
#include "suite/tests/families.h"

/* Tests of one place are built together, up to so many. */
#define PROGRAM_KERNELS 24

#define EVERY_SIZE .sizes = EVERY_CLASS, .flags = TEST_SMOKE
#define EIGHT_OR_MORE .sizes = 1, .min_items = 8
#define ANY_SIZE .sizes = 1
#define ONE_CASE .flags = TEST_OF_ONE_SHAPE

static const struct test in_default[] = {
    { "litmus/read-coherence/relaxed/local", EVERY_SIZE },
    { "litmus/write-coherence/relaxed/local", EIGHT_OR_MORE },
    { "litmus/message-passing/acq-rel/local", EIGHT_OR_MORE },
    { "litmus/plain-message/acq-rel/local", EIGHT_OR_MORE },
    { "litmus/load-buffering/acq-rel/local", EIGHT_OR_MORE },
    { "litmus/plain-message/acq-rel-fence/local", EIGHT_OR_MORE },

    { "litmus/read-coherence/relaxed/work-group", EIGHT_OR_MORE },
    { "litmus/write-coherence/relaxed/work-group", EIGHT_OR_MORE },
    { "litmus/message-passing/relaxed/work-group", EIGHT_OR_MORE },
    { "litmus/plain-message/acq-rel/work-group", EIGHT_OR_MORE },
    { "litmus/load-buffering/acq-rel/work-group", EIGHT_OR_MORE },
    { "litmus/message-passing/acq-rel-fence/work-group", EIGHT_OR_MORE },
    { "litmus/load-buffering/acq-rel-fence/work-group", EIGHT_OR_MORE },
    { "litmus/store-buffering/seq-cst/work-group", ONE_CASE },
    { "litmus/plain-message/barrier/work-group", ONE_CASE },

    { "litmus/read-coherence/relaxed/device", ANY_SIZE },
    { "litmus/write-coherence/relaxed/device", ANY_SIZE },
    { "litmus/lost-update/relaxed/device", ONE_CASE },
    { "litmus/message-passing/relaxed/device", ANY_SIZE },
    { "litmus/store-buffering/relaxed/device", ANY_SIZE },
    { "litmus/load-buffering/relaxed/device", ONE_CASE },
    { "litmus/message-passing/acq-rel/device", ANY_SIZE },
    { "litmus/plain-message/acq-rel/device", ANY_SIZE },
    { "litmus/load-buffering/acq-rel/device", ANY_SIZE },
    { "litmus/rf-co/acq-rel/device", ONE_CASE },
    { "litmus/wrc/acq-rel/device", ONE_CASE },
    { "litmus/release-sequence/acq-rel/device", ONE_CASE },
    { "litmus/message-passing/acq-rel-fence/device", ANY_SIZE },
    { "litmus/plain-message/acq-rel-fence/device", ANY_SIZE },
    { "litmus/load-buffering/acq-rel-fence/device", ANY_SIZE },
    { "litmus/isa2/acq-rel-fence/device", ONE_CASE },
    { "litmus/message-passing/release-fence/device", ONE_CASE },
    { "litmus/message-passing/acquire-fence/device", ONE_CASE },
    { "litmus/message-passing/acq-rel-rmw/device", ONE_CASE },
    { "litmus/plain-message/acq-rel-cas/device", ONE_CASE },
    { "litmus/plain-message/acq-rel-failed-cas/device", ONE_CASE },
    { "litmus/message-passing/seq-cst/device", ANY_SIZE },
    { "litmus/store-buffering/seq-cst/device", ANY_SIZE },
    { "litmus/load-buffering/seq-cst/device", ANY_SIZE },
    { "litmus/co-co/seq-cst/device", ONE_CASE },
    { "litmus/iriw/seq-cst/device", ONE_CASE },
    { "litmus/store-buffering/seq-cst-fence/device", ANY_SIZE },
    { "litmus/co-fr/seq-cst-fence/device", ONE_CASE },
    { "litmus/store-buffering/seq-cst-mixed/device", ONE_CASE },
    { "litmus/store-buffering/seq-cst-rmw/device", ONE_CASE },
    { "litmus/store-buffering/seq-cst-default/device", ONE_CASE },

    { "litmus/message-passing/seq-cst/all-devices", ANY_SIZE },
    { "litmus/store-buffering/seq-cst/all-devices", ANY_SIZE },
    { "litmus/message-passing/acq-rel-fence/sub-group", ONE_CASE },
    { "litmus/plain-message/acq-rel-fence/both-spaces", ONE_CASE },
    { "litmus/isa2/acq-rel/two-scopes", ONE_CASE },
    { "litmus/plain-isa2/barrier/two-scopes", ONE_CASE },
    { "litmus/message-passing/acq-rel/unequal-scopes", ONE_CASE },
    { "litmus/message-passing/acq-rel/host-first", ONE_CASE },
    { "litmus/store-buffering/seq-cst/host-first", ONE_CASE },
};

static struct test *rows;
static size_t row_count;

static const struct recipe *recipe_of(const struct test *test)
{
    return test->parameters;
}

static void litmus(struct trial *t)
{
    const struct recipe *recipe = recipe_of(t->test);

    describe_litmus(t, case_keep(t->draft->c, recipe_text(recipe)), recipe->entry, false);
}

static char *assemble(const char *file, struct string_list kernels)
{
    struct litmus_kernels all = { 0 };

    for (const struct test *row = rows; row < rows + row_count; row++) {
        if (strcmp(row->kernel, file) != 0 || !list_has(&kernels, recipe_of(row)->entry))
            continue;
        char *text = recipe_text(recipe_of(row));
        struct litmus *p = litmus_from_text(row->name, text);

        add_litmus_kernel(&all, p, recipe_of(row)->entry);
        free(p);
        free(text);
    }
    return finish_litmus_kernels(&all, kernels, false);
}

static char *source(const struct test *test, const char *file, struct string_list kernels)
{
    (void)test;
    return source_remembered(file, kernels, assemble);
}

static char *show(const struct test *test)
{
    struct string_list kernels = litmus_entries(recipe_of(test)->entry);
    char *text = recipe_text(recipe_of(test)), *program = assemble(test->kernel, kernels);
    char *both = format_string("/*\n%s*/\n%s", text, program);

    free(program);
    free(text);
    free(kernels.strings);
    return both;
}

static struct string_list companions(const struct test *test, struct company company)
{
    struct string_list kernels = { 0 };

    list_add_once(&kernels, "prepare");
    list_add_once(&kernels, "gather");
    for (const struct test *other = rows; other < rows + row_count; other++)
        if (share_program(test, other) && is_in_company(other, company))
            list_add_once(&kernels, recipe_of(other)->entry);
    return kernels;
}

static const struct provider provider = {
    .source = source, .show = show, .checker_source = built_in_checker, .companions = companions
};

static struct test row_of(const struct recipe *recipe)
{
    const struct test *named = row_named(in_default, COUNT(in_default), recipe->name);
    struct test row =
        named ? *named : (struct test){ .flags = TEST_OF_ONE_SHAPE | TEST_ONLY_IN_FULL };

    row.name = recipe->name;
    row.spec = SPEC_ORDERING;
    row.body = litmus;
    row.needs = recipe->needs;
    row.shapes = recipe->in_sub_group ? 0 : SHAPES_UNIFORM;
    row.flags |= recipe->spans_groups ? TEST_CONTENDED : 0;
    row.parameters = recipe;
    row.provider = &provider;
    return row;
}

struct family make_litmus_family(void)
{
    const struct recipe *recipes = all_recipes(&row_count);
    const char *of_default = NULL, *of_full = NULL;

    rows = allocate(row_count, sizeof *rows);
    for (size_t i = 0, in_full = 0; i < row_count; i++) {
        const char *place = recipes[i].place_name;

        if (i == 0 || place != recipes[i - 1].place_name) {
            of_default = NULL;
            in_full = 0;
        }
        rows[i] = row_of(&recipes[i]);
        if (!(rows[i].flags & TEST_ONLY_IN_FULL))
            rows[i].kernel = of_default =
                of_default ? of_default : format_string("litmus/%s.cl", place);
        else if (in_full++ % PROGRAM_KERNELS)
            rows[i].kernel = of_full;
        else
            rows[i].kernel = of_full =
                format_string("litmus/%s-%zu.cl", place, in_full / PROGRAM_KERNELS + 1);
    }
    return (struct family){ .tests = rows, .count = row_count };
}
