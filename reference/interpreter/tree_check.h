/* What a compiler would check of a tree: scopes, types, and where a statement may stand. */
#ifndef REFERENCE_INTERPRETER_TREE_CHECK_H
#define REFERENCE_INTERPRETER_TREE_CHECK_H

#include "reference/interpreter/built_ins.h"

struct tree_facts {
    struct typing of[MOST_NODES];
    bool meets[MOST_NODES]; /* a barrier or a collective is in it, or is called from it */
};

/* NULL if the tree is a valid program, or else why not. */
const char *tree_check(const struct tree *tree, struct tree_facts *facts);

#endif
