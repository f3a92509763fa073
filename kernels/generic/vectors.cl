/* Each item has 9 elements in global, local and private memory, all a copy of its input. It picks
 * one set at run time. Through a generic pointer it loads vectors from it and stores them elsewhere
 * in it, at addresses that are aligned only for one element. No item touches another's elements. */
#include "items.h"

#define LENGTH 9

/* Moves elements 1 to 8 to 0 to 7, and then 0 to 2 to 6 to 8, and swaps 2 and 3. */
void shuffle_about(T *p)
{
    vstore8(vload8(0, p + 1), 0, p);
    vstore3(vload3(0, p), 2, p);
    vstore2(vload2(1, p).yx, 1, p);
}

kernel void load_and_store(global const uint *spaces, global const T *in, global T *out,
                           local T *near)
{
    uint at = SLOT;
    T own[LENGTH];
    global T *far = out + 3 * LENGTH * at;

    near += LENGTH * LOCAL_ID;
    for (uint i = 0; i < LENGTH; i++)
        far[i] = near[i] = own[i] = in[LENGTH * at + i];
    shuffle_about(spaces[at] == 0 ? (T *)far : spaces[at] == 1 ? (T *)near : (T *)own);
    for (uint i = 0; i < LENGTH; i++) {
        far[LENGTH + i] = near[i];
        far[2 * LENGTH + i] = own[i];
    }
}
