/* Extensions of the language that must change no result. Each kernel is there only for a build that
 * asks for it. */
#include "parameters.h"

#ifdef SCOPE
#define JOINED(first, second) first##second
#define OF_SCOPE(stem, scope) JOINED(stem, scope)

/* The term is 1 unless the clock goes back. */
kernel void reads_clock(PARAMETERS)
{
    ulong before = OF_SCOPE(clock_read_, SCOPE)();
    uint2 halves = OF_SCOPE(clock_read_hilo_, SCOPE)();
    ulong between = upsample(halves.hi, halves.lo), after = OF_SCOPE(clock_read_, SCOPE)();

    RESULT = 2 * X + (before <= between && between <= after);
}
#endif

#ifdef LENGTH_HINT
#pragma OPENCL EXTENSION cl_intel_vec_len_hint : enable

/* It is 1, by a loop whose length differs between items. */
uint one_for(uint x)
{
    uint sum = 1;

    for (uint i = 0; i < x % 8; i++)
        sum += i + 1;
    return sum - x % 8 * (x % 8 + 1) / 2;
}

kernel __attribute__((intel_vec_len_hint(1))) void hinted_1(PARAMETERS)
{
    RESULT = 2 * X + one_for(X);
}

kernel __attribute__((intel_vec_len_hint(4))) void hinted_4(PARAMETERS)
{
    RESULT = 3 * X + one_for(X);
}

kernel __attribute__((intel_vec_len_hint(8))) void hinted_8(PARAMETERS)
{
    RESULT = 4 * X + one_for(X);
}

kernel __attribute__((intel_vec_len_hint(16))) void hinted_16(PARAMETERS)
{
    RESULT = 5 * X + one_for(X);
}
#endif

#ifdef PRAGMA_UNROLL
#pragma OPENCL EXTENSION cl_nv_pragma_unroll : enable

/* The second loop has turns left over. */
kernel void unrolled(PARAMETERS)
{
    uint sum = 0;

#pragma unroll
    for (uint i = 0; i < 5; i++)
        sum += X;
#pragma unroll 4
    for (uint i = 0; i < 7 * get_work_dim(); i++)
        sum += X + i;
#pragma unroll 1
    for (uint i = 0; i < 2; i++)
        sum += X;
    RESULT = sum;
}
#endif
