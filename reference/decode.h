/* A message that is a repeating code, advanced by a key for each character. */
#ifndef REFERENCE_DECODE_H
#define REFERENCE_DECODE_H

#include <stddef.h>
#include <stdint.h>

/* Decodes the n characters from index `first`, and returns how many have a key other than 0. */
uint32_t ref_decode(uint8_t *message, const uint8_t *code, size_t code_length, const uint8_t *keys,
                    size_t first, size_t n);

#endif
