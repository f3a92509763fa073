/* For the tests of steps.cl. A chain is a buffer with one value for each item. Each function adds a
 * step and brings the right answer up to date, so a body lists the steps in an order in which they
 * may run. */
#ifndef TESTS_CHAINS_H
#define TESTS_CHAINS_H

#include "reference/steps.h"
#include "suite/tests/families.h"

struct chain {
    const char *name;
    uint32_t *want;
};

/* Another number for each step, or else steps would commute. */
static inline uint32_t add_addend(struct trial *t)
{
    return argument_u32(t, numbered(t, "k", trial_step(t)), 7 * (uint32_t)trial_step(t) + 1);
}

/* Must come before the arguments of step 0. */
static inline struct chain idle_chain(struct trial *t, const char *name)
{
    struct chain chain = { name, counters(t, name, U32, t->shape.items) };

    drop_argument(t);
    return chain;
}

/* Gives the current launch, of "advance", its arguments. Returns its step. */
static inline size_t give_chain(struct trial *t, struct chain chain)
{
    pass_buffer(t, chain.name);
    ref_advance(chain.want, t->shape.items, add_addend(t));
    return trial_step(t);
}

static inline size_t advance(struct trial *t, struct chain chain)
{
    next_launch(t, "advance", t->shape);
    return give_chain(t, chain);
}

static inline size_t combine(struct trial *t, struct chain to, struct chain from)
{
    next_launch(t, "combine", t->shape);
    pass_buffer(t, to.name);
    pass_buffer(t, from.name);
    ref_combine(to.want, from.want, t->shape.items, add_addend(t));
    return trial_step(t);
}

/* The transfers leave the first value alone, if there are more, so that they have an offset. */
static inline size_t kept_values(const struct trial *t)
{
    return t->shape.items > 1;
}

static inline size_t overwrite(struct trial *t, struct chain chain)
{
    size_t first = kept_values(t), count = t->shape.items - first;
    const uint32_t *values = draw_values(t, numbered(t, "written", trial_step(t)), U32, count);

    memcpy(chain.want + first, values, count * sizeof *values);
    return trial_write(t, chain.name, first, count, values);
}

static inline size_t fill(struct trial *t, struct chain chain)
{
    uint32_t word = 0x01020304U * (uint32_t)(trial_step(t) + 1);

    for (size_t i = kept_values(t); i < t->shape.items; i++)
        chain.want[i] = word;
    return trial_fill(t, chain.name, kept_values(t), t->shape.items - kept_values(t), &word, 1);
}

/* The values move down by one place. */
static inline size_t copy(struct trial *t, struct chain to, struct chain from)
{
    size_t first = kept_values(t), count = t->shape.items - first;

    memcpy(to.want, from.want + first, count * sizeof *to.want);
    return trial_copy(t, to.name, 0, from.name, first, count);
}

#endif
