#include "suite/case/provider.h"

#include "suite/base/random.h"
#include "suite/case/quick.h"

#include <fnmatch.h>

const struct test *row_named(const struct test *rows, size_t count, const char *name)
{
    for (const struct test *row = rows; row < rows + count; row++)
        if (strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const struct test *const *)a)->name, (*(const struct test *const *)b)->name);
}

void catalogue_index(struct catalogue *catalogue)
{
    catalogue->by_name = allocate(catalogue->count, sizeof(const struct test *));
    for (size_t i = 0; i < catalogue->count; i++)
        catalogue->by_name[i] = &catalogue->tests[i];
    qsort(catalogue->by_name, catalogue->count, sizeof(const struct test *), compare_names);
}

const struct test *catalogue_find(const struct catalogue *catalogue, const char *name)
{
    const struct test *wanted = &(struct test){ .name = name };
    const struct test *const *found = bsearch(&wanted, catalogue->by_name, catalogue->count,
                                              sizeof(const struct test *), compare_names);

    return found ? *found : NULL;
}

bool pattern_matches(const char *pattern, const char *name)
{
    size_t length = strlen(pattern);

    if (length && strncmp(pattern, name, length) == 0 &&
        (!name[length] || name[length] == '/' || pattern[length - 1] == '/'))
        return true;
    return fnmatch(pattern, name, 0) == 0;
}

bool pattern_matches_any(const struct catalogue *catalogue, const char *pattern)
{
    for (size_t i = 0; i < catalogue->count; i++)
        if (pattern_matches(pattern, catalogue->tests[i].name))
            return true;
    return false;
}

bool test_is_users(const struct test *test)
{
    return starts_with(test->name, USER_PREFIX);
}

bool test_is_sweep(const struct test *test)
{
    return test->provider->part;
}

uint64_t type_needs(enum type type)
{
    return type == I64 || type == U64 ? NEED(INT64)
           : type == F64              ? NEED(FP64)
           : type == F16              ? NEED(FP16)
                                      : 0;
}

struct caps test_needs(const struct test *test)
{
    return caps_or(caps_of(test->needs | type_needs(test->type)), caps_named(test->also_needs));
}

bool test_is_modern(const struct test *test)
{
    return (test->flags & (TEST_IN_NEWEST_C | TEST_FROM_C30)) ||
           language_for(test_needs(test)) >= 200;
}

bool test_shape_is_fixed(const struct test *test)
{
    return test->provider->only_shape || (test->shapes & SHAPE_ABOVE_MAX);
}

bool share_program(const struct test *a, const struct test *b)
{
    return a->type == b->type && a->own_route == b->own_route &&
           !((a->flags ^ b->flags) & TEST_ONLY_IN_FULL) && same_string(a->kernel, b->kernel) &&
           same_string(a->defines, b->defines) && test_is_modern(a) == test_is_modern(b);
}

uint64_t hash_program(uint64_t hash, const struct test *test)
{
    hash = hash_number(hash_number(hash, test->type), test->own_route);
    hash = hash_number(hash_number(hash, test->flags & TEST_ONLY_IN_FULL), test_is_modern(test));
    return hash_string(hash_string(hash, test->kernel ? test->kernel : ""),
                       test->defines ? test->defines : "");
}

bool is_in_company(const struct test *test, struct company company)
{
    return (!company.only_quick || is_in_quick(test)) && caps_within(test_needs(test), company.has);
}

void add_companion(const struct test *test, const struct test *other, struct company company,
                   struct string_list *kernels)
{
    /* Most rows have nothing to add, which is quicker to find out than what they need. */
    if (!share_program(test, other) || (!other->later_entries && list_has(kernels, other->entry)) ||
        !is_in_company(other, company))
        return;
    list_add_once(kernels, other->entry);
    for (const char *const *entry = other->later_entries; entry && *entry; entry++)
        list_add_once(kernels, *entry);
}

struct string_list test_companions(const struct test *test, struct company company)
{
    return test->provider->companions ? test->provider->companions(test, company)
                                      : (struct string_list){ 0 };
}

bool test_has_companions(const struct test *test, struct company company)
{
    struct string_list kernels AUTO_FREE = test_companions(test, company);

    return kernels.count > 1;
}
