/* Checkers for atomic operations: some serial order must explain every value that they returned,
 * and the value that each word ends with.
 *
 * A cell has a word for each row. The rows are exchange, add, subtract, minimum, maximum, and, or,
 * xor and compare-exchange; then, if the fact "c11" is set, weak compare-exchange and a load of
 * that row's word, and otherwise increment and decrement. A floating type has only the first row.
 *
 * Signed words wrap. The spec says so for C11 atomics; for 1.x atomics it follows from their being
 * defined as equal to relaxed C11 ones. */
#ifndef REFERENCE_ATOMIC_H
#define REFERENCE_ATOMIC_H

#include "reference/checker.h"

enum atomic_row {
    ROW_EXCHANGE,
    ROW_ADD,
    ROW_SUB,
    ROW_MIN,
    ROW_MAX,
    ROW_AND,
    ROW_OR,
    ROW_XOR,
    ROW_STRONG,
    ROW_WEAK_OR_INC,
    ROW_LOAD_OR_DEC,
    ATOMIC_ROWS
};

/* Each item did each operation once, in the cell that "targets" names. */
bool check_atomic_cells(struct evidence *e);
/* All steps of all items worked on one cell, in which "and" and "or" share a word. */
bool check_atomic_contention(struct evidence *e);

/* Applies the n operands from index `first` to seven words from index `at`: add, minimum, maximum,
 * and, or, xor, subtract. For these the order makes no difference. */
void ref_atomic_fold(enum type type, void *words, size_t at, const void *operands, size_t first,
                     size_t n);

/* Adds x to the first of two floating words and subtracts it from the second; or with `extremes`
 * takes the minimum and the maximum. */
void ref_float_pair(enum type type, void *words, size_t at, uint64_t x, bool extremes);

#endif
