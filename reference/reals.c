#include "reference/reals.h"

#include <math.h>

float ref_nan_from_table(float x)
{
    return x > 0 ? 1.5F : NAN;
}

float ref_infinity_from_table(float x)
{
    return x > 0 ? 1.5F : -INFINITY;
}

float ref_greatest_with_negative_zero(float x)
{
    return x < 0 ? -0.0F : x;
}

float ref_zero_over(float x)
{
    return x == 0 ? NAN : 0;
}

float ref_chosen_negative_zero(float x)
{
    return x > 1 ? 1 : -0.0F;
}

float ref_through_half(float x)
{
    return x - 1;
}

void ref_strided_updates(float *x)
{
    x[0] += 1;
    x[1] = 2;
    x[2] += 1;
    for (int i = 3; i < 8; i++)
        x[i] = 1;
}
