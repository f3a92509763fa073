/* A tree as a test: its source is the tree printed, and its body is the interpreter. */
#ifndef GENERATE_GENERATED_H
#define GENERATE_GENERATED_H

#include "reference/tree.h"
#include "suite/case/job.h"

#define GENERATED_NAME "fuzz/kernel"

struct generated {
    struct tree *tree;
    struct shape shape;
    struct test test;
    char *source;             /* empty if the tree is malformed */
    struct test_case *answer; /* see generated_answer */
    uint64_t hash;            /* of the source, the inputs and the shape */
    char name[40], file[40];
};

/* Takes the tree, which must be compact. */
struct generated *generated_make(struct tree *tree, const struct shape *shape);
void generated_free(struct generated *g);
struct job generated_job(const struct generated *g, uint64_t seed, enum route route);
/* The case at the kernel's own shape. The tree is interpreted once for that, however often the case
 * is described from then on. If it has no certain answer, the case is skipped as invalid. */
const struct test_case *generated_answer(struct generated *g);

#endif
