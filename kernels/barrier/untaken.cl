/* Exits that would skip a barrier, behind a condition that depends on the item and is never true:
 * the compiler cannot know that `zero` is 0. In the first five kernels, items below `a` add their
 * value to a sum, atomically and between barriers. The last two are loops of exchanges. */
#include "exchange.h"

#define CLEAR_SUM                                                                                  \
    if (l == 0)                                                                                    \
        s[0] = 0;                                                                                  \
    barrier(CLK_LOCAL_MEM_FENCE)

kernel void return_first(PARAMETERS)
{
    BEGIN_1D;
    if (l >= n + zero)
        return;
    CLEAR_SUM;
    if (l < a)
        atomic_add(s, x);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = s[0] + l;
}

kernel void return_in_guard(PARAMETERS)
{
    BEGIN_1D;
    CLEAR_SUM;
    if (l < a) {
        if (l >= n + zero)
            return;
        atomic_add(s, x);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = s[0] + l;
}

kernel void return_in_else(PARAMETERS)
{
    BEGIN;
    CLEAR_SUM;
    if (l < a)
        atomic_add(s, x);
    else if (x & zero)
        return;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = s[0] + l;
}

kernel void return_in_item_loop(PARAMETERS)
{
    BEGIN;
    CLEAR_SUM;
    for (uint i = l; i < min(a, n); i += n) {
        if (i >= n + zero)
            return;
        atomic_add(s, x);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = s[0] + l;
}

kernel void goto_in_guard(PARAMETERS)
{
    BEGIN;
    uint sum = 0;
    CLEAR_SUM;
    if (l < a) {
        if (x & zero)
            goto end;
        atomic_add(s, x);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    sum = s[0];
end:
    out[at] = sum + l;
}

kernel void break_in_loop(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < a; i++) {
        if (x & zero)
            break;
        EXCHANGE(i);
    }
    out[at] = x;
}

kernel void continue_in_loop(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < a; i++) {
        if (l % 2) {
            if (choices[GROUP_ID] & zero)
                continue;
        }
        EXCHANGE(i);
    }
    out[at] = x;
}
