/* The side that calls the driver. It runs each case as a Check test, unforked. */
#ifndef RUN_WORKER_H
#define RUN_WORKER_H

#include "suite/core/device.h"
#include "suite/run/channel.h"
#include "suite/run/settings.h"

struct worker;

/* Phases and results go to `channel`, if it is given. What the driver prints on standard output
 * must go to `capture`. Returns NULL, with `result` saying why, if the device does not work. */
struct worker *worker_open(const struct device *device, const struct settings *settings,
                           const struct channel *channel, int capture, struct result *result);
struct result worker_run(struct worker *w, const struct job *job);
void worker_close(struct worker *w);

/* The first message to a worker process: to list devices, or to open one. */
json_t *listing_order(const char *library);
json_t *opening_order(const struct device *device, const struct settings *settings,
                      unsigned number);
/* The whole life of a worker process. */
int worker_main(void);

#endif
