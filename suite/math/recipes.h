/* The tests of the family `math`, made from the tables of functions, types and formulas. */
#ifndef MATH_RECIPES_H
#define MATH_RECIPES_H

#include "suite/math/formulas.h"
#include "suite/math/subject.h"

/* Each width, from the widest. */
#define FOR_EACH_WIDTH(w) for (unsigned w = 16; w; (w) = (w) > 4 ? (w) / 2 : (w)-1)
#define FOR_EACH_FLOAT(t) for (enum type t = F32; (t) <= F16; (t)++)

/* The ways in which a kernel calls its subject. */
enum ways {
    WAYS_SAMPLE,   /* a scalar by every path, and loaded vectors */
    WAYS_ALL,      /* one width by every path, and with a pointer to each named address space */
    WAYS_LITERALS, /* a scalar, on many literals */
    WAYS_GENERIC,  /* each width, with a generic pointer */
    WAYS_LOADED,   /* one width, loaded */
};

/* The calls that a test judges. One is at an edge if an operand or a result is a zero, a subnormal,
 * an infinity or a NaN. The last three kinds are apart, so that a known failure of one hides
 * nothing of the others. */
enum input_kind { ANY_INPUT, AWAY_FROM_EDGES, AT_EDGES, LITERALS_AT_EDGES };

struct recipe {
    /* Its subjects are a function, or else the conversions between two types, or else formulas. */
    const struct math_function *function;
    enum type type, to;
    bool through_memory;
    const struct formula_kind *kinds;
    size_t kind_count;

    enum ways ways;
    unsigned width;
    enum input_kind inputs;
    bool is_customary; /* the specification has no bound for it */
    bool in_any_shape;

    /* The rest is for its row. */
    const char *name, *entry, *spec;
    const char *options; /* or NULL */
    const char *needs;   /* ids of capabilities beyond those of its types, or NULL */
    bool in_default;
};

/* Whether OpenCL C has the function at this type and width. */
bool has_overload(const struct math_function *f, enum type type, unsigned width);
/* Of a function's bound and meaning. */
const char *section_of(const struct math_function *f);
/* Call it once. */
struct recipe *all_math_recipes(size_t *count);

#endif
