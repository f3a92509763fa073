#include "suite/tests/catalogue.h"

#include "suite/tests/families.h"

#include <fnmatch.h>

static const struct family *const families[] = {
    &scan_family,     &count_family,   &decode_family, &lock_family,
    &generic_family,  &barrier_family, &atomic_family, &group_family,
    &subgroup_family, &litmus_family,  &query_family,
};

/* The user's own tests, which stand in for the built-in ones. */
static struct family own;

void catalogue_replace(const struct test *tests, size_t count)
{
    own = (struct family){ tests, count };
}

size_t catalogue_count(void)
{
    size_t count = 0;

    for (size_t f = 0; f < COUNT(families); f++)
        count += families[f]->count;
    return own.count ? own.count : count;
}

const struct test *catalogue_test(size_t index)
{
    if (own.count)
        return index < own.count ? &own.tests[index] : NULL;
    for (size_t f = 0; f < COUNT(families); index -= families[f++]->count)
        if (index < families[f]->count)
            return &families[f]->tests[index];
    return NULL;
}

const struct test *catalogue_find(const char *name)
{
    const struct test *test;

    for (size_t i = 0; (test = catalogue_test(i)); i++)
        if (strcmp(test->name, name) == 0)
            break;
    return test;
}

bool pattern_matches(const char *pattern, const char *name)
{
    size_t length = strlen(pattern);

    if (length && strncmp(pattern, name, length) == 0 &&
        (!name[length] || name[length] == '/' || pattern[length - 1] == '/'))
        return true;
    return fnmatch(pattern, name, 0) == 0;
}

bool pattern_matches_any(const char *pattern)
{
    for (size_t i = 0; i < catalogue_count(); i++)
        if (pattern_matches(pattern, catalogue_test(i)->name))
            return true;
    return false;
}

bool share_program(const struct test *a, const struct test *b)
{
    return a->type == b->type && same_string(a->kernel, b->kernel) &&
           same_string(a->defines, b->defines) && test_is_modern(a) == test_is_modern(b);
}

struct string_list program_kernels(const struct test *test, uint64_t has)
{
    struct string_list kernels = { 0 };
    const struct test *other;

    for (size_t i = 0; !test->outside && (other = catalogue_test(i)); i++)
        if (share_program(test, other) && !(test_needs(other) & ~has))
            list_add_once(&kernels, other->entry);
    return kernels;
}
