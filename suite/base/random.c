#include "suite/base/random.h"

static uint64_t random_next(struct random *random)
{
    uint64_t z = random->state += UINT64_C(0x9e3779b97f4a7c15);

    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

uint64_t hash_number(uint64_t hash, uint64_t number)
{
    struct random mixed = { hash };
    struct random random = { random_next(&mixed) ^ number };
    return random_next(&random);
}

uint64_t hash_string(uint64_t hash, const char *string)
{
    for (; *string; string++)
        hash = (hash ^ (unsigned char)*string) * UINT64_C(0x100000001b3);
    return hash_number(hash, 0);
}

uint64_t hash_bytes(const void *bytes, size_t length)
{
    uint64_t lanes[8] = { 0 }, hash = length;

    for (size_t at = 0; at < length; at += sizeof lanes) {
        uint64_t words[COUNT(lanes)] = { 0 };

        if (length - at >= sizeof words)
            memcpy(words, (const char *)bytes + at, sizeof words);
        else
            memcpy(words, (const char *)bytes + at, length - at);
        for (size_t i = 0; i < COUNT(lanes); i++)
            lanes[i] = random_next(&(struct random){ lanes[i] ^ words[i] });
    }
    for (size_t i = 0; i < COUNT(lanes); i++)
        hash = hash_number(hash, lanes[i]);
    return hash;
}

uint64_t random_upto(struct random *random, uint64_t highest)
{
    uint64_t bits = random_next(random);
    return highest == UINT64_MAX ? bits : bits % (highest + 1);
}

bool random_one_in(struct random *random, uint64_t n)
{
    return random_upto(random, n - 1) == 0;
}
