/* What becomes of a failure at other sizes, unoptimised, from source and on other devices. A pass
 * says something only beside a control: the unchanged case, run in the same way, which must fail.
 */
#ifndef REPRODUCE_EXPERIMENTS_H
#define REPRODUCE_EXPERIMENTS_H

#include "suite/reproduce/bundle.h"
#include "suite/result/tally.h"

struct other_device {
    const struct device *device;
    struct result result;
};

struct experiments {
    bool control_passed; /* so no pass below shows a cure */
    struct tally sizes;  /* empty if there is nothing to say */
    struct result unoptimised, from_source;
    struct other_device *others;
    size_t other_count;
};

struct experiments run_experiments(const struct bundle *b);
void experiments_free(struct experiments *e);

/* ---- bug_report.c ---- */
/* REPORT.md: a failure, as a vendor wants to read it. */
struct bug_report {
    const struct test_case *c;
    const struct device *device;
    const struct failure *failure;
    const char *source;
    const char *replay;    /* of the case before it was shrunk */
    const char *reduction; /* as in the bundle */
    const struct experiments *experiments;
    const char *regression, *bisection; /* as in a bundle */
    const char *output;                 /* of repro.c; NULL if it was not tried */
};

/* To be freed. */
char *bug_report_text(const struct bug_report *b);

#endif
