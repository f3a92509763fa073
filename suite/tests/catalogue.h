/* The built-in tests, family by family. */
#ifndef TESTS_CATALOGUE_H
#define TESTS_CATALOGUE_H

#include "suite/case/provider.h"

const struct catalogue *built_in_catalogue(void);

/* For tests whose kernels are embedded in the program. Those with the same file, type and defines
 * are built together, whatever a run selects, so that a replay builds the same program. */
extern const struct provider embedded_provider;
/* The same, but the program has all kernels of the file. Tests that begin with one kernel and go on
 * with different ones then share a build. */
extern const struct provider whole_file_provider;
/* As a provider's `checker_source`, for a file of reference/. */
char *built_in_checker(const struct test *test, const char *file);

#endif
