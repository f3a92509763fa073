/* Static functions that have the names of the C library's, beside code for which a compiler may
 * call that library. No header of it is included, so the names are free. */
#include "items.h"
#include "parameters.h"

#define WORDS 300
/* It is 40, which no compiler can know. */
#define SOME (40 * get_work_dim())

static NOT_INLINED uint memset(uint x)
{
    return x + 7;
}

static NOT_INLINED uint memcpy(uint x)
{
    return x + 7;
}

static NOT_INLINED uint memmove(uint x)
{
    return x + 7;
}

static NOT_INLINED uint floorf(uint x)
{
    return x + 7;
}

static NOT_INLINED uint fmodf(uint x)
{
    return x + 7;
}

kernel void clears(PARAMETERS)
{
    uint own[WORDS], some = SOME;

    for (uint i = 0; i < some; i++)
        own[i] = 0;
    own[X % 39] += X;
    RESULT = memset(X) + own[X % 39] + own[some - 1];
}

kernel void copies(PARAMETERS)
{
    uint own[WORDS], other[WORDS], some = SOME;

    for (uint i = 0; i < some; i++)
        own[i] = X + i;
    own[X % 40] = X;
    for (uint i = 0; i < some; i++)
        other[i] = own[i];
    RESULT = memcpy(X) + 2 * other[X % 40];
}

kernel void moves(PARAMETERS)
{
    uint own[WORDS], some = SOME;

    for (uint i = 0; i <= some; i++)
        own[i] = X + i;
    own[X % 40 + 1] = X;
    for (uint i = 0; i < some; i++)
        own[i] = own[i + 1];
    RESULT = memmove(X) + 3 * own[X % 40];
}

kernel void rounds(PARAMETERS)
{
    uint low = (uint)fmod(floor(X % 1024 + 0.5f), 64.0f);

    RESULT = floorf(X) + fmodf(X - 7) + 3 * (X / 64 * 64 + low);
}
