/* Conversions whose result the spec fixes. Each item has its own operand, and its own column of
 * each output. A row of integers holds each result extended by its sign. */
#include "items.h"
#include "types.h"

#define PLACE(row) ((row)*ALL_ITEMS + SLOT)
#define ONE(row, v) out[PLACE(row)] = (v)
#define THREE(row, v) vstore3(convert_int3(v), PLACE(row), out)

#define ONE_TO_NARROWER                                                                            \
    ONE(0, convert_char_sat(x)), ONE(1, convert_uchar_sat(x)), ONE(2, convert_short_sat(x));       \
    ONE(3, convert_ushort_sat(x)), ONE(4, convert_int_sat(x)), ONE(5, as_int(convert_uint_sat(x)))
#define THREE_TO_NARROWER                                                                          \
    THREE(0, convert_char3_sat(x)), THREE(1, convert_uchar3_sat(x));                               \
    THREE(2, convert_short3_sat(x)), THREE(3, convert_ushort3_sat(x));                             \
    THREE(4, convert_int3_sat(x)), THREE(5, as_int3(convert_uint3_sat(x)))
#define ROUNDED(rte, rtz, rtp, rtn) ONE(0, rte(x)), ONE(1, rtz(x)), ONE(2, rtp(x)), ONE(3, rtn(x))

#define SATURATES(type) global const type *in, global int *out

kernel void saturate_i8(SATURATES(char))
{
    char3 x = vload3(SLOT, in);
    THREE_TO_NARROWER;
}

kernel void saturate_u16(SATURATES(ushort))
{
    ushort3 x = vload3(SLOT, in);
    THREE_TO_NARROWER;
}

kernel void saturate_i32(SATURATES(int))
{
    int x = in[SLOT];
    ONE_TO_NARROWER;
}

kernel void saturate_u32(SATURATES(uint))
{
    uint3 x = vload3(SLOT, in);
    THREE_TO_NARROWER;
}

kernel void saturate_i64(SATURATES(long))
{
    long x = in[SLOT];
    ONE_TO_NARROWER;
}

kernel void saturate_u64(SATURATES(ulong))
{
    ulong x = in[SLOT];
    ONE_TO_NARROWER;
}

kernel void saturate_f32(SATURATES(float))
{
    float3 x = vload3(SLOT, in);
    THREE_TO_NARROWER;
}

kernel void round_f32_to_i32(global const float *in, global int *out)
{
    float x = in[SLOT];
    ROUNDED(convert_int_sat_rte, convert_int_sat_rtz, convert_int_sat_rtp, convert_int_sat_rtn);
}

kernel void round_f32_to_u8(global const float *in, global uchar *out)
{
    float x = in[SLOT];
    ROUNDED(convert_uchar_sat_rte, convert_uchar_sat_rtz, convert_uchar_sat_rtp,
            convert_uchar_sat_rtn);
}

kernel void round_f32_to_u64(global const float *in, global ulong *out)
{
    float x = in[SLOT];
    ROUNDED(convert_ulong_sat_rte, convert_ulong_sat_rtz, convert_ulong_sat_rtp,
            convert_ulong_sat_rtn);
}

kernel void round_f64_to_i64(global const double *in, global long *out)
{
    double x = in[SLOT];
    ROUNDED(convert_long_sat_rte, convert_long_sat_rtz, convert_long_sat_rtp, convert_long_sat_rtn);
}

kernel void round_f64_to_u32(global const double *in, global uint *out)
{
    double x = in[SLOT];
    ROUNDED(convert_uint_sat_rte, convert_uint_sat_rtz, convert_uint_sat_rtp, convert_uint_sat_rtn);
}

kernel void round_f16_to_i16(global const half *in, global short *out)
{
    half x = in[SLOT];
    ROUNDED(convert_short_sat_rte, convert_short_sat_rtz, convert_short_sat_rtp,
            convert_short_sat_rtn);
}

kernel void round_i32_to_f32(global const int *in, global float *out)
{
    int x = in[SLOT];
    ROUNDED(convert_float_rte, convert_float_rtz, convert_float_rtp, convert_float_rtn);
}

kernel void round_u32_to_f32(global const uint *in, global float *out)
{
    uint x = in[SLOT];
    ROUNDED(convert_float_rte, convert_float_rtz, convert_float_rtp, convert_float_rtn);
}

kernel void round_i64_to_f32(global const long *in, global float *out)
{
    long x = in[SLOT];
    ROUNDED(convert_float_rte, convert_float_rtz, convert_float_rtp, convert_float_rtn);
}

kernel void round_u64_to_f32(global const ulong *in, global float *out)
{
    ulong x = in[SLOT];
    ROUNDED(convert_float_rte, convert_float_rtz, convert_float_rtp, convert_float_rtn);
}

kernel void round_u64_to_f64(global const ulong *in, global double *out)
{
    ulong x = in[SLOT];
    ROUNDED(convert_double_rte, convert_double_rtz, convert_double_rtp, convert_double_rtn);
}

kernel void round_f64_to_f32(global const double *in, global float *out)
{
    double x = in[SLOT];
    ROUNDED(convert_float_rte, convert_float_rtz, convert_float_rtp, convert_float_rtn);
}

kernel void round_i16_to_f16(global const short *in, global half *out)
{
    short x = in[SLOT];
    ROUNDED(convert_half_rte, convert_half_rtz, convert_half_rtp, convert_half_rtn);
}

kernel void round_f32_to_f16(global const float *in, global half *out)
{
    float x = in[SLOT];
    ROUNDED(convert_half_rte, convert_half_rtz, convert_half_rtp, convert_half_rtn);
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
