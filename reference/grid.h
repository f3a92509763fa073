/* What an item of a grid makes of its ids. */
#ifndef REFERENCE_GRID_H
#define REFERENCE_GRID_H

#include "reference/checker.h"

struct grid {
    uint32_t dims;
    uint64_t local[3], global[3], offset[3];
};

enum grid_view { GRID_BITS, GRID_TESTS, GRID_COUNTS, GRID_SHAPE, GRID_IDS, GRID_LINEAR };

/* Of its rows, separated by commas. */
const char *grid_labels(enum grid_view view);
/* Fills a row for each label, with a column for each item. x runs fastest. */
void ref_grid(enum grid_view view, const struct grid *grid, uint32_t *out);

/* The local size in "out" is the one that the host was told in "suggested". */
bool check_suggested_size(struct evidence *e);

#endif
