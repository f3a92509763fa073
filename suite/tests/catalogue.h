/* The built-in tests, family by family. */
#ifndef TESTS_CATALOGUE_H
#define TESTS_CATALOGUE_H

#include "suite/case/provider.h"

const struct catalogue *built_in_catalogue(void);

/* For tests whose kernels are embedded in the program. Those with the same file, type and defines
 * are built together, whatever a run selects, so that a replay builds the same program. */
extern const struct provider embedded_provider;
/* Its `source`, `show` and `checker_source`, for providers that differ from it in other ways. */
char *built_in_source(const struct test *test, const char *file, struct string_list kernels);
char *built_in_show(const struct test *test);
char *built_in_checker(const struct test *test, const char *file);

#endif
