/* Constant data that the unit which is built with -D EXTERNAL defines, and the other reads. */
#include "parameters.h"

extern constant uint table[3];

#ifdef EXTERNAL
constant uint table[3] = { 5, 6, 7 };
#else
kernel void reads_table(PARAMETERS)
{
    RESULT = X + table[get_work_dim()];
}
#endif
