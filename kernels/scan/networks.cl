/* Scans of each group by four networks, for any associative operator. Only Blelloch's is exclusive.
 * In each step the places that are written are not read by another item, and a barrier ends the
 * step. */
#include "items.h"

#if defined(AFFINE)
/* x -> mx + c modulo 2^16, with m in the high half; first f, then g. */
#define IDENTITY 0x10000u
uint combine(uint f, uint g)
{
    return (f >> 16) * (g >> 16) << 16 | (((g >> 16) * (f & 0xffff) + g) & 0xffff);
}
#elif defined(INTERVAL)
/* The positions from the high half up to the low half. Only neighbours join. */
#define IDENTITY 0u
uint combine(uint left, uint right)
{
    if (left == IDENTITY || right == IDENTITY)
        return left | right;
    bool neighbours = left != ~0u && right != ~0u && (left & 0xffff) == right >> 16;
    return neighbours ? (left & 0xffff0000) | (right & 0xffff) : ~0u;
}
#elif defined(SEGMENTED)
/* The top bit begins a new sum. */
#define IDENTITY 0u
uint combine(uint left, uint right)
{
    return right >> 31 ? right : (left & 0x80000000) | ((left + right) & 0x7fffffff);
}
#else
#define IDENTITY 0u
#define combine(left, right) ((left) + (right))
#endif

#define PARAMETERS global const uint *in, global uint *out, local uint *s

kernel void hillis_steele(PARAMETERS)
{
    uint l = LOCAL_ID, x = in[SLOT];

    for (uint d = 1; d < GROUP_ITEMS; d <<= 1) {
        s[l] = x;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l >= d)
            x = combine(s[l - d], x);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[SLOT] = x;
}

kernel void sklansky(PARAMETERS)
{
    uint l = LOCAL_ID;

    s[l] = in[SLOT];
    for (uint d = 1; d < GROUP_ITEMS; d <<= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l & d)
            s[l] = combine(s[(l & ~(d - 1)) - 1], s[l]);
    }
    out[SLOT] = s[l];
}

kernel void brent_kung(PARAMETERS)
{
    uint l = LOCAL_ID, n = GROUP_ITEMS, d;

    s[l] = in[SLOT];
    for (d = 1; d < n; d *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint i = (l + 1) * 2 * d - 1;
        if (i < n)
            s[i] = combine(s[i - d], s[i]);
    }
    for (d /= 4; d > 0; d /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint i = (l + 1) * 2 * d - 1;
        if (i + d < n)
            s[i + d] = combine(s[i], s[i + d]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[SLOT] = s[l];
}

/* `s` has room for the next power of two, which is filled up with the identity. */
kernel void blelloch(PARAMETERS)
{
    uint l = LOCAL_ID, n = GROUP_ITEMS, size = n == 1 ? 1 : 1u << (32 - clz(n - 1)), d = 1;

    s[l] = in[SLOT];
    if (n + l < size)
        s[n + l] = IDENTITY;
    for (uint pairs = size / 2; pairs > 0; pairs /= 2, d *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < pairs)
            s[d * (2 * l + 2) - 1] = combine(s[d * (2 * l + 1) - 1], s[d * (2 * l + 2) - 1]);
    }
    if (l == 0)
        s[size - 1] = IDENTITY;
    for (uint pairs = 1; pairs < size; pairs *= 2) {
        d /= 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < pairs) {
            uint left = d * (2 * l + 1) - 1, right = left + d, below = s[left];
            s[left] = s[right];
            s[right] = combine(s[right], below);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[SLOT] = s[l];
}
