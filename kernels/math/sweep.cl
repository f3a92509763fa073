/* Each item calls one function on a part of a run of floats, and keeps the result that the screen
 * takes for the worst. It writes only its own findings, so nothing races.
 *
 * The text before this defines CALL, on x and y with a pointer to q, and its WIDTH; the BLOCK of
 * results that an item makes before it screens them, so many LANES at once; and what the screen
 * needs of the function. */

#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#if LANES == 1
#define WIDE(name) name
#define LOAD(p) (*(p))
#define STORE(value, p) (*(p) = (value))
#define ALL(truth) (truth)
#else
#define WIDE(name) JOIN(name, LANES)
#define LOAD(p) WIDE(vload)(0, p)
#define STORE(value, p) WIDE(vstore)(value, 0, p)
#define ALL(truths) all(truths)
#endif
#if WIDTH == 1
#define CALLED(name) name
#define LANES_OF_CALL 0
#define STORE_CALL(value, p) (*(p) = (value))
#else
#define CALLED(name) JOIN(name, WIDTH)
#define LANES_OF_CALL CALLED(vload)(0, lane_numbers)
#define STORE_CALL(value, p) CALLED(vstore)(value, 0, p)
#endif

#define SCREEN
#define TABLE constant
#define V WIDE(double)
#define BITS_OF(x) WIDE(as_ulong)(x)
#define OF_BITS(x) WIDE(as_double)(x)
#include "math/screen.h"

/* Errors up to this are not looked for, since any rounding gives them. */
#define NEARLY_HALF 0.4999
#define SECOND_AT(p) (HAS_SECOND ? OF_SECOND(LOAD(p)) : (V)0)
#define TERMS_AT(p)                                                                                \
    {                                                                                              \
        (p)[0], { (p)[1], (p)[2] },                                                                \
        {                                                                                          \
            (p)[3], (p)[4]                                                                         \
        }                                                                                          \
    }

constant uint lane_numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };

/* A conversion that may flush would hide a wrong subnormal, so then a float is taken apart. */
V of_float(WIDE(float) x)
{
    const WIDE(ulong) bits = WIDE(convert_ulong)(WIDE(as_uint)(x)), size = bits & 0x7fffffff;
    const V scaled = OF_BITS((size << 29) + 0x3800000000000000U);
    const V finite = size < 0x800000 ? 2 * scaled - 0x1p-126 : scaled;

    if (!DEVICE_FLUSHES)
        return WIDE(convert_double)(x);
    return with_sign(size < 0x7f800000 ? finite : OF_BITS(size << 29 | SCREEN_EXPONENT),
                     OF_BITS(bits << 32));
}

V of_int(WIDE(int) x)
{
    return WIDE(convert_double)(x);
}

/* A quick test that most results pass: it is off by less than `ulps`, or the same NaN, zero or
 * overflow. */
#define IS_NEAR(got, exact, ulps)                                                                  \
    (((size_of(got - exact) < ulp_of(exact) * (ulps)) & (exact != 0)) |                            \
     (BITS_OF(got) == BITS_OF(exact * 0x1p896)) | ((got != got) & (exact != exact)))

WIDE(uint) input_bits(uint4 run, uint step)
{
    return run.x + ((LOAD(lane_numbers) + step) << run.y);
}

/* A plain loop, which a compiler for a CPU can vectorise. */
void call_on_block(uint4 run, uint first, uint canary, RESULT *results, SECOND *seconds)
{
    for (uint k = 0; k < BLOCK; k += WIDTH) {
        const CALLED(float) x = CALLED(as_float)(run.x + ((LANES_OF_CALL + first + k) << run.y));
        const CALLED(OPERAND) y = JOIN(as_, OPERAND)(run.z);
        CALLED(SECOND) q = 0;

        STORE_CALL(CALL, results + k);
        if (HAS_SECOND)
            STORE_CALL(q, seconds + k);
    }
    for (uint k = 0; k < BLOCK; k++)
        results[k] = first + k == canary ? PLANTED_RESULT : results[k];
}

/* Of the results so far. */
struct finding {
    double share, step, got, second;
};

struct finding worst_of(struct finding worst, uint step, V share, V got, V second)
{
    double shares[LANES], gots[LANES], seconds[LANES];

    STORE(share, shares);
    STORE(got, gots);
    STORE(second, seconds);
    for (uint k = 0; k < LANES; k++)
        if (shares[k] > worst.share)
            worst = (struct finding){ shares[k], step + k, gots[k], seconds[k] };
    return worst;
}

/* A run is four words: its first float, the shift of its steps, its second operand, and its bound
 * as a float, which is negative where nothing is promised. Items from `first_canary` on repeat
 * earlier ones, with a wrong result at the step `planted`, which the host expects them to find. */
kernel void sweep(global const uint4 *runs, global const double *all_terms, uint steps,
                  uint first_canary, uint planted, global double4 *findings)
{
    const uint id = get_global_id(0);
    const uint item = id < first_canary ? id : (id - first_canary) * CANARY_STRIDE % first_canary;
    const uint4 run = runs[item / (RUN_INPUTS / steps)];
    const uint first = item % (RUN_INPUTS / steps) * steps;
    const uint canary = id < first_canary ? RUN_INPUTS : first + planted % steps;
    const int binade = (int)(run.x >> 23 & 255) - 127;
    const bool negative = run.x >> 31;
    const double y = JOIN(as_, OPERAND)(run.z), ulps = as_float(run.w);
    const struct screen_terms terms = TERMS_AT(all_terms), second_terms = TERMS_AT(all_terms + 5);
    struct finding worst = { -1 };
    double ulps_so_far = 0;

    for (uint done = 0; done < steps; done += BLOCK) {
        /* The last call may reach beyond the block. */
        RESULT results[BLOCK + 2];
        SECOND seconds[BLOCK + 2];
        V exacts[BLOCK / LANES], second_exacts[BLOCK / LANES];
        uint suspects = 0;

        call_on_block(run, first + done, canary, results, seconds);
        for (uint k = 0; k < BLOCK / LANES; k++) {
            const V x = of_float(WIDE(as_float)(input_bits(run, first + done + k * LANES)));
            const V got = OF_RESULT(LOAD(results + k * LANES)),
                    second = SECOND_AT(seconds + k * LANES);
            const V exact = exacts[k] = TRUE_IS * (EXACT), other = second_exacts[k] = SECOND_EXACT;
            const bool is_near =
                ALL(IS_NEAR(got, exact, ulps_so_far) &
                    IS_NEAR(second, other, SECOND_IS_ROUNDED ? ulps_so_far : NEARLY_HALF));

            suspects |= (uint)(!is_near | (done + k == 0) | (binade == 128)) << k;
        }
        /* A compiler that runs items in the lanes of a vector passes over a loop that no lane
         * enters. */
        while (suspects) {
            const uint k = 31 - clz(suspects), step = first + done + k * LANES;
            const WIDE(ulong) bits = WIDE(convert_ulong)(input_bits(run, step));
            const V got = OF_RESULT(LOAD(results + k * LANES)),
                    second = SECOND_AT(seconds + k * LANES);
            V share = share_at(got, exacts[k], ulps, 0, terms, binade, negative);

            if (HAS_SECOND)
                share =
                    larger(share, share_at(second, second_exacts[k], SECOND_IS_ROUNDED ? ulps : 0,
                                           0, second_terms, binade, negative));
            /* Zeros, infinities and signalling NaNs are not screened. */
            share = (bits & (binade == 128 ? 0x400000 : 0x7fffffff)) == 0 ? (V)0 : share;
            worst = worst_of(worst, step, share, got, second);
            ulps_so_far = worst.share * ulps > NEARLY_HALF ? worst.share * ulps : NEARLY_HALF;
            suspects ^= 1U << k;
        }
    }
    findings[id] = (double4)(ulps < 0 ? 0 : worst.share, worst.step, worst.got, worst.second);
}
