/* What the barrier kernels compute, for one group. Each function does for all items at once what
 * its kernel does for one, so it needs no barrier. */
#ifndef REFERENCE_BARRIER_H
#define REFERENCE_BARRIER_H

#include "reference/value.h"

struct crew {
    uint32_t *x; /* each item's input, and then its output */
    uint32_t n, id, choice, a, b;
};

/* clang-format off */
#define BARRIER_REFERENCES(X)                                                                      \
    X(loop) X(loop_by_choice) X(do_while) X(nested) X(with_break) X(with_continue) X(item_loop)    \
    X(take_turns) X(straight) X(by_argument) X(by_group_id) X(by_choice) X(in_switch) X(returns)   \
    X(several_exits) X(store_after) X(sum_of_first) X(guarded) X(held) X(held_word) X(counts)      \
    X(conditions) X(changed_argument) X(long_before) X(long_after)
/* clang-format on */

#define AS_CONSTANT(name) BARRIER_##name,
enum barrier_reference { BARRIER_REFERENCES(AS_CONSTANT) };
#undef AS_CONSTANT

void ref_barrier(enum barrier_reference which, const struct crew *c);

/* Copies `count` elements of `lanes` values each, adding its index to every value of an element. */
void ref_copy_strided(enum type type, size_t lanes, void *out, size_t out_first, size_t out_stride,
                      const void *in, size_t in_first, size_t in_stride, size_t count);

#endif
