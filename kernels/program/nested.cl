/* A barrier two calls deep in the unit that is built with -D EXTERNAL, and a load after it whose
 * value nobody uses. It was reduced from a crash of a compiler, and hangs on its words. */
#include "parameters.h"

uint waits(uint a, uint b);
uint loads_after_waiting(uint a, uint b, global const uint *in);

#ifdef EXTERNAL
uint waits(uint a, uint b)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    return 1;
}

uint loads_after_waiting(uint a, uint b, global const uint *in)
{
    uint l = get_local_id(0);
    uint one;
    one = waits(get_local_id(0), 1);
    a ^= 1;
    return in[l];
}
#else
kernel void calls_nested_barrier(PARAMETERS)
{
    uint unused = 1;
    unused = loads_after_waiting(1, 1, in);
    RESULT = X + 1;
}
#endif
