/* Decides which worker takes which test, and which cases run side by side. Any thread may call. */
#ifndef EXEC_SCHEDULE_H
#define EXEC_SCHEDULE_H

#include "suite/plan/plan.h"

struct schedule;

/* Slots are numbered from 0, one for each worker. Only the first `most_on_a_gpu` get tasks of a
 * device that is no CPU. */
struct schedule *schedule_open(const struct plan *plan, size_t slots, size_t most_on_a_gpu);
void schedule_close(struct schedule *s);

/* Ends the slot's task, and waits for its next one. NULL when none is left for it. */
const struct task *schedule_next(struct schedule *s, size_t slot);
/* These bracket the use of a device. With `alone`, no other slot begins to use it, or another CPU
 * device if it is one. Once the slot has `built` its program, others may build it too. */
void schedule_enter(struct schedule *s, size_t slot, bool alone);
void schedule_leave(struct schedule *s, size_t slot, bool built);
/* Hands out no more tasks of the device, or with NULL of any. Returns whether that is new. */
bool schedule_drop(struct schedule *s, const struct device *device);

#endif
