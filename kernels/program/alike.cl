/* For programs that differ in an option or in a few characters. */
#include "parameters.h"

#ifndef FACTOR
#define FACTOR 3
#endif
#ifndef EXTRA
#define EXTRA 0
#endif

constant uint terms[2] = { 0, 12 };

kernel void alike(PARAMETERS)
{
    RESULT = FACTOR * X + EXTRA + terms[get_work_dim()] + 100;
}
