#include "reference/arguments.h"

uint32_t *ref_put_words(uint32_t *out, enum type type, uint64_t bits)
{
    *out++ = (uint32_t)(type_is_signed(type) ? (uint64_t)value_signed(type, bits) : bits);
    if (type_size(type) == 8)
        *out++ = (uint32_t)(bits >> 32);
    return out;
}

void ref_several_locals(uint32_t *out, const uint32_t *in, size_t n, uint32_t run)
{
    for (size_t i = 0; i < n; i++) {
        uint32_t x = in[n - 1 - i];
        out[i] = run * (x % 256 + 2 * (x + 1) + (x + 2) % 65536 + 2 * (x + 3) + 5);
    }
}

void ref_one_of_each(uint32_t *x, const uint32_t *in, size_t n, uint32_t scalar,
                     const uint32_t vector[4], const uint32_t record[5])
{
    for (size_t i = 0; i < n; i++)
        x[i] = 3 * x[i] + scalar + vector[0] + 5 * vector[3] + record[0] + 7 * record[4] +
               in[n - 1 - i];
}

uint32_t ref_changed_words(enum change change, const uint32_t given[8], uint32_t x)
{
    uint32_t words[8];

    memcpy(words, given, sizeof words);
    if (change == CHANGES_ONE_WORD)
        return words[1] + x + 1;
    if (change == CHANGES_IN_A_COPY)
        return words[1] + x + 1 + words[1];
    if (change == CHANGES_CHOSEN_WORD)
        words[x % 8] += x / 8 + 1;
    for (size_t i = 0; change == CHANGES_EVERY_WORD && i < 8; i++)
        words[i] = 3 * words[i] + x;
    return words[x % 8] + 3 * words[x / 8 % 8];
}
