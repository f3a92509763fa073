/* Compiles a unit outside the driver, with the user's own compiler or with the SPIR-V tools. That
 * happens in the supervisor, so no wrapper sees it and no time limit of the driver runs. */
#ifndef TOOLCHAIN_OFFLINE_H
#define TOOLCHAIN_OFFLINE_H

#include "suite/base/files.h"
#include "suite/plan/settings.h"

struct compilation {
    const char *source, *options;
    enum route route;
    struct caps needs;     /* of its case */
    bool *narrows_atomics; /* if given, it is set as withhold_for_narrowed_atomics needs it */
};

struct compilation compilation_of(const struct test_case *c, const struct unit *unit);
/* The module, to be freed. If its `data` is NULL, the result says why. */
struct text compile_offline(const struct compilation *unit, const struct device *device,
                            const struct settings *settings, struct result *result);
/* The case takes the module, for this unit. */
void keep_module(struct test_case *c, struct unit *unit, struct text module);
/* Sets the module of every unit, if the case goes by an offline route. */
void compile_case(struct test_case *c, const struct device *device, const struct settings *settings,
                  struct result *result);

/* For a wrong value by the SPIR-V tools. They give the 1.x atomics the scope of a work-group,
 * though OpenCL C 1.x makes them atomic for the device. So it is not judged if a launch of several
 * groups calls one on global memory. */
void withhold_for_narrowed_atomics(const struct test_case *c, const struct device *device,
                                   const struct settings *settings, struct result *result);

/* These end the program if the selected routes cannot be had. The first looks for the tools, and
 * the second has the compiler make a trivial kernel for each device. */
void require_compiler(const struct settings *settings);
void check_compiler(const struct settings *settings, const struct survey *survey);

/* ---- tools.c ---- */
/* The optional tools that make SPIR-V: clang and llvm-spirv of one major version, and spirv-val. */
#define LARGEST_MODULE (256 * MEBIBYTE)
/* Earlier ones lack OpenCL C 3.0. */
#define OLDEST_MAJOR 14

bool toolchain_is_there(void);
/* Quoted for the shell; NULL if there is none of that version or a later one. */
const char *any_clang(void);
/* Left to itself, clang takes a device to have everything. */
void add_device_to_clang(struct text *line, const struct device *device, const char *option_words);
/* A shell line that makes and validates `module` from source.cl, by way of module.bc. The options
 * and the directory of these files are quoted for the shell. To be freed. */
char *toolchain_command(const struct device *device, enum route route, struct caps needs,
                        const char *option_words, const char *directory);
/* After that line has run: whether the source calls a 1.x atomic on global memory. */
bool toolchain_narrowed_atomics(const char *directory);

#endif
