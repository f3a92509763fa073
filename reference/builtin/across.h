/* The built-in functions whose result comes from the items of a work-group or of a sub-group. */
#ifndef REFERENCE_BUILTIN_ACROSS_H
#define REFERENCE_BUILTIN_ACROSS_H

#include "reference/checker.h"

#define CLUSTER_ITEMS 4

enum across {
    ACROSS_NOTHING,
    /* These fold by an op. */
    ACROSS_REDUCE,
    ACROSS_INCLUSIVE,
    ACROSS_EXCLUSIVE,
    ACROSS_CLUSTER,
    /* These take another lane's value: the one that `uniform` picks, the first, or one that the
     * item's own pick chooses. */
    ACROSS_UNIFORM,
    ACROSS_FIRST,
    ACROSS_ANY,
    ACROSS_BELOW,
    ACROSS_ABOVE,
    ACROSS_ROTATED,
    ACROSS_ROTATED_IN_CLUSTER,
    /* The same, but from the second operand if that lane is below its own, or above it. */
    ACROSS_ANY_OR_NEXT,
    ACROSS_ANY_OR_PREVIOUS,
    ACROSS_ALL_EQUAL,
    /* These take a ballot: the first operand of the group's first item. */
    ACROSS_OWN_BIT,
    ACROSS_PICKED_BIT,
    ACROSS_BIT_COUNT,
    ACROSS_BITS_UP_TO,
    ACROSS_BITS_BELOW,
    ACROSS_LOWEST_BIT,
    ACROSS_HIGHEST_BIT,
};

/* The fact "overloads" has these for each. */
enum { ACROSS_LANES, ACROSS_OPERAND_START, ACROSS_RESULT_START, ACROSS_FACTS };

/* Judges "out" by "x", "y", "picks" and "uniform", and by "map", in which each item tells its team,
 * its lane and the size of a full team. The facts "meaning", "op" and "logical" say what the
 * function is. */
checker_function check_across;

#endif
