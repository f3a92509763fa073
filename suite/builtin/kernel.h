/* Writes the kernel of the family `builtin`. The tests of one program share it: each is a case of a
 * switch, since a kernel costs a driver much more than a call does. */
#ifndef BUILTIN_KERNEL_H
#define BUILTIN_KERNEL_H

#include "suite/builtin/overloads.h"

#define BUILTIN_KERNEL "overloads"

/* Whether the kernel has parameters for the memory that pointers point to. */
bool takes_memory(const struct builtin *function);
/* Whether tests of the two can be in one kernel. */
bool have_one_kernel(const struct builtin *a, const struct builtin *b);

void begin_builtin_kernel(struct text *text, const struct builtin *function);
/* The pack runs if the kernel's argument `which` is this number. */
void add_builtin_case(struct text *text, const struct pack *pack, size_t number);
void end_builtin_kernel(struct text *text);

#endif
