/* Rewrites a user's kernel, so that each launch of it is one sample of what the specification lets
 * a device give. kernels/compare/perturb.h has what the operations become. */
#ifndef COMPARE_PERTURB_H
#define COMPARE_PERTURB_H

#include "reference/math/rules.h"
#include "suite/toolchain/syntax.h"

/* What a sample changes. */
enum sample_kind {
    SAMPLE_ORDER,  /* the order of groups and items; its seed 0 changes nothing */
    SAMPLE_STRICT, /* contraction, and functions within their bounds */
    SAMPLE_LOOSE,  /* these, and what has a wide bound or none */
    SAMPLE_OPEN,   /* variables that are not set, and conversions out of range */
    SAMPLE_KINDS
};

#define MOST_SEEDS 256

/* The third global offset by which a launch is told its sample. */
static inline size_t sample_offset(unsigned dims, enum sample_kind kind, unsigned seed)
{
    return dims + 4 * (kind + SAMPLE_KINDS * (size_t)seed);
}

/* What the rewritten source has. */
enum {
    HAS_BOUNDED = 1 << 0,
    HAS_OPEN = 1 << 1,
    HAS_ATOMICS = 1 << 2,
    HAS_SUB_GROUPS = 1 << 3,
    HAS_NATIVE = 1 << 4, /* or another function with a wide bound or none */
    HAS_IMAGES = 1 << 5, /* that are read or written as floats */
    HAS_FILTER = 1 << 6, /* these two are of a sampler within it */
    HAS_NORMALIZED = 1 << 7,
    HAS_PLACES = 1 << 8, /* a collective that goes by an item's place in its group */
    KEEPS_ITEMS = HAS_SUB_GROUPS | HAS_PLACES, /* only its groups can be put in other orders */
};

/* Takes a preprocessed source and its tree, and adds to `has`. What it returns is to be freed, and
 * is built with the options of `perturbation_options`. */
char *perturbed_source(const char *source, const json_t *tree, const struct float_rules *rules,
                       unsigned *has);
/* To be freed. */
char *perturbation_options(const char *own, const struct float_rules *rules, unsigned has,
                           size_t third_offset, bool is_optimised);

#endif
