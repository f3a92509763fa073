/* The optional tools that make SPIR-V: clang and llvm-spirv of one major version, and spirv-val. */
#ifndef TOOLCHAIN_TOOLS_H
#define TOOLCHAIN_TOOLS_H

#include "suite/base/files.h"
#include "suite/case/device.h"

#define LARGEST_MODULE (256 * MEBIBYTE)
/* Earlier ones lack OpenCL C 3.0. */
#define OLDEST_MAJOR 14

bool toolchain_is_there(void);
/* A shell line that makes and validates `module` from source.cl, by way of module.bc. The options
 * and the directory of these files are quoted for the shell. To be freed. */
char *toolchain_command(const struct device *device, enum route route, struct caps needs,
                        const char *option_words, const char *directory);
/* After that line has run: whether the source calls a 1.x atomic on global memory. */
bool toolchain_narrowed_atomics(const char *directory);

#endif
