/* Makes a failing kernel and its shape as small as they go. Every step is a valid kernel. */
#ifndef REDUCE_TREE_H
#define REDUCE_TREE_H

#include "suite/reduce/judge.h"

reduce_function reduce_tree;
/* The same for kernels that are alike in their control flow, their operators and their ids. */
uint64_t tree_outline(const struct tree *tree);

#endif
