/* The test of a .litmus file. */
#include "suite/user/user_tests.h"

#include "suite/litmus/harness.h"
#include "suite/litmus/kernel.h"
#include "suite/litmus/parse.h"
#include "suite/tests/catalogue.h"
#include "suite/tests/families.h"

#define ENTRY "litmus"

static void body(struct trial *t)
{
    describe_litmus(t, t->test->parameters, ENTRY, true);
}

static char *source(const struct test *test, const char *file, struct string_list kernels)
{
    struct litmus *p AUTO_FREE = litmus_from_text(file, test->parameters);
    struct litmus_kernels own = { 0 };

    if (!placement_of(p).unfit)
        add_litmus_kernel(&own, p, ENTRY);
    return finish_litmus_kernels(&own, kernels, true);
}

static char *show(const struct test *test)
{
    struct string_list kernels AUTO_FREE = litmus_entries(ENTRY);
    return source(test, test->kernel, kernels);
}

static const struct provider provider = { .source = source,
                                          .show = show,
                                          .checker_source = built_in_checker };

struct test litmus_file_row(const char *path)
{
    char *text = read_text_file(path, MAX_LITMUS_BYTES);
    struct litmus *p AUTO_FREE = litmus_from_text(path, text);
    struct exploration *e AUTO_FREE = explore_litmus(p, RULES_3_1);
    const char *refusal = litmus_refusal(path, e);
    const struct placement s = placement_of(p);

    if (refusal)
        fatal("%s", refusal);
    /* What no device can run is skipped for that reason, and not for a capability. */
    const uint64_t needs = s.unfit || e->racing[0] ? 0 : s.needs;
    return (struct test){ .kernel = path,
                          .spec = SPEC_ORDERING,
                          .body = body,
                          .needs = needs,
                          .shapes = s.in_sub_groups ? 0 : SHAPES_UNIFORM,
                          .flags = TEST_OF_ONE_SHAPE | (s.parts > 1 || s.host ? TEST_CONTENDED : 0),
                          .parameters = text,
                          .provider = &provider };
}
