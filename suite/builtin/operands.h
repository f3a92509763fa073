/* The operands of a test of the family `builtin`. */
#ifndef BUILTIN_OPERANDS_H
#define BUILTIN_OPERANDS_H

#include "suite/builtin/overloads.h"

/* Each operand's elements, for all overloads and items. */
struct calls {
    const struct pack *pack;
    size_t items, group_items;
    size_t stride; /* the items, and as many more as keep every vector aligned */
    void *operands[MOST_OPERANDS];
};

/* The first element of one item's operand, or result. */
size_t element_of(const struct calls *calls, size_t index, size_t operand, size_t item);
struct lanes call_of(const struct calls *calls, size_t index, size_t item);
/* Turns random bits into operands by the rule of their function. */
void shape_operands(const struct calls *calls);

#endif
