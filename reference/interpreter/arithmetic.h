/* OpenCL C's operators and conversions, for trees. It refuses what is undefined, left to the
 * implementation, or rounded. */
#ifndef REFERENCE_INTERPRETER_ARITHMETIC_H
#define REFERENCE_INTERPRETER_ARITHMETIC_H

#include "reference/interpreter/tree.h"

/* Signed numbers are sign-extended. A float is a whole number, and is held like a signed one. */
struct number {
    enum type type;
    uint64_t bits;
};

/* The integer type of the same size. */
enum type signed_type(enum type type);
enum type unsigned_type(enum type type);
/* From the low bits, for an integer type. */
struct number number_of_bits(enum type type, uint64_t bits);
bool is_comparison(enum operation op);

enum type promoted(enum type type);
enum type common_type(enum type a, enum type b);
/* NO_TYPE if the operation does not take these types. A unary one has its operand on both sides. */
enum type result_type(enum operation op, enum type a, enum type b);
/* The same for the lanes of two vectors of one type. */
enum type lane_result_type(enum operation op, enum type type);

/* These set *problem if the result is not certain. */
struct number number_convert(struct number n, enum type to, const char **problem);
struct number number_operate(enum operation op, struct number a, struct number b,
                             const char **problem);
struct number number_saturate(struct number n, enum type to);
/* Lanes are not promoted, and a comparison that holds gives -1. */
struct number lane_operate(enum operation op, struct number a, struct number b,
                           const char **problem);

#endif
