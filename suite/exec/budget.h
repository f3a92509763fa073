/* Shares --time among the sweeps of a run. Each gets its first case, and then a like share of the
 * time that the first cases of the others will leave. */
#ifndef EXEC_BUDGET_H
#define EXEC_BUDGET_H

#include "suite/base/base.h"

#include <pthread.h>

struct budget {
    pthread_mutex_t lock; /* guards all that follows */
    double end;           /* on the clock of `now`; 0 for none */
    size_t slots;
    size_t waiting; /* tasks; the caller counts them up before the first begins */
    size_t begun, missed;
    double seconds_to_begin; /* of those, together */
};

/* With 0 seconds it never runs out. */
struct budget budget_of(double start, double seconds, size_t slots);
/* Before a task's first case. Returns false if no time is left. */
bool budget_take(struct budget *b);
/* After that case, which took so long. Returns when the task must end, or 0 for never. */
double budget_deadline(struct budget *b, double seconds);

#endif
