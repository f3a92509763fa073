/* Takes one program to the device, by its case's route. */
#ifndef RUNTIME_BUILD_H
#define RUNTIME_BUILD_H

#include "suite/runtime/context.h"

/* `made` may get an object even on a failure. With `dump_directory`, the program's files are saved
 * under it. */
void build_program(const struct caller *c, const struct context *context,
                   const struct test_case *tc, size_t index, const char *dump_directory,
                   struct variable *made);

#endif
