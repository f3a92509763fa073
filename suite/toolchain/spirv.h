/* What clcheck reads and mends in the modules that clang and llvm-spirv make. */
#ifndef TOOLCHAIN_SPIRV_H
#define TOOLCHAIN_SPIRV_H

#include "suite/base/text.h"
#include "suite/case/capability.h"

/* llvm-spirv 15 can give a result the same decoration twice. That is invalid, but the spirv-val of
 * its time does not say so. */
void drop_repeated_decorations(struct text *module);
/* llvm-spirv states the oldest version that will do, which a device need not list. A later one
 * means the same, except that 1.4 changes what an entry point must name. False if none fits. */
bool state_listed_version(struct text *module, const char *il_versions);
/* The capabilities that a module declares, of those that have a number in SPIR-V, and that its
 * fences need. */
struct caps module_needs(const struct text *module);
/* NULL, or why a driver may refuse a module that the spirv-val of llvm-spirv's time accepts. */
const char *module_flaw(const struct text *module);

#endif
