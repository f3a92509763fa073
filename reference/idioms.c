#include "reference/idioms.h"

static int64_t low_part(enum type type, uint64_t x)
{
    return value_signed(type, x & type_mask(type));
}

static uint64_t within(int64_t x, int64_t low, int64_t high)
{
    return (uint64_t)(x < low ? low : x > high ? high : x);
}

/* Rounds down, as a shift of a signed number does. */
static uint64_t shifted(int64_t x, unsigned count)
{
    return x < 0 ? ~(~(uint64_t)x >> count) : (uint64_t)x >> count;
}

void ref_rotations(struct operands o, uint64_t *results)
{
    uint64_t twice = o.x << 32 | o.x, both = o.x << 32 | o.y;

    results[0] = twice >> 25;
    results[1] = twice >> o.y % 32;
    results[2] = both >> 21;
    results[3] = both >> (32 - o.z % 32);
    results[4] = o.x % 256 * 257 / 32 % 256;
}

static uint64_t reversed(uint64_t x, unsigned digits, uint64_t base)
{
    uint64_t result = 0;

    for (; digits; digits--, x /= base)
        result = result * base + x % base;
    return result;
}

void ref_reversals(struct operands o, uint64_t *results)
{
    results[0] = reversed(o.x, 4, 256);
    results[1] = reversed(o.x, 2, 256);
    results[2] = reversed(o.x, 32, 2);
}

void ref_saturations(struct operands o, uint64_t *results)
{
    results[0] = within((int64_t)(o.x + o.y), 0, UINT32_MAX);
    results[1] = within((int64_t)o.x - (int64_t)o.y, 0, UINT32_MAX);
    results[2] = within(low_part(I16, o.x) + low_part(I16, o.y), INT16_MIN, INT16_MAX);
    results[3] = within(low_part(I8, o.x) - low_part(I8, o.y), INT8_MIN, INT8_MAX);
    results[4] = within(low_part(I32, o.z), 0, 255);
}

void ref_comparisons(struct operands o, uint64_t *results)
{
    int64_t x = low_part(I32, o.x), y = low_part(I32, o.y);

    results[0] = (uint64_t)imaxabs(x);
    results[1] = (uint64_t)imaxabs((int64_t)o.x - (int64_t)o.y);
    results[2] = value_combine(OP_MIN, I32, o.x, o.y);
    results[3] = within((int64_t)o.x - (int64_t)o.y, -1, 1);
    results[4] = within(x - y, -1, 1);
    results[5] = within((int64_t)o.z, (int64_t)value_combine(OP_MIN, U32, o.x, o.y),
                        (int64_t)value_combine(OP_MAX, U32, o.x, o.y));
    results[6] = (o.x + o.y) / 2;
}

static int64_t halved(uint64_t word)
{
    return low_part(I32, word & ~UINT64_C(1)) / 2;
}

static int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

void ref_extremes(struct operands o, uint64_t *results)
{
    int64_t x = halved(o.x), y = halved(o.y), z = halved(o.z);

    results[0] = (uint64_t)lesser(lesser(-x, y), z);
    results[1] = (uint64_t)greater(greater(-y, z), x);
    results[2] = (uint64_t)lesser(greater(x, y), -z - 1);
    results[3] = (uint64_t)greater(x + y, z);
    results[4] = (uint64_t)greater(lesser(y - z, x), 0);
}

void ref_divisions(struct operands o, uint64_t *results)
{
    int64_t x = low_part(I32, o.x);

    results[0] = o.x / 7;
    results[1] = o.x % 1000;
    results[2] = o.x > 0x80000000;
    results[3] = (uint64_t)(x / 7);
    results[4] = (uint64_t)(x / -8);
    results[5] = (uint64_t)(x % 16);
    results[6] = x == INT32_MIN;
    results[7] = o.x % 6 == 0;
    results[8] = (uint64_t)(low_part(I16, o.x) / 3);
    results[9] = o.x % 256 % 10;
}

void ref_products(struct operands o, uint64_t *results)
{
    results[0] = o.x * o.y > UINT32_MAX;
    results[1] = o.x % (1 << 24) * (o.y % (1 << 24)) + o.z;
    results[2] = shifted(low_part(I16, o.x) * low_part(I16, o.y), 16);
    results[3] = 0;
    for (uint64_t x = o.x, y = o.y; x; x /= 256, y /= 256)
        results[3] += x % 256 * (y % 256);
    results[4] = o.x * 0xffff0001;
}

void ref_masks(struct operands o, uint64_t *results)
{
    uint64_t lowest = 1;

    while (o.x && o.x % (2 * lowest) == 0)
        lowest *= 2;
    results[0] = o.x / 2048 % 2048 - (o.x >> 22 & 1) * 2048;
    results[1] = (o.x >> o.y % 32) % (UINT64_C(1) << o.z % 32);
    results[2] = o.x / 4096 * 4096 + o.y % 256 * 16 + o.x % 16;
    results[3] = o.x ? lowest : 0;
    results[4] = o.x == lowest;
    results[5] = (o.x & o.z) | (o.y & ~o.z);
}

void ref_counting_loops(struct operands o, uint64_t *results)
{
    results[0] = results[1] = 0;
    for (uint64_t x = o.x; x; x /= 2) {
        results[0] += x % 2;
        results[1]++;
    }
    ref_ctz(o, &results[2]);
}

static uint64_t byte_at(struct operands o, uint64_t i)
{
    if (i >= 5 && i < 5 + o.y % 8)
        return o.z % 256;
    return i < o.x % 16 ? i + 2 : i + 1;
}

void ref_block_loops(struct operands o, uint64_t *results)
{
    results[0] = byte_at(o, o.y % 16);
    results[1] = o.x % 16 < o.z % 16 ? byte_at(o, o.x % 16) : 0;
}

void ref_vector_choices(struct operands o, uint64_t *results)
{
    results[0] = o.x == 0 || o.x == UINT32_MAX ? 1 : o.x;
    results[1] = o.y == 0 || o.y == UINT32_MAX ? 1 : o.y;
    results[2] = o.y > INT32_MAX ? 5 : o.y;
    results[3] = !o.x || o.y ? UINT32_MAX : 0;
}

void ref_of_longs(struct operands o, uint64_t *results)
{
    results[0] = (o.x & UINT32_MAX) * (o.y & UINT32_MAX) >> 32;
    results[1] =
        (uint64_t)(low_part(I32, o.x) * low_part(I32, o.y)) + shifted(low_part(I64, o.z), 2);
    results[2] = o.x / 1000000007;
    results[3] = (uint64_t)(low_part(I64, o.x) % 10);
    results[4] = o.z + (o.x > UINT64_MAX - o.y);
    results[5] = (o.x << 32) + (o.y >> 32);
    results[6] = shifted(low_part(I64, o.x), 32 + o.y % 32);
    results[7] = o.x * o.y;
}
