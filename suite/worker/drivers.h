/* Finds the libraries of drivers, without loading any. */
#ifndef WORKER_DRIVERS_H
#define WORKER_DRIVERS_H

#include "suite/plan/settings.h"

struct driver {
    char *origin, *library; /* both NULL: whatever the loader finds */
};

struct drivers {
    struct driver *all;
    size_t count;
};

/* Those of --icd, or else the installed ones; at least one. With --remote, they are the remote
 * machine's. */
struct drivers find_drivers(const struct settings *settings);
void drivers_free(struct drivers *drivers);
/* For a relay. */
json_t *answer_drivers(const json_t *order);

#endif
