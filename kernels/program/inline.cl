/* An inline definition is no external one (C99, 6.7.4), so two units may have it. The one that is
 * built with -D EXTERNAL also has the external definition, which a call may use in its place. */
#include "parameters.h"

#ifdef STATIC
static
#endif
    inline uint
    tripled(uint x)
{
    return 3 * x;
}

#ifdef EXTERNAL
#ifndef STATIC
extern inline uint tripled(uint x);
#endif

uint ninefold(uint x)
{
    return tripled(tripled(x));
}
#else
uint ninefold(uint x);

kernel void calls_inline(PARAMETERS)
{
    RESULT = tripled(X) + ninefold(X) + 1;
}
#endif
