/* SplitMix64 streams. They give the same numbers on every machine, and no driver can disturb them.
 */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "suite/base/base.h"

struct random {
    uint64_t state;
};

uint64_t hash_number(uint64_t hash, uint64_t number);
uint64_t hash_string(uint64_t hash, const char *string);
/* Quick for many bytes. A capture names its files by it, so it must never change. */
uint64_t hash_bytes(const void *bytes, size_t length);

/* From 0 to `highest` inclusive. */
uint64_t random_upto(struct random *random, uint64_t highest);
bool random_one_in(struct random *random, uint64_t n);

#endif
