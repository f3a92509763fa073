/* Runs an unexpected failure again, for what its replay line and a baseline need to know: whether
 * it comes every time, and which earlier cases it needs. It never changes the failure's status. */
#ifndef EXEC_RECHECK_H
#define EXEC_RECHECK_H

#include "suite/exec/session.h"

/* Of one test on one device by one route. A zeroed one has seen nothing. */
struct rechecks {
    size_t smallest[STATUS_COUNT]; /* the items of its smallest failure that was run again */
    unsigned others;               /* how many larger ones were */
    unsigned recurred;             /* a bit for each status that has come again in a new worker */
    bool needs_history, needs_other_tests; /* as one of them was seen to */
};

/* For a failure that the request has had after these `earlier` cases of its worker. Sets
 * `may_also`, `recurs`, `varies` and `after`. */
void recheck(struct rechecks *rechecks, struct session *session, struct request request,
             const struct history *earlier, struct result *failure);

#endif
