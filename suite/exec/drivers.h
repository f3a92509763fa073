/* Finds the libraries of drivers, without loading any. */
#ifndef EXEC_DRIVERS_H
#define EXEC_DRIVERS_H

#include "suite/exec/process.h"

struct driver {
    char *origin, *library; /* both NULL: whatever the loader finds */
    struct process process;
};

struct drivers {
    struct driver *all;
    size_t count;
};

/* Those of --icd, or else the installed ones; at least one. The caller frees the strings and `all`.
 */
struct drivers find_drivers(const struct settings *settings);

#endif
