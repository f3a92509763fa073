/* All barriers of this kernel are in waiter.cl. It is for at most 128 items. */
#include "parameters.h"

uint after_all_have_stored(local uint *s, uint x);

kernel void waits_in_other_unit(PARAMETERS)
{
    local uint s[256];
    RESULT = after_all_have_stored(s + 128, 3 * after_all_have_stored(s, X));
}
