/* The inputs of one subject, each with its right answers. Every call of a case takes its operands
 * from here, so the reference runs once for each. */
#ifndef MATH_POOL_H
#define MATH_POOL_H

#include "suite/base/random.h"
#include "suite/case/clcheck.h"
#include "suite/math/recipes.h"

struct sample {
    struct operands operands;
    struct allowed results[MOST_RESULTS];
};

struct pool {
    struct sample *samples; /* they belong to the trial */
    size_t count;
};

/* What a test takes. */
struct sampler {
    const struct subject *subject;
    const struct float_rules *rules;
    enum input_kind inputs;
};

/* Whether an operand or a judged result is a zero, a subnormal, an infinity or a NaN. */
bool is_at_edge(const struct subject *s, const struct float_rules *rules, struct operands operands);
/* Returns whether the test takes it: it is of the test's kind, and something is promised of it. */
bool make_sample(const struct sampler *s, struct operands operands, struct sample *sample);
/* Those that the test takes of so many that are drawn. */
struct pool draw_pool(struct trial *t, const struct sampler *s, struct random random, size_t draws);
/* The same, of these. */
struct pool pool_of(struct trial *t, const struct sampler *s, const struct operands *given,
                    size_t count);

/* The indices that have these bits. */
struct share {
    size_t mask, bits;
};

/* All indices, until the shrinker halves them, down to one. `bits` is how many an index may have.
 */
struct share draw_share(struct trial *t, const char *name, unsigned bits);

#endif
