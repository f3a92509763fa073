/* All tests, family by family. */
#ifndef TESTS_CATALOGUE_H
#define TESTS_CATALOGUE_H

#include "suite/core/device.h"

/* From now on there are only these tests; with none, the built-in ones again. */
void catalogue_replace(const struct test *tests, size_t count);

size_t catalogue_count(void);
const struct test *catalogue_test(size_t index);
/* NULL if there is none of that name. */
const struct test *catalogue_find(const char *name);

/* A pattern is a name, a prefix that ends at a slash, or a glob. */
bool pattern_matches(const char *pattern, const char *name);
bool pattern_matches_any(const char *pattern);
/* Whether the two are built as one program. */
bool share_program(const struct test *a, const struct test *b);
/* The first kernels of all tests that share the test's program and need no more than `has`. It does
 * not depend on what a run selects, so a replay builds the same program. The caller frees
 * `strings`. */
struct string_list program_kernels(const struct test *test, uint64_t has);

#endif
