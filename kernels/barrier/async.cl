/* A group copies `count` elements into local memory, every `in_stride`-th from its part of `in`.
 * The items add each one's index to it. Then it copies them out, to every `out_stride`-th place of
 * its part of `out`. All items make each call, with the same arguments. */
#include "items.h"
#include "types.h"

#ifndef ELEMENT
#define ELEMENT T
#endif

#define PARAMETERS                                                                                 \
    global const ELEMENT *in, global ELEMENT *out, local ELEMENT *s, uint count, uint in_stride,   \
        uint out_stride

/* The barrier before it keeps one item's writes from a copy that another still waits for. */
void add_indexes(local ELEMENT *s, uint from, uint to)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = from + LOCAL_ID; i < to; i += GROUP_ITEMS)
        s[i] += (ELEMENT)((T)i);
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void plain(PARAMETERS)
{
    prefetch(in + GROUP_ID * count, (size_t)count);
    event_t event = async_work_group_copy(s, in + GROUP_ID * count, count, 0);
    wait_group_events(1, &event);
    add_indexes(s, 0, count);
    event = async_work_group_copy(out + GROUP_ID * count, s, count, 0);
    wait_group_events(1, &event);
}

kernel void strided(PARAMETERS)
{
    in += GROUP_ID * count * in_stride;
    out += GROUP_ID * count * out_stride;
    event_t event = async_work_group_strided_copy(s, in, count, in_stride, 0);
    wait_group_events(1, &event);
    add_indexes(s, 0, count);
    event = async_work_group_strided_copy(out, s, count, out_stride, 0);
    wait_group_events(1, &event);
}

/* Two copies in share an event; two copies out have one each. */
kernel void several_events(PARAMETERS)
{
    uint first = count / 2, rest = count - first;

    in += GROUP_ID * count;
    out += GROUP_ID * count;
    event_t events[2];
    events[0] = async_work_group_copy(s, in, first, 0);
    events[0] = async_work_group_copy(s + first, in + first, rest, events[0]);
    wait_group_events(1, events);
    add_indexes(s, 0, count);
    events[0] = async_work_group_copy(out, s, first, 0);
    events[1] = async_work_group_copy(out + first, s + first, rest, 0);
    wait_group_events(2, events);
}

kernel void in_loop(PARAMETERS)
{
    in += GROUP_ID * count;
    out += GROUP_ID * count;
    for (uint from = 0, piece = count / 3 + 1; from < count; from += piece) {
        uint length = min(piece, count - from);
        event_t event = async_work_group_copy(s + from, in + from, length, 0);
        wait_group_events(1, &event);
        add_indexes(s, from, from + length);
        event = async_work_group_copy(out + from, s + from, length, 0);
        wait_group_events(1, &event);
    }
}

/* No barrier: the wait alone makes the copy visible to the item that waited. */
kernel void wait_only(PARAMETERS)
{
    event_t event = async_work_group_copy(s, in + GROUP_ID * count, count, 0);
    wait_group_events(1, &event);
    for (uint i = GROUP_ITEMS - 1 - LOCAL_ID; i < count; i += GROUP_ITEMS)
        out[GROUP_ID * count + i] = s[i] + (ELEMENT)((T)i);
}

/* The count is not a size_t, so the call needs an implicit conversion. */
kernel void prefetched(PARAMETERS)
{
    prefetch(in + GROUP_ID * count, count);
    for (uint i = LOCAL_ID; i < count; i += GROUP_ITEMS)
        out[GROUP_ID * count + i] = in[GROUP_ID * count + i] + (ELEMENT)((T)i);
}
