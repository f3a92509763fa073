/* A tree as OpenCL C. */
#ifndef GENERATE_PRINT_H
#define GENERATE_PRINT_H

#include "reference/tree.h"
#include "suite/case/shape.h"

#define GENERATED_ENTRY "fuzz"

extern const char *const outer_names[OUTER_COUNT];

/* The kernel's arguments are the outer variables that it uses, in their order, and always `out`. */
bool tree_has_argument(const struct tree *tree, enum outer variable);
/* NEED() bits. */
uint64_t tree_needs(const struct tree *tree);
/* The tree must be compact and pass tree_check. The text holds for every shape with as many
 * dimensions, and with an offset only if this one has one. To be freed. */
char *tree_print(const struct tree *tree, const struct shape *shape);

#endif
