/* Floats whose answer is exact, in forms that were reduced from failures. An operand is a whole
 * number. */
#include "items.h"
#include "types.h"

#define PARAMETERS global const float *in, global float *out

#ifdef SPECIAL
constant float table[2] = { SPECIAL, 1.5f };

kernel void from_table(PARAMETERS)
{
    out[SLOT] = table[in[SLOT] > 0];
}
#endif

kernel void greatest_with_negative_zero(PARAMETERS)
{
    out[SLOT] = fmax(in[SLOT], -0.0f);
}

kernel void zero_over(PARAMETERS)
{
    out[SLOT] = 0.0f / in[SLOT];
}

#ifdef cl_khr_fp64
kernel void chosen_negative_zero(PARAMETERS)
{
    out[SLOT] = (in[SLOT] > 1) ? 1 : -0.0;
}
#endif

#ifdef cl_khr_fp16
kernel void through_half(PARAMETERS)
{
    out[SLOT] = (half)in[SLOT];
}
#endif

/* For one group, in which the two ways to an item's eight elements agree. */
kernel void strided_updates(global float *x)
{
    const uint first = (uint)(get_group_id(0) * get_local_size(0) + get_local_id(0)) * 8;

    x[first + 1] = 1;
    x[first + 3] = 1;
    x[first + 4] = 1;
    x[first + 5] = 1;
    x[first + 6] = 1;
    x[first + 7] = 1;
    x[first + 2] += 1;
    x[(uint)get_local_id(0) * 8 + 1] += 1;
    x[first] += 1;
}
