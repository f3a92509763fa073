/* A generated case as a test. It is a kernel, whose source is its tree printed and whose answers
 * are the interpreter's; or a sequence of host calls. */
#ifndef GENERATE_GENERATED_H
#define GENERATE_GENERATED_H

#include "suite/case/job.h"
#include "suite/generate/constructs.h"
#include "suite/generate/launches.h"
#include "suite/sequence/test.h"

#define KERNEL_NAME "fuzz/kernel"
#define SEQUENCE_NAME "fuzz/sequence"

struct generated {
    /* One of these two is NULL. */
    struct tree *tree;
    struct sequence_test *calls;
    bool trimmed; /* as for sequence_source */

    struct shape shape;
    struct test test;
    char *also_needs; /* of the test */
    bool well_formed;
    char *program;           /* see generated_program */
    size_t batch_size;       /* how many kernels that has */
    struct outcome *outcome; /* at its own shape; NULL until it is asked for */
    uint64_t hash;           /* of the source, the inputs and the shape */
    char name[40];
    struct spelling entry;
};

/* Takes the tree, which must be compact. */
struct generated *generated_make(struct tree *tree, const struct shape *shape);
/* It must be valid. */
struct generated *generated_of_sequence(const struct sequence *s, bool trimmed);
/* It is alone in its program. */
struct generated *generated_copy(const struct generated *g);
void generated_free(struct generated *g);
struct job generated_job(const struct generated *g, uint64_t seed, enum route route);
/* NULL, or why it has no certain answer; its case is then skipped as invalid. A tree is interpreted
 * once for that, however often its case is described from then on. */
const char *generated_problem(struct generated *g);
/* It does not tell of other kernels in its program. */
struct constructs generated_constructs(const struct generated *g);
/* In nodes, or in calls. */
size_t generated_size(const struct generated *g);

/* The text that is built for it, which has other kernels too once it has been joined with them. */
const char *generated_program(struct generated *g);
/* Whether they are kernels that are built in the same way. */
bool can_share_program(const struct generated *a, const struct generated *b);
/* That, and that the device must take so much constant data in one program. */
bool fit_one_program(struct generated *const *kernels, size_t count, const struct device *device);
/* Puts them into one program, in this order. They must be well formed, and able to share it. */
void generated_join(struct generated *const *kernels, size_t count);
/* Has a kernel of the same source take the other's place in its program. */
void generated_follow(struct generated *g, struct generated *other);

#endif
