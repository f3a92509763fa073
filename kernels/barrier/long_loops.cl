/* More than 2^16 iterations of x = 5x + i around an exchange. `a` is their number. */
#include "exchange.h"

kernel void before_barrier(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < a; i++)
        x = 5 * x + i;
    EXCHANGE(1);
    out[at] = x;
}

/* No loop is long, but together they are. */
kernel void nested(PARAMETERS)
{
    BEGIN;
    for (uint from = 0; from < a; from += 300)
        for (uint i = from; i < min(from + 300, a); i++)
            x = 5 * x + i;
    EXCHANGE(1);
    out[at] = x;
}

kernel void after_barrier(PARAMETERS)
{
    BEGIN;
    uint i = 0;
    EXCHANGE(1);
    while (i != a)
        x = 5 * x + i++;
    out[at] = x;
}
