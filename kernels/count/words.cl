/* Counts where words begin in a text, overlaps included. Each item scans a run of positions into
 * its group's local counters, which then go into the global ones. Counters are zeroed by one item
 * each, before a barrier, and change only atomically after it. */
#include "items.h"

/* Four words of four letters. The text is followed by 15 bytes that may be read, and never count.
 */
kernel void four_words(global const char *text, uint length, uint run, char16 words,
                       local uint *counts, global uint *totals, global uint *group_counts)
{
    uint l = LOCAL_ID, positions = length < 4 ? 0 : length - 3;
    uint start = min(SLOT * run, positions), end = min(start + run, positions);

    if (l == 0)
        counts[0] = counts[1] = counts[2] = counts[3] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint at = start; at < end; at++) {
        char16 window = vload16(0, text + at);
        char16 same = window.s0123012301230123 == words;
        if (all(same.s0123))
            atomic_inc(&counts[0]);
        if (all(same.s4567))
            atomic_inc(&counts[1]);
        if (all(same.s89ab))
            atomic_inc(&counts[2]);
        if (all(same.scdef))
            atomic_inc(&counts[3]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (l == 0) {
        for (uint w = 0; w < 4; w++) {
            atomic_add(&totals[w], counts[w]);
            group_counts[4 * GROUP_ID + w] = counts[w];
        }
    }
}

/* Any words of up to 16 letters, each in a vector of its own. Lanes past a word's end are masked.
 */
kernel void any_words(global const char *text, uint length, uint run, global const char *words,
                      global const uint *word_lengths, uint word_count, local uint *counts,
                      global uint *totals, global uint *group_counts)
{
    const char16 lanes = (char16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    uint l = LOCAL_ID, n = GROUP_ITEMS;
    uint start = min(SLOT * run, length), end = min(start + run, length);

    for (uint w = l; w < word_count; w += n)
        counts[w] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint at = start; at < end; at++) {
        char16 window = vload16(0, text + at);
        for (uint w = 0; w < word_count; w++) {
            char16 same =
                (window == vload16(w, words)) | (lanes >= (char16)((char)word_lengths[w]));
            if (all(same) && at + word_lengths[w] <= length)
                atomic_inc(&counts[w]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint w = l; w < word_count; w += n) {
        atomic_add(&totals[w], counts[w]);
        group_counts[word_count * GROUP_ID + w] = counts[w];
    }
}
