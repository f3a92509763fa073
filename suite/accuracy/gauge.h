/* Holds a sweep's results to MPFR, and keeps the worst. No verdict comes from anywhere else. */
#ifndef ACCURACY_GAUGE_H
#define ACCURACY_GAUGE_H

#include "suite/accuracy/host_screen.h"
#include "suite/case/case.h"
#include "suite/result/accuracy.h"

/* One call. The results are as in the function's signature, but a truth is as the device gave it.
 */
struct reading {
    struct run_id run;
    size_t step;
    struct operands operands;
    uint64_t results[MOST_RESULTS];
};

struct gauge {
    const struct space *space;
    struct accuracy accuracy;
    struct reading worst;
    /* Of the wrong ones. */
    struct reading wrongest;
    unsigned wrong_result;
    double wrong_share;
    char *doubt; /* why the screen cannot be trusted, or NULL */
};

struct gauge gauge_open(const struct space *space);
/* Returns the error as a share of its bound, which is above 1 only if the result is wrong. */
double gauge_add(struct gauge *g, const struct reading *r);

/* The findings of a screen: `per_run` for each of the runs. */
struct screening_report {
    const struct finding *findings;
    const struct run_id *ids;
    const struct run *runs;
    size_t run_count, per_run;
};

/* Confirms the worst at each size of input, and some others, and sees that the screen agrees. */
void gauge_add_findings(struct gauge *g, const struct screening_report *report);
/* Sees that the screen found a wrong first result that was planted at this step of a run. */
void gauge_check_canary(struct gauge *g, struct run run, size_t step, double planted,
                        const struct finding *found);
struct measurement gauge_close(struct gauge *g, uint64_t tried);

#endif
