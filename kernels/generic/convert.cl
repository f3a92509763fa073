/* Each item points at a cell in global, local or private memory, as its input says, and converts
 * the pointer to all three. It reads through the conversion to the cell's own space, and reports a
 * bit for each that is not NULL. No cell is written after an item other than its writer may read
 * it. */
#include "items.h"

#define PARAMETERS                                                                                 \
    global const uint *spaces, global const uint *in, global uint *out, global uint *converts,     \
        global uint *far, local uint *near

uint read_converted(const uint *p, uint space)
{
    if (space == 0)
        return to_global(p) ? *to_global(p) : 0;
    if (space == 1)
        return to_local(p) ? *to_local(p) : 0;
    return to_private(p) ? *to_private(p) : 0;
}

kernel void convert(PARAMETERS)
{
    uint at = SLOT, own = in[at] + 2;
    uint *p = &own;

    far[at] = in[at];
    near[LOCAL_ID] = in[at] + 1;
    if (spaces[at] == 0)
        p = &far[at];
    if (spaces[at] == 1)
        p = &near[LOCAL_ID];

    global uint *as_global = to_global(p);
    local uint *as_local = to_local(p);
  private
    uint *as_private = to_private(p);
    out[at] = read_converted(p, spaces[at]);
    converts[at] = (as_global != 0) | (as_local != 0) << 1 | (as_private != 0) << 2;
}

/* The same for a kernel's own local variable, and for pointers to const. */
kernel void convert_variable(PARAMETERS)
{
    local uint one;
    uint at = SLOT, own = in[at] + 2;

    far[at] = in[at];
    if (LOCAL_ID == 0)
        one = 1;
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint *table[3] = { &far[at], &one, &own };
    const uint *p = table[spaces[at]];
    out[at] = read_converted(p, spaces[at]) + (spaces[at] == 1 ? in[at] : 0);
    converts[at] = (to_global(p) != 0) | (to_local(p) != 0) << 1 | (to_private(p) != 0) << 2;
}
