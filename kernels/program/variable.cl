/* A variable of the program. The unit that is built with -D USER only declares it. */
#include "parameters.h"

#ifdef USER
extern global uint kept[8];
#else
global uint kept[8];

kernel void keeps(PARAMETERS)
{
    RESULT = kept[get_global_id(0)] = FACTOR * X;
}
#endif

#ifndef KEEPER
kernel void recalls(PARAMETERS)
{
    RESULT = kept[get_global_id(0)] + 1;
}
#endif
