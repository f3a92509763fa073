/* The OpenCL C of a layout. Its kernel takes a buffer for each argument and each result, and then
 * those of these that its sites need: `active`, `terms` with `term_count`, and `scratch`. */
#ifndef MATH_KERNEL_H
#define MATH_KERNEL_H

#include "suite/math/layout.h"

extern const char *const argument_buffers[3], *const output_buffers[2];

/* What comes once before the kernels of a program. */
void add_math_prologue(struct text *text, bool in_any_shape);
void add_math_kernel(struct text *text, const struct recipe *recipe, const struct layout *layout);
/* A function's or an operator's call on x, y and z. `pointer` is for a second result. */
void add_math_call(struct text *text, const struct subject *s, unsigned width, const char *pointer);
/* Of `scratch`, for each item. */
size_t scratch_bytes(const struct site *site);
/* The operands that one lane of a call on literals has. */
struct operands literal_at(const struct site *site, size_t call, unsigned lane);

#endif
