/* The built-in functions whose result follows from one item's operands. Values are bit patterns. */
#ifndef REFERENCE_BUILTIN_LANES_H
#define REFERENCE_BUILTIN_LANES_H

#include "reference/integers.h"

#define MOST_LANES 16
#define MOST_OPERANDS 4
/* What the memory beside a stored vector holds. */
#define BESIDE_A_STORE 7

/* One call. A scalar operand is in every lane. */
struct lanes {
    enum type type;
    unsigned count, result_count;
    int operation; /* the row's own: an integer_function, or an op */
    uint64_t operands[MOST_OPERANDS][MOST_LANES];
};

/* Stores `result_count` values. Bits above the result's type do not count. */
typedef void lanes_reference(const struct lanes *call, uint64_t *results);
lanes_reference ref_each_integer, ref_each_combined, ref_any, ref_all, ref_shuffle, ref_shuffle2,
    ref_insert, ref_extract_signed, ref_extract_unsigned, ref_same, ref_one, ref_stored;
/* An atomic starts as the first operand. These give what the call returns, and what the atomic then
 * holds. The second also gives the expected value, and returns a bool in the atomic's type. */
lanes_reference ref_fetch, ref_compare_exchange, ref_flag;

#endif
