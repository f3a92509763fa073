/* OpenCL C's scalar arithmetic, for trees. It refuses what is undefined, left to the
 * implementation, or rounded. There are no signed 64-bit numbers. */
#ifndef REFERENCE_ARITHMETIC_H
#define REFERENCE_ARITHMETIC_H

#include "reference/tree.h"

/* Signed numbers are sign-extended. A float is a whole number, and is held like a signed one. */
struct number {
    enum type type;
    uint64_t bits;
};

enum type promoted(enum type type);
enum type common_type(enum type a, enum type b);
/* NO_TYPE if the operation does not take these types. A unary one has its operand on both sides. */
enum type result_type(enum operation op, enum type a, enum type b);

/* These set *problem if the result is not certain. */
struct number number_convert(struct number n, enum type to, const char **problem);
struct number number_operate(enum operation op, struct number a, struct number b,
                             const char **problem);

#endif
