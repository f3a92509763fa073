/* Decides which worker takes which test, and which cases may run side by side. Any thread may call.
 */
#ifndef RUN_SCHEDULE_H
#define RUN_SCHEDULE_H

#include "suite/run/plan.h"

struct schedule;

/* Seats are numbered from 0, one for each worker. */
struct schedule *schedule_open(const struct plan *plan, size_t seats);
void schedule_close(struct schedule *s);

/* Ends the seat's unit, and waits for its next one. NULL when none is left for it. */
const struct unit *schedule_next(struct schedule *s, size_t seat);
/* The seat's program has been built, so others may build it too. */
void schedule_built(struct schedule *s, size_t seat);
/* These bracket the use of a device. With `alone`, no other seat uses it, or another CPU device if
 * it is one. */
void schedule_enter(struct schedule *s, size_t seat, bool alone);
void schedule_leave(struct schedule *s, size_t seat);
/* Hands out no more units of the device, or of any if that is NULL. Returns whether that is news.
 */
bool schedule_drop(struct schedule *s, const struct device *device);

#endif
