/* Trees as a program of OpenCL C. */
#ifndef GENERATE_PRINT_H
#define GENERATE_PRINT_H

#include "reference/interpreter/tree.h"
#include "suite/case/capability.h"
#include "suite/case/shape.h"

/* A program of two units is one text, which is compiled without this option and with it. */
#define SECOND_UNIT_OPTION "-D SECOND_UNIT"

extern const char *const outer_names[OUTER_COUNT];

/* The tree must be compact and pass tree_check. Its text holds for every shape with as many
 * dimensions, and with an offset only if this one has one. */
struct printable {
    const struct tree *tree;
    const struct shape *shape;
};

/* The kernel's arguments are its own parameters, then the outer variables that it uses, in their
 * order, and always `out`. */
bool tree_has_argument(const struct tree *tree, enum outer variable);
bool tree_has_two_units(const struct tree *tree);
struct caps tree_needs(const struct tree *tree);
/* Of a kernel in a program of `count`. */
struct spelling entry_name(size_t index, size_t count);
/* Either all have two units, or none has. To be freed. */
char *print_program(const struct printable *kernels, size_t count);

#endif
