/* Short calculations, and the values that they may give under a compiler that keeps to the rules.
 *
 * A formula is steps with semicolons between, whose words have blanks between:
 *
 *     a = x                  a = - x                a = x + y      (also - * /)
 *     a = x * y + z          a = fma x y z          a = x < y ? x : y      (any comparison)
 *     a = isnan x ? y : z    a += x      (also -= *= /=)
 *     barrier                loop ... end
 *
 * A value is a number or a variable: a to e, m, the operands x, y and z, or the result r.
 * Within a loop, t is the next of the terms. Each step is a statement of its own, since C lets a
 * compiler keep more precision within an expression. */
#ifndef REFERENCE_MATH_FORMULA_H
#define REFERENCE_MATH_FORMULA_H

#include "reference/math/functions.h"

#define MOST_STEPS 16
#define TERM_COUNT 300

struct formula_value {
    char variable; /* 0 for a number */
    double number;
};

struct formula_step {
    enum { DO_COPY, DO_CALL, DO_MULTIPLY_ADD, DO_CHOOSE, DO_BARRIER, DO_LOOP, DO_END } kind;
    char target;
    bool is_compound;
    /* What is called; the sum or difference after a product; or the condition of a choice. */
    const struct math_function *function;
    /* The function's operands, and then the rest. */
    struct formula_value values[4];
    unsigned value_count;
};

struct formula {
    struct formula_step steps[MOST_STEPS];
    unsigned count;
    bool contracts; /* FP_CONTRACT is on */
};

/* Aborts on a mistake, since formulas are part of the program. */
struct formula formula_parse(const char *text, bool contracts);
/* Numbers between 1/2 and 2, whose sums and products round at nearly every step. */
uint64_t formula_term(enum type type, unsigned index);
/* `operands` are x, y and z. */
struct allowed formula_allowed(const struct formula *formula, enum type type,
                               const struct float_rules *rules, const uint64_t *operands);

#endif
