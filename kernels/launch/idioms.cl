/* Plain C that optimisers know, and turn into special instructions or calls. Each item has its own
 * operands, and its own column of `out`. */
#include "items.h"

#define OPERANDS(type)                                                                             \
    global const type *xs, global const type *ys, global const type *zs, global type *out
#define BEGIN(type) type x = xs[SLOT], y = ys[SLOT], z = zs[SLOT]
#define OUT(row) out[(row)*ALL_ITEMS + SLOT]

kernel void rotations(OPERANDS(uint))
{
    BEGIN(uint);
    OUT(0) = x << 7 | x >> 25;
    OUT(1) = x >> (y & 31) | x << (-y & 31);
    OUT(2) = x << 11 | y >> 21;
    OUT(3) = z % 32 ? x << z % 32 | y >> (32 - z % 32) : x;
    OUT(4) = (uchar)((uchar)x << 3 | (uchar)x >> 5);
}

kernel void reversals(OPERANDS(uint))
{
    uint x = xs[SLOT], r = x;

    OUT(0) = x >> 24 | (x >> 8 & 0xff00) | (x & 0xff00) << 8 | x << 24;
    OUT(1) = (ushort)((ushort)x >> 8 | x << 8);
    r = (r >> 1 & 0x55555555) | (r & 0x55555555) << 1;
    r = (r >> 2 & 0x33333333) | (r & 0x33333333) << 2;
    r = (r >> 4 & 0x0f0f0f0f) | (r & 0x0f0f0f0f) << 4;
    r = (r >> 8 & 0x00ff00ff) | (r & 0x00ff00ff) << 8;
    OUT(2) = r >> 16 | r << 16;
}

kernel void saturations(OPERANDS(uint))
{
    BEGIN(uint);
    int sum = as_short((ushort)x) + as_short((ushort)y),
        difference = as_char((uchar)x) - as_char((uchar)y);

    OUT(0) = x + y < x ? UINT_MAX : x + y;
    OUT(1) = x > y ? x - y : 0;
    OUT(2) = sum > SHRT_MAX ? SHRT_MAX : sum < SHRT_MIN ? SHRT_MIN : sum;
    OUT(3) = difference > CHAR_MAX ? CHAR_MAX : difference < CHAR_MIN ? CHAR_MIN : difference;
    OUT(4) = as_int(z) < 0 ? 0 : as_int(z) > 255 ? 255 : z;
}

kernel void comparisons(OPERANDS(uint))
{
    BEGIN(uint);
    uint sign = as_int(x) >> 31;

    OUT(0) = (x ^ sign) - sign;
    OUT(1) = x > y ? x - y : y - x;
    OUT(2) = as_int(x) < as_int(y) ? x : y;
    OUT(3) = (x > y) - (x < y);
    OUT(4) = as_int(x) < as_int(y) ? -1 : as_int(x) > as_int(y);
    OUT(5) = x < y ? (y < z ? y : x < z ? z : x) : (x < z ? x : y < z ? z : y);
    OUT(6) = (x & y) + ((x ^ y) >> 1);
}

/* Some processors have one instruction for each of these. The operands are halved, so that nothing
 * overflows. */
kernel void extremes(OPERANDS(uint))
{
    int x = as_int(xs[SLOT]) >> 1, y = as_int(ys[SLOT]) >> 1, z = as_int(zs[SLOT]) >> 1;

    OUT(0) = min(min(-x, y), z);
    OUT(1) = max(max(-y, z), x);
    OUT(2) = min(max(x, y), ~z);
    OUT(3) = max(x + y, z);
    OUT(4) = max(min(y - z, x), 0);
}

kernel void divisions(OPERANDS(uint))
{
    uint x = xs[SLOT];

    OUT(0) = x / 7;
    OUT(1) = x % 1000;
    OUT(2) = x / 0x80000001u;
    OUT(3) = as_int(x) / 7;
    OUT(4) = as_int(x) / -8;
    OUT(5) = as_int(x) % 16;
    OUT(6) = as_int(x) / INT_MIN;
    OUT(7) = x % 6 == 0;
    OUT(8) = as_short((ushort)x) / 3;
    OUT(9) = (uchar)x % 10;
}

kernel void products(OPERANDS(uint))
{
    BEGIN(uint);
    OUT(0) = x != 0 && x * y / x != y;
    OUT(1) = (x & 0xffffff) * (y & 0xffffff) + z;
    OUT(2) = as_short((ushort)x) * as_short((ushort)y) >> 16;
    OUT(3) = (x & 255) * (y & 255) + (x >> 8 & 255) * (y >> 8 & 255) +
             (x >> 16 & 255) * (y >> 16 & 255) + (x >> 24) * (y >> 24);
    OUT(4) = x * 0xffff0001u;
}

kernel void masks(OPERANDS(uint))
{
    BEGIN(uint);
    OUT(0) = as_int(x << 9) >> 20;
    OUT(1) = x >> y % 32 & ((1u << z % 32) - 1);
    OUT(2) = (x & ~0xff0u) | (y << 4 & 0xff0);
    OUT(3) = x & -x;
    OUT(4) = x && !(x & (x - 1));
    OUT(5) = ((x ^ y) & z) ^ y;
}

kernel void counting_loops(OPERANDS(uint))
{
    uint x = xs[SLOT], ones = 0, length = 0, zeros = 0;

    for (uint rest = x; rest; rest &= rest - 1)
        ones++;
    for (uint rest = x; rest; rest >>= 1)
        length++;
    for (uint rest = x; rest; rest <<= 1)
        zeros++;
    OUT(0) = ones;
    OUT(1) = length;
    OUT(2) = 32 - zeros;
}

/* These become memset, memcpy and memmove, of lengths that may be 0. */
kernel void block_loops(OPERANDS(uint))
{
    BEGIN(uint);
    uchar bytes[16], others[16] = { 0 };

    for (uint i = 0; i < 16; i++)
        bytes[i] = i + 1;
    for (uint i = 0; i < x % 16; i++)
        bytes[i] = bytes[i + 1];
    for (uint i = 0; i < y % 8; i++)
        bytes[i + 5] = z;
    for (uint i = 0; i < z % 16; i++)
        others[i] = bytes[i];
    OUT(0) = bytes[y % 16];
    OUT(1) = others[x % 16];
}

/* A comparison of vectors gives all ones, and a choice looks only at the highest bit. */
kernel void vector_choices(OPERANDS(uint))
{
    uint2 v = (uint2)(xs[SLOT], ys[SLOT]);
    uint2 chosen = (v == 0) | (v == UINT_MAX) ? (uint2)1 : v,
          by_top_bit = as_int2(v) ? (uint2)5 : v;
    int2 truth = (v && v.yx) + !v;

    OUT(0) = chosen.x, OUT(1) = chosen.y, OUT(2) = by_top_bit.y, OUT(3) = truth.x;
}

/* A device may have only words, and make these of two each. */
kernel void of_longs(OPERANDS(ulong))
{
    BEGIN(ulong);
    OUT(0) = (ulong)(uint)x * (uint)y >> 32;
    OUT(1) = (long)as_int((uint)x) * as_int((uint)y) + (as_long(z) >> 2);
    OUT(2) = x / 1000000007;
    OUT(3) = as_long(x) % 10;
    OUT(4) = z + (x + y < x);
    OUT(5) = x << 32 | y >> 32;
    OUT(6) = as_long(x) >> (32 + y % 32);
    OUT(7) = x * y;
}
