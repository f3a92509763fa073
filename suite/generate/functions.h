/* How each built-in function of a tree is written, and what it needs of a device. */
#ifndef GENERATE_FUNCTIONS_H
#define GENERATE_FUNCTIONS_H

#include "reference/interpreter/built_ins.h"
#include "suite/case/clcheck.h"

struct function_form {
    const char *name;
    uint64_t needs;
    const char *echo; /* its whole expression, as a pattern of print_nodes.c */
};

extern const struct function_form built_ins[BUILT_IN_COUNT];

#endif
