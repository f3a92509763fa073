/* The floating-point functions and operators of OpenCL C, one row each: what they mean, and how far
 * a device may be off. */
#ifndef REFERENCE_MATH_FUNCTIONS_H
#define REFERENCE_MATH_FUNCTIONS_H

#include "reference/math/rules.h"

#include <mpfr.h>

/* Two vectors of four, and one. */
#define MOST_OPERANDS 8
#define MOST_RESULTS 4

/* Of one call. The lanes of a geometric function's vectors follow each other. */
struct arguments {
    enum type type;
    unsigned lanes;
    unsigned result; /* the one that is asked for */
    bool flushes;
    uint64_t bits[MOST_OPERANDS];
    double x[MOST_OPERANDS];
};

/* What a result is. One member is set. The first three compute it as MPFR's own functions do. */
struct meaning {
    int (*unary)(mpfr_ptr r, mpfr_srcptr x, mpfr_rnd_t rounding);
    int (*binary)(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding);
    int (*general)(mpfr_ptr r, const struct arguments *a, mpfr_rnd_t rounding);
    struct value_set (*discrete)(const struct arguments *a); /* where nothing is rounded */
};

/* As a bound. 0 asks for correct rounding. */
#define NO_BOUND INFINITY

struct bounds {
    float f32, embedded_f32, f16, embedded_f16, f64;
};

enum measure {
    IN_ULPS,
    ABSOLUTE,
    IN_EPSILONS_OF_SQUARE, /* of the largest operand */
};

/* Under -cl-unsafe-math-optimizations. The specification lets many a function be derived from
 * others. Its row then has a range in which the derived and the direct form both keep to a bound.
 */
struct relaxation {
    double low, high;       /* of the first operand; both are 0 if the function is not relaxed */
    double least, most;     /* of the magnitude of each further operand */
    double ulps, absolute;  /* the larger holds; 0 ulps are the usual bound */
    double ulps_for_each_x; /* times |x|, rounded down, and added */
    bool usual_elsewhere;   /* outside of the range it has the usual bound, and not none */
    double more_elsewhere;  /* in ulps: the CTS measures that from the rounded value */
};

enum chapter { OF_OPERATORS, OF_MATH, OF_COMMON, OF_GEOMETRIC, OF_RELATIONAL };

enum {
    ONLY_FLOAT = 1 << 0,
    MAY_FLUSH = 1 << 1,         /* on any device */
    ARITHMETIC = 1 << 2,        /* it rounds in the device's default mode */
    ROUNDED_BY_OPTION = 1 << 3, /* -cl-fp32-correctly-rounded-divide-sqrt */
    MAY_BE_UNFUSED = 1 << 4,    /* it may also be a rounded product and a rounded sum */
    FROM_C12 = 1 << 5,
    THIN = 1 << 6, /* a driver makes it of another function, so `default` has it only for float */
};

struct math_function {
    const char *name;
    /* Letters for the operands, a colon, and letters for the results: f is the floating type, v a
     * whole vector of it, i an int, u the unsigned integer of the same size, and b a truth. A
     * second result goes through a pointer. */
    const char *signature;
    struct meaning means, second;
    struct bounds bound;
    struct bounds for_each_lane; /* added to the bound */
    enum measure measure;
    enum chapter chapter;
    unsigned flags;
    unsigned least_width;
    /* NULL, or whether anything is promised at these arguments. */
    bool (*is_defined)(const struct arguments *a);
    /* NULL, or whether "Edge Case Behavior" prescribes this result, which is exact. */
    bool (*is_prescribed)(const struct arguments *a, double result);
    struct relaxation relaxed;

    /* How a kernel calls it. */
    const char *spelling; /* of an operator, in x and y; NULL for a function */
    const char *scalars;  /* the operands that another overload takes as scalars, such as "yz" */
    const char *tidy;     /* an expression in q for what is promised of the second result */

    double seam; /* 0, or the step of its usual range reduction */
};

extern const struct math_function math_functions[];
extern const size_t math_function_count;

/* NULL if there is none. */
const struct math_function *math_function_named(const char *name);

/* A function at one type. Only a geometric one has more than one lane. */
struct overload {
    const struct math_function *function;
    enum type type;
    unsigned lanes;
};

/* The scalars that go into one call, and those that come out. A truth is an int, 1 or 0. */
struct signature {
    unsigned operand_count, result_count;
    enum type operands[MOST_OPERANDS], results[MOST_RESULTS];
};

struct signature signature_of(struct overload o);

#endif
