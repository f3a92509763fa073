/* All tests, family by family. */
#ifndef TESTS_CATALOGUE_H
#define TESTS_CATALOGUE_H

#include "suite/core/base.h"
#include "suite/core/clcheck.h"

size_t catalogue_count(void);
const struct test *catalogue_test(size_t index);
/* NULL if there is none of that name. */
const struct test *catalogue_find(const char *name);

/* A pattern is a name, a prefix that ends at a slash, or a glob. */
bool pattern_matches(const char *pattern, const char *name);
bool pattern_matches_any(const char *pattern);
/* Whether the two are built as one program. */
bool share_program(const struct test *a, const struct test *b);

#endif
