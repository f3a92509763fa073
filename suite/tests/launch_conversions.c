/* launch/convert: saturation, rounding, and half. */
#include "reference/conversions.h"
#include "suite/case/describe.h"
#include "suite/tests/edges.h"

struct parameters {
    enum type from, to;
    size_t lanes;
    bool with_nan;
    bool by_fma; /* a product has +0 added, so that it is never -0 */
};

/* A power of two, or one of the type's next few numbers on either side, or a tie for a narrower
 * type. None is so small that a device may flush it. */
static uint64_t near_a_power(enum type type, size_t k)
{
    static const int powers[] = { 0, -1, 7, 8, 11, 15, 16, 24, 25, 31, 32, 53, 54, 63, 64, 1, -10 };
    static const double ties[] = { 1.5,         1.25,        1 + 0x1p-11, 1 + 0x3p-11,
                                   1 + 0x1p-24, 1 + 0x3p-24, 1 - 0x1p-9 };
    size_t nudge = k % 11;
    double real = ldexp(nudge < 4 ? 1 : ties[nudge - 4], powers[k % COUNT(powers)]);
    uint64_t step = nudge < 4 ? nudge - 1 : 0;

    if (!type_is_float(type)) {
        uint64_t whole = (real < 0x1p64 ? (uint64_t)real : 0) + step;
        return k % 2 ? -whole : whole;
    }
    uint64_t bits = value_from_real(type, k % 2 ? -real : real);
    return isinf(value_real(type, bits)) ? bits : bits + step;
}

static void *input_to_convert(struct trial *t, enum type type, size_t count)
{
    size_t start = draw(t, "first edge", 0, 373);
    void *values = input(t, "in", type, count);

    for (size_t i = 0; i < count; i++)
        if (i % 4 != 3)
            value_store(type, values, i, near_a_power(type, start++));
    if (PARAMETERS(t)->with_nan)
        value_store(type, values, 3, value_from_real(type, (double)NAN));
    return values;
}

static void saturates(struct trial *t)
{
    static const enum type targets[] = { I8, U8, I16, U16, I32, U32 };
    const struct parameters *p = PARAMETERS(t);
    size_t n = p->lanes * t->shape.items;
    const void *in = input_to_convert(t, p->from, n);
    void *out = output_table(t, "out", I32, n, "char,uchar,short,ushort,int,uint");

    for (size_t i = 0; i < COUNT(targets) * n; i++) {
        enum type to = targets[i / n];
        uint64_t bits = ref_convert(to, p->from, value_load(p->from, in, i % n), TOWARD_ZERO);

        value_store(I32, out, i, type_is_signed(to) ? (uint64_t)value_signed(to, bits) : bits);
    }
}

static void rounds(struct trial *t)
{
    const struct parameters *p = PARAMETERS(t);
    size_t n = t->shape.items;
    void *in = input_to_convert(t, p->from, n),
         *out = output_rows(t, "out", p->to, "rte,rtz,rtp,rtn");

    /* A conversion may flush a half that is denormal. A store may only in the embedded profile. */
    const bool may_flush =
        p->from == F32 && p->to == F16 && ((t->test->needs & NEED(FP16)) || is_embedded(t));

    for (size_t i = 0; may_flush && i < n; i++)
        if (fabs(value_real(F32, value_load(F32, in, i))) < 0x1p-14)
            value_store(F32, in, i, 0);
    for (size_t i = 0; i < 4 * n; i++)
        value_store(
            p->to, out, i,
            ref_convert(p->to, p->from, value_load(p->from, in, i % n), (enum rounding)(i / n)));
}

static void loads_half(struct trial *t)
{
    size_t n = 3 * t->shape.items;
    void *in = input_to_convert(t, F16, n), *out = output(t, "out", F32, n);

    /* The embedded profile may flush a half that is denormal. */
    for (size_t i = 0; is_embedded(t) && i < n; i++)
        if (fabs(value_real(F16, value_load(F16, in, i))) < 0x1p-14)
            value_store(F16, in, i, 0);
    for (size_t i = 0; i < n; i++)
        value_store(F32, out, i, ref_convert(F32, F16, value_load(F16, in, i), TOWARD_ZERO));
}

static void half_arithmetic(struct trial *t)
{
    size_t n = 2 * t->shape.items;
    const void *xs = input_within(t, "x", F16, n, -44, 44),
               *ys = input_within(t, "y", F16, n, -44, 44);
    void *out = output_table(t, "out", F16, n, "+,*,-,<");

    for (size_t i = 0; i < n; i++) {
        double x = value_real(F16, value_load(F16, xs, i)),
               y = value_real(F16, value_load(F16, ys, i));
        const double results[] = { x + y, PARAMETERS(t)->by_fma ? x * y + 0 : x * y, x - y,
                                   x < y ? x : y };

        for (size_t row = 0; row < COUNT(results); row++)
            value_store(F16, out, row * n + i, value_from_real(F16, results[row]));
    }
}

#define ROW(name_, entry_, body_, spec_, needs_, ...)                                              \
    {                                                                                              \
        .name = name_, .kernel = "launch/conversions.cl", .entry = entry_, .body = body_,          \
        .spec = spec_, .needs = NEED(C12) | (needs_), .flags = TEST_HARMLESS, WITH(__VA_ARGS__),   \
        ENOUGH_FOR_EDGES                                                                           \
    }
#define CONVERSIONS "OpenCL C 3.0, Explicit Conversions"
/* Earlier texts say only that NaN should become 0. */
#define OF_NAN "OpenCL C 3.1, Explicit Conversions"
#define STORES "OpenCL C 3.0, Vector Data Load and Store Functions"
#define SATURATES(name, entry, from_, lanes_, needs)                                               \
    ROW(name, entry, saturates, CONVERSIONS, needs, .from = from_, .lanes = lanes_)
#define ROUNDS(name, entry, from_, to_, needs)                                                     \
    ROW(name, entry, rounds, CONVERSIONS, needs, .from = from_, .to = to_)
/* The embedded profile may round a long as it likes. */
#define OF_LONGS (NEED(INT64) | NEED(FULL_PROFILE))

static const struct test tests[] = {
    SATURATES("launch/convert/saturate/i8x3", "saturate_i8", I8, 3, 0),
    SATURATES("launch/convert/saturate/u16x3", "saturate_u16", U16, 3, 0),
    SATURATES("launch/convert/saturate/i32", "saturate_i32", I32, 1, 0),
    SATURATES("launch/convert/saturate/u32x3", "saturate_u32", U32, 3, 0),
    SATURATES("launch/convert/saturate/i64", "saturate_i64", I64, 1, NEED(INT64)),
    SATURATES("launch/convert/saturate/u64", "saturate_u64", U64, 1, NEED(INT64)),
    SATURATES("launch/convert/saturate/f32x3", "saturate_f32", F32, 3, 0),
    ROUNDS("launch/convert/round/f32-to-i32", "round_f32_to_i32", F32, I32, 0),
    ROUNDS("launch/convert/round/f32-to-u8", "round_f32_to_u8", F32, U8, 0),
    ROUNDS("launch/convert/round/f32-to-u64", "round_f32_to_u64", F32, U64, NEED(INT64)),
    ROUNDS("launch/convert/round/f64-to-i64", "round_f64_to_i64", F64, I64,
           NEED(FP64) | NEED(INT64)),
    ROUNDS("launch/convert/round/f64-to-u32", "round_f64_to_u32", F64, U32, NEED(FP64)),
    ROUNDS("launch/convert/round/f16-to-i16", "round_f16_to_i16", F16, I16,
           NEED(FP16) | NEED(HALF_INFINITIES)),
    ROUNDS("launch/convert/round/i32-to-f32", "round_i32_to_f32", I32, F32, 0),
    ROUNDS("launch/convert/round/u32-to-f32", "round_u32_to_f32", U32, F32, 0),
    ROUNDS("launch/convert/round/i64-to-f32", "round_i64_to_f32", I64, F32, OF_LONGS),
    ROUNDS("launch/convert/round/u64-to-f32", "round_u64_to_f32", U64, F32, OF_LONGS),
    ROUNDS("launch/convert/round/u64-to-f64", "round_u64_to_f64", U64, F64, OF_LONGS | NEED(FP64)),
    ROUNDS("launch/convert/round/f64-to-f32", "round_f64_to_f32", F64, F32, NEED(FP64)),
    ROUNDS("launch/convert/round/i16-to-f16", "round_i16_to_f16", I16, F16, NEED(FP16)),
    ROUNDS("launch/convert/round/f32-to-f16", "round_f32_to_f16", F32, F16,
           NEED(FP16) | NEED(HALF_INFINITIES)),
    ROW("launch/convert/nan/f32x3", "saturate_f32", saturates, OF_NAN, NEED(C31), .from = F32,
        .lanes = 3, .with_nan = true),
    ROW("launch/convert/nan/f64-to-i64", "round_f64_to_i64", rounds, OF_NAN,
        NEED(C31) | NEED(FP64) | NEED(INT64), .from = F64, .to = I64, .with_nan = true),
    ROW("launch/convert/half/store", "store_half", rounds, STORES, 0, .from = F32, .to = F16),
    ROW("launch/convert/half/load", "load_half", loads_half, STORES, 0, .from = F16),
    ROW("launch/convert/half/arithmetic", "half_arithmetic", half_arithmetic,
        "OpenCL C 3.0, Half-Precision Floating-Point", NEED(FP16), .from = F16),
    ROW("launch/convert/half/functions", "half_functions", half_arithmetic,
        "OpenCL C 3.0, Half-Precision Floating-Point", NEED(FP16), .from = F16, .by_fma = true),
};

const struct family launch_conversions = { .tests = tests, .count = COUNT(tests) };
