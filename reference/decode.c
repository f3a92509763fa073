#include "reference/decode.h"

uint32_t ref_decode(uint8_t *message, const uint8_t *code, size_t code_length, const uint8_t *keys,
                    size_t first, size_t n)
{
    uint32_t changed = 0;

    for (size_t i = first; i < first + n; i++) {
        message[i] = (uint8_t)(code[i % code_length] + keys[i]);
        changed += keys[i] != 0;
    }
    return changed;
}
