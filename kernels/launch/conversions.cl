/* Conversions whose result the spec fixes. Each item has its own operand, and its own column of
 * each output. A row of integers holds each result extended by its sign. */
#include "items.h"
#include "types.h"

#define PLACE(row) ((row)*ALL_ITEMS + SLOT)
#define ONE(v, row, out) out[PLACE(row)] = (v)
#define THREE(v, row, out) vstore3(convert_int3(v), PLACE(row), out)

#define TO_NARROWER(width_, put)                                                                   \
    put(convert_char##width_##_sat(x), 0, out), put(convert_uchar##width_##_sat(x), 1, out);       \
    put(convert_short##width_##_sat(x), 2, out), put(convert_ushort##width_##_sat(x), 3, out);     \
    put(convert_int##width_##_sat(x), 4, out);                                                     \
    put(as_int##width_(convert_uint##width_##_sat(x)), 5, out)
#define ROUNDED(function_, put, first, out)                                                        \
    put(function_##_rte(x), first, out), put(function_##_rtz(x), first + 1, out);                  \
    put(function_##_rtp(x), first + 2, out), put(function_##_rtn(x), first + 3, out)

#define SATURATES(type) global const type *in, global int *out

kernel void saturate_i8(SATURATES(char))
{
    char3 x = vload3(SLOT, in);
    TO_NARROWER(3, THREE);
}

kernel void saturate_u16(SATURATES(ushort))
{
    ushort3 x = vload3(SLOT, in);
    TO_NARROWER(3, THREE);
}

kernel void saturate_i32(SATURATES(int))
{
    int x = in[SLOT];
    TO_NARROWER(, ONE);
}

kernel void saturate_u32(SATURATES(uint))
{
    uint3 x = vload3(SLOT, in);
    TO_NARROWER(3, THREE);
}

kernel void saturate_i64(SATURATES(long))
{
    long x = in[SLOT];
    TO_NARROWER(, ONE);
}

kernel void saturate_u64(SATURATES(ulong))
{
    ulong x = in[SLOT];
    TO_NARROWER(, ONE);
}

kernel void saturate_f32(SATURATES(float))
{
    float3 x = vload3(SLOT, in);
    TO_NARROWER(3, THREE);
}

kernel void round_f32_to_i32(global const float *in, global int *out)
{
    float x = in[SLOT];
    ROUNDED(convert_int_sat, ONE, 0, out);
}

kernel void round_f32_to_u8(global const float *in, global uchar *out)
{
    float x = in[SLOT];
    ROUNDED(convert_uchar_sat, ONE, 0, out);
}

kernel void round_f32_to_u64(global const float *in, global ulong *out)
{
    float x = in[SLOT];
    ROUNDED(convert_ulong_sat, ONE, 0, out);
}

kernel void round_f64_to_i64(global const double *in, global long *out)
{
    double x = in[SLOT];
    ROUNDED(convert_long_sat, ONE, 0, out);
}

kernel void round_f64_to_u32(global const double *in, global uint *out)
{
    double x = in[SLOT];
    ROUNDED(convert_uint_sat, ONE, 0, out);
}

kernel void round_f16_to_i16(global const half *in, global short *out)
{
    half x = in[SLOT];
    ROUNDED(convert_short_sat, ONE, 0, out);
}

kernel void round_i32_to_f32(global const int *in, global float *out)
{
    int x = in[SLOT];
    ROUNDED(convert_float, ONE, 0, out);
}

kernel void round_u32_to_f32(global const uint *in, global float *out)
{
    uint x = in[SLOT];
    ROUNDED(convert_float, ONE, 0, out);
}

kernel void round_i64_to_f32(global const long *in, global float *out)
{
    long x = in[SLOT];
    ROUNDED(convert_float, ONE, 0, out);
}

kernel void round_u64_to_f32(global const ulong *in, global float *out)
{
    ulong x = in[SLOT];
    ROUNDED(convert_float, ONE, 0, out);
}

kernel void round_u64_to_f64(global const ulong *in, global double *out)
{
    ulong x = in[SLOT];
    ROUNDED(convert_double, ONE, 0, out);
}

kernel void round_f64_to_f32(global const double *in, global float *out)
{
    double x = in[SLOT];
    ROUNDED(convert_float, ONE, 0, out);
}

kernel void round_i16_to_f16(global const short *in, global half *out)
{
    short x = in[SLOT];
    ROUNDED(convert_half, ONE, 0, out);
}

kernel void round_f32_to_f16(global const float *in, global half *out)
{
    float x = in[SLOT];
    ROUNDED(convert_half, ONE, 0, out);
}

/* These two need no arithmetic on half. */

kernel void store_half(global const float *in, global half *out)
{
    vstore_half_rte(in[SLOT], PLACE(0), out);
    vstore_half_rtz(in[SLOT], PLACE(1), out);
    vstore_half_rtp(in[SLOT], PLACE(2), out);
    vstore_half_rtn(in[SLOT], PLACE(3), out);
}

kernel void load_half(global const half *in, global float *out)
{
    vstore3(vload_half3(SLOT, in), PLACE(0), out);
}

/* The operands are whole numbers so small that every result is exact. */
kernel void half_arithmetic(global const half *xs, global const half *ys, global half *out)
{
    half2 x = vload2(SLOT, xs), y = vload2(SLOT, ys);

    vstore2(x + y, PLACE(0), out);
    vstore2(x * y, PLACE(1), out);
    vstore2(x - y, PLACE(2), out);
    vstore2(x < y ? x : y, PLACE(3), out);
}

kernel void half_functions(global const half *xs, global const half *ys, global half *out)
{
    half2 x = vload2(SLOT, xs), y = vload2(SLOT, ys);

    vstore2(fma(x, (half2)1, y), PLACE(0), out);
    vstore2(fma(x, y, (half2)0), PLACE(1), out);
    vstore2(copysign(fdim(x, y) + fdim(y, x), x - y), PLACE(2), out);
    vstore2(fmin(x, y), PLACE(3), out);
}
