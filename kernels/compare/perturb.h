/* Goes in front of a user's kernel, whose operations have been made calls of these functions. Each
 * launch is then one sample of what the specification lets a device give.
 *
 * A sample's number comes in place of the third global offset, so that all samples share one
 * build. CLCHECK_DEFINE_name(T, S, N, U) defines clcheck_name_T for the type T, which has N lanes
 * of S, and the unsigned type U of the same size. */
#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

/* For each function that may ask about its item, the user's too. Unoptimised, PoCL 7.1 gets that
 * wrong two calls deep. */
#define CLCHECK_INLINED __attribute__((always_inline))

/* In the user's code, the name of this built-in function stands for another. */
static CLCHECK_INLINED uint clcheck_code(void)
{
    return (uint)get_global_offset(2);
}

/* As in suite/compare/perturb.h. */
#define CLCHECK_DIMS (clcheck_code() & 3)
#define CLCHECK_ORDER (clcheck_code() & 12 ? 0 : clcheck_code() >> 4)
#define CLCHECK_EITHER(strict, loose) ((clcheck_code() >> 2 & 3) == 2 ? (loose) : (strict))

/* The functions for values take the sample and the number of their site in one word, `at`. So they
 * call no work-item function, and need not be inlined, which can take a compiler minutes. Intel's
 * vectoriser gets such calls wrong, so they are kept apart only where nothing is optimised. */
#define CLCHECK_AT(site) ((site) << 12 | clcheck_code())
#if CLCHECK_IS_OPTIMISED
#define CLCHECK_APART
#else
#define CLCHECK_APART __attribute__((noinline))
#endif
#define CLCHECK_KIND (at >> 2 & 3)
#define CLCHECK_SEED (at >> 4 & 255)
#define CLCHECK_ANYWHERE (at & 4095)
#define CLCHECK_IS_BOUNDED (CLCHECK_KIND == 1 || CLCHECK_KIND == 2)
#define CLCHECK_IS_LOOSE (CLCHECK_KIND == 2)
#define CLCHECK_IS_OPEN (CLCHECK_KIND == 3)

/* ---- Groups and items in other orders ---- */

/* PoCL 7.1 drops a kernel in which a work-item function has a variable argument, and an optimiser
 * makes one of calls in different branches. So all three dimensions are asked for. */
static size_t clcheck_pick(uint d, size_t x, size_t y, size_t z, size_t beyond)
{
    return d == 0 ? x : d == 1 ? y : d == 2 ? z : beyond;
}

#define CLCHECK_ASK(name, d, beyond)                                                               \
    clcheck_pick(d, get_##name(0), get_##name(1), get_##name(2), beyond)

/* It reverses them, turns them round, or takes them alternately from both ends. */
static size_t clcheck_shuffled(size_t id, size_t count, uint way)
{
    if (way == 0)
        return id;
    const size_t turned = (id + way / 2 * (count / 3 + 1)) % count;
    if (way % 4 == 3)
        return turned % 2 ? turned / 2 : count - 1 - turned / 2;
    return way % 2 ? count - 1 - turned : turned;
}

static CLCHECK_INLINED size_t clcheck_group_id(uint d)
{
    return clcheck_shuffled(CLCHECK_ASK(group_id, d, 0), CLCHECK_ASK(num_groups, d, 1),
                            CLCHECK_ORDER);
}

static CLCHECK_INLINED size_t clcheck_local_id(uint d)
{
    return clcheck_shuffled(CLCHECK_ASK(local_id, d, 0), CLCHECK_ASK(local_size, d, 1),
                            CLCHECK_KEEPS_ITEMS ? 0 : CLCHECK_ORDER + CLCHECK_ORDER / 4);
}

static CLCHECK_INLINED size_t clcheck_global_offset(uint d)
{
    return d == 2 ? CLCHECK_THIRD_OFFSET : CLCHECK_ASK(global_offset, d, 0);
}

static CLCHECK_INLINED size_t clcheck_global_id(uint d)
{
    return clcheck_global_offset(d) +
           (CLCHECK_ORDER == 0
                ? CLCHECK_ASK(global_id, d, 0) - CLCHECK_ASK(global_offset, d, 0)
                : clcheck_group_id(d) * CLCHECK_ASK(local_size, d, 1) + clcheck_local_id(d));
}

#define CLCHECK_PLACE(d) (clcheck_global_id(d) - clcheck_global_offset(d))
#define clcheck_work_dim() CLCHECK_DIMS
#define clcheck_global_linear_id()                                                                 \
    ((CLCHECK_PLACE(2) * get_global_size(1) + CLCHECK_PLACE(1)) * get_global_size(0) +             \
     CLCHECK_PLACE(0))
#define clcheck_local_linear_id()                                                                  \
    ((clcheck_local_id(2) * get_local_size(1) + clcheck_local_id(1)) * get_local_size(0) +         \
     clcheck_local_id(0))

/* ---- Values that the specification leaves open ---- */

static int clcheck_anything(uint at)
{
    return CLCHECK_IS_OPEN ? 37 + 29 * (int)CLCHECK_SEED : 0;
}

static void clcheck_fill(private uchar *bytes, size_t count, uint at)
{
    for (size_t i = 0; CLCHECK_IS_OPEN && i < count; i++)
        bytes[i] = (uchar)clcheck_anything(at);
}

/* For a conversion to an integer type, whose values lie between these two. */
#define CLCHECK_DEFINE_ranged(T, S, N, U)                                                          \
    static T clcheck_ranged_##T(T x, float low, float high, uint at)                               \
    {                                                                                              \
        return !CLCHECK_IS_OPEN            ? x                                                     \
               : x > (S)low && x < (S)high ? x                                                     \
                                           : (T)((S)clcheck_anything(at));                         \
    }

/* ---- Values that it bounds ---- */

#define CLCHECK_EXPONENT_half (ushort)0x7c00
#define CLCHECK_EXPONENT_float 0x7f800000U
#define CLCHECK_EXPONENT_double 0x7ff0000000000000UL
#define CLCHECK_EPSILON_half (half)0x1p-10f
#define CLCHECK_EPSILON_float 0x1p-23f
#define CLCHECK_EPSILON_double (double)0x1p-52f
#define CLCHECK_NORMAL_half (half)0x1p-14f
#define CLCHECK_NORMAL_float 0x1p-126f
#define CLCHECK_NORMAL_double as_double(1UL << 52)

/* Each odd seed goes the other way from the one before. The first pair moves all values alike,
 * every fourth pair moves those of one site alike, and the others go by the value. So equal
 * operands give equal results, as they do on a device. Every other pair goes only a part of the
 * way, or the low bits of a value would be the same in all samples. A NaN becomes one of two that
 * differ in each byte. */
#define CLCHECK_DEFINE_moved(T, S, N, U)                                                           \
    static T clcheck_way_##T(T x, uint at)                                                         \
    {                                                                                              \
        const uint pair = CLCHECK_SEED / 2;                                                        \
        uint##N h = as_uint##N(convert_float##N(x)) & (pair % 4 ? ~0U : 0U);                       \
                                                                                                   \
        h = (h + pair * (at >> 11 | 1) * 0x9e3779b9U) * 0x85ebca6bU;                               \
        h = (h ^ h >> 15) * 0xc2b2ae35U;                                                           \
        return (convert_##T((h >> 31 ^ CLCHECK_SEED) & 1U) * (S)2 - (S)1) *                        \
               ((S)1 - convert_##T(h >> 24 & (pair % 2 ? 15U : 0U)) * (S)0x1p-4f);                 \
    }                                                                                              \
    static T clcheck_ulp_##T(T x)                                                                  \
    {                                                                                              \
        return fmax(as_##T((U)(as_##U(x) & CLCHECK_EXPONENT_##S)), CLCHECK_NORMAL_##S) *           \
               CLCHECK_EPSILON_##S;                                                                \
    }                                                                                              \
    static CLCHECK_APART T clcheck_moved_by_##T(T x, T distance, uint at)                          \
    {                                                                                              \
        const T moved = x + clcheck_way_##T(x, at) * copysign(distance, x),                        \
                flushed = fabs(moved) < CLCHECK_NORMAL_##S ? (T)((S)0) : moved;                    \
        const U nan_bits =                                                                         \
            CLCHECK_SEED % 2 ? (U)(~(U)0) : (U)(CLCHECK_EXPONENT_##S | CLCHECK_EXPONENT_##S >> 1); \
                                                                                                   \
        return !CLCHECK_IS_BOUNDED ? x                                                             \
               : x != x            ? as_##T(nan_bits)                                              \
               : fabs(x) < (S)INFINITY && distance > (S)0 && distance < (S)INFINITY                \
                   ? (CLCHECK_FLUSHES && CLCHECK_SEED % 3 == 0 ? flushed : moved)                  \
                   : x;                                                                            \
    }                                                                                              \
    static CLCHECK_APART T clcheck_moved_##T(T x, float ulps, float absolute, uint at)             \
    {                                                                                              \
        return clcheck_moved_by_##T(                                                               \
            x, fmax(x == (S)0 ? x : (S)ulps * clcheck_ulp_##T(x), (S)absolute), at);               \
    }                                                                                              \
    /* If it is fused with a sum, it is not rounded. That changes nothing where it is exact. */    \
    static CLCHECK_APART T clcheck_product_##T(T a, T b, float ulps, uint at)                      \
    {                                                                                              \
        const T p = a * b;                                                                         \
        return fma(a, b, -p) == (S)0 && fabs(p) >= CLCHECK_NORMAL_##S                              \
                   ? p                                                                             \
                   : clcheck_moved_##T(p, ulps, 0, at);                                            \
    }                                                                                              \
    static CLCHECK_APART T clcheck_quotient_##T(T a, T b, float ulps, uint at)                     \
    {                                                                                              \
        const T q = a / b;                                                                         \
        return clcheck_ulp_##T(b) == fabs(b) * CLCHECK_EPSILON_##S                                 \
                   ? q                                                                             \
                   : clcheck_moved_##T(q, ulps, 0, CLCHECK_ANYWHERE);                              \
    }                                                                                              \
    /* If it is regrouped or fused, it is rounded at the size of its larger term. Whole numbers    \
     * are not. A product whose low bits are 0 was exact, since any other has been moved. */       \
    static CLCHECK_APART T clcheck_regrouped_##T(T sum, T a, T b, float ulps, uint at)             \
    {                                                                                              \
        const T larger = fmax(fmax(fabs(a), fabs(b)), fabs(sum)), ulp = clcheck_ulp_##T(larger),   \
                moved = clcheck_moved_by_##T(sum, (S)ulps * ulp, at),                              \
                fused = ((as_##U(a) | as_##U(b)) & (U)15) == (U)0 ? sum : moved;                   \
        return a == rint(a) && b == rint(b) && ulp < (S)1 ? sum                                    \
               : CLCHECK_REGROUPS && CLCHECK_IS_LOOSE     ? moved                                  \
                                                          : fused;                                     \
    }                                                                                              \
    static T clcheck_sum_##T(T a, T b, float ulps, uint at)                                        \
    {                                                                                              \
        return clcheck_regrouped_##T(a + b, a, b, ulps, at);                                       \
    }                                                                                              \
    static T clcheck_difference_##T(T a, T b, float ulps, uint at)                                 \
    {                                                                                              \
        return clcheck_regrouped_##T(a - b, a, b, ulps, at);                                       \
    }

/* ---- The functions whose error is not in ulps of their result ---- */

#define CLCHECK_DEFINE_mad(T, S, N, U)                                                             \
    static T clcheck_mad_##T(T a, T b, T c, uint at)                                               \
    {                                                                                              \
        return clcheck_product_##T(a, b, 1, at) + c;                                               \
    }
#define CLCHECK_DEFINE_mix(T, S, N, U)                                                             \
    static T clcheck_mix_##T(T x, T y, T a, uint at)                                               \
    {                                                                                              \
        return clcheck_moved_by_##T(                                                               \
            mix(x, y, a), (S)2 * clcheck_ulp_##T(fmax(fabs(x), fabs(y)) * fmax(fabs(a), (S)1)),    \
            at);                                                                                   \
    }
#define CLCHECK_DEFINE_smoothstep(T, S, N, U)                                                      \
    static T clcheck_smoothstep_##T(T low, T high, T x, uint at)                                   \
    {                                                                                              \
        return clcheck_moved_##T(smoothstep(low, high, x), 8, CLCHECK_IS_LOOSE ? 1e-5f : 0, at);   \
    }
#define CLCHECK_DEFINE_dot(T, S, N, U)                                                             \
    static S clcheck_dot_##T(T a, T b, uint at)                                                    \
    {                                                                                              \
        return clcheck_moved_by_##S(dot(a, b), dot(fabs(a), fabs(b)) * (S)2 * CLCHECK_EPSILON_##S, \
                                    at);                                                           \
    }
#define CLCHECK_DEFINE_cross(T, S, N, U)                                                           \
    static T clcheck_cross_##T(T a, T b, uint at)                                                  \
    {                                                                                              \
        T size = (T)((S)0);                                                                        \
                                                                                                   \
        size.xyz = fabs(a.yzx * b.zxy) + fabs(a.zxy * b.yzx);                                      \
        return clcheck_moved_by_##T(cross(a, b), size * CLCHECK_EPSILON_##S, at);                  \
    }
#define CLCHECK_DEFINE_sincos(T, S, N, U)                                                          \
    static T clcheck_sincos_##T(T x, T *cosine, uint at)                                           \
    {                                                                                              \
        const float absolute = CLCHECK_IS_LOOSE ? CLCHECK_IS_UNSAFE * 0x1p-11f : 0;                \
                                                                                                   \
        *cosine = clcheck_moved_##T(cos(x), 4, absolute, at + 4096);                               \
        return clcheck_moved_##T(sin(x), 4, absolute, at);                                         \
    }

/* Of two zeros it may give either. Without the f, it promises nothing of a NaN. */
#define CLCHECK_EXTREME(name, T, S, takes_nan)                                                     \
    static T clcheck_##name##_##T(T a, T b, uint at)                                               \
    {                                                                                              \
        const T usual = name(a, b), other = CLCHECK_SEED % 2 ? a : b;                              \
                                                                                                   \
        if (CLCHECK_IS_OPEN && !(takes_nan))                                                       \
            return a == a && b == b ? usual : other;                                               \
        return !CLCHECK_IS_BOUNDED ? usual : a == b ? other : usual;                               \
    }
#define CLCHECK_DEFINE_fmin(T, S, N, U) CLCHECK_EXTREME(fmin, T, S, 1)
#define CLCHECK_DEFINE_fmax(T, S, N, U) CLCHECK_EXTREME(fmax, T, S, 1)
#define CLCHECK_DEFINE_min(T, S, N, U) CLCHECK_EXTREME(min, T, S, 0)
#define CLCHECK_DEFINE_max(T, S, N, U) CLCHECK_EXTREME(max, T, S, 0)
#define CLCHECK_DEFINE_clamp(T, S, N, U)                                                           \
    static T clcheck_clamp_##T(T x, T low, T high, uint at)                                        \
    {                                                                                              \
        const T usual = clamp(x, low, high), other = CLCHECK_SEED % 2 ? x : low;                   \
                                                                                                   \
        if (CLCHECK_IS_OPEN)                                                                       \
            return low <= high ? usual : other;                                                    \
        return !CLCHECK_IS_BOUNDED ? usual : x == low ? other : usual;                             \
    }

/* Its terms may be added in any order. */
#define CLCHECK_GROUP_SUM(function, name, T, S)                                                    \
    static T name(T x, uint at)                                                                    \
    {                                                                                              \
        const T sum = function(x), size = function(fabs(x));                                       \
        return clcheck_moved_by_##T(sum, size * (S)8 * CLCHECK_EPSILON_##S, at);                   \
    }
#define CLCHECK_DEFINE_work_group_reduce_add(T, S, N, U)                                           \
    CLCHECK_GROUP_SUM(work_group_reduce_add, clcheck_work_group_reduce_add_##T, T, S)
#define CLCHECK_DEFINE_work_group_scan_inclusive_add(T, S, N, U)                                   \
    CLCHECK_GROUP_SUM(work_group_scan_inclusive_add, clcheck_work_group_scan_inclusive_add_##T, T, \
                      S)
#define CLCHECK_DEFINE_work_group_scan_exclusive_add(T, S, N, U)                                   \
    CLCHECK_GROUP_SUM(work_group_scan_exclusive_add, clcheck_work_group_scan_exclusive_add_##T, T, \
                      S)
#define CLCHECK_DEFINE_sub_group_reduce_add(T, S, N, U)                                            \
    CLCHECK_GROUP_SUM(sub_group_reduce_add, clcheck_sub_group_reduce_add_##T, T, S)
#define CLCHECK_DEFINE_sub_group_scan_inclusive_add(T, S, N, U)                                    \
    CLCHECK_GROUP_SUM(sub_group_scan_inclusive_add, clcheck_sub_group_scan_inclusive_add_##T, T, S)
#define CLCHECK_DEFINE_sub_group_scan_exclusive_add(T, S, N, U)                                    \
    CLCHECK_GROUP_SUM(sub_group_scan_exclusive_add, clcheck_sub_group_scan_exclusive_add_##T, T, S)

/* ---- Images ---- */

/* A filter's weights may have 8 bits. Within its pixel, a place means the same to no filter. */
#define CLCHECK_DEFINE_place(T, S, N, U)                                                           \
    static CLCHECK_APART T clcheck_place_##T(T x, int width, uint at)                              \
    {                                                                                              \
        const T near =                                                                             \
            x + clcheck_way_##T(x, at) * (CLCHECK_IS_NORMALIZED ? 0x1p-8f / width : 0x1p-8f);      \
                                                                                                   \
        if (!CLCHECK_IS_LOOSE)                                                                     \
            return x;                                                                              \
        if (CLCHECK_IS_NORMALIZED)                                                                 \
            return CLCHECK_IS_LINEAR ? near : clcheck_moved_##T(x, 2, 0, at);                      \
        return !CLCHECK_IS_LINEAR ? x : floor(near) == floor(x) ? near : x;                        \
    }

/* A channel that is no float is read to 1.5 ulps, but for its ends. */
#define CLCHECK_DEFINE_read(T, S, N, U)                                                            \
    static CLCHECK_APART T clcheck_read_##T(T x, int type, uint at)                                \
    {                                                                                              \
        const bool is_float = type == CLK_FLOAT || type == CLK_HALF_FLOAT;                         \
                                                                                                   \
        if (CLCHECK_IS_LOOSE && CLCHECK_IS_LINEAR)                                                 \
            return clcheck_moved_##T(x, type == CLK_HALF_FLOAT && sizeof(S) > 2 ? 8192 : 4,        \
                                     is_float ? 0 : 0x1p-15f, CLCHECK_ANYWHERE);                   \
        return is_float          ? x                                                               \
               : fabs(x) == (S)1 ? x                                                               \
                                 : clcheck_moved_##T(x, 1.5f, 0, CLCHECK_ANYWHERE);                \
    }

/* It is written to 0.6 of a step, and the product with its range may be rounded first. A half may
 * be rounded toward zero. */
#define CLCHECK_DEFINE_written(T, S, N, U)                                                         \
    static CLCHECK_APART T clcheck_written_##T(T x, int type, uint at)                             \
    {                                                                                              \
        const float steps = type == CLK_UNORM_INT8         ? 255                                   \
                            : type == CLK_SNORM_INT8       ? 127                                   \
                            : type == CLK_UNORM_INT16      ? 65535                                 \
                            : type == CLK_SNORM_INT16      ? 32767                                 \
                            : type == CLK_UNORM_INT_101010 ? 1023                                  \
                                                           : 31;                                   \
                                                                                                   \
        if (type == CLK_HALF_FLOAT && sizeof(S) > 2)                                               \
            return CLCHECK_IS_LOOSE && CLCHECK_SEED % 2 ? as_##T((U)(as_##U(x) >> (U)13 << (U)13)) \
                                                        : x;                                       \
        return type == CLK_FLOAT || type == CLK_HALF_FLOAT                                         \
                   ? x                                                                             \
                   : clcheck_moved_##T(x, 1, CLCHECK_IS_LOOSE ? 0.1f / steps : 0, at);             \
    }
