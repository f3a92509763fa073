/* Floats in a tree. reference/math says what one call may give; here its operands may each have
 * several values. */
#ifndef REFERENCE_INTERPRETER_REALS_H
#define REFERENCE_INTERPRETER_REALS_H

#include "reference/interpreter/number.h"
#include "reference/value_set.h"

/* The least number that stands for all of the set. */
struct number real_of_set(enum type type, struct value_set set);
struct value_set real_set(struct number n);
/* As it is after a load. */
struct number real_moved(struct number n, struct alu *alu);
/* As it is after a store, a cast, or as an argument. */
struct number real_stored(struct number n, const struct alu *alu);

/* By the name of a row of reference/math. A truth is an int, 1 or 0. A function is `monotone` if,
 * on either side of zero, it only rises or only falls with each operand. */
struct number real_call(const char *name, bool monotone, const struct number *operands,
                        struct alu *alu);
/* Both have one floating type. */
struct number real_operate(enum operation op, struct number a, struct number b, struct alu *alu);
/* From or to a floating type. `how` and `rounding` are as in a node. */
struct number real_convert(struct number n, enum type to, enum converting how, uint64_t rounding,
                           struct alu *alu);

#endif
