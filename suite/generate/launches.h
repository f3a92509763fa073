/* A tree at one shape: its inputs, what the interpreter makes of them, and the case that has both.
 */
#ifndef GENERATE_LAUNCHES_H
#define GENERATE_LAUNCHES_H

#include "reference/interpreter/interpreter.h"
#include "suite/case/shape.h"

struct outcome {
    const char *problem; /* NULL, or why the tree has no certain answer */
    struct number *globals[OUTER_PICTURE];
};

/* The tree must be compact and pass tree_check. */
struct outcome outcome_of(const struct tree *tree, const struct shape *shape);
void outcome_free(struct outcome *outcome);
/* Gives the launch its arguments, and their right answers. */
void describe_launch(struct trial *t, const struct tree *tree, const struct outcome *outcome);

#endif
