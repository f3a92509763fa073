/* Barriers in loops. Every condition that leads to a barrier is the same for the whole group. */
#include "exchange.h"

kernel void for_loop(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < a; i++)
        EXCHANGE(i);
    out[at] = x;
}

kernel void count_down(PARAMETERS)
{
    BEGIN_1D;
    for (int left = a; left > 0; left--)
        EXCHANGE(a - left);
    out[at] = x;
}

kernel void with_goto(PARAMETERS)
{
    BEGIN;
    uint i = 0;
    goto check;
again:
    EXCHANGE(i);
    i++;
check:
    if (i < a)
        goto again;
    out[at] = x;
}

/* One barrier an iteration: the second half of `s` takes every other exchange. */
kernel void one_barrier(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < a; i++) {
        local uint *side = s + i % 2 * n;
        side[l] = x;
        barrier(CLK_LOCAL_MEM_FENCE);
        x = 3 * x + side[n - 1 - l] + i;
    }
    out[at] = x;
}

kernel void zero_trips(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < zero; i++)
        EXCHANGE(99);
    for (uint i = 0; i < a; i++) {
        for (uint k = zero; k > 0; k--)
            EXCHANGE(99);
        EXCHANGE(i);
    }
    out[at] = x;
}

kernel void while_from_memory(PARAMETERS)
{
    BEGIN;
    uint i = 0;
    while (i < choices[GROUP_ID])
        EXCHANGE(i++);
    out[at] = x;
}

/* The bound looks as if it depended on the item. */
kernel void hidden_bound(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < choices[GROUP_ID] + (x & zero); i++)
        EXCHANGE(i);
    out[at] = x;
}

/* The counter starts at a different value in each item, but all count as far. */
kernel void item_counter(PARAMETERS)
{
    BEGIN;
    uint end = l + choices[GROUP_ID];
    for (uint i = l; i < end; i++)
        EXCHANGE(i - l);
    out[at] = x;
}

kernel void do_while(PARAMETERS)
{
    BEGIN;
    uint i = 0;
    do {
        EXCHANGE(i);
    } while (++i < a);
    out[at] = x + i;
}

kernel void nested(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < a; i++) {
        for (uint k = i; k < b; k++)
            EXCHANGE(k);
        x += i;
    }
    EXCHANGE(7);
    out[at] = x;
}

kernel void with_break(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < a; i++) {
        EXCHANGE(i);
        if (i == choices[GROUP_ID])
            break;
        EXCHANGE(7);
    }
    out[at] = x;
}

kernel void with_return(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < a; i++) {
        EXCHANGE(i);
        out[at] = x;
        if (i == choices[GROUP_ID])
            return;
        EXCHANGE(7);
    }
    out[at] = x;
}

kernel void with_continue(PARAMETERS)
{
    BEGIN;
    uint i = 0;
    while (i < a) {
        EXCHANGE(i);
        if (i++ % 2 == choices[GROUP_ID] % 2)
            continue;
        EXCHANGE(7);
    }
    out[at] = x;
}

/* Each item runs a loop of its own length between the exchanges. */
kernel void item_loop_between(PARAMETERS)
{
    BEGIN;
    for (uint i = 0; i < a; i++) {
        for (uint k = 0, count = x % 5; k < count; k++)
            x = 5 * x + k;
        EXCHANGE(i);
    }
    out[at] = x;
}

/* The items take turns to add to one word, and a plain store is enough for that. */
kernel void take_turns(PARAMETERS)
{
    BEGIN;
    if (l == 0)
        s[0] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < min(n, 40u); i++) {
        if (l == n - 1 - i)
            s[0] = 3 * s[0] + x;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[at] = x + s[0];
}
