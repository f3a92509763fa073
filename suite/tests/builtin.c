/* The rows of the family `builtin`, one for each pack of overloads. */
#include "suite/builtin/calls.h"
#include "suite/builtin/kernel.h"
#include "suite/case/provider.h"
#include "suite/case/source.h"
#include "suite/tests/catalogue.h"
#include "suite/tests/families.h"

/* A kernel has tests until they have so many overloads. */
#define OVERLOADS_A_KERNEL 60
#define TESTS_A_KERNEL 32

static struct test *rows;
static size_t row_count;

static const struct pack *pack_of(const struct test *test)
{
    return test->parameters;
}

static void builtin(struct trial *t)
{
    describe_overloads(t, pack_of(t->test), (size_t)(pack_of(t->test) - pack_of(rows)));
}

/* The list has the names of tests, and not of kernels. */
static char *assemble(const char *file, struct string_list tests)
{
    struct text text AUTO(text_free) = { 0 };

    for (const struct test *row = rows; row < rows + row_count; row++) {
        if (strcmp(row->kernel, file) != 0 || !list_has(&tests, row->name))
            continue;
        if (!text.length)
            begin_builtin_kernel(&text, pack_of(row)->overloads->function);
        add_builtin_case(&text, pack_of(row), (size_t)(row - rows));
    }
    end_builtin_kernel(&text);

    char *whole AUTO_FREE = source_assemble_text(text.data);
    return source_only(whole, &(const char *){ BUILTIN_KERNEL }, 1);
}

static char *show(const struct test *test)
{
    return assemble(test->kernel, (struct string_list){ &(const char *){ test->name }, 1 });
}

/* Without its companions, the kernel has only the test's own case. */
static char *source(const struct test *test, const char *file, struct string_list kernels)
{
    return list_has(&kernels, test->name) ? source_remembered(file, kernels, assemble) : show(test);
}

static struct string_list companions(const struct test *test, struct company company)
{
    struct string_list tests = { 0 };

    for (const struct test *other = rows; other < rows + row_count; other++)
        if (other->kernel == test->kernel && is_in_company(other, company))
            APPEND(tests.strings, tests.count, other->name);
    return tests;
}

static const struct provider provider = {
    .source = source, .show = show, .checker_source = built_in_checker, .companions = companions
};

/* The latest kernel of tests that are built alike. */
struct open_kernel {
    const struct test *last;
    size_t overloads, tests;
};

/* The barriers of copies and of a work-group's functions would put a compiler's handling of
 * barriers in a switch to the test, and not the function. One missing function has all its
 * companions built alone, so each extension keeps to itself, and so do the many overloads of
 * compare-exchange. */
static bool are_built_alike(const struct test *a, const struct test *b)
{
    const struct builtin *f = pack_of(a)->overloads->function, *g = pack_of(b)->overloads->function;

    return pack_of(a)->is_sample == pack_of(b)->is_sample && have_one_kernel(f, g) &&
           f->form != FORM_COPY && f->form != FORM_WORK_GROUP && same_string(f->needs, g->needs) &&
           starts_with(f->name, "atomic_compare") == starts_with(g->name, "atomic_compare") &&
           test_is_modern(a) == test_is_modern(b);
}

struct family make_builtin_family(void)
{
    const struct pack *packs = all_packs(&row_count);
    struct open_kernel *open AUTO_FREE = allocate(row_count + 1, sizeof *open);
    size_t files = 0;

    rows = allocate(row_count, sizeof *rows);
    for (size_t i = 0; i < row_count; i++) {
        const struct builtin *f = packs[i].overloads->function;
        struct open_kernel alone = { 0 }, *k = open;

        rows[i] = (struct test){ .name = packs[i].name,
                                 .spec = f->spec,
                                 .body = builtin,
                                 .also_needs = capability_ids(packs[i].needs, " "),
                                 .flags = TEST_OF_ONE_SHAPE | TEST_SHARES_KERNEL |
                                          (f->spaces ? 0 : TEST_HARMLESS) |
                                          (packs[i].is_sample ? 0 : TEST_ONLY_IN_FULL) |
                                          (i ? 0 : TEST_SMOKE),
                                 .parameters = &packs[i],
                                 .provider = &provider };
        while (k->last && !are_built_alike(k->last, &rows[i]))
            k++;
        k = are_built_alike(&rows[i], &rows[i]) ? k : &alone;
        if (!k->last || k->overloads >= OVERLOADS_A_KERNEL || k->tests == TESTS_A_KERNEL)
            *k = (struct open_kernel){ 0 };
        rows[i].kernel = k->last ? k->last->kernel : format_string("builtin/calls-%zu.cl", ++files);
        *k = (struct open_kernel){ &rows[i], k->overloads + packs[i].count, k->tests + 1 };
    }
    return (struct family){ .tests = rows, .count = row_count };
}
