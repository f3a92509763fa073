/* Where a function is defined, and where its result is prescribed. */
#include "reference/math/meanings.h"

#include <float.h>

#define X (a->x[0])
#define Y (a->x[1])
#define Z (a->x[2])

/* Unused operands are 0. */
bool all_finite(const struct arguments *a)
{
    for (unsigned i = 0; i < MOST_OPERANDS; i++)
        if (!isfinite(a->x[i]))
            return false;
    return true;
}

bool half_trigonometry_domain(const struct arguments *a)
{
    return fabs(X) <= 0x1p16 || !isfinite(X);
}

bool clamp_domain(const struct arguments *a)
{
    return Y <= Z;
}

/* Its bound is absolute, which its own formula cannot keep to for larger operands. */
bool mix_domain(const struct arguments *a)
{
    return fabs(X) <= 256 && fabs(Y) <= 256 && Z >= 0 && Z <= 1;
}

/* Its formula must neither overflow nor underflow. */
bool smoothstep_domain(const struct arguments *a)
{
    const double most = ldexp(1, float_limit(a->type) / 2 - 2);

    return Y - X >= 1 / most && fabs(X) <= most && fabs(Y) <= most && fabs(Z) <= most;
}

bool squares_are_finite(const struct arguments *a)
{
    for (unsigned i = 0; i < MOST_OPERANDS; i++)
        if (!(fabs(a->x[i]) <= ldexp(1, float_limit(a->type) / 2 - 2)))
            return false;
    return true;
}

static bool has_normal_square(double x)
{
    return x == 0 || (x * x >= 2 * (double)FLT_MIN && x * x <= (double)FLT_MAX / 8);
}

/* The fast_ functions are defined by formulas in float. */
bool squares_are_normal(const struct arguments *a)
{
    for (unsigned i = 0; i < a->lanes; i++)
        if (!has_normal_square(a->x[i]))
            return false;
    return true;
}

bool differences_squared_are_normal(const struct arguments *a)
{
    for (unsigned i = 0; i < a->lanes; i++)
        if (!has_normal_square(a->x[i] - a->x[a->lanes + i]))
            return false;
    return true;
}

/* ---- "Edge Case Behavior", and annex F.9 of C99 ---- */

static bool is_special(double x)
{
    return x == 0 || !isfinite(x);
}

bool at_special_values(const struct arguments *a, double result)
{
    return is_special(X) || is_special(result);
}

bool at_special_results(const struct arguments *a, double result)
{
    (void)a;
    return is_special(result);
}

bool at_special_operands(const struct arguments *a, double result)
{
    return at_special_values(a, result) || is_special(Y);
}

bool at_infinities(const struct arguments *a, double result)
{
    (void)result;
    return isinf(X);
}

bool of_pow(const struct arguments *a, double result)
{
    return at_special_operands(a, result) || X == 1;
}

bool of_powr(const struct arguments *a, double result)
{
    (void)result;
    return X == 0 || X == 1 || Y == 0;
}

/* It serves rootn too. */
bool of_pown(const struct arguments *a, double result)
{
    (void)result;
    return X == 0 || Y == 0;
}

bool of_normalize(const struct arguments *a, double result)
{
    (void)result;
    for (unsigned i = 0; i < a->lanes; i++)
        if (a->x[i] != 0)
            return false;
    return true;
}

bool of_cross(const struct arguments *a, double result)
{
    (void)result;
    return a->result == 3;
}
