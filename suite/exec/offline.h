/* Compiles a unit outside the driver, with the user's own compiler or with the SPIR-V tools. That
 * happens in the supervisor, so no wrapper sees it and no time limit of the driver runs. */
#ifndef EXEC_OFFLINE_H
#define EXEC_OFFLINE_H

#include "suite/exec/settings.h"

struct compilation {
    const char *source, *options;
    enum route route;
};

/* The module, to be freed. Its `data` is NULL if there is none, and the result then says why. */
struct text compile_offline(const struct compilation *unit, const struct device *device,
                            const struct settings *settings, struct result *result);
/* Sets the module of every unit, if the case goes by an offline route. */
void compile_case(struct test_case *c, const struct device *device, const struct settings *settings,
                  struct result *result);

/* These end the program if the selected routes cannot be had. The first looks for the tools, and
 * the second has the compiler make a trivial kernel for each device. */
void require_compiler(const struct settings *settings);
void prove_compiler(const struct settings *settings, const struct survey *survey);

#endif
