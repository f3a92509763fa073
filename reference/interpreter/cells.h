/* The interpreter's memory. It refuses a read of what was never written, and any two accesses by
 * different items that no barrier orders, unless both read or both are atomic. */
#ifndef REFERENCE_INTERPRETER_CELLS_H
#define REFERENCE_INTERPRETER_CELLS_H

#include "reference/interpreter/number.h"

enum access { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC, ACCESS_COUNT };

/* Who accesses, counted from 1, and after how many barriers that fence the cell's space. */
struct visitor {
    uint32_t group, item, epoch;
};

struct cell {
    struct number value;
    bool written;
    enum space space;
    struct visitor last[ACCESS_COUNT];
};

/* Records the access. Returns NULL, or why it may not be. From OpenCL C 2.0, which `modern` says,
 * the 1.x atomics are only promised to be atomic within a group. */
const char *cell_access(struct cell *cell, enum access access, struct visitor visitor, bool modern);

#endif
