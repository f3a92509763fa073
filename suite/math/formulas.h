/* Calculations whose answer changes if an optimiser takes a liberty, by the kind of liberty. */
#ifndef MATH_FORMULAS_H
#define MATH_FORMULAS_H

#include "suite/base/base.h"

#define MOST_FORMULAS 24

struct formula_kind {
    const char *name, *spec;
    const char *formulas[MOST_FORMULAS]; /* as reference/math/formula.h has them */
    bool contraction_off;
};

extern const struct formula_kind formula_kinds[];
extern const size_t formula_kind_count;

#endif
