/* Each item points at its own cell in global, local or private memory, as its input says, and asks
 * which it is. A conversion gives the same cell for the right space, and NULL for the other two. */
#include "items.h"

/* The value behind each converted pointer, or 0 for NULL. */
kernel void convert(global const uint *spaces, global const uint *in, global uint *out,
                    global uint *far, local uint *near)
{
    uint at = SLOT, rows = ALL_ITEMS, own = in[at];
    uint *p = &own;

    far[at] = near[LOCAL_ID] = own;
    if (spaces[at] == 0)
        p = &far[at];
    if (spaces[at] == 1)
        p = &near[LOCAL_ID];

    global uint *as_global = to_global(p);
    local uint *as_local = to_local(p);
    private uint *as_private = to_private(p);
    out[at] = as_global == &far[at] ? *as_global : as_global != 0;
    out[rows + at] = as_local == &near[LOCAL_ID] ? *as_local : as_local != 0;
    out[2 * rows + at] = as_private == &own ? *as_private : as_private != 0;
}

/* The same for a kernel's own local variable, and for pointers to const. */
kernel void convert_variable(global const uint *spaces, global const uint *in, global uint *out,
                             global uint *far, local uint *unused)
{
    local uint shared;
    uint at = SLOT, rows = ALL_ITEMS, own = in[at];

    far[at] = own;
    if (LOCAL_ID == 0)
        shared = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint *table[3] = { &far[at], &shared, &own };
    const uint *p = table[spaces[at]];
    out[at] = to_global(p) ? *to_global(p) : 0;
    out[rows + at] = to_local(p) ? *to_local(p) + own : 0;
    out[2 * rows + at] = to_private(p) ? *to_private(p) : 0;
}
