/* One file for several units: the option -D PART picks what each holds. */
#include "parameters.h"

#if PART == 0
uint middle(uint x);

kernel void calls_through(PARAMETERS)
{
    RESULT = middle(X) + 1;
}
#elif PART == 1
uint innermost(uint x);

uint middle(uint x)
{
    return 2 * innermost(x) + 10 * PART;
}
#else
uint innermost(uint x)
{
    return 3 * x + 100 * PART;
}
#endif
