/* The integer built-ins and the operators that OpenCL C defines otherwise than C. Each item has its
 * own operands, and its own column of `out`. Results are converted to an unsigned type, which
 * wraps.
 */
#include "items.h"

#define OPERANDS(type, unsigned_type)                                                              \
    global const type *xs, global const type *ys, global const type *zs, global unsigned_type *out
#define LOAD_ONE(i, p) (p)[i]
#define STORE_ONE(v, i, p) (p)[i] = (v)
#define LOAD_ALL(V, load) V x = load(SLOT, xs), y = load(SLOT, ys), z = load(SLOT, zs)
#define PLACE(row) ((row)*ALL_ITEMS + SLOT)

/* A quarter of z cannot make mad_hi overflow. A divisor is never 0, or all ones. */
#define BUILT_INS(V, convert, load, store)                                                         \
    LOAD_ALL(V, load), quarter = z >> 2, odd = (y & (V)~2) | (V)1, even = (y & (V)~1) | (V)2;      \
    store(convert(abs(x)), PLACE(0), out);                                                         \
    store(convert(abs_diff(x, y)), PLACE(1), out);                                                 \
    store(convert(add_sat(x, y)), PLACE(2), out);                                                  \
    store(convert(sub_sat(x, y)), PLACE(3), out);                                                  \
    store(convert(hadd(x, y)), PLACE(4), out);                                                     \
    store(convert(rhadd(x, y)), PLACE(5), out);                                                    \
    store(convert(clamp(x, min(y, z), max(y, z))), PLACE(6), out);                                 \
    store(convert(clz(x)), PLACE(7), out);                                                         \
    store(convert(popcount(x)), PLACE(8), out);                                                    \
    store(convert(mul_hi(x, y)), PLACE(9), out);                                                   \
    store(convert(mad_hi(x, y, quarter)), PLACE(10), out);                                         \
    store(convert(min(x, y)), PLACE(11), out);                                                     \
    store(convert(max(x, y)), PLACE(12), out);                                                     \
    store(convert(rotate(x, y)), PLACE(13), out);                                                  \
    store(convert(bitselect(x, y, z)), PLACE(14), out);                                            \
    store(convert(select(x, y, z)), PLACE(15), out);                                               \
    store(convert(x << y), PLACE(16), out);                                                        \
    store(convert(x >> y), PLACE(17), out);                                                        \
    store(convert(x < y), PLACE(18), out);                                                         \
    store(convert(x / odd), PLACE(19), out);                                                       \
    store(convert(x % even), PLACE(20), out)

kernel void scalar_i8(OPERANDS(char, uchar))
{
    BUILT_INS(char, convert_uchar, LOAD_ONE, STORE_ONE);
}

kernel void vector_i8(OPERANDS(char, uchar))
{
    BUILT_INS(char16, convert_uchar16, vload16, vstore16);
}

kernel void scalar_u8(OPERANDS(uchar, uchar))
{
    BUILT_INS(uchar, convert_uchar, LOAD_ONE, STORE_ONE);
}

kernel void vector_u8(OPERANDS(uchar, uchar))
{
    BUILT_INS(uchar3, convert_uchar3, vload3, vstore3);
}

kernel void scalar_i16(OPERANDS(short, ushort))
{
    BUILT_INS(short, convert_ushort, LOAD_ONE, STORE_ONE);
}

kernel void vector_i16(OPERANDS(short, ushort))
{
    BUILT_INS(short3, convert_ushort3, vload3, vstore3);
}

kernel void scalar_u16(OPERANDS(ushort, ushort))
{
    BUILT_INS(ushort, convert_ushort, LOAD_ONE, STORE_ONE);
}

kernel void vector_u16(OPERANDS(ushort, ushort))
{
    BUILT_INS(ushort8, convert_ushort8, vload8, vstore8);
}

kernel void scalar_i32(OPERANDS(int, uint))
{
    BUILT_INS(int, convert_uint, LOAD_ONE, STORE_ONE);
}

kernel void vector_i32(OPERANDS(int, uint))
{
    BUILT_INS(int4, convert_uint4, vload4, vstore4);
}

kernel void scalar_u32(OPERANDS(uint, uint))
{
    BUILT_INS(uint, convert_uint, LOAD_ONE, STORE_ONE);
}

kernel void vector_u32(OPERANDS(uint, uint))
{
    BUILT_INS(uint3, convert_uint3, vload3, vstore3);
}

kernel void scalar_i64(OPERANDS(long, ulong))
{
    BUILT_INS(long, convert_ulong, LOAD_ONE, STORE_ONE);
}

kernel void vector_i64(OPERANDS(long, ulong))
{
    BUILT_INS(long3, convert_ulong3, vload3, vstore3);
}

kernel void scalar_u64(OPERANDS(ulong, ulong))
{
    BUILT_INS(ulong, convert_ulong, LOAD_ONE, STORE_ONE);
}

kernel void vector_u64(OPERANDS(ulong, ulong))
{
    BUILT_INS(ulong2, convert_ulong2, vload2, vstore2);
}

/* mad_sat has kernels of its own, since drivers get it wrong that have all the others right. */
#define MAD_SAT(load, store)                                                                       \
    store(mad_sat(load(SLOT, xs), load(SLOT, ys), load(SLOT, zs)), SLOT, out)

kernel void mad_sat_i8(OPERANDS(char, char))
{
    MAD_SAT(LOAD_ONE, STORE_ONE);
}

kernel void mad_sat_u8(OPERANDS(uchar, uchar))
{
    MAD_SAT(vload4, vstore4);
}

kernel void mad_sat_i16(OPERANDS(short, short))
{
    MAD_SAT(vload2, vstore2);
}

kernel void mad_sat_u16(OPERANDS(ushort, ushort))
{
    MAD_SAT(LOAD_ONE, STORE_ONE);
}

kernel void mad_sat_i32(OPERANDS(int, int))
{
    MAD_SAT(vload4, vstore4);
}

kernel void mad_sat_u32(OPERANDS(uint, uint))
{
    MAD_SAT(LOAD_ONE, STORE_ONE);
}

kernel void mad_sat_i64(OPERANDS(long, long))
{
    MAD_SAT(LOAD_ONE, STORE_ONE);
}

kernel void mad_sat_u64(OPERANDS(ulong, ulong))
{
    MAD_SAT(LOAD_ONE, STORE_ONE);
}

/* With a literal operand a compiler takes other paths, and folds some calls itself. */
#define WITH_LITERALS(T, lowest, highest)                                                          \
    T x = xs[SLOT];                                                                                \
    out[PLACE(0)] = rotate(x, (T)0);                                                               \
    out[PLACE(1)] = rotate(x, (T)(8 * sizeof x + 1));                                              \
    out[PLACE(2)] = rotate(x, (T)-1);                                                              \
    out[PLACE(3)] = mul_hi(x, (T)lowest);                                                          \
    out[PLACE(4)] = mul_hi(x, (T)4);                                                               \
    out[PLACE(5)] = add_sat(x, (T)highest);                                                        \
    out[PLACE(6)] = sub_sat((T)0, x);                                                              \
    out[PLACE(7)] = hadd(x, (T)lowest);                                                            \
    out[PLACE(8)] = rhadd(x, (T)highest);                                                          \
    out[PLACE(9)] = clz((T)0);                                                                     \
    out[PLACE(10)] = mul_hi((T)lowest, (T)highest);                                                \
    out[PLACE(11)] = hadd((T)highest, (T)highest);                                                 \
    out[PLACE(12)] = popcount((T)-1);                                                              \
    out[PLACE(13)] = rotate((T)0x65, x);                                                           \
    out[PLACE(14)] = rotate((T)-2, x);                                                             \
    out[PLACE(15)] = mul_hi((T)3, x);                                                              \
    out[PLACE(16)] = add_sat((T)1, x);                                                             \
    out[PLACE(17)] = bitselect((T)0x65, (T)-2, x);                                                 \
    out[PLACE(18)] = clamp(x, (T)1, (T)0x65)

kernel void lowest_i32(OPERANDS(int, uint))
{
    out[PLACE(0)] = abs_diff(xs[SLOT], INT_MIN);
    out[PLACE(1)] = abs(INT_MIN);
}

kernel void lowest_i64(OPERANDS(long, ulong))
{
    out[PLACE(0)] = abs_diff(xs[SLOT], LONG_MIN);
    out[PLACE(1)] = abs(LONG_MIN);
}

/* The high bits of a mask are to be ignored, in a literal one too. */
kernel void literal_masks(OPERANDS(uint, uint))
{
    LOAD_ALL(uint, LOAD_ONE);
    uint2 of_one = shuffle((uint4)(x, y, z, 7), (uint2)(1, 6));
    uint2 of_two = shuffle2((uint2)(x, y), (uint2)(z, 7), (uint2)(0x80000002, 5));

    out[PLACE(0)] = of_one.x, out[PLACE(1)] = of_one.y;
    out[PLACE(2)] = of_two.x, out[PLACE(3)] = of_two.y;
}

kernel void literals_i8(OPERANDS(char, uchar))
{
    WITH_LITERALS(char, CHAR_MIN, CHAR_MAX);
}

kernel void literals_i32(OPERANDS(int, uint))
{
    WITH_LITERALS(int, INT_MIN, INT_MAX);
}

kernel void literals_u32(OPERANDS(uint, uint))
{
    WITH_LITERALS(uint, 0, UINT_MAX);
}

kernel void literals_i64(OPERANDS(long, ulong))
{
    WITH_LITERALS(long, LONG_MIN, LONG_MAX);
}

/* The signed product of 24-bit numbers is kept small, so that it cannot overflow. */
kernel void of_words(OPERANDS(uint, uint))
{
    LOAD_ALL(uint, LOAD_ONE);
    int small_x = as_int(x) >> 8, small_y = as_int(y) >> 25;

    out[PLACE(0)] = mul24(x >> 8, y >> 8);
    out[PLACE(1)] = mad24(x >> 8, y >> 8, z);
    out[PLACE(2)] = mul24(small_x, small_y);
    out[PLACE(3)] = mad24(small_y, small_x, as_int(z) >> 2);
    out[PLACE(4)] = upsample((ushort)x, (ushort)y);
    out[PLACE(5)] = upsample(as_short((ushort)x), (ushort)y);
    out[PLACE(6)] = upsample(as_char((uchar)x), (uchar)y);
    out[PLACE(7)] = any(as_int3((uint3)(x, y, z)));
    out[PLACE(8)] = all(as_int3((uint3)(x, y, z)));
    out[PLACE(9)] = shuffle((uint4)(x, y, z, 7), (uint2)(y, z)).y;
    out[PLACE(10)] = shuffle2((uint2)(x, y), (uint2)(z, 7), (uint4)(x, y, z, x)).z;
}

kernel void ctz_i8(OPERANDS(char, uchar))
{
    vstore3(as_uchar3(ctz(vload3(SLOT, xs))), SLOT, out);
}

kernel void ctz_u32(OPERANDS(uint, uint))
{
    out[SLOT] = ctz(xs[SLOT]);
}

kernel void ctz_u64(OPERANDS(ulong, ulong))
{
    vstore2(ctz(vload2(SLOT, xs)), SLOT, out);
}

/* Every offset and count that fit, the whole width and none included. */
#define BIT_FIELDS(V, convert, load, store)                                                        \
    LOAD_ALL(V, load);                                                                             \
    uint bits = 8 * sizeof *xs, offset = SLOT % (bits + 1);                                        \
    uint count = SLOT / (bits + 1) % 2 ? bits - offset : SLOT / 7 % (bits - offset + 1);           \
    store(convert(bitfield_insert(x, y, offset, count)), PLACE(0), out);                           \
    store(convert(bitfield_extract_signed(x, offset, count)), PLACE(1), out);                      \
    store(convert(bitfield_extract_unsigned(z, offset, count)), PLACE(2), out);                    \
    store(convert(bit_reverse(x)), PLACE(3), out)

kernel void fields_u8(OPERANDS(uchar, uchar))
{
    BIT_FIELDS(uchar4, convert_uchar4, vload4, vstore4);
}

kernel void fields_i16(OPERANDS(short, ushort))
{
    BIT_FIELDS(short3, convert_ushort3, vload3, vstore3);
}

kernel void fields_i32(OPERANDS(int, uint))
{
    BIT_FIELDS(int, convert_uint, LOAD_ONE, STORE_ONE);
}

kernel void fields_u64(OPERANDS(ulong, ulong))
{
    BIT_FIELDS(ulong, convert_ulong, LOAD_ONE, STORE_ONE);
}

kernel void dot_products(OPERANDS(uint, uint))
{
    LOAD_ALL(uint, LOAD_ONE);

    out[PLACE(0)] = dot_4x8packed_uu_uint(x, y);
    out[PLACE(1)] = dot_4x8packed_ss_int(x, y);
    out[PLACE(2)] = dot_4x8packed_us_int(x, y);
    out[PLACE(3)] = dot_4x8packed_su_int(x, y);
    out[PLACE(4)] = dot_acc_sat_4x8packed_uu_uint(x, y, z);
    out[PLACE(5)] = dot_acc_sat_4x8packed_ss_int(x, y, as_int(z));
    out[PLACE(6)] = dot_acc_sat_4x8packed_us_int(x, y, as_int(z));
    out[PLACE(7)] = dot_acc_sat_4x8packed_su_int(x, y, as_int(z));
}

#define BYTES_OF(word) convert_uchar4((uint4)(word) >> (uint4)(0, 8, 16, 24))

kernel void dot_products_of_vectors(OPERANDS(uint, uint))
{
    LOAD_ALL(uint, LOAD_ONE);
    uchar4 ux = BYTES_OF(x), uy = BYTES_OF(y);

    out[PLACE(0)] = dot(ux, uy);
    out[PLACE(1)] = dot(as_char4(ux), as_char4(uy));
    out[PLACE(2)] = dot(ux, as_char4(uy));
    out[PLACE(3)] = dot(as_char4(ux), uy);
    out[PLACE(4)] = dot_acc_sat(ux, uy, z);
    out[PLACE(5)] = dot_acc_sat(as_char4(ux), as_char4(uy), as_int(z));
    out[PLACE(6)] = dot_acc_sat(ux, as_char4(uy), as_int(z));
    out[PLACE(7)] = dot_acc_sat(as_char4(ux), uy, as_int(z));
}
