/* A tree as a test: its source is the tree printed, and its body is the interpreter. */
#ifndef GENERATE_GENERATED_H
#define GENERATE_GENERATED_H

#include "reference/interpreter/tree.h"
#include "suite/case/job.h"

#define GENERATED_NAME "fuzz/kernel"

struct generated {
    struct tree *tree;
    struct shape shape;
    struct test test;
    bool well_formed;
    char *program;            /* see generated_program */
    size_t batch_size;        /* how many kernels that has */
    struct test_case *answer; /* see generated_answer */
    uint64_t hash;            /* of the source, the inputs and the shape */
    char name[40];
    struct spelling entry;
};

/* Takes the tree, which must be compact. */
struct generated *generated_make(struct tree *tree, const struct shape *shape);
/* It is alone in its program. */
struct generated *generated_copy(const struct generated *g);
void generated_free(struct generated *g);
struct job generated_job(const struct generated *g, uint64_t seed, enum route route);
/* The case at the kernel's own shape. The tree is interpreted once for that, however often the case
 * is described from then on. If it has no certain answer, the case is skipped as invalid. */
const struct test_case *generated_answer(struct generated *g);
bool generated_is_valid(struct generated *g);

/* The text that is built for it, which has other kernels too once it has been joined with them. */
const char *generated_program(struct generated *g);
/* Whether they are built in the same way. */
bool can_share_program(const struct generated *a, const struct generated *b);
/* That, and that the device must take so much constant data in one program. */
bool fit_one_program(struct generated *const *kernels, size_t count, const struct device *device);
/* Puts them into one program, in this order. They must be well formed, and able to share it. */
void generated_join(struct generated *const *kernels, size_t count);
/* Has a kernel of the same source take the other's place in its program. */
void generated_follow(struct generated *g, struct generated *other);

#endif
