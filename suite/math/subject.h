/* What a test of floating point calls: a function, a conversion or a formula. */
#ifndef MATH_SUBJECT_H
#define MATH_SUBJECT_H

#include "reference/math/allowed.h"
#include "reference/math/convert.h"
#include "reference/math/formula.h"
#include "suite/base/text.h"

struct subject {
    enum { IS_FUNCTION, IS_CONVERSION, IS_FORMULA } kind;
    struct overload overload; /* of a formula, only its type */
    struct conversion conversion;
    bool is_cast, is_aligned; /* how the conversion is written */
    const char *text;         /* of a formula */
    struct formula formula;
};

/* The operands of one call, as in the subject's signature. */
struct operands {
    uint64_t at[MOST_OPERANDS];
};

struct signature subject_signature(const struct subject *s);
struct allowed subject_allowed(const struct subject *s, const struct float_rules *rules,
                               const struct operands *operands, unsigned result);
/* The name of the function that a kernel calls at this width, or else what it computes. */
void add_subject_name(struct text *text, const struct subject *s, unsigned width);

bool is_geometric(const struct subject *s);
/* Whether it is vload_half or one of its kin; and the same for vstore_half. */
bool loads_halves(const struct subject *s);
bool stores_halves(const struct subject *s);
/* How many arguments a kernel passes, and how many results it gets, each a scalar or a vector. */
unsigned argument_count(const struct subject *s);
unsigned output_count(const struct subject *s);
/* Whether its first result is 1 for a true scalar, and -1 in a true lane. */
bool gives_truth(const struct subject *s);

#endif
