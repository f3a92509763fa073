/* Each item calls one function on a part of a run of floats, and keeps the result that the screen
 * takes for the worst. It writes only its own findings, so nothing races.
 *
 * The text before this defines LANES, the floats that an item takes at once; CALL_ALL, which sets
 * `results` and `seconds` from `inputs` and `operand`; and what the screen needs of the function. */

#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#if LANES == 1
#define WIDE(name) name
#define LOAD(array) (array)[0]
#define STORE(value, array) ((array)[0] = (value))
#else
#define WIDE(name) JOIN(name, LANES)
#define LOAD(array) WIDE(vload)(0, array)
#define STORE(value, array) WIDE(vstore)(value, 0, array)
#endif

#define SCREEN
#define TABLE constant
#define V WIDE(double)
#define BITS_OF(x) WIDE(as_ulong)(x)
#define OF_BITS(x) WIDE(as_double)(x)
#include "math/screen.h"

constant uint lane_numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };

/* A conversion might flush, so a float is taken apart as an integer. */
V of_float(WIDE(float) x)
{
    const WIDE(ulong) bits = WIDE(convert_ulong)(WIDE(as_uint)(x)), size = bits & 0x7fffffff;
    const V scaled = OF_BITS((size << 29) + 0x3800000000000000U);
    const V finite = size < 0x800000 ? 2 * scaled - 0x1p-126 : scaled;

    return with_sign(size < 0x7f800000 ? finite : OF_BITS(size << 29 | SCREEN_EXPONENT), OF_BITS(bits << 32));
}

V of_int(WIDE(int) x) { return WIDE(convert_double)(x); }

/* A run is four words: its first float, the shift of its steps, its second operand, and its bound
 * as a float, which is negative where nothing is promised. Items from `first_canary` on repeat
 * earlier ones, with a wrong result at the step `planted`, which the host expects them to find. */
kernel void sweep(global const uint4 *runs, global const double *all_terms, uint steps, uint first_canary,
                  uint planted, global double4 *findings)
{
    const uint id = get_global_id(0), item = id < first_canary ? id : (id - first_canary) * CANARY_STRIDE % first_canary;
    const uint4 run = runs[item / (RUN_INPUTS / steps)];
    const uint first = item % (RUN_INPUTS / steps) * steps;
    const int binade = (int)(run.x >> 23 & 255) - 127;
    const bool negative = run.x >> 31;
    const OPERAND operand = JOIN(as_, OPERAND)(run.z);
    const double y = operand, ulps = as_float(run.w), canary = id < first_canary ? -1.0 : first + planted % steps;
    const struct screen_terms terms = { all_terms[0], { all_terms[1], all_terms[2] }, { all_terms[3], all_terms[4] } };
    const struct screen_terms second_terms = { all_terms[5], { all_terms[6], all_terms[7] }, { all_terms[8], all_terms[9] } };
    V worst = -1, at = 0, worst_got = 0, worst_second = 0, here = WIDE(convert_double)(LOAD(lane_numbers) + first);

    for (uint step = first; step < first + steps; step += LANES, here += LANES) {
        const WIDE(uint) bits = run.x + ((LOAD(lane_numbers) + step) << run.y);
        float inputs[ROOM] = { 0 };
        RESULT results[ROOM];
        SECOND seconds[ROOM] = { 0 };

        STORE(WIDE(as_float)(bits), inputs);
        CALL_ALL;

        const V x = of_float(WIDE(as_float)(bits)), second = OF_SECOND(LOAD(seconds));
        const V got = here == canary ? (V)PLANTED_RESULT : OF_RESULT(LOAD(results));
        V share = share_at(got, TRUE_IS * (EXACT), ulps, 0, terms, binade, negative);
#ifdef SECOND_EXACT
        const V other = share_at(second, SECOND_EXACT, SECOND_IS_ROUNDED ? ulps : 0, 0, second_terms, binade, negative);
        share = other > share ? other : share;
#endif
        if (binade == 128)
            share = (BITS_OF(x) & 0x0008000000000000U) == 0 ? (V)0 : share;
        else if (binade == -127)
            share = x == 0 ? (V)0 : share;
        at = share > worst ? here : at;
        worst_got = share > worst ? got : worst_got;
        worst_second = share > worst ? second : worst_second;
        worst = share > worst ? share : worst;
    }

    double shares[LANES], places[LANES], gots[LANES], others[LANES];
    uint lane = 0;
    STORE(worst, shares);
    STORE(at, places);
    STORE(worst_got, gots);
    STORE(worst_second, others);
    for (uint k = 1; k < LANES; k++)
        lane = shares[k] > shares[lane] ? k : lane;
    findings[id] = (double4)(ulps < 0 ? 0 : shares[lane], places[lane], gots[lane], others[lane]);
}
