/* Runs a tree, and so gives a generated kernel's right answer. The items of a group go in step,
 * which is one of the allowed orders; it refuses a tree for which the order would matter. */
#ifndef REFERENCE_INTERPRETER_INTERPRETER_H
#define REFERENCE_INTERPRETER_INTERPRETER_H

#include "reference/interpreter/number.h"

struct tree_group {
    size_t first, items, size[3];
    size_t start; /* in the first dimension, without the offset */
};

struct tree_launch {
    const struct tree_group *groups;
    size_t group_count, items;
    size_t offset, width; /* in the first dimension */
    /* The global arrays, which hold their starting values and get their final ones. NULL for one
     * that is no argument. The canvas has four lanes for each pixel, which start with no type. */
    struct number *globals[OUTER_PICTURE];
    const void *pixels; /* of the picture */
};

/* Returns NULL, or why the tree has no certain answer: it is not a valid program, a barrier is
 * divergent, items race, a value is uninitialised or undefined, or it runs too long. That a pointer
 * does not outlive its target is not checked: the generator and the edits must see to it. */
const char *ref_interpret(const struct tree *tree, const struct tree_launch *launch);
size_t global_length(const struct tree *tree, enum outer variable, size_t items, size_t groups);

#endif
