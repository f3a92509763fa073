/* The one way to run a case again. */
#ifndef EXEC_RERUN_H
#define EXEC_RERUN_H

#include "suite/exec/session.h"

/* Whether a result counts as the failure that `like` stands for. */
typedef bool same_failure(const struct result *result, const void *like);
/* `like` is not read. */
same_failure is_any_failure;
/* `like` is a result, for fails_alike. */
same_failure is_failure_like;

struct rerun {
    unsigned tries;
    /* After so many, the request's worker and earlier cases are made anew; with 0, only after a try
     * that ends the worker. */
    unsigned tries_a_worker;
    double seconds; /* after which no try begins; 0 for no limit */
    same_failure *is_same;
    const void *like;
    enum { UNTIL_DONE, UNTIL_SAME, UNTIL_OTHER } until;
};

extern const struct rerun run_once;

struct reruns {
    unsigned tries, same; /* that had a result */
    unsigned first_same;  /* the number of that try, from 1; or 0 */
    unsigned others;      /* a bit for the status of each other result */
    struct answer last;   /* to be freed */
};

/* A skip, or an answer with no result, ends the tries and is not counted. */
struct reruns run_again(struct session *session, struct request request, struct rerun how);
/* Whether the case fails alike in a new worker, after the request's earlier cases. */
bool fails_in_new_worker(struct session *session, struct request request,
                         const struct result *like);
/* Leaves in `history` only the cases that the failure needs before it in a new worker, as far as
 * the time allows. Returns false, and empties it, if not even all of them bring the failure. */
bool shorten_history(struct session *session, struct request request, const struct result *like,
                     struct history *history, double deadline);

/* ---- recheck.c ---- */
/* Of one test on one device by one route. A zeroed one has seen nothing. */
struct rechecks {
    size_t smallest[STATUS_COUNT]; /* the items of its smallest failure that was run again */
    unsigned others;               /* how many larger ones were */
    unsigned witnessed;            /* a bit for each status for which a baseline has a witness */
    bool needs_history, needs_other_tests; /* as one of them was seen to */
};

/* For a failure that the request has had after these `earlier` cases of its worker. Sets
 * `may_also`, `recurs`, `varies` and `after`. */
void recheck(struct rechecks *rechecks, struct session *session, struct request request,
             const struct history *earlier, struct result *failure);

#endif
