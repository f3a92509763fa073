/* The liberties that a device and a program's build options may take with floating values. */
#ifndef REFERENCE_MATH_RULES_H
#define REFERENCE_MATH_RULES_H

#include "reference/math/format.h"

#define TYPE_BIT(type) (1U << (type))
#define ALL_FLOATS (TYPE_BIT(F16) | TYPE_BIT(F32) | TYPE_BIT(F64))

/* Zeroed rules are those of the full profile with denormals, before OpenCL 3.1. */
struct float_rules {
    /* Each has a TYPE_BIT for the types of which it holds. */
    unsigned flushes;   /* a subnormal operand or result may become a zero of either sign */
    unsigned truncates; /* the default rounding is toward zero */
    unsigned finite;    /* nothing is promised of infinities and NaNs */

    bool embedded;
    bool unsigned_zeros; /* the sign of a zero means nothing */
    bool mad;            /* a product and a sum may become a mad */
    bool unsafe;         /* sums may be regrouped; it comes with the other liberties */
    bool relaxed;        /* with `unsafe`: float has the relaxed bounds of OpenCL C 2.0, not none */
    bool rounded_divide; /* float division and sqrt are correctly rounded */
    bool nan_saturates;  /* a saturated conversion of NaN must give 0 */
    bool customary;      /* where there is no bound, allow what a user would put up with */
};

/* The right values of one result. */
struct allowed {
    struct value_set set;
    uint64_t nearest; /* the one to show as expected */
};

struct allowed allow_anything(enum type type);
struct allowed allow_only(enum type type, uint64_t bits);

#define MOST_READINGS 3

/* Whether nothing is promised of a result that has this operand. */
bool operand_is_invalid(const struct float_rules *rules, enum type type, uint64_t bits);
/* Stores the values that an operand may be taken for, itself first, and returns their number. */
unsigned readings_of(const struct float_rules *rules, enum type type, uint64_t bits,
                     uint64_t readings[MOST_READINGS]);
/* Adds what the rules permit in place of a result from this set. `is_tiny` says that the result is
 * subnormal before rounding. */
struct value_set with_liberties(const struct float_rules *rules, enum type type,
                                struct value_set set, bool is_tiny);

#endif
