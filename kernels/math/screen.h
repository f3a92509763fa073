/* The screen: a quick estimate of how far a float result is from the exact one. It only chooses
 * which results MPFR looks at. It calls none of the functions that it screens, whose bugs it could
 * share, and is good to about eleven digits.
 *
 * This is both C and OpenCL C. Its includer defines SCREEN and TABLE as the qualifiers of a
 * function and of constant data; V as double or a vector of it; and BITS_OF and OF_BITS between V
 * and unsigned integers of its size. All lanes of x have one sign and one exponent, the `binade`.
 */

#define SCREEN_PI 3.14159265358979323846
#define SCREEN_LN_2 0.69314718055994530942
#define SCREEN_LN_10 2.30258509299404568402
#define SCREEN_SIGN 0x8000000000000000U
#define SCREEN_EXPONENT 0x7ff0000000000000U
#define SCREEN_INFINITY ((V)(double)INFINITY)
#define SCREEN_NAN ((V)(double)NAN)
/* The nearest whole number, for |x| below 2^51. */
#define WHOLE(x) (((x) + 0x1.8p52) - 0x1.8p52)
#define TRUTH(condition) ((condition) ? (V)1 : (V)0)

SCREEN V size_of(V x)
{
    return OF_BITS(BITS_OF(x) & ~SCREEN_SIGN);
}
SCREEN V with_sign(V x, V sign)
{
    return OF_BITS((BITS_OF(x) & ~SCREEN_SIGN) | (BITS_OF(sign) & SCREEN_SIGN));
}
SCREEN V at_most(V x, double most)
{
    return x > most ? (V)most : x;
}
SCREEN V at_least(V x, double least)
{
    return x < least ? (V)least : x;
}
SCREEN V larger(V x, V y)
{
    return x < y ? y : x;
}
SCREEN V two_to(V whole)
{
    return OF_BITS(BITS_OF(whole + (0x1p52 + 1023)) << 52);
}
SCREEN V exponent_of(V x)
{
    return OF_BITS(BITS_OF(size_of(x)) >> 52 | 0x4330000000000000U) - (0x1p52 + 1023);
}
SCREEN V significand_of(V x)
{
    return OF_BITS((BITS_OF(x) & ~SCREEN_EXPONENT) | 0x3ff0000000000000U);
}

/* A step of Newton's method, so that it does not share a mistake of the device's square root. */
SCREEN V root_of(V x)
{
    const V guess = sqrt(x);
    return x > 0 ? 0.5 * (guess + x / guess) : guess;
}

/* ---- Series ---- */

/* e^x - less. It stays far from the ends of double, and far beyond those of float. */
SCREEN V power_of_e(V x, double less)
{
    const V within = at_least(at_most(x, 300), -300), k = WHOLE(within * (1 / SCREEN_LN_2));
    const V r = within - k * SCREEN_LN_2, s = r * r, scale = two_to(k);
    const V odd = 1 + s * (1 / 6.0 + s * (1 / 120.0 + s * (1 / 5040.0 + s * (1 / 362880.0))));
    const V even = 0.5 + s * (1 / 24.0 + s * (1 / 720.0 + s * (1 / 40320.0 + s * (1 / 3628800.0))));

    return (r * odd + s * even) * scale + (scale - less);
}

/* For a positive x. */
SCREEN V logarithm(V x)
{
    const V k = exponent_of(x * 1.4142135623730951), m = x * two_to(-k), u = (m - 1) / (m + 1),
            s = u * u;
    const V high = 1 / 9.0 + s * (1 / 11.0 + s * (1 / 13.0 + s * (1 / 15.0)));

    return k * SCREEN_LN_2 +
           2 * u * (1 + s * (1 / 3.0 + s * (1 / 5.0 + s * (1 / 7.0))) + s * s * s * s * high);
}

SCREEN V logarithm_1p(V x)
{
    const V sum = 1 + x;
    return logarithm(sum) + (x - (sum - 1)) / sum;
}

/* `value` where x is positive, and otherwise what a logarithm gives. */
SCREEN V where_positive(V x, V value)
{
    return x > 0 ? value : x == 0 ? -SCREEN_INFINITY : SCREEN_NAN;
}

/* The angle of the point (x, y), for y from 0 up. */
SCREEN V angle_of(V y, V x)
{
    const V across = size_of(x), low = y < across ? y : across, high = y < across ? across : y;
    const V past = TRUTH(low > 0.41421356 * high), u = (low - past * high) / (high + past * low),
            s = u * u, t = s * s;
    const V plus =
        1 + t * (1 / 5.0 +
                 t * (1 / 9.0 + t * (1 / 13.0 + t * (1 / 17.0 + t * (1 / 21.0 + t * (1 / 25.0))))));
    const V minus =
        1 / 3.0 +
        t * (1 / 7.0 +
             t * (1 / 11.0 + t * (1 / 15.0 + t * (1 / 19.0 + t * (1 / 23.0 + t * (1 / 27.0))))));
    const V flat = u * (plus - s * minus) + past * (SCREEN_PI / 4),
            first = y < across ? flat : SCREEN_PI / 2 - flat;

    return x < 0 ? SCREEN_PI - first : first;
}

/* An angle in quarter turns: a whole number from 0 to 3, and a rest of up to a half. */
struct turns {
    V whole, rest;
};

SCREEN V modulo_4(V whole)
{
    return whole - 4 * WHOLE(whole * 0.25 - 0.375);
}

/* 2 / pi in pieces of 24 bits, whose products with a float are exact. */
TABLE double two_over_pi[] = { 0xa2f983p-24,  0x6e4e44p-48,  0x1529fcp-72,
                               0x2757d1p-96,  0xf534ddp-120, 0xc0db62p-144,
                               0x95993cp-168, 0x439041p-192, 0xfe5163p-216 };

SCREEN struct turns turns_of_radians(V x, int binade)
{
    /* The pieces before this one give whole turns. */
    const int first = binade < 25 ? 0 : (binade - 25) / 24;
    const V a = x * two_over_pi[first], b = x * two_over_pi[first + 1],
            c = x * two_over_pi[first + 2];
    const V high = a - 4 * WHOLE(a * 0.25), middle = b - 4 * WHOLE(b * 0.25),
            whole = WHOLE(high + middle + c);
    const struct turns t = { modulo_4(whole), high - whole + middle + c +
                                                  x * two_over_pi[first + 3] +
                                                  x * two_over_pi[first + 4] };

    return t;
}

SCREEN struct turns turns_of_pi_times(V x, int binade)
{
    const V quarters = binade > 24 ? (V)0 : 2 * x, whole = WHOLE(quarters);
    const struct turns t = { modulo_4(whole), quarters - whole };

    return t;
}

/* Of the angle plus so many quarter turns, 0 or 1. */
SCREEN V sine_of(struct turns t, double more)
{
    const V r = t.rest * (SCREEN_PI / 2), s = r * r, whole = t.whole + more;
    const V sine =
        r * (1 - s * (1 / 6.0 -
                      s * (1 / 120.0 -
                           s * (1 / 5040.0 - s * (1 / 362880.0 - s * (1 / 39916800.0 -
                                                                      s * (1 / 6227020800.0)))))));
    const V cosine =
        1 - s * (0.5 - s * (1 / 24.0 -
                            s * (1 / 720.0 -
                                 s * (1 / 40320.0 - s * (1 / 3628800.0 - s * (1 / 479001600.0))))));
    const V value = size_of(whole - 2) == 1 ? cosine : sine;

    return size_of(whole - 2.5) < 1 ? -value : value;
}

/* For x from 0 up to 2. */
SCREEN V erf_by_series(V x, int binade)
{
    const V s = x * x;
    V sum = 1;

    if (binade < -4)
        return 1.1283791670955126 * x *
               (1 - s * (1 / 3.0 - s * (1 / 10.0 - s * (1 / 42.0 - s * (1 / 216.0)))));
    for (int n = 32; n > 0; n--)
        sum = 1 + sum * s * (2.0 / (2 * n + 1));
    return 1.1283791670955126 * x * power_of_e(-s, 0) * sum;
}

/* For x from 2 up, by a continued fraction. */
SCREEN V erfc_by_fraction(V x, int binade)
{
    V above = x, below = 1;

    if (binade > 3)
        return (V)1e-100;
    for (int n = 32; n > 0; n--) {
        const V next = x * above + 0.5 * n * below;
        below = above;
        above = next;
    }
    return 0.5641895835477563 * power_of_e(-x * x, 0) * below / above;
}

/* Of the gamma function's size, by Stirling's series, which needs 8 or more; and by reflection. */
SCREEN V log_gamma(V x, int binade)
{
    const V a = size_of(x), z = binade < 3 ? a + 8 : a, r = 1 / z, s = r * r;
    const V rising =
        binade < 3 ? a * (a + 1) * (a + 2) * (a + 3) * (a + 4) * (a + 5) * (a + 6) * (a + 7) : (V)1;
    const V stirling =
        (z - 0.5) * logarithm(z) - z + 0.9189385332046728 +
        r * (1 / 12.0 - s * (1 / 360.0 - s * (1 / 1260.0 - s * (1 / 1680.0 - s * (1 / 1188.0)))));
    const V reflected = a * size_of(sine_of(turns_of_pi_times(x, binade), 0)) * (1 / SCREEN_PI);

    return with_sign((V)1, x) * (stirling + logarithm((x < 0 ? reflected : (V)1) / rising));
}

/* ---- What the rows of suite/accuracy/screens.h are made of ---- */

SCREEN V nearest_whole(V x, int binade)
{
    return binade > 23 ? x : with_sign(WHOLE(x), x);
}

SCREEN V whole_below(V x, int binade)
{
    const V nearest = nearest_whole(x, binade);
    return nearest > x ? nearest - 1 : nearest;
}

SCREEN V whole_part(V x, int binade)
{
    return with_sign(whole_below(size_of(x), binade), x);
}
SCREEN V sign_of_gamma(V x, int binade)
{
    const V sine = sine_of(turns_of_pi_times(x, binade), 0);
    return x > 0 ? (V)1 : sine == 0 ? (V)0 : with_sign((V)1, sine);
}

SCREEN V tangent_of_pi_times(V x, int binade)
{
    const struct turns t = turns_of_pi_times(x, binade);
    const V exact = t.whole == 0   ? with_sign((V)0, x)
                    : t.whole == 2 ? with_sign((V)0, -x)
                                   : with_sign(SCREEN_INFINITY, 2 - t.whole);

    return t.rest == 0 ? exact : sine_of(t, 0) / sine_of(t, 1);
}

/* |x| to the power, with the sign that x to the whole number n has. */
SCREEN V signed_power(V x, double power, double n)
{
    const V size = power_of_e(power * logarithm(size_of(x)), 0);
    const bool is_large = n > 0x1p40 || n < -0x1p40;

    return x > 0                                   ? size
           : is_large || WHOLE(n * 0.5) == n * 0.5 ? size
           : WHOLE(n) == n                         ? -size
                                                   : SCREEN_NAN;
}

SCREEN V error_function(V x, int binade)
{
    return with_sign(binade < 1 ? erf_by_series(size_of(x), binade)
                                : 1 - erfc_by_fraction(size_of(x), binade),
                     x);
}

SCREEN V complement_of_erf(V x, int binade)
{
    if (binade < 1)
        return 1 - error_function(x, binade);
    const V tail = erfc_by_fraction(size_of(x), binade);
    return x < 0 ? 2 - tail : tail;
}

SCREEN V hyperbolic_sine(V x)
{
    const V e = power_of_e(size_of(x), 1);
    return with_sign(0.5 * (e + e / (e + 1)), x);
}

SCREEN V hyperbolic_tangent(V x)
{
    const V e = power_of_e(2 * size_of(x), 1);
    return with_sign(e / (e + 2), x);
}

SCREEN V mean_with_inverse(V e)
{
    return 0.5 * (e + 1 / e);
}
SCREEN V or_signed_zero(V value, V sign)
{
    return value == 0 ? with_sign((V)0, sign) : value;
}
SCREEN V tangent_of(struct turns t)
{
    return sine_of(t, 0) / sine_of(t, 1);
}
SCREEN V within_one(V x, V value)
{
    return size_of(x) > 1 ? SCREEN_NAN : value;
}
SCREEN V other_side(V x)
{
    return root_of(at_least((1 - x) * (1 + x), 0));
}

/* ---- The error ---- */

/* As a share: the wrong kind of value, such as a NaN for a number, or the wrong zero. */
#define SCREEN_WRONG 1e30
/* As an exact value: anything is right. */
#define SCREEN_ANY 1e300

enum { SCREEN_FLUSHES = 1, SCREEN_SIGNED_ZERO = 2, SCREEN_FINITE = 4 };

/* At a power of two it is the smaller one, and `exact` may be a little too large. */
SCREEN V ulp_of(V exact)
{
    return OF_BITS(BITS_OF(at_least(size_of(exact) * (0x1p-23 - 0x1p-59), 0x1p-149)) &
                   SCREEN_EXPONENT);
}

/* How much of its bound the error is. With 0 `ulps`, the result must be correctly rounded. */
SCREEN V share_of(V got, V exact, double ulps, double absolute, int rules)
{
    const V size = size_of(exact);
    const V far = size_of(got) > 0x1p128 ? with_sign((V)0x1p128, got) : got;
    const V near = size_of(got) > 0x1p128 ? with_sign(at_most(size, 0x1p128), exact) : exact;
    const V distance = at_least(ulp_of(near) * (ulps > 0 ? ulps : 0.5), absolute);
    V share = size_of(far - near) / distance;

    if (ulps == 0) {
        const V magic =
            OF_BITS(BITS_OF(at_least(size_of(near), 0x1p-126)) & SCREEN_EXPONENT) * 0x1.8p29;
        share = (near + magic) - magic == far ? at_most(share, 1) : at_least(share, 1.01);
    }
    if (rules & SCREEN_FLUSHES)
        share = (got == 0 && size - (ulps > 0 ? distance : (V)0) < 0x1p-126) ? (V)0 : share;
    share = size < SCREEN_ANY ? at_most(share, SCREEN_WRONG / 2)
            : got == exact    ? (V)0
                              : (V)SCREEN_WRONG;
    share = got != got ? (V)SCREEN_WRONG : share;
    share = (got != got && exact != exact) ? (V)0 : share;
    if (rules & SCREEN_SIGNED_ZERO)
        share = (exact == 0 && BITS_OF(got) != BITS_OF(exact)) ? (V)SCREEN_WRONG : share;
    if (rules & SCREEN_FINITE)
        share = size + distance < 0x1.fffffep127 ? share : (V)0;
    return share;
}

/* What the host says of one result: its rules, and its exact values at +0, -0, +NaN and -NaN. */
struct screen_terms {
    double rules, at_zero[2], at_nan[2];
};

/* The same for any x but a zero, an infinity or a signalling NaN, whose share means nothing. */
SCREEN V share_at(V got, V exact, double ulps, double absolute, struct screen_terms terms,
                  int binade, bool negative)
{
    const int rules = (int)terms.rules;

    if (binade == 128) {
        const double at_nan = negative ? terms.at_nan[1] : terms.at_nan[0];
        return at_nan == SCREEN_ANY ? (V)0 : share_of(got, (V)at_nan, ulps, 0, 0);
    }
    const V share = share_of(got, exact, ulps, absolute, rules);
    if (binade > -127 || !(rules & SCREEN_FLUSHES))
        return share;
    if (terms.at_zero[0] == SCREEN_ANY || terms.at_zero[1] == SCREEN_ANY)
        return (V)0;
    const V plus = share_of(got, (V)terms.at_zero[0], ulps, absolute, rules & ~SCREEN_SIGNED_ZERO);
    const V minus = share_of(got, (V)terms.at_zero[1], ulps, absolute, rules & ~SCREEN_SIGNED_ZERO);
    return (share > 1 && (plus <= 1 || minus <= 1)) ? (V)0 : share;
}
