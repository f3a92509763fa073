/* Conversions between the scalar types of OpenCL C. */
#ifndef REFERENCE_CONVERSIONS_H
#define REFERENCE_CONVERSIONS_H

#include "reference/value.h"

enum rounding { TO_NEAREST_EVEN, TOWARD_ZERO, UPWARD, DOWNWARD };

/* To an integer type it saturates, and NaN becomes 0. */
uint64_t ref_convert(enum type to, enum type from, uint64_t bits, enum rounding rounding);

#endif
