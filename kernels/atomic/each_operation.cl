/* Each item applies every operation once, each to a word of its own, in the cell that is its
 * target. A cell is ROWS words. A group has `cells` of them from `stride` times its id on, so a
 * stride of 0 shares them among all groups. Local cells are copied in and out, with barriers
 * between. */
#include "operations.h"

#define PARAMETERS                                                                                 \
    global word *words, global uint *targets, global const T *operands, global const T *compares,  \
        global T *olds, global uint *successes, uint cells, uint stride, local word *near

#define WORD(row) &cell[row]
#define OLD(row) olds[(row)*ALL_ITEMS + at]
#define OPERAND(row) operands[(row)*ALL_ITEMS + at]

/* A target past the last cell sits the launch out. */
#define APPLY_TO(space, address)                                                                   \
    uint at = SLOT, swapped = 0;                                                                   \
    if (targets[at] < cells) {                                                                     \
        space word *cell = address;                                                                \
        EVERY_OPERATION(WORD, OLD, OPERAND, compares[at]);                                         \
    }                                                                                              \
    successes[at] = swapped

#define OWN_WORDS (words + GROUP_ID * stride * ROWS)

#define COPY_IN                                                                                    \
    for (uint i = LOCAL_ID; i < cells * ROWS; i += GROUP_ITEMS)                                    \
        SET_UP(&near[i], LOAD(&OWN_WORDS[i]));                                                     \
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

/* Every `step`-th cell. */
#define COPY_OUT(step)                                                                             \
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);                                           \
    for (uint i = LOCAL_ID; i < cells * ROWS; i += GROUP_ITEMS)                                    \
        if (i / ROWS % (step) == 0)                                                                \
    STORE(&OWN_WORDS[i], LOAD(&near[i]))

kernel void in_global(PARAMETERS)
{
#ifdef BY_SUB_GROUP
    targets[SLOT] = get_sub_group_id();
#endif
    APPLY_TO(global, OWN_WORDS + targets[at] * ROWS);
}

kernel void in_local(PARAMETERS)
{
    COPY_IN;
    APPLY_TO(local, near + targets[at] * ROWS);
    COPY_OUT(1);
}

/* With one cell, at an address that the compiler knows to be the same for all, it may combine the
 * operations of several items into one. */
kernel void hot_global(PARAMETERS)
{
    APPLY_TO(global, OWN_WORDS);
}

kernel void hot_local(PARAMETERS)
{
    COPY_IN;
    APPLY_TO(local, near);
    COPY_OUT(1);
}

/* The even cells are in local memory, the odd ones in global. */
kernel void in_generic(PARAMETERS)
{
    COPY_IN;
    APPLY_TO(, (targets[at] % 2 ? (word *)OWN_WORDS : (word *)near) + targets[at] * ROWS);
    COPY_OUT(2);
}

/* Nothing reads the old values, so the compiler may pick instructions that return none. */
#define QUIETLY(cell, v)                                                                           \
    (ADD(&cell[0], v), MIN(&cell[1], v), MAX(&cell[2], v), AND(&cell[3], v), OR(&cell[4], v),      \
     XOR(&cell[5], v), SUB(&cell[6], v))

/* Each group has seven global words, then seven that stand for its local ones. */
kernel void unused_results(global word *words, global const T *operands)
{
    local word near[7];
    global word *far = words + 14 * GROUP_ID;

    for (uint i = LOCAL_ID; i < 7; i += GROUP_ITEMS)
        SET_UP(&near[i], LOAD(&far[7 + i]));
    barrier(CLK_LOCAL_MEM_FENCE);
    QUIETLY(far, operands[SLOT]);
    QUIETLY(near, operands[SLOT]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = LOCAL_ID; i < 7; i += GROUP_ITEMS)
        STORE(&far[7 + i], LOAD(&near[i]));
}

/* All groups work on one cell, `steps` times an item. Each step takes a ticket, which tells the
 * order of the steps and makes operands that keep every word moving. For that, AND and OR share a
 * word. */
#define HOT_WORD(row) &words[(row) == 6 ? 5 : (row)]
#define STEP_OLD(row) olds[(row)*all + at]
#define STEP_OPERAND(row)                                                                          \
    (operands[(row)*all + at] = (row) == 3 ? INT_MAX - ticket                                      \
                                : (row) == 4                                                       \
                                    ? ticket                                                       \
                                    : (T)(((uint)ticket + (row)) * 2654435761u >> (row) % 2))

kernel void contended(global word *words, global T *operands, global T *compares, global T *olds,
                      global uint *successes, global word *clock, global uint *tickets, uint steps)
{
    uint all = ALL_ITEMS * steps;

    for (uint at = SLOT * steps; at < (SLOT + 1) * steps; at++) {
        uint swapped = 0;
        T ticket = ADD(clock, (T)1);
        T expected = ADD(&words[8], (T)0);

        tickets[at] = ticket;
        compares[at] = expected;
        EVERY_OPERATION(HOT_WORD, STEP_OLD, STEP_OPERAND, expected);
        successes[at] = swapped;
    }
}
