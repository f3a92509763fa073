/* Operands that lean to where code breaks. Each is a quiet NaN or a number. */
#ifndef MATH_INPUTS_H
#define MATH_INPUTS_H

#include "suite/base/random.h"
#include "suite/math/subject.h"

/* The first indices give every special value, or every pair of them, whatever the stream. */
struct operands draw_operands(const struct subject *s, struct random *random, size_t index);
#define ANY_OPERANDS SIZE_MAX
/* Whole numbers near 0, which are valid under any options. */
struct operands draw_small_operands(const struct subject *s, struct random *random);
/* The same on every call, for a kernel to spell out. */
struct operands literal_operands(const struct subject *s, size_t index);
/* Seeks two neighbours between which a function's result overflows, underflows or becomes NaN. */
bool draw_boundary(const struct subject *s, struct random *random, struct operands pair[2]);

#endif
