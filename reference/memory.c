#include "reference/memory.h"

void ref_records(uint32_t x, uint32_t *out)
{
    static const int32_t tags[] = { -1, 8, 0 }, last_lanes[] = { 4, 9, 0 },
                         doubled[] = { 1, 0, -3 },
                         lists[3][3] = { { 5, -6, 7 }, { 10, 0, 0 }, { 0, 0, 11 } };

    out[0] = (uint32_t)tags[x % 3];
    out[1] = (uint32_t)last_lanes[x % 3];
    out[2] = (uint32_t)lists[x % 3][x / 3 % 3];
    out[3] = (uint32_t)doubled[x % 3];
}

void ref_kernel_scope(uint32_t x, uint32_t *out)
{
    static const uint32_t bytes[2][5] = { { 1, 2, 3, 4, 255 }, { 6, 7, 0, 0, 0 } },
                          text[] = { 97, 98, 0, 10, 127, 92, 0 },
                          own[] = { 100, 200, 65535, 400, 0, 0, 0 };

    out[0] = bytes[x % 2][x / 2 % 5];
    out[1] = text[x % 7];
    out[2] = (own[x / 7 % 7] + (x / 7 % 7 == x % 7)) % 65536;
    out[3] = 7;
}

void ref_three_tables(uint32_t x, uint32_t *out)
{
    static const uint32_t tables[3][3] = { { 1, 2, 3 }, { 40, 50, 60 }, { 60, 70, 80 } };

    *out = tables[x % 3][x / 3 % 3];
}

void ref_much_private(uint32_t x, uint32_t *out)
{
    uint32_t words[1024] = { 0 };

    *out = 0;
    for (uint32_t i = 0; i < 1024; i++)
        words[(5 * i + x) % 1024] = x + i;
    for (uint32_t i = 0; i < 1024; i += 31)
        *out = 3 * *out + words[i];
}
