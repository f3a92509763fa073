/* Ways to make a tree simpler. An edit may make the tree invalid, or change what it computes: the
 * interpreter and the driver decide whether it is kept. */
#ifndef REDUCE_TREE_EDITS_H
#define REDUCE_TREE_EDITS_H

#include "reference/interpreter/tree.h"
#include "suite/generate/constructs.h"
#include "suite/generate/generated.h"

/* Makes its `variant`, from 0, at one node of a compact tree. Returns false past the last variant.
 * A variant that does not apply may leave the tree as it is. */
typedef bool edit_function(struct tree *tree, node_id node, unsigned variant);

edit_function drop_statements, unwrap_statement, assign_condition, inline_call, drop_parameter,
    replace_variable, simplify_statement, simplify_expression, simplify_variable, simplify_spelling,
    simplify_dialect;

/* Takes out variables and functions that are never used, and empty arms. */
void sweep(struct tree *tree);
/* Every edit that is kept must lower it. The tree must be compact. */
unsigned tree_cost(const struct tree *tree);

/* ---- removal.c ---- */
/* A valid kernel, alone in its program and to be freed; or NULL if none is found. It may compute
 * something else. */
struct generated *without_construct(const struct generated *kernel, enum construct construct);

#endif
