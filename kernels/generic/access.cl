/* Each item has a cell in global, local and private memory, holding in, in + 1 and in + 2. It picks
 * one at run time and changes x there to 3x + 7 through a generic pointer. Then it reports the old
 * value and all three cells, by their own address spaces. No item touches another's cells. */
#include "items.h"
#include "types.h"

#define PARAMETERS global const uint *spaces, global const T *in, global T *out, local T *near

#define CELLS                                                                                      \
    uint at = SLOT, rows = ALL_ITEMS, space = spaces[at];                                          \
    global T *in_global = &out[rows + at];                                                         \
    local T *in_local = &near[LOCAL_ID];                                                           \
    T in_private = in[at] + 2;                                                                     \
    *in_global = in[at];                                                                           \
    *in_local = in[at] + 1

#define REPORT(old)                                                                                \
    (out[at] = (old), out[2 * rows + at] = *in_local, out[3 * rows + at] = in_private)

T *pick(uint space, T *first, T *second, T *third)
{
    return space == 0 ? first : space == 1 ? second : third;
}

T change(T *cell)
{
    T old = *cell;
    *cell = 3 * old + 7;
    return old;
}

kernel void by_branch(PARAMETERS)
{
    CELLS;
    T *p = in_global;

    if (space == 1)
        p = in_local;
    else if (space == 2)
        p = &in_private;
    T old = *p;
    *p = 3 * old + 7;
    REPORT(old);
}

kernel void through_calls(PARAMETERS)
{
    CELLS;
    T old = change(pick(space, in_global, in_local, &in_private));
    REPORT(old);
}

kernel void across_barrier(PARAMETERS)
{
    CELLS;
    T *p = pick(space, in_global, in_local, &in_private);

    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    T old = change(p);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    REPORT(old);
}

typedef struct link {
    uchar number;
    T *cell;
    struct link *next;
} link;

kernel void through_structs(PARAMETERS)
{
    CELLS;
    link third = { 2, &in_private, 0 }, second = { 1, in_local, &third };
    link first = { 0, in_global, &second }, *walk = &first;

    while (walk->number != space)
        walk = walk->next;
    link copy = *walk;
    T old = change(copy.cell);
    REPORT(old);
}

/* The three pointers change places in each of `space` iterations. */
kernel void through_loop(PARAMETERS)
{
    CELLS;
    T *p = in_global, *q = in_local, *r = &in_private;

    for (uint i = 0; i < space; i++) {
        T *front = p;
        p = q;
        q = r;
        r = front;
    }
    T old = change(p);
    REPORT(old);
}

/* A cast back to the address space that the pointer came from. */
kernel void cast_back(PARAMETERS)
{
    CELLS;
    void *p = pick(space, in_global, in_local, &in_private);
    T old = *(T *)p;

    if (space == 0)
        *(global T *)p = 3 * old + 7;
    else if (space == 1)
        *(local T *)p = 3 * old + 7;
    else
        *(private T *)p = 3 * old + 7;
    REPORT(old);
}
