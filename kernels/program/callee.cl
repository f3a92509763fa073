/* What caller.cl uses. */
#include "parameters.h"

typedef struct {
    uchar factor;
    uint3 terms;
} formula;

static constant uint own_table[2] = { 300, 400 };

static uint own_function(uint x)
{
    return 2 * x + own_table[get_work_dim()];
}

uint tripled(uint x)
{
    return 3 * x;
}

uint own_input(global const uint *in)
{
    return X;
}

/* Each item gets its mirror's x, plus 1. */
uint through_mirror(local uint *s, uint x)
{
    s[get_local_id(0)] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    return s[get_local_size(0) - 1 - get_local_id(0)] + 1;
}

formula raised(formula f, short by)
{
    f.factor -= by;
    f.terms.y -= by;
    return f;
}

uint with_their_statics(uint x)
{
    return own_function(x);
}

kernel void in_callee(PARAMETERS)
{
    RESULT = 7 * X + 2;
}
