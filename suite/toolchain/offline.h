/* Compiles a unit outside the driver, with the user's own compiler or with the SPIR-V tools. That
 * happens in the supervisor, so no wrapper sees it and no time limit of the driver runs. */
#ifndef TOOLCHAIN_OFFLINE_H
#define TOOLCHAIN_OFFLINE_H

#include "suite/plan/settings.h"

struct compilation {
    const char *source, *options;
    enum route route;
    struct caps needs; /* of its case */
};

struct module {
    struct text bytes;    /* to be freed; `data` is NULL if there are none */
    bool narrows_atomics; /* see withhold_for_narrowed_atomics */
};

/* If no module comes of it, the result says why. */
struct module compile_offline(const struct compilation *unit, const struct device *device,
                              const struct settings *settings, struct result *result);

/* A way to have compile_offline called, from whichever process. */
struct compiler {
    struct module (*compile)(void *data, const struct compilation *unit, struct result *result);
    void *data;
};

/* Sets the unit's module. */
void compile_unit(struct test_case *c, struct unit *unit, const struct compiler *compiler,
                  struct result *result);
/* Sets the module of every unit, if the case goes by an offline route. */
void compile_case(struct test_case *c, const struct device *device, const struct settings *settings,
                  struct result *result);

/* For a wrong value by the SPIR-V tools. They give the 1.x atomics the scope of a work-group,
 * though OpenCL C 1.x makes them atomic for the device. So it is only a note if a launch of several
 * groups calls one on global memory. */
void withhold_for_narrowed_atomics(const struct test_case *c, const struct compiler *compiler,
                                   struct result *result);

/* These end the program if the selected routes cannot be had. The first looks for the tools, and
 * the second has the compiler make a trivial kernel for each device. */
void require_compiler(const struct settings *settings);
void prove_compiler(const struct settings *settings, const struct survey *survey);

#endif
