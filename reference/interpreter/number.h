/* The values that the interpreter works with. */
#ifndef REFERENCE_INTERPRETER_NUMBER_H
#define REFERENCE_INTERPRETER_NUMBER_H

#include "reference/interpreter/tree.h"

/* A signed integer is sign-extended. A float has its own bits, and the further fields: where the
 * specification allows several values, it stands for all of them. */
struct number {
    enum type type;
    uint64_t bits;
    uint64_t spread; /* it may also be any of so many values next above */
    bool or_nan;
    /* By the operator that gave it. A compiler may go on with the unrounded value. */
    enum { NOT_ROUNDED, ROUNDED, ROUNDED_PRODUCT } rounded;
};

/* What does the arithmetic of one tree. */
struct alu {
    struct dialect dialect;
    const char *problem; /* once set, results mean nothing */
};

/* The problem of a tree that is valid, but in which a float with several right values decides an
 * integer. */
extern const char problem_of_uncertainty[];

static inline struct number number_of(enum type type, uint64_t bits)
{
    return (struct number){ .type = type, .bits = bits };
}

/* From the low bits. */
static inline struct number number_of_bits(enum type type, uint64_t bits)
{
    bits &= type_mask(type);
    return number_of(type, type_is_signed(type) ? (uint64_t)value_signed(type, bits) : bits);
}

/* The first problem counts. */
static inline void refuse(struct alu *alu, const char *problem)
{
    alu->problem = alu->problem ? alu->problem : problem;
}

#endif
