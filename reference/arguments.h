/* What the kernels that are about their arguments compute. */
#ifndef REFERENCE_ARGUMENTS_H
#define REFERENCE_ARGUMENTS_H

#include "reference/value.h"

/* Writes a value as the kernels do: extended to one word, or as two with the low one first. Returns
 * the place after it. */
uint32_t *ref_put_words(uint32_t *out, enum type type, uint64_t bits);

/* These take the n items of one group. */

void ref_several_locals(uint32_t *out, const uint32_t *in, size_t n, uint32_t run);
void ref_one_of_each(uint32_t *x, const uint32_t *in, size_t n, uint32_t scalar,
                     const uint32_t vector[4], const uint32_t record[5]);

enum change {
    CHANGES_NOTHING,
    CHANGES_ONE_WORD,
    CHANGES_CHOSEN_WORD,
    CHANGES_EVERY_WORD,
    CHANGES_IN_A_COPY,
};

/* An item has changed its own copy of eight words, by its x. Returns what it then finds there. */
uint32_t ref_changed_words(enum change change, const uint32_t given[8], uint32_t x);

#endif
