/* OpenCL C's operators and conversions, for trees. It refuses what is undefined, or left to the
 * implementation. */
#ifndef REFERENCE_INTERPRETER_ARITHMETIC_H
#define REFERENCE_INTERPRETER_ARITHMETIC_H

#include "reference/interpreter/number.h"

/* The integer type of the same size. */
enum type signed_type(enum type type);
enum type unsigned_type(enum type type);
bool is_comparison(enum operation op);

enum type promoted(enum type type);
enum type common_type(enum type a, enum type b);
/* NO_TYPE if the operation does not take these types. A unary one has its operand on both sides. */
enum type result_type(enum operation op, enum type a, enum type b);
/* The same for the lanes of two vectors of one type. */
enum type lane_result_type(enum operation op, enum type type);

/* These set the unit's problem if the result is not certain. */
struct number number_convert(struct number n, enum type to, struct alu *alu);
struct number number_operate(enum operation op, struct number a, struct number b, struct alu *alu);
struct number number_saturate(struct number n, enum type to);
/* Lanes are not promoted, and a comparison that holds gives -1. */
struct number lane_operate(enum operation op, struct number a, struct number b, struct alu *alu);

#endif
