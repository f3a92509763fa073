/* The values that a conversion may give. */
#ifndef REFERENCE_MATH_CONVERT_H
#define REFERENCE_MATH_CONVERT_H

#include "reference/conversions.h"
#include "reference/math/rules.h"

struct conversion {
    enum type from, to;
    bool names_rounding;
    enum rounding rounding;
    bool saturates;
    bool through_memory; /* it is vload_half or vstore_half */
};

struct allowed conversion_allowed(struct conversion c, const struct float_rules *rules,
                                  uint64_t operand);

#endif
