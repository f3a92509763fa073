/* Barriers in branches and in called functions. Every condition that leads to a barrier is the same
 * for the whole group. */
#include "exchange.h"

kernel void straight(PARAMETERS)
{
    BEGIN;
    EXCHANGE(1);
    EXCHANGE(2);
    out[at] = x;
}

kernel void by_argument(PARAMETERS)
{
    BEGIN;
    if (a % 2)
        EXCHANGE(1);
    if (b % 2)
        EXCHANGE(2);
    out[at] = x;
}

kernel void by_group_id(PARAMETERS)
{
    BEGIN;
    if (GROUP_ID % 2) {
        EXCHANGE(1);
    } else {
        x += l;
        EXCHANGE(2);
        EXCHANGE(3);
    }
    out[at] = x;
}

/* The last item tells the others which way to go. */
kernel void by_local_memory(PARAMETERS)
{
    BEGIN;
    local uint way;
    if (l == n - 1)
        way = choices[GROUP_ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (way % 2)
        EXCHANGE(1);
    EXCHANGE(2);
    out[at] = x;
}

kernel void hidden_condition(PARAMETERS)
{
    BEGIN;
    if ((choices[GROUP_ID] + l * zero) % 2)
        EXCHANGE(1);
    EXCHANGE(2);
    out[at] = x;
}

uint exchanged(local uint *s, uint x, uint k)
{
    uint l = LOCAL_ID, n = GROUP_ITEMS;
    EXCHANGE(k);
    return x;
}

kernel void short_circuit(PARAMETERS)
{
    BEGIN;
    bool odd = choices[GROUP_ID] % 2 && (x = exchanged(s, x, 1), true);
    out[at] = odd ? exchanged(s, x, 2) : exchanged(s, in[at], 2);
}

kernel void in_switch(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i <= a; i++) {
        switch ((choices[GROUP_ID] + i) % 4) {
        case 0:
            EXCHANGE(1);
            /* falls through */
        case 1:
            EXCHANGE(2);
            break;
        case 2:
            x += l;
            continue;
        default:
            EXCHANGE(3);
        }
        x++;
    }
    out[at] = x;
}

kernel void group_returns(PARAMETERS)
{
    BEGIN;
    out[at] = x;
    if (choices[GROUP_ID] % 3 == 0)
        return;
    EXCHANGE(1);
    out[at] = x;
    if (choices[GROUP_ID] % 3 == 1)
        return;
    EXCHANGE(2);
    out[at] = x;
}

uint up_to_two(local uint *s, uint x, uint count)
{
    if (count == 0)
        return x;
    x = exchanged(s, x, 1);
    return count == 1 ? x : exchanged(s, x, 2);
}

kernel void function_returns(PARAMETERS)
{
    out[SLOT] = up_to_two(s, in[SLOT], choices[GROUP_ID] % 3);
}

NOT_INLINED void exchange_often(local uint *s, private uint *x, uint count)
{
    for (uint i = 0; i < count; i++)
        *x = exchanged(s, *x, i);
}

kernel void nested_calls(PARAMETERS)
{
    uint x = in[SLOT];
    exchange_often(s, &x, a);
    out[SLOT] = x;
}

/* The kernel that is called has no local variable, whose meaning would be left open. */
kernel void calls_kernel(PARAMETERS)
{
    straight(in, choices, out, s, a, b, zero);
}

/* After a barrier that an argument decides on, the items part ways and leave by different exits. */
kernel void several_exits(PARAMETERS)
{
    BEGIN_1D;
    out[at] = x;
    if (a % 2) {
        s[l] = x;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l >= 1) {
            out[at] = s[l - 1];
            if (x % 2)
                out[at] += 1;
        }
    }
}

/* Item 0 reads all places; only after the next barrier do some items clear theirs. */
kernel void store_after(PARAMETERS)
{
    BEGIN;
    s[l] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l == 0)
        for (uint i = 1; i < n; i++)
            x += s[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l > 0)
        s[l] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[at] = x + s[n - 1 - l];
}
