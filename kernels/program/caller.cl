/* Kernels that use what callee.cl defines. */
#include "parameters.h"

typedef struct {
    uchar factor;
    uint3 terms;
} formula;

uint tripled(uint x);
uint own_input(global const uint *in);
uint through_mirror(local uint *s, uint x);
formula raised(formula f, short by);
uint with_their_statics(uint x);
kernel void in_callee(PARAMETERS);

/* callee.cl has others of these names. */
static constant uint own_table[2] = { 10, 20 };

static uint own_function(uint x)
{
    return x + own_table[get_work_dim()];
}

kernel void calls_function(PARAMETERS)
{
    RESULT = tripled(own_input(in)) + 1;
}

/* For at most 8 items. */
kernel void calls_barrier(PARAMETERS)
{
    local uint s[16];
    RESULT = through_mirror(s + 8, through_mirror(s, X));
}

kernel void passes_struct(PARAMETERS)
{
    formula f = raised((formula){ 2, (uint3)(1, 2, X) }, -3);
    RESULT = f.factor * f.terms.z + f.terms.y;
}

kernel void same_static_names(PARAMETERS)
{
    RESULT = own_function(with_their_statics(X));
}

kernel void calls_kernel(PARAMETERS)
{
    in_callee(in, out);
    RESULT += 100;
}
