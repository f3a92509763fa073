/* Runs many cases of a test in one request. On a GPU, a small case spends most of its time on its
 * allocation and on waiting for other processes, and a batch pays for those once.
 *
 * A batch only settles the cases that are right in it. Any other runs again alone, so its result
 * and its replay line are those of the case itself. */
#ifndef EXEC_BATCH_H
#define EXEC_BATCH_H

#include "suite/exec/session.h"
#include "suite/plan/plan.h"

#define MOST_IN_A_BATCH 64

struct batch_run {
    struct job jobs[MOST_IN_A_BATCH];
    size_t count;
    /* The results of the first `settled` jobs, which the caller takes. */
    struct result results[MOST_IN_A_BATCH];
    size_t settled;
    /* What went wrong, as the answer of the job `suspect`. It is zeroed if nothing did. */
    struct answer failure;
    size_t suspect;
    bool is_final; /* it has hung the device or lost the link, which must not happen again */
};

/* Sets `jobs` and `count` to the task's cases from `first` on, as far as they can run together. */
void gather_batch(struct batch_run *batch, const struct task *task, const struct case_list *cases,
                  size_t first);
/* The request has a hang flag, and no job. */
void run_batch(struct batch_run *batch, struct session *session, struct request request);

#endif
