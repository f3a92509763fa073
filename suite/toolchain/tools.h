/* The optional tools that make SPIR-V: clang and llvm-spirv of one major version, and spirv-val. */
#ifndef TOOLCHAIN_TOOLS_H
#define TOOLCHAIN_TOOLS_H

#include "suite/base/files.h"
#include "suite/case/device.h"

#define LARGEST_MODULE (256 * MEBIBYTE)

bool toolchain_is_there(void);
/* Ends the program, naming what to install, if they are not on PATH. */
void toolchain_require(void);
/* Adds a shell line that makes `output` from `source`, by way of `output`.bc, and validates it. */
void toolchain_add_command(struct text *line, const struct device *device, enum route route,
                           struct caps needs, const char *option_words, const char *source,
                           const char *output);
/* After that line has run: whether the source calls a 1.x atomic on global memory. */
bool toolchain_narrowed_atomics(const char *output);

#endif
