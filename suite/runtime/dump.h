/* What --dump keeps of a program. */
#ifndef RUNTIME_DUMP_H
#define RUNTIME_DUMP_H

#include "suite/runtime/context.h"

/* For before the build, so that a crash of the compiler leaves its input behind. Returns the
 * program's own directory, to be freed. */
char *dump_input(const struct test_case *tc, const struct program *p, const struct device *device,
                 const char *parent);
void dump_binary(const char *directory, cl_program program);

#endif
