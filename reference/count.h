/* Counting in texts. */
#ifndef REFERENCE_COUNT_H
#define REFERENCE_COUNT_H

#include <stddef.h>
#include <stdint.h>

/* How often the word begins at a position from `from` up to but not `to`. Matches may overlap. */
uint32_t ref_count_word(const uint8_t *text, size_t length, size_t from, size_t to,
                        const uint8_t *word, size_t word_length);
/* Adds 1 to a bin for each byte: to its value modulo the number of bins. */
void ref_histogram(uint32_t *totals, size_t bins, const uint8_t *text, size_t length);

#endif
