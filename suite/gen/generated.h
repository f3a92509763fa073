/* A tree as a test, which the executor runs like any other. */
#ifndef GEN_GENERATED_H
#define GEN_GENERATED_H

#include "reference/tree.h"
#include "suite/core/job.h"
#include "suite/core/outside.h"

#define GENERATED_NAME "fuzz/kernel"
/* A case of a tree that the interpreter refuses is skipped, with a message that begins so. */
#define INVALID_KERNEL "the generated kernel is invalid: "

struct generated {
    struct tree *tree;
    struct shape shape;
    struct test test;
    struct outside outside;
    uint64_t hash; /* of the source, the inputs and the shape */
    char name[40], file[40];
};

/* Takes the tree, which must be compact. */
struct generated *generated_make(struct tree *tree, const struct shape *shape);
/* The same test, from its `outside->recipe`. */
struct generated *generated_from_recipe(const char *recipe, const struct shape *shape);
void generated_free(struct generated *g);
struct job generated_job(const struct generated *g, uint64_t seed);
/* What the interpreter says: NULL, or why the tree has no certain answer at its shape. To be freed.
 */
char *generated_problem(const struct generated *g);

#endif
