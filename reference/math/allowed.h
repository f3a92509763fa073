/* From a function's exact value and its bound to the values that a device may give. */
#ifndef REFERENCE_MATH_ALLOWED_H
#define REFERENCE_MATH_ALLOWED_H

#include "reference/math/functions.h"

/* A result that is this much of its bound away is still right, as in the Khronos CTS, which
 * measures errors in floats. */
#define BOUND_AND_SLACK (1 + 0x1p-20)

/* `operands` and `result` are as in the overload's signature. */
struct allowed math_allowed(struct overload o, const struct float_rules *rules,
                            const uint64_t *operands, unsigned result);
/* In the function's measure, without relaxed maths. It may be 0 or NO_BOUND. */
double math_bound(struct overload o, const struct float_rules *rules);
/* How far a result may be off: by the larger of the two. With both 0 it is correctly rounded. */
struct leeway {
    double ulps, absolute;
};

/* Its `ulps` are NO_BOUND where the function is not defined, too. */
struct leeway math_leeway(struct overload o, const struct float_rules *rules,
                          const uint64_t *operands);
/* The unrounded value, as near as a double comes. NaN if a discrete result has several values. */
double math_value(struct overload o, const uint64_t *operands, unsigned result);

struct math_error {
    bool is_right;
    /* 0 where flushing makes it right, and where the function is not defined. It is infinite
     * for a wrong integer, and for a NaN or an infinity that is out of place. */
    double ulps;
    double bound; /* in ulps at these operands: 0.5 for correct rounding, or NO_BOUND */
};

struct math_error math_error(struct overload o, const struct float_rules *rules,
                             const uint64_t *operands, unsigned result, uint64_t got);

#endif
