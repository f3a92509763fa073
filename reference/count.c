#include "reference/count.h"

#include <string.h>

uint32_t ref_count_word(const uint8_t *text, size_t length, size_t from, size_t to,
                        const uint8_t *word, size_t word_length)
{
    uint32_t count = 0;

    for (size_t at = from; at < to && at + word_length <= length; at++)
        count += memcmp(text + at, word, word_length) == 0;
    return count;
}

void ref_histogram(uint32_t *totals, size_t bins, const uint8_t *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        totals[text[i] % bins]++;
}
