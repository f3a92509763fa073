/* Operands that meet the edges of their type in every pairing. */
#ifndef TESTS_EDGES_H
#define TESTS_EDGES_H

#include "suite/tests/families.h"

#define EDGES ((size_t)9)
/* With the most groups of the default profile, that many items are enough for every pair. */
#define ENOUGH_FOR_EDGES .min_items = 8, .max_items = 16, .sizes = 1

static inline uint64_t edge_of(enum type type, size_t which)
{
    uint64_t all = type_mask(type), bits = 8 * type_size(type);
    const uint64_t edges[EDGES] = { 0,       1,           all,
                                    all / 2, all / 2 + 1, all / 2 + 2,
                                    2,       bits,        UINT64_C(1) << bits / 2 };
    return edges[which % EDGES];
}

/* Every other value is an edge, and the rest are random. The edges of operand 0 change fastest,
 * and those of operand 1 after each round of them. */
static inline void *input_with_edges(struct trial *t, const char *name, enum type type,
                                     size_t count, unsigned operand, size_t start)
{
    void *values = input(t, name, type, count);

    for (size_t i = 0, k = start; i < count; i += 2, k++)
        value_store(type, values, i,
                    edge_of(type, operand == 0   ? k
                                  : operand == 1 ? k / EDGES
                                                 : k / EDGES / EDGES + k + k / EDGES));
    return values;
}

#endif
