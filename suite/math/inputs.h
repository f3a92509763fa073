/* Operands that lean to where code breaks. Each is a quiet NaN or a number. */
#ifndef MATH_INPUTS_H
#define MATH_INPUTS_H

#include "suite/base/random.h"
#include "suite/math/subject.h"

/* The first indices give every special value, or every pair of them, whatever the stream. */
struct operands draw_operands(const struct subject *s, struct random *random, size_t index);
#define ANY_OPERANDS SIZE_MAX
/* A function of one operand may look it up in a table, by the top bits of its significand or of
 * what its range reduction leaves. One operand from each stratum meets every entry of up to 256. */
size_t strata_of(const struct subject *s);
struct operands draw_in_stratum(const struct subject *s, struct random *random, size_t stratum);
/* Whole numbers near 0, which are valid under any options. */
struct operands draw_small_operands(const struct subject *s, struct random *random);
/* The same on every call, for a kernel to spell out. */
struct operands literal_operands(const struct subject *s, size_t index);
/* Seeks two neighbours between which a function's result overflows, underflows or becomes NaN. */
bool draw_boundary(const struct subject *s, struct random *random, struct operands pair[2]);

#endif
